"""Apply a request that carries an idempotency key only once, and give each repeat the first answer."""

import datetime
import hashlib
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.access import require_member
from campaign.db.locking import is_locked, locked
from campaign.models import Receipt, User
from engine.core.refusals import Refusal

KEPT_FOR = datetime.timedelta(hours=24)
MAX_KEY = 255
_NEWEST_FIRST = Receipt.objects.order_by("-created_at")

View = TypeVar("View", bound=Callable[..., object])


@dataclass(frozen=True)
class Attempt:
    """One try at a request. `body` must be the same in every try that uses the same key."""

    user: User
    route: str
    key: str
    body: bytes

    def __post_init__(self) -> None:
        if not (0 < len(self.key) <= MAX_KEY and self.key.isascii() and self.key.isprintable()):
            raise Refusal(
                "bad_idempotency_key",
                _("An idempotency key is 1 to {limit} printable ASCII characters.").format(limit=MAX_KEY),
            )


def once(
    attempt: Attempt, campaign_id: UUID | None, write: Callable[[], str], *, roles: Callable[[], Set[str]] = frozenset
) -> str:
    """Call `write` and store its answer, or return the answer stored by an earlier attempt.

    If `write` raises, nothing is stored and the key may be used again. A retry never reaches the service that checks
    permissions, so `roles` returns the user's roles beyond membership, and a retry is refused if they have lost one
    since the first answer. A caller who has locked the campaign already must let an error roll its transaction back.
    """
    digest = hashlib.sha256(attempt.body).hexdigest()
    with _one_at_a_time(attempt.user, campaign_id):
        receipt = _receipt_for(attempt, campaign_id)
        if receipt is not None:
            if campaign_id is not None and campaign_id != attempt.user.guest_in_id:
                require_member(attempt.user, campaign_id)
            if not roles() >= set(receipt.roles):
                raise PermissionDenied(_("You no longer have the role in which you first sent this request."))
            if receipt.request_digest != digest:
                raise Refusal(
                    "idempotency_key_reused", _("This idempotency key has been used for a different request.")
                )
            return receipt.answer

        answer = write()
        Receipt.objects.create(
            user=attempt.user,
            campaign_id=campaign_id,
            route=attempt.route,
            key=attempt.key,
            request_digest=digest,
            roles=sorted(roles()),
            answer=answer,
        )
        return answer


def one_choice(view: View) -> View:
    """Mark a view whose buttons are alternatives: once one is pressed, pressing another counts as a resent form.

    fronteira.resent_forms reads the mark. Without it, a different button or different answers count as a new
    submission.
    """
    view.one_choice = True  # type: ignore[attr-defined]
    return view


@contextmanager
def _one_at_a_time(user: User, campaign_id: UUID | None) -> Iterator[None]:
    """Open a transaction that other attempts with the same key must wait for."""
    if campaign_id is None:
        with transaction.atomic():
            # With no campaign to lock, attempts queue on their user. no_key lets other writes still refer to that row.
            User.objects.select_for_update(no_key=True).get(pk=user.pk)
            yield
    elif is_locked(campaign_id):
        yield
    else:
        with locked(campaign_id):
            yield


def _receipt_for(attempt: Attempt, campaign_id: UUID | None) -> Receipt | None:
    """Return the attempt's live receipt, or else None, after deleting the expired receipts that the lock covers."""
    expiry = timezone.now() - KEPT_FOR
    own = Q(user=attempt.user.pk, route=attempt.route, key=attempt.key)
    covered = Q(campaign=campaign_id) if campaign_id else Q(campaign=None, user=attempt.user)
    expired = covered & Q(created_at__lt=expiry)
    # One query finds either: the newest row is the attempt's live receipt if there is one, or else an expired one.
    newest = _NEWEST_FIRST.filter(own | expired).first()
    if newest is not None and newest.created_at < expiry:
        Receipt.objects.filter(expired).delete()
        return None
    return newest
