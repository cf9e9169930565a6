"""Importing many nights, all or none. Any member may, and becomes their logger."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Campaign, User
from engine.core.moves import SitDown
from engine.core.names import name_key
from engine.core.refusals import Refusal
from sessions.imports.faults import Fault, ImportRefused, check_nights
from sessions.imports.nights import Night, Rename, Result
from sessions.imports.unknown_names import renaming
from sessions.models import Deck, Seat, Session
from sessions.services.corrections.dry_run import Consequences
from sessions.services.import_plan import Plan, preview_plan, store_plan
from sessions.store.draft import Caution


@dataclass(frozen=True)
class Entered:
    """An imported or previewed night. Its rows come from the plan, with their related objects already loaded."""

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
    """Store the nights by date, and within a day as given. Raise ImportRefused with the faults of every night.

    `same_as` maps a name as written to the player who is meant. Any other unknown name becomes a new player.
    """
    return store_plan(actor, campaign, partial(_add_nights, nights, same_as, today))


def preview_import(
    actor: User,
    campaign: Campaign,
    nights: Sequence[Night],
    *,
    same_as: Mapping[str, str] | None = None,
    today: datetime.date | None = None,
) -> Consequences[list[Entered]]:
    """Return what `import_nights` would change, without storing anything or taking the lock."""
    return preview_plan(actor, campaign, partial(_add_nights, nights, same_as, today))


def _add_nights(
    nights: Sequence[Night], same_as: Mapping[str, str] | None, today: datetime.date | None, plan: Plan
) -> list[Entered]:
    check_nights(len(nights))
    rename, undated = renaming(same_as or {}), today or timezone.localdate()
    entered: list[Entered] = []
    faults: list[Fault] = []
    first_with_id: dict[str, Night] = {}
    for night in sorted(nights, key=lambda night: night.headers.date or undated):
        try:
            _require_own_id(night, first_with_id)
            known, warnings = _without_unknown_legends(night, rename, plan)
            added = plan.add(known.as_log(rename), deck=Deck.PHYSICAL, today=undated)
        except Refusal as refusal:
            faults += night.faults(refusal)
            continue
        if not night.headers.date:
            warnings.append(Caution("no_date", _("This log has no date, so it takes today's.")))
        entered.append(Entered(night.place, added.session, added.seats, warnings + added.warnings))
    if faults:
        raise ImportRefused(faults)
    return entered


def _without_unknown_legends(night: Night, rename: Rename, plan: Plan) -> tuple[Night, list[Caution]]:
    """Seat a player alone, with a warning, where a column of characters names a legend that is not theirs."""
    if not isinstance(night, Result) or not night.optional_legends:
        return night, []
    warnings: dict[str, Caution] = {}

    def checked(seat: SitDown) -> SitDown:
        if not isinstance(seat.legend, str) or seat.legend not in night.optional_legends:
            return seat
        player = plan.players.get(name_key(rename(seat.name)))
        if player and any(it.answers_to(seat.legend) for it in plan.ledgers.characters_of(player)):
            return seat
        message = _("{player} has no legend called “{name}”, and is seated without one.")
        warnings[seat.name] = Caution("unknown_legend", message.format(player=rename(seat.name), name=seat.legend))
        return seat.model_copy(update={"legend": None})

    return night.with_each_player(checked), list(warnings.values())


def _require_own_id(night: Night, first_with_id: dict[str, Night]) -> None:
    log_id = night.headers.id
    if log_id and (first := first_with_id.setdefault(log_id, night)) is not night:
        message = _("The id “{id}” is also at {place}. Leave one of the two out, or remove its id.")
        raise Refusal("repeated_id", message.format(id=log_id, place=first.place))
