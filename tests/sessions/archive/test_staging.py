"""An archive goes in by many short transactions. Until the last, nobody can see it, and after a failure it is gone."""

import os
import signal
import subprocess
import sys

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError, connection
from django.urls import reverse
from django.utils import timezone

from api.services import create_token
from campaign.models import Campaign, Player, User
from campaign.services import add_player
from deploy.stack import WebServer
from sessions import archive
from sessions.archive.staging import ABANDONED_AFTER
from sessions.verifying import verify
from tests.fronteira.backups.looking import query
from tests.released.kept import row_counts
from tests.sessions.archive.kept import KEPT, exported, imported, kept
from tests.sessions.nights import refused

pytestmark = pytest.mark.django_db(transaction=True)


def before_the_tallies(act):
    """Do something in the middle of an import, when its sessions are in and no transaction is open."""
    done = []

    def wrapper(execute, sql, *details):
        if sql.startswith("SELECT") and '"game_sessions_tally"."key"' in sql and not done:
            done.append(act)
            act()
        return execute(sql, *details)

    return connection.execute_wrapper(wrapper)


def test_others_write_during_an_import_and_see_nothing_of_it(owner, campaign, staff, staff_client, at_once):
    token = {"Authorization": f"Bearer {create_token(staff, name='Bot')[1]}"}
    lists = ["campaign_campaign", "campaign_player", "characters_character", "game_sessions_session"]
    pages = [reverse("campaigns"), "/api/v1/campaigns/", reverse("admin:characters_character_add")]
    pages += [reverse(f"admin:{it}_changelist") for it in lists]
    name, seen = kept()["campaign"]["name"], []

    def look():
        add_player(owner, campaign, "Newcomer")
        assert list(verify()) == []
        shown = [page for page in pages if name in staff_client.get(page, headers=token).text]
        return Player.objects.count(), shown

    with before_the_tallies(lambda: seen.extend(at_once(look))):
        imported(owner, kept())

    assert seen == [(1 + len(kept()["players"]), [])]
    assert len([page for page in pages if name in staff_client.get(page, headers=token).text]) >= 6


def test_the_api_stores_outside_its_receipts_transaction_and_only_once(client, owner):
    headers, inside = {"Authorization": f"Bearer {create_token(owner, name='Bot')[1]}", "Idempotency-Key": "a"}, []
    for _ in range(2):
        with before_the_tallies(lambda: inside.append(connection.in_atomic_block)):
            answer = client.post("/api/v1/archives/", KEPT.read_bytes(), "application/json", headers=headers)
        assert answer.json()["id"] == str(Campaign.objects.get().pk)
    assert inside == [False]


def fail():
    raise DatabaseError("database or disk is full")


@pytest.mark.parametrize(
    ("mishap", "error"), [(fail, DatabaseError), (lambda: User.objects.update(is_active=False), PermissionDenied)]
)
def test_an_import_that_fails_leaves_no_row(owner, mishap, error):
    before = row_counts()
    with before_the_tallies(mishap), pytest.raises(error):
        imported(owner, kept())
    assert row_counts() == before


def test_only_an_import_that_has_stood_still_is_discarded(owner):
    with before_the_tallies(archive.discard_abandoned):
        assert exported(owner, imported(owner, kept())) == kept()
    before = row_counts()

    def sleep_through_a_sweep():
        Campaign.hidden.update(hidden_at=timezone.now() - ABANDONED_AFTER)
        archive.discard_abandoned()

    with before_the_tallies(sleep_through_a_sweep), refused("campaign_deleted"):
        imported(owner, kept())
    assert row_counts() == before


KILLED_IMPORT = f"""
import os, django
django.setup()
from django.core.management import call_command
from django.db import connection
def kill(execute, sql, *details):
    if sql.startswith('INSERT INTO "game_sessions_tally"'):
        os.kill(os.getpid(), {signal.SIGKILL.value})
    return execute(sql, *details)
call_command("createsuperuser", username="rosa", email="", interactive=False)
with connection.execute_wrapper(kill):
    call_command("import_campaign", {str(KEPT)!r})
"""


@pytest.mark.once
def test_what_a_killed_import_left_is_hidden_and_then_cleared_by_the_server(tmp_path, with_tables):
    web, file = WebServer(with_tables(tmp_path)), tmp_path / "data" / "fronteira.sqlite3"
    env = web.env | {"DJANGO_SETTINGS_MODULE": "fronteira.settings", "PYTHONPATH": os.pathsep.join(sys.path)}
    killed = subprocess.run([sys.executable, "-c", KILLED_IMPORT], env=env, capture_output=True, check=False)
    assert killed.returncode == -signal.SIGKILL, killed.stderr

    def rows():
        tables = (it for app in ("campaign", "characters", "game_sessions") for it in apps.all_models[app].values())
        return {it.__name__ for it in tables if query(file, f"SELECT 1 FROM {it._meta.db_table}")}

    assert {"Campaign", "Session", "Entry"} < rows()
    assert "0 campaigns and 0 sessions" in web.manage("verify")

    query(file, "UPDATE campaign_campaign SET hidden_at = datetime(hidden_at, '-11 minutes')")
    with web:
        web.wait_until(lambda: rows() == {"User"})
