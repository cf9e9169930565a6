"""A request to the pocket table, its response, and the drawing of a page."""

from dataclasses import dataclass, field
from functools import cache, cached_property
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from django.template import Context, Engine

from engine.core.language import language, languages
from sessions.pocket.errands import Errands
from sessions.pocket.store import Store

HOME = "#/"


@dataclass(frozen=True)
class Site:
    """Where things are: the page's own `address`, and the folder of this build's `files`, relative to that."""

    address: str
    files: str
    templates: Path

    def static(self, path: str) -> str:
        return f"{self.files}static/{path}"

    def rules(self, edition: str) -> str:
        return f"{self.files}{rules_page(language(), edition)}"


@dataclass(frozen=True)
class Request:
    """`route` is the address's fragment. A POST's `body` is a form, or a tap with its `key`."""

    site: Site
    errands: Errands
    route: str
    method: str = "GET"
    body: str = ""
    key: str = ""
    light: bool = False

    @property
    def store(self) -> Store:
        return self.errands.store

    @cached_property
    def form(self) -> dict[str, list[str]]:
        return parse_qs(self.body, keep_blank_values=True)

    def field(self, name: str) -> str:
        return self.form.get(name, [""])[-1]


@dataclass(frozen=True)
class Response:
    html: str = ""
    status: int = HTTPStatus.OK
    headers: dict[str, str] = field(default_factory=dict)


def redirect(route: str) -> Response:
    return Response(status=HTTPStatus.SEE_OTHER, headers={"Location": route})  # English: HTTP


def page(request: Request, name: str, /, *, status: int = HTTPStatus.OK, **values: Any) -> Response:
    """Return the page of one template in `pocket/`."""
    site = request.site
    frame = {"static": site.static(""), "light": request.light, "language": language(), "languages": languages()}
    context = Context(frame | {"rules_page": site.rules("grim")} | values, use_l10n=False)
    return Response(_engine(site.templates).get_template(f"pocket/{name}").render(context), status)


def rules_page(code: str, edition: str) -> str:
    """Return the name of the file that has the rules in this language and edition."""
    return f"rules-{code}-{edition}.html"


@cache
def _engine(templates: Path) -> Engine:
    libraries = {"game": "campaign.templatetags.game", "sheets": "characters.templatetags.sheets"}
    return Engine(dirs=[str(templates)], builtins=["sessions.drawing.say_tags"], libraries=libraries)
