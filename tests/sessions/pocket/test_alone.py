"""A group with no server at all."""

import json
import random
from pathlib import Path

import pytest

from engine.log import read_log
from engine.log.playing import play_log
from sessions.selectors import export_log
from sessions.services import import_log
from tests.pages import inputs
from tests.sessions.pocket.phone import Phone, moves_in
from tests.sessions.table.thumbs import SETTLE, STAND, TEST, UNDO, Thumb, card, earn, move, taps_in

SEATS, REDO = ["JS:Ash", "QD:Mae"], {"do": "redo"}
SEATED = ["seat Ash JS", "seat Mae QD"]
STORED_BY_THE_FIRST_BUILD = Path(__file__).with_name("stored-1.json")


@pytest.fixture
def phone():
    phone = Phone()
    phone.start(seats=SEATS, marshal="Bo", title="The pub", date="2026-03-14")
    return phone


def test_names_are_seated_before_the_game_starts():
    phone = Phone()
    page = phone.post("#/new/", names="Ash, mae,, Bo", way="cards")
    assert inputs(page)["seats"] == ["JC:Ash", "QD:mae", "KH:Bo"]
    page = phone.post("#/new/", seats=inputs(page)["seats"], change="marshal:Bo", way="cards")
    assert (inputs(page)["marshal"], len(inputs(page)["seats"]), phone.disk) == (["Bo"], 2, {})


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "Seat at least one player."),
        ({"seats": ["chance:Ash"], "way": "cards"}, "needs each face card"),
        ({"names": "A" * 81}, "is too long"),
        ({"seats": SEATS, "title": "x" * 201}, "at most 200 characters"),
        ({"seats": SEATS, "bounty_ace": "7"}, "not “7”"),
        ({"names": ",".join("ABCDEFGHI")}, "no seat for I"),
    ],
)
def test_a_table_that_cannot_start_says_why(fields, message):
    phone = Phone()
    assert message in phone.post("#/new/", **fields).words
    assert phone.disk == {}


def test_a_night_by_score_asks_before_its_end_and_keeps_its_log(phone):
    phone.taps(earn(1, "10"), move("wounded", seat=0))
    assert phone.send(earn(1, "A")).headers == {"Tap-Held": "ends_game"}
    assert phone.lines == [*SEATED, "keep score", "Mae earns 10", "Ash is wounded"]

    assert "Mae wins" in phone.taps(earn(1, "A")).words
    phone.reload()
    log = read_log(phone.log)
    assert (log.headers.title, str(log.headers.date), log.headers.marshal) == ("The pub", "2026-03-14", "Bo")
    assert play_log(log).position.game.winner_name == "Mae"
    assert "Only on this phone" in phone.visit("#/").words

    again = inputs(phone.visit("#/new/"))
    assert (again["marshal"], again["seats"]) == (["Mae"], ["JS:Ash", "chance:Bo"])


def test_a_scene_by_cards_in_weird_and_italian():
    phone = Phone(language="it")
    phone.start(seats=SEATS, way="cards", edition="weird", bounty_ace="1")
    phone.taps(TEST, "2", "10", "2", STAND, STAND, SETTLE)
    assert "Ricompensa" in phone.taps("A").words
    assert "edition: weird\nrules: bounty_ace 1\n" in phone.log
    assert "rules-it-weird.html" in phone.visit(phone.night).text


def test_a_tap_that_is_sent_again_counts_once_even_after_a_reload(phone):
    first = phone.send(earn(0, "5"), key="one")
    phone.taps(earn(1, "2"))
    phone.reload()
    assert phone.send(earn(0, "5"), key="one", revision=1).status == first.status == 200
    assert phone.lines[3:] == ["Ash earns 5", "Mae earns 2"]


def test_a_tap_from_a_tab_that_is_behind_is_held(phone):
    phone.taps(earn(0, "5"))
    held = phone.send(UNDO, revision=1)
    assert (held.headers, "has moved on" in held.words) == ({"Tap-Held": "stale_revision"}, True)


def test_an_undone_burn_is_named_like_any_score_tap(phone):
    phone.taps(earn(1, "K"), earn(1, "9"), earn(1, "5"), move("burn", seat=1, card="9"))
    assert "Undone: “Mae is over 21, and burns 9" in phone.taps(UNDO).words


def test_undo_and_redo_outlast_a_reload_and_ask_before_reopening(phone):
    phone.taps(earn(1, "10"), earn(1, "A"))
    assert phone.send(UNDO).headers == {"Tap-Held": "night_finished"}
    assert "Undone: “Mae earns a Bounty" in phone.taps(UNDO, UNDO).words
    assert phone.stored["result"] is None
    phone.reload()
    assert "Mae wins" in phone.taps(REDO, REDO).words
    assert phone.send(REDO).headers == {"Tap-Held": "nothing_to_redo"}


