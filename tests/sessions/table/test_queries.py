"""A tap, or a move by REST, loads its session once. A tap runs at most 15 SQL statements."""

import re
from contextlib import contextmanager
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from api.services import create_token
from sessions import services
from sessions.guests.services import make_link, use_link
from sessions.store import app_deck
from tests.sessions.nights import MAE_NEARLY_WINS, player
from tests.sessions.table.dealt import start_dealt
from tests.sessions.table.thumbs import SETTLE, STAND, TEST, TWO, UNDO, Thumb, card, move, taps_in

MOST_STATEMENTS = 15
LOADS_A_SESSION = re.compile(r'session"?\."position"')


@contextmanager
def one_load(most=MOST_STATEMENTS):
    with CaptureQueriesContext(connection) as queries:
        yield
    statements = [query["sql"] for query in queries]
    loads = [sql for sql in statements if sql.startswith("SELECT") and LOADS_A_SESSION.search(sql)]
    assert len(loads) == 1
    assert len(statements) <= most, "\n".join(statements)


def counted(thumb, tap, *, status=200, behind=0, key=None):
    body = {"tap": tap, "revision": thumb.view.session.revision - behind}
    with one_load():
        response = thumb.post(body, key)
    assert response.status_code == status
    return response


@pytest.fixture(params=["account", "guest"])
def thumb_for(request, logger):
    """The logger's own thumb, or that of a guest who holds the named player's place."""

    def thumb_for(session, name):
        if request.param == "account":
            return Thumb(logger, session)
        link = make_link(logger, session, player(session.campaign, name))
        return Thumb(use_link(link.split("/")[2]), session)

    return thumb_for


def test_a_scene_with_real_cards(night, thumb_for):
    session = night("marshal: Vic\n" + TWO)
    vic, ash, mae = (thumb_for(session, name) for name in ("Vic", "Ash", "Mae"))

    for tap in (TEST, card("7"), card("5"), card("9")):
        counted(vic, tap)
    counted(mae, STAND)
    counted(ash, card("3"))
    counted(ash, move("stand", seat=0))
    counted(vic, SETTLE)
    counted(vic, UNDO)
    counted(vic, UNDO, behind=1)


@pytest.mark.parametrize("undone", [False, True])
def test_a_scene_with_the_apps_deck(logger, campaign, thumb_for, monkeypatch, undone):
    monkeypatch.setattr(app_deck.SECURE, "getrandbits", Random(6).getrandbits)
    session = start_dealt(logger, campaign)
    vic, ash = thumb_for(session, "Vic"), thumb_for(session, "Ash")
    if undone:  # The story then has to name who undid it.
        vic.taps(move("note", text="Dust"), UNDO)

    counted(vic, move("scene", kind="test", seats=[0]))
    for label in ("Draw the difficulty", "Deal"):
        counted(vic, taps_in(vic.get("table_now"))[label])
    counted(ash, move("stand", seat=0))
    counted(vic, move("settle"))


def test_a_tap_that_crossed_another(logger, campaign, thumb_for):
    vic = thumb_for(start_dealt(logger, campaign), "Vic")
    services.play(logger, vic.session, "note Dust")

    counted(vic, TEST, behind=1)


def test_a_resend_and_a_refused_tap(night, thumb_for):
    vic = thumb_for(night("marshal: Vic\n" + TWO), "Vic")

    counted(vic, TEST, key="one")
    counted(vic, TEST, key="one", behind=1)
    counted(vic, card("7"), behind=1, status=409)
    counted(vic, SETTLE, status=422)


def test_a_tap_that_is_rolled_back_shows_the_table_as_it_was(night, logger):
    lou = Thumb(logger, night(TWO + MAE_NEARLY_WINS + "settle"))
    before = lou.view
    with one_load(most=100):  # The end of a game writes the ledger.
        held = lou.post({"tap": card("A"), "revision": before.session.revision})

    assert held["Tap-Held"] == "ends_game"
    assert f'data-revision="{before.session.revision}"' in held.text
    assert held.context["table"] == before.table


@pytest.mark.parametrize(("headers", "statements"), [({}, 7), ({"Idempotency-Key": "one"}, 9)])
def test_a_move_by_rest(client, night, logger, headers, statements):
    address = f"/api/v1/sessions/{night(TWO).pk}/moves/"
    headers = headers | {"Authorization": f"Bearer {create_token(logger, 'Companion')[1]}"}

    with one_load(most=statements):
        assert client.post(address, {"text": "test"}, "application/json", headers=headers).status_code == 200
