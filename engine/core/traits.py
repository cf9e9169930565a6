"""What the class of a move declares about it. Every list of moves elsewhere is derived from this."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

DueKind = Literal["wound", "target", "pay", "lose", "take", "give", "burn", "bounty", "toss", "peek", "sudden_death"]
# What a table logs: every card, or only Bounties and Wounds.
Keeping = Literal["cards", "score"]
# A step of play, a power that is used when its owner likes, or record-keeping.
Purpose = Literal["play", "power", "record"]


@dataclass(frozen=True)
class Traits:
    """The facts about one kind of move that hold in every game."""

    # Who makes it: the player in its `seat`, the Marshal, or either. Whoever logs the game may enter any move.
    by: Literal["player", "marshal", "either"]
    purpose: Purpose
    # The anchor of its heading in docs/rules.md.
    rule: str
    _: KW_ONLY
    # It may be made while the table logs cards, while it keeps score, or both.
    keeping: Keeping | Literal["both"] = "cards"
    # The choice that it answers, when the rules demand one.
    answers: DueKind | None = None
    # Its `card` comes off the top of the deck.
    draws: bool = False
    # Its `card` may be drawn face down, and is then hidden from the players.
    face_down: bool = False
    # It does not advance play: afterwards the table still waits for the same thing.
    aside: bool = False
    # A log may leave `settle` out. This says which finished scenes this move implies a settle of: any, a duel, or none.
    settles: Literal["any", "duel", "none"] = "any"

    @property
    def scores(self) -> bool:
        """Whether the move is play, and not record-keeping, at a table that keeps score."""
        return self.keeping != "cards" and self.purpose != "record"
