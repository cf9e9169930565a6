"""manage.py as a user runs it: a process of its own, on a new data folder."""

import os
import pty
import re
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from itertools import takewhile

import pytest


@pytest.fixture
def manage(settings, tmp_path):
    started = []

    def start(*args, stderr=subprocess.STDOUT, **variables):
        env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("FRONTEIRA_", "DJANGO_", "DATABASE_URL", "REDIS_URL"))
        }
        process = subprocess.Popen(
            [sys.executable, settings.BASE_DIR / "manage.py", *args],
            env=env | {"FRONTEIRA_DATA": str(tmp_path / "data")} | variables,
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()


def complaint(process):
    output, _ = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "Traceback" not in output
    return output


def test_serve_from_nothing_to_ctrl_c(manage):
    server = manage("serve", "--port", "0")
    port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])

    def get(path, **headers):
        connection = HTTPConnection("127.0.0.1", port, timeout=30)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()

    assert get("/healthz") == (200, "ok\n")
    assert "Create the first account" in get("/")[1]
    assert get("/static/admin/css/base.css")[0] == 200
    assert "DEBUG" not in get("/nowhere")[1]
    assert get("/healthz", Host="other.example")[0] == 400

    assert manage("createsuperuser", "--noinput", "--username", "rosa", "--email", "rosa@example.com").wait(60) == 0
    assert get("/")[0] == 302

    server.send_signal(signal.SIGINT)
    output, _ = server.communicate(timeout=10)
    assert server.returncode == 0
    assert "other.example" in output
    assert "Traceback" not in output
    assert re.findall(r"127\.0\.0\.1 GET (\S+ \d+) \d+ms", output) == [
        "/healthz 200",
        "/ 200",
        "/static/admin/css/base.css 200",
        "/* 404",
        "/healthz 400",
        "/ 302",
    ]


@pytest.mark.parametrize(
    ("arguments", "variables", "name"),
    [
        ([], {"FRONTEIRA_HOSTS": "one.example, games.example"}, "games.example"),
        (["--host", "127.0.0.2"], {}, "127.0.0.2"),
    ],
)
def test_a_server_with_another_name_offers_nobody_the_first_account(manage, arguments, variables, name):
    server = manage("serve", "--port", "0", *arguments, **variables)
    host, port = re.search(r"http://([\d.]+):(\d+)/", server.stdout.readline()).groups()
    assert "createsuperuser" in server.stdout.readline()
    for asked in (name, "localhost"):
        connection = HTTPConnection(host, int(port), timeout=30)
        connection.request("GET", "/", headers={"Host": asked})
        assert connection.getresponse().status == 403


def test_serve_lan_answers_to_its_address_on_the_network(manage):
    screen, terminal = pty.openpty()
    server = manage(
        "serve", "--port", "0", "--lan", stderr=terminal, FRONTEIRA_LAN_ADDRESS="saloon.example", PYTHONUTF8="1"
    )
    printed = "".join(takewhile(lambda line: "First create your account" not in line, server.stdout))
    port = int(re.search(r"http://saloon\.example:(\d+)/", printed)[1])
    assert "▀" in printed

    def status(path, host):
        connection = HTTPConnection("127.0.0.1", port, timeout=30)
        connection.request("GET", path, headers={"Host": f"{host}:{port}"})
        return connection.getresponse().status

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


def test_a_lan_address_that_is_a_whole_url(manage):
    server = manage("serve", "--port", "0", "--lan", FRONTEIRA_LAN_ADDRESS="http://saloon.example:8000")
    assert "FRONTEIRA_LAN_ADDRESS takes" in complaint(server)


def test_a_taken_port_is_named(manage):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in complaint(manage("serve", "--port", str(port)))


def test_a_port_that_cannot_exist(manage):
    assert "There is no port 70000" in complaint(manage("serve", "--port", "70000"))


def test_a_data_folder_that_is_a_file(manage, tmp_path):
    (tmp_path / "data").touch()
    assert "Set FRONTEIRA_DATA" in complaint(manage("serve", "--port", "0"))


def test_a_database_file_that_is_something_else(manage, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "fronteira.sqlite3").write_text("Last night, Mae won. " * 50)
    assert "Cannot open the database" in complaint(manage("serve", "--port", "0"))


def test_no_workers(manage):
    assert "--workers takes" in complaint(manage("serve", "--workers", "0"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "nonsense"),
        ("FRONTEIRA_TIME_ZONE", "Tombstone"),
        ("FRONTEIRA_URL", "https://games.example/fronteira/"),
        ("FRONTEIRA_PROXIES", "*"),
        ("FRONTEIRA_THREADS", "many"),
    ],
)
def test_a_bad_setting_is_named(manage, name, value):
    assert name in complaint(manage("serve", "--port", "0", **{name: value}))
