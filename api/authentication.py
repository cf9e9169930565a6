"""Who is calling."""

from typing import cast

from knox.auth import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from api.models import Token
from campaign.models import User


class BearerToken(TokenAuthentication):  # type: ignore[misc]  # knox has no types
    def authenticate_credentials(self, token: bytes) -> tuple[User, Token]:
        # knox decodes the header and looks it up as it is, and some bytes would crash either step.
        if not token.isalnum():
            raise AuthenticationFailed("Invalid token.")
        user, record = super().authenticate_credentials(token)
        return user, record


def caller(request: Request) -> User:
    """The token's holder; no one else gets as far as a view."""
    return cast(User, request.user)
