"""A campaign goes into the pocket, and its nights come back, through the server's real routes."""

import pytest
from django.utils import timezone

from api.models import Token
from campaign import services as campaigns
from characters.selectors import roll_of
from sessions import services
from sessions.models import RevisionKind
from sessions.packing.links import CAMPAIGN_FRAGMENT, squeezed, unsqueezed
from sessions.selectors import export_log
from sessions.services.pocket.receive import receive_night
from sessions.verifying import verify
from tests.pages import inputs
from tests.sessions.pocket.phone import ADDRESS, Phone, link_for, moves_in
from tests.sessions.table.thumbs import UNDO, earn, move, taps_in

LAST_WEEK = """date: 2026-03-07
marshal: Cy
seat Ash legend "Old Crow" spades carogna 2 vendetta 1
seat Mae QD
seat Bo KH
keep score
Bo earns 10
Bo earns A
"""
ASH_OUT_MAE_WINS = "Ash is wounded\nAsh is wounded\nMae earns 10\nMae earns A"


@pytest.fixture
def phone(owner, campaign):
    services.import_log(owner, campaign, LAST_WEEK)
    phone = Phone()
    phone.add(owner, campaign)
    phone.run_errands()
    return phone


@pytest.fixture
def running(owner, campaign, phone):
    log = 'status: playing\nmarshal: Bo\nseat Ash legend "Old Crow"\nseat Mae QD\nkeep score\nMae earns 10'
    session = services.import_log(owner, campaign, log).session
    phone.run_errands()
    phone.carry_on(session)
    return session


def old_crow(campaign):
    return next(it for it in roll_of(campaign).legends if it.sheet.name == "Old Crow")


def lines(owner, session):
    return moves_in(export_log(owner, session))


def test_the_link_brings_the_players_legends_rules_and_lineup_with_no_call(owner, campaign):
    campaigns.change_campaign(owner, campaign, edition="weird", house_rules={"bounty_ace": "1"})
    services.import_log(owner, campaign, "rules: none\n" + LAST_WEEK)
    phone = Phone()
    phone.add(owner, campaign)
    phone.start(campaign)
    assert "marshal: Bo\nedition: weird\nrules: bounty_ace 1\n" in phone.log
    assert phone.lines[:3] == ['seat Ash legend "Old Crow" spades carogna 2 vendetta 1', "seat Mae QD", "seat Cy"]


def test_the_phone_pairs_once_for_that_campaign_alone(owner, campaign, phone):
    phone.add(owner, campaign)
    assert phone.run_errands() == ["pocket"]
    assert [(it.name, it.campaign) for it in Token.objects.all()] == [("Pocket table", campaign)]


def test_a_finished_night_goes_by_itself_and_once_even_if_the_answer_is_lost(campaign, phone):
    phone.start(campaign)
    phone.type(ASH_OUT_MAE_WINS)
    phone.in_reach = False
    phone.run_errands()
    assert "cannot be reached" in phone.page.words
    assert "1 night has not been sent yet" in phone.visit("#/").words

    phone.in_reach = True
    phone.run_errands(lose_answers=True)
    assert phone.run_errands() == ["nights", "pocket"]
    assert "Nothing was added" in phone.send_now().words
    assert "not been sent" not in phone.visit("#/").words
    assert (campaign.sessions.count(), old_crow(campaign).scars) == (2, 1)
    assert [it.name for it in roll_of(campaign).founders] == ["Bo", "Mae"]


def test_a_scar_follows_into_the_next_night_before_either_is_sent(campaign, phone):
    phone.start(campaign)
    ending = phone.type(ASH_OUT_MAE_WINS).words
    assert "Old Crow</b> takes a scar" in ending
    assert "Mae has earned a character" in ending
    phone.start(campaign)
    assert phone.lines[0].endswith("scarred")
    assert "Old Crow has earned an advance" in phone.type("Ash earns 10\nAsh earns A").words

    assert phone.run_errands() == ["nights", "nights", "pocket"]
    sheet = old_crow(campaign).sheet
    assert (sheet.scarred, sheet.advances_owed) == (False, 1)
    assert not any(seat.mismatch for session in campaign.sessions.all() for seat in session.seats.all())
    assert "fresh scar" not in phone.visit(f"#/new/{campaign.pk}/").words


