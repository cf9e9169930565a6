"""Sessions with the app's deck, through the services. Vic is the Marshal, Ash has an account, and Lou logs."""

import json
from dataclasses import replace
from random import Random

import pytest

from engine.cards import Card
from engine.moves import MOVE_JSON
from engine.offers import RECORD_KEEPING
from sessions import dealing, services
from sessions.models import Session
from sessions.selectors import export_log, view_of

SEATS = "marshal: Vic\nedition: weird\nseat Ash QH\nseat Mae JS\nseat Bo KD\n"
ASH, MAE, BO = range(3)


@pytest.fixture
def vic(join):
    return join("Vic")


@pytest.fixture
def dealt(logger, campaign, vic, member):
    return lambda log=SEATS: services.import_log(logger, campaign, log, deck="app").session


def fresh(session):
    return Session.objects.get(pk=session.pk)


def stack(session, codes):
    """Swap these cards to the top of the deck, from wherever the shuffle left them."""
    text = fresh(session).dealer
    for place, code in enumerate(codes.split()):
        top = json.loads(text)["deck"][place]
        text = text.replace(f'"{code}"', "@").replace(f'"{top}"', f'"{code}"').replace("@", f'"{top}"')
    Session.objects.filter(pk=session.pk).update(dealer=text)


def send(user, session, *moves):
    return services.play(user, session, [MOVE_JSON.validate_python(move) for move in moves])


def play_out(user, session, rng):
    view = view_of(user, session)
    while not view.session.finished:
        offers = [it for it in view.legal_moves if not isinstance(it.move, RECORD_KEEPING)]
        assert not any(offer.needs for offer in offers)
        sent = rng.choice([it for it in offers if it.move.type != "award"]).as_json()
        del sent["label"]
        view = send(user, session, sent).view
    return view


@pytest.mark.parametrize("edition", ["grim", "weird"])
def test_picking_from_the_legal_moves_finishes_a_game_that_imports_as_any_other(dealt, logger, campaign, edition):
    session = dealt(f"marshal: Vic\nedition: {edition}\nseat Ash\nseat Mae JS\n")
    ended = play_out(logger, session, Random(1))
    assert [seat.face for seat in ended.seats] == [seat.face.code for seat in ended.table.seats]
    log = "\n".join(line for line in export_log(None, session).splitlines() if not line.startswith("id:"))
    assert services.import_log(logger, campaign, log).view.outcome == ended.outcome
