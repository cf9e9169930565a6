"""A chronicle as a Markdown file."""

import re
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine.history.chronicle import Episode, Line, Note, Showing
from engine.history.recap import points_in_words
from engine.history.table_from_events import Felt
from engine.text.links import without_brackets
from engine.text.terms import outcome_name
from engine.text.words import in_edition
from sessions.chronicle.race import race_of
from sessions.chronicle.selectors import Part, Story

# Matches Markdown's inline marks, the marks that start a list or a rule, and those that turn a bare URL into a link.
_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&$^@]|^[-+=]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def plain(text: str) -> str:
    """Escape text into one line that Markdown shows as it was typed."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def markdown_of(story: Story) -> str:
    return "\n\n".join(_blocks(story)) + "\n"


def _blocks(story: Story) -> Iterator[str]:
    yield f"# {plain(story.title)}"
    yield plain(" · ".join(story.facts))
    if story.session.voided:
        yield "**{}**".format(_("This session is voided, and counts nowhere."))
    if story.result_only:
        yield plain(_("{who} won.").format(who=story.winner.sitter.name) if story.winner else story.verdict)
        yield _("Only the result of this night was kept.")
    else:
        yield plain(story.verdict)
    if story.cast:
        yield "## " + _("Who sat")
        yield _listed(_part(part, story) for part in story.cast)
    if race := race_of(story.told):
        yield "## " + _("The race to 21")
        yield _table([race.step, *race.names], ([lap.label, *lap.figures] for lap in race.laps))
    for episode in story.told.episodes:
        yield from _episode(episode)


def _part(part: Part, story: Story) -> str:
    who = part.sitter
    if alias := who.legend.name if who.legend else part.seat.outlaw:
        name = _("{who} as {legend}").format(who=who.name, legend=alias)
    else:
        name = _("{who} with {card}").format(who=who.name, card=who.face) if who.face else who.name
    sheet = f" ({in_edition(part.playing_as, story.session.edition)})" if part.playing_as else ""
    end = ", ".join(filter(None, ("" if story.result_only else points_in_words(who.points), part.fate)))
    flag = (
        ". " + _("The sheet no longer matches: {differences}").format(differences=part.mismatch)
        if part.mismatch
        else ""
    )
    return f"{name}{sheet}{': ' * bool(end)}{end}{flag}"


def _episode(episode: Episode) -> Iterator[str]:
    if episode.number or episode.passages:
        yield "## " + plain(episode.heading + (f": {without_brackets(episode.title)}" if episode.title else ""))
    for passage in episode.passages:
        match passage:
            case Line():
                yield plain(passage.text)
            case Note():
                yield f"> {plain(without_brackets(passage.text))}"
            case Showing():
                yield _felt(passage.felt)
    if episode.turns:
        yield "**{}**".format(_("What turned it"))
        yield _listed(turn.text for turn in episode.turns)


def _felt(felt: Felt) -> str:
    rows = [
        [hand.name, " ".join(map(str, hand.cards)), str(hand.result) if hand.cards else "", hand.state_in_words]
        for hand in felt.hands
    ]
    if felt.marshal:
        cards = " ".join(str(card or _("(face down)")) for card in felt.marshal)
        rows.insert(0, [_("The Marshal"), cards, str(felt.difficulty or "?"), outcome_name("bust") * felt.marshal_bust])
    heads = [
        pgettext("column", "Hand"),
        pgettext("column", "Cards"),
        pgettext("column", "Total"),
        pgettext("column", "Outcome"),
    ]
    return _table(heads, rows)


def _listed(items: Iterable[str]) -> str:
    return "\n".join(f"- {plain(item)}" for item in items)


def _table(heads: list[str], rows: Iterable[list[str]]) -> str:
    lines = [map(plain, heads), ["---"] * len(heads), *(map(plain, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
