"""Put a session's next revision together. Every write to a session starts here."""

import datetime
from collections.abc import Iterator, Sequence, Set
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from campaign.db.locking import is_locked, locked
from campaign.models import User
from characters.ledger.nights import forget_written, record_night
from engine.app_deck.allowed import card_named
from engine.app_deck.dealer import Dealer
from engine.core.entries import Entry, Step
from engine.core.events import Warned
from engine.core.moves import DrawBlind, DrawDifficulty, Gamble, Look, Move, SitDown
from engine.core.refusals import Refusal
from engine.core.state import Game
from engine.legal.prompts import newly_awaited
from engine.log import read_lines
from engine.log.text import MAX_MOVES
from engine.play.dealing import Dealing
from engine.play.scribe import Played, Position, play_lines, play_moves, replay
from engine.play.whole_scene import WholeScene, play_scene
from engine.text.narration import tell
from engine.text.words import in_edition
from engine.visibility.viewer import event_for, may, refusal_for
from sessions.access import witnesses
from sessions.models import Seat, Session
from sessions.store import app_deck, seating
from sessions.store.load import Visit
from sessions.store.record import Logged, Record, read_record

MAX_MOVES_AT_ONCE = 500
# No more than its exported log may hold. Undo and history read all of a session's moves.
MAX_MOVES_IN_SESSION = MAX_MOVES

Given = str | Sequence[Move] | WholeScene


class StaleRevision(Refusal):
    """Raised for a request that names another revision than the session's present one, which is `revision`."""

    def __init__(self, sent: int, revision: int) -> None:
        super().__init__(
            "stale_revision",
            _(
                "The session is at revision {revision}, not {sent}. Look at the table as it is now, and try again."
            ).format(revision=revision, sent=sent),
        )
        self.revision = revision


def require_not_voided(session: Session) -> None:
    if session.voided:
        raise Refusal("session_voided", _("This session has been voided. An owner can restore it."))


def too_many_moves() -> Refusal:
    return Refusal("too_many_moves", _("Send at most {limit} moves at once.").format(limit=MAX_MOVES_AT_ONCE))


@dataclass(frozen=True)
class Caution:
    """A warning about a request that was accepted, such as `sheet_mismatch` or `card_elsewhere`."""

    code: str
    message: str
    line: int | None = None


@dataclass(frozen=True)
class Known:
    """A session's results before a revision, kept to work out what in that revision is news."""

    finished: bool
    settled: str
    put_out: Set[UUID | None]  # ids of characters
    game: Game | None = None  # None while the session is void

    @classmethod
    def of(cls, visit: Visit) -> "Known":
        session, put_out = visit.session, {it.character_id for it in visit.seats if it.out}
        return cls(session.finished, session.settled, put_out, None if session.voided else visit.position.game)


