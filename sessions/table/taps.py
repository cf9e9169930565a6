"""Parse a tap from the table's page, and match a key of the pad to a legal move. The page itself knows no rule."""

import textwrap
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from campaign.pages.validation_words import validation_message
from engine.core.cards import Card
from engine.core.language import gettext as _
from engine.core.language import gettext_noop
from engine.core.moves import MAX_NOTE, MOVE_JSON, Earn, Move, Note, SeatNumber
from engine.core.refusals import Refusal
from engine.legal.offers import Offer
from sessions.drawing.controls import is_unnamed_card, seat_of, wants_a_card

_Revision = Annotated[int, Field(ge=0, strict=True)]
_NOT_NOW = {
    "card": gettext_noop("That card has nowhere to go now."),
    "stand": gettext_noop("There is no hand for you to stand now."),
    "settle": gettext_noop("There is no scene for you to settle now."),
}


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class CardTap(_Strict):
    """A card on the pad, or None for one that stays unnamed. `aim` and `seat` pick among the moves that take one."""

    do: Literal["card"]
    card: Card | None
    aim: Annotated[str, Field(max_length=20)] | None = None
    seat: SeatNumber | None = None

    def fitting(self, offer: Offer) -> Move | None:
        """Return the offer's move with this card in it, or None if the card does not fit there."""
        move = offer.move
        if self.aim not in (None, move.type) or self.seat not in (None, seat_of(move)):
            return None
        if isinstance(move, Earn) and self.seat is None:
            return None  # While keeping score it is nobody's turn, so a rank with no seat fits no move.
        if self.card is None:
            return move if is_unnamed_card(offer) else None
        return move.model_copy(update={"card": self.card}) if wants_a_card(offer) else None


class WordTap(_Strict):
    """The pad's Stand or Settle key."""

    do: Literal["stand", "settle"]

    def fitting(self, offer: Offer) -> Move | None:
        return offer.move if offer.move.type == self.do else None


class MoveTap(_Strict):
    """A button that carries its own move. `fields` are what was typed into the button's form."""

    do: Literal["move"]
    move: Annotated[dict[str, Any], Field(max_length=10)]
    fields: Annotated[list[tuple[str, str]], Field(max_length=20)] = []

    def filled(self) -> Move:
        """Return the move with the typed fields in it."""
        move, seats = dict(self.move), []
        for name, typed in self.fields:
            match name:
                case "seats":
                    seats.append(_number(typed))
                    move[name] = seats
                case "count":
                    move[name] = _number(typed)
                case "cards":
                    move[name] = typed.replace(",", " ").split()
                case _:
                    move[name] = typed
        return MOVE_JSON.validate_python(move)


class LinesTap(_Strict):
    """Typed lines of a log."""

    do: Literal["lines"]
    text: str


class StoryTap(_Strict):
    """Prose from the Story box."""

    do: Literal["story"]
    text: Annotated[str, Field(max_length=20_000)]

    def notes(self) -> list[Note]:
        """Return the text as a note, or as several if one cannot hold it."""
        return [Note(text=part) for part in textwrap.wrap(self.text, MAX_NOTE, break_on_hyphens=False)]


class UndoTap(_Strict):
    """Undo the last tap made by revision `of`, which is by default the one that the page showed. Or undo a scene."""

    do: Literal["undo"]
    scene: bool = False
    of: _Revision | None = None


class RedoTap(_Strict):
    do: Literal["redo"]


class ReplayTap(_Strict):
    """The logger agrees to resolve the game again, after an upgrade has changed the rules."""

    do: Literal["replay"]


class DoneTap(_Strict):
    """A player says that they are done spending cards, or takes that back."""

    do: Literal["done"]
    seat: SeatNumber
    done: bool


class ChairsTap(_Strict):
    """The numbers of the seats, in the order of the real chairs."""

    do: Literal["chairs"]
    order: Annotated[list[SeatNumber], Field(max_length=100)]


Tap = CardTap | WordTap | MoveTap | LinesTap | StoryTap | UndoTap | RedoTap | ReplayTap | DoneTap | ChairsTap


class Sending(_Strict):
    """The body of a request: a tap, the revision that the page showed, and whether it is `sure` to end the game."""

    tap: Annotated[Tap, Field(discriminator="do")]
    revision: _Revision
    sure: bool = False
    seen: _Revision | None = None  # what the page showed at the press, if the tap then waited behind others
    again: bool = False  # count it even though someone else has logged the same


def first_fit(tap: CardTap | WordTap, offers: Iterable[Offer]) -> Move | None:
    """Return the first legal move that a key of the pad fits, or None."""
    return next((move for move in map(tap.fitting, offers) if move is not None), None)


def move_for(tap: CardTap | WordTap, offers: Iterable[Offer]) -> Move:
    """Return the first legal move that a key of the pad fits, or refuse the tap."""
    move = first_fit(tap, offers)
    if move is None:
        raise Refusal("out_of_turn", _(_NOT_NOW[tap.do]))
    return move


def bad_tap(error: ValidationError) -> Refusal:
    """Return the refusal for a tap that cannot be read."""
    first = error.errors()[0]
    # The forms let people break only these two of pydantic's limits, so they get plainer words.
    if first["type"] in ("less_than_equal", "too_long"):
        most = first["ctx"].get("le") or first["ctx"]["max_length"]
        return Refusal("bad_tap", _("That cannot be logged. The limit is {most}.").format(most=most))
    if first["loc"] and isinstance(field := first["loc"][-1], str):
        opening = _("That cannot be logged ({field}).").format(field=field[:37])
    else:
        opening = _("That cannot be logged.")
    return Refusal("bad_tap", f"{opening} {validation_message(first)[:300]}")


def _number(typed: str) -> int:
    if not (typed.isdecimal() and len(typed) < 6):
        raise Refusal("bad_tap", _("“{text}” is not a number that fits here.").format(text=typed[:20]))
    return int(typed)
