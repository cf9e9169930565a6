"""The raw SQL that loads a session gives what the ORM gives."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.db.raw import fetch
from campaign.models import Campaign
from sessions.access import with_membership
from sessions.models import Session
from sessions.store.rows import read_session
from tests.sessions.table.thumbs import TWO
from tests.typed import typed


@pytest.mark.parametrize("header", ["marshal: Vic\n", ""])
def test_every_field_is_as_the_orm_reads_it(night, logger, campaign, header):
    stored = Session.objects.get(pk=night(header + TWO).pk)
    campaign.players.filter(name="Vic" if header else "Mae").update(user=logger)
    Campaign.objects.update(edition="weird", house_rules={"cards": "loose"}, show_odds=False, language="pt-br")

    session, seats, _ = read_session(stored.pk, logger)

    assert typed(session) == typed(stored)
    assert typed(session.campaign) == typed(stored.campaign)
    assert typed(session.marshal) == typed(stored.marshal)
    assert [typed(it) for it in seats] == [typed(it) for it in stored.seats.all()]
    assert [typed(it.player) for it in seats] == [typed(it.player) for it in stored.seats.all()]


def test_a_session_with_nobody_seated_has_no_seats(night, logger):
    stored = night("marshal: Vic\n")

    session, seats, _ = read_session(stored.pk, logger)

    assert (session, session.marshal.name, seats) == (stored, "Vic", [])


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL rightly scans a table of a few rows")
def test_no_table_is_scanned(night, logger):
    pk = night(TWO).pk
    with CaptureQueriesContext(connection) as queries:
        read_session(pk, logger)

    [query] = queries
    plan = [step for *_, step in fetch(f"EXPLAIN QUERY PLAN {query['sql']}")]

    assert len([step for step in plan if step.startswith("SEARCH")]) == 6, plan
    assert not [step for step in plan if step.startswith("SCAN")]


def test_it_reads_only_this_users_membership(night, owner, logger, outsider):
    pk, users = night(TWO).pk, (owner, logger, outsider, None)

    found = [read_session(pk, user).is_owner for user in users]

    assert found == [True, False, None, None]
    assert found == [with_membership(Session.objects.all(), user).get().is_owner for user in users]


def test_an_unknown_session_is_none(owner):
    assert read_session(uuid4(), owner) is None
