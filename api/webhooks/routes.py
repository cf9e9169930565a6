"""The REST routes for webhooks. They take an owner's unlimited token, since a webhook's URL is a secret."""

import datetime
import json
from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated, Literal
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from pydantic import Field, StrictBool
from rest_framework.request import Request

from api.http.authentication import caller
from api.http.endpoint import Endpoint, as_owner, declare, respond
from api.http.lookups import campaigns_for, find_campaign
from api.http.pagination import page_of
from api.http.parsing import body_of
from api.http.scope import require_unlimited_owner
from api.http.shapes import Answer, Body, Json, Page
from api.webhooks import services
from api.webhooks.models import MAX_URL, Delivery, State, Webhook
from campaign.messaging.outbox import USUAL_TOPICS, Topic
from engine.core.names import MAX_NAME

Url = Annotated[str, Field(max_length=MAX_URL)]
Name = Annotated[str, Field(max_length=MAX_NAME, description="Tells it from the others. It may be empty.")]
Events = Annotated[list[Topic], Field(min_length=1, max_length=len(Topic))]
FormatName = Literal["json", "discord"]
StateName = Literal["pending", "delivered", "failed"]


class NewWebhook(Body):
    url: Url
    events: Events = Field(default_factory=lambda: list(USUAL_TOPICS), description="Left out, all but `turn.started`.")
    format: FormatName = "json"
    name: Name = ""


class WebhookChange(Body):
    url: Url | None = None
    events: Events | None = None
    format: FormatName | None = None
    active: StrictBool | None = None
    name: Name | None = None


class WebhookAnswer(Answer):
    id: UUID
    campaign: UUID
    name: str
    url: str
    events: list[Topic]
    format: FormatName
    active: bool
    off_reason: str
    created_at: datetime.datetime


class WebhookWithSecret(WebhookAnswer):
    secret: str = Field(description="Verifies the signatures. It is given only when it is new.")


class DeliveryAnswer(Answer):
    id: UUID = Field(description="Sent as the `webhook-id` header.")
    webhook: UUID
    event: str
    state: StateName
    attempts: int
    response_status: int | None
    error: str
    created_at: datetime.datetime
    attempted_at: datetime.datetime | None
    next_attempt_at: datetime.datetime | None
    payload: Json


class Webhooks(Endpoint):
    @declare("List webhooks", answer=Page[WebhookAnswer], secret=True)
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        campaign = find_campaign(request, campaign_id)
        require_unlimited_owner(request, campaign.pk)
        return respond(page_of(request, campaign.webhooks.all(), ("created_at", "id"), lambda page: map(_show, page)))

    @declare(
        "Add a webhook",
        body=NewWebhook,
        answer=WebhookWithSecret,
        status=HTTPStatus.CREATED,
        example={"url": "https://bot.example/fronteira", "events": ["session.finished"], "format": "json"},
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """Messages are signed as the Standard Webhooks specification says. Keep the `secret` to verify them."""
        campaign = find_campaign(request, campaign_id)
        require_unlimited_owner(request, campaign.pk)
        body = body_of(request, NewWebhook)

        def create() -> WebhookWithSecret:
            new = services.subscribe(caller(request), campaign, form=body.format, **body.model_dump(exclude={"format"}))
            return _with_secret(new)

        return as_owner(request, campaign.pk, create, status=HTTPStatus.CREATED)


class OneWebhook(Endpoint):
    @declare("Read a webhook", answer=WebhookAnswer, secret=True)
    def get(self, request: Request, webhook_id: UUID) -> HttpResponse:
        return respond(_show(_find(request, webhook_id)))

    @declare("Change a webhook", body=WebhookChange, answer=WebhookAnswer, example={"active": True})
    def patch(self, request: Request, webhook_id: UUID) -> HttpResponse:
        """Keys that are left out are not changed. `active` switches it on or off."""
        webhook, body = _find(request, webhook_id), body_of(request, WebhookChange)
        changed = services.change(caller(request), webhook, form=body.format, **body.model_dump(exclude={"format"}))
        return respond(_show(changed))

    @declare("Delete a webhook", status=HTTPStatus.NO_CONTENT)
    def delete(self, request: Request, webhook_id: UUID) -> HttpResponse:
        services.unsubscribe(caller(request), _find(request, webhook_id))
        return HttpResponse(status=HTTPStatus.NO_CONTENT)


class Rotate(Endpoint):
    @declare("Rotate a webhook's secret", answer=WebhookWithSecret)
    def post(self, request: Request, webhook_id: UUID) -> HttpResponse:
        """For the next 24 hours each message has two signatures: one by the new `secret`, and one by the former."""
        webhook = _find(request, webhook_id)
        return as_owner(
            request, webhook.campaign_id, lambda: _with_secret(services.rotate_secret(caller(request), webhook))
        )


class WebhookTest(Endpoint):
    @declare("Test a webhook", answer=DeliveryAnswer, status=HTTPStatus.ACCEPTED)
    def post(self, request: Request, webhook_id: UUID) -> HttpResponse:
        """Queues a `webhook.test` message. The list of deliveries says how it went."""
        webhook = _find(request, webhook_id)
        return _queue(request, webhook, lambda: services.send_test(caller(request), webhook))


class Deliveries(Endpoint):
    @declare("List a webhook's deliveries", answer=Page[DeliveryAnswer])
    def get(self, request: Request, webhook_id: UUID) -> HttpResponse:
        """The newest comes first."""
        deliveries = _find(request, webhook_id).deliveries.all()
        return respond(page_of(request, deliveries, ("-id",), lambda page: map(_show_delivery, page)))


class Resend(Endpoint):
    @declare("Resend a delivery", answer=DeliveryAnswer, status=HTTPStatus.ACCEPTED)
    def post(self, request: Request, webhook_id: UUID, delivery_id: UUID) -> HttpResponse:
        """Sends the same message again, under the same id."""
        webhook = _find(request, webhook_id)
        delivery = get_object_or_404(webhook.deliveries, uuid=delivery_id)
        return _queue(request, webhook, lambda: services.resend(caller(request), delivery))


def _find(request: Request, pk: UUID) -> Webhook:
    webhook = get_object_or_404(Webhook, pk=pk, campaign__in=campaigns_for(request))
    require_unlimited_owner(request, webhook.campaign_id)
    return webhook


def _queue(request: Request, webhook: Webhook, queue: Callable[[], Delivery]) -> HttpResponse:
    return as_owner(request, webhook.campaign_id, lambda: _show_delivery(queue()), status=HTTPStatus.ACCEPTED)


def _show(webhook: Webhook) -> WebhookAnswer:
    return WebhookAnswer.from_object(webhook, campaign=webhook.campaign_id, off_reason=webhook.why_off)


def _with_secret(webhook: Webhook) -> WebhookWithSecret:
    return WebhookWithSecret(**dict(_show(webhook)), secret=webhook.secret)


def _show_delivery(delivery: Delivery) -> DeliveryAnswer:
    return DeliveryAnswer.from_object(
        delivery,
        id=delivery.uuid,
        webhook=delivery.webhook_id,
        state=str(delivery.state),
        error=delivery.why_failed,
        next_attempt_at=delivery.due_at if delivery.state == State.PENDING else None,
        payload=json.loads(delivery.payload),
    )
