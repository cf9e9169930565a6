import datetime
import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from campaign.admin_base import admin_url
from campaign.models import Campaign
from campaign.services import change_campaign
from characters import services
from characters.ledger.nights import record_night
from characters.models import Character, Entry
from characters.selectors import may_create_character, sheet_of
from engine.core.cards import Pile, Suit
from engine.core.legend import Legend

LIST = "/admin/characters/character/"
ADD = f"{LIST}add/"
COLE = {"name": "Cole", "suit": "hearts", "carogna": 1, "vendetta": 2}


def player_url(player, page):
    return reverse(f"admin:characters_character_{page}", args=[player.pk])


def shown(client, url):
    """What a browser would send back from a form that nobody touched."""
    form = client.get(url).context["form"]
    values = {field.name: field.value() for field in form if field.value() is not None}
    ticked = {name: value for name, value in values.items() if value is not False}
    return ticked | {f"initial-{name}": value for name, value in values.items()}


@pytest.fixture
def cole(group, ash):
    return group.from_paper(ash, carogna=1, vendetta=4)


@pytest.fixture
def pages(cole, ash):
    return [
        LIST,
        ADD,
        *(player_url(ash, page) for page in ("create", "paper")),
        *(admin_url(cole, page) for page in ("change", "advance", "adjust", "rename", "retire")),
    ]


def test_staff_open_every_page(staff_client, pages):
    assert {staff_client.get(url).status_code for url in pages} == {200}


def test_an_owner_who_is_not_staff_is_sent_to_sign_in(client, owner, pages):
    client.force_login(owner)
    for url in pages:
        assert client.get(url).url.startswith("/admin/login/")
        assert client.post(url, COLE).url.startswith("/admin/login/")


@pytest.mark.parametrize("page", ["create", "paper", "change", "advance", "adjust", "rename", "retire"])
def test_a_wrong_id_is_not_found(staff_client, page):
    assert staff_client.get(reverse(f"admin:characters_character_{page}", args=[uuid.uuid4()])).status_code == 404


def test_djangos_own_forms_write_nothing(staff_client, cole, ash):
    for url in (ADD, admin_url(cole)):
        staff_client.post(url, COLE | {"name": "Kid", "player": ash.pk})
    assert staff_client.post(admin_url(cole, "delete"), {"post": "yes"}).status_code == 403
    assert Character.objects.get().name == "Cole"


def test_a_win_becomes_a_character(staff_client, staff, group, ash):
    group.play("2026-01-01", ash, won=True)
    response = staff_client.post(player_url(ash, "create"), COLE)
    cole = Character.objects.get()
    assertRedirects(response, admin_url(cole))
    assert sheet_of(cole).legend == Legend("Cole", Suit.HEARTS, 1, 2)
    assert cole.ledger.get().entered_by == staff


@pytest.mark.parametrize(
    ("won", "page", "typed", "says"),
    [
        (False, "create", {}, "no right to a character"),
        (True, "create", {"vendetta": 3}, "splits 3 points"),
        (True, "create", {"suit": "cups"}, "Select a valid choice"),
        (False, "paper", {"vendetta": 5}, "A stat runs from 0 to 4"),
        (False, "paper", {"wins": 10**30}, "Wins and scars run from"),
        (False, "paper", {"date": "03/04/2026"}, "Enter a valid date"),
    ],
)
def test_a_refusal_keeps_what_was_typed_and_stores_nothing(staff_client, group, ash, won, page, typed, says):
    group.play("2026-01-01", ash, won=won)
    response = staff_client.post(player_url(ash, page), COLE | {"wins": 0, "scars": 0} | typed)
    assert says in str(response.context["form"].errors)
    assertContains(response, 'value="Cole"')
    assert not Character.objects.exists()


def test_a_paper_sheet_comes_in_whole(staff_client, ash):
    opening = {"date": "2024-05-01", "gun": "on", "wins": 6, "scars": 2, "scarred": "on"}
    staff_client.post(player_url(ash, "paper"), COLE | opening)
    sheet = sheet_of(Character.objects.get())
    assert sheet.legend == Legend("Cole", Suit.HEARTS, 1, 2, gun=True, scarred=True)
    assert (sheet.since, sheet.wins, len(sheet.scars)) == (datetime.date(2024, 5, 1), 6, 2)


