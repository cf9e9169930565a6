"""Checking an archived session's moves and events, so that the pages that show them can trust them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import BaseModel

from engine.core import events as ev
from engine.core.moves import MAX_NOTE, Move, SitDown
from engine.core.names import clean_name
from sessions.archive import format as fmt
from sessions.archive.reading import DamageError, grouped, require
from sessions.store.draft import MAX_MOVES_IN_SESSION
from sessions.store.record import LOGGED_JSON, Logged
from sessions.store.search_text import search_text

_SEAT_FIELDS = ("seat", "on", "rival", "winner")


class StandingMove(NamedTuple):
    """What the session's row needs from a move that was not undone. Keeping its events would take far more memory."""

    move: Move
    supplied: bool
    # The number of seats, and of scenes begun, after this move.
    seated: int
    scenes: int
    settled: bytes  # its Settled events as JSON, without the list's brackets
    search_lines: str
    endings: list[tuple[ev.Ending, int | None]]


class RecordChecker:
    """Checks a session's moves a revision at a time, keeping little of them in memory."""

    def __init__(self) -> None:
        self.revisions = 0
        self.standing: list[StandingMove] = []

    @property
    def seated(self) -> int:
        return self.standing[-1].seated if self.standing else 0

    @property
    def settled(self) -> str:
        return _as_list(it.settled for it in self.standing if it.settled)

    def add(self, kept: int, moves: Iterable[fmt.Move]) -> str:
        """Check the next revision, and return its moves as its row stores them."""
        self.revisions += 1
        require(
            kept <= len(self.standing),
            gettext_noop("Revision {number} keeps more moves than there were."),
            number=self.revisions,
        )
        del self.standing[kept:]
        return _as_list(self._add_move(move) for move in moves)

    def _add_move(self, move: fmt.Move) -> bytes:
        require(
            move.origin is None or 1 <= move.origin <= self.revisions,
            gettext_noop("Revision {number} names a revision that is not before it."),
            number=self.revisions,
        )
        if len(self.standing) >= MAX_MOVES_IN_SESSION:
            raise DamageError(_("A session holds at most {limit} moves.").format(limit=grouped(MAX_MOVES_IN_SESSION)))
        counts = _check_move(move, self.seated, self.standing[-1].scenes if self.standing else 0, self.revisions)
        settled = tuple(it for it in move.events if isinstance(it, ev.Settled))
        self.standing.append(
            StandingMove(
                move.move,
                move.supplied,
                *counts,
                settled=ev.EVENTS_JSON.dump_json(settled)[1:-1] if settled else b"",
                search_lines=search_text("", move.events),
                endings=[(it.ending, it.winner) for it in move.events if isinstance(it, ev.GameEnded)],
            )
        )
        return LOGGED_JSON.dump_json([Logged(move.move, tuple(move.events), move.supplied, origin=move.origin)])[1:-1]


@dataclass
class CheckedRecord:
    """The moves of each revision, the moves that stand, and how many seats those fill."""

    revisions: list[list[Logged]] = field(default_factory=list)
    standing: list[Logged] = field(default_factory=list)
    seated: int = 0


def check_record(session: fmt.Session) -> CheckedRecord:
    """Check a session that is whole in memory, and return its moves. Raise DamageError if they are unsound."""
    checker, record = RecordChecker(), CheckedRecord()
    for revision in session.revisions:
        logged = list(LOGGED_JSON.validate_json(checker.add(revision.kept, revision.moves)))
        record.revisions.append(logged)
        record.standing[revision.kept :] = logged
    record.seated = checker.seated
    return record


def _as_list(items: Iterable[bytes]) -> str:
    return f"[{b','.join(items).decode()}]"


def _check_move(move: fmt.Move, seated: int, scenes: int, revision: int) -> tuple[int, int]:
    """Check a move, and return the number of seats and of scenes begun after it."""
    sat = [event.seat for event in move.events if isinstance(event, ev.SatDown)]
    require(
        sat == ([seated] if isinstance(move.move, SitDown) else []),
        gettext_noop("Revision {number} seats a player out of turn."),
        number=revision,
    )
    if isinstance(move.move, SitDown):
        seated += 1
        if isinstance(legend := move.move.legend, str):
            raise DamageError(_("Revision {number} seats a legend without its stats.").format(number=revision))
        clean_name(move.move.name)
        if legend:
            clean_name(legend.name)
    for thing in (move.move, *move.events):
        if not all(0 <= seat < seated for seat in _seats_in(thing)):
            message = _("Revision {number} names a seat that nobody has, in “{type}”.")
            raise DamageError(message.format(number=revision, type=thing.type))
    for event in move.events:
        for value in event.__dict__.values():
            if (type(value) is int and abs(value) > fmt.MAX_FIGURE) or (type(value) is str and len(value) > MAX_NOTE):
                message = _("Revision {number} has a number or a text that is too large, in “{type}”.")
                raise DamageError(message.format(number=revision, type=event.type))
        if isinstance(event, ev.SceneStarted | ev.ChapterStarted):
            scenes += 1
            require(
                event.number == scenes, gettext_noop("Revision {number} starts a scene out of turn."), number=revision
            )
        elif isinstance(event, ev.Settled | ev.SceneResumed | ev.SceneVoided | ev.SceneDropped):
            require(
                1 <= event.number <= scenes,
                gettext_noop("Revision {number} names a scene that had not begun."),
                number=revision,
            )
    return seated, scenes


def _seats_in(thing: BaseModel | ev.SettledHand | ev.Place) -> Iterator[int]:
    for name, value in thing.__dict__.items():
        if name in _SEAT_FIELDS and value is not None:
            yield value
        elif name == "seats":
            yield from value
        elif name == "hands":
            yield from (hand.seat for hand in value)
        elif name == "place":
            yield from _seats_in(value)