class Draft:
    """A revision that is not yet saved: the first `kept` of the session's moves, then those `added`."""

    def __init__(self, actor: User, visit: Visit) -> None:
        self.actor, self.visit, self.session = actor, visit, visit.session
        self.viewer, self.at = visit.viewer, timezone.now()
        self.kept = self.session.move_count
        self.added: list[Logged] = []
        self.warnings: list[Caution] = []
        self.headers: dict[str, tuple[str, str]] = {}  # the old and new value of each changed header
        self._expected_seats: dict[str, Seat] = {}
        self._typed_cards = 0
        self.known = Known.of(visit)
        self.dealer = app_deck.dealer_of(self.session)
        self.dealers: list[Dealer] = []  # the dealer before each added move
        self.redoes: int | None = None  # the number of the undo that this revision takes back

    @cached_property
    def record(self) -> Record:
        """The session's moves before this draft. A plain move never needs this query."""
        return read_record(self.session)

    @property
    def moves(self) -> list[Logged]:
        """All the moves that the session will have once this draft is saved."""
        return (self.record.logged[: self.kept] if self.kept else []) + self.added

    @property
    def position(self) -> Position:
        return self.visit.position

    @property
    def strikes_moves(self) -> bool:
        return self.kept < self.session.move_count

    @cached_property
    def awaited(self) -> list[Seat]:
        """The seats that the table begins to wait for. Read it only once the draft is complete."""
        numbers = () if self.session.voided else newly_awaited(self.known.game, self.position.game)
        return [self.visit.seats[number] for number in numbers]

    def time_of(self, logged: Logged) -> datetime.datetime:
        """Return when an added move was first made, which for one that is carried over is before this draft."""
        return self.at if logged.origin is None else self._revision_times[logged.origin]

    @cached_property
    def _revision_times(self) -> dict[int, datetime.datetime]:
        return {row.number: row.at for row, _moves in self.record.revisions}

    def admit(self, move: Move) -> Move:
        """Check that the actor may make the move, and return it with any player and legend looked up."""
        if not may(self.viewer, move, self.position.game.keeping):
            raise PermissionDenied(_("That move is not yours to make. Ask the session's logger."))
        if self.dealer is None:
            if isinstance(move, Look):
                raise Refusal("physical_deck", _("With real cards, log only the peek: keep or bury."))
            self._typed_cards += isinstance(move, DrawDifficulty | DrawBlind | Gamble)
        if not isinstance(move, SitDown):
            return move
        move, seat = self.find_seat(move)
        self.expect(seat)
        return move

    def find_seat(self, move: SitDown) -> tuple[SitDown, Seat]:
        """Return the move and its new seat. An import overrides this and `keep_seat`, to write nothing yet."""
        return seating.find_seat(self.actor, self.session, move)

    def keep_seat(self, seat: Seat) -> None:
        if self.session.revision:
            seating.take_back_guest(seat)
        seat.save()

    def expect(self, seat: Seat) -> None:
        """Keep this seat for the next move that seats its player."""
        self._expected_seats[seat.player.name] = seat

    def play(self, given: Given) -> None:
        """Play log lines, typed moves or a whole scene."""
        if isinstance(given, str):
            self.read(read_lines(given, self.position.game.names))
        elif isinstance(given, WholeScene):
            if self.session.dealt:
                raise card_named()
            self.add(play_scene(self.position, given, admit=self.admit))
        elif len(given) > MAX_MOVES_AT_ONCE:
            raise too_many_moves()
        elif self.dealer:
            self._deal(self.dealer, [Entry(move) for move in given], settles=False)
        else:
            self.add(play_moves(self.position, given, admit=self.admit))

    def read(self, entries: Sequence[Entry], *, settle_at_end: bool = False) -> None:
        """Play the parsed lines of a log."""
        if self.dealer:
            self._deal(self.dealer, entries, settles=True)
        else:
            self.add(play_lines(self.position, entries, settle_at_end=settle_at_end, admit=self.admit))

    def _deal(self, dealer: Dealer, entries: Sequence[Entry], *, settles: bool) -> None:
        # Check for room first: a later refusal would depend on how many moves the dealer adds, and so on a hidden card.
        self._require_room(len(entries) + app_deck.MOST_UNASKED)
        request = Dealing(dealer, self.viewer, app_deck.SECURE, self.admit)
        played, (*before, self.dealer) = request.play(self.position.game, entries, settles=settles)
        self.dealers += before
        self.add(played)

    def supply(self) -> None:
        """Play any due choice that has only one answer. The app's deck never leaves one."""
        if not self.session.dealt:
            self.add(play_moves(self.position, ()))

    def add(self, played: Played, *, carried: Logged | None = None) -> None:
        """Append what was played.

        If its last step replays the stored move `carried`, keep who made it and who saw it.
        """
        of_this_draft = min(played.replaced, len(self.added))
        del self.added[len(self.added) - of_this_draft :]
        self.kept -= played.replaced - of_this_draft
        self._require_room(len(played.steps))
        for step in played.steps:
            logged = Logged(step.move, step.events, step.supplied)
            if carried is not None and step is played.steps[-1]:
                logged = replace(carried, move=step.move, events=step.events)
            elif logged.secrets:
                seen_by = app_deck.witnesses(self.session) if self.dealer else witnesses(self.actor, self.session)
                logged = replace(logged, seen_by=seen_by)
            self.added.append(logged)
            if isinstance(step.move, SitDown):
                self._seat(step.move, step.line)
        self.visit.position = self.visit.renamed(played.position)
        self._warn_of_cards(played.steps)

    def go_back(self, kept: int, *, returning: int = 0) -> list[Seat]:
        """Strike out all but the first `kept` moves, and return the seats that this removes.

        The last `returning` of those seats will be played again as they were, so their legends are not forgotten.
        """
        before = self.record.logged[:kept]
        moves = self.visit.under_present_names([logged.move for logged in before])
        stored = zip(moves, (logged.supplied for logged in before), strict=True)
        self.kept, self.visit.position = kept, replay(self.visit.new_game, stored).position
        if self.dealer and kept < len(self.record.standing):
            self.dealer = app_deck.dealer_before(self.record.standing[kept])
        elif self.session.dealt and self.dealer is None and not self.position.game.over:
            raise Refusal("app_deck", _("This game came from an archive, which holds no deck to go back to."))
        seated = len(self.position.game.seats)
        gone, self.visit.seats = self.visit.seats[seated:], self.visit.seats[:seated]
        if gone:
            seating.vacate(self.session, gone)
            record_night(self.session.night, [])
        for seat in gone[: len(gone) - returning]:
            if seat.character:
                forget_written(self.session.night, seat.character)
        return gone

    def worded(self, refusal: Refusal) -> Refusal:
        """Return the refusal without any card that the actor has not seen. They have seen those that they typed."""
        if not self._typed_cards:
            return refusal_for(refusal, self.viewer)
        first = self.position.game.secrets_drawn + 1
        secrets = self.viewer.secrets.union(range(first, first + self._typed_cards))
        return refusal_for(refusal, replace(self.viewer, secrets=secrets))

    def _require_room(self, moves: int) -> None:
        if self.kept + len(self.added) + moves > MAX_MOVES_IN_SESSION:
            raise Refusal(
                "session_too_long",
                _("A session holds at most {limit} moves.").format(
                    limit=number_format(MAX_MOVES_IN_SESSION, force_grouping=True)
                ),
            )

    def _seat(self, move: SitDown, line: int | None) -> None:
        seat = self._expected_seats.pop(move.name)
        seat.position, seat.face = len(self.visit.seats), move.face.code if move.face else ""
        self.keep_seat(seat)
        self.visit.seats.append(seat)
        if seat.mismatch:
            differences = in_edition(seat.mismatch, self.session.edition)
            message = _("{player}'s {character}: {differences}").format(
                player=seat.player, character=seat.character, differences=differences
            )
            self.warnings.append(Caution("sheet_mismatch", message, line))

    def _warn_of_cards(self, steps: Sequence[Step]) -> None:
        game = self.position.game
        self.warnings += [
            Caution("card_elsewhere", tell(event_for(event, self.viewer), game.names, game.rules.edition), step.line)
            for step in steps
            for event in step.events
            if isinstance(event, Warned)
        ]


@contextmanager
def drafting(
    actor: User, session: Session | Visit, revision: int | None = None, *, even_voided: bool = False
) -> Iterator[Draft]:
    """Lock the campaign, load the session, and yield a draft of its next revision. Refusals are worded for the actor.

    A caller who has locked and loaded already passes the Visit, which is then changed in place. No savepoint is made
    for it, so that caller must let a refusal roll its transaction back.
    """
    with ExitStack() as stack:
        if isinstance(session, Visit):
            visit = session
            assert visit.user == actor
            assert is_locked(visit.session.campaign_id)
        else:
            stack.enter_context(locked(session.campaign_id))
            visit = Visit.of(actor, session)
        draft = Draft(actor, visit)
        if revision is not None and revision != draft.session.revision:
            raise StaleRevision(revision, draft.session.revision)
        if not even_voided:
            require_not_voided(draft.session)
        try:
            yield draft
        except Refusal as refusal:
            raise draft.worded(refusal) from None
