"""The Marshal's face-down cards reach the Marshal, and no route shows them to anyone else."""

import pytest

from campaign import services
from campaign.models import User


@pytest.fixture
def marshal(calling, owner, campaign):
    bo = User.objects.create_user("bo")
    services.add_member(owner, campaign, bo)
    services.link_player(owner, services.add_player(owner, campaign, "Bo"), bo)
    return calling(bo)


@pytest.fixture
def table(start, marshal, member):
    """Rosa owns the campaign and logs the session, Bo is its Marshal, and Ash plays."""
    return start("marshal: Bo\nseat Ash JS\nseat Mae QD")


@pytest.fixture
def shown_to(here, table):
    routes = (table, f"{table}log/", f"{table}events/", f"{here}sessions/")
    return lambda caller: str([caller.get(route) for route in routes])


def diamonds_in(shown):
    """Every hidden card here is a diamond. Ids are in lower case, so they spell no card."""
    return {rank for rank in "23456789" if f"{rank}D" in str(shown) or f"{rank}♦" in str(shown)}


@pytest.mark.parametrize(
    ("lines", "hidden", "turned_up"),
    [
        ("test Ash\ndifficulty 2C\ngamble 6D", {"6"}, {"6"}),
        ("blind test Ash\ndifficulty 3D\nmarshal draws 4D 9D\nmarshal tosses", {"3", "4", "9"}, {"3", "4"}),
    ],
    ids=["gamble", "blind"],
)
def test_a_face_down_card_stays_hidden_until_turned_up(rosa, ash, marshal, table, shown_to, lines, hidden, turned_up):
    marshal.post(f"{table}moves/", {"text": lines})
    answers = [
        rosa.post(f"{table}moves/", {"text": "deal Ash 2H"}, key="one"),
        rosa.post(f"{table}moves/", {"text": "deal Ash 2H"}, key="one"),
        ash.post(f"{table}moves/", {"text": "Ash hits 3H"}),
        ash.post(f"{table}moves/", {"text": "Ash hits 3H"}, expect=422),
        rosa.post(f"{table}undo/"),
    ]

    assert diamonds_in(shown_to(marshal)) == hidden
    assert diamonds_in([answers, shown_to(ash), shown_to(rosa)]) == set()

    ash.post(f"{table}moves/", {"text": "Ash stands"})
    rosa.post(f"{table}moves/", {"text": "settle"})

    assert diamonds_in(shown_to(ash)) == diamonds_in(shown_to(rosa)) == turned_up


def test_a_clash_with_a_face_down_card_says_only_to_ask_the_marshal(rosa, marshal, table):
    marshal.post(f"{table}moves/", {"text": "test Ash\ndifficulty 2C\ngamble 6D"})

    detail = rosa.post(f"{table}moves/", {"text": "deal Ash 6D"}, expect=422)["detail"]

    assert "ask the marshal" in detail.lower()
    assert "gamble" not in detail.lower()


def test_a_card_that_was_never_turned_up_stays_hidden_after_the_game(rosa, ash, marshal, table, shown_to):
    marshal.post(f"{table}moves/", {"text": "blind test Ash\ndifficulty 3D"})
    ended = rosa.post(f"{table}moves/", {"text": "end"})

    assert ended["status"] == "finished"
    assert diamonds_in([ended, shown_to(ash), shown_to(rosa)]) == set()
