"""What a night's poster says, as plain values in the reader's language. It holds only what an onlooker saw."""

from dataclasses import dataclass
from operator import itemgetter
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from characters.models import Portrait
from engine.core.cards import Card, Suit
from engine.history.chronicle import Chronicle
from engine.history.recap import UNTITLED, edition_in_words
from engine.log.date_words import date_in_words
from engine.text.endings import ending_caption
from engine.text.links import without_brackets
from sessions.chronicle.race import Race, race_of
from sessions.chronicle.selectors import Part, Story, story_of
from sessions.models import Session
from story.poster.lettering import legible

MOST_NAMED, MOST_STAGES = 12, 80
# The kinds of turning point, from the dullest to the one that a table talks about longest.
_DRAMA = ("bust", "lead", "gamble", "robbery", "burn", "out", "carogna", "vendetta", "gun")
_LAST_SCENE_BONUS = 4


@dataclass(frozen=True)
class Headline:
    """How the night ended. `emblem` is what its large card shows, unless there is a portrait."""

    kicker: str
    name: str
    byline: str
    how: str
    emblem: Suit | Literal["star", "badge", "back"]
    rank: str = ""
    portrait: bytes = b""
    bounties: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Runner:
    """A player. `track` has their points at each stage of the race, and None where they were not playing."""

    name: str
    fate: str
    won: bool
    out: bool
    points: int
    track: tuple[int | None, ...]


@dataclass(frozen=True)
class Moment:
    heading: str
    scene: str
    text: str


@dataclass(frozen=True)
class Poster:
    """All that is drawn, so that equal posters give the same image. The `runners` are in order, the winner first."""

    campaign: str
    title: str
    facts: str
    headline: Headline
    race_heading: str
    runners: tuple[Runner, ...]
    others: str
    moment: Moment | None
    stamp: str
    weird: bool


def poster_of(session: Session) -> Poster:
    """Return the session's poster. The caller checks who may see it."""
    story = story_of(None, session, spelling=_spelled)
    session, race = story.session, race_of(story.told)
    marshal = legible(session.marshal.name) if session.marshal else ""
    facts = [date_in_words(session.date)]
    if session.edition == "weird":
        facts.append(edition_in_words(session.edition))
    if marshal and session.ending != "wipeout":
        facts.append(_("Marshal {name}").format(name=marshal))
    runners = sorted(
        (_runner(part, seat, race) for seat, part in enumerate(story.cast)),
        key=lambda it: (not it.won, -it.points, bool(it.fate)),
    )
    more = len(runners) - MOST_NAMED
    return Poster(
        campaign=legible(session.campaign.name),
        title=legible(session.title) or _(UNTITLED),
        facts=" · ".join(facts),
        headline=_headline(story, marshal),
        race_heading=_("The race to 21") if race else _("Who sat"),
        runners=tuple(runners[:MOST_NAMED]),
        others=ngettext("and {count} more player", "and {count} more players", more).format(count=more)
        if more > 0
        else "",
        moment=_best_moment(story.told),
        stamp=pgettext("a stamp across a poster", "Voided") if session.voided else "",
        weird=session.edition == "weird",
    )


def _spelled(seat: int, name: str) -> str:
    return legible(name) or _("Player {number}").format(number=seat + 1)


def _headline(story: Story, marshal: str) -> Headline:
    session, winner = story.session, story.winner
    if not session.finished:
        return Headline("", _("Unfinished"), "", _("This is the story so far."), "back")
    if winner is None:
        how = ending_caption(session.ending, None, session.edition)
        if session.ending == "wipeout":
            return Headline("", _("The Marshal wins"), marshal, how, "badge")
        return Headline("", _("Nobody wins"), "", how, "back")
    who = winner.sitter
    legend = legible(who.legend.name if who.legend else winner.seat.outlaw)
    portrait = Portrait.objects.filter(character=winner.seat.character_id).first() if winner.seat.character_id else None
    return Headline(
        kicker=pgettext("over a name on a poster", "The night goes to"),
        name=who.name,
        byline=_("as {legend}").format(legend=legend) if legend else "",
        how="" if story.result_only else ending_caption(session.ending, who.points, session.edition),
        emblem=(who.legend.suit if who.legend else who.face and who.face.suit) or "star",
        rank=who.face.rank.value if who.face else "",
        portrait=bytes(portrait.image) if portrait else b"",
        bounties=who.bounties,
    )


def _runner(part: Part, seat: int, race: Race | None) -> Runner:
    who = part.sitter
    track = race.track(seat) if race else ()
    if len(track) > MOST_STAGES:
        track = tuple(track[step * (len(track) - 1) // (MOST_STAGES - 1)] for step in range(MOST_STAGES))
    return Runner(who.name, "" if part.seat.won else part.fate, part.seat.won, who.status == "out", who.points, track)


def _best_moment(told: Chronicle) -> Moment | None:
    """Return the most dramatic turning point. A later one counts for more, since more was at stake then."""
    rated = [
        (_DRAMA.index(turn.kind) + _LAST_SCENE_BONUS * place / len(told.episodes), turn, episode)
        for place, episode in enumerate(told.episodes)
        for turn in episode.turns
    ]
    if not rated or not told.has_scenes:
        return None
    _rating, turn, episode = max(reversed(rated), key=itemgetter(0))
    title = legible(without_brackets(episode.title))
    scene = f"“{title}”" if title else episode.heading if episode.number else ""
    return Moment(_("The moment of the night"), scene, turn.text)
