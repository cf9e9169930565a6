"""Reading a session's whole record, and replaying it."""

from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext as _

from engine.core.entries import Step
from engine.core.events import Warned
from engine.core.refusals import Refusal
from engine.core.state import Game
from engine.play.scribe import Position, Scribe
from engine.visibility.viewer import ONLOOKER, steps_for
from sessions.models import Session
from sessions.store.load import Visit
from sessions.store.record import Record, read_records
from sessions.verifying.audits import UNREADABLE


class Damage(Exception):
    """The record cannot be trusted, so nothing may be rebuilt from it."""


@dataclass(frozen=True)
class Replay:
    position: Position
    before_last_move: Game
    # The first move that today's engine refuses, or resolves to other events than were stored.
    differs_at: int | None


def whole_record(session: Session) -> Record:
    """Return the session's record, or raise Damage if any of it is unreadable or missing."""
    try:
        record = read_records([session])[session]
    except UNREADABLE:
        raise Damage(_("Its record of moves cannot be read.")) from None
    standing = 0
    for number, (revision, moves) in enumerate(record.revisions, 1):
        if revision.number != number:
            raise Damage(_("Revision {number} is missing from its record.").format(number=number))
        if revision.kept > standing:
            raise Damage(_("Moves are missing from its record before revision {number}.").format(number=number))
        standing = revision.kept + len(moves)
    if not record.revisions or (session.revision > len(record.revisions) and session.move_count != standing):
        raise Damage(_("Revision {number} is missing from its record.").format(number=len(record.revisions) + 1))
    return record


def replayed(visit: Visit, record: Record) -> Replay:
    """Play the stored moves with today's engine, as far as it accepts them."""
    stored = [logged.step for logged in record.logged]
    scribe = Scribe(Position(before := visit.new_game))
    with suppress(Refusal, ValueError):  # _first_difference finds where the steps stop.
        for move, step in zip(visit.under_present_names([step.move for step in stored]), stored, strict=True):
            before = scribe.game
            scribe.play(move, supplied=step.supplied)
    return Replay(scribe.played().position, before, _first_difference(stored, scribe.steps))


def _first_difference(stored: list[Step], played: list[Step]) -> int | None:
    if [step.events for step in stored] == [step.events for step in played]:
        return None
    # A session imported from an archive holds only what an onlooker saw, so compare only that.
    for number, (was, now) in enumerate(zip(_as_seen(stored), _as_seen(played), strict=False), 1):
        if was != now:
            return number
    return len(played) + 1 if len(played) < len(stored) else None


def _as_seen(steps: list[Step]) -> list[list[object]]:
    return [[it for it in step.events if not isinstance(it, Warned)] for step in steps_for(steps, ONLOOKER)]
