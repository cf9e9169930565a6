"""Work out a user's roles in a session. engine.visibility.viewer says what those let them see and play."""

from collections.abc import Callable, Collection, Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from campaign.access import Rank, membership_is_owner, rank_from, rank_of
from campaign.models import User
from engine.core.moves import Move
from engine.core.state import Game
from engine.visibility.viewer import ONLOOKER, Viewer, may
from sessions.models import Seat, Session

# A guest link stops working once its player has an account.
_GUEST_HOLDS_SEAT = Q(player__user=None)
_GUEST_HOLDS_CHAIR = Q(marshal__isnull=False, marshal__user=None)


def sessions_of(user: User) -> QuerySet[Session]:
    """Return the sessions that this user may know to exist, the last played first."""
    return Session.objects.filter(known_to(user))


def known_to(user: User) -> Q:
    """Return the condition for a session that this user may know to exist."""
    if user.is_guest:
        seats = Seat.objects.filter(_GUEST_HOLDS_SEAT, guest=user)
        return Q(_GUEST_HOLDS_CHAIR, marshal_guest=user) | Q(pk__in=seats.values("session"))
    return Q(campaign__hidden_at=None) if user.is_staff else Q(campaign__memberships__user=user.pk)


def part_of(user: User) -> Q:
    """Return the condition for a session in which this account has a seat, is the Marshal, or logs."""
    seats = Seat.objects.filter(player__user=user, session=OuterRef("pk"))
    return Q(Exists(seats)) | Q(marshal__user=user) | Q(logger=user)


def guests_in_place(guests: Collection[int]) -> set[int]:
    """Return those of these user ids that hold a seat or the Marshal's chair by a guest link that still works."""
    seats = Seat.objects.filter(_GUEST_HOLDS_SEAT, guest__in=guests).order_by()
    chairs = Session.objects.filter(_GUEST_HOLDS_CHAIR, marshal_guest__in=guests).order_by()
    return set(seats.values_list("guest", flat=True).union(chairs.values_list("marshal_guest", flat=True)))


def viewer_of(user: User, session: Session) -> Viewer:
    """Return the user's roles in the session. Someone who is neither a member nor its guest is an onlooker."""
    owner = owns(user, session)
    if owner is None:
        return ONLOOKER
    viewer = member_as_viewer(user, session, session.seats.select_related("player"), owner)
    return ONLOOKER if is_stray_guest(user, viewer) else viewer


def is_stray_guest(user: User, viewer: Viewer) -> bool:
    """Return whether the user is a guest who holds neither a seat nor the Marshal's chair in the viewer's session."""
    return user.is_guest and not (viewer.marshal or viewer.seats)


def owns(user: User, session: Session) -> bool | None:
    """Return whether the user counts as an owner of the session's campaign, or None for an outsider."""
    return _is_owner(user, rank_of(user, session.campaign_id))


def counts_as_owner(user: User, is_owner: Callable[[], bool | None]) -> bool | None:
    """Like `owns`, but with no query. `is_owner` returns that field of the user's membership, or None."""
    return _is_owner(user, rank_from(user, is_owner()))


def _is_owner(user: User, rank: Rank) -> bool | None:
    if user.is_guest:
        return False  # A guest has no membership. Whether this is their session depends on its seats.
    return rank is Rank.OWNER if rank else None


def with_membership(sessions: QuerySet[Session], user: User) -> QuerySet[Session]:
    """Annotate each session with the `is_owner` of the user's membership, which is None if they have none."""
    return sessions.annotate(is_owner=membership_is_owner(user))


def member_as_viewer(user: User, session: Session, seats: Iterable[Seat], owner: bool) -> Viewer:
    """Return the roles of a member or a guest. They depend only on who holds each seat and the Marshal's chair now."""
    played = [seat for seat in seats if session.shown_to(seat.holder_id) == user.pk]
    marshal = session.marshal_holder_id == user.pk
    return Viewer(
        logs=owner or session.logger_id == user.pk,
        marshal=marshal,
        for_marshal=not marshal and session.marshal_shown_to == user.pk,
        seats=frozenset(seat.position for seat in played if seat.holder_id),
        stands_in=frozenset(seat.position for seat in played if not seat.holder_id),
        secrets=frozenset(session.seen.get(str(user.pk), ()) if keeps_secrets(user, session) else ()),
        came_late=session.marshal_came_late,
    )


def keeps_secrets(user: User, session: Session) -> bool:
    """Return whether the user is still shown the Marshal's face-down cards that they are recorded as having seen.

    A real card was certainly seen by whoever typed it in. A card that the app dealt may have stayed covered on the
    phone of a logger who stood in for the Marshal.
    """
    return not session.dealt or session.marshal_shown_to == user.pk


def witnesses(typist: User, session: Session) -> tuple[int, ...]:
    """Return the ids of the accounts to record as having seen a real face-down card that is typed in now."""
    marshal = session.marshal_holder_id
    # A Marshal who was there from the start is shown every card anyway.
    other = None if marshal and not session.marshal_came_late else session.holder_or_logger(marshal)
    return (typist.pk,) if other is None or other == typist.pk else (typist.pk, other)


def may_undo(viewer: Viewer) -> bool:
    """Return whether the viewer may undo, and so also take over the logging."""
    return viewer.logs or viewer.marshal


def may_take_back(viewer: Viewer, move: Move, tapped_it: bool) -> bool:
    """Return whether the viewer may undo this move. A player may undo a score tap that they made themselves."""
    return may_undo(viewer) or (tapped_it and move.traits.scores and may(viewer, move))


def takes_taps_back(viewer: Viewer, game: Game) -> bool:
    """Return whether the viewer has any use for Undo in this game."""
    return may_undo(viewer) or (game.keeps_score and bool(viewer.seats))


def require_may_take_back(viewer: Viewer, game: Game) -> None:
    if not takes_taps_back(viewer, game):
        require_logs_or_marshal(viewer)


def require_logs(viewer: Viewer) -> None:
    if not viewer.logs:
        raise PermissionDenied(_("Only the session's logger or an owner of the campaign may do that."))


def require_logs_or_marshal(viewer: Viewer) -> None:
    if not may_undo(viewer):
        raise PermissionDenied(_("Only the session's logger, its Marshal or an owner of the campaign may do that."))


def may_tell_of(viewer: Viewer, seat: int) -> bool:
    """Return whether the viewer may name this seat's outlaw, or say how its legend was scarred."""
    return viewer.logs or seat in viewer.seats


def require_may_tell_of(viewer: Viewer, seat: int) -> None:
    if not may_tell_of(viewer, seat):
        raise PermissionDenied(_("Only the seat's player, the session's logger or an owner may do that."))


def runs_the_story(viewer: Viewer, session: Session) -> bool:
    """Return whether the viewer is the Marshal, or logs for a Marshal who has no phone of their own."""
    return viewer.marshal or (viewer.logs and session.marshal_holder_id is None)


def may_amend(viewer: Viewer, session: Session) -> bool:
    """Return whether to offer this viewer amending. Moves made with the app's deck can only be undone."""
    return viewer.logs and not session.voided and not session.dealt


def may_hand_over(viewer: Viewer, session: Session) -> bool:
    return viewer.logs and not session.voided


def may_take_over(user: User, viewer: Viewer, session: Session) -> bool:
    return may_undo(viewer) and not session.voided and not user.is_guest and session.logger_id != user.pk
