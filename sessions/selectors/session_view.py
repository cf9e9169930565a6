"""A session as one viewer sees it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, Subquery
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaign.models import Campaign, Player, User
from engine.core.events import EVENTS_JSON
from engine.core.moves import Keep
from engine.core.outcome import outcome, settled_scenes, standing
from engine.legal.offers import Offer
from engine.legal.prompts import prompt
from engine.odds.chances import Odds, odds_for
from engine.visibility.table_view import TableView
from engine.visibility.viewer import Viewer, eyes_of, moves_for, table_for
from sessions.access import may_undo
from sessions.models import Deck, Session
from sessions.selectors.answers import Outlaw, Role, SceneResult, SessionAnswer, You
from sessions.selectors.guests import GuestPlace, changes_of_hands, guests_at
from sessions.selectors.spenders import Spender, spending
from sessions.store import app_deck
from sessions.store.load import Visit

LONGEST_REMEMBERED = 30_000  # characters of settled scenes: about seventy of them
TABLE_PARTS = ("prompt", "table", "odds", "spending", "guests")


class SessionView:
    """A session as one viewer sees it. It is drawn from what is stored, makes no query, and resolves no move."""

    def __init__(self, visit: Visit) -> None:
        self.session, self.seats, self.viewer = visit.session, visit.seats, visit.viewer
        self._roles = self.viewer  # Someone is still a player of a voided game, in which they may not move.
        self._visit, self._game = visit, visit.position.game
        self._dealer = app_deck.dealer_of(self.session)
        self._read_only = visit.user is not None and visit.user.read_only
        if self.session.voided:
            # Nobody may move in a voided session.
            self.viewer = Viewer(secrets=self.viewer.secrets)
        self.eyes = eyes_of(self.viewer, self._dealer)

    @cached_property
    def outcome(self) -> dict[str, Any]:
        """The object that `resolve --json` prints."""
        return outcome(self._game, EVENTS_JSON.validate_json(self.session.settled))

    @cached_property
    def table(self) -> TableView:
        return table_for(self._game, self.eyes, self._dealer)

    @cached_property
    def odds(self) -> Odds | None:
        return odds_of(self)

    @cached_property
    def legal_moves(self) -> list[Offer]:
        return [] if self._read_only else moves_for(self._game, self.viewer, self._dealer)

    @property
    def api_moves(self) -> list[Offer]:
        """The legal moves that the API lists. Switching to score is left out, though it may be posted.

        A client written before score existed would take it for a step of play, and stop logging cards by accident.
        """
        return [it for it in self.legal_moves if not (isinstance(it.move, Keep) and it.move.what == "score")]

    @cached_property
    def spending(self) -> tuple[Spender, ...]:
        return spending(self._visit)

    @cached_property
    def guests(self) -> tuple[GuestPlace, ...]:
        return guests_at(self._visit)

    @property
    def chairs(self) -> list[int]:
        return self._visit.chairs

    @property
    def outlaws(self) -> dict[int, str]:
        """The names of the one-night outlaws, by seat."""
        return {seat.position: seat.outlaw for seat in self.seats if seat.outlaw}

    @property
    def you(self) -> You:
        viewer = self._roles
        held: dict[Role, object] = {
            "player": viewer.seats,
            "marshal": viewer.marshal,
            "logger": self._visit.is_logger,
            "owner": self._visit.owner,
        }
        return You(
            seats=sorted(viewer.seats),
            stands_in=sorted(viewer.stands_in),
            roles=[role for role, holds in held.items() if holds],
            must_act=bool(self.viewer.seats) and not self.viewer.seats.isdisjoint(prompt(self._game).players_asked),
        )

    @property
    def may_redo(self) -> bool:
        """Whether there is an undo that this viewer may take back."""
        return bool(self.session.undos) and may_undo(self.viewer) and not self._read_only

    @property
    def notice(self) -> str | None:
        """A sentence for everyone at the table, shown until the next move."""
        rewound = [_(app_deck.REWOUND)] if self.session.rewound else []
        return " ".join([*rewound, *self.changes_of_hands]) or None

    @property
    def changes_of_hands(self) -> list[str]:
        return changes_of_hands(self._visit)

    def as_model(self) -> SessionAnswer:
        """Return the session as the API and the streams give it."""
        return SessionAnswer(**self.as_fields())

    def as_fields(self) -> dict[str, Any]:
        """Return the values for a SessionAnswer, or for a model that extends it."""
        session = self.session
        scenes = _remembered_scenes if len(session.settled) <= LONGEST_REMEMBERED else _scenes
        return dict(
            **self.summary_fields(),
            scenes=scenes(session.settled, self._game.names),
            notice=self.notice,
            prompt=self.table.prompt,
            table=self.table,
            odds=self.odds,
            spending=self.spending,
            guests=self.guests,
            chairs=self.chairs,
            **self.own_fields(),
        )

    def own_fields(self) -> dict[str, Any]:
        """Return the values that differ between two viewers who see the same cards."""
        return {"you": self.you, "legal_moves": [offer.entry for offer in self.api_moves]}

    def summary_fields(self) -> dict[str, Any]:
        """Return the values for a SessionSummary."""
        session, result = self.session, standing(self._game)
        rows = {seat.position: seat for seat in self.seats}
        for number, seat in enumerate(result["seats"]):
            row = rows.get(number)  # Reads take no lock, so a seat may have been undone meanwhile.
            seat.update(player=row and row.player_id, character=row and row.character_id)
        return dict(
            id=session.pk,
            campaign=session.campaign_id,
            title=session.title,
            date=session.date,
            order=session.order,
            edition=session.ruleset.edition,
            rules=session.house_rules,
            marshal=self._game.marshal,
            revision=session.revision,
            updated_at=session.updated_at,
            voided=session.voided,
            deck_kind=Deck(session.deck),
            **result,
            outlaws=[Outlaw(seat=seat, name=name) for seat, name in self.outlaws.items()],
        )

    def as_json(self) -> dict[str, Any]:
        return self.as_model().model_dump(mode="json")

    def answer(self) -> dict[str, Any]:
        """Return `as_json()` with the parts in TABLE_PARTS left as models."""
        return self.as_json() | {name: part for name, part in self.as_model() if name in TABLE_PARTS}

    def offered(self) -> list[dict[str, Any]]:
        """Return the JSON of the legal moves."""
        return [offer.as_json() for offer in self.api_moves]

    def seen(self) -> dict[str, Any]:
        """Return `answer()` without the legal moves."""
        return {name: part for name, part in self.answer().items() if name != "legal_moves"}


def odds_of(view: SessionView) -> Odds | None:
    """Work out the viewer's odds. Return None if the session is void, or its campaign has them switched off."""
    session = view.session
    return odds_for(view.table, session.ruleset) if session.campaign.show_odds and not session.voided else None


