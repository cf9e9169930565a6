"""Filters, ETags, history, and what a list costs."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import services
from campaign.models import User

SCENE = 'test "The salt flats"\ndifficulty 4\nAsh: 2\nMae: 6\nbounty Mae K\nnote Dust everywhere\n'


@pytest.fixture
def past(start, member):
    start(f"title: Salt\ndate: 2026-01-01\nmarshal: Bo\nseat Ash JS\nseat Mae QD\n{SCENE}ruling Mae wins")
    start('title: Bones\ndate: 2026-02-01\nseat Ash legend "Doc" spades carogna 1 vendetta 2\nruling Ash wins')
    start('title: Tonight\nmarshal: Bo\ndate: 2026-03-01\nseat Cy legend "Kid" hearts carogna 1 vendetta 2')


def test_lists_are_filtered(rosa, here, past):
    ids = {it["name"]: it["id"] for kind in ("players", "characters") for it in rosa.everything(f"{here}{kind}/")}
    rosa.post(f"characters/{ids['Doc']}/retire/")
    expected = {
        "sessions/?q=DUST": ["Salt"],
        "sessions/?q=%22salt%2C%20dust%22": ["Salt"],
        f"sessions/?player={ids['Ash']}&limit=1": ["Salt", "Bones"],
        f"sessions/?character={ids['Kid']}": ["Tonight"],
        "sessions/?since=2026-01-02&until=2026-02-01": ["Bones"],
        "sessions/?ending=playing&voided=false": ["Tonight"],
        "sessions/?voided=true": [],
        "characters/?retired=true": ["Doc"],
        "characters/?retired=false": ["Kid"],
        "characters/?suit=hearts": ["Kid"],
        f"characters/?player={ids['Ash']}": ["Doc"],
        "players/?q=A": ["Ash", "Mae"],
        "players/?has_account=true": ["Ash"],
        "players/?may_create_character=true": ["Mae"],
    }
    found = {query: [it.get("title") or it["name"] for it in rosa.everything(here + query)] for query in expected}
    assert found == expected


def test_a_bad_filter_is_named(rosa, campaign, here):
    for query, field in {
        "sessions/?since=2026-02-01&until=2026-01-01": "until",
        f"sessions/?player={campaign.pk}": "player",
        "sessions/?ending=draw": "ending",
        "players/?q=%00": "q",
        "characters/?retired=maybe": "retired",
    }.items():
        assert rosa.get(here + query, expect=400)["errors"][0]["field"] == field


def test_a_session_is_sent_again_only_when_this_reader_would_see_a_change(rosa, ash, here, table):
    etags = [ash.send("GET", table)["ETag"]]
    unchanged = ash.send("GET", table, **{"If-None-Match": f'"other", W/{etags[0]}'})
    assert (unchanged.status_code, unchanged.content, unchanged["ETag"]) == (304, b"", etags[0])
    assert rosa.send("GET", table, **{"If-None-Match": etags[0]}).status_code == 200

    mae = rosa.everything(f"{here}players/?q=Mae")[0]["id"]
    for change in (
        lambda: rosa.post(f"{table}moves/", {"text": "test Mae"}),
        lambda: rosa.patch(f"players/{mae}/", {"name": "May"}),
        lambda: rosa.patch(f"{here}members/ash/", {"owner": True}),
    ):
        change()
        fresh = ash.send("GET", table, **{"If-None-Match": ", ".join(etags)})
        assert fresh.status_code == 200
        etags.append(fresh["ETag"])


def test_a_night_is_reread_and_stepped_through(ash, here, past):
    night = f"sessions/{ash.everything(f'{here}sessions/')[0]['id']}/"
    chronicle = ash.get(f"{night}chronicle/")
    assert [(it["seat"]["name"], it["won"]) for it in chronicle["cast"]] == [("Ash", False), ("Mae", True)]
    scene = chronicle["episodes"][1]
    assert scene["title"] == "The salt flats"
    assert {passage["kind"] for passage in scene["passages"]} == {"felt", "line", "note"}
    assert "Dust everywhere" in ash.get(f"{night}chronicle.md")
    assert [seat["name"] for seat in ash.get(f"{night}replay/?move=1")["seats"]] == ["Ash"]
    assert ash.get(f"{night}replay/?move=999")["seats"][1]["bounties"] == ["K"]


def test_the_hall_adds_the_nights_up(ash, here, past):
    standings = ash.everything(f"{here}standings/?limit=3")
    assert [(it["name"], it["rank"], it["win_rate"]) for it in standings[:2]] == [("Mae", 1, 1), ("Ash", 1, 0.5)]
    hall = ash.get(f"{here}hall/")
    assert (hall["nights"], [it["name"] for it in hall["legends"]]) == (2, ["Doc"])
    rivals = ash.everything(f"players/{standings[1]['player']}/rivals/")
    assert [(it["name"], it["losses"]) for it in rivals] == [("Mae", 1)]
    marshals = ash.everything(f"{here}marshals/?limit=1")
    assert [(it["marshal"], it["next_marshal"]) for it in marshals] == [("Mae", "Ash"), ("Bo", "Mae")]


def test_a_change_made_between_two_pages_shifts_neither(rosa, here, table):
    for title in "ABC":
        rosa.post(f"{table}details/", {"title": title})
    first = rosa.get(f"{here}changes/?limit=2")
    rosa.post(f"{table}details/", {"title": "D"})
    changes = first["results"] + rosa.everything(first["next"])
    assert [it["details"][0][-1] for it in changes] == ["C", "B", "A"]


def test_no_lists_query_count_grows_with_its_length(rosa, owner, campaign, here, start, table):
    def grow(number):
        name = f"Rider{number}"
        services.create_campaign(owner, name=name, me=name)
        user = User.objects.create_user(name)
        services.add_member(owner, campaign, user)
        services.link_player(owner, services.add_player(owner, campaign, name), user)
        legend = f'legend "Doc" spades carogna {1 + number % 2} vendetta 2'
        night = start(f"marshal: Bo\nseat Cy {legend}\nseat {name} {legend}\nruling Cy wins")
        rosa.post(f"{night}amend/", {"number": 3, "text": f"ruling {name} wins"})
        rosa.post(f"{table}moves/", {"text": f"note {name}\nnote again"})
        rosa.post(f"{table}undo/")
        rosa.post(f"{here}invitations/")

    def measure(route):
        with CaptureQueriesContext(connection) as queries:
            answer = rosa.get(route)
        return len(next(answer[key] for key in ("results", "memberships", "legends") if key in answer)), len(queries)

    for number in range(2):
        grow(number)
    doc = rosa.everything(f"{here}characters/")[0]
    of_campaign = "members players characters sessions invitations standings hall marshals changes flags"
    lists = [
        *("me/", "campaigns/", f"characters/{doc['id']}/ledger/", f"players/{doc['player']}/rivals/"),
        *(f"{here}{name}/" for name in of_campaign.split()),
        *(f"{table}{name}/" for name in ("moves", "events", "changes")),
        *(f"{here}characters/?retired=false", f"{here}players/?may_create_character=false"),
    ]
    short = {route: measure(route) for route in lists}
    for number in range(2, 5):
        grow(number)
    for route, (length, queries) in short.items():
        longer, queries_now = measure(route)
        assert (longer > length, queries_now) == (True, queries), route
