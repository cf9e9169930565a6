"""Split lists into pages, by signed cursors."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, TypeVar

from django.core import signing
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _
from pydantic import BaseModel
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from api.http.shapes import Page
from engine.core.refusals import Refusal
from sessions.selectors import ToldEvent

M = TypeVar("M", bound=Model)
S = TypeVar("S")
T = TypeVar("T")


class SignedCursors(CursorPagination):
    """DRF's cursors, signed. A cursor's position goes into a query unchecked, so a client must not make one up."""

    page_size = 100
    page_size_query_param = "limit"
    max_page_size = 200

    def __init__(self, request: Request, ordering: tuple[str, ...] = ()) -> None:
        self.ordering = ordering
        self.url = request.build_absolute_uri()
        self.signer = signing.Signer(salt=f"cursor of {request.path}", sep=".")  # English: a key

    def encode_cursor(self, cursor: Cursor) -> str:
        return replace_query_param(self.url, self.cursor_query_param, self.signer.sign_object(cursor))

    def decode_cursor(self, request: Request) -> Cursor | None:
        signed = request.query_params.get(self.cursor_query_param)
        try:
            return None if signed is None else Cursor(*self.signer.unsign_object(signed))
        except signing.BadSignature:
            raise Refusal("bad_cursor", _("This list gave no such cursor. Follow `next` as it stands.")) from None


def page_of(
    request: Request, rows: QuerySet[M], ordering: tuple[str, ...], show: Callable[[list[M]], Iterable[T]]
) -> Page[T]:
    """Return a page of a queryset. `show` gets the page's rows together, so that it can batch its queries."""
    cursors = SignedCursors(request, ordering)
    page = cursors.paginate_queryset(rows, request) or []
    return Page(results=list(show(page)), next=cursors.get_next_link())


def page_of_list(request: Request, items: Sequence[S], show: Callable[[S], T]) -> Page[T]:
    """Return a page of a list that is already in memory."""
    return page_of_slices(request, lambda start, most: items[start : start + most], show)


def page_of_slices(request: Request, read: Callable[[int, int], Sequence[S]], show: Callable[[S], T]) -> Page[T]:
    """Return a page of a list that `read(start, most)` gives in slices. The cursor counts the items before the page."""
    cursors, size, cursor = _asked(request)
    start = cursor.offset if cursor else 0
    items = read(start, size + 1)
    following = cursors.encode_cursor(Cursor(start + size, False, None)) if len(items) > size else None
    return Page(results=[show(item) for item in items[:size]], next=following)


def page_of_latest(request: Request, rows: QuerySet[Any, S], show: Callable[[list[S]], Iterable[T]]) -> Page[T]:
    """Return a page of a union, latest first.

    A union cannot be filtered, so the cursor is the number of older rows left. New rows then do not shift the pages.
    """
    cursors, size, cursor = _asked(request)
    left = cursor.offset if cursor else rows.count()
    start = max(left - size, 0)
    page = list(rows.reverse()[start:left])[::-1]
    return Page(results=list(show(page)), next=cursors.encode_cursor(Cursor(start, False, None)) if start else None)


def page_of_events(request: Request, events: Sequence[ToldEvent]) -> Page[BaseModel]:
    """Return a page of events. The cursor is a revision and an offset in it, so an undo does not shift the pages."""
    cursors, size, start = _asked(request)
    placed = [
        (Cursor(offset, False, revision), event)
        for revision, run in groupby(events, lambda event: event.revision)
        for offset, event in enumerate(run)
        if start is None or (revision, offset) >= (start.position, start.offset)
    ]
    following = cursors.encode_cursor(placed[size][0]) if len(placed) > size else None
    return Page(results=[event.as_model() for _cursor, event in placed[:size]], next=following)


def _asked(request: Request) -> tuple[SignedCursors, int, Cursor | None]:
    cursors = SignedCursors(request)
    return cursors, cursors.get_page_size(request) or cursors.page_size, cursors.decode_cursor(request)
