"""Routes for a campaign's journal. Someone else's secret page is answered as an unknown id is."""

import datetime
from http import HTTPStatus
from typing import Annotated, Literal
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from pydantic import Field, StrictBool
from rest_framework.request import Request

from api.http.authentication import caller
from api.http.endpoint import Endpoint, declare, respond, respond_once
from api.http.lookups import campaigns_for, find_campaign, find_character, find_session
from api.http.pagination import page_of, page_of_latest, page_of_slices
from api.http.parsing import body_of, query_of
from api.http.shapes import NO_NUL, Answer, Body, Page
from api.routes.members import member_called
from sessions.chronicle.search import MAX_SEARCH
from sessions.models import Session
from story import models
from story.journal import links, selectors, services
from story.journal.changing import change_page

PageKind = Literal["person", "place", "thread", "prep"]
# English: an example in the schema.
PAGE_EXAMPLE = {"title": "The Ferryman", "kind": "person", "text": "He owes [[Calamity]] a crossing."}


class JournalQuery(Body, extra="ignore"):
    search: Annotated[str, Field(max_length=MAX_SEARCH, pattern=NO_NUL, description="Words in titles and texts.")] = ""
    kind: PageKind | None = None
    secret: bool | None = None
    closed: bool | None = None
    deleted: Annotated[bool, Field(description="List the deleted pages instead.")] = False

    def matching(self, request: Request, campaign_id: UUID) -> QuerySet[models.Page]:
        pages = selectors.pages_for(caller(request), campaign_id, deleted=self.deleted)
        asked = self.model_dump(include={"kind", "secret", "closed"}, exclude_none=True)
        return selectors.search(pages.filter(**asked), self.search)


class NewJournalPage(Body):
    title: str
    kind: PageKind
    text: str = ""
    secret: StrictBool = True


class JournalPageChange(Body):
    """Keys that are left out are not changed.

    `version` is the one that the edit began from. With it, what others have saved since is kept, and an edit of the
    same lines gets 409. Without it the edit replaces theirs, which stays among the versions.
    """

    title: str | None = None
    kind: PageKind | None = None
    text: str | None = None
    secret: StrictBool | None = None
    closed: StrictBool | None = None
    version: UUID | None = None


class Heir(Body):
    """`to` is a member's username."""

    to: str


class JournalPageAnswer(Answer):
    """`text` is Markdown, as it was typed. `author` is a username, and only a thread is ever `closed`."""

    id: UUID
    campaign: UUID
    title: str
    kind: PageKind
    text: str
    secret: bool
    closed: bool
    author: str | None
    version: UUID
    created_at: datetime.datetime
    updated_at: datetime.datetime
    deleted_at: datetime.datetime | None


class JournalVersionAnswer(Answer):
    """A page as one save left it. A `secret` one is shown only to the page's author."""

    id: UUID
    title: str
    kind: PageKind
    text: str
    secret: bool
    by: str | None
    at: datetime.datetime


class MentionAnswer(Answer):
    """A journal page or a session that holds a link. Only a session has a `date`."""

    type: Literal["page", "session"]
    id: UUID
    title: str
    date: datetime.date | None


class HandedOver(Answer):
    """How many secret `pages` now belong to the member with the username `to`."""

    to: str
    pages: int


def show_page(page: models.Page) -> JournalPageAnswer:
    author = page.author.username if page.author else None
    return JournalPageAnswer.from_object(page, campaign=page.campaign_id, author=author)


def show_version(version: models.Version) -> JournalVersionAnswer:
    return JournalVersionAnswer.from_object(version, by=version.by.username if version.by else None)


def show_mention(source: models.Page | Session) -> MentionAnswer:
    if isinstance(source, Session):
        return MentionAnswer(type="session", id=source.pk, title=source.title, date=source.date)
    return MentionAnswer(type="page", id=source.pk, title=source.title, date=None)


def respond_with_mentions(request: Request, target: links.Target) -> HttpResponse:
    def read(start: int, most: int) -> list[models.Page | Session]:
        return links.mentioned_in(caller(request), target, start=start, most=most)

    return respond(page_of_slices(request, read, show_mention))


def find_page(request: Request, pk: UUID, *, deleted: bool | None = False) -> models.Page:
    pages = selectors.pages_for(caller(request), deleted=deleted)
    return get_object_or_404(pages, pk=pk, campaign__in=campaigns_for(request))


