"""Play a tap on a night in the pocket: once however often it is sent, and asking first if it ends or reopens it."""

from functools import partial

from pydantic import ValidationError

from engine.core.events import GameEnded, Warned
from engine.core.language import gettext as _
from engine.core.refusals import Refusal
from engine.log import read_lines
from engine.play.scribe import Played, play_lines, play_moves
from engine.text.narration import tell
from engine.visibility.viewer import Viewer, moves_for, refusal_for
from sessions.pocket import nights
from sessions.pocket.game import Replay, redone, undone, with_a_tap
from sessions.pocket.legends import Legends
from sessions.pocket.records import Moves, Night
from sessions.pocket.store import Store
from sessions.table import taps
from sessions.table.taps import Sending

# One phone logs for the whole table, so it is shown every card that has been typed into it.
LOGGER = Viewer(logs=True, for_marshal=True)
# After a flat battery the page's queue may be a minute behind, and send taps of that minute again.
KEYS_KEPT = 200


def send_tap(store: Store, night: Night, key: str, body: str) -> list[str]:
    """Store what the tap does, and return its warnings. A Refusal leaves the night as it was."""
    moves = store.get(Moves, night.id)
    if key in moves.keys:
        return []
    try:
        sending = Sending.model_validate_json(body)
        if isinstance(sending.tap, taps.ChairsTap):
            store.change(Night, night.id, chairs=tuple(dict.fromkeys(sending.tap.order)))
            return []
        after, warnings = _after(store, night, moves, sending)
    except ValidationError as error:
        raise taps.bad_tap(error) from None
    except Refusal as refusal:
        raise refusal_for(refusal, LOGGER) from None
    nights.save(store, night, after.model_copy(update={"keys": (*moves.keys, key)[-KEYS_KEPT:]}))
    return warnings


def _after(store: Store, night: Night, moves: Moves, sending: Sending) -> tuple[Moves, list[str]]:
    replay = nights.replay_of(night, moves)
    if sending.revision != night.version and not isinstance(sending.tap, taps.StoryTap):
        raise Refusal("stale_revision", "")  # Another tab has moved. The table has its own words for this.
    if isinstance(sending.tap, taps.RedoTap):
        return redone(moves), []
    if isinstance(sending.tap, taps.UndoTap):
        after = undone(moves, replay)
        if replay.game.over and not replay.positions[after.undone[-1].kept].game.over and not sending.sure:
            raise Refusal("night_finished", _("This night is finished. Undo opens it again."))
        return after, []
    played = _play(store, night, replay, sending.tap)
    told = partial(tell, names=played.position.game.names, edition=night.edition)
    if not sending.sure and (end := next((it for it in played.events if isinstance(it, GameEnded)), None)):
        raise Refusal("ends_game", told(end))
    return with_a_tap(moves, played), [told(event) for event in played.events if isinstance(event, Warned)]


def _play(store: Store, night: Night, replay: Replay, tap: taps.Tap) -> Played:
    position, admit = replay.position, partial(Legends(store, night.campaign).seated, night=night)
    match tap:
        case taps.CardTap() | taps.WordTap():
            return play_moves(position, [taps.move_for(tap, moves_for(replay.game, LOGGER))])
        case taps.MoveTap():
            return play_moves(position, [tap.filled()], admit=admit)
        case taps.LinesTap():
            return play_lines(position, read_lines(tap.text, replay.game.names), admit=admit)
        case taps.StoryTap():
            return play_moves(position, tap.notes())
    raise Refusal("bad_tap", _("That cannot be logged."))
