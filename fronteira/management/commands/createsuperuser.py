"""Django's `createsuperuser` command, made to work on a new database."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from campaign.management.base import DataCommand
from fronteira import database


class Command(DataCommand, createsuperuser.Command):
    help = "Make an account that may use the admin."

    def execute(self, *args: Any, **options: Any) -> str | None:
        # This may be the first command that a new installation runs. An upgrade is left to `serve`.
        if database.is_new():
            database.migrate()
        return super().execute(*args, **options)
