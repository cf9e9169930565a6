"""The `launcher` command."""

import os
import sys
from argparse import BooleanOptionalAction
from pathlib import Path
from typing import Any

import platformdirs
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from campaign.management.language import in_command_language
from engine.text.words import listed
from fronteira.backups.files import failing_as
from fronteira.server.launcher import launcher_for

_MARK = b"FRONTEIRA_DATA="


class Command(BaseCommand):
    help = "Make a file on the desktop that starts the server by a double click, and opens the browser."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", nargs="?", type=Path, help="where to put it (default: the desktop)")
        parser.add_argument("--port", type=int, default=8000, help="default 8000")
        parser.add_argument(
            "--lan", action=BooleanOptionalAction, default=True, help="let phones on the home network in (the default)"
        )

    @in_command_language
    def handle(self, *, folder: Path | None, port: int, lan: bool, **options: Any) -> None:
        folder = Path(folder or platformdirs.user_desktop_dir()).expanduser().absolute()
        if not folder.is_dir():
            raise CommandError(_("There is no folder {path}. Name one for the launcher.").format(path=folder))
        command = [sys.executable, "-m", "fronteira", "serve", "--open", "--port", str(port), *["--lan"] * lan]
        launcher = launcher_for(sys.platform, command, settings.BASE_DIR, settings.DATA_DIR)
        path = folder / launcher.name
        with failing_as(_("Cannot make the launcher")):
            if path.exists() and _MARK not in path.read_bytes():
                message = _("{path} is already there, and is no launcher. Name another folder.")
                raise CommandError(message.format(path=path))
            path.write_bytes(launcher.text.encode())
            path.chmod(0o755)
        self.stdout.write(_("Double-click {path} to start Fronteira. Closing its window stops it.").format(path=path))
        if others := sorted(filter(_is_another_setting, os.environ)):
            message = _("It keeps only the data folder. Add {names} to it in a text editor.")
            self.stdout.write(message.format(names=listed(others)), self.style.WARNING)


def _is_another_setting(name: str) -> bool:
    return name in ("DATABASE_URL", "REDIS_URL") or (name.startswith("FRONTEIRA_") and name != "FRONTEIRA_DATA")
