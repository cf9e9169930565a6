"""A part fails under a running server, which is never restarted."""

import re

import httpx
import pytest

from tests.faults.club import Follower, Game, eventually, hears_of
from tests.sessions.nights import MAE_WINS

pytestmark = pytest.mark.once

DUSK, WIN = {"text": "note Dusk"}, {"text": MAE_WINS}


@pytest.fixture
def sign_in():
    with httpx.Client(trust_env=False, timeout=60) as visitor:

        def sign_in(web):
            visitor.base_url = web.url
            token = re.search(r'csrfmiddlewaretoken" value="(\w+)', visitor.get("/sign-in/").text)[1]
            form = {"username": "rosa", "password": "rosa-password", "csrfmiddlewaretoken": token}
            assert visitor.post("/sign-in/", data=form).status_code == 302
            return visitor

        yield sign_in


def refusal(answer):
    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "2")
    return answer.json()["code"]


def try_to_win(game):
    return game.club.http.post(f"{game.route}moves/", json=WIN, headers={"Idempotency-Key": "win"})


# The first worker never sweeps, so only a task that came through Redis can bring the first message.
@pytest.mark.parametrize("hosted", [{"SWEEP_SECONDS": "600"}], indirect=True)
def test_a_killed_worker_and_a_stopped_redis_stop_no_move_and_lose_no_message(hosted, receiver, sign_in):
    club, bot = hosted.club, receiver("hang")
    club.subscribe(bot)
    game = Game(club)
    follower, cut_short = Follower(game), bot.next()

    hosted.worker.kill()
    hosted.redis.stop()
    game.play(DUSK)
    game.play(WIN)
    follower.catches_up()
    assert sign_in(hosted.web).get(f"/{club.route}").status_code == 200
    assert not club.setbacks

    hosted.worker.env["SWEEP_SECONDS"] = "0.1"
    hosted.worker.start()
    assert bot.next().headers["webhook-id"] == cut_short.headers["webhook-id"]
    assert bot.next().json["type"] == "session.finished"

    hosted.redis.start()
    hears_of(bot, [Game(club)])
    assert hosted.worker.stop() == 0


def test_postgresql_stops_in_the_middle_of_play_and_comes_back(hosted, receiver, sign_in):
    club, bot, visitor = hosted.club, receiver(), sign_in(hosted.web)
    club.subscribe(bot)
    quiet = Game(club)
    follower = Follower(quiet)

    with club.playing("physical", "app", "physical") as (games, wait_for_moves):
        wait_for_moves(15)
        hosted.postgres.stop()
        assert refusal(try_to_win(quiet)) == "database_down"
        assert refusal(club.http.get(f"{quiet.route}stream/")) == "database_down"
        for path in (f"/{club.route}", "/nowhere/"):
            page = visitor.get(path)
            assert (page.status_code, page.headers["Retry-After"]) == (503, "2")
            assert "The database does not answer." in page.text
        hosted.postgres.start()
        wait_for_moves(15)

    quiet.play(WIN, key="win")
    follower.catches_up()
    eventually(lambda: visitor.get(f"/{club.route}").status_code == 200)
    club.check([quiet, *games])
    hears_of(bot, [quiet, *games])
    assert "The database does not answer." in hosted.web.output


def test_the_disk_refuses_postgresql_a_write(hosted, receiver, full_disk):
    club, bot = hosted.club, receiver()
    club.subscribe(bot)
    game = Game(club)
    follower = Follower(game)

    with full_disk(hosted.postgres):
        assert refusal(try_to_win(game)) == "database_down"
        # It cannot write its log, nor then recover, and so it gives up.
        eventually(lambda: not hosted.postgres.is_running)
    hosted.postgres.start()

    game.play(WIN, key="win")
    follower.catches_up()
    club.check([game])
    hears_of(bot, [game])


def test_the_disk_refuses_sqlite_a_write(one_process, receiver, full_disk, sign_in):
    club, web, bot = one_process.club, one_process.web, receiver()
    club.subscribe(bot)
    game, visitor = Game(club), sign_in(web)
    follower = Follower(game)

    with full_disk(web):
        assert [refusal(try_to_win(game)) for _ in range(3)] == ["disk_refused"] * 3
        assert club.once("GET", game.route)["revision"] == 1
        # This one is too large to be kept in memory.
        upload = visitor.post(f"/{club.route}people/", files={"file": bytes(3_000_000)})
        assert upload.status_code == 503
        assert "disk is full" in upload.text

    game.play(WIN, key="win")
    follower.catches_up()
    club.check([game])
    hears_of(bot, [game])
    assert web.output.count("disk is full") == 1
    web.manage("verify")
