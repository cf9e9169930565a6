"""Load a session with its seats, and work out who the user is in it."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, prefetch_related_objects
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaign.db.locking import Gone
from campaign.models import User
from engine.core.moves import Move, SitDown
from engine.core.state import Game
from engine.play.scribe import Position
from engine.visibility.viewer import ONLOOKER, Viewer
from sessions.access import counts_as_owner, is_stray_guest, member_as_viewer, owns
from sessions.models import Seat, Session
from sessions.store import positions
from sessions.store.rows import read_session


class SessionGone(Gone, Session.DoesNotExist):
    """Raised for a session that has been deleted, which only happens along with its campaign."""


@dataclass
class Visit:
    """A session with its seats, loaded for one user. It holds face-down cards: show it through the selectors."""

    session: Session
    seats: list[Seat]
    user: User | None
    owner: bool = False

    @classmethod
    def of(cls, user: User | None, session: Session) -> "Visit":
        """Load the session afresh, in one query. Raise PermissionDenied for an outsider.

        A user of None is an onlooker whom the caller has let in.
        """
        return cls.by_id(user, session.pk)

    @classmethod
    def by_id(cls, user: User | None, pk: UUID) -> "Visit":
        """Do what `of` does, for the session with this id."""
        rows = read_session(pk, user)
        # A campaign that has just been deleted has no members left.
        owner = user is not None and _as_member(counts_as_owner(user, lambda: rows.is_owner if rows else None))
        if rows is None:
            raise SessionGone("campaign_deleted", _("This campaign has been deleted."))
        return cls(rows.session, rows.seats, user, owner)._unless_stray_guest()

    @classmethod
    def of_each(cls, user: User, sessions: Iterable[Session]) -> list["Visit"]:
        """Load the seats of sessions that were just read, in a few queries for each campaign."""
        page = list(sessions)
        prefetch_related_objects(page, "marshal", "campaign", Prefetch("seats", Seat.objects.select_related("player")))
        one_of_each = {session.campaign_id: session for session in page}
        owned = {campaign: _as_member(owns(user, session)) for campaign, session in one_of_each.items()}
        return [cls(it, list(it.seats.all()), user, owned[it.campaign_id])._unless_stray_guest() for it in page]

    def copy(self) -> "Visit":
        """Return a copy that a write can change while this one stays as it was loaded."""
        twin = replace(self, session=copy(self.session), seats=list(map(copy, self.seats)))
        for seat in twin.seats:
            seat.session = twin.session
        return twin

    def _unless_stray_guest(self) -> "Visit":
        if self.user and self.user.is_guest and is_stray_guest(self.user, self.viewer):
            raise PermissionDenied(_("A guest link opens only its own seat, at its own table."))
        return self

    @property
    def viewer(self) -> Viewer:
        return ONLOOKER if self.user is None else member_as_viewer(self.user, self.session, self.seats, self.owner)

    @property
    def is_logger(self) -> bool:
        """Whether the user is the logger. An owner counts only after taking over, which the table is told about."""
        return self.user is not None and self.user.pk == self.session.logger_id

    @property
    def chairs(self) -> list[int]:
        """The numbers of the seats, in the order of their chairs."""
        # Reads take no lock, so the Seat rows may have a seat more or fewer than the position.
        seated = range(len(self.position.game.seats))
        rows = [seat.position for seat in sorted(self.seats, key=lambda seat: seat.chair_order)]
        return [number for number in dict.fromkeys([*rows, *seated]) if number in seated]

    @cached_property
    def position(self) -> Position:
        return self.renamed(positions.read(self.session.position))

    @property
    def new_game(self) -> Game:
        """The session's game before its first move."""
        marshal = self.session.marshal
        return Game(rules=self.session.ruleset, marshal=marshal.name if marshal else None)

    def renamed(self, position: Position) -> Position:
        """Return the position with the players and the Marshal under their present names."""
        game, names = position.game, {seat.position: seat.player.name for seat in self.seats}
        marshal = self.session.marshal.name if self.session.marshal else None
        if game.marshal == marshal and game.names == tuple(names.values()):
            return position
        # A reader takes no lock, so a seat may have been undone since the position was read.
        seats = tuple(replace(seat, name=names.get(number, seat.name)) for number, seat in enumerate(game.seats))
        return replace(position, game=replace(game, marshal=marshal, seats=seats))

    def under_present_names(self, moves: Sequence[Move]) -> list[Move]:
        """Return the moves with players' current names, since an old name may now be another player's.

        `moves` must begin with the session's first move.
        """
        names = (seat.player.name for seat in self.seats)
        return [
            move.model_copy(update={"name": next(names, move.name)}) if isinstance(move, SitDown) else move
            for move in moves
        ]


def _as_member(owner: bool | None) -> bool:
    if owner is None:
        raise PermissionDenied(_("Only a member of the campaign may do that."))
    return owner
