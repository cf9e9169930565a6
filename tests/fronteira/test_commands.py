"""manage.py as a user runs it: a process of its own, on a new data folder."""

import os
import pty
import re
import signal
import socket
import sqlite3
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from itertools import takewhile
from uuid import uuid4

import psycopg
import pytest

from deploy.service import LOOPBACK, Service
from deploy.stack import MANAGE, Fronteira, Postgres, WebServer


class Serve(WebServer):
    """As in a terminal: it is sent no request but the test's, and is stopped by Ctrl+C."""

    is_ready = Service.is_ready
    stop_signal = signal.SIGINT


@pytest.fixture
def folder(with_tables, tmp_path):
    return with_tables(tmp_path)


@pytest.fixture
def complaint(tmp_path):
    def complaint(*arguments, **variables):
        options = Fronteira(tmp_path, variables).options()
        done = subprocess.run([*MANAGE, *arguments], capture_output=True, text=True, timeout=60, check=False, **options)
        assert done.returncode == 1
        assert "Traceback" not in done.stderr
        return done.stderr

    return complaint


def get(port, path, *, at=LOOPBACK, **headers):
    with closing(HTTPConnection(at, port, timeout=30)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_serve_from_nothing_to_ctrl_c(tmp_path):
    with Serve(tmp_path) as web:
        assert f"Fronteira is at {web.url}/" in web.output
        assert get(web.port, "/healthz") == (200, "ok\n")
        assert "Create the first account" in get(web.port, "/")[1]
        assert get(web.port, "/static/admin/css/base.css")[0] == 200
        assert "DEBUG" not in get(web.port, "/nowhere")[1]
        assert get(web.port, "/healthz", Host="other.example")[0] == 400
        assert web.stop() == 0

    assert "other.example" in web.output
    assert "Traceback" not in web.output
    # A request is logged after its answer has gone, so the next one may be logged first.
    assert sorted(re.findall(r"127\.0\.0\.1 GET (\S+ \d+) \d+ms", web.output)) == [
        "/ 200",
        "/* 404",
        "/healthz 200",
        "/healthz 400",
        "/static/admin/css/base.css 200",
    ]


def test_on_a_new_data_folder_a_command_works_or_says_what_comes_first(complaint, tmp_path):
    # One of ours, and one of Django's.
    for arguments in (["reset_link", "rosa"], ["changepassword", "rosa"]):
        assert "is empty. Run `fronteira serve` first" in complaint(*arguments)

    command = Fronteira(tmp_path)
    printed = command.manage("createsuperuser", "--noinput", "--username", "rosa", "--email", "rosa@example.com")

    assert printed == "Superuser created successfully.\n"


@pytest.mark.parametrize(
    ("arguments", "variables", "name", "at"),
    [
        ([], {"FRONTEIRA_HOSTS": "one.example, games.example"}, "games.example", LOOPBACK),
        (["--host", "127.0.0.2"], {}, "127.0.0.2", "127.0.0.2"),
    ],
)
def test_a_server_with_another_name_offers_nobody_the_first_account(folder, arguments, variables, name, at):
    with Serve(folder, variables, arguments=arguments) as web:
        assert [get(web.port, "/", at=at, Host=asked)[0] for asked in (name, "localhost")] == [403, 403]
        assert f"Fronteira is at http://{at}:{web.port}/" in web.output
        assert "createsuperuser" in web.output


def test_serve_lan_answers_to_its_address_on_the_network(folder, request):
    screen, terminal = pty.openpty()
    options = Fronteira(folder, {"FRONTEIRA_LAN_ADDRESS": "saloon.example", "PYTHONUTF8": "1"}).options()
    # Started by hand, since its log must go to a terminal.
    server = subprocess.Popen(
        [*MANAGE, "serve", "--port", "0", "--lan"], stdout=subprocess.PIPE, stderr=terminal, text=True, **options
    )
    request.addfinalizer(server.communicate)
    request.addfinalizer(server.kill)
    printed = "".join(takewhile(lambda line: "First create your account" not in line, server.stdout))
    port = int(re.search(r"http://saloon\.example:(\d+)/", printed)[1])
    assert "▀" in printed

    def status(path, host):
        return get(port, path, Host=f"{host}:{port}")[0]

    assert status("/healthz", "saloon.example") == 200
    assert status("/healthz", "other.example") == 400
    assert status("/", "saloon.example") == 403
    assert status("/", "127.0.0.1") == 200

    # The terminal is told of the wrong name, but of no request, so the QR code stays in sight.
    shown = os.read(screen, 10_000).decode()
    os.close(screen)
    os.close(terminal)
    assert "other.example" in shown
    assert "GET" not in shown


def test_a_lan_address_that_is_a_whole_url(complaint):
    said = complaint("serve", "--port", "0", "--lan", FRONTEIRA_LAN_ADDRESS="http://saloon.example:8000")
    assert "FRONTEIRA_LAN_ADDRESS takes" in said


def test_a_taken_port_is_named(complaint):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in complaint("serve", "--port", str(port))


def test_a_port_that_cannot_exist(complaint):
    assert "There is no port 70000" in complaint("serve", "--port", "70000")


def test_a_data_folder_that_is_a_file(complaint, tmp_path):
    (tmp_path / "data").touch()
    assert "Set FRONTEIRA_DATA" in complaint("serve", "--port", "0")


def test_a_database_file_that_is_something_else(complaint, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "fronteira.sqlite3").write_text("Last night, Mae won. " * 50)
    assert "Cannot open the database" in complaint("serve", "--port", "0")


def test_a_database_from_a_newer_release_is_not_served(complaint, folder):
    with closing(sqlite3.connect(folder / "data" / "fronteira.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999', '2040-01-01')")
    assert "from a newer release" in complaint("serve", "--port", "0")


def test_postgresql_is_quoted_on_why_it_turns_the_server_away(complaint, tmp_path):
    (tmp_path / "hasty.py").write_text(
        "from fronteira.settings import *\nDATABASES['default']['OPTIONS']['pool']['timeout'] = 0.2"
    )
    hasty = {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "hasty"}
    with Postgres(fsync=False) as postgres:
        with psycopg.connect(postgres.url) as connection:
            connection.execute("CREATE ROLE rosa LOGIN PASSWORD 'right'; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
        wrong, right = (f"postgres://rosa:{it}@{LOOPBACK}:{postgres.port}/postgres" for it in ("wrong", "right"))

        assert "password authentication failed" in complaint("serve", "--port", "0", DATABASE_URL=wrong, **hasty)
        assert "permission denied for schema" in complaint("serve", "--port", "0", DATABASE_URL=right)


def test_no_workers(complaint):
    assert "--workers takes" in complaint("serve", "--workers", "0")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "nonsense"),
        ("DATABASE_URL", "postgres://rosa:dust/ink@127.0.0.1/fronteira"),
        ("DATABASE_URL", "sqlite://"),
        ("FRONTEIRA_TIME_ZONE", "Tombstone"),
        ("FRONTEIRA_URL", "https://games.example/fronteira/"),
        ("FRONTEIRA_PROXIES", "*"),
        ("FRONTEIRA_THREADS", "many"),
    ],
)
def test_a_bad_setting_is_named(complaint, name, value):
    assert name in complaint("serve", "--port", "0", **{name: value})


def test_a_secret_key_may_start_with_a_dollar(tmp_path):
    assert "SECRET_KEY = '$dust'" in Fronteira(tmp_path, {"FRONTEIRA_SECRET_KEY": "$dust"}).manage("diffsettings")


def test_serve_prints_italian_and_still_answers_in_english(folder):
    class InItalian(Serve):
        ready_line = "Fronteira è su"

    with InItalian(folder, {"FRONTEIRA_LANGUAGE": "it"}) as web:
        assert "Create the first account" in get(web.port, "/")[1]
        # A stream is answered outside Django's middleware, which would choose a language.
        stream = f"/api/v1/sessions/{uuid4()}/stream/"
        assert get(web.port, stream) == get(web.port, stream, **{"Accept-Language": "en"})
        assert 'lang="it"' in get(web.port, "/", **{"Accept-Language": "it"})[1]


def test_a_wrong_setting_is_told_in_the_language_that_serve_is_given(complaint):
    told = complaint("serve", "--language", "it", FRONTEIRA_THREADS="0", FRONTEIRA_LANGUAGE="en")
    assert told == "FRONTEIRA_THREADS deve essere un numero intero maggiore di 0, come 16.\n"
