"""Writing a campaign's archive. It holds no card that an onlooker has not seen."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO
from uuid import UUID

from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaign.access import require_owner
from campaign.db.locking import campaign_deleted
from campaign.db.snapshots import snapshot
from campaign.models import Campaign, User, Way
from characters.ledger.mismatch import in_english
from characters.models import Character, Correction, Entry, Portrait
from engine.core.moves import Look, Settle, Toss
from engine.play.scribe import ANSWERS
from engine.visibility.viewer import ONLOOKER, steps_for, table_for
from sessions.archive import format as fmt
from sessions.archive.sections import SECTIONS
from sessions.archive.tables import scene_for_archive
from sessions.models import Deck, Revision, Seat, Session
from sessions.store import positions
from sessions.store.record import LOGGED_JSON, Logged

SESSIONS_AT_ONCE = 50


def export_campaign(actor: User, campaign: Campaign) -> IO[bytes]:
    """Return the archive as a temporary file, for the caller to close.

    The whole file is written before it is returned, so that a slow download keeps no transaction open.
    """
    require_owner(actor, campaign)
    file = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        with snapshot():
            file.writelines(_Export(actor, campaign.pk).chunks())
    except BaseException:
        file.close()
        raise
    file.seek(0)
    return file


def file_name(campaign: Campaign) -> str:
    name = slugify(campaign.name, allow_unicode=True) or _("campaign")
    return f"{name}-{timezone.localdate()}.json"


class _Export:
    def __init__(self, reader: User, campaign_id: UUID) -> None:
        campaign = Campaign.objects.filter(pk=campaign_id).first()
        if campaign is None:
            raise campaign_deleted()
        self.reader, self.campaign = reader, campaign
        self.players = list(campaign.players.all())
        self.characters = list(Character.objects.filter(player__campaign=campaign))
        self.sessions = list(campaign.sessions.order_by("date", "order", "id").values_list("pk", flat=True))
        groups = ([it.pk for it in self.players], [it.pk for it in self.characters], self.sessions)
        self.ids = {pk: number for group in groups for number, pk in enumerate(group, 1)}

    def chunks(self) -> Iterator[bytes]:
        """Yield the file with one part to a line, so that an editor can open it and two can be compared."""
        # Defaults are left out, so that an older server that lacks the key can still read the file.
        about = fmt.Campaign.model_validate(self.campaign, from_attributes=True)
        campaign = about.model_dump_json(exclude_defaults=True, exclude=None if self._chose_its_way() else {"way"})
        yield f'{{"format":"{fmt.FORMAT}","version":{fmt.VERSION},\n"campaign":{campaign}'.encode()
        yield from _list("players", (fmt.Player(id=self.ids[it.pk], name=it.name) for it in self.players))
        yield from _list("characters", map(self._character, self.characters), exclude_defaults=True)
        yield from _list("sessions", self._sessions())
        entries = Entry.objects.filter(player__campaign=self.campaign).order_by("id")
        yield from _list("ledger", map(self._entry, entries.iterator()), exclude_defaults=True)
        if corrections := Correction.objects.filter(campaign=self.campaign).order_by("id"):
            yield from _list("corrections", map(self._correction, corrections))
        for key, section in SECTIONS.items():
            parts = iter(section.parts(self.reader, self.campaign))
            if first := next(parts, None):
                yield from _list(key, chain([first], parts), exclude_defaults=True)
        yield b"}\n"

    def _chose_its_way(self) -> bool:
        """Return False if the campaign keeps score only because every new one does, and its last night did not."""
        last = self.campaign.sessions.values_list("position", flat=True).first()
        return self.campaign.way != Way.SCORE or (last is not None and positions.read(last).game.keeps_score)

    def _id(self, pk: UUID | None) -> int | None:
        return None if pk is None else self.ids[pk]

    def _character(self, character: Character) -> fmt.Character:
        portrait = Portrait.objects.filter(character=character).first()
        own = {name: getattr(character, name) for name in ("name", "former_names", "suit", "story", "created_at")}
        return fmt.Character(
            id=self.ids[character.pk],
            player=self.ids[character.player_id],
            renamings=character.renamings.order_by("id").values("old", "new", "at"),
            former_suits=character.former_suits,
            epitaph=character.epitaph,
            portrait=bytes(portrait.image) if portrait else None,
            **own,
        )

    def _correction(self, correction: Correction) -> fmt.Correction:
        own = {name: getattr(correction, name) for name in ("kind", "subject", "old", "new", "at")}
        return fmt.Correction(character=self._id(correction.character_id), **own)

    def _entry(self, entry: Entry) -> fmt.Entry:
        return fmt.Entry.model_validate(
            {
                "player": self.ids[entry.player_id],
                "character": self._id(entry.character_id),
                "session": self._id(entry.session_id),
                "day": None if entry.session_id else {"date": entry.date, "order": entry.order},
                "entered_at": entry.entered_at,
                # "voided" is left out, since an import takes it from the session.
                "fact": {"kind": entry.kind} | {key: it for key, it in entry.details.items() if key != "voided"},
            }
        )

    def _sessions(self) -> Iterator[fmt.Session]:
        waiting = iter(self.sessions)
        while ids := list(islice(waiting, SESSIONS_AT_ONCE)):
            sessions = Session.objects.defer("dealer").in_bulk(ids)
            seats, revisions = defaultdict(list), defaultdict(list)
            for seat in Seat.objects.filter(session__in=ids):
                seats[seat.session_id].append(seat)
            for revision in Revision.objects.filter(session__in=ids).defer("dealers"):
                revisions[revision.session_id].append(revision)
            yield from (self._session(sessions[pk], seats[pk], revisions[pk]) for pk in ids)

    def _session(self, session: Session, seats: list[Seat], revisions: list[Revision]) -> fmt.Session:
        game = positions.read(session.position).game
        table = table_for(game, ONLOOKER)
        held = {"status", "wounds", "carogna", "vendetta", "marked_carogna", "marked_vendetta", "gun", "shrug"}
        own = ("title", "date", "order", "edition", "house_rules", "created_at", "engine_version", "voided")
        result = {"ending": game.ending, "winner": game.winner, "next_marshal": self._id(session.next_marshal_id)}
        # The order of the app's deck is not exported, so an unfinished game can go on only with real cards.
        undealt = session.dealt and not game.over
        record = _masked(revisions)
        return fmt.Session.model_validate(
            {name: getattr(session, name) for name in own}
            | {
                "id": self.ids[session.pk],
                # The id in its exported log, so that the new campaign also refuses that log as a repeat.
                "log_id": session.external_id or str(session.pk),
                "marshal": self._id(session.marshal_id),
                "seats": [
                    shown.model_dump(include=held | {"face", "bounties"})
                    | {"player": self.ids[seat.player_id], "character": self._id(seat.character_id)}
                    | {"legend": seat.legend, "mismatch": in_english(seat.mismatch)}
                    | {"outlaw": seat.outlaw, "scar_story": seat.scar_story}
                    for seat, shown in zip(seats, table.seats, strict=True)
                ],
                "deck": Deck.PHYSICAL.value if undealt else session.deck,
                "cards_left": game.deck,
                "scene": scene_for_archive(table.scene),
                "waiting": scene_for_archive(table.waiting),
                "result": result if game.over else None,
                "revisions": list(_with_real_cards(record)) if undealt else record,
            }
        )


def _masked(rows: list[Revision]) -> list[fmt.Revision]:
    """Return the revisions with each face-down card hidden, unless its move still stands and a later one reveals it.

    After an undo, a face-down card's number may be reused for another card, so a reveal is never applied to an undone
    move.
    """
    stored = [LOGGED_JSON.validate_json(row.moves) for row in rows]
    standing: list[Logged] = []
    for row, moves in zip(rows, stored, strict=True):
        standing[row.kept :] = moves
    shown = dict(zip(map(id, standing), steps_for((it.step for it in standing), ONLOOKER), strict=True))

    def masked(logged: Logged) -> fmt.Move:
        step = shown.get(id(logged)) or steps_for([logged.step], ONLOOKER)[0]
        return fmt.Move(move=step.move, events=step.events, supplied=logged.supplied, origin=logged.origin)

    return [
        fmt.Revision(
            kind=row.kind, at=row.at, kept=row.kept, moves=map(masked, moves), headers=row.headers, reason=row.reason
        )
        for row, moves in zip(rows, stored, strict=True)
    ]


def _with_real_cards(revisions: list[fmt.Revision]) -> Iterator[fmt.Revision]:
    """Rewrite a game with the app's deck as one with real cards: drop Look moves, and mark the deals as typed in."""
    left_out = (Settle, Toss, *ANSWERS.values())
    logged: list[bool] = []  # for each move that stands, whether it is kept
    for revision in revisions:
        kept = sum(logged[: revision.kept])
        logged[revision.kept :] = [not isinstance(it.move, Look) for it in revision.moves]
        moves = [
            it.model_copy(update={"supplied": it.supplied and isinstance(it.move, left_out)})
            for it in revision.moves
            if not isinstance(it.move, Look)
        ]
        yield revision.model_copy(update={"kept": kept, "moves": moves})


def _list(key: str, parts: Iterable[fmt.Part], *, exclude_defaults: bool = False) -> Iterator[bytes]:
    yield f',\n"{key}":['.encode()
    for number, part in enumerate(parts):
        yield (b",\n" if number else b"\n") + part.model_dump_json(exclude_defaults=exclude_defaults).encode()
    yield b"]"
