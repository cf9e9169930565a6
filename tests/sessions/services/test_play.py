import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import services as campaigns
from engine.core.moves import CallScene, Note
from engine.play.whole_scene import ChoiceMissing, WholeScene
from sessions import selectors, services
from sessions.models import Session
from sessions.store.draft import MAX_MOVES_IN_SESSION
from tests.sessions.nights import MAE_NEARLY_WINS, MAE_WINS, SEATS, lines, player, refused

# Ash is a Chichimeca, and Mae is the only rival to take a Carogna from.
ASH_BUSTS = "test Ash\ndifficulty 2\nAsh: 5 K\nsettle"


def queries_of(job):
    with CaptureQueriesContext(connection) as queries:
        job()
    return [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]


def test_lines_typed_moves_and_whole_scenes_are_a_revision_each(night, logger):
    session = night(SEATS)
    scene = {"kind": "test", "difficulty": "4", "hands": [{"seat": "Ash", "cards": ["9"]}]}

    services.play(logger, session, [CallScene(kind="test", seats=(1,))], revision=1)
    dealt = services.play(logger, session, "difficulty 7H\ndeal Mae 9D", revision=2)
    services.play(logger, session, "Mae stands\nbounty Mae 5")
    last = services.play(logger, session, WholeScene.model_validate(scene | {"bounties": [{"seat": 0, "card": "6"}]}))

    assert dealt.events[-1].as_json().items() >= {"type": "dealt", "revision": 3, "card": "9D", "total": 19}.items()
    assert last.session.revision == 5
    assert [scene["difficulty"] for scene in last.view.outcome["scenes"]] == [17, 14]
    assert last.view.as_json() == selectors.view_of(logger, session).as_json()
    assert selectors.history(logger, session, after=4) == last.events


def test_a_scene_that_lacks_a_choice_stores_nothing(night, logger):
    session = night(SEATS + "seat Bo JH")
    scene = {"kind": "test", "difficulty": "4", "hands": [{"seat": "Ash", "cards": ["5", "K"]}]}

    with pytest.raises(ChoiceMissing):
        services.play(logger, session, WholeScene.model_validate(scene))
    assert session.revisions.count() == 1


def test_a_request_is_all_or_nothing(night, logger, campaign):
    session = night(SEATS)

    with refused("card_elsewhere") as caught:
        services.play(logger, session, "seat Bo KH\ntest\ndifficulty KH")

    assert caught.value.line == 3
    assert (session.revisions.count(), session.seats.count(), campaign.players.count()) == (1, 2, 2)


def test_an_old_revision_is_refused(night, logger):
    session = night(SEATS)
    services.play(logger, session, "test", revision=1)

    with pytest.raises(services.StaleRevision) as caught:
        services.play(logger, session, "difficulty 4", revision=1)
    assert caught.value.revision == 2


def test_limits(night, logger):
    session = night(SEATS)

    with refused("no_moves"):
        services.play(logger, session, [])
    with refused("too_many_moves"):
        services.play(logger, session, [Note(text="Dust")] * 501)
    with refused("log_too_large"):
        services.play(logger, session, "note Dust\n" * 10_001)
    Session.objects.update(move_count=MAX_MOVES_IN_SESSION)
    with refused("session_too_long"):
        services.play(logger, session, "note Dust")


def test_a_skip_replaces_the_choice_that_was_supplied(night, logger):
    session = night(SEATS)
    services.play(logger, session, ASH_BUSTS)
    assert lines(logger, session)[-1] == "Ash targets Mae"

    skipped = services.play(logger, session, "Ash skips")

    assert lines(logger, session)[-2:] == ["settle", "Ash skips"]
    assert [seat["carogna"] for seat in skipped.view.outcome["seats"]] == [2, 1]
    assert selectors.revisions_of(logger, session)[-1].struck == 1

    undone = services.undo(logger, session)
    assert [seat["carogna"] for seat in undone.view.outcome["seats"]] == [3, 0]


