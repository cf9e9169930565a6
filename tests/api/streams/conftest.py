"""Listeners on the real server, and a table for them to follow."""

import json
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from django.test import Client

from api.services import create_token
from campaign import services, sharing
from campaign.models import User
from sessions.services import import_log


class Stream:
    """One request for a stream. A read that would wait for ever fails after 20 seconds."""

    def __init__(self, port, path, headers, method="GET"):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=20)
        self.connection.request(method, path, headers=headers)
        self.response = self.connection.getresponse()

    def block(self):
        """The lines up to the next empty one, by field. None at the end of the stream."""
        assert self.response.status == 200, self.response.read()
        fields = {}
        while (line := self.response.readline().decode()) != "\n":
            if not line:
                return None
            name, _, value = line.removesuffix("\n").partition(": ")
            fields[name] = value
        return fields

    def next(self):
        """The next message's data, with its `id`. None at the end of the stream."""
        while (block := self.block()) is not None:
            if "data" in block:
                return json.loads(block["data"]) | {"id": int(block["id"]) if "id" in block else None}
            # Heartbeats would keep a test that waits in vain from ever timing out.
            assert "" not in block, "No message came."
        return None

    def through(self, revision):
        messages = [self.next()]
        while messages[-1]["id"] != revision:
            messages.append(self.next())
        return messages

    def caught_up(self):
        assert self.next()["kind"] == "state"
        return self

    def refusal(self):
        assert self.response.headers["Content-Type"] == "application/problem+json"
        problem = json.load(self.response)
        assert problem["status"] == self.response.status
        return problem["status"], problem["code"]

    def close(self):
        self.response.close()
        self.connection.close()


@pytest.fixture(autouse=True)
def no_polling(settings):
    """So that a notice which is never sent fails its test."""
    settings.STREAM_POLL_SECONDS = 3600


@pytest.fixture
def marshal(owner, campaign):
    bo = User.objects.create_user("bo")
    services.add_member(owner, campaign, bo)
    services.link_player(owner, services.add_player(owner, campaign, "Bo"), bo)
    return bo


@pytest.fixture
def session(transactional_db, owner, campaign, member, marshal):
    """At revision 1. Rosa logs it, Bo is its Marshal, and Ash and Mae are seated."""
    return import_log(owner, campaign, "marshal: Bo\nseat Ash JS\nseat Mae QD").session


@pytest.fixture
def link(owner, campaign):
    return sharing.share(owner, campaign).token


@pytest.fixture
def connect():
    """connect(port, path, headers) opens a Stream, which is closed after the test."""
    opened = []

    def connect(*request):
        opened.append(Stream(*request))
        return opened[-1]

    yield connect
    for stream in opened:
        stream.close()


@pytest.fixture
def follow(server, session, connect):
    """follow(user) opens the session's stream with a new token of theirs. Other keywords make the query string."""

    def follow(user=None, *, headers=None, method="GET", of=session.pk, **query):
        bearer = {"Authorization": f"Bearer {create_token(user, 'tests')[1]}"} if user else {}
        return connect(
            server.port, f"/api/v1/sessions/{of}/stream/?{urlencode(query)}", bearer | (headers or {}), method
        )

    return follow


@pytest.fixture
def sign_in(settings):
    """Gives a signed-in client, and the header that carries its cookie."""

    def sign_in(user):
        client, name = Client(), settings.SESSION_COOKIE_NAME
        client.force_login(user)
        return client, {"Cookie": f"{name}={client.cookies[name].value}"}

    return sign_in
