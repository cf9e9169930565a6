"""Whether a campaign's pages and a game's end slow down as it grows: python -m benchmarks.campaign

It works in a test database of its own, on SQLite or on the server that DATABASE_URL names, and exits 1 on a miss.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection, reset_queries  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext, override_settings, setup_databases, teardown_databases  # noqa: E402
from django.urls import reverse  # noqa: E402

from benchmarks.generate import big_campaign  # noqa: E402
from campaign.models import Campaign, User  # noqa: E402
from characters.cache import stale_careers  # noqa: E402
from characters.models import Character  # noqa: E402
from sessions import hall, services  # noqa: E402
from sessions.models import Session  # noqa: E402

ROUNDS = 25
TINY, SMALL, LARGE = 50, 500, 5000
PAGE_LIMIT, MOVE_LIMIT = 2.0, 1.5
LAST_SCENE = """
status: playing
marshal: Ilya
seat Ash legend "Dead Eye"
seat Mae legend "La Viuda"
seat Bo legend "Tin Cup"
seat Zoë JC
ruling Bo out
"""


@dataclass
class Case:
    """`prepare` is not timed."""

    job: Callable[[], object]
    prepare: Callable[[], object] = lambda: None
    times: list[float] = field(default_factory=list)

    def run(self) -> None:
        self.prepare()
        start = time.perf_counter()
        self.job()
        self.times.append(time.perf_counter() - start)

    def queries(self) -> int:
        self.prepare()
        reset_queries()
        with CaptureQueriesContext(connection) as captured:
            self.job()
        return sum(query["sql"] not in ("BEGIN", "BEGIN IMMEDIATE", "COMMIT") for query in captured)


def visit(client: Client, address: str) -> Case:
    def job() -> None:
        response = client.get(address)
        assert response.status_code == 200, (address, response.status_code)

    return Case(job)


def pages(client: Client, campaign: Campaign) -> dict[str, Case]:
    legend = Character.objects.get(player__campaign=campaign, name="Dead Eye")
    addresses = {
        "the campaign page": reverse("campaign", args=[campaign.pk]),
        "a sheet": reverse("character", args=[legend.pk]),
        "the session list": reverse("session_list", args=[campaign.pk]),
        "the hall": reverse("hall", args=[campaign.pk]),
    }
    return {name: visit(client, address) for name, address in addresses.items()}


def winning_move(owner: User, campaign: Campaign) -> Case:
    waiting: list[Session] = []

    def deal() -> None:
        waiting.append(services.import_log(owner, campaign, LAST_SCENE).session)

    def win() -> None:
        services.play(owner, waiting.pop(), "ruling Mae wins").view.as_json()

    return Case(win, deal)


def compare(name: str, small: Case, large: Case, limit: float) -> bool:
    """The two take turns, so that a busy moment on the machine falls on both alike."""
    for _ in range(ROUNDS):
        small.run()
        large.run()
    short, long = (statistics.median(case.times) * 1000 for case in (small, large))
    few, many = small.queries(), large.queries()
    met = long <= limit * short and few == many
    verdict = "" if met else f"  MISSED: at most {limit} times, with the same queries"
    print(f"{name:<20}{short:7.1f} ms {long:7.1f} ms {long / short:5.2f} times {few:3} and {many:3} queries{verdict}")
    return met


def measure() -> bool:
    owner, client = User.objects.create_user("rosa"), Client()
    client.force_login(owner)
    tiny, small, large = campaigns = [big_campaign(owner, size, played=TINY) for size in (TINY, SMALL, LARGE)]
    print(f"{connection.display_name}, median of {ROUNDS}\nWith {SMALL:,} and {LARGE:,} sessions:")
    on_small, on_large = pages(client, small), pages(client, large)
    met = [compare(name, on_small[name], on_large[name], PAGE_LIMIT) for name in on_small]
    print(f"With {TINY:,} and {LARGE:,} sessions:")
    met.append(compare("a winning move", winning_move(owner, tiny), winning_move(owner, large), MOVE_LIMIT))
    wrong = [it for campaign in campaigns for it in (*hall.stale(campaign), *stale_careers(campaign))]
    if wrong:
        print(f"MISSED: {len(wrong)} cached figures differ from the record")
    return all(met) and not wrong


def main() -> int:
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    try:
        with override_settings(ALLOWED_HOSTS=["testserver"]):
            return 0 if measure() else 1
    finally:
        teardown_databases(databases, verbosity=0)


if __name__ == "__main__":
    sys.exit(main())
