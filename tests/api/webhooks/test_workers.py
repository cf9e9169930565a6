"""A real Redis, and Celery workers in processes of their own."""

import os
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import pytest
from django.db import connection

from tests.sessions.nights import MAE_WINS, SEATS

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def run(settings, tmp_path, redis_server):
    """Starts a command of manage.py on the test's database and Redis, and waits for its first line."""
    name, started = connection.settings_dict["NAME"], []
    if connection.vendor == "sqlite":
        database = f"sqlite:///{name}"
    else:
        database = urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()
    environment = {"DATABASE_URL": database, "REDIS_URL": redis_server.url, "FRONTEIRA_WEBHOOKS_ALLOW_PRIVATE": "true"}

    def run(*command, sweep):
        module = f"brisk{len(started)}"
        brisk = f"from fronteira.settings import *\nWEBHOOK_SWEEP_SECONDS = {sweep}\nWEBHOOK_LEASE_SECONDS = 2"
        (tmp_path / f"{module}.py").write_text(brisk)
        process = subprocess.Popen(
            [sys.executable, settings.BASE_DIR / "manage.py", *command, "--settings", module],
            env=os.environ | environment | {"PYTHONPATH": str(tmp_path)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        started.append(process)
        process.first_line = process.stdout.readline()
        return process

    yield run
    for process in started:
        process.kill()
        print(process.communicate()[0])


def test_every_message_outlives_a_killed_worker_and_a_stopped_redis(run, redis_server, receiver, subscribe, rosa, here):
    bot = receiver("hang")
    subscribe(bot.url, events=["session.started", "session.finished"])
    # Neither sweeps, so only a task that came through Redis can bring the first message.
    worker, server = run("worker", sweep=600), run("serve", "--port", "0", sweep=600)
    api = httpx.Client(
        base_url=f"{server.first_line.split()[3]}api/v1/", headers=rosa.headers, trust_env=False, timeout=30
    )
    session = api.post(f"{here}sessions/", json={"log": SEATS}).json()
    cut_short = bot.next()

    worker.kill()
    redis_server.stop()
    assert api.post(f"sessions/{session['id']}/moves/", json={"text": MAE_WINS}).is_success
    worker = run("worker", sweep=0.1)
    again, finished = bot.next(), bot.next()
    assert again.headers["webhook-id"] == cut_short.headers["webhook-id"]
    assert finished.json["type"] == "session.finished"

    redis_server.start()
    api.post(f"{here}sessions/", json={"log": SEATS})
    assert bot.next().json["type"] == "session.started"
    api.close()
    worker.send_signal(signal.SIGTERM)
    assert worker.wait(timeout=30) == 0
