"""Pass a tap to the services: once however often it is sent, and asking first if it ends or reopens the game."""

from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from campaign.db.idempotency import Attempt, once
from campaign.models import User
from engine.core.language import ENGLISH, language
from engine.core.moves import CallOff, Move, Ruling
from engine.core.refusals import Refusal
from sessions import services
from sessions.models import Session
from sessions.selectors import SessionView
from sessions.selectors.spenders import spending
from sessions.services import Accepted, StaleRevision
from sessions.services.accept import ask_before_the_end
from sessions.services.arrange_chairs import arrange_chairs
from sessions.services.say_done import say_done
from sessions.services.take_back import take_back
from sessions.store.load import Visit
from sessions.table.crossed_taps import check_score_tap, is_score_tap, must_wait, still_meant
from sessions.table.taps import (
    CardTap,
    ChairsTap,
    DoneTap,
    LinesTap,
    MoveTap,
    RedoTap,
    ReplayTap,
    Sending,
    StoryTap,
    UndoTap,
    WordTap,
    bad_tap,
    move_for,
)
from sessions.table.undo_question import undo_question


@dataclass(frozen=True)
class Taken:
    """The result of an accepted tap. It is stored for retries, and the table is drawn afresh for each."""

    revision: int
    warnings: list[str]
    language: str = ENGLISH  # of the warnings

    def for_the_reader(self) -> "Taken":
        """Return this without any sentence in a language that the phone has since switched from."""
        if not self.warnings or self.language == language():
            return self
        warning = _("Your last tap was taken with a warning. Check the story and the seats.")
        return replace(self, warnings=[warning], language=language())


_TAKEN_JSON = TypeAdapter(Taken)


class Sender:
    """Sends one tap, and keeps the session that it loaded so that the table can be drawn from it."""

    def __init__(self, user: User, session: Session) -> None:
        self.user, self.session = user, session
        self._visit: Visit | None = None

    @property
    def visit(self) -> Visit:
        """The session after the tap, or as it was if the tap was refused. After a retry it is loaded now."""
        return self._visit or Visit.of(self.user, self.session)

    def send(self, key: str, body: bytes) -> Taken:
        """Apply the tap once for each key. Raise what the services raise, or a Refusal `bad_tap` or `ends_game`."""
        attempt = Attempt(self.user, f"taps {self.session.pk}", key, body)  # English: a stored key
        try:
            answer = once(attempt, self.session.campaign_id, partial(self._write, body))
        except ValidationError as error:
            raise bad_tap(error) from None
        return _TAKEN_JSON.validate_json(answer).for_the_reader()

    def _write(self, body: bytes) -> str:
        sending = Sending.model_validate_json(body)
        self._visit = Visit.of(self.user, self.session)
        changed = self._visit.copy()  # A refusal rolls back the database, but not these objects.
        write = partial(_apply, self.user, changed, sending)
        if isinstance(sending.tap, UndoTap) and changed.session.finished and not sending.sure:
            raise undo_question(self.user, changed.session, write)
        accepted = write()
        if not sending.sure and _may_be_rolled_back(sending, changed.session):
            ask_before_the_end(accepted)
        self._visit = changed
        taken = Taken(accepted.session.revision, [warning.message for warning in accepted.warnings], language())
        return _TAKEN_JSON.dump_json(taken).decode()


def send(user: User, session: Session, key: str, body: bytes) -> Taken:
    """Apply a tap as `Sender.send` does, for a caller who draws no table afterwards."""
    return Sender(user, session).send(key, body)


def _apply(user: User, visit: Visit, sending: Sending) -> Accepted:
    tap, revision, present = sending.tap, sending.revision, visit.session.revision
    match tap:
        case UndoTap(scene=False) if not visit.session.dealt:
            return take_back(user, visit, as_of=revision if tap.of is None else min(tap.of, revision))
        case UndoTap():
            return services.undo(user, visit, scene=tap.scene, revision=revision)
        case RedoTap():
            return services.redo(user, visit, revision=revision)
        case ReplayTap():
            return services.confirm_replay(user, visit, revision=revision)
        case LinesTap():
            return services.play(user, visit, tap.text, revision=revision)
        case StoryTap():
            return services.play(user, visit, tap.notes())
        case DoneTap():
            # A late tap is no mistake if the table has stopped waiting for it.
            if revision != present and not (tap.done and any(it.seat == tap.seat for it in spending(visit))):
                return Accepted(SessionView(visit), [], [])
            return Accepted(say_done(user, visit, tap.seat, done=tap.done, revision=revision), [], [])
        case ChairsTap():
            return Accepted(arrange_chairs(user, visit, tap.order), [], [])
        case MoveTap():
            move = tap.filled()
            if is_score_tap(move, visit.position.game):
                return _score(user, visit, move, sending)
            if visit.session.dealt and still_meant(move, visit.session, revision, present):
                revision = present
            return services.play(user, visit, [move], revision=revision)
        case CardTap() | WordTap():
            if revision != present:
                raise StaleRevision(revision, present)
            return services.play(user, visit, [move_for(tap, SessionView(visit).legal_moves)], revision=revision)


def _score(user: User, visit: Visit, move: Move, sending: Sending) -> Accepted:
    """Play a score tap on the table as it now stands. Raise `must_wait` if it can follow someone's answer."""
    game = visit.position.game
    check_score_tap(move, visit, sending)
    try:
        return services.play(user, visit, [move])
    except Refusal as refusal:
        if refusal.code == "out_of_turn" and must_wait(move, game):
            raise Refusal("must_wait", " ".join([refusal.message, _("Your tap will follow by itself.")])) from None
        raise


def _may_be_rolled_back(sending: Sending, session: Session) -> bool:
    """Return whether the tap may be tried and taken back. With the app's deck that could show the next card."""
    tap = sending.tap
    return not session.dealt or (isinstance(tap, MoveTap) and isinstance(tap.filled(), CallOff | Ruling))