def test_a_latecomer_sits_down_as_their_legend(campaign, phone):
    phone.start(campaign, seats=["QD:Mae"])
    phone.taps(taps_in(phone.ask(f"{phone.night}more/"))["Ash as Old Crow"])
    assert phone.lines[-1] == 'seat Ash legend "Old Crow" spades carogna 2 vendetta 1'
    assert phone.send(move("seat", name="Cy", legend="Nobody")).headers == {"Tap-Held": "unknown_legend"}


def test_a_night_that_changes_after_it_was_sent_updates_the_same_session(owner, campaign, phone):
    phone.start(campaign)
    phone.type(ASH_OUT_MAE_WINS)
    phone.run_errands()
    phone.taps(UNDO, earn(0, "10"), earn(0, "A"))
    phone.run_errands()
    session = campaign.sessions.first()
    assert (campaign.sessions.count(), session.winner.name, old_crow(campaign).scars) == (2, "Ash", 0)
    assert lines(owner, session) == phone.lines
    assert not list(verify(campaign))


def test_a_running_game_is_carried_on_and_comes_back_as_plain_moves(owner, campaign, phone, running):
    assert "Carry on" not in phone.visit("#/").words
    assert phone.run_errands() == ["pocket"]
    phone.taps(earn(0, "3"))
    assert "up to date" in phone.send_now().words
    assert "Carry on" not in phone.visit("#/").words
    phone.taps(earn(1, "A"))
    phone.run_errands()
    running.refresh_from_db()
    assert (running.winner.name, lines(owner, running)) == ("Mae", phone.lines)
    assert [it.kind for it in running.revisions.all()][1:] == [RevisionKind.MOVES] * 2


def test_a_copy_that_has_fallen_behind_is_carried_afresh_unless_it_has_taps(owner, phone, running):
    services.play(owner, running, "Ash earns 2")
    phone.run_errands()
    phone.carry_on(running)
    assert (phone.lines[-1], sum(key.startswith("night") for key in phone.disk)) == ("Ash earns 2", 1)

    phone.taps(earn(0, "3"))
    services.play(owner, running, "Ash earns 4")
    phone.run_errands()
    phone.carry_on(running)
    assert phone.lines[-1] == "Ash earns 3"


@pytest.mark.parametrize(("side", "last"), [("pocket", "Mae earns A"), ("campaign", "Ash earns 2")])
def test_a_game_that_went_on_in_both_places_is_shown_both_ways(owner, phone, running, side, last):
    services.play(owner, running, "Ash earns 2")
    phone.taps(earn(1, "A"))
    phone.run_errands()
    assert "Needs you" in phone.visit("#/").words
    ours, theirs = phone.page.words.split("In the pocket")[1].split("In the campaign")
    assert ("Mae" in ours, "Ash" in ours, "Ash" in theirs.partition("</ul>")[0]) == (True, False, True)
    assert lines(owner, running)[-1] == "Ash earns 2"

    phone.choose(side)
    assert phone.run_errands() == ["pocket"]
    assert (lines(owner, running)[-1], phone.lines[-1]) == (last, "Mae earns A")


def test_a_copy_that_was_left_out_is_kept_beside_the_one_that_is_carried_on(owner, phone, running):
    services.play(owner, running, "Ash earns 2")
    phone.taps(earn(0, "3"))
    phone.send_now()
    page, left_out = phone.choose("campaign").words, phone.night
    assert ("Left out" in page, "lost for good" in page) == (True, True)
    assert "keeps its own game" in phone.send_now().words
    phone.carry_on(running)
    assert phone.lines[-1] == "Ash earns 2"
    phone.night = left_out
    assert phone.lines[-1] == "Ash earns 3"


