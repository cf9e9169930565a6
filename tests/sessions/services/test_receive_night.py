"""A night from a pocket table is stored once, and never over a change that its sender has not seen."""

import datetime

import pytest
from django.core.exceptions import PermissionDenied

from campaign import services as campaigns
from characters import services as characters
from characters.models import Character
from engine.core.refusals import Refusal
from sessions import services
from sessions.models import PocketReceipt
from sessions.packing.campaign import key_of
from sessions.packing.night import Label, labelled
from sessions.selectors import export_log
from sessions.selectors.pocket import pack_campaign, running_games
from sessions.services.corrections.merge_players import merge_players
from sessions.services.pocket.receive import receive_night

BEGUN = "date: 2026-03-14\nid: pub\nstatus: playing\n\nseat Ash JS\nseat Mae QD\nkeep score\nMae earns 10\n"
WON = BEGUN.replace("status: playing\n", "") + "Mae earns A\n"
CROW = 'seat Ash legend "Old Crow" spades carogna 2 vendetta 1'


def night(log, version=1, copy="a" * 12, **label):
    return labelled(log, Label(id=copy, version=version, **label))


@pytest.fixture
def send(owner, campaign):
    return lambda log, **answer: receive_night(owner, campaign, log, **answer)


@pytest.fixture
def crow(owner, campaign):
    """Old Crow has a fresh scar, which a pocket that left earlier does not know of."""
    log = f"date: 2026-03-07\n{CROW}\nseat Bo KH\nkeep score\nAsh is wounded\nAsh is wounded\nBo earns 10\nBo earns A"
    services.import_log(owner, campaign, log)
    return Character.objects.get()


def test_an_older_link_changes_nothing_after_a_newer_one(send, campaign):
    outcomes = [send(it).outcome for it in (night(BEGUN), night(WON, 2), night(BEGUN), night(WON, 2))]
    assert outcomes == ["added", "updated", "already_there", "already_there"]
    assert campaign.sessions.get().finished


def test_sending_again_does_not_redo_what_the_campaign_has_undone_or_voided(send, owner, campaign):
    send(night(BEGUN))
    send(night(WON, 2))
    services.undo(owner, campaign.sessions.get())
    assert send(night(WON, 2)).outcome == "already_there"
    assert send(night(WON + "note The end\n", 3)).outcome == "question"
    services.void(owner, campaign.sessions.get(), reason="A mistake")
    assert send(night(WON, 2)).outcome == "already_there"
    with pytest.raises(Refusal, match="voided"):
        send(night(WON, 3))


def test_a_log_that_came_in_another_way_is_recognised(send, owner, campaign):
    services.import_log(owner, campaign, night(BEGUN))
    assert [send(it).outcome for it in (BEGUN, night(BEGUN), night(WON, 2))] == ["already_there"] * 2 + ["updated"]
    assert send(WON.replace("earns 10", "earns K")).outcome == "question"


def test_a_second_phone_is_asked_about_the_first_one(send, owner, campaign):
    services.import_log(owner, campaign, BEGUN)
    assert send(night(WON, 2, carried_at=1)).outcome == "updated"
    assert send(night(BEGUN + "Ash earns 2\n", 2, "b" * 12, carried_at=1)).outcome == "question"


def test_a_choice_holds_only_for_the_differences_that_were_seen(send, owner, campaign):
    session = services.import_log(owner, campaign, BEGUN + "Ash earns 2").session
    seen = send(night(WON)).question.seen
    services.play(owner, session, "Ash earns 3")
    asked = send(night(WON), choice="pocket", seen=seen)
    assert (asked.outcome, len(asked.question.differences[0].campaign)) == ("question", 2)
    assert send(night(WON), choice="pocket", seen=asked.question.seen).outcome == "updated"


def test_keeping_the_campaigns_game_does_not_let_the_next_version_through(send, owner, campaign):
    session = services.import_log(owner, campaign, BEGUN).session
    services.change_details(owner, session, title="At home")
    question = send(night(WON, carried_at=1)).question
    assert (question.differences[0].pocket, question.differences[0].campaign) == ([], ["title: At home"])
    assert send(night(WON, carried_at=1), choice="campaign", seen=question.seen).outcome == "left_out"
    assert send(night(WON + "note More\n", 2, carried_at=1)).outcome == "question"
    assert "title: At home" in export_log(owner, session)


