"""SIGKILL while several tables write. SOAK_KILLS=50 makes it a soak."""

import os
import time
from random import Random

import pytest

from tests.faults.club import hears_of

pytestmark = pytest.mark.once

KILLS = int(os.environ.get("SOAK_KILLS", "2"))


@pytest.mark.parametrize("way", ["one_process", "hosted"])
def test_every_acknowledged_move_is_there_once(way, request, receiver):
    site, bot, rng = request.getfixturevalue(way), receiver(), Random(7)
    club = site.club
    club.subscribe(bot)

    with club.playing("physical", "app", "physical", "app") as (games, wait_for_moves):
        for _ in range(KILLS):
            wait_for_moves(rng.randint(20, 60))
            time.sleep(rng.uniform(0, 0.02))  # or it would always fall just after an answer
            site.web.kill()
            site.web.start()
        while {game.view["deck_kind"] for game in games if game.finished} != {"physical", "app"}:
            wait_for_moves(1)

    assert club.setbacks["no answer"] >= KILLS
    club.check(games)
    hears_of(bot, games)
    site.web.manage("verify")
    moves, finished = sum(game.view["revision"] for game in games), sum(game.finished for game in games)
    print(f"\n{way}: {KILLS} kills, {moves} revisions, {finished} games finished, {dict(club.setbacks)}")
