"""The sentence for each event.

A message is translated and put in the edition's words first. Names and people's own text go in last, as they are.
"""

from collections.abc import Sequence
from typing import assert_never

from engine.core import events as ev
from engine.core.events import Event
from engine.core.language import gettext as _
from engine.core.language import gettext_noop, ngettext
from engine.core.ruleset import Edition
from engine.text.links import without_brackets
from engine.text.sentences import record, scenes, stashes
from engine.text.terms import unlock_name
from engine.text.words import filled, listed, piles_counted

# The reason that the app's deck gives for a ruling of its own. The record holds it in English, as a log does.
NO_CARD_LEFT = gettext_noop("no card was left")


def tell(event: Event, names: Sequence[str], edition: Edition | str) -> str:
    """Return the sentence for an event."""
    sentence = filled(edition, _message(event), _values(event, names, edition))
    if quote := _quote(event):
        # Translators: a whole sentence without its full stop, and then a title or a reason that somebody typed.
        return _("{sentence}: “{quote}”.").format(sentence=sentence.removesuffix("."), quote=quote)
    return sentence


def _quote(e: Event) -> str:
    match e.type:
        case "ruled" if e.reason == NO_CARD_LEFT:
            return _(NO_CARD_LEFT)
        case "ruled" | "granted":
            return e.reason
        case "scene_started" | "chapter_started":
            return without_brackets(e.title)
        case _:
            return ""


def _values(e: Event, names: Sequence[str], edition: Edition | str) -> dict[str, object]:
    """Return what an event's message may name: its fields, with players' names in place of their seats."""
    values = dict(vars(e))
    match e.type:  # Quicker than asking for its class, and a chronicle tells thousands of events.
        case "sat_down":
            values |= _character(e, edition)
        case "scene_started" if e.kind == "gun":
            values["seat"], values["rival"] = e.seats
        case "spent":
            values |= {"rival": e.on, "change": f"{'+' if e.change > 0 else '−'}{abs(e.change)}"}
        case "settled":
            hands = [scenes.hand_ended(it.outcome).format(who=names[it.seat], result=it.result) for it in e.hands]
            values["hands"] = listed(hands)
        case "revealed" | "healed" | "ruled":
            values["cards"] = listed(e.cards)
        case "noted":
            values["text"] = without_brackets(e.text)
        case "flipped":
            values["other_pile"] = e.pile.other
        case "warned":
            values["seat"] = e.place.seat
        case "game_ended":
            values["seat"] = e.winner
    for field, name in (("seat", "who"), ("rival", "rival")):
        if values.get(field) is not None:
            values[name] = names[values[field]]
    if "seats" in values:
        values["players"] = listed([names[seat] for seat in values["seats"]])
    return values


def _character(e: ev.SatDown, edition: Edition | str) -> dict[str, object]:
    start = piles_counted(e.carogna, e.vendetta, edition)
    if e.wounds:
        start.append(ngettext("{count} Wound", "{count} Wounds", e.wounds).format(count=e.wounds))
    suit = e.legend.suit if e.legend else e.face.suit if e.face else None
    return {
        "legend": e.legend and e.legend.name,
        "faction": suit and suit.faction,
        "unlocks": listed([unlock_name(unlock, article=True) for unlock in record.unlocks_of(e)]),
        "start": listed(start) or _("no cards"),
    }


def _message(e: Event) -> str:
    """Return an event's message, translated but not yet filled in."""
    match e:
        case ev.SatDown():
            return record.sat_down(e)
        case ev.Waits():
            return _("{who} plays from the next scene.")
        case ev.JokerShown():
            return _("{who} shows {card} among the starting {pile}, and discards it.")
        case ev.Granted(cause="joker"):
            return _("{who} draws a {pile} face down for the Joker, and has {count}.")
        case ev.Granted():
            return _("The Marshal awards {who} a {pile} from the deck.")
        case ev.SceneStarted():
            return scenes.started(e)
        case ev.DifficultySet():
            return _("The Marshal turns up {card}: the difficulty is {difficulty}.")
        case ev.MarshalDrew():
            return scenes.marshal_drew(e)
        case ev.Tossed(card=None):
            return _("The Marshal tosses a face-down card into the discards.")
        case ev.Tossed():
            return _("The Marshal tosses {card}, face down, into the discards.")
        case ev.Looked():
            return _("{who} asks to see the top card.")
        case ev.Peeked(buried=True):
            return _("{who} looks at the top card, and buries it.")
        case ev.Peeked():
            return _("{who} looks at the top card, and leaves it there.")
        case ev.Dealt():
            return _("{who} is dealt {card}: {total}.")
        case ev.Drew():
            return scenes.drew(e)
        case ev.Stood():
            return _("{who} stands on {result}.")
        case ev.CardNamed():
            return _("The Marshal turns up {card}.")
        case ev.Revealed(bust=True):
            return _("The Marshal shows {cards}: {difficulty}, a bust.")
        case ev.Revealed():
            return _("The Marshal shows {cards}: the difficulty is {difficulty}.")
        case ev.Spent():
            return scenes.spent(e)
        case ev.Settled():
            # Translators: {hands} lists how each hand ended, such as "Ash passes with 17 and Mae busts with 23".
            return "{hands}." if e.difficulty is None else _("Against {difficulty}, {hands}.")
        case ev.Tied():
            return _("{players} tie on {result}: the hands go to the discards, and they are dealt again.")
        case ev.SceneResumed():
            return _("Scene {number} goes on where it stopped.")
        case ev.SceneVoided():
            return _("Nobody is left in scene {number}, so it is void, and its cards are discarded unseen.")
        case ev.Wounded():
            return _("{who} takes a Wound, and has {wounds}.") if e.wounds > 1 else _("{who} takes a Wound.")
        case ev.Shrugged():
            return _("{who} wears the Star, and shrugs off the Wound.")
        case ev.PutOut():
            return record.put_out(e)
        case ev.Healed():
            return stashes.healed(e)
        case ev.Stole():
            return _("{rival} hands {who} a Carogna, unseen, for the Sons of the Dirt.")
        case ev.Discarded():
            return stashes.discarded(e)
        case ev.Flipped(marked=True):
            return _("{who} flips a {pile} into a marked {other_pile}.")
        case ev.Flipped():
            return _("{who} flips a {pile} into a {other_pile}.")
        case ev.BountyDrawn():
            return stashes.drawn(e)
        case ev.BountyLost():
            return stashes.lost(e)
        case ev.BountyTaken():
            return stashes.taken(e)
        case ev.Burned():
            return stashes.burned(e)
        case ev.Skipped():
            return record.skipped(e)
        case ev.Reshuffled():
            return record.reshuffled(e)
        case ev.DeckRanDry():
            return _("The deck has run dry.")
        case ev.Noted():
            return "{text}"
        case ev.Left():
            return _("{who} leaves the table.")
        case ev.Ruled():
            return record.ruled(e)
        case ev.CameBack():
            return record.came_back(e)
        case ev.Warned():
            return record.warned(e)
        case ev.Kept(what="score"):
            return _("The table keeps score: only Bounties and Wounds are logged.")
        case ev.Kept():
            return _("The table logs every card.")
        case ev.SceneDropped():
            return _("Scene {number} is dropped from the record unfinished.")
        case ev.ChapterStarted():
            return _("Scene {number} begins.")
        case ev.SuddenDeathCalled():
            return scenes.sudden_death()
        case ev.GameEnded():
            return record.ended(e)
        case _:
            assert_never(e)