def test_a_title_stays_unless_both_sides_have_changed_it(owner, phone, running):
    services.change_details(owner, running, title="At home")
    for tap in (earn(0, "3"), earn(0, "4")):
        phone.taps(tap)
        assert "up to date" in phone.send_now().words
    assert export_log(owner, running).startswith("title: At home")

    services.change_details(owner, running, title="In the yard")
    phone.post(f"{phone.night}fix/", log=f"title: The pub\n{phone.log}", version=phone.stored["version"])
    assert "title: In the yard" in phone.send_now().words
    phone.choose("pocket")
    assert export_log(owner, running).startswith("title: The pub")


def test_a_copy_whose_game_has_ended_on_the_server_leaves_the_table(owner, phone, running):
    services.play(owner, running, "Mae earns A")
    phone.run_errands()
    home = phone.visit("#/").words
    assert ("Ended on the server" in home, "Go to the table" in home) == (True, False)


@pytest.fixture
def two_nights(campaign, phone):
    """The first scars Old Crow, and the second uses that up."""
    phone.start(campaign)
    phone.type(ASH_OUT_MAE_WINS)
    first = phone.night
    phone.start(campaign)
    phone.type("Cy earns 10\nCy earns A")
    return first, phone.night


def test_two_nights_of_one_date_take_their_places_whichever_comes_first(owner, campaign, phone, two_nights):
    assert "Send that one first" in phone.page.words
    later = phone.log
    receive_night(owner, campaign, later, choice="pocket", seen=receive_night(owner, campaign, later).question.seen)
    phone.run_errands()
    assert [it.winner.name for it in campaign.sessions.all()] == ["Cy", "Mae", "Bo"]
    assert not old_crow(campaign).sheet.scarred
    assert not any(seat.mismatch for session in campaign.sessions.all() for seat in session.seats.all())
    assert not list(verify(campaign))


def test_a_night_goes_before_a_game_that_began_on_the_server_later_that_day(owner, campaign, phone):
    phone.start(campaign)
    phone.type(ASH_OUT_MAE_WINS)
    services.import_log(owner, campaign, 'seat Ash legend "Old Crow"\nseat Cy JS\nruling Cy wins')
    phone.run_errands()
    assert [it.winner.name for it in campaign.sessions.all()] == ["Cy", "Mae", "Bo"]


def test_mending_an_old_night_neither_scars_again_nor_forgets_its_ending(campaign, phone, two_nights):
    phone.run_errands()
    phone.night = two_nights[0]
    assert "Old Crow</b> takes a scar" in phone.visit(phone.night).words
    for change in (lambda log: f"title: First\n{log}", lambda log: log.replace("Mae earns", "Cy earns")):
        phone.post(f"{phone.night}fix/", log=change(phone.log), version=phone.stored["version"])
        proposed = phone.visit(f"#/new/{campaign.pk}/")
        assert ("fresh scar" in proposed.words, inputs(proposed)["marshal"]) == (False, ["Cy"])


def test_asking_for_a_later_night_ends_when_the_server_is_out_of_reach(phone, two_nights):
    phone.in_reach = False
    page = phone.send_now().words
    assert ("cannot be reached" in page, "Asking the server" in page) == (True, False)


def test_the_same_link_does_not_undo_a_night_that_is_said_to_have_arrived(owner, campaign):
    services.import_log(owner, campaign, LAST_WEEK)
    phone, link = Phone(), link_for(owner, campaign).removeprefix(ADDRESS)
    phone.visit(link)
    phone.start(campaign)
    phone.type(ASH_OUT_MAE_WINS)
    assert "lost for good" in phone.post(f"{phone.night}log/", arrived="").words
    assert "not been sent" not in phone.visit(link).words
    assert "fresh scar" in phone.visit(f"#/new/{campaign.pk}/").words
    assert "Not sent" in phone.post(f"{phone.night}log/", not_arrived="").words


def test_a_code_outlasts_one_dropped_request(owner, campaign):
    phone = Phone()
    phone.add(owner, campaign)
    for phone.in_reach in (False, True):
        phone.run_errands()
    assert "Paired" in phone.visit("#/").words


