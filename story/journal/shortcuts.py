"""Shortcuts for the journal's views."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.safestring import SafeString

from campaign.models import User
from campaign.pages.shortcuts import user_of
from story.journal.links import Links
from story.journal.markdown import Document
from story.journal.selectors import pages_for
from story.models import Page

LEAF_SIZE = 25
T = TypeVar("T")


def page_or_404(request: HttpRequest, page_id: UUID, *, deleted: bool | None = False) -> Page:
    """Return a page that the user may read. Someone else's secret is as missing as a page that never was."""
    pages = pages_for(user_of(request), deleted=deleted)
    return get_object_or_404(pages.select_related("campaign", "author").defer("search_text"), pk=page_id)


def about(page: Page) -> dict[str, object]:
    """Return the context that every view of a page needs."""
    return {"title": page.title, "campaign": page.campaign, "page": page}


def html_of(user: User, campaign_id: UUID, text: str, links: type[Links] = Links) -> SafeString:
    """Return the HTML of a page's text, with its links as they lead for this member."""
    document = Document(text)
    return document.html(links(user, campaign_id, document.linked_keys()).draw)


@dataclass(frozen=True)
class Leaf(Generic[T]):
    """A part of a long list, with the numbers of the parts before and after it, or 0."""

    rows: list[T]
    previous: int
    next: int


def leaf_of(request: HttpRequest, fetch: Callable[[int, int], Iterable[T]]) -> Leaf[T]:
    """Return the part that `?page=` asks for, from `fetch(start, end)`. Unlike a Paginator it counts no rows."""
    asked = request.GET.get("page", "1")
    if not (asked.isdecimal() and len(asked) < 7 and (number := int(asked))):
        raise Http404
    rows = list(fetch((number - 1) * LEAF_SIZE, number * LEAF_SIZE + 1))
    return Leaf(rows[:LEAF_SIZE], number - 1, number + 1 if len(rows) > LEAF_SIZE else 0)
