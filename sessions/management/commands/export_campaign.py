import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _

from campaign.management.base import DataCommand
from campaign.management.language import in_command_language
from campaign.models import Campaign, User
from engine.core.names import name_key
from sessions import archive


class Command(DataCommand):
    help = "Write a campaign's archive: everything but accounts, secrets and hidden cards."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", help="its name or id")
        parser.add_argument("file", nargs="?", help="a new file, or - for standard output (default: NAME-DATE.json)")

    @in_command_language
    def handle(self, *, campaign: str, file: str | None, **options: Any) -> None:
        found = _find(campaign)
        # Whoever can run this can read the database, so they count as staff.
        with archive.export_campaign(User(is_staff=True), found) as written:
            if file == "-":
                shutil.copyfileobj(written, sys.stdout.buffer)
                return
            path = Path(file or archive.file_name(found))
            try:
                with path.open("xb") as out:
                    shutil.copyfileobj(written, out)
            except OSError as error:
                raise CommandError(
                    _("Cannot write {path}: {reason}.").format(path=path, reason=error.strerror)
                ) from None
        self.stdout.write(_("Wrote “{campaign}” to {path}.").format(campaign=found, path=path))


def _find(wanted: str) -> Campaign:
    campaigns = list(Campaign.objects.all())
    found = [it for it in campaigns if name_key(it.name) == name_key(wanted)]
    with suppress(ValueError):
        found = [it for it in campaigns if it.pk == UUID(wanted)] or found
    if len(found) == 1:
        return found[0]
    choices = "".join(f"\n  {it.pk}  {it.name}" for it in found or campaigns)
    problem = (
        _("Several campaigns are called “{name}”.").format(name=wanted)
        if found
        else _("No campaign is called “{name}”.").format(name=wanted)
    )
    raise CommandError(problem + choices)
