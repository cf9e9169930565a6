"""Several web workers and a Celery worker, on their own PostgreSQL and Redis."""

import json
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from types import SimpleNamespace

import httpx
import pytest

from deploy.stack import CeleryWorker, Postgres, Redis, WebServer
from tests.deploy.visitor import create_rosa, post, quick_settings, revisions, start_a_game, take_a_token


def client_of(web):
    return httpx.Client(base_url=web.url, trust_env=False, timeout=30)


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    """Two machines, which start at the same moment on an empty database. One has two workers."""
    folder = tmp_path_factory.mktemp("hosted")
    with ExitStack() as started:
        postgres, redis = started.enter_context(Postgres(fsync=False)), started.enter_context(Redis(folder))
        env = quick_settings(folder) | {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        env |= {"FRONTEIRA_SECRET_KEY": "the same on both", "FRONTEIRA_WEBHOOKS_ALLOW_PRIVATE": "true"}
        both = [WebServer(folder / "one", env), WebServer(folder / "two", env, workers=2)]
        with ThreadPoolExecutor() as pool:
            list(pool.map(started.enter_context, both))
        create_rosa(both[0])
        api = started.enter_context(client_of(both[0]))
        take_a_token(api)
        yield SimpleNamespace(single=both[0], several=both[1], api=api, env=env, folder=folder)


@pytest.fixture
def hosted(machines):
    """With the first machine running, whatever the last test did."""
    if not machines.single.is_running:
        machines.single.start()
    return machines


def test_a_stream_on_one_machine_hears_a_move_on_another_after_its_workers_were_replaced(hosted):
    web = hosted.several
    if not web.is_running:
        web.start()
    for pid in web.worker_pids:
        os.kill(pid, signal.SIGKILL)
    web.wait_until(lambda: len(web.worker_pids) == 4)

    _, session = start_a_game(hosted.api)
    ticket = post(hosted.api, "tickets/")["ticket"]
    with client_of(web) as phone, phone.stream("GET", f"/api/v1/sessions/{session}/stream/?ticket={ticket}") as stream:
        heard = revisions(stream)
        next(heard)
        moved = post(hosted.api, f"sessions/{session}/moves/", {"text": "note Dusk"})
        assert next(heard) == moved["revision"]


def test_a_machine_is_warned_of_another_key_and_of_too_few_connections(hosted):
    assert "FRONTEIRA_" not in hosted.single.output + hosted.several.output
    odd = hosted.env | {"FRONTEIRA_SECRET_KEY": "another", "FRONTEIRA_THREADS": "200"}
    with WebServer(hosted.folder / "three", odd) as web:
        assert "the same FRONTEIRA_SECRET_KEY" in web.output
        assert "may need 204 connections" in web.output


def test_sigterm_ends_a_celery_worker_that_waits_for_a_receiver(hosted):
    campaign, _ = start_a_game(hosted.api)
    with socket.create_server(("127.0.0.1", 0)) as receiver, CeleryWorker(hosted.folder, hosted.env) as worker:
        url = f"http://127.0.0.1:{receiver.getsockname()[1]}/s3cret"
        post(hosted.api, f"campaigns/{campaign}/webhooks/", {"url": url, "events": ["session.started"]})
        post(hosted.api, f"campaigns/{campaign}/sessions/", {"log": "seat Di JH\nseat Bo QD"})
        receiver.settimeout(30)
        with receiver.accept()[0]:
            worker.process.terminate()
            assert worker.process.wait(timeout=10) == 0
        assert "s3cret" not in worker.output


@pytest.mark.parametrize("machine", ["several", "single"])
def test_sigterm_finishes_a_request_and_closes_the_streams(hosted, machine):
    web, (_, session) = getattr(hosted, machine), start_a_game(hosted.api)
    authorization = {"Authorization": hosted.api.headers["Authorization"]}
    body = json.dumps({"text": "note Just in time"}).encode()
    slow = HTTPConnection("127.0.0.1", web.port, timeout=30)
    with (
        client_of(web) as phone,
        phone.stream("GET", f"/api/v1/sessions/{session}/stream/", headers=authorization) as stream,
    ):
        heard = revisions(stream)
        next(heard)
        headers = {"Content-Type": "application/json", "Content-Length": len(body), "Expect": "100-continue"}
        slow.request("POST", f"/api/v1/sessions/{session}/moves/", headers=authorization | headers)
        assert slow.sock.recv(100).startswith(b"HTTP/1.1 100")  # The view is waiting for the body.

        web.process.terminate()
        assert list(heard) == []
    slow.send(body)
    assert json.load(slow.getresponse())["revision"] == 2
    slow.close()
    assert web.process.wait(timeout=10) == 0
    assert "still under way" not in web.output


def test_workers_on_sqlite_alone_hear_each_other_and_do_not_outlive_their_supervisor(tmp_path, with_tables):
    with WebServer(with_tables(tmp_path), quick_settings(tmp_path), workers=2) as web, client_of(web) as api:
        assert "With no REDIS_URL" in web.output
        create_rosa(web)
        take_a_token(api)
        _, session = start_a_game(api)
        with api.stream("GET", f"/api/v1/sessions/{session}/stream/") as stream:
            heard = revisions(stream)
            next(heard)
            # From a process that is neither of the two, so that only polling can find it.
            move = "s = Session.objects.get(); play(s.logger, s, 'note Dusk')"
            web.manage(
                "shell", "-c", f"from sessions.services import play; from sessions.models import Session; {move}"
            )
            assert next(heard) == 2

            web.process.kill()
            assert list(heard) == []
