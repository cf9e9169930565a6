"""Tokens that are limited to one campaign, to reading, or in time."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from uuid import uuid4

import pytest
from django.db import connection, connections

from api.http.authentication import BearerToken
from api.models import Token
from campaign import services
from campaign.db.locking import locked
from sessions.guests.services import make_link, use_link
from sessions.models import Session
from tests.typed import typed

ROSA = {"username": "rosa", "password": "rosa-password"}


@pytest.fixture
def token(calling, nobody, owner):
    """token(**limits) is a caller with a new token of Rosa's, whose `route` revokes it."""

    def token(**limits):
        made, caller = nobody.post("tokens/", ROSA | limits), calling()
        caller.headers, caller.route = {"Authorization": f"Bearer {made['token']}"}, f"tokens/{made['id']}/"
        return caller

    return token


def test_a_campaigns_token_knows_of_no_other_and_makes_none(token, owner, campaign, here, table):
    other = services.create_campaign(owner, name="Elsewhere")
    bot, stranger = token(campaign=str(campaign.pk)), token(campaign=str(other.pk))

    assert [it["name"] for it in bot.everything("campaigns/")] == ["Dust and Bones"]
    assert bot.post(f"{table}moves/", {"text": "note Dusk"})["revision"] == 2
    bot.post("campaigns/", {"name": "New"}, expect=403)
    bot.post("archives/", bot.get(f"{here}archive/"), expect=403)
    stranger.get(here, expect=404)
    stranger.get(table, expect=404)
    stranger.post(f"{table}moves/", {"text": "note Dusk"}, expect=404)


def test_a_read_only_token_is_offered_no_move_and_makes_none(token, rosa, here, table):
    reader = token(read_only=True)
    rosa.post(f"{table}moves/", {"text": "note Dusk"}, key="one")

    assert rosa.get(table)["legal_moves"]
    assert reader.get(table) == rosa.get(table) | {"legal_moves": []}
    assert reader.get(f"{here}sessions/")["results"][0]["legal_moves"] == []
    reader.post(f"{table}moves/", {"text": "note Dusk"}, key="one", expect=403)
    assert reader.post("tickets/", expect=201)["expires_in"] == 60


def test_a_token_lists_and_revokes_none_wider_than_itself(token, campaign, ash):
    whole, bot = token(name="Whole"), token(name="Bot", campaign=str(campaign.pk))
    brief, reader = token(name="Brief", expires_in=600), token(name="Reader", read_only=True)
    overlay = token(name="Overlay", campaign=str(campaign.pk), read_only=True)

    def listed(caller):
        return {it["name"]: it["current"] for it in caller.everything("tokens/?limit=2")}

    assert listed(whole) == {"Whole": True, "Bot": False, "Brief": False, "Reader": False, "Overlay": False}
    assert listed(bot) == {"Bot": True, "Overlay": False}
    assert listed(brief) == {"Brief": True}
    assert [it.send("DELETE", whole.route).status_code for it in (bot, brief, ash, reader)] == [404, 404, 404, 403]
    assert reader.send("DELETE", overlay.route).status_code == 403
    bot.post("tokens/", {"name": "Wider"}, expect=400)

    assert bot.send("DELETE", overlay.route).status_code == reader.send("DELETE", reader.route).status_code == 204
    overlay.get("tokens/", expect=401)
    assert listed(whole).keys() == {"Whole", "Bot", "Brief"}


def test_a_limited_token_reaches_no_secret_and_joins_nothing(token, rosa, campaign, here):
    code = rosa.post(f"{here}invitations/", key="one")["code"]

    for limited in (token(campaign=str(campaign.pk)), token(read_only=True)):
        limited.get(f"{here}invitations/", expect=403)
        limited.post(f"{here}invitations/", key="one", expect=403)
        limited.get(f"{here}webhooks/", expect=403)
        limited.post(f"join/{code}/", expect=403)


def test_a_token_runs_out(token):
    caller = token(expires_at="2099-01-01T01:00:00+01:00")
    assert caller.get("tokens/")["results"][0]["expires_at"] == "2099-01-01T00:00:00Z"

    Token.objects.update(expiry="2020-01-01T00:00Z")
    caller.get("tokens/", expect=401)


@pytest.mark.parametrize(
    ("limits", "status"),
    [
        ({"expires_in": 0}, 400),
        ({"expires_in": 10**30}, 400),
        ({"expires_in": 60, "expires_at": "2099-01-01T00:00Z"}, 400),
        ({"expires_at": "2099-01-01T00:00"}, 400),
        ({"expires_at": "0001-01-01T00:00+23:00"}, 422),
        ({"expires_at": "9999-12-31T23:59-23:00"}, 422),
        ({"read_only": "no"}, 400),
    ],
)
def test_limits_that_make_no_sense(nobody, owner, limits, status):
    nobody.post("tokens/", ROSA | limits, expect=status)
    assert not Token.objects.exists()


def test_no_token_is_made_for_a_campaign_of_strangers(nobody, outsider, campaign):
    nobody.post("tokens/", {"username": "otto", "password": "otto-password", "campaign": str(campaign.pk)}, expect=404)


def test_a_token_goes_with_its_campaign_and_does_not_widen(token, owner, campaign):
    bot = token(campaign=str(campaign.pk))
    services.delete_campaign(owner, campaign)
    bot.get("campaigns/", expect=401)


def test_knowing_the_caller_takes_one_query(rosa, django_assert_num_queries):
    with django_assert_num_queries(1):
        rosa.post("tickets/")


@pytest.mark.parametrize("limited", [False, True])
def test_the_raw_statement_reads_a_token_as_the_orm_does(nobody, campaign, limited):
    limits = {"campaign": str(campaign.pk), "read_only": True, "expires_in": 600} if limited else {}
    secret = nobody.post("tokens/", ROSA | limits)["token"]

    user, token = BearerToken().authenticate_credentials(secret.encode())

    assert typed(token) == typed(Token.objects.get())
    assert typed(user) == typed(Token.objects.get().user)


@pytest.mark.parametrize("body", [{"text": "note Dusk"}, {"text": "nonsense"}, {"moves": 5}])
@pytest.mark.parametrize("key", [None, "one", "\t"])
def test_an_outsider_cannot_tell_a_session_from_none_by_posting_moves(otto, table, body, key):
    unknown = otto.post(f"sessions/{uuid4()}/moves/", body, key=key, expect=404)

    assert otto.post(f"{table}moves/", body, key=key, expect=404) == unknown


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one lock for all campaigns")
def test_an_outsider_does_not_queue_for_the_lock(transactional_db, otto, campaign, table):
    def post():
        with closing(connections["default"]):
            otto.post(f"{table}moves/", {"text": "note Dusk"}, expect=404)

    with ThreadPoolExecutor(1) as pool, locked(campaign.pk):
        pool.submit(post).result()


def test_a_token_made_for_a_guest_moves_at_their_table_alone(calling, owner, campaign, start, table):
    session, elsewhere = Session.objects.get(), start("seat Mae QD")
    guest = calling(use_link(make_link(owner, session, campaign.players.get(name="Mae")).split("/")[2]))

    assert guest.post(f"{table}moves/", {"text": "Mae leaves"})["revision"] == 2
    guest.post(f"{elsewhere}moves/", {"text": "Mae leaves"}, expect=404)
