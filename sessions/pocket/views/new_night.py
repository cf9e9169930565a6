"""The page that sets the table, for a campaign in the pocket or for none."""

import datetime
from contextlib import suppress
from uuid import UUID

from campaign.rule_words import choices_in
from engine.core.entries import Entry
from engine.core.moves import Keep, Move
from engine.core.names import split_names
from engine.core.refusals import Refusal
from engine.core.ruleset import HOUSE_RULES, Ruleset
from engine.log import Headers, Log
from engine.log.headers import clean_title
from engine.play.lineup import BY_CHANCE, PlannedTable
from engine.rules.help.setup import before_dealing, how_to_deal
from sessions.drawing.lineup import changed, check_seats, check_start, faces_of, place_of, with_seats
from sessions.pocket import nights
from sessions.pocket.legends import Legends
from sessions.pocket.records import Night, SavedCampaign
from sessions.pocket.views.http import Request, Response, page, redirect
from sessions.pocket.views.table import route_of


def new_night(request: Request, campaign_id: str | None) -> Response:
    setting = _Setting(request, request.store.get(SavedCampaign, campaign_id).campaign.id if campaign_id else None)
    if request.method == "POST":
        try:
            if night := setting.change_or_start():
                return redirect(route_of(night))
        except Refusal as refusal:
            return setting.page(refusal.message)
    return setting.page()


class _Setting:
    """The table as it is being set: as proposed, or as the page sent it."""

    def __init__(self, request: Request, campaign_id: UUID | None) -> None:
        self.request, self.campaign_id = request, campaign_id
        self.legends = legends = Legends(request.store, campaign_id)
        campaign, self.last = legends.campaign, next((it for it in reversed(legends.nights) if it.result), None)
        self.way = request.field("way") or (campaign.keeping if campaign else "score")
        self.rules = campaign.ruleset if campaign else self.last.ruleset if self.last else Ruleset()
        self.sheets = {name: legend for name in legends.players if (legend := legends.legend_of(name))}
        names = {name: legend.name for name, legend in self.sheets.items()}
        self.lineup = PlannedTable(legends.players, names, needs_faces=self.way == "cards")
        self.unseated_names = request.field("names")
        if request.method == "GET":
            self._propose()

    def change_or_start(self) -> Night | None:
        """Do what the button asks for. Return the night if that was to start it."""
        request, seats = self.request, self.request.form.get("seats", [])
        if self.campaign_id is None:
            chosen = {name: request.field(name) for name in HOUSE_RULES if request.field(name)}
            self.rules = Ruleset.of(request.field("edition") or self.rules.edition, chosen)
        self.lineup = with_seats(self.lineup.marshalled_by(request.field("marshal")), seats)
        check_seats(self.lineup, seats)
        if after := changed(self.lineup, request.field("change")):
            self.lineup = after
        elif request.field("change") or self.unseated_names.strip():
            for name in split_names(self.unseated_names):
                self.lineup = self.lineup.seating(name)
            self.unseated_names = ""
        else:
            check_start(self.lineup, logs_cards=self.way == "cards")
            return self._start()
        return None

    def page(self, error: str = "") -> Response:
        request, rules, first = self.request, self.rules, self.last is None and self.campaign_id is None
        lineup = self.lineup.leaving_nothing_to_chance() if self.way == "cards" else self.lineup
        choices = {} if self.campaign_id else choices_in(rules.edition)
        return page(
            request,
            "new_night.html",
            error=error,
            campaign=self.legends.campaign,
            edition=rules.edition,
            way=self.way,
            lineup=lineup,
            places=[place_of(lineup, name, self.sheets.get(name), rules) for name in lineup.seats],
            faces=faces_of(lineup),
            first_night=first,
            some_have_no_face=BY_CHANCE in lineup.seats.values(),
            unseated_names=self.unseated_names,
            night_title=request.field("title"),
            date=self._date().isoformat(),
            choices=[(name, words, getattr(rules, name)) for name, words in choices.items()],
            how_to_deal=(*(before_dealing(rules) if first else ()), *how_to_deal(rules)),
        )

    def _propose(self) -> None:
        """Seat the last night's players, with its winner as the Marshal."""
        last, campaign = self.last, self.legends.campaign
        if last and last.result:
            seats = [last.seats[number] for number in last.seats_by_chair]
            had = [*((seat.name, seat.face) for seat in seats), (last.marshal, None)]
            sitters = [(self.legends.present_name(last, name), face) for name, face in had if name]
            self.lineup = self.lineup.after(self.legends.present_name(last, last.result.next_marshal or ""), sitters)
        elif campaign:
            self.lineup = self.lineup.after(campaign.marshal, [(seat.name, seat.face) for seat in campaign.seats])

    def _date(self) -> datetime.date:
        with suppress(ValueError):
            return datetime.date.fromisoformat(self.request.field("date"))
        return nights.today()

    def _start(self) -> Night:
        title, rules, marshal = clean_title(self.request.field("title")), self.rules, self.lineup.marshal or None
        headers = Headers(title, self._date(), marshal, rules.edition, rules.house_rules, playing=True)
        moves: list[Move] = [*self.lineup.moves, *([] if self.way == "cards" else [Keep(what="score")])]
        night = nights.new_night(headers, self.campaign_id)
        return nights.rewrite(self.request.store, night, Log(headers, tuple(map(Entry, moves))))
