"""Correcting a move that later ones rest on. The logger, an owner and staff may."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from django.db import transaction

from campaign.models import User
from engine.events import MarshalDrew, Revealed
from engine.log import write_move
from engine.refusals import Refusal
from engine.viewer import steps_for
from sessions.access import require_logs
from sessions.carrying import carry, require_same_rules, seats_among
from sessions.draft import Accepted, Caution, Draft, Given, drafting
from sessions.history import history
from sessions.models import RevisionKind, Seat, Session
from sessions.record import RecordedMove, events_of
from sessions.selectors import SessionView, view_of


class Misfit(Refusal):
    """A later move no longer fits. `number` and `written` say which, and `reason` says why."""

    def __init__(self, number: int, written: str, reason: str) -> None:
        super().__init__("no_longer_fits", f"Move {number} ({written}) would no longer fit. {reason}")
        self.number, self.written, self.reason = number, written, reason


@dataclass(frozen=True)
class Preview:
    """What an amend would do: the sentences that would leave the history and enter it, and the session after it.

    With a `misfit` the amend would be refused, and `after` is None.
    """

    before: SessionView
    after: SessionView | None = None
    removed: Sequence[str] = ()
    added: Sequence[str] = ()
    warnings: Sequence[Caution] = ()
    misfit: Misfit | None = None


def amend(
    actor: User,
    session: Session,
    number: int,
    corrected: Given = (),
    *,
    through: int | None = None,
    revision: int | None = None,
) -> Accepted:
    """Put `corrected` in the place of move `number`, or of the moves from it `through` another. Nothing deletes them.

    Through `number - 1` replaces no move, and so inserts before this one.
    Numbers are those of selectors.moves_of. The later moves are resolved again; if one no longer fits, this raises
    Misfit and stores nothing. It is refused as `would_uncover` if it would turn up a card that the actor has not seen.
    """
    with drafting(actor, session, revision) as draft:
        require_logs(draft.viewer)
        require_same_rules(draft)
        standing, last = draft.record.standing, number if through is None else through
        if not 0 <= number - 1 <= last <= len(standing):
            raise Refusal("no_such_move", f"Name a move, or a run of them, among the session's {len(standing)}.")
        if last < number and not corrected:
            raise Refusal("no_moves", "There is no move here to insert.")
        later, names = standing[last:], draft.position.game.names
        guard = _FaceDownGuard(draft, kept=number - 1)
        gone = draft.go_back(number - 1, returning=seats_among(later))
        seated = len(draft.visit.seats)
        draft.play(corrected)
        guard.check()
        replaced = len(gone) - seats_among(later)
        moved = _new_positions(gone[:replaced], gone[replaced:], draft.visit.seats[seated:], seated)
        for old, refusal in carry(draft, later, gone[replaced:], moved):
            if refusal is not None:
                shown = steps_for([it.step for it in draft.record.logged], draft.viewer)[old.number - 1].move
                reason = "Ask the Marshal." if guard.hides(old) else refusal.message
                raise Misfit(old.number, write_move(shown, names), reason)
            guard.check(old)
        draft.supply()
        guard.check()
        return draft.store(RevisionKind.AMEND)


def preview_amend(
    actor: User,
    session: Session,
    number: int,
    corrected: Given = (),
    *,
    through: int | None = None,
    revision: int | None = None,
) -> Preview:
    """Say what `amend` would change, and store nothing. It raises as `amend` does, but returns a Misfit."""
    with transaction.atomic(), drafting(actor, session, revision):
        before, was = view_of(actor, session), [told.text for told in history(actor, session)]
        try:
            accepted = amend(actor, session, number, corrected, through=through)
        except Misfit as misfit:
            return Preview(before, misfit=misfit)
        now = [told.text for told in history(actor, session)]
        transaction.set_rollback(True)
    removed: list[str] = []
    added: list[str] = []
    for change, start, end, new_start, new_end in SequenceMatcher(None, was, now).get_opcodes():
        if change != "equal":
            removed += was[start:end]
            added += now[new_start:new_end]
    return Preview(before, accepted.view, removed, added, accepted.warnings)


def _new_positions(struck: list[Seat], later: list[Seat], new: list[Seat], first: int) -> dict[int, int | None]:
    """A player keeps their later moves. So does a chair, when its line is corrected to name someone else."""
    by_player = {seat.player_id: seat.position for seat in new}
    were_seated = {seat.player_id for seat in struck}
    newcomers = (seat.position for seat in new if seat.player_id not in were_seated)
    moved = {
        seat.position: by_player[seat.player_id] if seat.player_id in by_player else next(newcomers, None)
        for seat in struck
    }
    return moved | {seat.position: position for position, seat in enumerate(later, first + len(new))}


class _FaceDownGuard:
    """Keeps face down the cards that the actor has not seen.

    It is asked after every move, since the refusal of the next one could already name a card that was turned up.
    """

    def __init__(self, draft: Draft, *, kept: int) -> None:
        self.draft, self.checked = draft, 0
        events = events_of(draft.record.logged)
        public = {secret for event in events if isinstance(event, Revealed) for secret in event.secrets}
        named = {event.secret for event in events if isinstance(event, MarshalDrew) and event.card is not None}
        self.hidden = set() if draft.viewer.marshal else named - public - draft.viewer.secrets
        # The numbers that those cards have in the draft, which an amend may change.
        self.watched = self.hidden & {secret for logged in draft.record.logged[:kept] for secret in logged.secrets}

    def hides(self, old: RecordedMove) -> bool:
        return not self.hidden.isdisjoint(old.logged.secrets)

    def check(self, carried: RecordedMove | None = None) -> None:
        if carried is not None and self.hides(carried):
            again = self.draft.added[-1]
            if not again.secrets:
                raise self._refusal()
            self.watched.update(again.secrets)
        for event in events_of(self.draft.added[self.checked :]):
            if isinstance(event, Revealed) and not self.watched.isdisjoint(event.secrets):
                raise self._refusal()
        # The answers just supplied may yet be replaced.
        self.checked = max(len(self.draft.added) - len(self.draft.position.supplied), 0)

    @staticmethod
    def _refusal() -> Refusal:
        return Refusal("would_uncover", "That would turn up a card that you have not seen. Ask the Marshal.")
