"""What the whole table is told of its guests."""

from engine.views import View
from sessions.visit import Visit


class GuestPlace(View):
    """A seat, or with none the Marshal's chair, that has a guest link or once had one used.

    `held` says that a link to it works now. `uses` counts the browsers that have ever taken it by any link, since each
    could see its face-down cards.
    """

    seat: int | None
    held: bool
    uses: int


def guests_at(visit: Visit) -> tuple[GuestPlace, ...]:
    """The same for every viewer. It makes no query."""
    session = visit.session
    places = [(None, session.marshal_guest_id, session.marshal_holder_id, session.marshal_link_uses)]
    seats = [(seat.position, seat.guest_id, seat.holder_id, seat.link_uses) for seat in visit.seats]
    return tuple(
        GuestPlace(seat=seat, held=held, uses=uses)
        for seat, guest, holder, uses in (*places, *seats)
        if (held := guest is not None and guest == holder) or uses
    )
