"""Routes to correct a session, and to preview a correction."""

from collections.abc import Callable
from http import HTTPStatus
from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from api.http.authentication import caller
from api.http.endpoint import Endpoint, declare, respond_once
from api.http.lookups import find_session
from api.http.parsing import body_of
from api.http.shapes import Answer
from api.routes.correction_bodies import (
    Amendment,
    Correction,
    Details,
    EditedLog,
    ReplayConfirmation,
    Restoring,
    Voiding,
)
from api.routes.dry_run import ConsequencesAnswer, show_consequences
from api.routes.session_answers import RevisedSession, show_accepted
from campaign.access import is_owner
from sessions.access import viewer_of
from sessions.models import Session
from sessions.selectors.answers import SessionAnswer
from sessions.store.draft import Caution

_STALE = (HTTPStatus.CONFLICT,)
_AMEND = {"number": 2, "text": "seat Mae KD"}
_LOG = {"log": "title: The Well\nseat Ash JS\nseat Mae QD\n"}
_DETAILS = {"title": "The Well at Malopasso", "date": "2026-03-14"}  # English: the schema
_VOID = {"reason": "A practice game"}  # English: the schema
_RESTORE = {"reason": "It counted after all"}  # English: the schema


class MisfitAnswer(Answer):
    """The first move after the correction that would become illegal, and the reason."""

    number: int
    line: str
    reason: str


class PreviewAnswer(Answer):
    """What a correction would do. Send this `revision` with the correction, to be sure that it does just that.

    `removed` and `added` are the sentences that would leave and enter the history. `headers` describes changes to the
    log's header lines, such as the title or date. With a `misfit` the correction would be refused, and there is no
    `after`.
    """

    revision: int
    removed: list[str]
    added: list[str]
    headers: list[str]
    warnings: list[Caution]
    misfit: MisfitAnswer | None
    after: SessionAnswer | None
    consequences: ConsequencesAnswer | None


class Amend(Endpoint):
    @declare("Amend a move", body=Amendment, answer=RevisedSession, errors=_STALE, example=_AMEND)
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """For the logger or an owner. Later moves are replayed, and if one has become illegal, nothing changes."""
        return _correct(request, session_id, Amendment)


class AmendPreview(Endpoint):
    @declare("Preview an amend", body=Amendment, answer=PreviewAnswer, errors=_STALE, example=_AMEND)
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        return _preview(request, session_id, Amendment)


class EditLog(Endpoint):
    @declare("Edit the whole log", body=EditedLog, answer=RevisedSession, errors=_STALE, example=_LOG)
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """For the logger or an owner. The session is amended from the first line that differs."""
        return _correct(request, session_id, EditedLog)


class EditLogPreview(Endpoint):
    @declare("Preview an edited log", body=EditedLog, answer=PreviewAnswer, errors=_STALE, example=_LOG)
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        return _preview(request, session_id, EditedLog)


class ChangeDetails(Endpoint):
    @declare("Change a session's details", body=Details, answer=RevisedSession, errors=_STALE, example=_DETAILS)
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """For the logger or an owner. The moves are not replayed."""
        return _correct(request, session_id, Details)


class ChangeDetailsPreview(Endpoint):
    @declare("Preview new details", body=Details, answer=PreviewAnswer, errors=_STALE, example=_DETAILS)
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        return _preview(request, session_id, Details)


class Void(Endpoint):
    @declare("Void a session", body=Voiding, answer=RevisedSession, errors=_STALE, example=_VOID)
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """For an owner. The session keeps its record, but counts towards nothing and accepts no more moves."""
        return _correct(request, session_id, Voiding)


class VoidPreview(Endpoint):
    @declare("Preview a voiding", body=Voiding, answer=PreviewAnswer, errors=_STALE, example=_VOID)
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        return _preview(request, session_id, Voiding)


class Restore(Endpoint):
    @declare("Restore a session", body=Restoring, answer=RevisedSession, errors=_STALE, example=_RESTORE)
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """For an owner. A voided session counts again."""
        return _correct(request, session_id, Restoring)


class RestorePreview(Endpoint):
    @declare("Preview a restoring", body=Restoring, answer=PreviewAnswer, errors=_STALE, example=_RESTORE)
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        return _preview(request, session_id, Restoring)


class ConfirmReplay(Endpoint):
    @declare("Confirm an upgrade's reading", body=ReplayConfirmation, answer=RevisedSession, errors=_STALE, example={})
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """For the logger or an owner, when an upgrade resolves a session differently and writes get `rules_changed`.

        Replays the session's moves under this version's rules, and keeps the result.
        """
        return _correct(request, session_id, ReplayConfirmation)


def _correct(request: Request, session_id: UUID, shape: type[Correction]) -> HttpResponse:
    session, body = find_session(request, session_id), body_of(request, shape)
    return _once(request, session, lambda: show_accepted(body.make(caller(request), session)))


def _preview(request: Request, session_id: UUID, shape: type[Correction]) -> HttpResponse:
    session, body = find_session(request, session_id), body_of(request, shape)

    def rehearse() -> PreviewAnswer:
        found = body.preview(caller(request), session)
        misfit = found.misfit
        return PreviewAnswer.from_object(
            found,
            revision=found.before.session.revision,
            misfit=MisfitAnswer(number=misfit.number, line=misfit.written, reason=misfit.reason) if misfit else None,
            after=found.after.as_model() if found.after else None,
            consequences=show_consequences(found.consequences) if found.consequences else None,
        )

    return _once(request, session, rehearse)


def _once(request: Request, session: Session, write: Callable[[], RevisedSession | PreviewAnswer]) -> HttpResponse:
    """Call `write` once for the request's Idempotency-Key, and answer with its result.

    A retry is refused if the caller has lost a role, so record only roles that a correction cannot remove.
    """
    user = caller(request)

    def roles() -> set[str]:
        session.refresh_from_db(fields=["logger", "marshal"])
        held = {"logs": viewer_of(user, session).logs, "owner": is_owner(user, session.campaign_id)}
        return {role for role, holds in held.items() if holds}

    return respond_once(request, session.campaign_id, write, roles=roles)
