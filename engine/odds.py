"""The odds at a table, worked out from what one viewer is shown. Each card that they cannot place is equally likely."""

from typing import Literal

from engine.cards import Rank
from engine.ruleset import Ruleset
from engine.views import TableView, View


class Chance(View):
    """`numerator` of `denominator` equally likely cases. What needs no card is 0 or 1 of 1."""

    numerator: int
    denominator: int
    probability: float


class Reason(View):
    """Why a chance is null."""

    code: Literal["blind", "rival_to_play", "last_card", "loose_cards"]
    text: str


class TurnOdds(View):
    """For the hand whose turn it is, if it stands now or after one hit, and no further card is spent.

    To pass a duel is to win it, and only a duel has ties. `busting` and `passing` are the ranks that a hit would bust
    or pass with; `passing` is null where that hangs on more than the card.
    """

    seat: int
    name: str
    duel: bool
    busting: tuple[Rank, ...]
    passing: tuple[Rank, ...] | None = None
    bust_by_hitting: Chance | None
    pass_by_standing: Chance | None = None
    pass_by_hitting: Chance | None = None
    tie_by_standing: Chance | None = None
    tie_by_hitting: Chance | None = None
    reason: Reason | None = None


class StashOdds(View):
    """`winning` are the ranks that would win as this seat's next Bounty, and `win` is the chance of drawing one."""

    seat: int
    name: str
    winning: tuple[Rank, ...]
    win: Chance | None


class Odds(View):
    """`unplaced` counts the cards that this viewer cannot place. Where they cannot be counted, `reason` says why."""

    unplaced: int | None
    reason: Reason | None
    turn: TurnOdds | None
    stashes: tuple[StashOdds, ...]


def odds_for(table: TableView, rules: Ruleset) -> Odds | None:
    """None once the game is over."""
    return None
