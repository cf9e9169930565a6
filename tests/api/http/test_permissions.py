"""Every route and method in the URL table, met by the whole cast."""

import base64
import io
import json
import socket
from http.client import HTTPConnection
from uuid import uuid4

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse
from PIL import Image

from api.services import create_token
from api.streams.route import FEEDS
from api.urls import urlpatterns
from campaign import services
from campaign.models import User
from tests.sessions.archive.kept import KEPT

# The member has no part in what a route names. Both limited tokens are the owner's.
CAST = ("owner", "logger", "member", "read-only token", "another campaign's token", "outsider", "nobody")
OK = "the route's own status"
ANYONE = (OK, OK, OK, OK, OK, OK, OK)
ANY_TOKEN = (OK, OK, OK, OK, OK, OK, 401)
ANY_UNLIMITED_TOKEN = (OK, OK, OK, 403, 403, OK, 401)
READERS = (OK, OK, OK, OK, 404, 404, 401)
MEMBERS = (OK, OK, OK, 403, 404, 404, 401)
LOGGERS = (OK, OK, 403, 403, 404, 404, 401)
THE_LOGGER = (403, OK, 403, 403, 404, 404, 401)
OWNERS = (OK, 403, 403, 403, 404, 404, 401)

SCENE = {"kind": "test", "difficulty": "9", "hands": [{"seat": "Mae", "cards": ["2"]}]}
COLE = {"player": "{player_id}", "name": "Cole", "suit": "hearts", "carogna": 1, "vendetta": 2, "opening": {}}
LOGS = {"logs": [{"text": "seat Cy JS"}]}
PAGE = {"title": "Marr", "kind": "person", "secret": False}
WHY = {"reason": "Practice"}
Image.new("RGB", (1, 1)).save(_photo := io.BytesIO(), "PNG")
PAPER = {"carogna": 4, "vendetta": 4, "wins": 5, "scars": 0}
PHOTO = {"image": base64.b64encode(_photo.getvalue()).decode()}

