"""Find the object that a URL names, among those that the caller's token reaches. Anything else is a 404."""

from contextlib import AbstractContextManager
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from api.http.authentication import token_of
from api.http.scope import campaigns_within, reached_by, sessions_within
from campaign.db.locking import locked_row
from campaign.models import Campaign, Player
from characters.models import Character
from sessions.models import Session

_IDS = Session.objects.only("campaign__id").order_by()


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
    return get_object_or_404(_IDS.filter(reached_by(token_of(request)), pk=pk))


def locked_session(request: Request, pk: UUID) -> AbstractContextManager[Session]:
    """Do what `locate_session` does, and lock the session's campaign with the same query."""
    return locked_row(_IDS.filter(reached_by(token_of(request)), pk=pk))
