import time
from functools import partial

import pytest
from django.db.models import Q
from django.http import Http404

from campaign.db.locking import is_locked, locked, locked_where
from campaign.models import Campaign


def test_writers_take_turns(at_once, campaign):
    def lengthen_the_name(lock):
        with lock:
            assert is_locked(campaign.pk)
            name = Campaign.objects.get().name
            time.sleep(0.01)
            return Campaign.objects.update(name=name + "!")

    players = [campaign.players.create(name=name) for name in ("Ash", "Mae", "Bo", "Cy")]
    locks = [locked(campaign.pk) for _ in range(8)] + [locked_where(Q(players=it)) for it in players]

    assert at_once(*[partial(lengthen_the_name, lock) for lock in locks]) == [1] * 12
    assert Campaign.objects.get().name == "Dust and Bones" + "!" * 12


def test_no_such_campaign_is_a_404(campaign):
    with pytest.raises(Http404), locked_where(Q(players__name="Mae")):
        pytest.fail("There is nothing to lock.")


def test_an_error_undoes_the_write(campaign):
    @locked(campaign.pk)
    def add_and_fail():
        campaign.players.create(name="Mae")
        raise RuntimeError

    with pytest.raises(RuntimeError):
        add_and_fail()
    assert not campaign.players.exists()
