"""An archive goes from SQLite to PostgreSQL and back unchanged, and both give every list in the same order."""

import json
import re

import httpx
import pytest
from django.urls import reverse

from deploy.stack import Postgres, WebServer
from sessions import services
from sessions.store.flags import flags_in
from tests.sessions.archive.kept import exported, imported, kept

RIDERS = ("Zed", "Ash", "Mae", "Ida", "Cy", "Ugo")
OF_ONE_SERVER = re.compile(r'[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|"(updated_)?at":"[^"]+"')
SIGN_UP = """
from django.core.management import call_command
from api.services import create_token
from campaign.models import User
call_command("migrate", verbosity=0)
print(create_token(User.objects.create_superuser("rosa"), "Test")[1])
"""
OF_CAMPAIGN = ("players", "characters", "sessions", "flags", "changes", "standings", "marshals", "hall")
OF_EACH = {"players": ("rivals",), "characters": ("ledger",), "sessions": ("moves", "events", "changes", "log")}


def docs_night(day, riders=RIDERS):
    """Each night writes other stats, so an earlier one flags every seat of a later one."""
    seats = (f'seat "{it} II" legend "Doc" clubs carogna {day} vendetta 1\n' for it in riders)
    return f"date: 2031-01-0{day}\n{''.join(seats)}end"


def flag_a_whole_table(owner, campaign):
    for day in (3, 2):
        services.import_log(owner, campaign, docs_night(day))


def test_a_nights_flags_come_in_the_order_of_its_seats(owner, campaign):
    flag_a_whole_table(owner, campaign)
    services.import_log(owner, campaign, docs_night(1, RIDERS[::2]))
    assert [flag.player for flag in flags_in(campaign)] == [f"{it} II" for it in (*RIDERS[::2], *RIDERS)]


@pytest.mark.parametrize(("order", "marshals"), [("3", ["None", "Vic"]), ("-3", ["Vic", "None"])])
def test_the_admin_sorts_an_empty_cell_first(owner, campaign, staff_client, order, marshals):
    for marshal in ("Vic", ""):
        services.start_session(owner, campaign, marshal=marshal)
    page = staff_client.get(reverse("admin:game_sessions_session_changelist"), {"o": order})
    assert [str(session.marshal) for session in page.context["cl"].result_list] == marshals


def take_in(web, archive):
    """The campaign's archive from that server, and all of its lists, without ids and times."""
    headers = {"Authorization": f"Bearer {web.manage('shell', '-v0', '-c', SIGN_UP).strip()}"}
    with web, httpx.Client(base_url=f"{web.url}/api/v1/", headers=headers, trust_env=False, timeout=60) as client:

        def get(route):
            return client.get(route).raise_for_status()

        new = client.post("archives/", content=archive, headers={"Content-Type": "application/json"})
        campaign = f"campaigns/{new.raise_for_status().json()['id']}"
        archive = get(f"{campaign}/archive/").content
        # PostgreSQL moves each row that is changed.
        client.post(f"{campaign}/sessions/", json={"log": docs_night(1, RIDERS[::2])}).raise_for_status()
        routes = [f"{campaign}/{it}/" for it in OF_CAMPAIGN]
        for kind, lists in OF_EACH.items():
            routes += [
                f"{kind}/{row['id']}/{it}/" for row in get(f"{campaign}/{kind}/").json()["results"] for it in lists
            ]
        return archive, [OF_ONE_SERVER.sub("", get(route).text) for route in routes]


@pytest.mark.once
def test_an_archive_goes_to_postgres_and_back(owner, tmp_path, with_tables):
    flag_a_whole_table(owner, campaign := imported(owner, kept()))
    data = exported(owner, campaign)

    first, on_sqlite = take_in(WebServer(with_tables(tmp_path / "first")), json.dumps(data))
    with Postgres(fsync=False) as postgres:
        second, on_postgres = take_in(WebServer(tmp_path / "second", {"DATABASE_URL": postgres.url}), first)

    assert second == first
    assert exported(owner, imported(owner, second)) == data
    assert on_postgres == on_sqlite
