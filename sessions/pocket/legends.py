"""A campaign's legends as the pocket knows them: as they were packed, and then through the nights played since."""

import datetime
from itertools import takewhile
from uuid import UUID

from engine.advancement import Day, Fact, Founded, Marks, Played, Source, fold, marks_of
from engine.advancement import Night as LedgerNight
from engine.core.language import gettext as _
from engine.core.legend import Legend
from engine.core.moves import Move, SitDown
from engine.core.names import clean_name, name_key
from engine.core.refusals import Refusal
from sessions.packing.campaign import PackedCampaign
from sessions.pocket.records import Night, SavedCampaign
from sessions.pocket.store import Store

_THE_LEGEND = UUID(int=0)  # A player's ledger here holds at most one character.


class Legends:
    """The players of one campaign, or of the nights that have none, with their legends."""

    def __init__(self, store: Store, campaign_id: UUID | None) -> None:
        saved = store.find(SavedCampaign, campaign_id)
        self.campaign: PackedCampaign | None = saved.campaign if saved else None
        # Those since the last that the legends count. A change to an older one reaches them through the server.
        latest_first = (night for night in reversed(store.nights_of(campaign_id)) if not night.left_out)
        self.nights = list(takewhile(lambda night: not (night.in_the_sheets and night.result), latest_first))[::-1]

    @property
    def players(self) -> list[str]:
        """Everyone's name, the campaign's players first."""
        packed = [player.name for player in self.campaign.players] if self.campaign else []
        met = [self.present_name(night, name) for night in self.nights for name in names_in(night)]
        return list({name_key(name): name for name in [*packed, *met]}.values())

    def present_name(self, night: Night, name: str) -> str:
        """Return what the campaign now calls someone who had this name on that night."""
        players = self.campaign.players if self.campaign else []
        same = next((it for it in players if it.key == night.players.get(name)), None)
        player = same or (self.campaign and self.campaign.player_called(name))
        return player.name if player else name

    def keys_of(self, night: Night) -> dict[str, str]:
        """Return the campaign's key for each of the night's players who has one."""
        found = {name: self.campaign and self.campaign.player_called(name) for name in names_in(night)}
        known = {name: key for name, key in night.players.items() if name in found}
        return {name: player.key for name, player in found.items() if player} | known

    def legend_of(self, name: str, *, before: Night | None = None) -> Legend | None:
        """Return what this player's legend sits down with on that night, or else on the next one."""
        sheet = fold(self._facts(name), before=_in_the_ledger(before) if before else None).active
        return sheet.legend if sheet else None

    def marks_left(self, night: Night, seat: SitDown) -> Marks:
        """Return what a finished night has done to this seat's career. Without a campaign nobody has one."""
        if self.campaign is None:
            return Marks()
        played = seat.legend if isinstance(seat.legend, Legend) else None
        legend = played or self.legend_of(self.present_name(night, seat.name))
        return marks_of([*_founded(legend), *_played(night, seat, legend)], _in_the_ledger(night))

    def seated(self, move: Move, night: Night) -> Move:
        """Return a move that seats someone with their name as it is known, and the stats of a legend that it names."""
        if not isinstance(move, SitDown):
            return move
        typed, legend = clean_name(move.name), move.legend
        name = next((known for known in self.players if name_key(known) == name_key(typed)), typed)
        if isinstance(legend, str) and self.campaign:
            own = self.legend_of(name, before=night)
            if own is None or name_key(own.name) != name_key(legend):
                message = _("The pocket knows no legend of {player}’s called “{name}”. Write its suit and stats here.")
                raise Refusal("unknown_legend", message.format(player=name, name=legend[:80]))
            legend = own
        return move.model_copy(update={"name": name, "legend": legend})

    def _facts(self, name: str) -> list[Fact]:
        player = self.campaign and self.campaign.player_called(name)
        legend = player.legend if player else None
        facts = _founded(legend)
        for night in self.nights:
            if seat := {name_key(self.present_name(night, it.name)): it for it in night.seats}.get(name_key(name)):
                facts += _played(night, seat, legend)
        return facts


def _founded(legend: Legend | None) -> list[Fact]:
    return [Founded(Day(datetime.date.min), _THE_LEGEND, Source.PAPER, legend)] if legend else []


def _played(night: Night, seat: SitDown, legend: Legend | None) -> list[Fact]:
    if night.result is None:
        return []
    won, out = night.result.winner == seat.name, seat.name in night.result.out
    return [Played(_in_the_ledger(night), _THE_LEGEND if legend and seat.legend else None, won, out)]


def names_in(night: Night) -> list[str]:
    return [*filter(None, [night.marshal]), *(seat.name for seat in night.seats)]


def _in_the_ledger(night: Night) -> LedgerNight:
    order = int(night.started_at.timestamp() * 1000)
    return LedgerNight(UUID(int=int(night.id, 16)), night.date, order, night.title)