def test_no_form_is_given_for_a_player_whose_campaign_is_still_being_imported(staff_client, ash):
    Campaign.objects.update(hidden_at=timezone.now())
    assert staff_client.get(player_url(ash, "paper")).status_code == 404


def test_an_advance_says_what_it_will_unlock_and_is_spent_once(staff_client, group, ash, cole):
    group.play("2026-01-01", ash, "Cole", won=True)
    url = admin_url(cole, "advance")
    assertContains(staff_client.get(url), "Vendetta goes from 4 to 1, and unlocks the Gun")
    assertRedirects(staff_client.post(url, {"stat": "vendetta"}), admin_url(cole))
    assertContains(staff_client.post(url, {"stat": "vendetta"}), "owed no advance")
    assert sheet_of(cole).legend == Legend("Cole", Suit.HEARTS, 1, 1, gun=True)


def test_an_adjustment_needs_a_reason_and_a_change(staff_client, cole):
    url = admin_url(cole, "adjust")
    form = shown(staff_client, url)
    assert set(staff_client.post(url, form | {"carogna": 3}).context["form"].errors) == {"reason"}
    assertContains(staff_client.post(url, form | {"reason": "No idea"}), "already reads that way")
    assert Entry.objects.count() == 1


def test_an_adjustment_leaves_alone_what_a_game_earned_while_the_form_was_open(staff_client, group, ash):
    cole = group.from_paper(ash, gun=True)
    url = admin_url(cole, "adjust")
    form = shown(staff_client, url)
    group.play("2026-01-01", ash, "Cole", won=True)
    group.play("2026-01-02", ash, "Cole", out=True)
    del form["gun"]
    response = staff_client.post(url, form | {"carogna": 0, "reason": "Misread"}, follow=True)
    assertContains(response, "Adjusted (Carogna -1, the Gun taken away): Misread")
    sheet = sheet_of(cole)
    assert (sheet.wins, len(sheet.scars), sheet.scarred) == (1, 1, True)


def test_renaming(staff_client, cole):
    assertContains(staff_client.post(admin_url(cole, "rename"), {"name": "x" * 81}), "too long")
    staff_client.post(admin_url(cole, "rename"), {"name": "Old Cole"})
    assert sheet_of(cole).name == "Old Cole"


def test_retiring_needs_a_yes_and_may_be_dated(staff_client, group, ash, cole):
    group.play("2026-01-01", ash, won=True)
    staff_client.post(admin_url(cole, "retire"))
    assert not sheet_of(cole).retired
    response = staff_client.post(admin_url(cole, "retire"), {"sure": "on", "on": "2025-06-01"}, follow=True)
    assertContains(response, "Retired on 1 Jun 2025")
    assertNotContains(response, admin_url(cole, "retire"))
    assert may_create_character(ash)


def test_a_sheet_tells_of_a_scar_and_its_short_start(staff_client, owner, campaign, group, ash, cole):
    change_campaign(owner, campaign, house_rules={"scar_wound": "on"})
    group.play("2026-01-01", ash, "Cole", title="The Well", out=True, out_scene="Ambush")
    response = staff_client.get(admin_url(cole))
    assertContains(response, "Was put out in Ambush, and took a scar")
    assertContains(response, "Deal 1 Carogna and 1 Vendetta. A fresh scar: starts short, and with a Wound.")


def test_a_ledger_links_to_its_sessions(staff_client, group, ash, cole):
    night = group.play("2026-01-01", ash, "Cole")
    response = staff_client.get(admin_url(cole))
    assertContains(response, reverse("admin:game_sessions_session_change", args=[night.session_id]))


def test_a_sheet_warns_when_its_founding_win_is_undone(staff_client, group, ash):
    night = group.play("2026-01-01", ash, won=True)
    cole = group.create(ash)
    record_night(night, [])
    assertContains(staff_client.get(admin_url(cole)), "The win that earned this character no longer stands.")


