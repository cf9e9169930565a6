"""Authenticate a request by its token, and apply the rate limits."""

from typing import Any, cast

from django.http import HttpRequest
from django.utils.translation import gettext as _
from knox.auth import TokenAuthentication
from knox.crypto import hash_token
from rest_framework.exceptions import AuthenticationFailed, Throttled
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from api.models import Token
from campaign.accounts import rate_limits
from campaign.db.raw import Columns, fetch
from campaign.models import User

# Every request reads its token, so only the columns that decide its rights are read at once.
_TOKEN = Columns(Token, "token", "public_id", "expiry", "campaign", "read_only", "user")
_USER = Columns(User, "account", "username", "is_active", "is_staff", "is_guest")
_BY_DIGEST = f"""\
SELECT {_TOKEN}, {_USER} FROM api_token AS token JOIN campaign_user AS account ON account.id = token.user_id
WHERE token.digest = %(digest)s
"""


class BearerToken(TokenAuthentication):  # type: ignore[misc]  # knox has no types
    def authenticate(self, request: HttpRequest) -> tuple[User, Token] | None:
        """Authenticate the request, and apply the rate limit here: DRF's throttles never see a failed login."""
        found = None
        try:
            found = super().authenticate(request)
        finally:
            if found:
                throttle("token", found[1].public_id)
            else:
                throttle("anonymous", address_of(request))
        return cast(tuple[User, Token] | None, found)

    def authenticate_credentials(self, secret: bytes) -> tuple[User, Token]:
        """Return (user, token). knox's method would delete expired tokens, which the tokens page still lists."""
        for row in fetch(_BY_DIGEST, digest=hash_token(secret.decode())) if secret.isalnum() else ():
            token = _TOKEN.take(row)
            token.user = _USER.take(row)
            if _admitted(token):
                return token.user, token
        raise AuthenticationFailed(_("The token is unknown, revoked or expired."))


class OpenRoutes(BaseThrottle):
    """The rate limit for routes that take no token."""

    def allow_request(self, request: Request, view: Any) -> bool:
        if not request.authenticators:
            throttle("anonymous", address_of(request))
        return True


def live_token(**lookup: object) -> Token | None:
    """Find a token that has not expired and whose account is active."""
    token: Token | None = Token.objects.select_related("user").filter(**lookup).first()
    return token and _admitted(token)


def _admitted(token: Token) -> Token | None:
    """Return the token with its user marked read-only if it is, or None if it has expired or the account is off."""
    token.user.read_only = token.read_only
    return token if token.user.is_active and not token.expired else None


def throttle(limit: str, who: object) -> None:
    """Count a request against a rate limit, and raise Throttled if it is over."""
    if seconds := rate_limits.wait_for(limit, who):
        raise Throttled(seconds)


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def caller(request: Request) -> User:
    """Return the account whose token made the request."""
    return cast(User, request.user)


def token_of(request: Request) -> Token:
    return cast(Token, request.auth)
