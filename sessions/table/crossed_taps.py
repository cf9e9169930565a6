"""Decide whether a tap still applies when someone else's tap arrived just before it."""

import datetime
from collections.abc import Iterator, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from engine.core.cards import Card
from engine.core.events import SatDown
from engine.core.moves import Hit, Move, Note, Settle, Spend, Stand, kinds_with
from engine.core.refusals import Refusal
from engine.core.state import Game
from engine.log import write_move
from sessions.drawing.controls import seat_of
from sessions.models import Revision, RevisionKind, Session
from sessions.selectors.table_story import holder_names
from sessions.services import StaleRevision
from sessions.store.load import Visit
from sessions.store.record import LOGGED_JSON, Logged, events_of
from sessions.table.taps import Sending

# A screen that missed more revisions than this has fallen behind, and must be looked at again.
MOST_MISSED = 4
MOST_MISSED_IN_SCORE = 300
# Two people who log the same thing this close together probably saw it happen once.
SAME_MOMENT = datetime.timedelta(seconds=15)
MOST_IN_A_MOMENT = 16

ASIDES = kinds_with(aside=True)


def still_meant(move: Move, session: Session, revision: int, present: int) -> bool:
    """Return whether a move that was picked at `revision` means the same at the `present` one."""
    if not 0 < present - revision <= MOST_MISSED:
        return False
    missed = session.revisions.filter(number__range=(revision + 1, present))
    return all(
        row.kind == RevisionKind.MOVES
        and not any(_crosses(move, logged.move) for logged in LOGGED_JSON.validate_json(row.moves))
        for row in missed
    )


def _crosses(move: Move, missed: Move) -> bool:
    """Return whether the missed move changes what this move would mean."""
    if isinstance(move, Note) or isinstance(missed, Note):
        return False
    if (move.type, seat_of(move)) == (missed.type, seat_of(missed)):
        return True
    if isinstance(missed, Spend):
        return isinstance(move, Settle) or (isinstance(move, Hit | Stand) and move.seat == missed.target)
    if isinstance(move, Spend) and isinstance(missed, Hit):
        return missed.seat == move.target
    return not isinstance(missed, ASIDES) and (not isinstance(move, ASIDES) or isinstance(missed, Settle))


def is_score_tap(move: Move, game: Game) -> bool:
    """Return whether the move says all that it means, and so does not depend on what the screen showed."""
    return game.keeps_score and move.traits.scores


def check_score_tap(move: Move, visit: Visit, sending: Sending) -> None:
    """Refuse a score tap whose seat has changed hands. Raise `same_tap` if someone else has just logged the same."""
    session, revision = visit.session, sending.revision
    seen = min(revision, revision if sending.seen is None else sending.seen)
    if not 0 <= session.revision - revision <= MOST_MISSED_IN_SCORE:
        raise StaleRevision(revision, session.revision)
    first = max(min(seen, session.revision - MOST_IN_A_MOMENT), session.revision - MOST_MISSED_IN_SCORE)
    rows = [(row, LOGGED_JSON.validate_json(row.moves)) for row in session.revisions.filter(number__gt=first)]
    missed = events_of(it for row, moves in rows if row.number > revision for it in moves)
    if any(isinstance(event, SatDown) and event.seat in _seats_in(move) for event in missed):
        raise StaleRevision(revision, session.revision)
    if sending.again:
        return
    for row, other in _standing(rows):
        # The same account may be on two phones. This phone's own taps all came before `revision`.
        by_another = row.actor_id != (visit.user and visit.user.pk) or row.number > revision
        crossed = row.number > seen or timezone.now() - row.at < SAME_MOMENT
        if by_another and crossed and row.kind == RevisionKind.MOVES and _unsuited(other) == _unsuited(move):
            raise _same_tap(visit, row, other)


def must_wait(move: Move, game: Game) -> bool:
    """Return whether a seat in this score tap has a burn or the Star's question to answer first."""
    answers = move.traits.answers in ("burn", "wound")
    return not answers and any(due.seat in _seats_in(move) for due in game.dues)


def _seats_in(move: Move) -> tuple[int | None, ...]:
    return seat_of(move), getattr(move, "on", None)


def _standing(rows: Sequence[tuple[Revision, list[Logged]]]) -> Iterator[tuple[Revision, Move]]:
    """Yield each move that a person gave in these revisions and that still stands, with the revision of its tap."""
    by_number = {row.number: row for row, _moves in rows}
    standing = None
    for row, moves in reversed(rows):
        for logged in moves if standing is None else moves[: max(standing - row.kept, 0)]:
            if not logged.supplied and (origin := by_number.get(logged.origin or row.number)):
                yield origin, logged.move
        standing = row.kept if standing is None else min(standing, row.kept)


def _unsuited(move: Move) -> dict[str, object]:
    return {field: value.rank if isinstance(value, Card) else value for field, value in move}


def _same_tap(visit: Visit, row: Revision, move: Move) -> Refusal:
    line = write_move(move, visit.position.game.names)
    if row.actor_id and (name := holder_names(visit.session, visit.seats).get(row.actor_id)):
        question = _("{who} has already logged “{line}”. Is yours the same one?").format(who=name, line=line)
    else:
        question = _("Another phone has already logged “{line}”. Is yours the same one?").format(line=line)
    return Refusal("same_tap", question)
