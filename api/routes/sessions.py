"""Routes to start a session, play it and read it."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Concatenate, ParamSpec, TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from pydantic import BaseModel
from rest_framework.request import Request

from api.http.authentication import caller, token_of
from api.http.endpoint import Endpoint, declare, respond, respond_once
from api.http.filters import SessionsQuery
from api.http.lookups import find_campaign, find_session, locate_session, locked_visit
from api.http.pagination import page_of, page_of_events, page_of_list
from api.http.parsing import body_of, query_of
from api.http.problems import refused
from api.http.scope import sessions_within
from api.http.shapes import Page
from api.routes.session_answers import NumberedMove, RevisedSession, RevisionMessage, show_accepted, show_move
from api.routes.session_bodies import (
    Chairs,
    Done,
    EventsQuery,
    NewMoves,
    NewScene,
    NewSession,
    OutlawName,
    Redo,
    ScarStory,
    TakeBack,
    Undo,
)
from campaign.db.long_writes import plans_first
from campaign.models import Campaign, User
from engine.play.whole_scene import ChoiceMissing
from engine.visibility.viewer import Viewer, moves_for, table_for
from sessions import selectors, services
from sessions.access import part_of
from sessions.models import Session
from sessions.selectors.answers import Event, SessionAnswer
from sessions.services import Accepted
from sessions.services.arrange_chairs import arrange_chairs
from sessions.services.say_done import say_done
from sessions.services.start import import_log_as
from sessions.services.take_back import take_back
from sessions.services.tell_of_seat import name_outlaw, tell_scar
from sessions.store.load import Visit

B = TypeVar("B", bound=BaseModel)
P = ParamSpec("P")


class Sessions(Endpoint):
    @declare("List sessions", query=SessionsQuery, answer=Page[SessionAnswer])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        campaign = find_campaign(request, campaign_id)
        return _page_of_sessions(request, query_of(request, SessionsQuery).matching(campaign))

    @declare("Start or import a session", body=NewSession, answer=RevisedSession, status=HTTPStatus.CREATED)
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """The caller becomes its logger. Names that the campaign does not know become players."""
        campaign = find_campaign(request, campaign_id)
        body = body_of(request, NewSession)
        return plans_first(respond_once)(
            request, campaign.pk, lambda: _start(caller(request), campaign, body), status=HTTPStatus.CREATED
        )


class MySessions(Endpoint):
    @declare("List your running games", answer=Page[SessionAnswer])
    def get(self, request: Request) -> HttpResponse:
        """In every campaign, the games that you play, are the Marshal of, or log. See each one's `you.must_act`."""
        return _page_of_sessions(request, sessions_within(token_of(request)).running().filter(part_of(caller(request))))


class OneSession(Endpoint):
    @declare("Read a session", answer=SessionAnswer)
    def get(self, request: Request, session_id: UUID) -> HttpResponse:
        view = selectors.view_of(caller(request), locate_session(request, session_id))
        return respond(view.as_model())


class SessionMoves(Endpoint):
    @declare("List the moves that stand", answer=Page[NumberedMove])
    def get(self, request: Request, session_id: UUID) -> HttpResponse:
        moves = selectors.moves_of(caller(request), find_session(request, session_id))
        return respond(page_of_list(request, moves, show_move))

    @declare("Make moves", body=NewMoves, answer=RevisedSession, errors=(409,))
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """Send either `moves` or `text`, which is lines of a log. All are applied, or none."""
        body = _body_for(request, session_id, NewMoves)
        given = body.text or body.moves or ()
        return _lock_and_revise(request, session_id, services.play, given, revision=body.revision)


class SessionScenes(Endpoint):
    @declare("Play a whole scene", body=NewScene, answer=RevisedSession, errors=(409,))
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """If a choice is missing, the 422 has the code `choice_missing`, the `prompt` and its `legal_moves`."""
        scene = _body_for(request, session_id, NewScene)
        try:
            return _lock_and_revise(request, session_id, services.play, scene, revision=scene.revision)
        except ChoiceMissing as missing:
            viewer = selectors.view_of(caller(request), locate_session(request, session_id)).viewer
            return refused(
                missing,
                prompt=table_for(missing.game, viewer).prompt,
                legal_moves=[offer.entry for offer in moves_for(missing.game, viewer)],
            )


class SessionUndo(Endpoint):
    @declare("Undo", body=Undo, answer=RevisedSession, errors=(409,))
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """Undoes the last `moves` that people made, or the scene so far. An undo also raises the revision number."""
        return _lock_and_revise(request, session_id, services.undo, **_body_for(request, session_id, Undo).model_dump())


class SessionRedo(Endpoint):
    @declare("Redo", body=Redo, answer=RevisedSession, errors=(409,), example={})
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """Takes back the last undo. If anything has been played since, the 422 has the code `nothing_to_redo`."""
        body = _body_for(request, session_id, Redo)
        return _lock_and_revise(request, session_id, services.redo, revision=body.revision)


class SessionTakeBack(Endpoint):
    @declare("Take back one score move", body=TakeBack, answer=RevisedSession, errors=(409,), example={})
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """Undoes a player's own last score move, or anyone's for the logger or the Marshal. Later moves stand."""
        return _lock_and_revise(request, session_id, take_back, as_of=_body_for(request, session_id, TakeBack).as_of)


