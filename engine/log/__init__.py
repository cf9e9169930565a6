"""The session log: text to entries, and moves to text. No rule of the game is in here."""

from engine.log.dates import read_date
from engine.log.headers import Headers
from engine.log.reader import Log, read_lines, read_log
from engine.log.text import MAX_BYTES, MAX_LINES, decode
from engine.log.writer import write_lines, write_log, write_move

__all__ = [
    "MAX_BYTES",
    "MAX_LINES",
    "Headers",
    "Log",
    "decode",
    "read_date",
    "read_lines",
    "read_log",
    "write_lines",
    "write_log",
    "write_move",
]
