"""Where a member's pocket table is: on this server, or on a host of their choice."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from campaign.pages.links import public_url

_KEY = "pocket_address"


def own_address(request: HttpRequest) -> str:
    """Return the address of this server's pocket table, or "" if it has built none."""
    return public_url(request, reverse("pocket")) if (settings.POCKET_DIR / "index.html").is_file() else ""


def chosen_address(request: HttpRequest) -> str:
    return str(request.session.get(_KEY, ""))


def choose_address(request: HttpRequest, address: str) -> None:
    request.session[_KEY] = address
