"""Read a session's past moves and events in words, as one viewer may see them. No move is resolved again."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils import timezone
from pydantic import BaseModel

from campaign.models import User
from engine.core.entries import Step
from engine.core.events import Event
from engine.core.moves import Move, SitDown
from engine.core.ruleset import Edition
from engine.log import Headers, write_log, write_move
from engine.text.narration import tell
from engine.visibility.viewer import Viewer, event_for, steps_for
from sessions.access import keeps_secrets
from sessions.models import RevisionKind, Session
from sessions.selectors.answers import EVENT_MODELS
from sessions.store.app_deck import notice_of
from sessions.store.load import Visit
from sessions.store.record import RecordedMove, read_record


@dataclass(frozen=True)
class ToldEvent:
    """An event as one viewer may see it, with its revision, its sentence, and the time when its move was made."""

    event: Event
    revision: int
    text: str
    at: datetime.datetime = field(default_factory=timezone.now, compare=False)

    def as_model(self) -> BaseModel:
        # A note has a `text` of its own, which stays as it was typed.
        told = {"revision": self.revision, "at": self.at, "text": self.text}
        return EVENT_MODELS[type(self.event)](**told | vars(self.event))

    def as_json(self) -> dict[str, Any]:
        return self.as_model().model_dump(mode="json")


@dataclass(frozen=True)
class ToldMove:
    """A move with its events.

    `number` identifies it for an amend, and `line` is the move written as a line of a log.
    """

    number: int
    move: Move
    line: str
    events: list[ToldEvent]
    supplied: bool
    revision: int
    by: User | None
    at: datetime.datetime


@dataclass(frozen=True)
class ToldRevision:
    """A revision as one viewer may see it. It kept the first `kept` moves, removed `struck`, and added `events`."""

    number: int
    kind: RevisionKind
    by: User | None
    at: datetime.datetime
    kept: int
    struck: int
    events: list[ToldEvent]
    handed_to: User | None
    notice: str | None = None


def told_events(
    events: Iterable[Event],
    revision: int,
    viewer: Viewer,
    names: Sequence[str],
    edition: Edition,
    *,
    at: datetime.datetime | None = None,
) -> list[ToldEvent]:
    """Hide from each event what the viewer may not see, and add its sentence. With no `at`, they happen now."""
    shown, at = (event_for(event, viewer) for event in events), at or timezone.now()
    return [ToldEvent(event, revision, tell(event, names, edition), at) for event in shown]


def _told(move: RecordedMove, viewer: Viewer, names: Sequence[str], edition: Edition) -> list[ToldEvent]:
    return told_events(move.logged.events, move.revision.number, viewer, names, edition, at=move.origin.at)


def history(user: User | None, session: Session, *, after: int = 0) -> list[ToldEvent]:
    """Return the events of the moves that have not been struck out, from the revisions after `after`."""
    visit = Visit.of(user, session)
    viewer, names, edition = visit.viewer, visit.position.game.names, visit.session.ruleset.edition
    return [
        told
        for move in read_record(visit.session).standing
        if move.revision.number > after
        for told in _told(move, viewer, names, edition)
    ]


def moves_of(user: User | None, session: Session) -> list[ToldMove]:
    """Return the moves that have not been struck out, in order, with who made each and its events."""
    visit = Visit.of(user, session)
    viewer, names, edition = visit.viewer, visit.position.game.names, visit.session.ruleset.edition
    standing = read_record(visit.session).standing
    shown = visit.under_present_names([step.move for step in steps_for([it.logged.step for it in standing], viewer)])
    return [
        ToldMove(
            it.number,
            move,
            write_move(move, names),
            _told(it, viewer, names, edition),
            it.logged.supplied,
            it.revision.number,
            it.origin.actor,
            it.origin.at,
        )
        for it, move in zip(standing, shown, strict=True)
    ]


def revisions_of(user: User | None, session: Session, *, after: int = 0) -> list[ToldRevision]:
    """Return every revision after `after` as it was stored, including events that were later struck out."""
    return told_revisions(Visit.of(user, session), after)


def told_revisions(visit: Visit, after: int) -> list[ToldRevision]:
    """Return every revision after `after`, like `revisions_of`, for a session that is already loaded."""
    user, viewer, edition = visit.user, visit.viewer, visit.session.ruleset.edition
    present = visit.position.game.names
    seated: list[tuple[int, str]] = []
    seen: set[int] = set()
    told, standing = [], 0
    for row, moves in read_record(visit.session).revisions:
        seated = [(number, name) for number, name in seated if number <= row.kept]
        for it in moves:
            if isinstance(it.logged.move, SitDown):
                seated.append((it.number, it.logged.move.name if it.struck_by else present[len(seated)]))
            # After an undo, a face-down card's number may be reused for another card, which other people see.
            seen.difference_update(it.logged.secrets)
            if user is not None and user.pk in it.logged.seen_by and keeps_secrets(user, visit.session):
                seen.update(it.logged.secrets)
        if row.number > after:
            then, names = replace(viewer, secrets=frozenset(seen)), [name for _, name in seated]
            events = [event for it in moves for event in _told(it, then, names, edition)]
            kind, struck = RevisionKind(row.kind), standing - row.kept
            notice = notice_of(visit.session, struck, redo=row.redo)
            told.append(
                ToldRevision(row.number, kind, row.actor, row.at, row.kept, struck, events, row.handed_to, notice)
            )
        standing = row.kept + len(moves)
    return told


def export_log(user: User | None, session: Session) -> str:
    """Return the session as a log, with `??` for each face-down card that this user has not seen."""
    return log_shown(Visit.of(user, session))


def log_shown(visit: Visit) -> str:
    """Return the log that `export_log` does, for a session that is already loaded."""
    return write_log(headers_of(visit), [step.move for step in steps_shown(visit)], visit.position.game.names)


def headers_of(visit: Visit) -> Headers:
    session = visit.session
    return Headers(
        title=session.title,
        date=session.date,
        marshal=visit.position.game.marshal,
        edition=session.ruleset.edition,
        rules=session.house_rules,
        playing=not session.finished,
        id=session.external_id or str(session.pk),
    )


def steps_shown(visit: Visit) -> list[Step]:
    """Return the moves that stand, with their events, without the face-down cards that the visitor has not seen."""
    return steps_for([logged.step for logged in read_record(visit.session).logged], visit.viewer)
