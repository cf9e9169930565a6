"""Usernames as a phone types them: with a capital first letter, or a space at the end."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from campaign.models import User


def stored_username(typed: str) -> str | None:
    """The username of the account that is meant, if there is one. An exact match wins."""
    name = User.normalize_username(typed).strip()
    # Compared here, since SQLite knows the case of ASCII letters only.
    usernames = User.objects.filter(is_guest=False).order_by("pk").values_list("username", flat=True)
    alike = [username for username in usernames if username.casefold() == name.casefold()]
    return name if name in alike else next(iter(alike), None)


def throttled_username(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """What django-axes counts failures against, so that each new spelling does not bring new tries."""
    typed = (credentials or {}).get("username") or ""
    return stored_username(typed) or User.normalize_username(typed).strip().casefold()


class AnySpelling(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> User | None:
        return super().authenticate(request, stored_username(username or "") or username, password, **kwargs)
