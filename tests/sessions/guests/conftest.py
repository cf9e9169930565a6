import pytest

from sessions.guests.services import make_link, use_link


@pytest.fixture
def session(night, member):
    """Lou logs it. Ash has an account; Mae and Vic, the Marshal, have none."""
    return night("status: playing\ntitle: The Dry Well\nmarshal: Vic\nseat Ash JH\nseat Mae QD")


@pytest.fixture
def mae(session):
    return session.campaign.players.get(name="Mae")


@pytest.fixture
def link(logger, session, mae):
    return make_link(logger, session, mae)


@pytest.fixture
def guest(link):
    return use_link(link.split("/")[2])


@pytest.fixture
def guest_marshal(logger, session):
    return use_link(make_link(logger, session, session.marshal).split("/")[2])
