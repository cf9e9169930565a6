"""What a stored move costs, early and late in a game and in a campaign: python -m benchmarks.record

It works in a test database of its own, on SQLite or on the server that DATABASE_URL names.
"""

import os
import statistics
import time
from collections.abc import Callable

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.test.utils import CaptureQueriesContext, setup_databases, teardown_databases  # noqa: E402

from campaign.locking import locked  # noqa: E402
from campaign.models import Campaign, User  # noqa: E402
from campaign.services import create_campaign  # noqa: E402
from engine.cards import Card  # noqa: E402
from engine.moves import Hit  # noqa: E402
from sessions import services  # noqa: E402
from sessions.models import Session  # noqa: E402

ROUNDS = 100
SEATS = "status: playing\nmarshal: Rosa\nseat Ash JS\nseat Mae QD\nseat Bo KH\nseat Cy JC\n"
QUIET_SCENE = "test\ndifficulty K\nAsh: 2\nMae: 3\nBo: 4\nCy: 5\nsettle\nreshuffle\n"
DEALT = "test\ndifficulty K\ndeal Ash 6, Mae 3, Bo 4, Cy 5\n"

Job = Callable[[], object]
Case = tuple[Job, Job]  # what is timed, and what puts things back


def answer(user: User, session: Session, given: services.Given) -> object:
    return services.play(user, session, given).view.as_json()


def hit_after(user: User, scenes: int) -> Case:
    campaign = create_campaign(user, name="Hits")
    session = services.import_log(user, campaign, SEATS + QUIET_SCENE * scenes + DEALT).session
    hit = [Hit(seat=0, card=Card.parse("2"))]
    return lambda: answer(user, session, hit), lambda: services.undo(user, session)


def win_after(user: User, nights: int) -> Case:
    campaign = create_campaign(user, name="Wins")
    for _ in range(nights):
        services.import_log(user, campaign, SEATS + "ruling Mae wins")
    sessions: list[Session] = []

    def start() -> None:
        sessions.append(services.import_log(user, campaign, SEATS + QUIET_SCENE * 5).session)

    start()
    return lambda: answer(user, sessions.pop(), "ruling Mae wins"), start


def bare_write(user: User) -> Case:
    campaign = create_campaign(user, name="Bare")

    def write() -> None:
        with locked(campaign.pk):
            Campaign.objects.create(name="One row")

    return write, lambda: None


def measure(cases: dict[str, Case]) -> None:
    """The cases take turns, so that a busy moment on the machine falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(ROUNDS):
        for name, (job, put_back) in cases.items():
            start = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - start)
            put_back()
    for name, (job, _) in cases.items():
        with CaptureQueriesContext(connection) as captured:
            job()
        queries = sum(query["sql"] not in ("BEGIN", "BEGIN IMMEDIATE", "COMMIT") for query in captured)
        print(f"{name:<40}{statistics.median(times[name]) * 1000:6.2f} ms {queries:3} queries")


def main() -> None:
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    try:
        user = User.objects.create_user("rosa")
        print(f"{connection.display_name}, median of {ROUNDS}; each move includes the session as JSON")
        measure(
            {
                "a bare locked insert": bare_write(user),
                "a hit in the first scene": hit_after(user, 0),
                "a hit after 30 scenes": hit_after(user, 30),
                "a winning move after 50 sessions": win_after(user, 50),
                "a winning move after 1,000 sessions": win_after(user, 1000),
            }
        )
    finally:
        teardown_databases(databases, verbosity=0)


if __name__ == "__main__":
    main()
