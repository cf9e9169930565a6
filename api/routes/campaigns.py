"""Routes for campaigns and their lists of players."""

import datetime
import json
from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import Annotated, Any
from uuid import UUID

from django.db import transaction
from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from pydantic import Field, StrictBool
from rest_framework.request import Request

from api.http.authentication import caller
from api.http.endpoint import Endpoint, declare, respond, respond_once
from api.http.filters import PlayersQuery
from api.http.lookups import campaigns_for, find_campaign
from api.http.pagination import page_of
from api.http.parsing import body_of, query_of
from api.http.shapes import Answer, Body, HouseRules, Page, Time
from campaign import services
from campaign.db.locking import locked
from campaign.models import Campaign, Player
from campaign.schedule.next_night import set_next_night
from characters.selectors import who_may_create
from engine.core.language import ENGLISH
from engine.core.ruleset import Edition
from sessions.selectors import next_marshals

Language = Annotated[str, Field(description="The language of Discord notices and webhooks, such as `en` or `it`.")]


class NewCampaign(Body):
    name: str
    edition: Edition = "grim"
    rules: HouseRules = Field(default_factory=dict)
    show_odds: StrictBool = True
    language: Language = ENGLISH
    next_night: Time | None = None


class CampaignChange(Body):
    """Keys that are left out are not changed. `rules` replaces the house rules as a whole."""

    name: str | None = None
    edition: Edition | None = None
    rules: HouseRules | None = None
    show_odds: StrictBool | None = None
    language: Language | None = None
    next_night: Annotated[Time | None, Field(description="Null clears it.")] = None


class NewPlayer(Body):
    name: str


class CampaignAnswer(Answer):
    id: UUID
    name: str
    edition: Edition
    rules: dict[str, str]
    show_odds: bool
    language: Language
    next_marshal: str | None
    next_night: Annotated[
        datetime.datetime | None, Field(description="As it was last set, with its offset. It may have passed.")
    ]


class PlayerAnswer(Answer):
    """A player. `account` is the username of the member who plays under this name, if any."""

    id: UUID
    name: str
    account: str | None
    may_create_character: bool


class Campaigns(Endpoint):
    @declare("List campaigns", answer=Page[CampaignAnswer])
    def get(self, request: Request) -> HttpResponse:
        return respond(page_of(request, campaigns_for(request), ("created_at", "id"), show_campaigns))

    @declare(
        "Create a campaign",
        body=NewCampaign,
        answer=CampaignAnswer,
        status=HTTPStatus.CREATED,
        example={"name": "Dust and Bones"},
    )
    def post(self, request: Request) -> HttpResponse:
        body = body_of(request, NewCampaign)

        @transaction.atomic
        def create() -> Campaign:
            campaign = services.create_campaign(caller(request), **_settings(body))
            if body.next_night:
                set_next_night(caller(request), campaign, body.next_night)
            return campaign

        return respond_with_new_campaign(request, create)


class OneCampaign(Endpoint):
    @declare("Read a campaign", answer=CampaignAnswer)
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return respond(show_campaigns([find_campaign(request, campaign_id)])[0])

    @declare("Change a campaign", body=CampaignChange, answer=CampaignAnswer, example={"name": "Salt and Bones"})
    def patch(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """For an owner, but any member may send `next_night` alone.

        A session keeps the edition and the rules that it began with.
        """
        campaign, body = find_campaign(request, campaign_id), body_of(request, CampaignChange)
        with locked(campaign.pk):
            if body.model_fields_set != {"next_night"}:
                services.change_campaign(caller(request), campaign, **_settings(body))
            if "next_night" in body.model_fields_set:
                set_next_night(caller(request), campaign, body.next_night)
        return respond(show_campaigns([campaign])[0])

    @declare("Delete a campaign", status=HTTPStatus.NO_CONTENT)
    def delete(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """For an owner. Its sessions and characters are deleted too, for good, so export the campaign first."""
        services.delete_campaign(caller(request), find_campaign(request, campaign_id))
        return HttpResponse(status=HTTPStatus.NO_CONTENT)


class Players(Endpoint):
    @declare("List players", query=PlayersQuery, answer=Page[PlayerAnswer])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        campaign = find_campaign(request, campaign_id)
        return respond(
            page_of(request, query_of(request, PlayersQuery).matching(campaign), ("sort_key",), show_players)
        )

    @declare("Add a player", body=NewPlayer, answer=PlayerAnswer, status=HTTPStatus.CREATED, example={"name": "Zoë"})
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        campaign = find_campaign(request, campaign_id)
        body = body_of(request, NewPlayer)

        def create() -> PlayerAnswer:
            return show_players([services.add_player(caller(request), campaign, body.name)])[0]

        return respond_once(request, campaign.pk, create, status=HTTPStatus.CREATED)


def _settings(body: NewCampaign | CampaignChange) -> dict[str, Any]:
    """Return the body as the arguments of a campaign's service. The next night has a service of its own."""
    return body.model_dump(exclude={"rules", "next_night"}) | {"house_rules": body.rules}


def respond_with_new_campaign(
    request: Request, create: Callable[[], Campaign], *, body: bytes | None = None
) -> HttpResponse:
    """Call `create` once for the request's Idempotency-Key, and answer with the campaign."""
    response = respond_once(request, None, lambda: show_campaigns([create()])[0], status=HTTPStatus.CREATED, body=body)
    # A repeated request may name a campaign that the caller has since left or deleted.
    find_campaign(request, json.loads(response.content)["id"])
    return response


def show_campaigns(campaigns: Sequence[Campaign]) -> list[CampaignAnswer]:
    marshals = {pk: player.name for pk, player in next_marshals(campaigns).items() if player}
    return [
        CampaignAnswer.from_object(
            it,
            edition=it.ruleset.edition,
            rules=it.house_rules,
            language=it.spoken_language,
            next_marshal=marshals.get(it.pk),
        )
        for it in campaigns
    ]


def show_players(players: Sequence[Player]) -> list[PlayerAnswer]:
    prefetch_related_objects(players, "user")
    entitled = who_may_create(players)
    return [
        PlayerAnswer.from_object(
            it, account=it.user.username if it.user else None, may_create_character=it.pk in entitled
        )
        for it in players
    ]
