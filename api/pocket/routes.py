"""The REST routes that a paired pocket table calls."""

from http import HTTPStatus
from typing import Annotated
from uuid import UUID

from django.http import HttpResponse
from pydantic import Field
from rest_framework.request import Request

from api.http.authentication import caller
from api.http.endpoint import Endpoint, declare, respond, respond_once
from api.http.lookups import find_campaign
from api.http.parsing import body_of
from api.http.shapes import Body
from sessions.packing.campaign import PackedCampaign
from sessions.packing.night import NightReply, Side
from sessions.selectors.pocket import pack_campaign
from sessions.services.pocket.receive import receive_night


class SentNight(Body):
    log: Annotated[str, Field(description="A whole log with an `id:`, as the pocket table saves it.")]
    choice: Annotated[Side | None, Field(description="The answer to a question.")] = None
    seen: Annotated[str, Field(max_length=64, description="From that question.")] = ""


class PocketCampaign(Endpoint):
    @declare("Pack a campaign for the pocket table", answer=PackedCampaign, etag=False, secret=True)
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """Its players, legends and house rules, and the latest running games that the caller may carry on."""
        return respond(pack_campaign(caller(request), find_campaign(request, campaign_id)))


class PocketNights(Endpoint):
    @declare(
        "Send a night from the pocket table",
        body=SentNight,
        answer=NightReply,
        errors=(HTTPStatus.REQUEST_ENTITY_TOO_LARGE,),
        example={"log": "id: pub-1\nseat Ash JS\nseat Mae QD\nkeep score\nMae earns 10\nMae earns A\n"},
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """A night is stored once, however often it is sent. If its game or a sheet has changed, a question is asked."""
        campaign, body = find_campaign(request, campaign_id), body_of(request, SentNight)

        def receive() -> NightReply:
            return receive_night(caller(request), campaign, body.log, choice=body.choice, seen=body.seen)

        return respond_once(request, campaign.pk, receive)
