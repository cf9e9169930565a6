"""Checking an archived session's moves and events, so that whatever tells them later can trust them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic import BaseModel

from engine import events as ev
from engine.moves import MAX_NOTE, SitDown
from engine.names import clean_name
from sessions.archive import format as fmt
from sessions.archive.reading import require
from sessions.draft import MAX_MOVES_IN_SESSION
from sessions.record import Logged

MAX_FIGURE = 100_000  # far above any total or count in an event
_SEAT_FIELDS = ("seat", "on", "rival", "winner")


@dataclass
class CheckedRecord:
    revisions: list[list[Logged]] = field(default_factory=list)
    standing: list[Logged] = field(default_factory=list)
    seated: int = 0


def check_record(session: fmt.Session) -> CheckedRecord:
    record = CheckedRecord()
    # How many seats there were, and how many scenes had begun, after each move that stands.
    counts = [(0, 0)]
    for number, revision in enumerate(session.revisions, 1):
        where = f"Revision {number}"
        require(revision.kept <= len(record.standing), f"{where} keeps more moves than there were.")
        del counts[revision.kept + 1 :]
        for move in revision.moves:
            require(
                move.origin is None or 1 <= move.origin <= number, f"{where} names a revision that is not before it."
            )
            counts.append(_check_move(move, *counts[-1], where))
        logged = [Logged(it.move, tuple(it.events), it.supplied, origin=it.origin) for it in revision.moves]
        record.standing[revision.kept :] = logged
        record.revisions.append(logged)
        require(
            len(record.standing) <= MAX_MOVES_IN_SESSION, f"A session holds at most {MAX_MOVES_IN_SESSION:,} moves."
        )
    record.seated = counts[-1][0]
    return record


def _check_move(move: fmt.Move, seated: int, scenes: int, where: str) -> tuple[int, int]:
    sat = [event.seat for event in move.events if isinstance(event, ev.SatDown)]
    require(sat == ([seated] if isinstance(move.move, SitDown) else []), f"{where} seats a player out of turn.")
    if isinstance(move.move, SitDown):
        seated += 1
        legend = move.move.legend
        require(not isinstance(legend, str), f"{where} seats a legend without its stats.")
        clean_name(move.move.name)
        if legend is not None and not isinstance(legend, str):
            clean_name(legend.name)
    for thing in (move.move, *move.events):
        if not all(0 <= seat < seated for seat in _seats_in(thing)):
            require(False, f"{where} names a seat that nobody has, in “{thing.type}”.")
    for event in move.events:
        for value in event.__dict__.values():
            if (type(value) is int and abs(value) > MAX_FIGURE) or (type(value) is str and len(value) > MAX_NOTE):
                require(False, f"{where} has a number or a text that is too large, in “{event.type}”.")
        if isinstance(event, ev.SceneStarted):
            scenes += 1
            require(event.number == scenes, f"{where} starts a scene out of turn.")
        elif isinstance(event, ev.Settled | ev.SceneResumed | ev.SceneVoided):
            require(1 <= event.number <= scenes, f"{where} names a scene that had not begun.")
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
