"""Who is let in to a stream. No middleware has seen the request, so its host and origin are checked here too."""

import re
from dataclasses import dataclass
from uuid import UUID

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from rest_framework.exceptions import MethodNotAllowed, NotAuthenticated, ParseError

from api.authentication import BearerToken
from api.streams.passes import Pass, live_links, live_sign_ins, live_tokens
from campaign.models import User
from campaign.sharing import campaign_shared_by
from sessions.access import sessions_of
from sessions.models import Session


@dataclass(frozen=True)
class Admission:
    session_id: UUID
    held: Pass
    after: int | None  # the last revision that the client has


def admit(request: HttpRequest, session_id: UUID) -> Admission:
    """Raises what a view of the API would."""
    request.get_host()
    if request.method != "GET":
        raise MethodNotAllowed(request.method or "")
    return Admission(session_id, _pass_for(request, session_id), _after(request))


def _pass_for(request: HttpRequest, session_id: UUID) -> Pass:
    # The link comes first: a shared screen must show no hidden card, even in the Marshal's own browser.
    if (link := request.GET.get("share")) is not None:
        campaign = campaign_shared_by(link)
        if campaign is None or not Session.objects.filter(pk=session_id, campaign=campaign).exists():
            raise Http404
        return Pass(campaign.pk, live_links, link)
    if bearer := BearerToken().authenticate(request):
        user, token = bearer
        return Pass(_campaign_of(user, session_id), live_tokens, token.pk, user.pk)
    user, key = _signed_in(request)
    return Pass(_campaign_of(user, session_id), live_sign_ins, key, user.pk, user.password)


def _campaign_of(user: User, session_id: UUID) -> UUID:
    return get_object_or_404(sessions_of(user).only("campaign"), pk=session_id).campaign_id


def _signed_in(request: HttpRequest) -> tuple[User, str]:
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    # PostgreSQL cannot even search for a NUL.
    if not key.isalnum():
        raise NotAuthenticated
    # A browser sends the cookie for any page that asks. The scheme is left out, since a proxy may have changed it.
    origin = request.headers.get("Origin")
    if origin is not None and origin.partition("://")[2] != request.get_host():
        raise PermissionDenied("A page on another site cannot use this site's cookie. Send a token.")
    request.session = SessionStore(key)
    user = get_user(request)
    if not isinstance(user, User):
        raise NotAuthenticated
    return user, key


def _after(request: HttpRequest) -> int | None:
    # A browser that reconnects sends the header, and the same old query string with it.
    given = request.headers.get("Last-Event-ID") or request.GET.get("after")
    if not given:
        return None
    if not re.fullmatch(r"[0-9]{1,9}", given):
        raise ParseError("Last-Event-ID and `after` take a revision's number.", code="bad_cursor")
    return int(given)
