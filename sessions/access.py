"""Who a user is at a session. What that lets them see and play is for engine.viewer to say."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from campaign.models import Membership, User
from engine.viewer import ONLOOKER, Viewer
from sessions.models import Seat, Session


def sessions_of(user: User) -> QuerySet[Session]:
    """The sessions that this user may know to exist, the last played first."""
    return Session.objects.all() if user.is_staff else Session.objects.filter(campaign__memberships__user=user)


def viewer_of(user: User, session: Session) -> Viewer:
    """Someone who is not, or no longer, a member of the campaign is an onlooker."""
    owner = owns(user, session)
    return ONLOOKER if owner is None else member_as_viewer(user, session, session.seats.select_related("player"), owner)


def owns(user: User, session: Session) -> bool | None:
    """Whether the user counts as an owner of the session's campaign; None if they are not even a member."""
    if user.is_staff:
        return True
    found = Membership.objects.filter(campaign=session.campaign_id, user=user).values_list("is_owner", flat=True)
    return next(iter(found), None)


def member_as_viewer(user: User, session: Session, seats: Iterable[Seat], owner: bool) -> Viewer:
    return Viewer(
        logs=owner or session.logger_id == user.pk,
        marshal=session.marshal is not None and session.marshal.user_id == user.pk,
        seats=frozenset(seat.position for seat in seats if seat.player.user_id == user.pk),
        secrets=frozenset(session.seen.get(str(user.pk), ())),
        came_late=session.marshal_came_late,
    )


def witnesses(typist: User, session: Session) -> tuple[int, ...]:
    """Who sees a face-down card that is typed in now. The logger stands in for a Marshal who has no account."""
    marshal = session.marshal.user_id if session.marshal else None
    if marshal is not None and marshal != typist.pk and session.marshal_came_late:
        return (typist.pk, marshal)
    if marshal is not None or session.logger_id is None or session.logger_id == typist.pk:
        return (typist.pk,)
    return (typist.pk, session.logger_id)


def may_undo(viewer: Viewer) -> bool:
    """Whoever may undo may also take over the logging."""
    return viewer.logs or viewer.marshal


def require_logs(viewer: Viewer) -> None:
    if not viewer.logs:
        raise PermissionDenied("Only the session's logger or an owner of the campaign may do that.")


def require_logs_or_marshal(viewer: Viewer) -> None:
    if not may_undo(viewer):
        raise PermissionDenied("Only the session's logger, its Marshal or an owner of the campaign may do that.")
