"""What reaches each listener at the app's deck: their own cards and odds, and word of who is done."""

import pytest

from campaign.services import change_campaign
from sessions.guests.services import make_link, revoke_link, use_link
from sessions.models import Session
from tests.api.party import SEATS


@pytest.fixture
def party(server, gather):
    return gather()


@pytest.fixture
def listen(server, connect, party):
    def listen(headers, query="", route=party.route):
        return connect(server.port, f"/api/v1/{route}stream/?{query}", headers)

    return listen


def test_listeners_who_are_read_for_together_each_get_their_own_view(party, listen, link):
    streams = {who: listen(caller.headers).caught_up() for who, caller in party.callers.items()}
    screen = listen({}, f"share={link}").caught_up()

    party.play("Bo", "scene", kind="shootout", blind=True)
    party.play("Bo", "difficulty")
    revision = party.play("Ash", "look")["revision"]

    views = {who: stream.through(revision)[-1]["view"] for who, stream in streams.items()}
    assert views == {who: party.view(who) for who in streams}
    views["a screen"] = screen.through(revision)[-1]["view"]
    assert {who: {it["seat"] for it in view["table"]["held"]} for who, view in views.items()} == {
        "Ash": {0}, "Mae": {1}, "Cy": {2}, "Bo": set(), "Rosa": set(), "a screen": set(),
    }  # fmt: skip
    assert [who for who, view in views.items() if view["table"]["peeked"]] == ["Ash"]
    assert [who for who, view in views.items() if view["table"]["scene"]["marshal"][0]["card"]] == ["Bo"]
    assert views["Mae"]["odds"]["unplaced"] < views["a screen"]["odds"]["unplaced"]


def test_saying_done_is_a_message_with_no_id(party, listen):
    revision = party.go_to_the_settle()
    stream = listen(party.callers["Bo"].headers).caught_up()

    for done in (True, False, True):
        party.callers["Mae"].post(f"{party.route}done/", {"seat": 1, "done": done})
        told = stream.next()
        assert (told["kind"], told["id"], told["revision"], told["events"]) == ("done", None, revision, [])
        assert [it["seat"] for it in told["view"]["spending"] if it["done"]] == [1] * done

    assert listen(party.callers["Bo"].headers, f"after={revision}").next() == told
    party.play("Bo", "settle")
    assert stream.next()["id"] == revision + 1


def test_switching_the_odds_reaches_a_listener(party, listen, owner, campaign):
    stream = listen(party.callers["Ash"].headers)
    assert stream.next()["view"]["odds"]

    change_campaign(owner, campaign, show_odds=False)

    told = stream.next()
    assert (told["kind"], told["id"], told["view"]["odds"]) == ("state", None, None)


def test_an_owner_is_not_sent_the_cards_of_those_whom_the_logger_plays_for(gather, listen, staff, calling):
    party = gather("seat Di\nseat Zed")
    loggers, staffs = (
        listen(it.headers, route=party.route).caught_up() for it in (party.callers["Rosa"], calling(staff))
    )

    party.play("Rosa", "scene", kind="test")
    party.callers["Rosa"].post(f"{party.route}undo/")

    mine, theirs = loggers.through(3)[-1], staffs.through(3)[-1]
    assert ({it["seat"] for it in mine["view"]["table"]["held"]}, theirs["view"]["table"]["held"]) == ({0, 1}, [])
    assert "the deck is back" in theirs["notice"]


@pytest.mark.parametrize(("name", "seats"), [("Di", {3}), ("Zed", set())], ids=["a player", "the Marshal"])
def test_a_guests_cookie_opens_one_stream_until_it_is_revoked(
    gather, party, listen, sign_in, here, owner, campaign, name, seats
):
    theirs = gather(SEATS.replace("Bo", "Zed") + "seat Di")
    session, player = Session.objects.get(pk=theirs.session_id), campaign.players.get(name=name)
    rosas = listen(theirs.callers["Rosa"].headers, route=theirs.route).caught_up()
    path = make_link(owner, session, player)
    assert rosas.next()["view"]["guests"][0]["uses"] == 0
    _, cookie = sign_in(use_link(path.split("/")[2]))
    assert rosas.next()["view"]["guests"][0]["uses"] == 1

    for elsewhere in (party.route, here):
        assert listen(cookie, route=elsewhere).refusal() == (404, "not_found")
    view = (stream := listen(cookie, route=theirs.route)).next()["view"]
    assert {it["seat"] for it in view["table"]["held"]} == seats
    assert any(offer["type"] == "scene" for offer in view["legal_moves"]) == (name == "Zed")

    revoke_link(owner, session, player)
    assert stream.next() is None
    assert listen(cookie, route=theirs.route).refusal() == (401, "not_authenticated")
