from benchmarks.club import load
from deploy.stack import WebServer


def test_the_load_counts_what_arrives_and_what_does_not(tmp_path, monkeypatch):
    monkeypatch.setattr(load, "PACE", 0.05)
    with WebServer(tmp_path) as web:
        groups = load.seed(web, 2)
        groups[0].tokens[-1] = "revoked"
        tally = load.play(web, groups, moves=3)

    assert (tally.moves, tally.missed, len(tally.delays)) == (6, 3, 27)
    assert tally.errors
    assert all("401" in error for error in tally.errors)