class Journal(Endpoint):
    @declare("List the journal's pages", query=JournalQuery, answer=Page[JournalPageAnswer], secret=True)
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """The revealed pages and the caller's own secrets, the oldest first."""
        campaign = find_campaign(request, campaign_id)
        pages = query_of(request, JournalQuery).matching(request, campaign.pk).select_related("author")
        return respond(page_of(request, pages, ("created_at", "id"), lambda some: map(show_page, some)))

    @declare(
        "Write a journal page",
        body=NewJournalPage,
        answer=JournalPageAnswer,
        status=HTTPStatus.CREATED,
        example=PAGE_EXAMPLE,
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """For any member. The page is secret unless `secret` is false. Two pages may have the same title."""
        campaign, body = find_campaign(request, campaign_id), body_of(request, NewJournalPage)

        def write() -> JournalPageAnswer:
            return show_page(services.write_page(caller(request), campaign, **body.model_dump()))

        return respond_once(request, campaign.pk, write, status=HTTPStatus.CREATED)


class OnePage(Endpoint):
    @declare("Read a journal page", answer=JournalPageAnswer, secret=True)
    def get(self, request: Request, page_id: UUID) -> HttpResponse:
        return respond(show_page(find_page(request, page_id)))

    @declare(
        "Change or reveal a journal page",
        body=JournalPageChange,
        answer=JournalPageAnswer,
        errors=(HTTPStatus.CONFLICT,),
        example={"secret": False},
    )
    def patch(self, request: Request, page_id: UUID) -> HttpResponse:
        """Whoever can read a page may edit it. Only its author may change `secret`."""
        page, body = find_page(request, page_id), body_of(request, JournalPageChange)
        changes = body.model_dump(exclude={"version"})
        return respond(show_page(change_page(caller(request), page, base=body.version, **changes)))

    @declare("Delete a journal page", status=HTTPStatus.NO_CONTENT)
    def delete(self, request: Request, page_id: UUID) -> HttpResponse:
        """For its author or an owner. It can be restored."""
        services.delete_page(caller(request), find_page(request, page_id))
        return HttpResponse(status=HTTPStatus.NO_CONTENT)


class RestorePage(Endpoint):
    @declare("Restore a deleted journal page", answer=JournalPageAnswer)
    def post(self, request: Request, page_id: UUID) -> HttpResponse:
        """For whoever could read it."""
        page = find_page(request, page_id, deleted=None)
        body_of(request, Body)
        return respond_once(request, page.campaign_id, lambda: show_page(services.restore_page(caller(request), page)))


class HandOverPage(Endpoint):
    @declare("Hand over a secret page", body=Heir, answer=HandedOver, example={"to": "ash"})
    def post(self, request: Request, page_id: UUID) -> HttpResponse:
        """For its author, who can then no longer read it."""
        body = body_of(request, Heir)

        def hand_over() -> HandedOver:
            # The page is looked up in here, since by the time of a retry it is someone else's secret.
            page = find_page(request, page_id)
            heir = member_called(page.campaign_id, body.to)
            services.hand_over(caller(request), page, heir)
            return HandedOver(to=heir.username, pages=1)

        return respond_once(request, None, hand_over)


class HandOverSecrets(Endpoint):
    @declare("Hand over all your secret pages", body=Heir, answer=HandedOver, example={"to": "ash"})
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """The deleted ones stay with the caller."""
        campaign, body = find_campaign(request, campaign_id), body_of(request, Heir)

        def hand_over() -> HandedOver:
            heir = member_called(campaign.pk, body.to)
            return HandedOver(to=heir.username, pages=services.hand_over_all(caller(request), campaign, heir))

        return respond_once(request, campaign.pk, hand_over)


class PageVersions(Endpoint):
    @declare("List a journal page's versions", answer=Page[JournalVersionAnswer], secret=True)
    def get(self, request: Request, page_id: UUID) -> HttpResponse:
        """The latest first. To go back to one, send its `title`, `kind` and `text` as a change."""
        versions = selectors.versions_for(caller(request), find_page(request, page_id)).select_related("by")
        # A cursor that held a version's number would tell how often the page was saved in secret.
        return respond(page_of_latest(request, versions, lambda some: map(show_version, some)))


class PageMentions(Endpoint):
    @declare("List what links to a journal page", answer=Page[MentionAnswer], secret=True)
    def get(self, request: Request, page_id: UUID) -> HttpResponse:
        return respond_with_mentions(request, find_page(request, page_id))


class CharacterMentions(Endpoint):
    @declare("List what links to a character", answer=Page[MentionAnswer], secret=True)
    def get(self, request: Request, character_id: UUID) -> HttpResponse:
        return respond_with_mentions(request, find_character(request, character_id))


class SessionMentions(Endpoint):
    @declare("List what links to a session", answer=Page[MentionAnswer], secret=True)
    def get(self, request: Request, session_id: UUID) -> HttpResponse:
        return respond_with_mentions(request, find_session(request, session_id))