# By method and route: who may, the status that they get, and a body, in which "{name}" stands for one of the ids.
ROUTES = {
    "GET schema": (ANYONE, 200),
    "GET docs": (ANYONE, 200),
    "GET server": (ANYONE, 200),
    "GET house_rules": (ANY_TOKEN, 200),
    "GET me": (ANY_TOKEN, 200),
    "GET my_sessions": (ANY_TOKEN, 200),
    "POST pairings": (ANY_UNLIMITED_TOKEN, 201),
    "GET pairing": (ANYONE, 200),
    "POST pairing": (ANYONE, 201, {"name": "Phone"}),
    "GET tokens": (ANY_TOKEN, 200),
    "POST tokens": (ANYONE, 201, {"username": "otto", "password": "otto-password"}),
    "DELETE token": ((OK, 404, 404, 403, 404, 404, 401), 204),
    "POST tickets": (ANY_TOKEN, 201),
    "GET campaigns": (ANY_TOKEN, 200),
    "POST campaigns": (ANY_UNLIMITED_TOKEN, 201, {"name": "Salt"}),
    "GET campaign": (READERS, 200),
    "PATCH campaign": (OWNERS, 200, {"name": "Salt"}),
    "DELETE campaign": (OWNERS, 204),
    "GET archive": ((OK, 403, 403, OK, 404, 404, 401), 200),
    "POST archives": (ANY_UNLIMITED_TOKEN, 201, json.loads(KEPT.read_bytes())),
    "GET members": (READERS, 200),
    "PATCH member": (OWNERS, 200, {"owner": True}),
    "DELETE member": (OWNERS, 204),
    "GET invitations": (OWNERS, 200),
    "POST invitations": (OWNERS, 201),
    "DELETE invitation": (OWNERS, 204),
    "GET join": (ANY_UNLIMITED_TOKEN, 200),
    "POST join": (ANY_UNLIMITED_TOKEN, 200),
    "GET share_link": (LOGGERS, 200),
    "POST share_link": (LOGGERS, 200),
    "DELETE share_link": (LOGGERS, 204),
    "GET players": (READERS, 200),
    "POST players": (MEMBERS, 201, {"name": "Cy"}),
    "GET player": (READERS, 200),
    "PATCH player": (OWNERS, 200, {"name": "May"}),
    "DELETE player": (OWNERS, 422),  # Past the guard, Mae has a game.
    "POST merge": (OWNERS, 200, {"duplicate": "{duplicate}"}),
    "POST merge_preview": (OWNERS, 200, {"duplicate": "{duplicate}"}),
    "GET rivals": (READERS, 200),
    "GET lineup": (READERS, 200),
    "GET characters": (READERS, 200),
    "POST characters": (LOGGERS, 201, COLE),
    "GET character": (READERS, 200),
    "PATCH character": (OWNERS, 200, {"story": "From the salt."}),
    "GET sheet": (READERS, 200),
    "GET blank_sheet": (READERS, 200),
    "POST advances": (LOGGERS, 200, {"stat": "carogna"}),
    "POST adjustments": (OWNERS, 200, WHY | {"wins": 3}),
    "POST match": (OWNERS, 200, PAPER),
    "POST match_preview": (OWNERS, 200, PAPER),
    "POST retire": (OWNERS, 200),
    "POST character_details": (OWNERS, 200, {"suit": "clubs"}),
    "POST character_details_preview": (OWNERS, 200, {"suit": "clubs"}),
    "POST unspend": (LOGGERS, 422),  # Past the guard, no advance has been spent.
    "POST unspend_preview": (LOGGERS, 422),
    "POST character_merge": (OWNERS, 422, {"duplicate": "{character_id}"}),  # Past the guard, they are the same.
    "POST character_merge_preview": (OWNERS, 422, {"duplicate": "{character_id}"}),
    "GET life": (READERS, 200),
    "GET ledger": (READERS, 200),
    "GET portrait": (READERS, 200),
    "PUT portrait": (OWNERS, 200, PHOTO),
    "DELETE portrait": (OWNERS, 204),
    "GET sessions": (READERS, 200),
    "POST sessions": (MEMBERS, 201, {"log": "seat Cy JS"}),
    "GET session": (READERS, 200),
    "GET moves": (READERS, 200),
    "POST moves": (LOGGERS, 200, {"text": "test Mae"}),
    "POST scenes": (LOGGERS, 200, SCENE),
    "POST undo": (LOGGERS, 200),
    "POST take_back": (LOGGERS, 200),
    "POST redo": (LOGGERS, 200),
    "POST done": (LOGGERS, 422, {"seat": 0}),  # Past the guard, nobody may spend.
    "POST chairs": (LOGGERS, 200, {"order": [1, 0]}),
    "POST outlaws": (LOGGERS, 200, {"seat": 0, "name": "Slim"}),
    "POST scars": (LOGGERS, 422, {"seat": 0, "story": "Fell."}),  # Past the guard, there is no scar.
    "GET guests": (THE_LOGGER, 200),
    "POST guests": (THE_LOGGER, 201, {"player": "{player_id}"}),
    "DELETE guest": (LOGGERS, 204),
    "GET log": (READERS, 200),
    "GET revisions": (READERS, 200),
    "GET events": (READERS, 200),
    "GET logger": (READERS, 200),
    "POST handover": (LOGGERS, 200, {"to": "ash"}),
    "POST takeover": ((OK, 422, 403, 403, 404, 404, 401), 200),  # The logger has it already.
    "POST amend": (LOGGERS, 200, {"number": 1, "text": "seat Mae KD"}),
    "POST amend_preview": (LOGGERS, 200, {"number": 1, "text": "seat Mae KD"}),
    "POST edit": (LOGGERS, 200, {"log": "seat Mae KD"}),
    "POST edit_preview": (LOGGERS, 200, {"log": "seat Mae KD"}),
    "POST details": (LOGGERS, 200, {"title": "Salt"}),
    "POST details_preview": (LOGGERS, 200, {"title": "Salt"}),
    "POST void": (OWNERS, 200, WHY),
    "POST void_preview": (OWNERS, 200, WHY),
    "POST restore": (OWNERS, 200, WHY),
    "POST restore_preview": (OWNERS, 200, WHY),
    "POST confirm_replay": (LOGGERS, 422),  # Past the guard, there is nothing to confirm.
    "POST imports": (MEMBERS, 201, LOGS),
    "POST imports_preview": (MEMBERS, 200, LOGS),
    "GET chronicle": (READERS, 200),
    "GET poster": (READERS, 200),
    "GET poster_link": (READERS, 200),
    "POST poster_link": (MEMBERS, 200),
    "DELETE poster_link": (MEMBERS, 204),
    "GET markdown": (READERS, 200),
    "GET replay": (READERS, 200),
    "GET seasons": (READERS, 200),
    "POST seasons": (OWNERS, 201, {"name": "Summer", "starts": "2025-06-01"}),
    "GET season": (READERS, 200),
    "PATCH season": (OWNERS, 200, {"name": "Thaw"}),
    "DELETE season": (OWNERS, 204),
    "GET calendar": (READERS, 200),
    "GET standings": (READERS, 200),
    "GET hall": (READERS, 200),
    "GET marshals": (READERS, 200),
    "GET pocket": (READERS, 200),
    "POST pocket_nights": (MEMBERS, 200, {"log": "id: pub\nseat Cy JS"}),
    "POST hooks": (MEMBERS, 200),
    "GET previously": (READERS, 200),
    "GET flags": (READERS, 200),
    "GET campaign_changes": (READERS, 200),
    "GET session_changes": (READERS, 200),
    "GET journal": (READERS, 200),
    "POST journal": (MEMBERS, 201, PAGE),
    "POST journal_handover": (MEMBERS, 200, {"to": "eve"}),
    "GET page": (READERS, 200),
    "PATCH page": (MEMBERS, 200, {"text": "Drowned."}),
    "DELETE page": (LOGGERS, 204),  # The logger is its author.
    "POST page_restore": (MEMBERS, 200),
    "POST page_handover": (THE_LOGGER, 422, {"to": "eve"}),  # Past the guard, it is no secret.
    "GET page_versions": (READERS, 200),
    "GET page_mentions": (READERS, 200),
    "GET character_mentions": (READERS, 200),
    "GET session_mentions": (READERS, 200),
    "GET webhooks": (OWNERS, 200),
    "POST webhooks": (OWNERS, 201, {"url": "{receiver}"}),
    "GET webhook": (OWNERS, 200),
    "PATCH webhook": (OWNERS, 200, {"active": False}),
    "DELETE webhook": (OWNERS, 204),
    "POST webhook_rotate": (OWNERS, 200),
    "POST webhook_test": (OWNERS, 202),
    "GET deliveries": (OWNERS, 200),
    "POST resend": (OWNERS, 202),
}