@pytest.mark.parametrize(
    "tap", [{"do": "fly"}, move("earn", seat=9, card="2"), {"do": "lines", "text": "?"}, card("7")]
)
def test_a_bad_tap_is_held_and_changes_nothing(phone, tap):
    before = dict(phone.disk)
    assert "Tap-Held" in phone.send(tap).headers
    assert phone.disk == before


def test_chairs_and_a_latecomer(phone):
    phone.taps({"do": "chairs", "order": [1, 0, 7]}, move("seat", ("name", " <Cy> "), ("face", "KH")))
    page = phone.visit(phone.night).text
    assert page.index('id="seat-1"') < page.index('id="seat-0"') < page.index('id="seat-2"')
    assert "&lt;Cy&gt;" in page
    assert "<Cy>" not in page + phone.visit("#/").text + phone.page.text


def test_the_log_is_edited_whole_or_not_at_all(phone):
    phone.taps(earn(1, "10"), earn(0, "5"))
    log, fix = phone.log, f"{phone.night}fix/"
    refused = phone.post(fix, log=log.replace("Ash earns 5", "Ash earns 55"), version=3)
    assert ("Ash earns 55" in refused.words, phone.log) == (True, log)
    assert "another tab" in phone.post(fix, log=log.replace("earns 5", "earns 6"), version=2).words

    phone.post(fix, log=log.replace("earns 10", "earns 9").replace("The pub", "The club"), version=3)
    assert phone.route == phone.night
    phone.taps(UNDO)
    assert (phone.stored["title"], phone.lines[-1]) == ("The club", "Mae earns 9")


def test_a_refused_line_is_quoted_after_a_character_that_only_python_takes_for_a_line_break(phone):
    log = f"# pasted\N{LINE SEPARATOR}# from a chat\n{phone.log}\nAsh earns 55"
    refused = phone.post(f"{phone.night}fix/", log=log, version=1)
    assert '<pre translate="no">Ash earns 55</pre>' in refused.text


def test_a_night_is_removed_with_its_moves(phone):
    assert "lost for good" in phone.page.words
    phone.post(f"{phone.night}log/", remove="")
    assert (phone.disk, phone.visit(phone.night).status) == ({}, 404)


def test_what_the_first_build_stored_still_opens():
    phone = Phone(json.loads(STORED_BY_THE_FIRST_BUILD.read_text()))
    home = phone.visit("#/").words
    assert "1 night has not been sent yet" in home
    assert "Dust and Bones" in home
    assert "This version cannot open" not in home
    (phone.night,) = (f"#/nights/{key[6:]}/" for key, it in phone.disk.items() if '"title":"Still on"' in it)
    phone.taps(REDO)
    assert phone.lines[-2:] == ["difficulty 7", "deal Ash 5"]


def test_a_night_with_a_move_that_this_build_refuses_opens_as_its_log(phone):
    phone.taps(earn(1, "10"), earn(0, "5"))
    key = f"moves:{phone.stored['id']}"
    phone.disk[key] = phone.disk[key].replace('"type":"earn","seat":1', '"type":"hit","seat":1')
    phone.reload()
    assert "Nothing is lost" in phone.visit(phone.night).words
    assert phone.lines[-2:] == ["Mae hits 10", "Ash earns 5"]
    phone.post(f"{phone.night}fix/", log=phone.log.replace("hits", "earns"), version=3)
    assert phone.route == phone.night


def test_a_night_that_cannot_be_read_is_left_alone(phone):
    phone.disk["night:abc"] = '{"from": "the future"}'
    phone.reload()
    phone.taps(earn(1, "10"))
    assert "cannot open 1 night" in phone.visit("#/").words
    assert phone.disk["night:abc"] == '{"from": "the future"}'


@pytest.mark.parametrize(("seed", "way"), [(1, "cards"), (2, "score")])
def test_the_same_taps_give_the_same_log_as_on_the_server(owner, campaign, seed, way):
    chance, phone = random.Random(seed), Phone()
    phone.start(seats=[*SEATS, "KH:Cy"], way=way, cards="loose")
    session = import_log(owner, campaign, phone.log).session
    thumb, ranks, taken = Thumb(owner, session), ["A", "2", "5", "9", "10", "K", "RJ"], 0
    for _ in range(60):
        asked = [it for it in taps_in(phone.ask(f"{phone.night}now/")).values() if it["do"] == "move"]
        seat, rank = chance.randrange(3), chance.choice(ranks)
        by_way = [TEST, STAND, SETTLE, *[card(rank)] * 4] if way == "cards" else [earn(seat, rank)] * 3
        tap = chance.choice([*asked, *by_way, *[UNDO, REDO] * (len(phone.lines) > 6)])
        ours, theirs = phone.send(tap, sure=True), thumb.send(tap, sure=True)
        assert (ours.status == 200) == (theirs.status_code == 200), tap
        taken += ours.status == 200
    assert taken > 20
    assert phone.lines == moves_in(export_log(owner, session))
