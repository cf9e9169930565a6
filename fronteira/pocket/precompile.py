"""Pack the pocket table's Python into two archives, with bytecode for all that it imports as it starts.

precompile.mjs runs this under Pyodide, with the build's working folder at /work. `python.zip` gets the standard library
and the other libraries, less the packages of which nothing is imported. `fronteira.zip` gets our own code.
"""

import json
import marshal
import site
import sys
import zipfile
from collections.abc import Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path, PurePosixPath
from typing import Any

WORK = Path("/work")
LIBRARIES, OURS, DATA = WORK / "libraries", WORK / "ours", WORK / "data"
# Python need not look at the source to trust this (PEP 552).
UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

Files = Iterator[tuple[str, bytes]]


def main() -> None:
    standard = next(path for path in sys.path if path.endswith(".zip"))
    sys.path[:0] = [str(OURS), str(LIBRARIES)]
    _start_a_night()
    imported = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}

    def under(folder: object) -> set[str]:
        return {name.removeprefix(f"{folder}/") for name in imported if name.startswith(f"{folder}/")}

    with zipfile.ZipFile(standard) as archive:
        sources = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    sources |= dict(_files_in(LIBRARIES, "*.py"))
    _write("python.zip", _trimmed(sources, under(standard) | under(LIBRARIES)))

    installed = Path(site.getsitepackages()[0])
    ours = {name: (OURS / name).read_bytes() for name in under(OURS)}
    beside = ours | {name: (installed / name).read_bytes() for name in under(installed) if name.endswith(".py")}
    bytecode = {cache_from_source(name): _compiled(source, name, optimize=0) for name, source in beside.items()}
    _write("fronteira.zip", iter((ours | bytecode | dict(_files_in(DATA, "*"))).items()))


def _start_a_night() -> None:
    """Use the pocket table, since Django imports its template loaders and our tags only as it first draws a page."""
    pocket = import_module("sessions.pocket.app").Pocket("", "", str(DATA / "templates"))

    def ask(**request: str) -> Any:
        return json.loads(pocket.answer(json.dumps({"language": "en", **request})))

    ask(route="#/new/")
    started = ask(route="#/new/", method="POST", body="seats=JS:Ash")
    ask(route=started["headers"]["Location"])  # English: HTTP


def _trimmed(sources: dict[str, bytes], imported: set[str]) -> Files:
    """Yield bytecode for what is imported, and the source of its neighbours, which a function may import later."""
    packages = {PurePosixPath(name).parent for name in imported}
    for name, source in sources.items():
        if name in imported:
            yield f"{name}c", _compiled(source, name, optimize=2)
        elif PurePosixPath(name).parent in packages:
            yield name, source


def _compiled(source: bytes, name: str, *, optimize: int) -> bytes:
    return UNCHECKED + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=optimize))


def _files_in(folder: Path, pattern: str) -> Files:
    return ((str(path.relative_to(folder)), path.read_bytes()) for path in folder.rglob(pattern) if path.is_file())


def _write(name: str, files: Files) -> None:
    """Write an archive that is the same whenever its files are, so that a phone is not offered the same build again."""
    with zipfile.ZipFile(WORK / name, "w") as archive:
        for path, content in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main()
