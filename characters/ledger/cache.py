"""Cache each player's career, so that showing a sheet or adding a night does not read the whole ledger.

A career is computed by "folding" the ledger: applying its facts in order. Hold the campaign's lock to write here.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal, receiver
from pydantic import TypeAdapter

from campaign.db.inserts import Write, inserts
from campaign.db.locking import locked
from campaign.models import Campaign, Player, User
from characters.ledger.entries import entry_for, ledgers_of
from characters.models import CachedCareer, CachedScar, Character, Entry, ledgers_written
from engine.advancement import Career, Fact, Line, Scar, Sheet, Told, extend, fold_and_tell
from engine.advancement.milestones import milestones_of

# Raise this when cached careers may be wrong or change shape. The next `migrate` then checks and repairs each one.
VERSION = 5
LINES_KEPT = 12  # for each character, and then the rest of the night that they end in

_CAREER = TypeAdapter(Career)
_SCAR = TypeAdapter(Scar)
_LINES = TypeAdapter(list[Line])

# These signals tell dependent apps that sheets have changed. All are sent inside the write's transaction.
refolded = Signal()  # with `ledgers`: the facts of each player whose past has changed
lengthened = Signal()  # with `careers`: those that gained a fact at the end, without their scars
replaced = Signal()  # with `careers`: the ids of players whose careers and seat flags an import has set

_deferred: ContextVar[set[UUID] | None] = ContextVar("deferred", default=None)


@contextmanager
def refolding_once() -> Iterator[None]:
    """Put off refolding the ledgers that this block writes until it ends, or a career is read. It may be nested.

    A waiting career's cached row is deleted. So rolling back a savepoint restores the row, and that career stops
    waiting.
    """
    if _deferred.get() is not None:
        yield
        return
    players: set[UUID] = set()
    token = _deferred.set(players)
    try:
        with transaction.atomic(savepoint=False):
            yield
            _refold_now(awaiting_refold(players))
    finally:
        _deferred.reset(token)


def awaiting_refold(player_ids: Collection[UUID]) -> set[UUID]:
    """Return those of the players whose refold `refolding_once` has deferred."""
    if deferred := (_deferred.get() or set()).intersection(player_ids):
        # A deferred player may since have been merged away or rolled back.
        folded = CachedCareer.objects.filter(player__in=deferred).values("player")
        return set(Player.objects.filter(pk__in=deferred).exclude(pk__in=folded).values_list("pk", flat=True))
    return deferred


def careers_less_scars(player_ids: Collection[UUID]) -> dict[UUID, Career]:
    """Return careers by player id with every sheet's `scars` empty, in one query that does not grow with the nights."""
    _refold_now(awaiting_refold(player_ids))
    stored = dict(CachedCareer.objects.filter(player__in=player_ids).values_list("player", "career"))
    return {pk: _CAREER.validate_json(stored[pk]) if pk in stored else Career() for pk in player_ids}


def career_less_scars(player_id: UUID) -> Career:
    return careers_less_scars([player_id])[player_id]


def sheets_less_scars(characters: Collection[Character]) -> dict[UUID, Sheet]:
    """Return sheets by character id, with their `scars` empty."""
    wanted = {character.pk for character in characters}
    stored = _careers_holding(characters).values_list("career", flat=True)
    sheets = (sheet for career in stored for sheet in _CAREER.validate_json(career).sheets)
    return {sheet.character_id: sheet for sheet in sheets if sheet.character_id in wanted}


def lately_with(character: Character) -> Told | None:
    """Return the career and the kept ledger lines of the character's player, or None if the character is gone."""
    return next(iter(_parse(_careers_holding([character])).values()), None)


def _careers_holding(characters: Collection[Character]) -> QuerySet[CachedCareer]:
    """Return the cached careers of the characters' current players. A merge may have just changed who those are."""
    _refold_now(awaiting_refold({character.player_id for character in characters}))
    players = Character.objects.filter(pk__in=[character.pk for character in characters]).values("player")
    return CachedCareer.objects.filter(player__in=players)


def scars_of(character_ids: Collection[UUID]) -> dict[UUID, tuple[Scar, ...]]:
    """Return each character's scars, the oldest first."""
    scars, rows = defaultdict(list), CachedScar.objects.filter(character__in=character_ids).order_by("id")
    for pk, scar in rows.values_list("character", "scar"):
        scars[pk].append(_SCAR.validate_json(scar))
    return {pk: tuple(scars[pk]) for pk in character_ids}


def latest_scars(character_id: UUID, count: int) -> list[Scar]:
    """Return the character's latest scars, the newest first."""
    rows = CachedScar.objects.filter(character=character_id).order_by("-id").values_list("scar", flat=True)
    return [_SCAR.validate_json(row) for row in rows[:count]]


def first_logged_scar(character_id: UUID) -> Scar | None:
    """Return the character's oldest scar that has a night."""
    rows = CachedScar.objects.filter(character=character_id, scar__contains='"session_id":').order_by("id")
    return next(map(_SCAR.validate_json, rows.values_list("scar", flat=True)[:1]), None)


def lately(player_ids: Collection[UUID]) -> dict[UUID, Told]:
    """Return careers by player id, without their scars, each with its characters' milestones and last lines."""
    _refold_now(awaiting_refold(player_ids))
    stored = _parse(CachedCareer.objects.filter(player__in=player_ids))
    return {pk: stored.get(pk, Told(Career(), [])) for pk in player_ids}


