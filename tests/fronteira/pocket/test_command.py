"""The `pocket` command, what it writes, and how the server serves that."""

import gzip
import json
import re
import zipfile

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from fronteira.pocket.downloads import LIBRARIES
from fronteira.pocket.writing import check_folder, write_site


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_its_libraries_are_the_tested_ones():
    pinned = [line for line in LIBRARIES.read_text().splitlines() if not line.startswith("#")]
    assert set(pinned) <= set((settings.BASE_DIR / "constraints.txt").read_text().splitlines())


def test_the_site_holds_nothing_of_the_server_or_its_machine(built):
    files = files_in(built / "site")
    assert files == files_in(built / "data" / "pocket")
    for archive in (built / "site").rglob("*.zip"):
        with zipfile.ZipFile(archive) as opened:
            files |= {name: opened.read(name) for name in opened.namelist()}
    (secret,) = (path.read_bytes().strip() for path in (built / "data").glob("*secret*"))
    for private in (secret, bytes(built), bytes(settings.BASE_DIR)):
        assert [name for name, content in files.items() if private in content] == []
    assert "engine/rules/apply.py" in files
    assert not [name for name in files if re.match(r"(fronteira|api)/|(sessions|campaign)/models", name)]


def test_the_worker_keeps_every_file_and_the_manifest_lets_it_be_installed(built):
    files = files_in(built / "site")
    kept = json.loads(re.search(rb"= (\{.*\});", files["worker.js"])[1])["files"]
    assert set(files) - set(kept) == {"index.html", "worker.js"}
    manifest = json.loads(files["manifest.json"])
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "./")
    assert {icon["sizes"] for icon in manifest["icons"] if icon["src"] in files} == {"192x192", "512x512"}


@pytest.mark.django_db
def test_the_server_serves_it_to_anyone_once_it_is_built(built, client, settings):
    assert "fronteira pocket" in client.get("/pocket/").text
    settings.POCKET_DIR = built / "data" / "pocket"
    page = client.get("/pocket/")
    assert (page["Cache-Control"], "Content-Security-Policy" in page) == ("no-cache", False)
    build = re.search(r"build-\w+", b"".join(page).decode())[0]
    script = client.get(f"/pocket/{build}/pyodide.js", headers={"Accept-Encoding": "gzip"})
    assert (script["Content-Type"], "immutable" in script["Cache-Control"]) == ("text/javascript", True)
    assert b"loadPyodide" in gzip.decompress(b"".join(script))
    (secret,) = (built / "data").glob("*secret*")
    for path in (f"../{secret.name}", f"%2e%2e/{secret.name}", str(secret), build, "%00"):
        assert client.get(f"/pocket/{path}").status_code == 404


def test_it_says_that_node_is_missing(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CommandError, match=r"Node\.js and its npm"):
        call_command("pocket", tmp_path / "site")
    assert not (tmp_path / "site").exists()


@pytest.mark.once
def test_it_says_what_could_not_be_fetched(built, monkeypatch, tmp_path):
    for name, value in {"npm_config_cache": tmp_path, "npm_config_offline": "true", "PIP_NO_INDEX": "1"}.items():
        monkeypatch.setenv(name, str(value))
    with pytest.raises(CommandError, match=r"(?s)npm could not fetch pyodide@.*pip could not fetch.*No matching"):
        call_command("pocket", tmp_path / "site")


def test_it_replaces_an_earlier_build_and_nothing_else(tmp_path):
    (tmp_path / "index.html").write_text("Somebody’s page")
    for taken in (tmp_path, tmp_path / "index.html"):
        with pytest.raises(CommandError, match="Name a"):
            check_folder(taken)
    (tmp_path / "index.html").rename(tmp_path / "build-notes")
    for digit in "12":
        check_folder(tmp_path)
        write_site({f"build-{digit * 12}/start.html": b"", "index.html": digit.encode()}, tmp_path)
    assert set(files_in(tmp_path)) == {"build-notes", "index.html", f"build-{'2' * 12}/start.html"}
