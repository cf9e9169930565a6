"""A night's moves, played through the engine: go on from them, undo and redo."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass, field
from typing import TypeVar

from engine.core.entries import Step
from engine.core.events import Event
from engine.core.language import gettext as _
from engine.core.refusals import Refusal
from engine.core.state import Game
from engine.log.text import MAX_LINES, in_figures
from engine.play.scribe import Played, Position, Scribe, play_moves
from sessions.pocket.records import Moves, StoredMove, Undone

Many = TypeVar("Many", bound=Sized)

# Its log must fit what a campaign takes, with a blank line before each scene.
MOST_MOVES = MAX_LINES // 2


@dataclass
class Replay:
    """The position before each stored move and after the last, and what each move did."""

    positions: list[Position]
    stored: list[StoredMove] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def game(self) -> Game:
        return self.position.game

    def events(self, first_move: int = 0) -> list[Event]:
        return [event for step in self.steps[first_move:] for event in step.events]

    def follow(self, moves: Sequence[StoredMove]) -> None:
        """Come to the end of these moves. Only those that differ from the last ones are played."""
        pairs = zip(self.stored, moves, strict=False)
        same = next((at for at, (old, new) in enumerate(pairs) if old is not new), min(len(self.stored), len(moves)))
        del self.stored[same:], self.steps[same:], self.positions[same + 1 :]
        for stored in moves[same:]:
            self.add(stored)

    def add(self, stored: StoredMove) -> None:
        scribe = Scribe(self.position)
        scribe.play(stored.move, supplied=stored.supplied)
        self.stored.append(stored)
        self.steps += scribe.steps
        self.positions.append(scribe.played().position)


def with_a_tap(moves: Moves, played: Played) -> Moves:
    """Return the moves with what one tap has played. That puts an end to redoing."""
    if not played.steps:
        raise Refusal("no_moves", _("There is no move here to log."))
    kept = moves.standing[: len(moves.standing) - played.replaced]
    return Moves(standing=_within_limit((*kept, *_stored(played.steps, a_tap=True))))


def with_a_log(replay: Replay, steps: Sequence[Step]) -> Moves:
    """Return the moves of a whole log, in which each that a person would have tapped is undone by itself."""
    standing: list[StoredMove] = []
    replay.follow(standing)
    for step in _within_limit(steps):
        # A log spells out a choice that had only one answer.
        answering = Scribe(replay.position)
        supplied = step.supplied or (answering.supply_answer() and answering.steps[0].move == step.move)
        standing.append(StoredMove(move=step.move, supplied=supplied, begins_a_tap=not supplied))
        replay.add(standing[-1])
    return Moves(standing=tuple(standing))


def last_tap(standing: Sequence[StoredMove]) -> int | None:
    """Return the index of the move with which the last tap began."""
    return next((at for at in reversed(range(len(standing))) if standing[at].begins_a_tap), None)


def undone(moves: Moves, replay: Replay) -> Moves:
    kept = last_tap(moves.standing)
    if kept is None:
        raise Refusal("not_undone", _("There is nothing to undo."))
    # If the tap had replaced a supplied answer, that answer must be supplied again.
    supplied = _stored(play_moves(replay.positions[kept], ()).steps, a_tap=False)
    struck = Undone(kept=kept, moves=moves.standing[kept:])
    standing = (*moves.standing[:kept], *supplied)
    return Moves(standing=standing, undone=(*moves.undone, struck), just_undid=True)


def redone(moves: Moves) -> Moves:
    if not moves.undone:
        raise Refusal("nothing_to_redo", _("There is nothing to redo. An undo can be redone only until play goes on."))
    last = moves.undone[-1]
    return Moves(standing=(*moves.standing[: last.kept], *last.moves), undone=moves.undone[:-1])


def _stored(steps: Sequence[Step], *, a_tap: bool) -> list[StoredMove]:
    return [
        StoredMove(move=step.move, supplied=step.supplied, begins_a_tap=a_tap and not at)
        for at, step in enumerate(steps)
    ]


def _within_limit(moves: Many) -> Many:
    if len(moves) > MOST_MOVES:
        message = _("A session holds at most {limit} moves.")
        raise Refusal("session_too_long", message.format(limit=in_figures(MOST_MOVES)))
    return moves
