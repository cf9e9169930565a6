"""Routes that list corrections, and the seats that no longer match their sheets."""

import datetime
from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from api.http.authentication import caller
from api.http.endpoint import Endpoint, declare, respond
from api.http.lookups import find_campaign, find_session
from api.http.pagination import page_of_latest, page_of_list
from api.http.shapes import Answer, Page
from api.routes.dry_run import FlagAnswer, show_flags
from campaign.models import Campaign
from sessions.models import Session
from sessions.selectors.audit_log import Change, changes_in, told_changes
from sessions.store.flags import flags_in


class ChangeAnswer(Answer):
    """One correction. `by`, `deed` and `subject`, in that order, read as a sentence.

    `struck` lists what the correction removed from the session's history, and `written` what it added.
    """

    at: datetime.datetime
    by: str
    deed: str
    subject: str
    session: UUID | None
    character: UUID | None
    details: list[str]
    reason: str
    struck: list[str]
    written: list[str]


class CampaignChanges(Endpoint):
    @declare("List a campaign's changes", answer=Page[ChangeAnswer])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """Corrections to sessions, sheets and players, the latest first. Plain moves are left out."""
        return _changes(request, find_campaign(request, campaign_id), None)


class SessionChanges(Endpoint):
    @declare("List a session's changes", answer=Page[ChangeAnswer])
    def get(self, request: Request, session_id: UUID) -> HttpResponse:
        session = find_session(request, session_id)
        return _changes(request, session.campaign, session)


class Flags(Endpoint):
    @declare("List flagged seats", answer=Page[FlagAnswer])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return respond(page_of_list(request, show_flags(flags_in(find_campaign(request, campaign_id))), lambda it: it))


def _changes(request: Request, campaign: Campaign, session: Session | None) -> HttpResponse:
    keys = changes_in(caller(request), campaign, session)
    return respond(page_of_latest(request, keys, lambda page: map(_show, told_changes(campaign, page))))


def _show(change: Change) -> ChangeAnswer:
    return ChangeAnswer.from_object(
        change,
        session=change.session.pk if change.session else None,
        character=change.character.pk if change.character else None,
    )
