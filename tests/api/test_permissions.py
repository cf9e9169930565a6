"""Every route, met by the owner, a member who has no part in what it names, an outsider and nobody."""

import json
from uuid import uuid4

import pytest
from django.db import transaction
from django.urls import reverse

from api.urls import urlpatterns
from campaign import services
from tests.sessions.archive.kept import KEPT

SCENE = {"kind": "test", "difficulty": "9", "hands": [{"seat": "Mae", "cards": ["2"]}]}
COLE = {"name": "Cole", "suit": "hearts", "carogna": 1, "vendetta": 2, "opening": {}}

# Route, method, body, and the statuses for the owner, the member, the outsider and nobody.
ROUTES = [
    ("tokens", "POST", {"username": "otto", "password": "otto-password"}, (201, 201, 201, 201)),
    ("campaigns", "GET", None, (200, 200, 200, 401)),
    ("campaigns", "POST", {"name": "Salt"}, (201, 201, 201, 401)),
    ("campaign", "GET", None, (200, 200, 404, 401)),
    ("archive", "GET", None, (200, 403, 404, 401)),
    ("archives", "POST", json.loads(KEPT.read_bytes()), (201, 201, 201, 401)),
    ("players", "GET", None, (200, 200, 404, 401)),
    ("players", "POST", {"name": "Cy"}, (201, 201, 404, 401)),
    ("characters", "GET", None, (200, 200, 404, 401)),
    ("characters", "POST", COLE, (201, 403, 404, 401)),
    ("character", "GET", None, (200, 200, 404, 401)),
    ("sheet", "GET", None, (200, 200, 404, 401)),
    ("advances", "POST", {"stat": "carogna"}, (200, 403, 404, 401)),
    ("sessions", "GET", None, (200, 200, 404, 401)),
    ("sessions", "POST", {"log": "seat Cy JS"}, (201, 201, 404, 401)),
    ("session", "GET", None, (200, 200, 404, 401)),
    ("moves", "POST", {"text": "test Mae"}, (200, 403, 404, 401)),
    ("scenes", "POST", SCENE, (200, 403, 404, 401)),
    ("undo", "POST", {}, (200, 403, 404, 401)),
    ("log", "GET", None, (200, 200, 404, 401)),
    ("events", "GET", None, (200, 200, 404, 401)),
]


def test_the_table_above_misses_no_route():
    served = {
        (route.name, method)
        for route in urlpatterns
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE")
        if route.name and hasattr(route.callback.view_class, method.lower())
    }
    assert served == {(name, method) for name, method, *_ in ROUTES}


def route_to(name, ids):
    wanted = next(route.pattern.converters for route in urlpatterns if route.name == name)
    return reverse(f"api:{name}", kwargs={key: ids[key] for key in wanted}).removeprefix("/api/v1/")


@pytest.mark.parametrize(("name", "method", "body", "statuses"), ROUTES, ids=[f"{it[1]} {it[0]}" for it in ROUTES])
def test_each_caller_gets_their_due(
    name, method, body, statuses, rosa, ash, otto, nobody, campaign, here, start, table
):
    start('seat Bo legend "Doc" spades carogna 1 vendetta 2\nruling Bo wins')
    ids = {
        "campaign_id": campaign.pk,
        "session_id": rosa.get(table)["id"],
        "character_id": rosa.everything(f"{here}characters/")[0]["id"],
    }
    if body is COLE:
        body = COLE | {"player": str(campaign.players.get(name="Mae").pk)}

    def ask(caller, ids, status):
        route = route_to(name, ids)
        with transaction.atomic():
            answer = caller.get(route, expect=status) if method == "GET" else caller.post(route, body, expect=status)
            transaction.set_rollback(True)
        return answer

    for caller, status in zip((rosa, ash, otto, nobody), statuses, strict=True):
        answer = ask(caller, ids, status)
        if status == 404:
            assert answer == ask(caller, dict.fromkeys(ids, uuid4()), 404)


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
