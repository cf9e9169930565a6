"""Read a night from a pocket table, and lay it beside what the campaign has. Nothing here writes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Campaign, Player, User
from characters.ledger.nights import seat_legend
from characters.models import in_present_faction
from engine.advancement import DUSK, Night
from engine.core.entries import Step
from engine.core.legend import Legend
from engine.core.moves import Move, SitDown
from engine.core.names import name_key
from engine.core.refusals import Refusal
from engine.log import Headers, read_log, write_log
from engine.log.playing import play_log
from engine.log.text import check_several
from sessions.models import PocketReceipt, RevisionKind, Session
from sessions.packing.campaign import key_of
from sessions.packing.night import label_in, labelled
from sessions.selectors.history import headers_of, steps_shown
from sessions.services.corrections.log_diff import Alignment, align
from sessions.store.load import Visit
from sessions.store.new_session import session_with_id


class ChangedSheet(NamedTuple):
    """A legend as it was played, and as the campaign has it for that night: None if it has no such legend."""

    player: str
    played: Legend
    on_sheet: Legend | None


@dataclass(frozen=True)
class ServersGame:
    """The campaign's own game with the night's id, as the sender may see it."""

    visit: Visit
    headers: Headers
    steps: list[Step]


class Arrival:
    """A night that has been sent to a campaign, with its players under the names that they have there now."""

    def __init__(self, actor: User, campaign: Campaign, text: str) -> None:
        check_several(text)  # It is played under the campaign's lock, so it may not be as long as an export.
        self.actor, self.campaign, self.label = actor, campaign, label_in(text)
        log = read_log(text)
        if not log.headers.id:
            raise Refusal("bad_id", _("This log has no “id:” line, so it is not from a pocket table."))
        rules = log.headers.ruleset(campaign.ruleset)
        self._players = list(campaign.players.all())
        self._date = log.headers.date or timezone.localdate()
        self.headers = replace(
            log.headers,
            date=self._date,
            marshal=log.headers.marshal and self._present_name(log.headers.marshal),
            edition=rules.edition,
            rules=rules.house_rules,
        )
        self.played = play_log(log._replace(headers=self.headers), admit=self._renamed)
        self.session = session_with_id(campaign, log.headers.id)
        if self.session and self._brings_no_details:
            self.headers = replace(self.headers, title=self.session.title, date=self.session.date)

    @property
    def _brings_no_details(self) -> bool:
        """Whether the copy's title and date are as the campaign last had them, so that any new ones there stay."""
        if self.label is None or self.label.details_at is None:
            return False
        shared = self.receipt.version if self.receipt else int(self.label.carried_at is not None)
        return self.label.details_at <= shared

    @cached_property
    def moves(self) -> list[Move]:
        return [step.move for step in self.played.steps]

    @cached_property
    def text(self) -> str:
        return write_log(self.headers, self.moves)

    @cached_property
    def receipt(self) -> PocketReceipt | None:
        if self.session is None or self.label is None:
            return None
        return PocketReceipt.objects.filter(session=self.session, copy=self.label.id).first()

    @property
    def came_before(self) -> bool:
        """Whether this version of the copy, or a later one, has arrived already."""
        return bool(self.label and self.receipt and self.label.version <= self.receipt.version)

    @property
    def shared_revision(self) -> int | None:
        """The last revision of the campaign's game that this copy had all of."""
        if self.receipt:
            return self.receipt.revision
        return self.label.carried_at if self.label else None

    @cached_property
    def servers(self) -> ServersGame | None:
        if self.session is None:
            return None
        visit = Visit.of(self.actor, self.session)
        return ServersGame(visit, headers_of(visit), steps_shown(visit))

    @cached_property
    def alignment(self) -> Alignment:
        """How the night's moves match those of the campaign's game."""
        stored = self.servers.visit.under_present_names([it.move for it in self.servers.steps]) if self.servers else []
        return align(stored, read_log(self.text).entries)

    @property
    def goes_on(self) -> bool:
        """Whether the night is the campaign's game just as it stands, perhaps with more moves."""
        if self.servers is None or self.alignment.kept < len(self.servers.steps):
            return False
        return self.headers == replace(self.servers.headers, playing=self.headers.playing, id=self.headers.id)

    @property
    def is_the_same(self) -> bool:
        return self.goes_on and not self.alignment.rest

    @cached_property
    def game_changed(self) -> bool:
        """Whether the campaign's game has changed in a way that this copy knows nothing of."""
        if self.servers is None or self.is_the_same:
            return False
        session, shared = self.servers.visit.session, self.shared_revision
        if shared is None or shared > session.revision:  # A backup has been restored.
            return True
        since = session.revisions.filter(number__gt=shared).exclude(kind=RevisionKind.HANDOVER)
        stay = {"place", *(("title", "date") if self._brings_no_details else ())}
        changes = since.values_list("kind", "headers")
        return any(kind != RevisionKind.DETAILS or not stay.issuperset(headers) for kind, headers in changes)

    @cached_property
    def next_that_day(self) -> tuple[int, Session] | None:
        """The first stored game of a new night's date that began after it did, with its place in that day."""
        if self.session or not (self.label and self.label.started_at):
            return None
        day = self.campaign.sessions.filter(date=self._date).for_a_list().order_by("order", "pk")
        receipts = PocketReceipt.objects.filter(session__in=day).exclude(started_at=None)
        began = dict(receipts.values_list("session", "started_at"))
        for place, session in enumerate(day, 1):
            # Nothing tells when a game began that was entered on another day.
            live = timezone.localdate(session.created_at) == session.date
            at = began.get(session.pk) or (session.created_at if live else None)
            if at and at > self.label.started_at:
                return place, session
        return None

    @cached_property
    def changed_sheets(self) -> list[ChangedSheet]:
        """The legends that played with another sheet than the campaign gives, unless that was accepted before."""
        accepted = [step.move for step in self.servers.steps] if self.servers and self.receipt else []
        seats = [move for move in self.moves if isinstance(move, SitDown) and move not in accepted]
        return list(filter(None, map(self._changed_sheet, seats)))

    @property
    def new_players(self) -> list[str]:
        names = [*filter(None, [self.headers.marshal]), *self.played.position.game.names]
        return [name for name in names if self._player(name) is None]

    @property
    def lost_players(self) -> list[str]:
        """Those of the new players whom the campaign had, and has since removed or merged with another."""
        return [name for name in self.new_players if self.label and name in self.label.players]

    def with_the_campaigns_sheets(self) -> str | None:
        """Return the log with the stats that the campaign has, or None if its moves would not fit those."""
        sheets = {it.player: it.on_sheet for it in self.changed_sheets}
        if not sheets or None in sheets.values():
            return None
        moves: Sequence[Move] = [
            move.model_copy(update={"legend": sheets[move.name]})
            if isinstance(move, SitDown) and move.name in sheets
            else move
            for move in self.moves
        ]
        text = write_log(self.headers, moves)
        text = labelled(text, self.label) if self.label else text
        try:
            game, as_played = play_log(read_log(text)).position.game, self.played.position.game
        except Refusal:
            return None
        return text if (game.ending, game.winner) == (as_played.ending, as_played.winner) else None

    def _changed_sheet(self, move: SitDown) -> ChangedSheet | None:
        player, played = self._player(move.name), move.legend
        if player is None or not isinstance(played, Legend):
            return None
        character = next((it for it in player.characters.all() if it.answers_to(played.name)), None)
        if character is None:
            return ChangedSheet(player.name, played, None)
        try:
            on_sheet = seat_legend(player, self._in_the_ledger, played.name, None).legend
        except Refusal as refusal:
            advice = _("To send the night, change its date or that seat under “Fix something”.")
            raise Refusal(refusal.code, f"{refusal.message} {advice}") from None
        meant = in_present_faction(replace(played, name=on_sheet.name), character.suit, character.former_suits)
        return None if meant == on_sheet else ChangedSheet(player.name, played, on_sheet)

    @property
    def _in_the_ledger(self) -> Night:
        if self.session:
            return self.session.night
        # Of two nights with one order, the lower id comes first.
        return Night(UUID(int=0), self._date, self.next_that_day[1].order if self.next_that_day else DUSK, "")

    def _renamed(self, move: Move) -> Move:
        return move.model_copy(update={"name": self._present_name(move.name)}) if isinstance(move, SitDown) else move

    def _present_name(self, name: str) -> str:
        key = self.label and self.label.players.get(name)
        player = next((it for it in self._players if key_of(it.pk) == key), None) or self._player(name)
        return player.name if player else name

    def _player(self, name: str) -> Player | None:
        return next((it for it in self._players if it.name_key == name_key(name)), None)
