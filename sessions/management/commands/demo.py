from itertools import count
from typing import Any
from uuid import uuid4

from django.core.management import CommandParser, call_command
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.management.base import DataCommand
from campaign.management.language import in_command_language
from campaign.models import Campaign, User
from sessions.demo import story
from sessions.demo.playing import play_demo
from sessions.management.owners import add_user_option, owner_called


class Command(DataCommand):
    help = "Add a sample campaign, with legends, scars and a game in progress."

    def add_arguments(self, parser: CommandParser) -> None:
        add_user_option(parser)

    @in_command_language
    def handle(self, *args: Any, user: str | None, **options: Any) -> None:
        # This may be the first command that a new installation runs.
        call_command("migrate", verbosity=0)
        owner = owner_called(user)
        with transaction.atomic():
            campaign = play_demo(owner, _free_name()) if owner else _play_unowned()
        reader = (
            _("Sign in as {owner} to see it.").format(owner=owner)
            if owner
            else _("The server's first account, and any staff, will see it.")
        )
        sessions = campaign.sessions.count()
        added = ngettext(
            "Added “{campaign}”, with {count} session.", "Added “{campaign}”, with {count} sessions.", sessions
        )
        self.stdout.write(f"{added.format(campaign=campaign, count=sessions)} {reader}")


def _free_name() -> str:
    first = _(story.NAME)
    names = (first if number == 1 else f"{first} {number}" for number in count(1))
    return next(name for name in names if not Campaign.objects.filter(name=name).exists())


def _play_unowned() -> Campaign:
    """Play the demo as a temporary user. If that account stayed, the page for the first account would be closed."""
    stand_in = User.objects.create_user(uuid4().hex)
    campaign = play_demo(stand_in, _free_name(), stand_in=True)
    stand_in.memberships.all().delete()
    stand_in.delete()
    return campaign
