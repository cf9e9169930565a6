"""The one lock that a write takes."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import connection, transaction

from campaign.models import Campaign
from engine.refusals import Refusal

_FIND = f"SELECT 1 FROM {Campaign._meta.db_table} WHERE id = %s"


@contextmanager
def locked(campaign_id: UUID) -> Iterator[None]:
    """A transaction in which nobody else writes to this campaign. It may be nested.

    What was read before it may be stale: check permissions and read what you change inside it.
    """
    with transaction.atomic():
        # Every move comes through here, and building this query with the ORM costs several times more than running it.
        # SQLite has no row locks; its IMMEDIATE transaction has already shut out other writers.
        sql = f"{_FIND} FOR UPDATE" if connection.features.has_select_for_update else _FIND
        with connection.cursor() as cursor:
            cursor.execute(sql, [campaign_id.hex])
            if cursor.fetchone() is None:
                raise Refusal("campaign_deleted", "This campaign has been deleted.")
        yield
