"""Change a session's title, date, place in its day or Marshal. The logger, an owner and staff may."""

import datetime

from django.db.models import Max
from django.utils.translation import gettext as _

from campaign.models import User
from campaign.services import player_called
from characters.ledger.nights import move_nights
from engine.advancement.lines import date_in_figures
from engine.core.refusals import Refusal
from engine.log.headers import clean_title
from sessions.access import require_logs
from sessions.models import RevisionKind, Seat, Session
from sessions.services.accept import Accepted, accept
from sessions.store.draft import Draft, drafting
from sessions.store.touch import touch_all


def change_details(
    actor: User,
    session: Session,
    *,
    title: str | None = None,
    date: datetime.date | None = None,
    place: int | None = None,
    marshal: str | None = None,
    revision: int | None = None,
) -> Accepted:
    """Change the session's details without resolving any move again. Arguments left as None are not changed.

    `place` counts from 1 among the sessions of its day; on a new date it is otherwise the last. `marshal` is a name,
    or "" for none.
    """
    with drafting(actor, session, revision) as draft:
        require_logs(draft.viewer)
        set_night(draft, title=title, date=date, place=place)
        if marshal is not None:
            set_marshal(draft, marshal)
        if not draft.headers:
            raise nothing_to_mend()
        return accept(draft, RevisionKind.DETAILS)


def day_of(session: Session) -> list[Session]:
    """Return the sessions of this one's date, itself among them, in the order played."""
    others = Session.objects.filter(campaign=session.campaign_id, date=session.date).exclude(pk=session.pk)
    return sorted([session, *others.only("title", "date", "order", "voided")], key=lambda it: (it.order, it.pk))


def nothing_to_mend() -> Refusal:
    """Return the refusal for a correction that changes nothing."""
    return Refusal("nothing_to_mend", _("The session already reads that way."))


def set_night(draft: Draft, *, title: str | None, date: datetime.date | None, place: int | None = None) -> None:
    """Change the title, date and place. The row is saved at once, since the seats' flags are worked out from it."""
    session, was = draft.session, draft.session.night
    if title is not None and (title := clean_title(title.strip())) != session.title:
        draft.headers["title"], session.title = (session.title, title), title
    if date is not None and date != session.date:
        day = Session.objects.filter(campaign=session.campaign_id, date=date)
        draft.headers["date"] = (session.date.isoformat(), date.isoformat())
        session.date, session.order = date, day.aggregate(last=Max("order", default=0))["last"] + 1
    if session.night != was:
        session.save(update_fields=["title", "date", "order"])
    displaced = [] if place is None else _take_place(draft, place)
    if displaced or session.night != was:
        moved = [session, *displaced]
        players = Seat.objects.filter(session__in=moved).values_list("player", flat=True)
        move_nights([it.night for it in moved], set(players))


def set_marshal(draft: Draft, name: str) -> None:
    """Save the named player as the Marshal, or with "" nobody."""
    session = draft.session
    marshal = player_called(draft.actor, session.campaign, name) if name else None
    if marshal == session.marshal:
        return
    if any(seat.player == marshal for seat in draft.visit.seats):
        message = _("{name} has a seat in this session, and so cannot be its Marshal.")
        raise Refusal("marshal_seated", message.format(name=marshal))
    draft.headers["marshal"] = (str(session.marshal or ""), str(marshal or ""))
    session.marshal, session.marshal_guest = marshal, None
    # Undone moves count too, since a stream can send any past revision again.
    session.marshal_came_late = any(it.logged.secrets for _row, moves in draft.record.revisions for it in moves)
    session.save(update_fields=["marshal", "marshal_guest", "marshal_came_late"])
    draft.visit.position = draft.visit.renamed(draft.position)


def _take_place(draft: Draft, place: int) -> list[Session]:
    """Move the session to this place in its day, and return the other sessions that this moves.

    They trade their `order` values, so that an adjustment made between two games stays between two.
    """
    session, day = draft.session, day_of(draft.session)
    if not 1 <= place <= len(day):
        message = _("A session's place on {date} runs from 1 to {last}.")
        raise Refusal("bad_place", message.format(date=date_in_figures(session.date), last=len(day)))
    old, orders = day.index(session) + 1, [it.order for it in day]
    if place == old:
        return []
    draft.headers["place"] = (str(old), str(place))
    day.remove(session)
    day.insert(place - 1, session)
    moved = [it for it, order in zip(day, orders, strict=True) if it.order != order]
    for it, order in zip(day, orders, strict=True):
        it.order = order
    Session.objects.bulk_update(moved, ["order"])
    touch_all(Session.objects.filter(pk__in=[it.pk for it in moved]))
    return [it for it in moved if it != session]
