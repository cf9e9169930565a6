"""Play a log from its first line, outside any campaign."""

from engine.core.ruleset import Ruleset
from engine.core.state import Game
from engine.log.reader import Log
from engine.play.scribe import Admit, Played, Position, play_lines


def play_log(log: Log, *, admit: Admit | None = None) -> Played:
    """Return what the log's lines lead to, or raise the Refusal of the first that cannot be played."""
    headers = log.headers
    start = Position(Game(rules=headers.ruleset(Ruleset()), marshal=headers.marshal))
    return play_lines(start, log.entries, settle_at_end=not headers.playing, admit=admit)
