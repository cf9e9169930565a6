import json
import socket
from dataclasses import replace
from itertools import permutations

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from api.models import Token
from api.services import create_token
from api.streams.credentials import Pass, Standing, live_links, live_tokens, standings
from api.streams.feeds import SESSION, Subject, latest
from api.streams.session_messages import Place, deliveries
from campaign import services
from campaign.models import User
from sessions.guests.services import make_link, use_link
from sessions.selectors import revisions_of, view_of
from sessions.selectors.stream_reader import MAX_REVISIONS
from sessions.services import amend, hand_over, play, preview_amend, undo


def diamonds_in(shown):
    """Every hidden card here is a diamond. Ids are in lower case, so they spell no card."""
    return {rank for rank in "23456789" if f"{rank}D" in str(shown) or f"{rank}♦" in str(shown)}


def test_the_present_state_and_then_each_revision(follow, session, owner, member, calling):
    ash, route = calling(member), f"sessions/{session.pk}/"
    stream = follow(member)

    assert stream.response.headers["Content-Type"] == "text/event-stream; charset=utf-8"
    assert stream.response.headers["X-Accel-Buffering"] == "no"
    nothing_new = {"struck": 0, "handed_to": None, "notice": None, "events": [], "at": ash.get(route)["updated_at"]}
    assert stream.next() == {"id": 1, "revision": 1, "kind": "state", "view": ash.get(route)} | nothing_new

    play(owner, session, "test Ash\ndifficulty 7H\ndeal Ash 5C")
    dealt = stream.next()
    assert (dealt["id"], dealt["kind"], dealt["view"]) == (2, "moves", ash.get(route))
    assert dealt["events"] == ash.everything(f"{route}events/?after=1")

    undo(owner, session)
    undone = stream.next()
    assert (undone["id"], undone["kind"], undone["struck"], undone["events"]) == (3, "undo", 1, [])

    hand_over(owner, session, member)
    handed = stream.next()
    assert (handed["id"], handed["kind"], handed["handed_to"]) == (4, "handover", "ash")
    assert handed["view"]["legal_moves"] == ash.get(route)["legal_moves"] != undone["view"]["legal_moves"]


def test_a_preview_sends_nothing(follow, session, owner):
    stream = follow(owner).caught_up()
    preview_amend(owner, session, 2, "seat Mae KD")
    play(owner, session, "note Dusk")

    assert stream.next()["kind"] == "moves"


def test_coming_back_from_any_revision_misses_nothing_and_repeats_nothing(follow, session, owner):
    live = follow(owner, after=0)
    heard = [live.next()]
    for write in (
        lambda: play(owner, session, "seat Zoë KH"),
        lambda: undo(owner, session),
        lambda: play(owner, session, "test Ash\ndifficulty 7H"),
        lambda: amend(owner, session, 4, "difficulty 8H"),
        lambda: play(owner, session, "deal Ash 5C"),
    ):
        write()
        heard.append(live.next())

    def news(messages):
        return [{key: value for key, value in message.items() if key != "view"} for message in messages]

    assert [message["id"] for message in heard] == [1, 2, 3, 4, 5, 6]
    assert "Zoë" in heard[1]["events"][0]["text"]
    assert [message["struck"] for message in heard] == [told.struck for told in revisions_of(owner, session)]
    for last in range(6):
        again = follow(owner, headers={"Last-Event-ID": str(last)}, after=0).through(6)
        assert news(again) == news(heard[last:])
        assert again[-1]["view"] == heard[-1]["view"]

    up_to_date = follow(owner, after=6)
    play(owner, session, "Ash stands")
    assert up_to_date.next()["id"] == 7


def test_a_client_ahead_of_the_server_gets_the_present_state(follow, owner):
    first = follow(owner, after=40).next()

    assert (first["id"], first["kind"]) == (1, "state")


