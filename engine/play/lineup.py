"""The players and Marshal of a game that has not started. Nothing is stored yet, so a player is only a name."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Final, Literal, Self

from engine.core.cards import FACE_CARDS, FACES, Card, Suit
from engine.core.language import gettext as _
from engine.core.moves import SitDown
from engine.core.names import clean_name, name_key
from engine.core.refusals import Refusal
from engine.rules.seating import MAX_PLAYERS

# The face cards, ordered so that each differs from the last in rank and suit: four players get four factions.
_VARIED = tuple(Card(FACES[step % len(FACES)], list(Suit)[step % len(Suit)]) for step in range(len(FACE_CARDS)))

BY_CHANCE: Final = "chance"
# What a seat plays as: a face card, None for the player's legend, or BY_CHANCE if no card is named. The app's deck then
# draws one, and a table that keeps score does without.
Pick = Card | Literal["chance"] | None


@dataclass(frozen=True)
class PlannedTable:
    """A lineup. `seats` maps each seated name to its pick, and `legends` each player to their active legend."""

    players: Collection[str]
    legends: Mapping[str, str]
    marshal: str = ""
    seats: Mapping[str, Pick] = field(default_factory=dict)
    needs_faces: bool = True  # If not, someone with no legend is seated with no face card unless they had one.

    @property
    def full(self) -> bool:
        return len(self.seats) >= MAX_PLAYERS

    @property
    def bench(self) -> list[str]:
        """The players who are neither seated nor the Marshal."""
        return [name for name in self.players if name != self.marshal and name not in self.seats]

    @property
    def moves(self) -> list[SitDown]:
        """The moves that seat everyone."""
        return [
            SitDown(name=name)
            if face == BY_CHANCE
            else SitDown(name=name, face=face, legend=None if face else self.legends[name])
            for name, face in self.seats.items()
        ]

    def seating(self, typed: str, liked: Card | None = None) -> Self:
        """Return the lineup with this player seated: as their legend, or else with `liked` or another free card."""
        name = self._spelled(typed)
        if name in self.seats:
            return self
        if name == self.marshal:
            message = _("{name} is the Marshal, and so has no seat. Pick another Marshal first.")
            raise Refusal("marshal_seated", message.format(name=name))
        if self.full:
            message = _("There is no seat for {name}: the table holds {most} players.")
            raise Refusal("table_full", message.format(name=name, most=MAX_PLAYERS))
        cards = (liked, *_VARIED) if self.needs_faces else (liked,)
        pick: Pick = next((card for card in cards if card and card not in self.seats.values()), BY_CHANCE)
        return replace(self, seats={**self.seats, name: None if name in self.legends else pick})

    def without(self, name: str) -> Self:
        return replace(self, seats={other: face for other, face in self.seats.items() if other != name})

    def picking(self, typed: str, face: Pick) -> Self:
        """Return the lineup with this player's pick changed.

        Whoever had that card gets their old one, or a free one.
        """
        name = self._spelled(typed)
        if face is None and name not in self.legends:
            return self.seating(name)
        seats = dict(self.seating(name).seats)
        old, seats[name] = seats[name], face
        for other, held in seats.items():
            if isinstance(face, Card) and held == face and other != name:
                seats[other] = old or next(card for card in _VARIED if card not in seats.values())
        return replace(self, seats=seats)

    def leaving_nothing_to_chance(self) -> Self:
        """Return the lineup with a free face card for each BY_CHANCE, as logging every real card needs."""
        free = (card for card in _VARIED if card not in self.seats.values())
        seats = {name: next(free) if face == BY_CHANCE else face for name, face in self.seats.items()}
        return replace(self, seats=seats)

    def marshalled_by(self, typed: str) -> Self:
        """Return the lineup with this Marshal, or none for "". The previous Marshal takes a seat if one is free."""
        name = self._spelled(typed) if typed else ""
        lineup = replace(self.without(name), marshal=name)
        return lineup.seating(self.marshal) if self.marshal not in ("", name) and not lineup.full else lineup

    def after(self, marshal: str, sitters: Iterable[tuple[str, Card | None]]) -> Self:
        """Return the lineup with this Marshal, and as many of the others as fit, each with the card that they had."""
        lineup = self.marshalled_by(marshal)
        for name, face in sitters:
            if lineup._spelled(name) != lineup.marshal and not lineup.full:
                lineup = lineup.seating(name, face)
        return lineup

    def _spelled(self, typed: str) -> str:
        """Return a typed name as the campaign already spells it."""
        name = clean_name(typed)
        key = name_key(name)
        return next((known for known in (*self.players, *self.seats, self.marshal) if name_key(known) == key), name)