def test_a_later_night_waits_behind_one_that_needs_a_choice(owner, campaign, phone, running):
    services.play(owner, running, "Ash earns 2")
    phone.taps(earn(1, "A"))
    phone.start(campaign)
    phone.type("Ash earns 10\nAsh earns A")
    assert phone.run_errands() == ["nights", "pocket"]


def test_a_revoked_phone_says_so_and_is_paired_by_a_new_link(owner, campaign, phone):
    Token.objects.all().delete()
    phone.run_errands()
    assert "no longer paired" in phone.visit("#/").words
    phone.add(owner, campaign)
    assert phone.run_errands()[-1] == "pocket"
    Token.objects.all().delete()
    phone.add(owner, campaign)
    phone.run_errands()
    assert ("Paired" in phone.visit("#/").words, Token.objects.count()) == (True, 1)


def test_a_token_is_not_sent_to_a_server_that_a_link_names(owner, campaign, phone):
    held = unsqueezed(link_for(owner, campaign).partition(CAMPAIGN_FRAGMENT)[2])
    phone.visit(CAMPAIGN_FRAGMENT + squeezed(held.replace("http://testserver/", "https://elsewhere.example/")))
    assert '"token":""' in phone.disk[f"campaign:{campaign.pk}"]
    page = phone.visit(CAMPAIGN_FRAGMENT + squeezed(held.replace("http://testserver/", "javascript:alert(1)//")))
    assert "damaged" in page.words


def test_an_old_link_does_not_put_old_sheets_back(owner, campaign, phone):
    old = link_for(owner, campaign)
    campaigns.add_player(owner, campaign, "Zed")
    phone.add(owner, campaign)
    phone.visit(old.removeprefix(ADDRESS))
    assert "+ Zed" in phone.visit(f"#/new/{campaign.pk}/").words


def test_a_link_may_be_pasted_with_breaks_and_one_cut_short_is_refused(owner, campaign):
    link, phone = link_for(owner, campaign), Phone()
    assert "cut short" in phone.post("#/campaigns/", link=link[:-20]).words
    assert phone.disk == {}
    assert "Dust and Bones" in phone.post("#/campaigns/", link=f" {link[:90]}\n{link[90:]}. ").words


@pytest.mark.parametrize("typed", ["whole", "apart"])
def test_a_campaign_comes_by_a_code_from_the_account_page(owner, campaign, client, typed):
    client.force_login(owner)
    shown, phone = client.post("/account/pair/").context, Phone()
    fields = (
        {"link": shown["address"]} if typed == "whole" else {"link": "testserver", "code": shown["code"].text.lower()}
    )
    phone.post("#/campaigns/", **fields)
    phone.run_errands()
    assert "Dust and Bones" in phone.visit("#/").words
    phone.post("#/campaigns/", **fields)
    phone.run_errands()
    assert "wrong, used or too old" in phone.visit("#/").words


def test_a_night_with_no_campaign_can_be_given_to_one(campaign, phone):
    phone.start(seats=["JS:mae", "QD:Zed"])
    phone.type("Zed earns 10\nZed earns A")
    assert phone.run_errands() == ["pocket"]
    phone.send_now(campaign=campaign.pk)
    session = campaign.sessions.get(date=timezone.localdate())
    assert ([seat.player.name for seat in session.seats.all()], session.marshal) == (["Mae", "Zed"], None)


def test_a_campaign_that_is_removed_leaves_its_nights(owner, campaign, phone):
    phone.start(campaign)
    phone.type(ASH_OUT_MAE_WINS)
    assert "not been sent" in phone.post(f"#/campaigns/{campaign.pk}/", forget="").words
    assert "Mae wins" in phone.visit(phone.night).words
    phone.add(owner, campaign)
    phone.run_errands()
    assert campaign.sessions.count() == 2
    assert inputs(phone.visit(f"#/new/{campaign.pk}/"))["marshal"] == ["Mae"]
