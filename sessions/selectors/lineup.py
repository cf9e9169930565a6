"""The lineup that a campaign proposes for its next game."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from uuid import uuid4

from campaign.models import Campaign, Player, User
from characters.ledger.nights import seat_legend
from characters.selectors import roll_of
from engine.advancement import DUSK, Night
from engine.core.cards import Card
from engine.core.legend import Legend
from engine.play.lineup import PlannedTable


@dataclass(frozen=True)
class Lineup(PlannedTable):
    """A planned table in a campaign, whose players it has by name."""

    players: Mapping[str, Player]

    @classmethod
    def empty(cls, campaign: Campaign, *, needs_faces: bool = True) -> "Lineup":
        legends = {poster.player.name: poster.sheet.name for poster in roll_of(campaign).legends}
        return cls({player.name: player for player in campaign.players.all()}, legends, needs_faces=needs_faces)

    def legend_on(self, date: datetime.date, name: str) -> Legend:
        """Return the stats that a player's legend would have in a game started on this date."""
        night = Night(uuid4(), date, DUSK, "")
        return seat_legend(self.players[name], night, self.legends[name], None).legend


def proposed_lineup(user: User, campaign: Campaign, *, needs_faces: bool = True) -> Lineup:
    """Return the last game's players with the next Marshal. A first game seats everyone, with the user as Marshal."""
    lineup = Lineup.empty(campaign, needs_faces=needs_faces)
    finished = campaign.sessions.counted().for_a_list()
    if last := finished.select_related("marshal", "next_marshal").first():
        marshal = last.next_marshal
        seats = sorted(last.seats.select_related("player"), key=lambda seat: seat.chair_order)
        sitters = [(seat.player, seat.face) for seat in seats]
        sitters += [(last.marshal, "")] if last.marshal else []
    else:
        sitters = [(player, "") for player in lineup.players.values()]
        marshal = next((player for player, _face in sitters if player.user_id == user.pk and len(sitters) > 1), None)
    had = [(player.name, Card.parse(face) if face else None) for player, face in sitters]
    return lineup.after(marshal.name if marshal else "", had)
