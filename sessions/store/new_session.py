"""Build a new session's row from its headers, for both starting a session and importing one."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from uuid import UUID

from django.db.models import Count, Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Campaign, Player, User
from engine.app_deck.dealer import Dealer
from engine.core.moves import SitDown
from engine.core.names import name_key
from engine.core.refusals import Refusal
from engine.core.state import Game
from engine.log import Headers
from engine.log.headers import clean_title
from engine.play.scribe import Position
from engine.rules.apply import ENGINE_VERSION
from sessions.models import MAX_EXTERNAL_ID, Deck, Seat, Session
from sessions.store import app_deck, positions
from sessions.store.draft import Caution


def new_session(
    actor: User, campaign: Campaign, headers: Headers, marshal: Player | None, deck: str, today: datetime.date | None
) -> Session:
    """Return an unsaved session with no moves, which comes after the stored ones of its day."""
    if deck not in Deck.values:
        raise Refusal("unknown_deck", _("A session's deck is physical or app."))
    ruleset, date = headers.ruleset(campaign.ruleset), headers.date or today or timezone.localdate()
    game = Game(rules=ruleset, marshal=marshal.name if marshal else None)
    return Session(
        campaign=campaign,
        title=clean_title(headers.title),
        date=date,
        order=campaign.sessions.filter(date=date).aggregate(last=Max("order", default=0))["last"] + 1,
        marshal=marshal,
        logger=actor,
        edition=ruleset.edition,
        house_rules=ruleset.house_rules,
        deck=deck,
        dealer=app_deck.written(Dealer.shuffled(app_deck.SECURE)) if deck == Deck.APP else "",
        external_id=unused_id(campaign, headers.id),
        engine_version=ENGINE_VERSION,
        position=positions.written(Position(game)),
    )


def marshal_for(
    headers: Headers,
    given: Iterable[object],
    player_called: Callable[[str], Player],
    next_marshal: Callable[[], Player | None],
) -> Player | None:
    """Return the Marshal whom the headers name, or else the campaign's next Marshal, unless they take a seat."""
    if headers.marshal is not None:
        return player_called(headers.marshal) if headers.marshal else None
    heir = next_marshal()
    seated = {name_key(" ".join(move.name.split())) for move in given if isinstance(move, SitDown)}
    return None if heir is None or heir.name_key in seated else heir


def lookalike(session: Session, seats: Sequence[Seat]) -> Session | None:
    """Return the first stored session that has the same date, seats and winner."""
    if session.order == 1:
        return None  # It is the only one of its day.
    players = [seat.player_id for seat in seats]
    same_day = session.campaign.sessions.counted().filter(date=session.date, winner=session.winner_id).only("title")
    counts = same_day.alias(seated=Count("seats"), shared=Count("seats", filter=Q(seats__player__in=players)))
    return counts.filter(seated=len(players), shared=len(players)).exclude(pk=session.pk).order_by("order").first()


def same_night(twin: Session) -> Caution:
    """Return the warning that a new session looks like this earlier one."""
    if twin.title:
        message = _("Another night, “{title}”, has the same date, seats and winner. Is this one a repeat?")
    else:
        message = _("Another night has the same date, seats and winner. Is this one a repeat?")
    return Caution("same_night", message.format(title=twin.title))


def unused_id(campaign: Campaign, external_id: str | None) -> str:
    """Return a log's id as it is stored. Refuse one that is malformed, or that the campaign already has."""
    if not external_id:
        return ""
    if len(external_id) > MAX_EXTERNAL_ID or not external_id.isprintable():
        raise Refusal(
            "bad_id", _("A log's id is plain text of at most {limit} characters.").format(limit=MAX_EXTERNAL_ID)
        )
    if (twin := session_with_id(campaign, external_id)) is not None:
        raise Refusal(
            "already_imported",
            _(
                "This campaign already has the log with the id “{id}”, as its session “{session}”. "
                "To import it as another session, remove the id."
            ).format(id=external_id, session=twin),
        )
    return external_id


def session_with_id(campaign: Campaign, external_id: str) -> Session | None:
    """Return the campaign's session whose log has this id."""
    # Saying that the id is not empty lets the database use the index of the unique constraint.
    twins = campaign.sessions.exclude(external_id="").filter(external_id=external_id).order_by()
    twin: Session | None = next(iter(twins), None)
    with suppress(ValueError):
        twin = twin or campaign.sessions.filter(pk=UUID(external_id)).first()
    return twin