@pytest.fixture
def cast(calling, owner, campaign, rosa, ash, otto, nobody):
    def limited(**limits):
        caller = calling()
        caller.headers = {"Authorization": f"Bearer {create_token(owner, 'limited', **limits)[1]}"}
        return caller

    lou = User.objects.create_user("lou")
    services.add_member(owner, campaign, lou)
    elsewhere = limited(campaign=services.create_campaign(owner, name="Elsewhere"))
    return dict(zip(CAST, (rosa, calling(lou), ash, limited(read_only=True), elsewhere, otto, nobody), strict=True))


@pytest.fixture
def receiver(settings):
    """An address of our own. Nothing is sent there, since nothing is committed."""
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"


@pytest.fixture
def ids(cast, rosa, owner, campaign, here, start, receiver):
    """One of everything that a route can name."""
    lou = cast["logger"]
    start('seat Bo legend "Doc" spades carogna 1 vendetta 2\nruling Bo wins', by=lou)
    running, voided = (lou.post(f"{here}sessions/", {"log": "seat Mae QD\nseat Di KH"})["id"] for _ in range(2))
    rosa.post(f"sessions/{voided}/void/", WHY)
    lou.post(f"sessions/{running}/moves/", {"text": "note To be redone"})
    lou.post(f"sessions/{running}/undo/")
    doc = rosa.everything(f"{here}characters/")[0]["id"]
    rosa.put(f"characters/{doc}/portrait/", PHOTO)
    rosa.post(f"{here}share-link/")
    rosa.post(f"sessions/{running}/poster-link/")
    services.add_member(owner, campaign, User.objects.create_user("eve"))
    invitation = rosa.post(f"{here}invitations/")
    webhook = rosa.post(f"{here}webhooks/", {"url": receiver})["id"]
    return {
        "campaign_id": campaign.pk,
        "session_id": running,
        "voided": voided,
        "character_id": doc,
        "player_id": campaign.players.get(name="Mae").pk,
        "duplicate": services.add_player(owner, campaign, "Mea").pk,
        "season_id": rosa.post(f"{here}seasons/", {"name": "Spring", "starts": "2025-03-01"})["id"],
        "username": "eve",
        "invitation_id": invitation["id"],
        "code": invitation["code"],
        "pairing_code": rosa.post("pairings/")["code"],
        "token_id": create_token(owner, "spare")[0].public_id,
        "page_id": lou.post(f"{here}journal/", PAGE)["id"],
        "webhook_id": webhook,
        "delivery_id": rosa.post(f"webhooks/{webhook}/test/", expect=202)["id"],
        "receiver": receiver,
    }


