"""A file that cannot be trusted gets a sentence that says why, and stores nothing."""

import base64
import json
from functools import reduce
from operator import getitem

import pytest

from campaign.models import Campaign
from sessions import archive
from sessions.archive.reading import MAX_PART_BYTES
from tests.sessions.archive.kept import KEPT, imported, kept
from tests.sessions.nights import refused

FIRST_MOVE = "sessions.0.revisions.0.moves.0"
PORTRAIT = base64.urlsafe_b64decode(kept()["characters"][0]["portrait"])


def changed(path, value):
    data = kept()
    *way, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    reduce(getitem, way, data)[last] = value
    return data


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        ("version", "1", "“version” must be a whole number"),
        ("players", {}, "“players” is missing, unknown or of the wrong type"),
        ("campaign.name", " ", "campaign.name: A name cannot be empty"),
        ("campaign.house_rules", {"aces": "wild"}, "no house rule “aces”"),
        ("players.1.name", kept()["players"][0]["name"].upper(), "Two players are called"),
        ("players.1.id", 1, "Two players have the id 1"),
        ("characters.0.player", 99, "There is no player 99"),
        ("characters.0.story", "a\0b", "NUL"),
        ("characters.0.portrait", base64.b64encode(b"<svg/>").decode(), "not a whole JPEG"),
        ("characters.0.portrait", base64.b64encode(PORTRAIT[:2000]).decode(), "not a whole JPEG"),
        ("sessions.0.voided", "no", "sessions.0.voided: Input should be a valid boolean"),
        ("sessions.0.created_at", "0001-01-01T00:00:00+14:00", "between the years"),
        ("sessions.0.result.winner", 30, "not what its events say"),
        ("sessions.0.seats", [], "It lists 0 seats"),
        ("sessions.0.seats.0.outlaw", " ", "At sessions.0.seats.0.outlaw: A name cannot be empty"),
        ("sessions.0.marshal", kept()["sessions"][0]["seats"][0]["player"], "is the Marshal too"),
        ("sessions.1.log_id", kept()["sessions"][0]["log_id"], "the same log id"),
        ("sessions.0.revisions.0.kept", 5, "keeps more moves than there were"),
        (f"{FIRST_MOVE}.origin", 2, "a revision that is not before it"),
        (f"{FIRST_MOVE}.events.0.seat", 3, "seats a player out of turn"),
        ("sessions.0.revisions.1.moves.0.events.0.seats", [-1], "a seat that nobody has"),
        ("ledger", [], "missing from a player's ledger"),
        ("ledger.1.session", 99, "one of the archive's sessions"),
    ],
    ids=lambda value: str(value)[:30].replace("\0", ""),
)
def test_damage_is_named(owner, path, value, why):
    with refused("archive_damaged") as caught:
        imported(owner, changed(path, value))
    assert why in caught.value.message
    assert not Campaign.objects.exists()


@pytest.mark.parametrize(
    ("code", "content"),
    [
        ("not_json", lambda: b""),
        ("not_json", lambda: KEPT.read_bytes()[:-500]),
        ("not_json", lambda: KEPT.read_bytes() * 2),
        ("not_json", lambda: KEPT.read_text("utf-8").encode("utf-16")),
        ("not_an_archive", lambda: b"[]"),
        ("not_an_archive", lambda: {"name": "Salt"}),
        ("archive_damaged", lambda: b'{"campaign":' + b"[" * 100_000),
        ("archive_too_new", lambda: {"format": "fronteira-campaign", "version": 2, "moons": []}),
        ("archive_too_new", lambda: changed("sessions.0.engine_version", 999)),
        ("archive_too_large", lambda: changed("players", [0] * 10_001)),
        ("archive_too_large", lambda: changed("characters.0.story", " " * (MAX_PART_BYTES + 100_000))),
    ],
)
def test_other_files_are_refused(owner, code, content):
    with refused(code):
        imported(owner, content())
    assert not Campaign.objects.exists()


def test_a_file_over_200_mb_is_refused_by_its_size(owner, tmp_path):
    with (tmp_path / "huge.json").open("w+b") as file, refused("archive_too_large"):
        file.truncate(archive.MAX_BYTES + 1)
        archive.import_campaign(owner, file)


def test_text_that_only_spells_a_nul_is_text(owner):
    assert imported(owner, json.dumps(changed("campaign.name", r"C:\u0000")).encode()).name == r"C:\u0000"
