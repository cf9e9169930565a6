from collections import Counter
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.management.base import DataCommand
from campaign.management.language import in_command_language
from sessions.management.counts import campaigns_and_sessions
from sessions.verifying import State, verify
from sessions.verifying.upgrading import is_migrated


class Command(DataCommand):
    help = "Replay the record, and report any cache or sheet that differs from it. Safe while games are running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--repair", action="store_true", help="rebuild what differs; no finished result changes")

    @in_command_language
    def handle(self, *, repair: bool, **options: Any) -> None:
        name = connection.settings_dict["NAME"]
        found: Counter[State] = Counter()
        try:
            if self.stdout.isatty():
                self.stdout.write(_("Playing every session again. Thousands take a minute or more."))
            _check_database(name)
            for finding in verify(repair=repair):
                self.stdout.write(str(finding))
                found[finding.state] += 1
        except DatabaseError as error:
            raise CommandError(_("Cannot check the database {name}: {error}").format(name=name, error=error)) from None
        campaigns, sessions = campaigns_and_sessions()
        checked = _("Checked {campaigns} and {sessions}.").format(campaigns=campaigns, sessions=sessions)
        if count := found[State.REPAIRED]:
            repaired = ngettext("Repaired {count} difference.", "Repaired {count} differences.", count)
            self.stdout.write(repaired.format(count=count))
        if advice := _advice(found):
            raise CommandError(f"{checked} {advice}")
        self.stdout.write(" ".join([checked, _("Everything agrees with the record.")]))


def _check_database(name: object) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            if cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                message = _("The file {name} is damaged. `fronteira restore` brings back a backup.")
                raise CommandError(message.format(name=name))
    if not is_migrated():
        message = _("The database {name} is empty or from an earlier release. Run `fronteira migrate` first.")
        raise CommandError(message.format(name=name))


def _advice(found: Counter[State]) -> str:
    advice = []
    if stale := found[State.STALE]:
        message = ngettext(
            "`fronteira verify --repair` will put {count} difference right.",
            "`fronteira verify --repair` will put {count} differences right.",
            stale,
        )
        advice.append(message.format(count=stale))
    if damaged := found[State.DAMAGED]:
        message = ngettext(
            "The record is damaged in {count} place, which no repair changes.",
            "The record is damaged in {count} places, which no repair changes.",
            damaged,
        )
        advice += [message.format(count=damaged), _("`fronteira restore` brings back a backup.")]
    return " ".join(advice)