def test_a_weird_campaign_uses_its_own_words(staff_client, owner, campaign, group, ash, pages):
    change_campaign(owner, campaign, edition="weird")
    group.play("2026-01-01", ash, "Cole", out=True)
    text = "".join(staff_client.get(url).text for url in pages)
    assert "Brought in from paper with Scum 1 and Vengeance 4" in text
    assert "Carogna" not in text
    assert "Vendetta" not in text
    assertContains(staff_client.get(admin_url(campaign)), "Scum 1, Vengeance 4")


def test_what_people_typed_is_neither_translated_nor_markup(staff_client, owner, campaign, group, ash):
    change_campaign(owner, campaign, edition="weird")
    character = group.from_paper(ash, "<b>Vendetta</b>")
    services.adjust(owner, character, reason="<b>Carogna</b>", wins=1)
    for url in (LIST, ADD, admin_url(campaign), admin_url(character)):
        response = staff_client.get(url)
        assertContains(response, "&lt;b&gt;Vendetta")
        assertNotContains(response, "<b>")
    assertContains(response, "&lt;b&gt;Carogna")


def test_a_campaigns_page_says_who_has_something_to_do(staff_client, owner, campaign, group, ash, cole):
    mae, bo = group.player("Mae"), group.player("Bo")
    group.play("2026-01-01", ash, "Cole", won=True)
    group.play("2026-01-02", mae, won=True)
    response = staff_client.get(admin_url(campaign))
    assertContains(response, admin_url(cole, "advance"))
    assertContains(response, player_url(mae, "create"))
    assertContains(response, player_url(bo, "paper"))
    assertNotContains(response, player_url(bo, "create"))
    services.advance(owner, cole, Pile.CAROGNA)
    assertNotContains(staff_client.get(admin_url(campaign)), admin_url(cole, "advance"))


@pytest.mark.parametrize("url", [LIST, ADD])
def test_more_characters_take_no_more_queries(staff_client, group, cole, url, django_assert_num_queries):
    with CaptureQueriesContext(connection) as one:
        staff_client.get(url)
    queries = len(one)
    for name in ("Mae", "Bo", "Cy"):
        group.from_paper(group.player(name), scars=1)
    with django_assert_num_queries(queries):
        staff_client.get(url)


def test_a_career_in_the_browser(page, staff, campaign, group, ash):
    group.play("2026-01-01", ash, won=True)
    page.goto(admin_url(campaign))
    page.get_by_label("Username").fill("sam")
    page.get_by_label("Password").fill("sam-password")
    page.get_by_role("button", name="Log in").click()

    page.get_by_role("link", name="Create a character").click()
    page.get_by_label("Name").fill("Cole")
    page.get_by_label("Yankee").check()
    page.get_by_label("Carogna").fill("0")
    page.get_by_label("Vendetta").fill("3")
    page.get_by_role("button", name="Create").click()

    page.get_by_role("link", name="Adjust").click()
    page.get_by_label("Vendetta").fill("4")
    page.get_by_role("button", name="Adjust").click()
    page.get_by_text("Nothing was saved").wait_for()
    page.get_by_label("Reason").fill("A night we lost the notes of")
    page.get_by_role("button", name="Adjust").click()
    page.get_by_text("The sheet was adjusted").wait_for()

    group.play("2999-01-01", ash, "Cole", won=True)
    page.reload()
    page.get_by_role("link", name="Spend an advance").click()
    page.get_by_label("unlocks the Gun").check()
    page.get_by_role("button", name="Spend").click()
    page.get_by_text("the Gun is unlocked").wait_for()
    assert sheet_of(Character.objects.get()).legend == Legend("Cole", Suit.HEARTS, 0, 1, gun=True)

    page.goto(admin_url(campaign))
    page.get_by_role("link", name="All characters").click()
    assert page.locator("td.field-summary").inner_text() == "Carogna 0, Vendetta 1, Gun, 1 win"
