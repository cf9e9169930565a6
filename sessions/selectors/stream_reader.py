"""Load a session once for all of its live listeners. The caller checks that each of them may see it."""

from copy import copy
from uuid import UUID

from campaign.models import User
from engine.core.language import language
from engine.visibility.viewer import Viewer, eyes_of
from sessions.models import Revision, RevisionKind
from sessions.selectors.history import ToldRevision, told_events, told_revisions
from sessions.store.app_deck import notice_of
from sessions.store.load import Visit
from sessions.store.record import LOGGED_JSON, Logged, events_of

MAX_REVISIONS = 50  # in one delivery, for a listener who is behind
_REVISIONS = Revision.objects.only("number", "kind", "at", "kept", "moves", "redo", "handed_to").order_by()


class Reading:
    """A session as it was at one moment, which can be shown to many viewers."""

    def __init__(self, session_id: UUID) -> None:
        self._visit = Visit.by_id(None, session_id)
        self.session, self._game = self._visit.session, self._visit.position.game
        self._latest: dict[int, list[tuple[Revision, int, list[Logged]]] | None] = {}
        self._told: dict[tuple[int, Viewer, str], list[ToldRevision]] = {}

    def visit_by(self, user: User | None, *, owner: bool) -> Visit:
        """Return the session as loaded for this user, with no query."""
        visit = copy(self._visit)
        visit.user, visit.owner = user, owner
        return visit

    def revisions(self, visit: Visit, after: int) -> list[ToldRevision]:
        """Return up to MAX_REVISIONS revisions after `after`, as the visit's viewer may see them.

        Usually only those rows are read, and `by` is then None. If `_read_latest` declines, the whole record is read.
        """
        if after >= self.session.revision:
            return []
        if after not in self._latest:
            self._latest[after] = self._read_latest(after)
        if (latest := self._latest[after]) is None:
            return told_revisions(visit, after)[:MAX_REVISIONS]
        # The dealer is not needed: no event names a card that only the app's deck knows.
        viewer = eyes_of(visit.viewer, None)
        key = (after, viewer, language())
        if key not in self._told:
            self._told[key] = [self._tell(*revision, viewer) for revision in latest]
        return self._told[key]

    def _read_latest(self, after: int) -> list[tuple[Revision, int, list[Logged]]] | None:
        """Return each revision after `after`, with the number of moves that it struck out, and its own moves.

        Return None if there are too many, or if one of them undoes an earlier one's moves. The seat numbers and
        face-down card numbers in undone moves may have been reused, so telling them correctly takes the whole record.
        So does finding when a move was first made, if it has been carried over from an earlier revision.
        """
        if self.session.revision - after > MAX_REVISIONS:
            return None
        found = _REVISIONS.filter(session=self.session.pk, number__range=(after, self.session.revision))
        rows = [(row, LOGGED_JSON.validate_json(row.moves)) for row in sorted(found, key=lambda it: it.number)]
        standing = [row.kept + len(moves) for row, moves in rows]
        latest = [
            (row, before - row.kept, moves)
            for (row, moves), before in zip(rows, [0, *standing], strict=False)
            if row.number > after
        ]
        carried = any(logged.origin for _, _, moves in latest for logged in moves)
        return None if carried or any(struck for _, struck, _ in latest[1:]) else latest

    def _tell(self, row: Revision, struck: int, moves: list[Logged], viewer: Viewer) -> ToldRevision:
        names, edition = self._game.names, self._game.rules.edition
        events = told_events(events_of(moves), row.number, viewer, names, edition, at=row.at)
        kind = RevisionKind(row.kind)
        notice = notice_of(self.session, struck, redo=row.redo)
        # `by` is None: no stream message shows it, and joining the accounts would slow every move's query.
        return ToldRevision(row.number, kind, None, row.at, row.kept, struck, events, row.handed_to, notice)
