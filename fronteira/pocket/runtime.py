"""Put together the files that run Python in the browser: Pyodide, the libraries and our own code."""

import shutil
import zipfile
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _

from engine.core import language
from fronteira.pocket.downloads import PYODIDE, Downloads, Programs, failure_of

# The packages that the pocket imports from. Only the modules that it does import are kept.
PACKAGES = ("engine", "campaign", "characters", "sessions")
TEMPLATES = ("table/**/*.html", "parts/*.html", "pocket/*.html", "characters/suit.html")
# Many hosts do not serve an .mjs file as a script.
OF_PYODIDE = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}
# English: licences.
PYODIDE_LICENCE = f"""{PYODIDE}
Pyodide is under the Mozilla Public License 2.0, and holds CPython, which is under the Python Software Foundation
License. Its source is at https://github.com/pyodide/pyodide.
"""


def runtime_files(programs: Programs, downloads: Downloads, work: Path) -> dict[str, bytes]:
    """Return each file by its name. `work` is the folder that the downloads are in."""
    (compiled,) = (wheel for wheel in downloads.wheels if not wheel.name.endswith("-none-any.whl"))
    for wheel in set(downloads.wheels) - {compiled}:
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(work / "libraries", [name for name in archive.namelist() if _may_be_imported(name)])
    for package in PACKAGES:
        _copy(settings.BASE_DIR, f"{package}/**/*.py", work / "ours")
    _copy(language.FOLDERS[0], "**/*.mo", work / "data" / "engine" / "locale")
    for pattern in TEMPLATES:
        _copy(settings.FILES_DIR / "templates", pattern, work / "data" / "templates")
    script = [programs.node, str(Path(__file__).with_name("precompile.mjs")), str(compiled)]
    if failure := failure_of(script, work, _("Node.js could not run Pyodide. It must be version 20 or later.")):
        raise CommandError(failure)
    paths = {name: downloads.pyodide / source for name, source in OF_PYODIDE.items()}
    paths |= {path.name: path for path in (work / "python.zip", work / "fronteira.zip", compiled)}
    return {name: path.read_bytes() for name, path in paths.items()} | {"licences.txt": _licences(downloads.wheels)}


def _may_be_imported(name: str) -> bool:
    """Leave out Django's thousands of files for apps, and a module that every start would compile only to fail in."""
    return name.endswith(".py") and not name.startswith(("django/contrib/", "dateutil/tz/win.py"))


def _copy(source: Path, pattern: str, target: Path) -> None:
    for path in source.glob(pattern):
        copy = target / path.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)


def _licences(wheels: list[Path]) -> bytes:
    """Return the libraries' licences, which must go wherever their code does."""
    texts = [PYODIDE_LICENCE.encode()]
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            names = [name for name in archive.namelist() if ".dist-info/" in name and "LICENSE" in name]
            texts += [f"{name}\n".encode() + archive.read(name) for name in names]
    return b"\n\n\n".join(texts)
