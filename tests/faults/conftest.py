"""Servers to break. Each test gets a copy of a migrated database, in which Rosa has an account and a token."""

import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from uuid import uuid4

import psycopg
import pytest

from deploy.programs import program
from deploy.stack import CeleryWorker, Fronteira, Postgres, Redis, WebServer
from tests.api.webhooks.conftest import receiver  # noqa: F401
from tests.faults.club import Club

BRISK = {"DJANGO_SETTINGS_MODULE": "tests.faults.settings"}
PREPARE = """
from django.core.management import call_command
from django.db import connection
from api.services import create_token
from campaign.models import User
call_command("migrate", verbosity=0)
print(create_token(User.objects.create_user("rosa", password="rosa-password"), "tests")[1])
connection.close()
"""
# No write gets past this place in a file. That leaves room for a few lines of log, and none for a move.
FULL_AT = 32 * 1024


def prepare(folder, env):
    return Fronteira(folder, BRISK | env).manage("shell", "--no-imports", "--command", PREPARE).strip()


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory, with_tables):
    folder = with_tables(tmp_path_factory.mktemp("migrated"))
    return folder / "data", prepare(folder, {})


@pytest.fixture(scope="session")
def migrated_postgres(tmp_path_factory):
    with Postgres(fsync=False) as postgres:  # Only a power cut could tell.
        yield postgres, prepare(tmp_path_factory.mktemp("migrated"), {"DATABASE_URL": postgres.url})


@pytest.fixture
def run(receiver):  # noqa: F811  # Asked for first, so that no server outlasts its receiver.
    """Starts a service, and kills it after the test. None of ours may have printed a traceback."""
    with ExitStack() as started:

        def end(service):
            service.kill()
            if isinstance(service, Fronteira):
                assert "Traceback" not in (log := service.log.read_text()), log[log.find("Traceback") - 300 :][:9000]

        def run(service):
            service.start()
            started.callback(end, service)
            return service

        yield run


@pytest.fixture
def one_process(migrated_sqlite, run, tmp_path):
    data, token = migrated_sqlite
    shutil.copytree(data, tmp_path / "data")
    web = run(WebServer(tmp_path, BRISK))
    club = Club(web.url, token)
    yield SimpleNamespace(web=web, club=club)
    club.http.close()


@pytest.fixture
def hosted(migrated_postgres, run, tmp_path, request):
    """It may be parametrised with more of the environment."""
    (postgres, token), name = migrated_postgres, f"test_{uuid4().hex}"
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE postgres")
    redis = run(Redis(tmp_path))
    env = BRISK | {"DATABASE_URL": postgres.url.removesuffix("postgres") + name, "REDIS_URL": redis.url}
    env |= getattr(request, "param", {})
    web, worker = run(WebServer(tmp_path, env)), run(CeleryWorker(tmp_path, env))
    club = Club(web.url, token)
    yield SimpleNamespace(postgres=postgres, redis=redis, web=web, worker=worker, club=club)
    club.http.close()
    if not postgres.is_running:
        postgres.start()


@pytest.fixture
def full_disk():
    """While it lasts, the kernel refuses the writes of a service and its children."""
    prlimit = program("prlimit")

    def limit(service, size):
        pids = [str(service.pid), *Path(f"/proc/{service.pid}/task/{service.pid}/children").read_text().split()]
        for pid in pids:
            # As the service's own account. A child may have ended since it was listed.
            subprocess.run([prlimit, "--pid", pid, f"--fsize={size}:"], check=pid == pids[0], **service.options())

    @contextmanager
    def full_disk(service):
        limit(service, FULL_AT)
        try:
            yield
        finally:
            if service.is_running:
                limit(service, "unlimited")

    return full_disk
