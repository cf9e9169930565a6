"""Fetch Pyodide and the wheels at their pinned versions, through this machine's own npm and pip."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from django.core.management import CommandError

from engine.core.language import gettext as _  # Not Django's, since `make setup` fetches with no settings.

PYODIDE = "pyodide@314.0.8"
# What that Pyodide runs.
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
LIBRARIES = Path(__file__).with_name("libraries.txt")
LINES_QUOTED = 8


class Programs(NamedTuple):
    node: str
    npm: str
    pip: list[str]


class Downloads(NamedTuple):
    pyodide: Path
    wheels: list[Path]


def find_programs() -> Programs:
    """Return the programs that a build runs, or raise a CommandError that names all that are missing."""
    node, npm, pip = shutil.which("node"), shutil.which("npm"), shutil.which("pip3") or shutil.which("pip")
    # An install by uv has no pip of its own.
    pip_command = [sys.executable, "-m", "pip"] if find_spec("pip") else [pip] if pip else []
    missing = []
    if not (node and npm):
        missing.append(_("The pocket table is built with Node.js and its npm. Install them from nodejs.org."))
    if not pip_command:
        missing.append(_("The pocket table’s libraries are fetched with pip. Install it, and put it on the PATH."))
    if missing:
        raise CommandError("\n".join(missing))
    return Programs(str(node), str(npm), pip_command)


def download(programs: Programs, folder: Path) -> Downloads:
    """Fetch everything into an empty folder."""
    npm = [programs.npm, "install", PYODIDE, "--prefix", ".", "--no-save", "--no-audit", "--ignore-scripts"]
    pip = [*programs.pip, "download", "--requirement", str(LIBRARIES), "--dest", "wheels", "--no-deps"]
    pip += ["--only-binary", ":all:", "--platform", PLATFORM, "--python-version", PYTHON]
    jobs = {
        _("npm could not fetch {package}. Check the network, and npm’s settings.").format(package=PYODIDE): npm,
        _("pip could not fetch the pocket table’s libraries. Check the network, and pip’s settings."): pip,
    }
    with ThreadPoolExecutor() as pool:
        failures = list(pool.map(lambda problem: failure_of(jobs[problem], folder, problem), jobs))
    if any(failures):
        raise CommandError("\n".join(filter(None, failures)))
    return Downloads(folder / "node_modules" / "pyodide", sorted((folder / "wheels").iterdir()))


def failure_of(command: list[str], folder: Path, problem: str) -> str:
    """Run a command in the folder. Return "" if it works, or else `problem` with the end of what it said."""
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False)
    said = [f"    {line[:300]}" for line in done.stderr.splitlines() if line.strip()][-LINES_QUOTED:]
    return "\n".join([problem, *said]) if done.returncode else ""
