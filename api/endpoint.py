"""What every view is built on."""

import json
from collections.abc import Callable, Iterable, Set
from http import HTTPStatus
from uuid import UUID

from django.http import HttpResponse
from pydantic_core import to_json
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from api.authentication import caller
from api.declaring import declare
from api.shapes import Answer, Json
from campaign.idempotency import Attempt, once

__all__ = ["Endpoint", "declare", "respond", "respond_once"]


class IgnoreAccept(DefaultContentNegotiation):
    """A route has one media type, and gives it whatever was asked for."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class Endpoint(APIView):
    content_negotiation_class = IgnoreAccept


def respond(answer: Answer | Json, status: int = HTTPStatus.OK) -> HttpResponse:
    return _json(to_json(answer), status)


def respond_once(
    request: Request,
    campaign_id: UUID | None,
    write: Callable[[], Answer | Json],
    *,
    status: int = HTTPStatus.OK,
    roles: Callable[[], Set[str]] = frozenset,
    body: bytes | None = None,
) -> HttpResponse:
    """Make a write and give its answer; or, if its Idempotency-Key has been seen, the answer that it got then.

    `body` stands for a request that is too large to be parsed whole.
    """
    key = request.headers.get("Idempotency-Key")
    if key is None:
        return respond(write(), status)
    # A client may space or order its JSON differently the second time.
    attempt = Attempt(
        caller(request), request.path_info, key, body or json.dumps(request.data, sort_keys=True).encode()
    )
    return _json(once(attempt, campaign_id, lambda: to_json(write()).decode(), roles=roles), status)


def _json(text: str | bytes, status: int) -> HttpResponse:
    return HttpResponse(text, status=status, content_type="application/json")