def due(route):
    who, status, *_ = ROUTES[route]
    return {name: status if it is OK else it for name, it in zip(CAST, who, strict=True)}


def ask(caller, route, ids):
    """The request is taken back, so that the next finds the campaign as it was."""
    method, name = route.split()
    if name.startswith("restore"):
        ids = ids | {"session_id": ids["voided"]}
    if name == "pairing":
        ids = ids | {"code": ids["pairing_code"]}
    wanted = next(it.pattern.converters for it in urlpatterns if it.name == name)
    path = reverse(f"api:{name}", kwargs={key: ids[key] for key in wanted}).removeprefix("/api/v1/")
    given = next(iter(ROUTES[route][2:]), {})
    body = {key: value.format(**ids) if isinstance(value, str) else value for key, value in given.items()}
    with transaction.atomic():
        response = caller.send(method, path, json.dumps(body) if body else b"")
        content = response.getvalue()
        transaction.set_rollback(True)
    return response.status_code, content


def test_the_table_above_misses_no_route():
    def methods(route):
        if view := getattr(route.callback, "view_class", None):
            return [it for it in ("GET", "POST", "PUT", "PATCH", "DELETE") if hasattr(view, it.lower())]
        assert Client().post(reverse(f"api:{route.name}")).status_code == 405
        return ["GET"]

    *routes, _unknown_route = urlpatterns
    assert sorted(f"{method} {route.name}" for route in routes for method in methods(route)) == sorted(ROUTES)


def test_each_caller_gets_their_due_on_every_route(cast, ids):
    unknown = ids | {name: uuid4() for name in ids if name.endswith("_id") or name == "voided"}
    wrong = []
    for route in ROUTES:
        for who, expected in due(route).items():
            status, content = ask(cast[who], route, ids)
            if status != expected:
                wrong.append(f"{route} gave the {who} {status}, not {expected}: {content[:200]}")
            elif status == 404 and ask(cast[who], route, unknown) != (status, content):
                wrong.append(f"{route} lets the {who} tell what exists from what does not")
    assert not wrong, "\n".join(wrong)


def test_each_caller_gets_their_due_on_every_stream(server, cast, campaign, here):
    session = cast["logger"].post(f"{here}sessions/", {"log": "seat Mae QD"})["id"]

    def status(caller, path):
        connection = HTTPConnection("127.0.0.1", server.port, timeout=20)
        connection.request("GET", path, headers=caller.headers)
        with connection.getresponse() as response:
            connection.close()
            return response.status

    for kind in FEEDS:
        path = f"/api/v1/{kind}/{ {'sessions': session, 'campaigns': campaign.pk}[kind] }/stream/"
        assert {who: status(caller, path) for who, caller in cast.items()} == due("GET session"), kind


def test_an_outsiders_list_is_empty(otto, campaign):
    assert otto.everything("campaigns/") == []


def test_a_member_acts_for_their_own_seat_only(rosa, ash, table):
    rosa.post(f"{table}moves/", {"text": "test Ash, Mae\ndifficulty 4\ndeal Ash 9, Mae 2"})
    assert {move["seat"] for move in ash.get(table)["legal_moves"] if "seat" in move} == {0}

    ash.post(f"{table}moves/", {"text": "Ash stands\nMae stands"}, expect=403)

    assert ash.post(f"{table}moves/", {"text": "Ash stands"})["prompt"]["seat"] == 1


def test_whoever_starts_a_session_logs_it(ash, start):
    table = start("seat Mae QD\nseat Bo KH", by=ash)
    ash.post(f"{table}scenes/", SCENE)
    assert ash.post(f"{table}undo/", {"scene": True})["scenes"] == []


def test_a_logger_who_is_removed_is_an_outsider(ash, start, owner, member, campaign):
    table = start("seat Mae QD", by=ash)
    services.remove_member(owner, campaign, member)
    ash.post(f"{table}moves/", {"text": "test Mae"}, expect=404)
