"""Checking an archived session, and turning it into rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.utils.translation import gettext_noop as _

from campaign.models import Player
from characters.models import Character
from engine.core.cards import FACE_CARDS
from engine.core.moves import Keep, SitDown
from engine.core.refusals import Refusal
from engine.core.ruleset import Ruleset
from engine.core.state import Game
from engine.play.scribe import Position, replay
from engine.rules.apply import ENGINE_VERSION
from sessions.archive import format as fmt
from sessions.archive.reading import require
from sessions.archive.records import RecordChecker
from sessions.archive.tables import game_as_archived
from sessions.models import Status
from sessions.store import positions
from sessions.store.search_text import search_text

Row = dict[str, Any]


@dataclass(frozen=True)
class Cast:
    """The new campaign's players and characters, by their ids in the archive."""

    players: Mapping[int, Player]
    characters: Mapping[int, Character]

    def player(self, number: int) -> Player:
        require(number in self.players, _("There is no player {id}."), id=number)
        return self.players[number]

    def player_id(self, number: int | None) -> UUID | None:
        return None if number is None else self.player(number).pk

    def character_id(self, number: int | None, player: int) -> UUID | None:
        if number is None:
            return None
        character = self.characters.get(number)
        require(
            character and character.player_id == self.player(player).pk,
            _("Player {player} has no character {id}."),
            player=player,
            id=number,
        )
        return self.characters[number].pk


@dataclass(frozen=True)
class SessionRows:
    session: Row
    seats: list[Row]


def rows_of(pk: UUID, session: fmt.SessionDetails, record: RecordChecker, cast: Cast) -> SessionRows:
    """Check a session against its moves, and return the values for its row and its seats' rows."""
    require(record.revisions, _("It has no revisions."))
    require(session.log_id.isprintable(), _("A log's id is plain text."))
    result = session.result
    require(result or session.deck == "physical", _("An unfinished game goes on with a physical deck."))
    _check_table(session, record)
    ruleset = Ruleset.of(session.edition, session.house_rules)
    names = [cast.player(seat.player).name for seat in session.seats]
    new = Game(rules=ruleset, marshal=None if session.marshal is None else cast.player(session.marshal).name)
    seats = [_seat(pk, position, seat, result, cast) for position, seat in enumerate(session.seats)]
    own = ("title", "date", "order", "edition", "deck", "created_at", "engine_version", "voided")
    row = {name: getattr(session, name) for name in own} | {
        "id": pk,
        "external_id": session.log_id,
        "marshal_id": cast.player_id(session.marshal),
        "house_rules": ruleset.house_rules,
        "revision": record.revisions,
        "move_count": len(record.standing),
        "status": Status.FINISHED if result else Status.PLAYING,
        "ending": result.ending if result else "",
        "winner_id": next((seat["player_id"] for seat in seats if seat["won"]), None),
        "next_marshal_id": cast.player_id(result.next_marshal) if result else None,
        "position": positions.written(_position(new, session, record, names)),
        "settled": record.settled,
        "search_text": search_text(session.title, ()) + "".join(it.search_lines for it in record.standing),
    }
    return SessionRows(row, seats)


def _check_table(session: fmt.SessionDetails, record: RecordChecker) -> None:
    players, result = [seat.player for seat in session.seats], session.result
    require(
        len(players) == record.seated,
        _("It lists {listed} seats, and its moves seat {seated}."),
        listed=len(players),
        seated=record.seated,
    )
    require(len({*players, session.marshal}) == len(players) + 1, _("A player has two seats, or is the Marshal too."))
    ended = [ending for it in record.standing for ending in it.endings]
    require(ended == ([(result.ending, result.winner)] if result else []), _("Its result is not what its events say."))
    for scene in filter(None, (session.scene, session.waiting)):
        seats = (*scene.seats, *(hand.seat for hand in scene.hands))
        require(all(seat < len(players) for seat in seats), _("The scene on the felt names a seat that nobody has."))


def _seat(session_id: UUID, position: int, seat: fmt.Seat, result: fmt.Result | None, cast: Cast) -> Row:
    require((seat.character is None) == (seat.legend is None), _("A seat has a character with its stats, or neither."))
    if seat.face:
        require(seat.face in FACE_CARDS and not seat.legend, _("A seat has a face card or a legend."))
    return {
        "session_id": session_id,
        "position": position,
        "player_id": cast.player_id(seat.player),
        "face": seat.face.code if seat.face else "",
        "character_id": cast.character_id(seat.character, seat.player),
        "legend": seat.legend.model_dump(mode="json") if seat.legend else None,
        "mismatch": seat.mismatch,
        "outlaw": "" if seat.legend else seat.outlaw,
        "scar_story": seat.scar_story,
        "won": result is not None and result.winner == position,
        "out": result is not None and seat.status == "out",
    }


def _position(new: Game, session: fmt.SessionDetails, record: RecordChecker, names: list[str]) -> Position:
    """Return the position to store. Only an unfinished game is replayed, since going on needs its full state."""
    archived = game_as_archived(new, session, names)
    kept = [it.move.what for it in record.standing if isinstance(it.move, Keep)]
    if "score" in kept:
        archived = replace(archived, keeping=kept[-1], rules=new.rules.uncounted())
    if session.result:
        return Position(archived)
    present = iter(names)
    moves = (
        (it.move.model_copy(update={"name": next(present)}) if isinstance(it.move, SitDown) else it.move, it.supplied)
        for it in record.standing
    )
    try:
        position = replay(new, moves).position
        require(not position.game.over, _("Its moves end the game, and it has no result."))
    except (Refusal, ValueError):
        if session.engine_version == ENGINE_VERSION:
            raise
        # The rules have changed since. As after an upgrade, the logger must confirm a replay before the next move.
        return Position(replace(archived, scene=None, waiting=None))
    return position
