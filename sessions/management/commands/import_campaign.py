from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from campaign.models import User
from engine.refusals import Refusal
from sessions import archive


class Command(BaseCommand):
    help = "Make a new campaign from an archive."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the archive")
        parser.add_argument("--user", metavar="NAME", help="the account that owns it (default: the first superuser)")

    def handle(self, *, file: Path, user: str | None, **options: Any) -> None:
        # This may be the first command that a new installation runs.
        call_command("migrate", verbosity=0)
        owner = _owner(user)
        try:
            with file.open("rb") as opened:
                campaign = archive.import_campaign(owner, opened)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror or 'it is not a plain file'}.") from None
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        self.stdout.write(
            f"Imported “{campaign}” for {owner}, with {campaign.sessions.count()} sessions: {campaign.pk}"
        )


def _owner(username: str | None) -> User:
    wanted = {"is_superuser": True} if username is None else {"username": username}
    owner = User.objects.filter(is_active=True, **wanted).order_by("pk").first()
    if owner is not None:
        return owner
    if username is None:
        raise CommandError("A campaign needs an owner. Name an account with --user, or run createsuperuser first.")
    raise CommandError(f"There is no account called “{username}”.")