def test_face_down_cards_reach_only_the_marshal(follow, session, owner, member, marshal, link, sign_in):
    def audience(**query):
        on_the_marshals_laptop = follow(share=link, headers=sign_in(marshal)[1], **query)
        return [follow(owner, **query), follow(member, **query), on_the_marshals_laptop]

    live, marshals = audience(after=0), follow(marshal, after=0)
    play(marshal, session, "test Ash\ndifficulty 2C\ngamble 6D")
    undo(marshal, session, scene=True)
    play(marshal, session, "blind test Ash\ndifficulty 3D\nmarshal draws 4D 9D")
    play(marshal, session, "marshal tosses")
    hand_over(owner, session, member)
    play(owner, session, "deal Ash 2H")

    assert diamonds_in(marshals.through(7)) == {"3", "4", "6", "9"}
    for stream in (*live, *audience(after=0), *audience(after=3), *audience()):
        assert diamonds_in(stream.through(7)) == set()

    play(owner, session, "Ash stands\nsettle")
    for stream in live:
        assert diamonds_in(stream.next()) == {"3", "4"}


def test_listeners_read_for_together_are_each_shown_their_own_view(session, owner, member, marshal, campaign):
    play(marshal, session, "blind test Ash\ndifficulty 3D\ndeal Ash 2H")
    own = {user: view_of(user, session).as_json() for user in (owner, member, marshal)}
    passes = {user: Pass(campaign.pk, live_tokens, create_token(user, "tests")[0].pk, user.pk) for user in own}

    assert [diamonds_in(view) for view in own.values()] == [set(), set(), {"3"}]
    for users in permutations(own):
        found = deliveries(session.pk, [Place(passes[user], None) for user in users])
        assert [json.loads(delivery.messages[0].view) for delivery in found] == [own[user] for user in users]


def test_an_expired_token_and_an_inactive_account_have_no_standing(owner, campaign):
    users = [User.objects.create(username=f"drifter{number}") for number in range(4)]
    for user in users:
        services.add_member(owner, campaign, user)
    passes = [Pass(campaign.pk, live_tokens, create_token(user, "tests")[0].pk, user.pk) for user in users]
    Token.objects.filter(user=users[0]).update(expiry=timezone.now())
    User.objects.filter(pk=users[1].pk).update(is_active=False)

    assert standings(passes) == {held: Standing(user) for held, user in zip(passes[2:], users[2:], strict=True)}


def test_an_undone_card_is_not_shown_to_whoever_types_the_next(follow, session, owner, marshal):
    play(marshal, session, "blind test Ash\ndifficulty 3D")
    undo(owner, session)
    play(owner, session, "difficulty 5D")

    assert diamonds_in(follow(owner, after=1).through(4)) == {"5"}


def test_a_change_of_role_is_sent_with_no_new_revision(follow, session, owner, member, marshal, campaign):
    play(marshal, session, "blind test Ash\ndifficulty 3D")
    stream = follow(member).caught_up()

    services.link_player(owner, campaign.players.get(name="Ash"), None)
    services.link_player(owner, campaign.players.get(name="Bo"), None)
    services.link_player(owner, campaign.players.get(name="Bo"), member)
    while not diamonds_in(message := stream.next()):
        assert message["kind"] == "state"

    assert (message["id"], message["revision"], message["kind"]) == (None, 2, "state")


def test_a_quiet_stream_has_a_heartbeat(settings, follow, owner):
    settings.STREAM_HEARTBEAT_SECONDS = 0.2

    assert follow(owner).caught_up().block() == {"": "heartbeat"}


def test_a_client_that_asks_gets_the_heartbeat_as_an_event_with_no_id(settings, follow, owner):
    settings.STREAM_HEARTBEAT_SECONDS = 0.2
    stream, heartbeat = follow(owner, heartbeat="event"), {"event": "heartbeat", "data": '{"seconds":0.2}'}

    assert [stream.block(), stream.block()] == [{"retry": "1000"}, heartbeat]
    while (block := stream.block()) == heartbeat:
        pass
    assert (block["id"], stream.block()) == ("1", heartbeat)


