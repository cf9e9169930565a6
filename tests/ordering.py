"""A pytest plugin that starts each worker on slow tests, so that none is left to run alone at the end."""

import os
from itertools import groupby

import pytest

# These start servers or other programs, or walk the whole site.
SLOW = (
    "tests/api/clients/", "tests/api/schema/", "tests/benchmarks/", "tests/deploy/", "tests/faults/",
    "tests/fronteira/backups/test_servers", "tests/fronteira/pocket/", "tests/fronteira/test_commands",
    "tests/fronteira/test_database_encoding", "tests/languages/test_pseudo", "tests/sessions/archive/test_both",
    "tests/sessions/demo/", "tests/story/secrets/",
)  # fmt: skip


def is_slow(item):
    return item.nodeid.startswith(SLOW) or "browser" in item.fixturenames


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """`--dist worksteal` gives each worker an equal run of the list, and takes from the end of a run that lags."""
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    if workers == 1:
        return
    runs, quick = [[] for _ in range(workers)], [item for item in items if not is_slow(item)]
    # A folder's tests stay together, since they often share a server.
    slow = sorted(filter(is_slow, items), key=lambda item: item.path)
    for _folder, together in groupby(slow, key=lambda item: item.path.parent):
        min(runs, key=len).extend(together)
    for run in runs:
        room = max(len(items) // workers - len(run), 0)
        run.extend(quick[:room])
        del quick[:room]
    items[:] = [item for run in (*runs, quick) for item in run]
