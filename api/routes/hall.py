"""Routes for the standings and the hall of legends. Only finished sessions that are not voided count."""

import datetime
from typing import Annotated
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from pydantic import Field
from rest_framework.request import Request

from api.http.endpoint import Endpoint, declare, respond
from api.http.lookups import find_campaign, player_for
from api.http.pagination import page_of, page_of_list
from api.http.parsing import query_of
from api.http.problems import Malformed
from api.http.shapes import Answer, Body, Page
from campaign.models import Season
from engine.core.cards import Suit
from engine.text.words import in_edition
from sessions.models import Session
from sessions.selectors.standings import Standing, factions, head_to_head, legends, nights_counted, standings, totals_of

_ROLES = ("marshal", "winner", "next_marshal")


class SeasonQuery(Body, extra="ignore"):
    season: Annotated[UUID | None, Field(description="Count only this season's nights.")] = None


class _Figures(Answer):
    games: int
    wins: int
    outs: int
    win_rate: float | None


class StandingAnswer(_Figures):
    """Players who are level on wins share a `rank`. `marshalled` counts their nights as Marshal."""

    player: UUID
    name: str
    rank: int
    marshalled: int


class LegendFigures(_Figures):
    character: UUID
    name: str
    player: UUID
    suit: Suit


class FactionFigures(_Figures):
    """A faction's record. `games` counts seats, so two Yankees at one table count as two games."""

    suit: Suit
    name: str


class HallAnswer(Answer):
    nights: int
    legends: list[LegendFigures]
    factions: list[FactionFigures]


class RivalryAnswer(_Figures):
    """A player's record in the games that the rival also played. `losses` counts those that the rival won."""

    rival: UUID
    name: str
    losses: int


class MarshalsNight(Answer):
    session: UUID
    title: str
    date: datetime.date
    marshal: str | None
    winner: str | None
    next_marshal: str | None


class Standings(Endpoint):
    @declare("List the standings", query=SeasonQuery, answer=Page[StandingAnswer])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """Every player, the most wins first."""

        def show(it: Standing) -> StandingAnswer:
            return StandingAnswer.from_object(it, player=it.player.pk, name=it.player.name)

        campaign = find_campaign(request, campaign_id)
        return respond(page_of_list(request, standings(campaign, totals_of(_season(request, campaign.pk))), show))


class Hall(Endpoint):
    @declare("Read the hall of legends", query=SeasonQuery, answer=HallAnswer)
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """How each character and each faction has fared. Wins brought in from a paper sheet are not counted."""
        campaign = find_campaign(request, campaign_id)
        totals = totals_of(_season(request, campaign.pk))
        by_legend = [
            LegendFigures.from_object(
                it, character=it.character.pk, name=it.character.name, player=it.character.player_id
            )
            for it in legends(campaign, totals)
        ]
        by_faction = [
            FactionFigures.from_object(it, name=in_edition(it.suit.faction, campaign.edition))
            for it in factions(campaign, totals)
        ]
        return respond(HallAnswer(nights=nights_counted(campaign, totals), legends=by_legend, factions=by_faction))


class Rivals(Endpoint):
    @declare("List a player's rivals", query=SeasonQuery, answer=Page[RivalryAnswer])
    def get(self, request: Request, player_id: UUID) -> HttpResponse:
        """The player's record against each other player, starting with those met most often."""
        player = player_for(request, player_id)
        return respond(
            page_of_list(
                request,
                head_to_head(player, totals_of(_season(request, player.campaign_id), rivals=True)),
                lambda it: RivalryAnswer.from_object(it, rival=it.rival.pk, name=it.rival.name),
            )
        )


class Marshals(Endpoint):
    @declare("List the line of Marshals", query=SeasonQuery, answer=Page[MarshalsNight])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """Each night's Marshal, winner and next Marshal, the latest first."""
        nights = find_campaign(request, campaign_id).sessions.counted().select_related(*_ROLES)
        nights = nights.for_a_list()
        if season := _season(request, campaign_id):
            nights = nights.filter(date__range=season.days)
        return respond(page_of(request, nights, ("-date", "-order", "-id"), lambda page: map(_night, page)))


def _season(request: Request, campaign_id: UUID) -> Season | None:
    """Return the season that is asked for, or None for all time."""
    if (asked := query_of(request, SeasonQuery).season) is None:
        return None
    if season := Season.objects.filter(campaign=campaign_id, pk=asked).first():
        return season
    raise Malformed({"season": _("This campaign has no such season.")})


def _night(session: Session) -> MarshalsNight:
    names = {role: player.name if (player := getattr(session, role)) else None for role in _ROLES}
    return MarshalsNight(session=session.pk, title=session.title, date=session.date, **names)
