"""Turn every error into an RFC 9457 problem response."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import pydantic
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import APIException, Throttled

from api.http.shapes import Answer
from campaign.db.outages import RETRY_AFTER_SECONDS, Outage
from campaign.pages.validation_words import field_path, validation_message
from engine.core.refusals import Refusal
from engine.legal.prompts import Prompt
from sessions.selectors.answers import LegalMoves
from sessions.services import StaleRevision

ROOT = "api/v1/"

# A refusal that is not listed here gets status 422.
STATUS_OF_REFUSAL = {
    "bad_paper": HTTPStatus.BAD_REQUEST,
    "bad_cursor": HTTPStatus.BAD_REQUEST,
    "bad_idempotency_key": HTTPStatus.BAD_REQUEST,
    "not_json": HTTPStatus.BAD_REQUEST,
    "not_an_archive": HTTPStatus.BAD_REQUEST,
    "archive_damaged": HTTPStatus.BAD_REQUEST,
    "not_utf8": HTTPStatus.BAD_REQUEST,
    "campaign_deleted": HTTPStatus.NOT_FOUND,
    "not_found": HTTPStatus.NOT_FOUND,
    "pairing_closed": HTTPStatus.NOT_FOUND,
    "stale_revision": HTTPStatus.CONFLICT,
    "edit_conflict": HTTPStatus.CONFLICT,
    "length_required": HTTPStatus.LENGTH_REQUIRED,
    "body_too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "archive_too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "import_too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "too_many_nights": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "log_too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "too_many_moves": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
}
MAX_FIELD_ERRORS = 20
MAX_ECHO = 300  # characters of a field's name or its error, since either may quote the request


class FieldError(Answer):
    field: str
    detail: str


class UnreadableLine(Answer):
    line: int | None
    code: str
    detail: str


class Problem(Answer):
    """An error. Branch on `code`, and show `detail` to the user. A key that does not apply is left out.

    `line` and `unreadable` locate faults in a log, and `errors` those in a malformed body. With `stale_revision`,
    `revision` is the current one. If a scene sent in one request lacks a choice, `prompt` and `legal_moves` say which.
    """

    type: str = "about:blank"
    title: str
    status: int
    code: str
    detail: str
    line: int | None = None
    unreadable: list[UnreadableLine] | None = None
    errors: list[FieldError] | None = None
    revision: int | None = None
    prompt: Prompt | None = None
    legal_moves: LegalMoves | None = None


class Malformed(Exception):
    """A body or a query string that does not have the shape that its route takes."""

    def __init__(self, error: pydantic.ValidationError | Mapping[str, str]) -> None:
        """Take pydantic's error, or a mapping from each field to what is wrong with it."""
        if isinstance(error, Mapping):
            self.errors = [FieldError(field=field, detail=detail) for field, detail in error.items()]
            return
        self.errors = [
            FieldError(
                field=".".join(field_path(each))[:MAX_ECHO],
                detail=validation_message(each)[:MAX_ECHO],
            )
            for each in error.errors(include_url=False, include_input=False)[:MAX_FIELD_ERRORS]
        ]


def problem(status: int, code: str, detail: str, **more: Any) -> HttpResponse:
    """Build a problem response. `more` are further fields of Problem."""
    body = Problem(title=_(HTTPStatus(status).phrase), status=status, code=code, detail=detail, **more)
    unused = {name for name, value in body if value is None}
    return HttpResponse(
        body.model_dump_json(exclude=unused),
        status=status,
        content_type="application/problem+json",
        headers={"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else None,  # English: HTTP
    )


def try_later(status: int, code: str, detail: str, seconds: int) -> HttpResponse:
    """Build a problem response with a Retry-After header."""
    response = problem(status, code, detail)
    response["Retry-After"] = seconds
    return response


def refused(refusal: Refusal, **more: Any) -> HttpResponse:
    """Build the problem response for a Refusal, with the status that its code calls for."""
    status = STATUS_OF_REFUSAL.get(refusal.code, HTTPStatus.UNPROCESSABLE_ENTITY)
    unreadable = [UnreadableLine(line=it.line, code=it.code, detail=it.message) for it in refusal.unreadable]
    return problem(status, refusal.code, refusal.message, line=refusal.line, unreadable=unreadable or None, **more)


def handle_exception(error: Exception, context: Mapping[str, Any]) -> HttpResponse | None:
    """Return the problem response for an exception, or None for an unexpected one. DRF calls this."""
    match error:
        case StaleRevision():
            return refused(error, revision=error.revision)
        case Refusal():
            return refused(error)
        case Malformed(errors=[first, *_others] as errors):
            detail = f"{first.field}: {first.detail}" if first.field else first.detail
            return problem(HTTPStatus.BAD_REQUEST, "malformed", detail, errors=errors)
        case PermissionDenied():
            return problem(HTTPStatus.FORBIDDEN, "forbidden", str(error))
        case Http404():
            return problem(HTTPStatus.NOT_FOUND, "not_found", _("There is no such thing among your campaigns."))
        case Throttled():
            seconds = error.wait  # type: ignore[attr-defined]  # the stubs lack it
            return try_later(
                HTTPStatus.TOO_MANY_REQUESTS,
                "throttled",
                _("Too many requests. Wait {seconds} s.").format(seconds=seconds),
                seconds,
            )
        case APIException():
            return problem(error.status_code, str(error.get_codes()), str(error.detail))
    return None


@csrf_exempt
def unknown_route(request: HttpRequest) -> HttpResponse:
    if request.path.endswith("/"):
        return problem(HTTPStatus.NOT_FOUND, "not_found", _("There is no such route."))
    return problem(HTTPStatus.NOT_FOUND, "not_found", _("There is no such route. A route ends with a slash."))


def is_for_the_api(request: HttpRequest) -> bool:
    return request.path_info.startswith(f"/{ROOT}")


def bad_request() -> HttpResponse:
    """Answer a request that Django refused before any view, such as one with an unknown Host."""
    return problem(
        HTTPStatus.BAD_REQUEST, "bad_request", _("The request's Host header or query string is not accepted.")
    )


def locked_out(minutes: int) -> HttpResponse:
    detail = ngettext(
        "Too many wrong passwords. Try again in {minutes} minute.",
        "Too many wrong passwords. Try again in {minutes} minutes.",
        minutes,
    ).format(minutes=minutes)
    return problem(HTTPStatus.TOO_MANY_REQUESTS, "locked_out", detail)


def unavailable(outage: Outage) -> HttpResponse:
    detail = " ".join([_(outage.detail), _("Try again in a moment.")])
    return try_later(HTTPStatus.SERVICE_UNAVAILABLE, outage.code, detail, RETRY_AFTER_SECONDS)


def server_error() -> HttpResponse:
    return problem(HTTPStatus.INTERNAL_SERVER_ERROR, "server_error", _("The server failed. Its console says why."))
