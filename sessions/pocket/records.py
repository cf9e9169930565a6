"""What the pocket table stores. Every later build must open it, so add only fields that have a default."""

import datetime
from typing import Literal
from uuid import UUID

from pydantic import Field

from engine.core.events import Ending
from engine.core.moves import AnyMove, SitDown
from engine.core.ruleset import Edition, Ruleset
from engine.log import Headers
from sessions.packing.campaign import Packed, PackedCampaign

# The campaign has the night; it kept its own game instead; or it is only someone's word that it arrived.
Sending = Literal["arrived", "left_out", "said_to"]


class Result(Packed):
    ending: Ending
    winner: str | None = None
    next_marshal: str | None = None
    out: tuple[str, ...] = ()


class Night(Packed):
    """The pocket's copy of a game, less its moves, so that a list of nights need read none."""

    id: str
    log_id: str
    started_at: datetime.datetime
    date: datetime.date
    title: str = ""
    marshal: str | None = None
    edition: Edition = "grim"
    rules: dict[str, str] = Field(default={})
    chairs: tuple[int, ...] = ()
    version: int = 0  # Each change raises it. The table's page knows it as the revision.
    # These two follow from the moves.
    seats: tuple[SitDown, ...] = ()
    result: Result | None = None

    campaign: UUID | None = None
    players: dict[str, str] = Field(default={})  # the key that each had in the campaign, by name
    carried_at: int | None = None  # the session's revision, if the game began on the server
    details_at: int = 0  # the last version that changed the title or the date
    sent: int = 0  # the last version that has been sent
    sent_at: datetime.datetime | None = None
    sending: Sending = "arrived"  # what became of that version
    in_the_sheets: bool = False  # the legends that the pocket has from the campaign count this night already
    ended_there: bool = False  # the campaign's game has gone on to its end without this copy

    @property
    def ruleset(self) -> Ruleset:
        return Ruleset.of(self.edition, self.rules)

    @property
    def seats_by_chair(self) -> list[int]:
        """The numbers of the seats, in the order of their chairs, with latecomers last."""
        seated = range(len(self.seats))
        return [number for number in dict.fromkeys([*self.chairs, *seated]) if number in seated]

    @property
    def unsent(self) -> bool:
        return self.campaign is not None and self.sent < self.version

    @property
    def left_out(self) -> bool:
        return self.sending == "left_out" and not self.unsent

    @property
    def is_safe(self) -> bool:
        """Whether the campaign is known to have all of it."""
        return self.campaign is not None and not self.unsent and self.sending == "arrived"

    @property
    def is_on(self) -> bool:
        """Whether the game is still to be played here."""
        return not (self.result or self.left_out or self.ended_there)

    @property
    def headers(self) -> Headers:
        return Headers(self.title, self.date, self.marshal, self.edition, self.rules, not self.result, self.log_id)


class StoredMove(Packed):
    """A move. Undo goes back to before the last one that `begins_a_tap`."""

    move: AnyMove
    supplied: bool = False
    begins_a_tap: bool = False


class Undone(Packed):
    """The moves that an undo struck out, which came after the first `kept`."""

    kept: int
    moves: tuple[StoredMove, ...]


class Moves(Packed):
    standing: tuple[StoredMove, ...] = ()
    undone: tuple[Undone, ...] = ()  # what can be redone, the latest last
    just_undid: bool = False
    # The key of each of the latest taps, so that one that the page sends again is not played again.
    keys: tuple[str, ...] = ()


class SavedCampaign(Packed):
    """A campaign with the address of its server, and this phone's token or a code that may give one."""

    campaign: PackedCampaign
    server: str
    token: str = ""
    code: str = ""
