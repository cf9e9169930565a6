import pytest

from characters.models import Character
from tests.pages import words

TABLE = {"date": "2025-03-04", "marshal": "Rosa", "name_1": "Ash", "name_2": "Mae"}


def test_a_night_by_hand_seats_the_same_company_for_the_next(door, client, history):
    form, typed = door("night"), {"with_1": "JS", "out_1": "on", "winner": "2"}
    form.send(**TABLE, **typed)
    form.confirm(**typed)
    following = client.get(form.confirm(**typed).url).context["form"]
    assert history() == ["2025-03-04 Rosa: Ash JS out, Mae won"]
    assert [following[name].value() for name in ("marshal", "name_1", "name_2")] == ["Mae", "Ash", "Rosa"]


@pytest.mark.parametrize(("winner", "ending"), [("marshal", "wipeout"), ("nobody", "called_off")])
def test_a_night_that_no_player_won(door, campaign, winner, ending):
    form = door("night")
    form.send(**TABLE, winner=winner)
    form.confirm(winner=winner)
    assert campaign.sessions.get().ending == ending


def test_a_legend_who_was_put_out_is_shown_the_scar_first(door, night):
    night('date: 2025-01-01\nseat Mae legend "Calamity" diamonds carogna 1 vendetta 2\nend')
    form, calamity = door("night"), Character.objects.get().pk
    assert "Scars: 0 → 1" in words(form.send(**TABLE, with_2=calamity, out_2="on", winner="1"))
    assert "Calamity is Mae's legend, not Ash's" in words(form.send(with_1=calamity, winner="1"))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({}, "Say who won"),
        ({"winner": "6"}, "Say who sat here"),
        ({"winner": "1", "out_1": "on"}, "Ash cannot both win and be put out"),
        ({"winner": "1", "name_3": "ash"}, "Ash already has a seat"),
        ({"winner": "1", "name_1": "Rosa"}, "Rosa is this session's Marshal"),
        ({"winner": "1", "with_1": "JS", "with_2": "JS"}, "already at Ash's seat"),
    ],
)
def test_a_refusal_keeps_what_was_typed(door, typed, message):
    page = door("night").send(**TABLE | typed)
    assert message in words(page)
    assert page.context["form"]["name_2"].value() == "Mae"
