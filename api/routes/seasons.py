"""Routes for a campaign's seasons, and for its next night as a calendar."""

import datetime
from http import HTTPStatus
from typing import Annotated
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from pydantic import Field
from rest_framework.request import Request

from api.http.authentication import caller
from api.http.endpoint import Endpoint, as_owner, declare, respond
from api.http.lookups import campaigns_for, find_campaign
from api.http.pagination import page_of
from api.http.parsing import body_of
from api.http.shapes import Answer, Body, Date, Page
from campaign.models import Season
from campaign.schedule.seasons import change_season, delete_season, start_season
from sessions.selectors.champions import season_record
from story.next_night.calendar import calendar_response


class NewSeason(Body):
    name: str
    starts: Date


class SeasonChange(Body):
    """Keys that are left out are not changed."""

    name: str | None = None
    starts: Date | None = None


class SeasonLeader(Answer):
    player: UUID
    name: str
    wins: int


class SeasonAnswer(Answer):
    """A season lasts until the next one starts. Once it is over its `leaders`, who won most, are its `champions`."""

    id: UUID
    name: str
    starts: datetime.date
    ends: Annotated[datetime.date | None, Field(description="Its last day, or null if no season follows it.")]
    nights: int
    leaders: list[SeasonLeader]
    champions: list[SeasonLeader]


class Seasons(Endpoint):
    @declare("List seasons", answer=Page[SeasonAnswer])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """The earliest first."""
        seasons = find_campaign(request, campaign_id).seasons.all()
        return respond(page_of(request, seasons, ("starts",), lambda page: map(_show, page)))

    @declare(
        "Start a season",
        body=NewSeason,
        answer=SeasonAnswer,
        status=HTTPStatus.CREATED,
        example={"name": "The long winter", "starts": "2026-11-01"},
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """For an owner. It may start in the past or the future, but not on the same day as another."""
        campaign, body = find_campaign(request, campaign_id), body_of(request, NewSeason)

        def create() -> SeasonAnswer:
            return _show(start_season(caller(request), campaign, name=body.name, starts=body.starts))

        return as_owner(request, campaign.pk, create, status=HTTPStatus.CREATED)


class OneSeason(Endpoint):
    @declare("Read a season", answer=SeasonAnswer)
    def get(self, request: Request, season_id: UUID) -> HttpResponse:
        return respond(_show(_find(request, season_id)))

    @declare("Rename or move a season", body=SeasonChange, answer=SeasonAnswer, example={"name": "The thaw"})
    def patch(self, request: Request, season_id: UUID) -> HttpResponse:
        """For an owner."""
        season, body = _find(request, season_id), body_of(request, SeasonChange)
        return respond(_show(change_season(caller(request), season, name=body.name, starts=body.starts)))

    @declare("Delete a season", status=HTTPStatus.NO_CONTENT)
    def delete(self, request: Request, season_id: UUID) -> HttpResponse:
        """For an owner. Its nights stay, and count for the season before it, if there is one."""
        delete_season(caller(request), _find(request, season_id))
        return HttpResponse(status=HTTPStatus.NO_CONTENT)


class Calendar(Endpoint):
    @declare("Download the next night as a calendar", media="text/calendar", etag=False)
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """An iCalendar file with `next_night` as its one event, or with no event if that is null."""
        return calendar_response(request, find_campaign(request, campaign_id))


def _find(request: Request, pk: UUID) -> Season:
    return get_object_or_404(Season, pk=pk, campaign__in=campaigns_for(request))


def _show(season: Season) -> SeasonAnswer:
    record = season_record(season)
    leaders, champions = (
        [SeasonLeader(player=it.player.pk, name=it.player.name, wins=it.wins) for it in rows]
        for rows in (record.leaders, record.champions)
    )
    return SeasonAnswer.from_object(season, nights=record.nights, leaders=leaders, champions=champions)
