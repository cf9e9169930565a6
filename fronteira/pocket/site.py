"""Lay out the pocket table's site: a folder for the build, named by its digest, and the few files that lead to it."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils import translation

from engine.core.language import ENGLISH, languages
from engine.core.ruleset import EDITIONS
from fronteira.pocket.icons import GROUND, SIZES, icon
from fronteira.pocket.writing import BUILD_PREFIX
from sessions.drawing.site import ENDING_CSS, PAGE_FILES
from sessions.pages.rules import rulebook
from sessions.pocket.views.http import rules_page
from sessions.pocket.views.table import HTMX

SCRIPT_FOLDERS = ("fronteira/table", "fronteira/pocket")
STYLES = ("campaign.css", "rules.css", "pocket/pocket.css", "pocket/starting.css")
STATIC_FILES = (*PAGE_FILES.values(), ENDING_CSS, HTMX, *(f"fronteira/{name}" for name in STYLES))
# Any server may be called, since a campaign's is known only from its link. English: HTTP.
POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' http: https:; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'"
)


def site_files(runtime: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return every file by its path, with index.html and the worker last: they must not be written before the rest."""
    build = {**runtime, **_static_files(), **_rules_pages()}
    installing = {"manifest.json": _manifest(), **{f"icon-{size}.png": icon(size) for size in SIZES}}
    folder = f"{BUILD_PREFIX}{_digest(build | installing | _entry('', runtime, []))}/"
    files = {f"{folder}{name}": content for name, content in build.items()} | installing
    entry = _entry(folder, runtime, [*files, f"{folder}start.html"])
    return files | {f"{folder}start.html": entry["index.html"]} | entry


def _entry(folder: str, runtime: Mapping[str, bytes], files: list[str]) -> dict[str, bytes]:
    values = {
        "files": folder,
        "sizes": json.dumps({name: len(content) for name, content in runtime.items()}),
        "modules": _scripts(),
        "languages": list(languages()),
        "policy": POLICY,
        "ground": GROUND,
    }
    build = json.dumps({"folder": folder, "files": files})
    return {
        "index.html": render_to_string("pocket/start.html", values).encode(),
        "worker.js": render_to_string("pocket/worker.js", {"build": build}).encode(),
    }


def _scripts() -> list[str]:
    static = settings.FILES_DIR / "static"
    return sorted(it.relative_to(static).as_posix() for name in SCRIPT_FOLDERS for it in (static / name).glob("*.js"))


def _static_files() -> dict[str, bytes]:
    return {f"static/{name}": Path(str(finders.find(name))).read_bytes() for name in (*STATIC_FILES, *_scripts())}


def _rules_pages() -> dict[str, bytes]:
    pages = {}
    for code in languages():
        files = {edition: rules_page(code, edition) for edition in EDITIONS}
        for edition, name in files.items():
            with translation.override(code):
                text, contents = rulebook(edition, code)
                values = {"static": "static/", "language": code, "edition": edition, "editions": files}
                pages[name] = render_to_string("pocket/rules.html", values | {"text": text, "contents": contents})
    return {name: html.encode() for name, html in pages.items()}


def _manifest() -> bytes:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in SIZES
        for purpose in ("any", "maskable")
    ]
    looks = {"display": "standalone", "background_color": GROUND, "theme_color": GROUND, "icons": icons}
    return json.dumps({"name": "Fronteira", "lang": ENGLISH, "start_url": "./", "scope": "./", **looks}).encode()


def _digest(files: Mapping[str, bytes]) -> str:
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    return hashlib.sha256(json.dumps(digests, sort_keys=True).encode()).hexdigest()[:12]
