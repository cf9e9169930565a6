"""Every route is walked, the admin's too, so that none can take a form and apply it twice."""

import re
from functools import wraps
from types import ModuleType

import pytest
from django.conf import settings as project
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.urls import URLResolver, get_resolver, path
from django.views.decorators.csrf import csrf_exempt

from campaign.models import Campaign
from tests.browsing import browser_of

# A form's CSRF token is its key, so a view that asks for no token must have a reason.
WRITE_NOTHING = {"theme/", "language/", "practice/<slug:edition>/taps/", "api/v1/docs/", "api/v1/"}
CHECK_THE_SIZE_FIRST = {"characters/<uuid:character_id>/portrait/", "campaigns/import/"}


def routes(patterns, prefix=""):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry.url_patterns, route) if isinstance(entry, URLResolver) else [(route, entry.callback)]


def is_declared_in_the_api(view):
    """An endpoint says in its declaration whether it takes an Idempotency-Key, and tests/api holds it to that."""
    return hasattr(view, "cls") and (not hasattr(view.cls, "post") or hasattr(view.cls.post, "declaration"))


def unprotected(patterns, settings):
    """The routes at which a view that writes would write twice. One such view stands in for each, with its marks."""

    def stand_in(view):
        @wraps(view)
        def write(request):
            Campaign.objects.create(name=request.POST.get("name", "Written"))
            return HttpResponse()

        return write

    found, urls = set(), ModuleType("urls")
    views = {route: view for route, view in routes(patterns) if not is_declared_in_the_api(view)}
    addresses = {route: re.sub(r"[^\w/]", "", route) + str(number) for number, route in enumerate(views)}
    urls.urlpatterns = [path(addresses[route], stand_in(view)) for route, view in views.items()]
    urls.urlpatterns.append(path("token", lambda request: HttpResponse(get_token(request))))
    settings.ROOT_URLCONF, settings.CSRF_FAILURE_VIEW = urls, f"{__name__}.refused"
    client = browser_of()
    for route, address in addresses.items():
        form, before = {"csrfmiddlewaretoken": client.get("/token").text}, Campaign.objects.count()
        for sent in [form, form] + [{}] * (route not in CHECK_THE_SIZE_FIRST):
            client.post(f"/{address}", sent)
        if Campaign.objects.count() != before + 1:
            found.add(route)
    return found


def refused(request, reason):
    return HttpResponse(status=403)


@pytest.mark.django_db
def test_every_route_applies_a_form_once(settings):
    patterns = get_resolver().url_patterns
    assert {"admin/campaign/campaign/add/", "sign-in/", *CHECK_THE_SIZE_FIRST} <= dict(routes(patterns)).keys()
    assert unprotected(patterns, settings) == WRITE_NOTHING


@pytest.mark.django_db
def test_the_walk_finds_the_routes_that_slip_past(settings):
    def view(request): ...

    patterns = [path("plain/", view), path("exempt/", csrf_exempt(view)), path("api/v1/undeclared/", view)]
    assert unprotected(patterns, settings) == {"exempt/", "api/v1/undeclared/"}


@pytest.mark.django_db
def test_the_walk_fails_without_the_middleware(settings):
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "resent_forms" not in name]
    assert unprotected([path("plain/", lambda request: None)], settings) == {"plain/"}


def test_a_script_that_posts_sends_an_idempotency_key():
    scripts = {file: file.read_text() for file in (project.BASE_DIR / "static").rglob("*.js")}
    posting = [file for file, text in scripts.items() if re.search(r"method: .POST", text, re.IGNORECASE)]
    # The pocket table posts its forms to its own Python, and what it sends a server is taken once by its label.
    posting = [file for file in posting if file.parent.name != "pocket"]
    assert posting
    assert [file for file in posting if "Idempotency-Key" not in scripts[file]] == []
