from concurrent.futures import ThreadPoolExecutor

from benchmarks.club import load
from deploy.stack import WebServer


def test_the_load_counts_what_arrives_and_what_does_not(tmp_path, monkeypatch, with_tables):
    monkeypatch.setattr(load, "PACE", 0.05)
    with WebServer(with_tables(tmp_path)) as web, ThreadPoolExecutor(1) as thread:
        groups = load.seed(web, 2)
        groups[0].tokens[-1] = "revoked"
        # After a browser test, Playwright's event loop is running on this thread.
        tally = thread.submit(load.play, web, groups, moves=3).result()

    assert (tally.moves, tally.missed, len(tally.delays)) == (6, 3, 27)
    assert tally.errors
    assert all("401" in error for error in tally.errors)
