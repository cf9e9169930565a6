from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser, call_command
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.management.base import DataCommand
from campaign.management.language import in_command_language
from engine.core.refusals import Refusal
from sessions import archive
from sessions.management.owners import add_user_option, owner_called


class Command(DataCommand):
    help = "Make a new campaign from an archive of any size."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the archive")
        add_user_option(parser)

    @in_command_language
    def handle(self, *, file: Path, user: str | None, **options: Any) -> None:
        # This may be the first command that a new installation runs.
        call_command("migrate", verbosity=0)
        owner = owner_called(user)
        if owner is None:
            raise CommandError(
                _("A campaign needs an owner. Name an account with --user, or run createsuperuser first.")
            )
        try:
            with file.open("rb") as opened:
                campaign = archive.import_campaign(owner, opened, limited=False)
        except OSError as error:
            reason = error.strerror or _("it is not a plain file")
            raise CommandError(_("Cannot read {file}: {reason}.").format(file=file, reason=reason)) from None
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        count = campaign.sessions.count()
        imported = ngettext(
            "Imported “{campaign}” for {owner}, with {count} session: {id}",
            "Imported “{campaign}” for {owner}, with {count} sessions: {id}",
            count,
        )
        self.stdout.write(imported.format(campaign=campaign, owner=owner, count=count, id=campaign.pk))
