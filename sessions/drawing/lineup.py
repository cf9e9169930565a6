"""Lay out a lineup on the page that sets the table, and read what that page's fields and buttons send back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from engine.core.cards import FACE_CARDS, Card, Suit
from engine.core.language import gettext as _
from engine.core.legend import Legend
from engine.core.refusals import Refusal
from engine.core.ruleset import Ruleset
from engine.play.lineup import BY_CHANCE, Pick, PlannedTable
from engine.rules.help.setup import short_start, what_to_deal

Planned = TypeVar("Planned", bound=PlannedTable)

# What a seat can play as, by code. A field or a button puts the code before a player's name: "QD:Mae".
_PICKS: dict[str, Pick] = {"legend": None, BY_CHANCE: BY_CHANCE, **{card.code: card for card in FACE_CARDS}}
_CODES = {pick: code for code, pick in _PICKS.items()}


class Place(NamedTuple):
    """A seat as the page shows it. `legend` is the player's own, whether they sit down with it or with `face`."""

    name: str
    is_new: bool
    pick: str
    face: Card | None
    legend: Legend | None
    suit: Suit | None
    deal: str
    short_start: str
    outlaw: str = ""


def place_of(lineup: PlannedTable, name: str, legend: Legend | None, rules: Ruleset) -> Place:
    face = lineup.seats[name]
    is_new, pick = name not in lineup.players, _CODES[face]
    if face == BY_CHANCE:
        return Place(name, is_new, pick, None, legend, None, "", "")
    picked = face or legend
    assert picked is not None
    character = picked.rank if isinstance(picked, Card) else picked
    deal = what_to_deal(character, rules)
    return Place(name, is_new, pick, face, legend, picked.suit, deal, short_start(character, rules))


def faces_of(lineup: PlannedTable) -> list[tuple[Card, str | None]]:
    """Return each face card, with the name of whoever has picked it."""
    holders = {face: name for name, face in lineup.seats.items()}
    return [(card, holders.get(card)) for card in FACE_CARDS]


def with_seats(lineup: Planned, seats: Sequence[str]) -> Planned:
    """Return the lineup with the seats that the page sent, as far as each can still play as it was picked."""
    for pick, name in map(_split, seats):
        lineup = lineup.picking(name, _PICKS.get(pick))
    return lineup


def check_seats(lineup: PlannedTable, seats: Sequence[str]) -> None:
    """Refuse a lineup whose seats are not those that the page sent."""
    if [_split(seat)[0] for seat in seats] != [_CODES[face] for face in lineup.seats.values()]:
        raise Refusal("bad_lineup", _("Not everyone can play as they were picked. Look over the seats again."))


def changed(lineup: Planned, change: str) -> Planned | None:
    """Return the lineup after the button with this value, or None if that button changes no seat."""
    match _split(change):
        case "marshal", name:
            return lineup.marshalled_by(name)
        case "seat", name:
            return lineup.seating(name)
        case "unseat", name:
            return lineup.without(name)
        case "faces", "":
            return lineup.leaving_nothing_to_chance()
        case "chance", "":
            return _by_chance(lineup, [name for name, face in lineup.seats.items() if face])
        case pick, name if pick in _PICKS:
            return lineup.picking(name, _PICKS[pick])
    return None


def check_start(lineup: PlannedTable, *, logs_cards: bool) -> None:
    """Refuse a lineup with which the game cannot start."""
    if logs_cards and BY_CHANCE in lineup.seats.values():
        raise Refusal("bad_lineup", _("Logging every card needs each face card. Look over the seats again."))
    if not lineup.seats:
        raise Refusal("bad_lineup", _("Seat at least one player."))


def _by_chance(lineup: Planned, names: Iterable[str]) -> Planned:
    for name in names:
        lineup = lineup.picking(name, BY_CHANCE)
    return lineup


def _split(text: str) -> tuple[str, str]:
    word, _colon, name = text.partition(":")
    return word, name