def test_a_handover_is_no_change_but_only_the_logger_or_an_owner_may_update(send, owner, member, outsider, campaign):
    session = services.import_log(owner, campaign, BEGUN).session
    for user in (member, outsider):
        with pytest.raises(PermissionDenied):
            receive_night(user, campaign, night(WON, carried_at=1))
    services.hand_over(owner, session, member)
    assert receive_night(member, campaign, night(WON, carried_at=1)).outcome == "updated"


@pytest.mark.parametrize(("side", "flagged"), [("pocket", True), ("campaign", False)])
def test_a_sheet_that_changed_is_shown_both_ways(send, campaign, crow, side, flagged):
    log = night(WON.replace("seat Ash JS", CROW))
    question = send(log).question
    (shown,) = question.differences
    assert (shown.what, shown.pocket, shown.campaign) == ("Ash as Old Crow", ["no short start"], ["a short start"])
    assert campaign.sessions.count() == 1
    assert send(log, choice=side, seen=question.seen).outcome == "added"
    assert bool(campaign.sessions.first().seats.first().mismatch) is flagged
    assert send(log).outcome == "already_there"


def test_the_campaigns_sheet_is_not_offered_if_the_moves_would_not_fit_it(send, crow):
    cards = "test Mae\ndifficulty 9\ndeal Mae 5\nAsh carogna 2H on Mae\nAsh carogna 3H on Mae\n"
    log = night(f"date: 2026-03-14\nid: pub\nstatus: playing\n{CROW}\nseat Mae QD\n{cards}")
    question = send(log).question
    assert [it.side for it in question.choices] == ["pocket"]
    assert send(log, choice="campaign", seen=question.seen).outcome == "question"


def test_a_renamed_player_is_still_the_same_and_a_merged_one_is_asked_about(send, owner, campaign):
    ash, mae, other = (campaigns.add_player(owner, campaign, name) for name in ("Ash", "Mae", "Maeve"))
    log = night(WON, players={"Ash": key_of(ash.pk), "Mae": key_of(mae.pk)})
    campaigns.rename_player(owner, ash, "Ashley")
    merge_players(owner, other, mae)
    question = send(log).question
    assert [it.what for it in question.differences] == ["Mae"]
    send(log, choice="pocket", seen=question.seen)
    assert [seat.player.name for seat in campaign.sessions.get().seats.all()] == ["Ashley", "Mae"]


def test_a_retired_legend_is_refused_with_the_reason(send, owner, crow):
    characters.retire(owner, crow, on=datetime.date(2026, 3, 8))
    with pytest.raises(Refusal, match=r"had retired.*Fix something"):
        send(night(WON.replace("seat Ash JS", CROW)))


@pytest.mark.parametrize(
    ("log", "code"),
    [
        (WON.replace("id: pub\n", ""), "bad_id"),
        (WON + "Ash earns 2", "game_over"),
        ("edition: grim\nrules: none\n" + WON + "\n" * 10_000 + "note x", "log_too_large"),
    ],
    ids=range(3),
)
def test_a_bad_log_stores_nothing(send, campaign, log, code):
    with pytest.raises(Refusal) as refused:
        send(log)
    assert (refused.value.code, campaign.players.count()) == (code, 0)


def test_two_at_once_store_it_once(at_once, send, campaign):
    replies = at_once(*[lambda: send(night(WON))] * 2)
    assert sorted(reply.outcome for reply in replies) == ["added", "already_there"]
    assert (campaign.sessions.count(), PocketReceipt.objects.count()) == (1, 1)


def test_a_game_is_packed_only_for_someone_who_may_log_it_and_has_seen_its_cards(owner, member, campaign):
    log = "status: playing\nmarshal: Ash\nseat Mae QD\nblind test Mae\n"
    session = services.import_log(owner, campaign, log).session
    services.import_log(owner, campaign, "status: playing\nseat Mae QD", deck="app")
    assert (len(pack_campaign(owner, campaign).games), pack_campaign(member, campaign).games) == (1, [])

    services.play(member, session, "difficulty 7")
    assert pack_campaign(owner, campaign).games == []
    reasons = [reason.split(".")[0] for _visit, reason in running_games(owner, campaign)]
    assert reasons[1] == "The Marshal has a face-down card that you have not seen"
