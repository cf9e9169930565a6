"""Starting a session, or importing one. Any member may, and becomes its logger."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from uuid import UUID

from django.db.models import Count, Max, Q
from django.utils import timezone
from pydantic import TypeAdapter, ValidationError

from campaign.access import require_member
from campaign.locking import locked
from campaign.models import Campaign, Player, User
from campaign.services import player_called
from engine.dealer import Dealer
from engine.game import ENGINE_VERSION
from engine.log import Headers, Log, read_log
from engine.moves import MAX_TITLE, Move, SitDown, Title
from engine.names import name_key
from engine.refusals import Refusal
from engine.ruleset import Ruleset
from engine.scribe import POSITION_JSON, Position
from engine.state import Game
from sessions import dealing
from sessions.draft import Caution, Draft, drafting
from sessions.models import MAX_EXTERNAL_ID, Deck, RevisionKind, Seat, Session
from sessions.selectors import next_marshal
from sessions.storing import Accepted, store

_TITLE: TypeAdapter[str] = TypeAdapter(Title)


def import_log(
    actor: User, campaign: Campaign, text: str | Log, *, deck: str = Deck.PHYSICAL, today: datetime.date | None = None
) -> Accepted:
    """Start a session from a whole or begun log. `today` is the date for a log that has none; by default the server's.

    Unknown names become players. Nothing of a refused log is stored. An `id:` that the campaign has already seen is
    refused as `already_imported`.
    """
    log = read_log(text) if isinstance(text, str) else text
    with _starting(actor, campaign, log.headers, (entry.what for entry in log.entries), deck, today) as draft:
        draft.read(log.entries, settle_at_end=not log.headers.playing)
        return _started(draft)


def start_session(
    actor: User,
    campaign: Campaign,
    *,
    title: str = "",
    date: datetime.date | None = None,
    marshal: str | None = None,
    edition: str | None = None,
    rules: Mapping[str, str] | None = None,
    moves: Sequence[Move] = (),
    deck: str = Deck.PHYSICAL,
    external_id: str | None = None,
) -> Accepted:
    """Start a session from values, with or without moves. What is None defaults as a log's missing header does.

    `marshal` is a name, or "" for a session with no Marshal named.
    """
    checked = Ruleset.of("grim" if edition is None else edition, rules)
    headers = Headers(
        title=title,
        date=date,
        marshal=marshal,
        edition=None if edition is None else checked.edition,
        rules=None if rules is None else dict(rules),
        id=external_id,
    )
    with _starting(actor, campaign, headers, moves, deck, None) as draft:
        draft.play(moves)
        return _started(draft)


@contextmanager
def _starting(
    actor: User, campaign: Campaign, headers: Headers, given: Iterable[object], deck: str, today: datetime.date | None
) -> Iterator[Draft]:
    with locked(campaign.pk):
        require_member(actor, campaign)
        if deck not in Deck.values:
            raise Refusal("unknown_deck", "A session's deck is physical or app.")
        campaign = Campaign.objects.get(pk=campaign.pk)
        ruleset, date = headers.ruleset(campaign.ruleset), headers.date or today or timezone.localdate()
        marshal = _marshal(actor, campaign, headers.marshal, given)
        game = Game(rules=ruleset, marshal=marshal.name if marshal else None)
        session = campaign.sessions.create(
            title=clean_title(headers.title),
            date=date,
            order=campaign.sessions.filter(date=date).aggregate(last=Max("order", default=0))["last"] + 1,
            marshal=marshal,
            logger=actor,
            edition=ruleset.edition,
            house_rules=ruleset.house_rules,
            deck=deck,
            dealer=dealing.written(Dealer.shuffled(dealing.SECURE)) if deck == Deck.APP else "",
            external_id=unused_id(campaign, headers.id),
            engine_version=ENGINE_VERSION,
            position=POSITION_JSON.dump_json(Position(game)).decode(),
        )
        with drafting(actor, session) as draft:
            yield draft


def _started(draft: Draft) -> Accepted:
    accepted = store(draft, RevisionKind.STARTED)
    if accepted.session.finished and (twin := _lookalike(accepted.session, draft.visit.seats)):
        named = f", “{twin.title}”," if twin.title else ""
        message = f"Another night{named} has the same date, seats and winner. Is this one a repeat?"
        accepted.warnings.append(Caution("same_night", message))
    return accepted


def _lookalike(session: Session, seats: Sequence[Seat]) -> Session | None:
    if session.order == 1:
        return None  # It is the only one of its day.
    players = [seat.player_id for seat in seats]
    same_day = session.campaign.sessions.counted().filter(date=session.date, winner=session.winner)
    counts = same_day.alias(seated=Count("seats"), shared=Count("seats", filter=Q(seats__player__in=players)))
    return counts.filter(seated=len(players), shared=len(players)).exclude(pk=session.pk).order_by("order").first()


def clean_title(title: str) -> str:
    try:
        return _TITLE.validate_python(title)
    except ValidationError:
        raise Refusal("bad_title", f"A title is plain text of at most {MAX_TITLE} characters.") from None


def _marshal(actor: User, campaign: Campaign, name: str | None, given: Iterable[object]) -> Player | None:
    if name is not None:
        return player_called(actor, campaign, name) if name else None
    heir = next_marshal(campaign)
    seated = {name_key(" ".join(move.name.split())) for move in given if isinstance(move, SitDown)}
    return None if heir is None or heir.name_key in seated else heir


def unused_id(campaign: Campaign, external_id: str | None) -> str:
    if not external_id:
        return ""
    if len(external_id) > MAX_EXTERNAL_ID or not external_id.isprintable():
        raise Refusal("bad_id", f"A log's id is plain text of at most {MAX_EXTERNAL_ID} characters.")
    # Saying that the id is not empty lets the database use the index of the unique constraint.
    twins = campaign.sessions.exclude(external_id="").filter(external_id=external_id).order_by()
    twin: Session | None = next(iter(twins), None)
    with suppress(ValueError):
        twin = twin or campaign.sessions.filter(pk=UUID(external_id)).first()
    if twin is not None:
        raise Refusal(
            "already_imported",
            f"This campaign already has the log with the id “{external_id}”, as its session “{twin}”. "
            "To import it as another session, remove the id.",
        )
    return external_id
