"""Enforce the limits of read-only and single-campaign tokens. The account's own rights are in campaign.access."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request

from api.http.authentication import caller, token_of
from api.models import Token
from campaign.access import has_member, require_owner
from campaign.models import Campaign
from sessions.access import known_to
from sessions.models import Session, SessionQuerySet

READ_ONLY = gettext_noop("This token is read-only.")


class WithinScope(IsAuthenticated):
    """Refuses writes beyond the token's limits. A view opts out with `open_to_limited_tokens = True`."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if not super().has_permission(request, view):
            return False
        if request.method not in SAFE_METHODS and not getattr(view, "open_to_limited_tokens", False):
            require_writing(request)
            # A route with no id in its URL, such as creating or importing a campaign, is outside any one campaign.
            if not any(name.endswith("_id") for name in view.kwargs):
                require_unlimited(request)
        return True


def require_writing(request: Request) -> None:
    """Refuse a read-only token. Call this or `require_unlimited` before showing a secret that grants more rights."""
    if token_of(request).read_only:
        raise PermissionDenied(_(READ_ONLY))


def require_unlimited(request: Request) -> None:
    """Refuse a token that is read-only or confined to one campaign."""
    if token_of(request).limited:
        raise PermissionDenied(_("That takes a token that is limited neither to reading nor to one campaign."))


def require_unlimited_owner(request: Request, campaign_id: UUID) -> None:
    require_owner(caller(request), campaign_id)
    require_unlimited(request)


def campaigns_within(token: Token) -> QuerySet[Campaign]:
    """Return the campaigns that the token reaches."""
    return Campaign.objects.filter(open_to(token))


def open_to(token: Token) -> Q:
    """Return the condition for a campaign that the token reaches."""
    member = has_member(token.user)
    return member if token.campaign_id is None else member & Q(pk=token.campaign_id)


def sessions_within(token: Token) -> SessionQuerySet:
    """Return the sessions that the token reaches."""
    return Session.objects.filter(reached_by(token))


def reached_by(token: Token) -> Q:
    """Return the condition for a session that the token reaches."""
    known = known_to(token.user)
    return known if token.campaign_id is None else known & Q(campaign=token.campaign_id)


def tokens_within(token: Token) -> QuerySet[Token]:
    """Return the account's tokens that can do no more than this one, and expire no later."""
    tokens: QuerySet[Token] = Token.objects.filter(user=token.user)
    if token.campaign_id is not None:
        tokens = tokens.filter(campaign=token.campaign_id)
    if token.read_only:
        tokens = tokens.filter(read_only=True)
    if token.expiry is not None:
        tokens = tokens.filter(expiry__lte=token.expiry)
    return tokens
