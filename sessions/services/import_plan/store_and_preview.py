"""Storing an import's plan, or previewing what it would change."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from django.db.models import Count, Max, Q, Sum

from campaign.access import require_member
from campaign.db.inserts import Write
from campaign.db.locking import campaign_deleted, locked
from campaign.db.long_writes import planned, plans_first
from campaign.db.snapshots import snapshot
from campaign.models import Campaign, User
from characters.models import Character, Entry
from engine.core.names import sort_key
from engine.core.refusals import Refusal
from sessions.models import Seat, Session, Status
from sessions.services.corrections.dry_run import Consequences, Summary, consequences
from sessions.services.import_plan.plan import Plan
from sessions.store.flags import flags_on
from sessions.store.tally_figures import Of, Score, key, total

T = TypeVar("T")


@dataclass(frozen=True)
class _Ready(Generic[T]):
    result: T
    fingerprint: object
    writes: list[Write]


@plans_first
def store_plan(actor: User, campaign: Campaign, fill: Callable[[Plan], T]) -> T:
    """Store all the nights that `fill` adds to a plan, or none, and return what it returns.

    `fill` is called before the lock is taken, and again if the campaign has changed by then.
    """

    def make() -> _Ready[T] | Refusal:
        try:
            with snapshot():
                plan = _new_plan(actor, campaign)
                return _Ready(fill(plan), _fingerprint(campaign), plan.writes())
        except Refusal as refusal:
            return refusal  # It is raised later, under the lock, so that a retry gets its stored answer instead.

    with locked(campaign.pk):
        require_member(actor, campaign)
        ready = planned(make, holds=lambda it: isinstance(it, Refusal) or it.fingerprint == _fingerprint(campaign))
        if isinstance(ready, Refusal):
            raise ready
        for write in ready.writes:
            write()
        return ready.result


def preview_plan(actor: User, campaign: Campaign, fill: Callable[[Plan], T]) -> Consequences[T]:
    """Return what `store_plan` would change. It takes no lock."""
    with snapshot():
        plan = _new_plan(actor, campaign)
        result, before = fill(plan), Summary.of(plan.campaign)
        stored = {seat.pk: seat.mismatch for seat in plan.reflagged()}
        seats = list(Seat.objects.filter(pk__in=stored).select_related("session", "player", "character"))
        before = replace(before, flags=flags_on(seats))
        for seat in seats:
            seat.mismatch = stored[seat.pk]
        scores = total(plan.results().values())
    players = {player.pk: player.name for player in sorted(plan.players.values(), key=lambda it: sort_key(it.name))}
    records = {}
    for pk in players:
        score, marshalled = before.records.get(pk, (Score(), 0))
        as_player, as_marshal = (scores.get(key(of, pk), Score()) for of in (Of.PLAYER, Of.MARSHAL))
        records[pk] = (score + as_player, marshalled + as_marshal.games)
    after = Summary(
        players,
        careers=before.careers | {pk: told.career for pk, told in plan.ledgers.folded().items()},
        records=records,
        marshal=plan.next_marshal,
        flags=flags_on([*seats, *plan.seats]),
    )
    return consequences(result, before, after, plan.campaign.edition)


def _new_plan(actor: User, campaign: Campaign) -> Plan:
    fresh = Campaign.objects.filter(pk=campaign.pk).first()
    if fresh is None:
        raise campaign_deleted()
    require_member(actor, fresh)
    return Plan(actor, fresh)


def _fingerprint(campaign: Campaign) -> object:
    """Return a value that changes with anything that a plan depends on. A move in a running game does not change it.

    Counts and highest ids are enough for seats and ledger entries: they never reuse an id, and are updated only along
    with a session or a player.
    """
    sessions, rows = Session.objects.filter(campaign=campaign), (Count("id"), Max("id"))
    return (
        Campaign.objects.values_list("name", "edition", "house_rules", "show_odds").get(pk=campaign.pk),
        list(campaign.players.values_list("id", "name", "user")),
        list(Character.objects.filter(player__campaign=campaign).values_list("id", "player", "name", "former_names")),
        Entry.objects.filter(player__campaign=campaign).aggregate(*rows),
        Seat.objects.filter(player__campaign=campaign).aggregate(*rows),
        sessions.filter(Q(status=Status.FINISHED) | Q(voided=True)).aggregate(Count("id"), Sum("revision")),
        list(sessions.running().values_list("id", "date", "order", "title", "external_id")),
    )
