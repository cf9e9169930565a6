"""The `backup` command."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import connection
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from campaign.management.base import DataCommand
from campaign.management.language import in_command_language
from fronteira.backups import files, making


class Command(DataCommand):
    help = "Save the whole server to one file. Safe while games are running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="a new file, or a folder (default: the backups folder)")

    @in_command_language
    def handle(self, *, file: Path | None, **options: Any) -> None:
        with files.failing_as(_("Cannot back up")):
            if not making.has_tables():
                name = connection.settings_dict["NAME"]
                raise CommandError(
                    _("There is nothing to back up in {name}. Check FRONTEIRA_DATA and DATABASE_URL.").format(name=name)
                )
            path = Path(file or files.folder()).expanduser().absolute()
            if path.is_dir():
                path = files.unused(path / f"fronteira-{files.stamp()}.zip")
            elif path.exists():
                raise CommandError(_("{path} is already there. Name a new file, or a folder.").format(path=path))
        making.back_up(path)
        size = " ".join(filesizeformat(path.stat().st_size).split())
        self.stdout.write(_("Backed up to {path} ({size}).").format(path=path, size=size))
        self.stdout.write(_("It holds the server's secrets and every hidden card, so keep it private."))
