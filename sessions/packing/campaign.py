"""A campaign as a pocket table gets it: its players, legends and house rules, and the games that it may carry on."""

from typing import Annotated
from uuid import UUID

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from engine.core.cards import Card
from engine.core.legend import Legend
from engine.core.names import name_key
from engine.core.ruleset import Edition, Ruleset
from engine.core.traits import Keeping

# It becomes the start of a link, so nothing but the web will do.
WEB_ADDRESS = r"^https?://[^\s?#]+$"


class Packed(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class PackedPlayer(Packed):
    key: Annotated[str, Field(description="It stays the same when the player is renamed.")]
    name: str
    legend: Legend | None = None


class PackedSeat(Packed):
    name: str
    face: Card | None = None


class PackedGame(Packed):
    """A running game. `copies` are the pocket tables' copies of it that have all of this revision."""

    log: str
    revision: int
    chairs: list[int] = []
    copies: list[str] = []


class PackedCampaign(Packed):
    """`marshal` and `seats` are the lineup that is proposed for the next game."""

    id: UUID
    name: str
    packed_at: AwareDatetime
    edition: Edition
    rules: dict[str, str] = {}
    keeping: Keeping = "score"
    show_odds: bool = True
    players: list[PackedPlayer] = []
    marshal: str = ""
    seats: list[PackedSeat] = []
    games: list[PackedGame] = []
    received: Annotated[dict[str, int], Field(description="The version of each copy that has arrived lately.")] = {}
    left_out: Annotated[list[str], Field(description="The copies among those that the campaign did not use.")] = []
    ended: Annotated[list[str], Field(description="The log ids of the latest games that have ended.")] = []

    @property
    def ruleset(self) -> Ruleset:
        return Ruleset.of(self.edition, self.rules)

    def player_called(self, name: str) -> PackedPlayer | None:
        return next((it for it in self.players if name_key(it.name) == name_key(name)), None)


class CampaignLink(Packed):
    """What a link to the pocket table holds. `code` pairs a phone that can reach the server."""

    campaign: PackedCampaign
    server: Annotated[str, Field(pattern=WEB_ADDRESS)]
    code: Annotated[str, Field(pattern=r"^[\w-]*$")] = ""


def key_of(player_id: UUID) -> str:
    """Return a player's key: enough of their id to tell a campaign's players apart, and short for a QR code."""
    return player_id.hex[:10]
