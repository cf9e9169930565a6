"""Write the site into a folder, over an earlier build but over nothing else."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from django.core.management import CommandError
from django.utils.translation import gettext as _

BUILD_PREFIX = "build-"
BUILD = re.compile(rf"{BUILD_PREFIX}[0-9a-f]{{12}}")
_AT_THE_TOP = ("index.html", "worker.js", "manifest.json")


def check_folder(folder: Path) -> None:
    """Refuse a folder in which writing the site would replace someone's own file."""
    if folder.exists() and not folder.is_dir():
        raise CommandError(_("{path} is a file. Name a folder.").format(path=folder))
    if not _builds_in(folder) and any((folder / name).exists() for name in _AT_THE_TOP):
        raise CommandError(_("{path} holds another site. Name a new or empty folder.").format(path=folder))


def write_site(files: Mapping[str, bytes], folder: Path) -> None:
    """Write the files in order, and then remove the earlier builds. A host may be serving the folder meanwhile."""
    earlier = [build for build in _builds_in(folder) if f"{build.name}/start.html" not in files]
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f"{path.name}.part")
        unfinished.write_bytes(content)
        unfinished.replace(path)
    for build in earlier:
        shutil.rmtree(build)


def _builds_in(folder: Path) -> list[Path]:
    return [path for path in folder.glob(f"{BUILD_PREFIX}*") if BUILD.fullmatch(path.name)]