def test_a_skip_reopens_a_game_that_a_supplied_choice_had_won(night, logger):
    session = night(
        'seat Ash JS\nseat Bo legend "Cole" hearts carogna 2 vendetta 1 gun\n'
        "ruling Ash bounties A\nruling Bo bounties K\nBo guns Ash\nBo: 9\nAsh: 2"
    )
    assert session.winner.name == "Bo"

    assert services.play(logger, session, "Bo skips").session.status == "playing"
    assert not session.ledger.filter(kind="played").exists()


def test_a_renamed_player_is_found_and_shown_by_the_new_name(night, owner, campaign):
    session = night("marshal: Rosa\n" + SEATS + MAE_NEARLY_WINS)
    campaigns.rename_player(owner, player(campaign, "Mae"), "Calamity Mae")
    campaigns.rename_player(owner, player(campaign, "Rosa"), "Rosalia")

    services.play(owner, session, 'bounty "Calamity Mae" 2\nseat Mae KH\nseat Rosa KC\nnote Two newcomers')
    shown = services.undo(owner, session).view.as_json()

    assert [seat["name"] for seat in shown["seats"]] == ["Ash", "Calamity Mae", "Mae", "Rosa"]
    assert (shown["marshal"], shown["scenes"][0]["hands"][0]["name"]) == ("Rosalia", "Calamity Mae")
    assert 'seat "Calamity Mae" QD' in selectors.export_log(owner, session)
    assert "Calamity Mae" in selectors.history(owner, session)[1].text


def test_a_move_is_one_insert_and_one_update_late_as_early(night, logger):
    session = night(SEATS + "test")

    def draw():
        return services.play(logger, session, "difficulty 4").view.as_json()

    early = queries_of(draw)
    services.play(logger, session, "Ash: 2\nMae: 3\n" + "reshuffle\ntest\ndifficulty K\nAsh: 2\nMae: 3\n" * 40 + "test")
    late = queries_of(draw)

    assert early == late == ["SELECT"] * 2 + ["INSERT", "UPDATE"]


def test_ending_a_game_and_reading_cost_the_same_in_a_long_campaign(night, logger, campaign):
    def costs():
        session = night("marshal: Rosa\n" + SEATS + MAE_NEARLY_WINS)
        return (
            queries_of(lambda: services.play(logger, session, "bounty Mae A")),
            queries_of(lambda: selectors.next_marshal(campaign)),
            queries_of(lambda: [view.as_json() for view in selectors.views_of(logger, campaign.sessions.all())]),
        )

    early = costs()
    for _ in range(5):
        night(SEATS + MAE_WINS)
    assert costs() == early


def test_of_many_writers_on_one_revision_one_wins(at_once, owner, campaign):
    session = services.import_log(owner, campaign, SEATS).session

    answers = at_once(*[lambda: services.play(owner, session, "note Mine", revision=1)] * 8)

    assert sorted(type(answer).__name__ for answer in answers) == ["Accepted"] + ["StaleRevision"] * 7
    assert lines(owner, session)[2:] == ["note Mine"]


def test_writers_with_no_revision_all_get_their_turn(at_once, owner, campaign):
    session = services.import_log(owner, campaign, SEATS).session

    answers = at_once(*[lambda n=n: services.play(owner, session, f"note {n}") for n in range(8)])

    assert sorted(answer.session.revision for answer in answers) == list(range(2, 10))
    assert sorted(lines(owner, session)[2:]) == [f"note {n}" for n in range(8)]


def test_one_log_imported_by_several_at_once_is_stored_once(at_once, owner, campaign):
    answers = at_once(*[lambda: services.import_log(owner, campaign, "id: 7\n" + SEATS + MAE_WINS)] * 4)

    assert sorted(getattr(answer, "code", "") for answer in answers) == [""] + ["already_imported"] * 3
    assert campaign.players.count() == 2
