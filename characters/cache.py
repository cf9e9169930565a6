"""Each player's folded ledger, kept so that neither a sheet nor a new night has to read the whole of it.

Whatever writes here must hold the campaign's lock.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from uuid import UUID

from pydantic import TypeAdapter

from campaign.locking import locked
from campaign.models import Campaign, Player, User
from characters.ledger import entry_for, ledgers_of
from characters.models import CachedCareer, CachedScar, Entry
from engine.advancement import Career, Fact, Scar, extend, fold

_CAREER = TypeAdapter(Career)
_SCAR = TypeAdapter(Scar)


def careers_less_scars(player_ids: Collection[UUID]) -> dict[UUID, Career]:
    """One query, of a size that the length of the campaign does not change. Every sheet's `scars` is left empty."""
    stored = dict(CachedCareer.objects.filter(player__in=player_ids).values_list("player", "career"))
    return {pk: _CAREER.validate_json(stored[pk]) if pk in stored else Career() for pk in player_ids}


def career_less_scars(player_id: UUID) -> Career:
    return careers_less_scars([player_id])[player_id]


def scars_of(character_ids: Collection[UUID]) -> dict[UUID, tuple[Scar, ...]]:
    scars = defaultdict(list)
    for pk, scar in (
        CachedScar.objects.filter(character__in=character_ids).order_by("id").values_list("character", "scar")
    ):
        scars[pk].append(_SCAR.validate_json(scar))
    return {pk: tuple(scars[pk]) for pk in character_ids}


def careers(player_ids: Collection[UUID]) -> dict[UUID, Career]:
    bare = careers_less_scars(player_ids)
    scars = scars_of([sheet.character_id for career in bare.values() for sheet in career.sheets])
    return {
        pk: replace(career, sheets=tuple(replace(sheet, scars=scars[sheet.character_id]) for sheet in career.sheets))
        for pk, career in bare.items()
    }


def enter(facts: Mapping[UUID, Fact], actor: User | None = None, *, changed: Collection[UUID] = ()) -> None:
    """Add a fact to each of these players' ledgers. `changed` are players whose earlier rows were just rewritten."""
    Entry.objects.bulk_create(entry_for(pk, fact, actor) for pk, fact in facts.items())
    extended = {
        pk: longer
        for pk, career in careers_less_scars(facts.keys() - changed).items()
        if (longer := extend(career, facts[pk])) is not None
    }
    _store(extended)
    refold({*facts, *changed} - extended.keys())


def refold(player_ids: Collection[UUID]) -> None:
    if player_ids:
        ledgers = ledgers_of(player_ids)
        CachedScar.objects.filter(character__player__in=player_ids).delete()
        _store({pk: fold(ledgers[pk]) for pk in player_ids})


def stale_careers(campaign: Campaign, *, repair: bool = False) -> list[Player]:
    """The players whose cached career is not what their ledger gives. With `repair`, theirs are rebuilt."""
    with locked(campaign.pk):
        stale = [player for player in campaign.players.all() if not _is_true(player.pk)]
        if repair:
            refold([player.pk for player in stale])
    return stale


def _is_true(player_id: UUID) -> bool:
    try:
        cached = careers([player_id])[player_id]
    except ValueError:
        return False
    return cached == fold(ledgers_of([player_id])[player_id])


def _store(folded: Mapping[UUID, Career]) -> None:
    """Replace these careers, and add the scars that they hold to those already stored."""
    CachedCareer.objects.bulk_create(
        (CachedCareer(player_id=pk, career=_CAREER.dump_json(_less_scars(it)).decode()) for pk, it in folded.items()),
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["career"],
    )
    CachedScar.objects.bulk_create(_scar_rows(folded.values()))


def _less_scars(career: Career) -> Career:
    return replace(career, sheets=tuple(replace(sheet, scars=()) for sheet in career.sheets))


def _scar_rows(folded: Iterable[Career]) -> list[CachedScar]:
    return [
        CachedScar(character_id=sheet.character_id, scar=_SCAR.dump_json(scar).decode())
        for career in folded
        for sheet in career.sheets
        for scar in sheet.scars
    ]
