"""Find the object that a URL names, among those that the caller's token reaches. Anything else is a 404."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from api.http.authentication import token_of
from api.http.scope import campaigns_within, open_to, reached_by, sessions_within
from campaign.db.locking import locked_where
from campaign.models import Campaign, Player
from characters.models import Character
from sessions.models import Session
from sessions.store.load import Visit

_CAMPAIGN_IDS = Session.objects.values_list("campaign", flat=True).order_by()


def campaigns_for(request: Request) -> QuerySet[Campaign]:
    """Return the campaigns that the request's token reaches."""
    return campaigns_within(token_of(request))


def find_campaign(request: Request, pk: UUID) -> Campaign:
    return get_object_or_404(campaigns_for(request), pk=pk)


def find_player(campaign: Campaign, pk: UUID) -> Player:
    return get_object_or_404(campaign.players, pk=pk)


def player_for(request: Request, pk: UUID) -> Player:
    """Find a player in any of the caller's campaigns."""
    return get_object_or_404(Player, pk=pk, campaign__in=campaigns_for(request))


def find_character(request: Request, pk: UUID) -> Character:
    characters = Character.objects.select_related("player")
    return get_object_or_404(characters, pk=pk, player__campaign__in=campaigns_for(request))


def find_session(request: Request, pk: UUID) -> Session:
    return get_object_or_404(sessions_within(token_of(request)), pk=pk)


def locate_session(request: Request, pk: UUID) -> Session:
    """Find a session, loading only its id and its campaign's id. Use it when a service or selector loads the rest."""
    for campaign_id in _CAMPAIGN_IDS.filter(reached_by(token_of(request)), pk=pk):
        return Session.from_db(_CAMPAIGN_IDS.db, ["id", "campaign_id"], [pk, campaign_id])
    raise Http404


@contextmanager
def locked_visit(request: Request, pk: UUID) -> Iterator[Visit]:
    """Find a session that the token reaches, lock its campaign, and load it for the caller, in two queries."""
    token = token_of(request)
    # A guest reaches their own session, but no campaign.
    reached = Q(sessions__in=sessions_within(token)) if token.user.is_guest else open_to(token)
    with locked_where(reached & Q(sessions=pk)):
        yield Visit.by_id(token.user, pk)
