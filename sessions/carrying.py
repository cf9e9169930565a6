"""Resolving stored moves again: after a correction, or under another version of the engine."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from engine.scribe import play_lines

from engine.entries import Entry
from engine.game import ENGINE_VERSION, apply
from engine.moves import Move, SitDown
from engine.refusals import Refusal
from sessions.draft import Draft
from sessions.models import Seat
from sessions.record import RecordedMove


def carry(draft: Draft, old: RecordedMove, seat: Seat | None, moved: Mapping[int, int | None]) -> None:
    """Play a struck move again. `seat` goes with a seat line; `moved` gives the new position of any seat that moved."""
    logged = replace(old.logged, origin=old.origin.number)
    if not logged.supplied:
        move = _reseated(logged.move, moved)
        if seat is not None:
            draft.expect(seat)
            move = move.model_copy(update={"name": seat.player.name})
        draft.add(play_lines(draft.position, [Entry(move)]), carried=logged)
        return
    # The table played on with what was supplied. It holds if it still fits, even if it is now one answer of several.
    with suppress(Refusal):
        draft.add(play_lines(draft.position, [Entry(_reseated(logged.move, moved))]), carried=logged)


def seats_among(moves: list[RecordedMove]) -> int:
    return sum(isinstance(old.logged.move, SitDown) for old in moves)


def first_difference(draft: Draft) -> int | None:
    """The index of the first move that this engine refuses, or resolves to other events than were stored."""
    game, stored = draft.visit.new_game, draft.record.logged
    for index, move in enumerate(draft.visit.under_present_names([logged.move for logged in stored])):
        try:
            game, events = apply(game, move)
        except Refusal:
            return index
        if events != stored[index].events:
            return index
    return None


def require_same_rules(draft: Draft) -> None:
    """Bring a session from another version of the engine up to this one, if that changes nothing that happened."""
    if draft.session.engine_version == ENGINE_VERSION:
        return
    if (index := first_difference(draft)) is not None:
        raise Refusal(
            "rules_changed",
            f"This version of Fronteira resolves the session differently, from move {index + 1} on. "
            "Its logger must confirm the new reading before anything more is logged.",
        )
    draft.go_back(draft.kept)
    draft.session.engine_version = ENGINE_VERSION


def _reseated(move: Move, moved: Mapping[int, int | None]) -> Move:
    def now(position: int) -> int:
        if (new := moved.get(position, position)) is None:
            raise Refusal("seat_removed", "It names a player who no longer has a seat.")
        return new

    changes: dict[str, object] = {}
    for field, value in move:
        if field in ("seat", "on") and value is not None:
            changes[field] = now(value)
        elif field == "seats":
            changes[field] = tuple(map(now, value))
    return move.model_copy(update=changes)
