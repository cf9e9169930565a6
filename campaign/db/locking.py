"""Lock a campaign for a write. It is the only lock that a write takes."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.http import Http404
from django.utils.translation import gettext as _

from campaign.models import Campaign, Player
from engine.core.refusals import Refusal

_held: ContextVar[frozenset[UUID]] = ContextVar("locked_campaigns", default=frozenset())
_LOCKING = Campaign.objects.select_for_update(of=["self"]).values_list("pk", flat=True).order_by()


class Gone(Refusal, Http404):
    """Raised for something that was removed after it was looked up. A page that does not catch it answers 404."""


def campaign_deleted() -> Gone:
    return Gone("campaign_deleted", _("This campaign has been deleted."))


@contextmanager
def locked(campaign_id: UUID) -> Iterator[None]:
    """Open a transaction in which nobody else writes to this campaign. It may be nested.

    What was read before it may be stale: check permissions and read what you change inside it.
    """
    with transaction.atomic():
        # SQLite has no row locks; its IMMEDIATE transaction has already shut out other writers.
        if not is_locked(campaign_id) and not _LOCKING.filter(pk=campaign_id):
            raise campaign_deleted()
        with _holding(campaign_id):
            yield


@contextmanager
def locked_where(condition: Q) -> Iterator[None]:
    """Find one campaign and lock it as `locked` does, in the same query. Raise Http404 if there is none.

    The condition may cease to hold during a wait for the lock, so check permissions inside it too.
    """
    with transaction.atomic():
        if not (found := list(_LOCKING.filter(condition))):
            raise Http404
        with _holding(found[0]):
            yield


@contextmanager
def _holding(campaign_id: UUID) -> Iterator[None]:
    token = _held.set(_held.get() | {campaign_id})
    try:
        yield
    finally:
        _held.reset(token)


def is_locked(campaign_id: UUID) -> bool:
    """Return whether the caller holds the lock of this campaign."""
    return campaign_id in _held.get()


def reread_player(player: Player) -> None:
    """Refresh a player who was read before the lock, or refuse if a merge has removed them."""
    try:
        player.refresh_from_db()
    except Player.DoesNotExist:
        raise Gone("not_found", _("{name} has just been merged into another player.").format(name=player)) from None
