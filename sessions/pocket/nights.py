"""Every write to a night in the pocket: start it, save its moves, rewrite its log, remove it."""

import datetime
import secrets
from functools import lru_cache, partial
from itertools import takewhile
from uuid import UUID, uuid4

from engine.core.moves import SitDown
from engine.core.outcome import next_marshal
from engine.core.ruleset import Ruleset
from engine.core.state import Game
from engine.log import Headers, Log, write_log
from engine.play.scribe import Position, play_lines
from sessions.packing.night import COPY_LENGTH, Label, labelled
from sessions.pocket.game import Replay, with_a_log
from sessions.pocket.legends import Legends
from sessions.pocket.records import Moves, Night, Result, Sending
from sessions.pocket.store import Store


def today() -> datetime.date:
    return datetime.datetime.now().astimezone().date()


def new_night(headers: Headers, campaign: UUID | None) -> Night:
    """Return a night with no moves, which is not stored yet."""
    return Night(
        id=secrets.token_hex(COPY_LENGTH // 2),
        log_id=headers.id or str(uuid4()),
        started_at=datetime.datetime.now(datetime.UTC),
        date=headers.date or today(),
        campaign=campaign,
    )


def replay_of(night: Night, moves: Moves) -> Replay:
    """Return the night played to the end of these moves. Raise the Refusal of one that this build does not allow."""
    replay = _replay(night.id, night.ruleset, night.marshal)
    replay.follow(moves.standing)
    return replay


@lru_cache(maxsize=2)  # Kept from tap to tap, so that each plays only its own moves.
def _replay(_night_id: str, rules: Ruleset, marshal: str | None) -> Replay:
    return Replay([Position(Game(rules=rules, marshal=marshal))])


def save(store: Store, night: Night, moves: Moves) -> Night:
    """Store the moves as the night's next version, with what follows from them."""
    game = replay_of(night, moves).game
    seats = tuple(it.move for it in moves.standing if isinstance(it.move, SitDown))
    result = _result(game)
    counted = night.in_the_sheets and (seats, result) == (night.seats, night.result)
    changes = {"seats": seats, "result": result, "in_the_sheets": counted, "ended_there": False}
    saved = night.model_copy(update=changes | {"version": night.version + 1})
    if night.campaign:
        saved = saved.model_copy(update={"players": Legends(store, night.campaign).keys_of(saved)})
    store.put(night.id, saved)
    store.put(night.id, moves)
    return saved


def rewrite(store: Store, night: Night, log: Log) -> Night:
    """Make the night read as this log does, or refuse it whole. Its id stays, as do a date and rules left out."""
    headers, rules = log.headers, log.headers.ruleset(night.ruleset)
    date = headers.date or night.date
    details_at = night.details_at if (headers.title, date) == (night.title, night.date) else night.version + 1
    details = {"title": headers.title, "date": date, "details_at": details_at, "marshal": headers.marshal}
    night = night.model_copy(update=details | {"edition": rules.edition, "rules": rules.house_rules})
    replay, admit = replay_of(night, Moves()), partial(Legends(store, night.campaign).seated, night=night)
    played = play_lines(replay.position, log.entries, settle_at_end=not headers.playing, admit=admit)
    earlier = store.find(Moves, night.id) or Moves()
    return save(store, night, with_a_log(replay, played.steps).model_copy(update={"keys": earlier.keys}))


def remove(store: Store, night: Night) -> None:
    store.remove(Night, night.id)
    store.remove(Moves, night.id)


def log_of(store: Store, night: Night) -> str:
    """Return the night's log. It plays no move, so it can be had even if this build would refuse one."""
    return write_log(night.headers, [it.move for it in store.get(Moves, night.id).standing])


def log_to_send(store: Store, night: Night) -> str:
    label = Label(
        id=night.id,
        version=night.version,
        carried_at=night.carried_at,
        started_at=night.started_at if night.carried_at is None else None,
        details_at=night.details_at,
        players=night.players,
    )
    return labelled(log_of(store, night), label)


def mark_sent(store: Store, night_id: str, version: int, sending: Sending = "arrived") -> None:
    """Note what became of this version of a night, unless the night is gone, or a later version has been sent."""
    night = store.find(Night, night_id)
    if night and night.sent <= version <= night.version and (version, sending) != (night.sent, night.sending):
        store.change(Night, night_id, sent=version, sending=sending, sent_at=datetime.datetime.now(datetime.UTC))


def earlier_unsent(store: Store, night: Night) -> Night | None:
    """Return the first finished night of the same campaign that was played before this one, and has not been sent."""
    earlier = takewhile(lambda it: it.id != night.id, store.nights_of(night.campaign))
    return next((it for it in earlier if it.unsent and it.result), None)


def _result(game: Game) -> Result | None:
    if game.ending is None:
        return None
    out = tuple(seat.name for seat in game.seats if seat.status == "out")
    return Result(ending=game.ending, winner=game.winner_name, next_marshal=next_marshal(game), out=out)
