"""Read a session's row and its seats, each with the rows that it refers to, in one statement."""

from typing import NamedTuple
from uuid import UUID

from django.db import connection

from campaign.db.raw import Columns, fetch
from campaign.models import Campaign, Player, User
from sessions.models import Seat, Session

_SEAT, _SESSION = Columns(Seat, "seat"), Columns(Session, "session")
_PLAYER, _MARSHAL = (Columns(Player, it, "campaign", "name", "name_key", "user") for it in ("player", "marshal"))
_CAMPAIGN = Columns(Campaign, "campaign", "name", "edition", "house_rules", "show_odds", "language")
_STATEMENT = f"""\
SELECT {_SEAT}, {_PLAYER}, {_SESSION}, {_CAMPAIGN}, {_MARSHAL},
    (SELECT is_owner FROM campaign_membership WHERE campaign_id = campaign.id AND user_id = %(user)s)
FROM game_sessions_session AS session
JOIN campaign_campaign AS campaign ON campaign.id = session.campaign_id
LEFT JOIN campaign_player AS marshal ON marshal.id = session.marshal_id
LEFT JOIN game_sessions_seat AS seat ON seat.session_id = %(session)s
LEFT JOIN campaign_player AS player ON player.id = seat.player_id
WHERE session.id = %(session)s
"""


class Rows(NamedTuple):
    session: Session  # with its campaign and its Marshal
    seats: list[Seat]  # in order, each with its player
    is_owner: bool | None  # from the user's membership, if they have one


def read_session(pk: UUID, user: User | None) -> Rows | None:
    """Return the session's rows as they were at one moment, or None if there is no such session."""
    rows = fetch(_STATEMENT, user=user and user.pk, session=Session._meta.pk.get_db_prep_value(pk, connection))
    if not rows:
        return None
    seated = [(_SEAT.take(row), _PLAYER.take(row)) for row in rows]
    rest = rows[0]  # The rest of each row is the same.
    session, campaign, marshal, is_owner = _SESSION.take(rest), _CAMPAIGN.take(rest), _MARSHAL.take(rest), next(rest)
    session.campaign, session.marshal = campaign, marshal if marshal.pk else None
    seats = []
    for seat, player in seated:
        if seat.pk:  # A session with no seat has one row of nulls.
            seat.session, seat.player = session, player
            seats.append(seat)
    return Rows(session, sorted(seats, key=lambda it: it.position), None if is_owner is None else bool(is_owner))
