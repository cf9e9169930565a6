"""The table's pages."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse


def table(request: HttpRequest, session_id: UUID, token: str | None = None) -> HttpResponse:
    raise Http404
