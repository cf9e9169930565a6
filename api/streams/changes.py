"""Writes down each change to a player or a character for the campaign's stream, in the transaction that makes it."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from api.models import Change
from campaign import notices
from campaign.models import Campaign, Player
from characters.cache import lengthened, refolded
from characters.models import Character


@receiver([post_save, post_delete], sender=Player)
def player_changed(instance: Player, signal: object, origin: object = None, **details: Any) -> None:
    if not _goes_with_its_campaign(origin):
        kind, removed = Change.Kind.PLAYER, signal is post_delete
        _note([Change(campaign_id=instance.campaign_id, kind=kind, player=instance.pk, removed=removed)])


@receiver([post_save, post_delete], sender=Character)
def character_changed(instance: Character, signal: object, origin: object = None, **details: Any) -> None:
    if not _goes_with_its_campaign(origin):
        player, kind, removed = instance.player, Change.Kind.CHARACTER, signal is post_delete
        _note(
            [
                Change(
                    campaign_id=player.campaign_id, kind=kind, player=player.pk, character=instance.pk, removed=removed
                )
            ]
        )


@receiver([lengthened, refolded])
def ledgers_changed(careers: Collection[UUID] = (), ledgers: Collection[UUID] = (), **details: Any) -> None:
    players = Player.objects.filter(pk__in=[*careers, *ledgers]).values_list("pk", "campaign")
    _note([Change(campaign_id=campaign, kind=Change.Kind.LEDGER, player=pk) for pk, campaign in players])


def _goes_with_its_campaign(origin: object) -> bool:
    """`origin` is the row or the queryset that a deletion began with."""
    return getattr(origin, "model", type(origin)) is Campaign


def _note(changes: list[Change]) -> None:
    Change.objects.bulk_create(changes)
    for campaign_id in {change.campaign_id for change in changes}:
        notices.announce(notices.of_news(campaign_id))
