"""Entering many nights, all of them or none. Any member may, and becomes their logger."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils import timezone

from campaign import outbox
from campaign.access import require_member
from campaign.locking import locked
from campaign.models import Campaign, User
from characters.cache import refolding_once
from engine.refusals import Refusal
from sessions.consequences import Consequences, rehearse
from sessions.imports.faults import Fault, ImportRefused, check_nights
from sessions.imports.nights import Night
from sessions.imports.strangers import renaming
from sessions.models import Seat, Session
from sessions.services import Caution, import_log


@dataclass(frozen=True)
class Entered:
    """A night as it went in. In a preview its rows no longer exist, but all that they name is loaded."""

    place: str
    session: Session
    seats: Sequence[Seat]
    warnings: Sequence[Caution]


def import_nights(
    actor: User,
    campaign: Campaign,
    nights: Sequence[Night],
    *,
    same_as: Mapping[str, str] | None = None,
    today: datetime.date | None = None,
) -> list[Entered]:
    """Enter the nights by date, and within a day as given. ImportRefused lists what is wrong with every one.

    `same_as` takes a name as it is written to the player who is meant. Any other unknown name becomes a player.
    """
    check_nights(len(nights))
    rename, undated = renaming(same_as or {}), today or timezone.localdate()
    entered: list[Entered] = []
    faults: list[Fault] = []
    first_with_id: dict[str, Night] = {}
    # A box of old nights is no news.
    with locked(campaign.pk), refolding_once(), outbox.quietly(len(nights) > 1):
        require_member(actor, campaign)
        for night in sorted(nights, key=lambda night: night.headers.date or undated):
            try:
                _require_own_id(night, first_with_id)
                accepted = import_log(actor, campaign, night.as_log(rename), today=undated)
            except Refusal as refusal:
                faults += night.faults(refusal)
                continue
            warnings = [] if night.headers.date else [Caution("no_date", "This log has no date, so it takes today's.")]
            seats = list(accepted.session.seats.select_related("player", "character"))
            entered.append(Entered(night.place, accepted.session, seats, warnings + accepted.warnings))
        if faults:
            raise ImportRefused(faults)
    return entered


def preview_import(
    actor: User,
    campaign: Campaign,
    nights: Sequence[Night],
    *,
    same_as: Mapping[str, str] | None = None,
    today: datetime.date | None = None,
) -> Consequences[list[Entered]]:
    """What import_nights would do. It stores nothing."""
    return rehearse(campaign, lambda: import_nights(actor, campaign, nights, same_as=same_as, today=today))


def _require_own_id(night: Night, first_with_id: dict[str, Night]) -> None:
    log_id = night.headers.id
    if log_id and (first := first_with_id.setdefault(log_id, night)) is not night:
        message = f"The id “{log_id}” is also at {first.place}. Leave one of the two out, or remove its id."
        raise Refusal("repeated_id", message)
