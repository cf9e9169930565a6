"""The file that starts the server by a double click. Only the shell script can be run here."""

import os
import signal
import subprocess
import sys
import time
from io import StringIO
from pathlib import PurePosixPath, PureWindowsPath

import httpx
import pytest
from django.core.management import CommandError, call_command

from deploy.service import free_port
from fronteira.server.launcher import launcher_for


@pytest.mark.once
def test_it_starts_the_server_on_the_same_data_and_opens_the_browser_each_time(tmp_path, settings, with_tables):
    settings.DATA_DIR, port, opened = tmp_path / "Zoë’s $data", free_port(), tmp_path / "opened"
    with_tables(tmp_path, settings.DATA_DIR.name)
    call_command("launcher", tmp_path, port=port, lan=False, stdout=StringIO())
    (launcher,) = tmp_path.glob("Fronteira.*")
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    browser.chmod(0o755)
    as_a_desktop_would = {"cwd": "/", "env": {"PATH": os.defpath, "BROWSER": str(browser)}, "stdin": subprocess.DEVNULL}

    with subprocess.Popen([launcher], start_new_session=True, **as_a_desktop_would) as first:
        try:
            while not opened.exists() and first.poll() is None:
                time.sleep(0.1)
            assert "account" in httpx.get(f"http://127.0.0.1:{port}/", timeout=60, trust_env=False).text
            second = subprocess.run([launcher], capture_output=True, text=True, check=True, **as_a_desktop_would)
        finally:
            os.killpg(first.pid, signal.SIGTERM)
    assert "already running" in second.stdout
    assert opened.read_text() == f"http://127.0.0.1:{port}/\n" * 2
    assert (settings.DATA_DIR / "fronteira.sqlite3-in-use").exists()


def test_it_lets_phones_in_and_replaces_only_a_launcher(tmp_path, monkeypatch):
    monkeypatch.setenv("FRONTEIRA_TIME_ZONE", "Europe/Rome")
    for _again in range(2):
        call_command("launcher", tmp_path, stdout=(said := StringIO()))
    (launcher,) = tmp_path.iterdir()
    assert f"{sys.executable} -m fronteira serve --open --port 8000 --lan" in launcher.read_text()
    assert "FRONTEIRA_TIME_ZONE" in said.getvalue()
    launcher.write_text("Something else")
    for folder, message in ((tmp_path, "is no launcher"), (tmp_path / "Desktop", "no folder")):
        with pytest.raises(CommandError, match=message):
            call_command("launcher", folder)


def test_windows_gets_a_batch_file_and_macos_a_command():
    home = PureWindowsPath(r"C:\Users\Zoë & 100%")
    name, text = launcher_for("win32", [str(home / "python.exe"), "-m", "fronteira"], home, home / "data")
    assert name == "Fronteira.cmd"
    assert text.split("\r\n")[-4:] == [
        r'set "FRONTEIRA_DATA=C:\Users\Zoë & 100%%\data"',
        r'pushd "C:\Users\Zoë & 100%%"',
        r'"C:\Users\Zoë & 100%%\python.exe" "-m" "fronteira" || pause',
        "",
    ]
    assert launcher_for("darwin", ["python"], PurePosixPath("/"), PurePosixPath("/data")).name == "Fronteira.command"
