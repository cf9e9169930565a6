"""Start a session, or import one. Any member may, and becomes its logger."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import TypeVar

from campaign.access import require_member
from campaign.db.locking import locked
from campaign.db.long_writes import plans_first
from campaign.models import Campaign, User
from campaign.services import player_called
from engine.core.moves import Keep, Move, SitDown
from engine.core.ruleset import Ruleset
from engine.core.traits import Keeping
from engine.log import Headers, Log, read_log
from sessions.models import Deck, RevisionKind
from sessions.selectors import next_marshal, view_of
from sessions.services.accept import Accepted, accept, answer_to
from sessions.services.import_plan import Plan, store_plan
from sessions.store.draft import Draft, drafting
from sessions.store.new_session import lookalike, marshal_for, new_session, same_night

T = TypeVar("T")


@plans_first
def import_log(
    actor: User, campaign: Campaign, text: str | Log, *, deck: str = Deck.PHYSICAL, today: datetime.date | None = None
) -> Accepted:
    """Start a session from a whole or begun log. `today` is the date for a log that has none; by default the server's.

    Unknown names become players. Nothing of a refused log is stored. An `id:` that the campaign has already seen is
    refused as `already_imported`.
    """
    with locked(campaign.pk):
        accepted = import_log_as(lambda it: it, actor, campaign, text, deck=deck, today=today)
        # Read it again, since the seats were inserted in bulk and have no ids.
        return replace(accepted, view=view_of(actor, accepted.session))


def import_log_as(
    show: Callable[[Accepted], T],
    actor: User,
    campaign: Campaign,
    text: str | Log,
    *,
    deck: str = Deck.PHYSICAL,
    today: datetime.date | None = None,
) -> T:
    """Import a log, and return `show(accepted)`. Both the import and `show` run before the lock is taken."""

    def fill(plan: Plan) -> T:
        log = read_log(text) if isinstance(text, str) else text
        return show(answer_to(plan.add(log, deck=deck, today=today)))

    return store_plan(actor, campaign, fill)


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
    keeping: Keeping = "cards",
) -> Accepted:
    """Start a session from values, with or without moves. Arguments left as None default as a log's headers do.

    `marshal` is a name, or "" for a session with no Marshal named. A session that is `keeping` score does so from
    the first of its moves that is not a seat.
    """
    if keeping == "score":
        seats = list(takewhile(lambda move: isinstance(move, SitDown), moves))
        moves = [*seats, Keep(what="score"), *moves[len(seats) :]]
    checked = Ruleset.of("grim" if edition is None else edition, rules)
    headers = Headers(
        title=title,
        date=date,
        marshal=marshal,
        edition=None if edition is None else checked.edition,
        rules=None if rules is None else dict(rules),
        id=external_id,
    )
    return start_with(actor, campaign, headers, moves, lambda draft: draft.play(moves), deck=deck)


def start_with(
    actor: User,
    campaign: Campaign,
    headers: Headers,
    moves: Sequence[Move],
    play: Callable[[Draft], None],
    *,
    deck: str = Deck.PHYSICAL,
) -> Accepted:
    """Start a session under the campaign's lock. `play` adds its first `moves` to the draft."""
    with locked(campaign.pk):
        require_member(actor, campaign)
        campaign = Campaign.objects.get(pk=campaign.pk)
        chosen = marshal_for(headers, moves, partial(player_called, actor, campaign), partial(next_marshal, campaign))
        session = new_session(actor, campaign, headers, chosen, deck, None)
        session.save()
        with drafting(actor, session) as draft:
            play(draft)
            accepted = accept(draft, RevisionKind.STARTED)
        if accepted.session.finished and (twin := lookalike(accepted.session, draft.visit.seats)):
            accepted.warnings.append(same_night(twin))
        return accepted
