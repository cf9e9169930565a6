"""Tickets, and pages on other origins."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from api.models import Token
from api.services import create_token, revoke_token
from campaign import services
from sessions.services import play


@pytest.fixture
def ticket(nobody):
    def ticket(user, **limits):
        nobody.headers = {"Authorization": f"Bearer {create_token(user, 'tests', **limits)[1]}"}
        return nobody.post("tickets/")["ticket"]

    return ticket


def test_a_stream_outlives_its_ticket_but_not_its_token(settings, follow, ticket, session, owner):
    held = ticket(owner)
    stream = follow(ticket=held).caught_up()

    settings.TICKET_SECONDS = -1
    assert follow(ticket=held).refusal() == (401, "bad_ticket")
    play(owner, session, "note Dusk")
    assert stream.next()["id"] == 2

    settings.TICKET_SECONDS = 60
    revoke_token(owner, Token.objects.get())
    assert stream.next() is None
    assert follow(ticket=held).refusal() == (401, "bad_ticket")


@pytest.fixture
def polling(settings):
    settings.STREAM_POLL_SECONDS = 0.05


def test_a_quiet_stream_closes_when_its_token_expires(polling, follow, ticket, owner):
    stream = follow(ticket=ticket(owner)).caught_up()
    Token.objects.update(expiry="2020-01-01T00:00Z")

    assert stream.next() is None


def test_a_ticket_has_its_tokens_scope(follow, ticket, session, owner, nobody):
    elsewhere = services.create_campaign(owner, name="Elsewhere")
    assert follow(ticket=ticket(owner, campaign=elsewhere)).refusal() == (404, "not_found")
    for bad in ("", "\0", "ö.ö.ö", ticket(owner)[1:]):
        assert follow(ticket=bad).refusal() == (401, "bad_ticket")
    nobody.get("campaigns/", Authorization=f"Bearer {ticket(owner)}", expect=401)

    reader, writer = follow(ticket=ticket(owner, read_only=True)).caught_up(), follow(ticket=ticket(owner)).caught_up()
    play(owner, session, "note Dusk")
    assert reader.next()["view"]["legal_moves"] == []
    assert writer.next()["view"]["legal_moves"] != []


@pytest.fixture
def other_origin(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


COMPANION = """async ([site, session]) => {
  const api = `${site}/api/v1/`, stream = `${api}sessions/${session}/stream/`;
  const headers = {"Content-Type": "application/json"};
  const post = (route, body, more) =>
    fetch(api + route, {method: "POST", headers: {...headers, ...more}, body: JSON.stringify(body)});
  const heard = source => new Promise(resolve => {
    source.onmessage = event => { source.close(); resolve(event.lastEventId) };
    source.onerror = () => resolve(source.readyState === EventSource.CLOSED ? "closed" : "retrying");
  });
  const {token} = await (await post("tokens/", {username: "rosa", password: "rosa-password"})).json();
  headers.Authorization = `Bearer ${token}`;
  await post(`sessions/${session}/moves/`, {text: "note Dusk"}, {"Idempotency-Key": "one"});
  const {ticket} = await (await post("tickets/", {})).json();
  const ETag = (await fetch(`${api}sessions/${session}/`, {headers})).headers.get("ETag");
  return {
    unchanged: (await fetch(`${api}sessions/${session}/`, {headers: {...headers, "If-None-Match": ETag}})).status,
    byTicket: await heard(new EventSource(`${stream}?ticket=${ticket}&after=1`)),
    byOldTicket: await heard(new EventSource(`${stream}?ticket=old`)),
    byHeader: (await fetch(stream, {headers: {...headers, "Last-Event-ID": "1"}})).status,
    byNothing: (await (await fetch(stream)).json()).code,
    byCookie: await heard(new EventSource(stream, {withCredentials: true})),
    page: await fetch(`${site}/account/`).then(() => "read", () => "blocked"),
  };
}"""


def test_a_page_on_another_origin_plays_by_token_and_never_by_cookie(new_tab, other_origin, server, session, owner):
    page = new_tab(owner)
    page.goto(other_origin)

    assert page.evaluate(COMPANION, [server.url, str(session.pk)]) == {
        "unchanged": 304,
        "byTicket": "2",
        "byOldTicket": "closed",
        "byHeader": 200,
        "byNothing": "not_authenticated",
        "byCookie": "closed",
        "page": "blocked",
    }
