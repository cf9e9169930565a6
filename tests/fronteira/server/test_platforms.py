"""What Fronteira decides for Windows and macOS. The tests run on neither, so they check the decisions."""

import asyncio
import fcntl
import runpy
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from django.db import connection

from deploy.service import LOOPBACK
from deploy.stack import MANAGE, Fronteira, WebServer
from fronteira.backups import files, sqlite
from fronteira.config.secret_key import secret_key_in
from fronteira.server.web import Server
from tests.faults.club import eventually

SELECT_HOLDS = 512  # sockets, in Python on Windows
STORE_FOLDER = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.13_qbz5n2kfra8p0/LocalCache/Local/fronteira"


@pytest.fixture
def read_settings(monkeypatch, tmp_path):
    def read(platform, **variables):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", platform)
            for name, value in {"FRONTEIRA_DATA": str(tmp_path / "data"), **variables}.items():
                patch.setenv(name, value)
            return runpy.run_path(Path(__file__).parents[3] / "fronteira" / "settings.py")

    return read


def test_windows_gets_the_loop_that_survives_a_dropped_phone(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert Server().config.get_loop_factory() is asyncio.SelectorEventLoop


@pytest.mark.parametrize(("asked", "given"), [("", 300), ("5000", 300), ("20", 20)])
def test_streams_on_windows_leave_sockets_for_pages(read_settings, asked, given):
    windows = read_settings("win32", FRONTEIRA_MAX_STREAMS=asked)
    assert given == windows["MAX_STREAMS"] < windows["MAX_CONNECTIONS"] < SELECT_HOLDS


def test_other_systems_have_as_many_streams_as_they_ask_for(read_settings):
    linux = read_settings("linux", FRONTEIRA_MAX_STREAMS="5000")
    assert (linux["MAX_STREAMS"], linux["MAX_CONNECTIONS"]) == (5000, None)


def test_a_connection_too_many_is_closed_even_if_it_asks_nothing(server, settings):
    settings.MAX_CONNECTIONS = 3

    def status(client):
        try:
            client.request("GET", "/healthz")
            with client.getresponse() as response:
                response.read()
                return response.status
        except ConnectionError:
            client.close()
            return None

    with ExitStack() as stack:
        *inside, later = (stack.enter_context(closing(HTTPConnection(LOOPBACK, server.port))) for _ in range(4))
        assert [status(client) for client in inside] == [200] * 3
        with socket.create_connection((LOOPBACK, server.port), timeout=10) as one_too_many:
            assert one_too_many.recv(1) == b""
        assert [status(client) for client in inside] == [200] * 3

        inside[0].close()
        assert eventually(lambda: status(later)) == 200


def test_the_data_folder_is_named_where_it_really_is(read_settings, monkeypatch, tmp_path):
    """Python from the Microsoft Store makes a new folder somewhere else, and only its real path shows that."""
    (really := tmp_path / STORE_FOLDER).mkdir(parents=True)
    monkeypatch.setattr(Path, "mkdir", lambda path, **options: path.symlink_to(really))

    assert read_settings("win32")["DATA_DIR"] == really


def test_a_server_on_the_stores_python_warns_that_its_data_goes_with_it(tmp_path, with_tables):
    with_tables(tmp_path, STORE_FOLDER)
    with WebServer(tmp_path, {"FRONTEIRA_DATA": str(tmp_path / STORE_FOLDER)}) as web:
        assert "Windows deletes that folder" in web.output


@pytest.fixture
def piped(tmp_path):
    def piped(*arguments):
        options = Fronteira(tmp_path, {"PYTHONIOENCODING": "cp1252"}).options()
        done = subprocess.run([*MANAGE, *arguments], capture_output=True, check=False, **options)
        return done.returncode, (done.stdout + done.stderr).decode()

    return piped


def test_resolve_loses_no_letter_in_a_pipe_of_windows(piped, tmp_path):
    (tmp_path / "night.txt").write_text("seat Ramón JS\nseat Жанна QD\nruling Жанна wins", encoding="utf-8")

    status, printed = piped("resolve", "night.txt")

    assert status == 0
    assert {"Ramón", "Жанна"} <= set(printed.replace(",", " ").replace(":", " ").split())


def test_nor_do_the_other_commands(piped, tmp_path, with_tables):
    with_tables(tmp_path)
    assert piped("createsuperuser", "--noinput", "--username", "Жанна", "--email", "a@example.com")[0] == 0
    assert piped("reset_link", "Łucja") == (1, "CommandError: There is no account called Łucja.\n")
    status, printed = piped("backup", "Łucja.zip")
    assert (status, "Łucja.zip" in printed) == (0, True)


def test_only_postgresql_needs_its_driver(tmp_path):
    """As on Windows on ARM, psycopg is here and finds no library to talk through."""
    without = {"PSYCOPG_IMPL": "c"}
    assert "no issues" in Fronteira(tmp_path, without).manage("check")

    options = Fronteira(tmp_path, without | {"DATABASE_URL": "postgres:///fronteira"}).options()
    done = subprocess.run([*MANAGE, "check"], capture_output=True, text=True, check=False, **options)
    assert done.stderr.startswith("PostgreSQL needs its client library")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL flushes its own files.")
def test_sqlite_empties_the_cache_of_a_macs_drive(db):
    with connection.cursor() as cursor:
        assert [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")] == [2, 1]


def test_so_does_a_restore(tmp_path, monkeypatch):
    fullfsync = {}

    class Watched(sqlite3.Connection):
        def backup(self, target, **options):
            (fullfsync["target"],) = target.execute("PRAGMA fullfsync").fetchone()

    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *arguments: connect(*arguments, factory=Watched))
    sqlite.overwrite(tmp_path / "live", tmp_path / "backup")

    assert fullfsync == {"target": 1}


def test_so_do_a_backup_and_the_secret_key_on_a_drive_that_can(tmp_path, monkeypatch):
    asked = []

    def refuse(file, request):
        asked.append(request)
        raise OSError("A network drive cannot.")

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", refuse)
    with files.written_whole(tmp_path / "backup.zip") as file:
        file.write(b"whole")

    assert secret_key_in(tmp_path)
    assert (tmp_path / "backup.zip").read_bytes() == b"whole"
    assert asked == [51, 51]
