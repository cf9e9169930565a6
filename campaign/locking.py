"""The one lock that a write takes."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from campaign.models import Campaign
from campaign.prepared import Select, slot
from engine.refusals import Refusal

# SQLite has no row locks; its IMMEDIATE transaction has already shut out other writers.
_LOCK = Select(lambda: Campaign.objects.select_for_update().filter(pk=slot(Campaign, "pk")).only("pk").order_by())


@contextmanager
def locked(campaign_id: UUID) -> Iterator[None]:
    """A transaction in which nobody else writes to this campaign. It may be nested.

    What was read before it may be stale: check permissions and read what you change inside it.
    """
    with transaction.atomic():
        if not _LOCK.exists(pk=campaign_id):
            raise Refusal("campaign_deleted", "This campaign has been deleted.")
        yield
