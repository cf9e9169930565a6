"""The file that starts the server by a double click, as each system wants it."""

import shlex
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple


class Launcher(NamedTuple):
    name: str
    text: str


# English: scripts.
def launcher_for(platform: str, command: Sequence[str], folder: PurePath, data: PurePath) -> Launcher:
    """Return the launcher that runs the command in `folder`, on this data. After an error its window stays open."""
    if platform == "win32":
        lines = [
            "@echo off",
            "chcp 65001 >nul",  # The rest is UTF-8, for a name with an accent in a path.
            "title Fronteira",
            f"set {_for_cmd(f'FRONTEIRA_DATA={data}')}",
            f"pushd {_for_cmd(folder)}",
            f"{' '.join(map(_for_cmd, command))} || pause",
        ]
        return Launcher("Fronteira.cmd", "".join(f"{line}\r\n" for line in lines))
    lines = [
        "#!/bin/sh",
        f"export FRONTEIRA_DATA={shlex.quote(str(data))}",
        f"cd {shlex.quote(str(folder))} && {shlex.join(command)} || read -r _",
    ]
    name = "Fronteira.command" if platform == "darwin" else "Fronteira.sh"
    return Launcher(name, "".join(f"{line}\n" for line in lines))


def _for_cmd(text: object) -> str:
    """Quote a word of a batch file. No path on Windows holds a quotation mark."""
    return '"{}"'.format(str(text).replace("%", "%%"))
