"""The end of a session's story. It reads only the last revisions, so a tap costs the same late in a game as early."""

from dataclasses import dataclass

from engine.instructions import instructions
from sessions.history import ToldEvent, told_events
from sessions.models import Revision, RevisionKind
from sessions.record import LOGGED_JSON, events_of
from sessions.selectors import SessionView

REVISIONS_READ = 40
MOST_TOLD = 40

_NEWS = {
    RevisionKind.UNDO: "Undone: put the cards back as they are shown.",
    RevisionKind.AMEND: "An earlier move was amended: check the cards against the screen.",
    RevisionKind.REPLAY: "The game was resolved again: check the cards against the screen.",
}


@dataclass(frozen=True)
class Latest:
    """`story` has the newest first. `to_do` is what the last revision asks of the table."""

    story: list[ToldEvent]
    to_do: list[str]


def latest(view: SessionView) -> Latest:
    session, names = view.session, [seat.name for seat in view.table.seats]
    numbers = (session.revision - REVISIONS_READ, session.revision)
    rows = list(session.revisions.filter(number__range=numbers).order_by("-number"))
    story: list[ToldEvent] = []
    standing = session.move_count
    for row in rows:
        if standing > row.kept and len(story) < MOST_TOLD:
            events = events_of(LOGGED_JSON.validate_json(row.moves)[: standing - row.kept])
            story += reversed(told_events(events[-MOST_TOLD:], row.number, view.viewer, names, session.ruleset.edition))
        standing = min(standing, row.kept)
    return Latest(story[:MOST_TOLD], _to_do(view, rows[0], story, names) if rows else [])


def _to_do(view: SessionView, last: Revision, story: list[ToldEvent], names: list[str]) -> list[str]:
    if last.kind == RevisionKind.HANDOVER:
        return [f"{last.handed_to or 'Someone else'} is logging the game now."]
    if last.kind in _NEWS:
        return [_NEWS[RevisionKind(last.kind)]]
    events = [told.event for told in reversed(story) if told.revision == last.number]
    # The cards of an imported game were moved long ago.
    imported = last.kind == RevisionKind.STARTED and len(events) > len(names)
    return [] if imported else instructions(events, names, view.session.edition)