class SessionDone(Endpoint):
    @declare("Say that a seat is done spending", body=Done, answer=SessionAnswer, errors=(409,), example={"seat": 0})
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """For that seat's player, or the logger. It creates no revision, and lasts until the next revision."""
        user, session, body = caller(request), locate_session(request, session_id), body_of(request, Done)
        return respond_once(
            request,
            session.campaign_id,
            lambda: say_done(user, session, body.seat, done=body.done, revision=body.revision).as_model(),
            roles=lambda: _roles(selectors.view_of(user, session).viewer),
        )


class SessionChairs(Endpoint):
    @declare("Put the seats in the order of the chairs", body=Chairs, answer=SessionAnswer, example={"order": [1, 0]})
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """Seats that are left out of `order` go last. It creates no revision, and every seat keeps its number."""
        session, body = locate_session(request, session_id), body_of(request, Chairs)
        return _beside_the_moves(request, session, lambda user: arrange_chairs(user, session, body.order))


class SessionOutlaws(Endpoint):
    @declare("Name a one-night outlaw", body=OutlawName, answer=SessionAnswer, example={"seat": 0, "name": "Slim"})
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """For that seat's player, or the logger. An empty `name` removes it. It creates no revision."""
        session, body = locate_session(request, session_id), body_of(request, OutlawName)
        return _beside_the_moves(request, session, lambda user: name_outlaw(user, session, body.seat, body.name))


class SessionScars(Endpoint):
    @declare("Tell how a scar was earned", body=ScarStory, answer=SessionAnswer, example={"seat": 0, "story": "Fell."})
    def post(self, request: Request, session_id: UUID) -> HttpResponse:
        """For that seat's player, or the logger. The `story` then comes with that scar on the character."""
        session, body = locate_session(request, session_id), body_of(request, ScarStory)
        return _beside_the_moves(request, session, lambda user: tell_scar(user, session, body.seat, body.story))


class SessionLog(Endpoint):
    @declare("Export the log of a session", media="text/plain")
    def get(self, request: Request, session_id: UUID) -> HttpResponse:
        log = selectors.export_log(caller(request), find_session(request, session_id))
        return HttpResponse(log, content_type="text/plain; charset=utf-8")


class SessionEvents(Endpoint):
    @declare("List events", query=EventsQuery, answer=Page[Event])
    def get(self, request: Request, session_id: UUID) -> HttpResponse:
        """The events of the moves that have not been undone, from the revisions later than `after`."""
        session = find_session(request, session_id)
        after = query_of(request, EventsQuery).after
        return respond(page_of_events(request, selectors.history(caller(request), session, after=after)))


class SessionRevisions(Endpoint):
    @declare("List revisions", query=EventsQuery, answer=Page[RevisionMessage])
    def get(self, request: Request, session_id: UUID) -> HttpResponse:
        """What the session's stream has sent since the revision `after`, undo and amend included, without the views.

        If the session has not reached `after`, as when a backup has been restored, the list has one `state`.
        """
        session, after = find_session(request, session_id), query_of(request, EventsQuery).after
        if after > session.revision:
            return respond(Page(results=[RevisionMessage.no_revision(session, "state")], next=None))
        revisions = selectors.revisions_of(caller(request), session, after=after)
        return respond(page_of_list(request, revisions, RevisionMessage.of))


def _page_of_sessions(request: Request, sessions: QuerySet[Session]) -> HttpResponse:
    def show(page: list[Session]) -> list[SessionAnswer]:
        return [view.as_model() for view in selectors.views_of(caller(request), page)]

    return respond(page_of(request, sessions, ("date", "order", "id"), show))


def _start(user: User, campaign: Campaign, body: NewSession) -> RevisedSession:
    if body.log is not None:
        return import_log_as(show_accepted, user, campaign, body.log, deck=body.deck)
    given = {name: value for name, value in body if value is not None}
    return show_accepted(services.start_session(user, campaign, **given))


def _body_for(request: Request, session_id: UUID, shape: type[B]) -> B:
    """Parse the body before any lock is taken. An unknown session is a 404 even if the body is bad."""
    try:
        return body_of(request, shape)
    except Exception:
        locate_session(request, session_id)
        raise


def _lock_and_revise(
    request: Request,
    session_id: UUID,
    service: Callable[Concatenate[User, Visit, P], Accepted],
    *args: P.args,
    **kwargs: P.kwargs,
) -> HttpResponse:
    """Call the service as `revise` does, with the session locked and loaded."""
    with locked_visit(request, session_id) as visit:
        return revise(request, visit.session, lambda user: service(user, visit, *args, **kwargs))


def revise(request: Request, session: Session, write: Callable[[User], Accepted]) -> HttpResponse:
    """Call `write` once for the request's Idempotency-Key, and answer with the revised session."""
    user, view = caller(request), None

    def answer() -> RevisedSession:
        nonlocal view
        accepted = write(user)
        view = accepted.view
        return show_accepted(accepted)

    # A first attempt takes the roles from the write's result. Only a retry has to load the session for them.
    return respond_once(
        request, session.campaign_id, answer, roles=lambda: _roles((view or selectors.view_of(user, session)).viewer)
    )


def _beside_the_moves(
    request: Request, session: Session, write: Callable[[User], selectors.SessionView]
) -> HttpResponse:
    """Like `revise`, for a write that makes no revision."""
    user = caller(request)
    return respond_once(
        request,
        session.campaign_id,
        lambda: write(user).as_model(),
        roles=lambda: _roles(selectors.view_of(user, session).viewer),
    )


def _roles(viewer: Viewer) -> set[str]:
    # English: keys
    held = {"logs": viewer.logs, "marshal": viewer.marshal, "acts for a seat": viewer.logs or viewer.seats}
    return {role for role, holds in held.items() if holds}