def _scenes(settled: str, names: tuple[str, ...]) -> list[SceneResult]:
    return [SceneResult(**scene) for scene in settled_scenes(EVENTS_JSON.validate_json(settled), names)]


# Cached, since every answer lists all of the settled scenes, and only one move in a dozen adds to them.
# They hold only codes and what people typed, so they are the same in every language.
_remembered_scenes = lru_cache(maxsize=256)(_scenes)


def view_of(user: User | None, session: Session) -> SessionView:
    """Load the session afresh, and return it as this user sees it."""
    return SessionView(Visit.of(user, session))


def views_of(user: User, sessions: Iterable[Session]) -> list[SessionView]:
    """Return a view of each session without loading it again. The queries do not grow with the number of sessions."""
    return [SessionView(visit) for visit in Visit.of_each(user, sessions)]


def next_marshal(campaign: Campaign) -> Player | None:
    """Return the Marshal named by the last finished session in the order played, or None."""
    return next_marshals([campaign])[campaign.pk]


def next_marshals(campaigns: Iterable[Campaign]) -> dict[UUID, Player | None]:
    """Return each campaign's next Marshal by campaign id, in one query."""
    found: dict[UUID, Player | None] = {campaign.pk: None for campaign in campaigns}
    last = Session.objects.counted().filter(campaign=OuterRef("pk"))
    lasts = Campaign.objects.filter(pk__in=found).values_list(Subquery(last.values("pk")[:1]))
    for session in Session.objects.filter(pk__in=lasts).select_related("next_marshal").order_by():
        found[session.campaign_id] = session.next_marshal
    return found
