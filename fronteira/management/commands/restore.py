"""The `restore` command."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.management.base import DataCommand
from campaign.management.language import in_command_language
from engine.advancement.lines import date_in_figures
from fronteira import backups


class Command(DataCommand):
    help = "Replace everything on this server with a backup, from either database. Stop the server first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help=f"a backup, such as one of those in {settings.DATA_DIR}/backups")
        parser.add_argument("--noinput", "--no-input", action="store_false", dest="interactive", help="do not ask")

    @in_command_language
    def handle(self, *, file: Path, interactive: bool, **options: Any) -> None:
        backups.require_nothing_running()  # Fail early, before the slow check and the question.
        with backups.staged(Path(file).expanduser()) as backup:
            self.stdout.write(_found_sound(file, backup))
            if interactive and not _agreed():
                raise CommandError(_("Nothing was changed. To restore, answer yes, or add --noinput."))
            restored = backups.replace_with(backup)
        if restored.kept:
            self.stdout.write(_("What was there is kept in {kept}").format(kept=restored.kept))
        if not restored.same_key:
            self.stdout.write(_about_the_key(backup), self.style.WARNING)
        self.stdout.write(_("Restored. Start Fronteira again."))


def _found_sound(file: Path, backup: backups.Staged) -> str:
    if backup.note is None:
        return _("{file} is sound: {contents}.").format(file=file, contents=backup.contents)
    made = timezone.localtime(backup.note.made_at)
    date, time = date_in_figures(made.date()), made.strftime("%H:%M")
    return _("{file} is sound, made on {date} at {time}: {contents}.").format(
        file=file, date=date, time=time, contents=backup.contents
    )


def _agreed() -> bool:
    kind, name = connection.display_name, connection.settings_dict["NAME"]
    question = _(
        "It will replace everything in the {kind} database {name}, of which a copy is kept. Type yes to go on:"
    ).format(kind=kind, name=name)
    try:
        answer = input(f"{question} ")
    except (EOFError, KeyboardInterrupt):
        return False
    # Translators: each way of typing the answer yes, with | between them.
    return answer.strip().lower() in ("yes", "y", *pgettext("typed at a prompt", "yes|y").split("|"))


def _about_the_key(backup: backups.Staged) -> str:
    if backup.note is None:
        advice = _(
            "A plain database holds no secret key. If it is from another server, copy that one's secret_key file."
        )
    elif backup.note.secret_key:
        advice = _("Unset FRONTEIRA_SECRET_KEY, or set it to the backup's key, now in {folder}/secret_key.").format(
            folder=settings.DATA_DIR
        )
    else:
        advice = _("Set FRONTEIRA_SECRET_KEY as it was on the server that was backed up.")
    warning = _("With another key, everyone must sign in again and guest links must be handed out again.")
    return f"{advice} {warning}"