def _parse(cached: QuerySet[CachedCareer]) -> dict[UUID, Told]:
    rows = cached.values_list("player", "career", "latest_lines")
    return {pk: Told(_CAREER.validate_json(career), _LINES.validate_json(lines)) for pk, career, lines in rows}


def careers(player_ids: Collection[UUID]) -> dict[UUID, Career]:
    """Return whole careers by player id, in two queries."""
    bare = careers_less_scars(player_ids)
    scars = scars_of([sheet.character_id for career in bare.values() for sheet in career.sheets])
    return {
        pk: replace(career, sheets=tuple(replace(sheet, scars=scars[sheet.character_id]) for sheet in career.sheets))
        for pk, career in bare.items()
    }


def enter(facts: Mapping[UUID, Fact], actor: User | None = None) -> None:
    """Add a fact to each of these players' ledgers. One that comes last extends the career without a refold."""
    # _base_manager does not send `ledgers_written`, since each of these careers is extended or refolded below.
    Entry._base_manager.bulk_create(entry_for(pk, fact, actor) for pk, fact in facts.items())
    extended = {
        pk: Told(longer.career, told.lines + longer.lines)
        for pk, told in lately(facts.keys() - awaiting_refold(facts)).items()
        if (longer := extend(told.career, facts[pk])) is not None
    }
    _store(extended)
    if extended:
        lengthened.send(None, careers={pk: told.career for pk, told in extended.items()})
    refold(facts.keys() - extended.keys())


@receiver(ledgers_written)
def _refold_written(player_ids: Collection[UUID], **_: object) -> None:
    refold(player_ids)


def refold(player_ids: Collection[UUID]) -> None:
    """Recompute these players' careers. Ledger writes do so; call it after changing a name or a night's date."""
    if (deferred := _deferred.get()) is None:
        _refold_now(player_ids)
    else:
        deferred.update(player_ids)
        CachedCareer.objects.filter(player__in=player_ids).delete()


def _refold_now(player_ids: Collection[UUID]) -> None:
    if player_ids:
        ledgers = ledgers_of(player_ids)
        CachedScar.objects.filter(character__player__in=player_ids).delete()
        _store({pk: fold_and_tell(ledgers[pk]) for pk in player_ids})
        refolded.send(None, ledgers={pk: ledgers[pk] for pk in player_ids})


def rows_of(folded: Mapping[UUID, Told]) -> list[CachedCareer | CachedScar]:
    """Return the unsaved rows that hold these careers."""
    return [*_career_rows(folded), *_scar_rows(folded)]


def replacing(folded: Mapping[UUID, Told]) -> list[Write]:
    """Return the writes that replace the cached careers with these, which were computed before taking the lock."""
    return [
        CachedCareer.objects.filter(player__in=folded).delete,
        CachedScar.objects.filter(character__player__in=folded).delete,
        *inserts(rows_of(folded)),
        partial(replaced.send, None, careers=folded.keys()),
    ]


def stale_careers(campaign: Campaign) -> list[Player]:
    """Return the players whose cached career differs from their ledger."""
    with locked(campaign.pk):
        return [player for player in campaign.players.all() if not is_true(player.pk)]


def is_true(player_id: UUID) -> bool:
    """Return whether the player's cached career, scars and latest lines match their ledger."""
    try:
        cached = careers([player_id])[player_id], lately([player_id])[player_id].lines
    except ValueError:
        return False
    career, lines = fold_and_tell(ledgers_of([player_id])[player_id])
    return cached == (career, _kept_lines(lines))


def _store(folded: Mapping[UUID, Told]) -> None:
    """Replace these careers, and add the scars that they hold to those already stored.

    An existing row keeps its `version`, since extending a wrong career does not make it right.
    """
    CachedCareer.objects.bulk_create(
        _career_rows(folded), update_conflicts=True, unique_fields=["player"], update_fields=["career", "latest_lines"]
    )
    CachedScar.objects.bulk_create(_scar_rows(folded))


def _career_rows(folded: Mapping[UUID, Told]) -> list[CachedCareer]:
    return [
        CachedCareer(
            player_id=pk,
            career=_CAREER.dump_json(_less_scars(career)).decode(),
            latest_lines=_LINES.dump_json(_kept_lines(lines)).decode(),
            version=VERSION,
        )
        for pk, (career, lines) in folded.items()
    ]


def _kept_lines(lines: list[Line]) -> list[Line]:
    """Return each character's milestones and last lines, in the order played."""
    own = defaultdict(list)
    for line in lines:
        if line.character_id:
            own[line.character_id].append(line)
    milestones = (line for its_lines in own.values() for line in milestones_of(its_lines).lines)
    kept = {id(line) for line in (*milestones, *last_lines(lines))}  # By identity, since two lines can read alike.
    return [line for line in lines if id(line) in kept]


def last_lines(lines: list[Line]) -> list[Line]:
    """Return the end of each character's ledger, in whole nights."""
    seen: Counter[UUID] = Counter()
    earliest: dict[UUID, object] = {}
    kept = []
    for line in reversed(lines):
        if (pk := line.character_id) and (seen[pk] < LINES_KEPT or line.when == earliest[pk]):
            seen[pk] += 1
            earliest[pk] = line.when
            kept.append(line)
    return kept[::-1]


def _less_scars(career: Career) -> Career:
    return replace(career, sheets=tuple(replace(sheet, scars=()) for sheet in career.sheets))


def _scar_rows(folded: Mapping[UUID, Told]) -> list[CachedScar]:
    return [
        CachedScar(character_id=sheet.character_id, scar=_SCAR.dump_json(scar).decode())
        for told in folded.values()
        for sheet in told.career.sheets
        for scar in sheet.scars
    ]
