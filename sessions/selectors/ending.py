"""Describe a finished game's result: who won and how, and what changed on the sheets."""

from dataclasses import dataclass

from campaign.models import Player, User
from characters.access import keeps_sheet_of
from characters.selectors import marks_left_by
from engine.advancement import Marks
from engine.text.endings import ending_caption
from engine.visibility.table_view import SeatView
from sessions.selectors import SessionView


@dataclass(frozen=True)
class Fate:
    """A seat, and what the night did to its player's career."""

    player: Player
    seat: SeatView
    marks: Marks


@dataclass(frozen=True)
class Aftermath:
    """A game's result. `may_claim` says that this reader may create the winner's character, or spend their advance."""

    how: str
    winner: Fate | None
    scarred: list[Fate]
    may_claim: bool

    @property
    def prize_waits(self) -> bool:
        marks = self.winner.marks if self.winner else Marks()
        return self.may_claim and (marks.may_create or marks.advance_owed)


def aftermath_of(view: SessionView, user: User | None) -> Aftermath:
    """Return the result of a finished session. A user of None is someone with the share link."""
    session, table = view.session, view.table
    seats = [(seat, shown) for seat, shown in zip(view.seats, table.seats, strict=False) if seat.won or seat.out]
    marks = marks_left_by(session.night, (seat.player for seat, _ in seats))
    fates = [Fate(seat.player, shown, marks[seat.player_id]) for seat, shown in seats]
    winner = next((fate for fate in fates if fate.player.pk == session.winner_id), None)
    scarred = [fate for fate in fates if fate.marks.scar]
    if winner is None:
        return Aftermath(ending_caption(session.ending, None, session.edition), None, scarred, may_claim=False)
    how = ending_caption(session.ending, winner.seat.points, session.edition)
    return Aftermath(how, winner, scarred, may_claim=user is not None and keeps_sheet_of(user, winner.player))