def test_a_listener_who_stops_reading_delays_nobody_and_later_misses_nothing(server, follow, session, owner):
    last = 2 * MAX_REVISIONS + 10
    # With their usual buffers, the two ends would take all of it unread.
    server.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8192)
    with socket.socket() as slow:
        slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8192)
        slow.settimeout(20)
        slow.connect(("127.0.0.1", server.port))
        request = f"GET /api/v1/sessions/{session.pk}/stream/?after=1 HTTP/1.0\r\nHost: localhost\r\n"
        slow.sendall(f"{request}Authorization: Bearer {create_token(owner, 'slow')[1]}\r\n\r\n".encode())
        quick = follow(owner).caught_up()
        for revision in range(2, last + 1):
            play(owner, session, "note Dust.")
            assert quick.next()["id"] == revision

        with slow.makefile("rb") as lines:
            messages = (json.loads(line[6:]) for line in lines if line.startswith(b"data: "))
            late = [next(messages) for _ in range(2, last + 1)]

    assert [message["revision"] for message in late] == list(range(2, last + 1))
    assert late[-10]["view"]["revision"] == last, "It was rendered before the listener was ready for it."
    assert [message["id"] for message in follow(owner, after=0).through(last)] == list(range(1, last + 1))


def test_a_new_revision_is_read_and_rendered_once_and_without_the_record(session, owner, campaign, link):
    for _ in range(5):
        play(owner, session, "note Dust.")

    with CaptureQueriesContext(connection) as queries:
        first, *others = deliveries(session.pk, [Place(Pass(campaign.pk, live_links, link), (5,))] * 100)

    assert all(other.messages is first.messages for other in others)
    assert len(queries) == 3
    assert "BETWEEN 5 AND 6" in queries[-1]["sql"]


def test_a_move_checks_no_trusted_pass_and_any_other_change_does(session, owner, campaign, django_assert_num_queries):
    token = create_token(owner, "tests")[0]
    [first] = deliveries(session.pk, [Place(Pass(campaign.pk, live_tokens, token.pk, owner.pk), None)])
    play(owner, session, "note Dust.")

    with django_assert_num_queries(2):
        [second] = deliveries(session.pk, [replace(first.place, trusted=True)])
    assert second.place.mark == (2,)

    token.delete()
    assert deliveries(session.pk, [first.place]) == [None]
    assert deliveries(session.pk, [replace(second.place, trusted=True)]) == [None]


def test_a_guest_whose_seat_is_undone_loses_the_stream(follow, session, owner, campaign, sign_in):
    play(owner, session, "seat Zoë KH")
    guest = use_link(make_link(owner, session, campaign.players.get(name="Zoë")).strip("/").rpartition("/")[2])
    stream = follow(headers=sign_in(guest)[1]).caught_up()
    undo(owner, session)

    assert stream.next() is None


def test_a_poll_reads_a_session_and_its_seats_once(session, django_assert_num_queries):
    with django_assert_num_queries(2):
        [(mark, _)] = latest({Subject(SESSION, session.pk)}).values()

    assert mark == (1,)


def test_a_browser_follows_with_its_cookie(phone, session, owner, member):
    page = phone(member)
    page.goto("/healthz")
    page.evaluate("url => { window.source = new EventSource(url) }", f"/api/v1/sessions/{session.pk}/stream/?after=1")
    page.evaluate("() => { window.heard = new Promise(resolve => { source.onmessage = resolve }) }")
    play(owner, session, "note <b>Zoë</b> rides in")

    last_id, message = page.evaluate("async () => [(await heard).lastEventId, JSON.parse((await heard).data)]")

    assert last_id == "2"
    assert "<b>Zoë</b> rides in" in message["events"][0]["text"]


def test_a_table_that_keeps_score_is_followed_like_any_other(follow, session, owner, link):
    stream = follow(share=link).caught_up()

    play(owner, session, "blind test\ndifficulty 7D\nkeep score\nMae earns K")

    told = stream.next()
    assert [it["type"] for it in told["events"][-3:]] == ["scene_dropped", "kept", "bounty_drawn"]
    assert (told["view"]["keeping"], told["view"]["seats"][1]["points"], diamonds_in(told)) == ("score", 10, set())
