"""Streams on a `serve` of its own, which shares only the test database, and perhaps Redis, with the test."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import httpx
import pytest
import redis
from django.db import connection

from api.services import create_token
from campaign import relay, sharing
from campaign.rate_limits import Counts
from campaign.services import change_campaign
from sessions.done import say_done
from sessions.guests.services import make_link
from sessions.services import play


class Redis:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.folder, self.url = folder, f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True)
        assert any("Ready to accept" in line for line in self.process.stdout)

    def stop(self):
        self.process.kill()
        self.process.communicate()

    def wait_for_a_subscriber(self):
        with redis.Redis.from_url(self.url) as client:
            for _ in range(400):
                if client.pubsub_numsub(relay.CHANNEL)[0][1]:
                    return
                time.sleep(0.05)
        pytest.fail("Nobody subscribed.")


@pytest.fixture
def redis_server(settings, tmp_path):
    if shutil.which("redis-server") is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("This test needs redis-server on PATH. On Debian: sudo apt install redis-server")
    server = Redis(tmp_path)
    server.start()
    settings.REDIS_URL = server.url
    yield server
    server.stop()


@pytest.fixture
def serve(settings, tmp_path, session, link, connect):
    """Starts the server, and gives it with a function that opens the share link's stream there."""
    started = []

    def serve(*, poll_seconds):
        (tmp_path / "polling.py").write_text(
            f"from fronteira.settings import *\nSTREAM_POLL_SECONDS = {poll_seconds}\nLOG_REQUESTS = False"
        )
        name = connection.settings_dict["NAME"]
        if connection.vendor == "sqlite":
            database = f"sqlite:///{name}"
        else:
            database = urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()
        process = subprocess.Popen(
            [sys.executable, settings.BASE_DIR / "manage.py", "serve", "--port", "0", "--settings", "polling"],
            env=os.environ | {"DATABASE_URL": database, "REDIS_URL": settings.REDIS_URL, "PYTHONPATH": str(tmp_path)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        started.append(process)
        port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1])
        process.url = f"http://127.0.0.1:{port}/api/v1/"
        return process, lambda: connect(port, f"/api/v1/sessions/{session.pk}/stream/?share={link}", {}).caught_up()

    yield serve
    for process in started:
        process.kill()
        process.communicate()


def stop(process, how):
    process.send_signal(how)
    return process.communicate(timeout=20)[0]


def test_without_redis_another_process_is_heard_by_polling(serve, session, owner, campaign):
    process, follow = serve(poll_seconds=0.1)
    stream = follow()

    play(owner, session, "note Dusk")
    assert stream.next()["id"] == 2
    play(owner, session, "test Ash\ndifficulty 2C\ndeal Ash 9H\nAsh stands")
    assert stream.next()["id"] == 3
    for change, kind in (
        (lambda: say_done(owner, session, 1), "done"),
        (lambda: change_campaign(owner, campaign, show_odds=False), "state"),
        (lambda: make_link(owner, session, campaign.players.get(name="Mae")), "state"),
    ):
        change()
        told = stream.next()
        assert (told["kind"], told["id"]) == (kind, None)
    sharing.revoke_share_link(owner, campaign)
    assert stream.next() is None
    assert stop(process, signal.SIGINT) == ""


def test_a_game_with_the_apps_deck_outlives_its_server(serve, owner, campaign):
    def post(route, body):
        return client.post(process.url + route, json=body).raise_for_status().json()

    process, _ = serve(poll_seconds=3600)
    with httpx.Client(
        headers={"Authorization": f"Bearer {create_token(owner, 'tests')[1]}"}, trust_env=False
    ) as client:
        started = post(f"campaigns/{campaign.pk}/sessions/", {"deck": "app", "log": "seat Di JH\nseat Mae QD"})
        route = f"sessions/{started['id']}/"
        post(f"{route}moves/", {"text": "shootout Di, Mae"})
        post(f"{route}moves/", {"moves": [{"type": "difficulty"}]})
        before = post(f"{route}moves/", {"moves": [{"type": "look", "seat": 0}]})["table"]

        stop(process, signal.SIGKILL)
        process, _ = serve(poll_seconds=3600)

        assert client.get(process.url + route).json()["table"] == before
        post(f"{route}moves/", {"moves": [{"type": "peek", "seat": 0, "bury": False}]})
        dealt = post(f"{route}moves/", {"moves": [{"type": "deal", "seat": 0}]})
    assert next(it["card"] for it in dealt["events"] if it["type"] == "dealt") == before["peeked"]


def test_through_redis_and_its_loss_and_return_to_sigterm(redis_server, serve, session, owner):
    process, follow = serve(poll_seconds=3600)
    stream = follow()
    redis_server.wait_for_a_subscriber()

    play(owner, session, "test Ash\ndifficulty 2C\ndeal Ash 9H\nAsh stands")
    assert stream.next()["id"] == 2
    say_done(owner, session, 1)
    assert stream.next()["kind"] == "done"

    redis_server.stop()
    assert "until Redis is back" in process.stdout.readline()
    for revision in (3, 4):
        play(owner, session, "note By polling")
        assert stream.next()["id"] == revision

    redis_server.start()
    redis_server.wait_for_a_subscriber()
    for revision in (5, 6):
        play(owner, session, "note By Redis again")
        assert stream.next()["id"] == revision

    assert stop(process, signal.SIGTERM) == ""
    assert stream.next() is None


def test_moves_and_their_own_servers_streams_go_on_while_redis_hangs(redis_server, follow, session, owner):
    stream = follow(owner).caught_up()
    redis_server.process.send_signal(signal.SIGSTOP)

    for revision in (2, 3):
        play(owner, session, "note Dusk")
        assert stream.next()["id"] == revision


def test_rate_limits_are_shared_through_redis_and_outlast_it(redis_server):
    here, there, ages = Counts(redis_server.url), Counts(redis_server.url), 10**10

    def shared(caller):
        """One side uses up the limit, and the other learns of it long before it could have by counting alone."""
        assert not any(here.add(caller, 1000, ages) for _ in range(1000))
        return any(time.sleep(0.05) or there.add(caller, 1000, ages) for _ in range(400))

    assert shared("bot")

    redis_server.process.send_signal(signal.SIGSTOP)
    assert [bool(here.add("while it hangs", 2, ages)) for _ in range(3)] == [False, False, True]
    redis_server.stop()
    assert [bool(here.add("while it is down", 2, ages)) for _ in range(3)] == [False, False, True]

    redis_server.start()
    assert shared("overlay")
