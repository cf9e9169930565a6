"""From a file's bytes to its lines, within the limits."""

import re
import unicodedata

from engine.refusals import Refusal

MAX_BYTES = 1024 * 1024
MAX_LINES = 10_000
# Room for the longest reason with all its quotes doubled. Composing accents is slow on text much longer.
LONGEST_STATEMENT = 10_000

# Not str.splitlines, which also breaks at characters that an editor does not.
_LINE_BREAK = re.compile(r"\r\n?|\n")


def decode(data: bytes) -> str:
    _check_size(len(data))
    # Plain letters in UTF-16 are valid UTF-8, with a zero beside each.
    if b"\0" in data:
        raise _not_utf8(data.partition(b"\0")[0])
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_utf8(error.object[: error.start]) from None


def split_lines(text: str) -> list[str]:
    _check_size(len(text.encode(errors="replace")))
    lines = _LINE_BREAK.split(text.removeprefix("\N{BYTE ORDER MARK}"), maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES and lines.pop():
        raise Refusal("log_too_large", f"This log is too long: a log has at most {MAX_LINES:,} lines.")
    return [unicodedata.normalize("NFC", line) if len(line) <= LONGEST_STATEMENT else line for line in lines]


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal("log_too_large", "This log is too large: a log has at most 1 MB.")


def _not_utf8(before: bytes) -> Refusal:
    return Refusal(
        "not_utf8",
        "This file is not UTF-8 text. Save it again as plain text, with the encoding UTF-8.",
        line=len((before + b".").splitlines()),
    )
