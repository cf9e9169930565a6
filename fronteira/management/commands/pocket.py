"""The `pocket` command."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser
from django.utils.translation import gettext as _

from campaign.management.language import in_command_language
from fronteira.backups.files import failing_as
from fronteira.pocket.downloads import download, find_programs
from fronteira.pocket.runtime import runtime_files
from fronteira.pocket.site import site_files
from fronteira.pocket.writing import check_folder, write_site


class Command(BaseCommand):
    help = "Build the pocket table, which logs a night on a phone with no server in reach. It needs Node.js and pip."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", nargs="?", type=Path, help="where to write a copy for another HTTPS host")

    @in_command_language
    def handle(self, *, folder: Path | None, **options: Any) -> None:
        folder = folder and Path(folder).expanduser().absolute()
        folders = [*filter(None, [folder]), settings.POCKET_DIR]
        with failing_as(_("Cannot build the pocket table")), TemporaryDirectory() as work:
            for each in folders:
                check_folder(each)
            programs = find_programs()
            self.stdout.write(_("Fetching Pyodide and the libraries…"))
            downloads = download(programs, Path(work))
            self.stdout.write(_("Compiling…"))
            files = site_files(runtime_files(programs, downloads, Path(work)))
            for each in folders:
                write_site(files, each)
        if folder:
            self.stdout.write(_("The pocket table is in {path}. Put that folder on an HTTPS host.").format(path=folder))
        self.stdout.write(_("This server has it at /pocket/. A phone can install it only over HTTPS."))
