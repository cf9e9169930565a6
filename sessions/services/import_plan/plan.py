"""Playing logs in memory as new sessions. Nothing is stored until the result of `Plan.writes` is run."""

import datetime
from collections.abc import Iterator, Sequence
from functools import partial
from uuid import UUID

from django.db.models import Model
from django.dispatch import Signal

from campaign.access import is_owner
from campaign.db.inserts import Write, inserts
from campaign.db.long_writes import taking_turns
from campaign.messaging import notices, outbox
from campaign.models import Campaign, Player, User
from characters import news
from characters.ledger.planning import PlannedLedgers
from engine.core.moves import SitDown
from engine.core.names import clean_name, name_key
from engine.core.refusals import Refusal
from engine.log import Log
from sessions.models import RevisionKind, Seat, Session
from sessions.selectors.news import post_news
from sessions.store import cached_fields, flags, seating, tallies
from sessions.store.draft import Draft
from sessions.store.load import Visit
from sessions.store.new_session import lookalike, marshal_for, new_session, same_night
from sessions.store.record import events_of
from sessions.store.save import after_the_moves, revision_of
from sessions.store.search_text import words_stored
from sessions.store.tally_figures import Result, Sitting, suit_of

# Sent with an import's new `players` and `characters`, in place of a post_save for each.
newcomers_stored = Signal()


class PlannedNight(Draft):
    """A log played as a new session's first revision. Its players and sheets come from the plan, and none is saved."""

    def __init__(self, plan: "Plan", session: Session, log: Log) -> None:
        super().__init__(plan.actor, Visit(session, [], plan.actor, plan.owner))
        self._plan = plan
        try:
            self.read(log.entries, settle_at_end=not log.headers.playing)
        except Refusal as refusal:
            raise self.worded(refusal) from None
        self.revision = revision_of(self, RevisionKind.STARTED)
        changes, game = after_the_moves(self, struck=False), self.position.game
        if game.over:
            plan.ledgers.record_night(session.night, seating.mark_result(self.seats, game, events_of(self.added)))
            changes |= cached_fields.result(session, self.seats, game)
        for name, value in changes.items():
            setattr(session, name, value)

    @property
    def seats(self) -> Sequence[Seat]:
        return self.visit.seats

    def find_seat(self, move: SitDown) -> tuple[SitDown, Seat]:
        return seating.seat_for(self._plan.player_called(move.name), self.session, move, self._plan.ledgers)

    def keep_seat(self, seat: Seat) -> None:
        """Do nothing, since the plan inserts all of its seats at once."""


class Plan:
    """A campaign as it is stored, and the nights that are to be added. Add them in the order of their dates."""

    def __init__(self, actor: User, campaign: Campaign) -> None:
        self.actor, self.campaign, self.owner = actor, campaign, is_owner(actor, campaign)
        self.players = {player.name_key: player for player in campaign.players.all()}
        self.ledgers = PlannedLedgers()
        self.nights: list[PlannedNight] = []
        self._new_players: list[Player] = []
        self._last_counted = campaign.sessions.counted().for_a_list().select_related("next_marshal").first()

    @property
    def next_marshal(self) -> Player | None:
        return self._last_counted.next_marshal if self._last_counted else None

    @property
    def seats(self) -> list[Seat]:
        return [seat for night in self.nights for seat in night.seats]

    def add(self, log: Log, *, deck: str, today: datetime.date | None) -> PlannedNight:
        """Play a log as a new session. A refusal leaves the plan as it was."""
        taking_turns.give_way()
        known = len(self._new_players)
        try:
            with self.ledgers.all_or_nothing():
                night = self._play(log, deck, today)
        except Exception:
            for player in self._new_players[known:]:
                del self.players[player.name_key]
            del self._new_players[known:]
            raise
        session, last = night.session, self._last_counted
        if session.finished:
            if twin := lookalike(session, night.seats) or next(self._lookalikes(night), None):
                night.warnings.append(same_night(twin))
            if last is None or last.date <= session.date:
                self._last_counted = session
        self.nights.append(night)
        return night

    def player_called(self, typed: str) -> Player:
        key = name_key(name := clean_name(typed))
        if key not in self.players:
            self.players[key] = Player(campaign=self.campaign, name=name, name_key=key)
            self._new_players.append(self.players[key])
        return self.players[key]

    def results(self) -> dict[UUID, Result]:
        def sitting(seat: Seat) -> Sitting:
            return Sitting(seat.player_id, seat.character_id, suit_of(seat.face, seat.legend), seat.won, seat.out)

        finished = (night for night in self.nights if night.session.finished)
        return {it.session.pk: Result(it.session.marshal_id, list(map(sitting, it.seats))) for it in finished}

    def reflagged(self) -> list[Seat]:
        """Flag the new seats that differ from their sheets, and return the stored seats whose flags must change."""
        ledgers = self.ledgers.changed()
        flags.flag_unsaved(self.seats, ledgers)
        return flags.outdated_flags(ledgers)

    def writes(self) -> list[Write]:
        """Return all that must be run to store the nights, in one transaction under the campaign's lock."""
        reflagging = flags.flagging(self.reflagged())
        characters = [character for character, _ in self.ledgers.founded]
        with_ids: list[Model] = [*self._new_players, *characters, *(night.session for night in self.nights)]
        writes: list[Write] = [
            *inserts([*with_ids, *self.seats, *(night.revision for night in self.nights)]),
            partial(newcomers_stored.send, None, players=self._new_players, characters=characters),
            partial(words_stored.send, None, sessions=[night.session for night in self.nights], new=True),
            *self.ledgers.writes(),
            *reflagging,
            *tallies.adding(self.campaign.pk, self.results()),
            partial(notices.announce, notices.of_news(self.campaign.pk)),
        ]
        for row in with_ids:
            row._state.adding, row._state.db = False, self.campaign._state.db
        # Webhooks hear of a single night, but are not flooded with a whole history.
        return [*writes, self._post_news] if len(self.nights) == 1 else writes

    def _play(self, log: Log, deck: str, today: datetime.date | None) -> PlannedNight:
        given = (entry.what for entry in log.entries)
        marshal = marshal_for(log.headers, given, self.player_called, lambda: self.next_marshal)
        session = new_session(self.actor, self.campaign, log.headers, marshal, deck, today)
        session.order += sum(night.session.date == session.date for night in self.nights)
        return PlannedNight(self, session, log)

    def _lookalikes(self, night: PlannedNight) -> Iterator[Session]:
        def gist(it: PlannedNight) -> object:
            return it.session.finished, it.session.winner_id, {seat.player_id for seat in it.seats}

        same_day = (it for it in self.nights if it.session.date == night.session.date)
        return (it.session for it in same_day if gist(it) == gist(night))

    def _post_news(self) -> None:
        for character, sheet in self.ledgers.founded:
            outbox.post(self.campaign.pk, partial(news.created, character, sheet, imported=True))
        night = self.nights[0]
        post_news(night.visit, RevisionKind.STARTED, night.known, struck=False, awaited=night.awaited)
