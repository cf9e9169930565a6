"""Reading an archive's JSON one part at a time, so that a large file needs little memory."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from os import SEEK_END
from typing import IO, Any, TypeVar

import ijson
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import ValidationError
from pydantic_core import to_json

from campaign.db.long_writes import taking_turns
from campaign.pages.validation_words import field_path, validation_message
from engine.core.refusals import Refusal
from sessions.archive.format import FORMAT, VERSION, Part
from sessions.archive.sections import SECTIONS

MB = 1024 * 1024
MAX_BYTES = 200 * MB
# Limits for one part that is read whole, such as a character or a move.
MAX_PART_BYTES = 24 * MB
MAX_PART_TOKENS = 3_000_000
MAX_DEPTH = 20
MAX_PARTS = {"players": 10_000, "characters": 10_000, "sessions": 100_000, "ledger": 1_000_000, "corrections": 100_000}
OPTIONAL = {"corrections"}
HEADING = {"format": "string", "version": "number", "campaign": "start_map"}

# By JSON depth, the key of the list whose items each count as a part: a session's revisions, and a revision's moves.
_NESTED_PARTS = {3: "revisions", 5: "moves"}
_OPENS, _CLOSES = ("start_map", "start_array"), ("end_map", "end_array")

P = TypeVar("P", bound=Part)
Token = tuple[str, Any]


def _max_parts() -> dict[str, int]:
    return MAX_PARTS | {key: section.max_parts for key, section in SECTIONS.items()}


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise too_large(_("An archive is at most {size} MB.").format(size=MAX_BYTES // MB))


def too_large(message: str) -> Refusal:
    way_out = _("Whoever runs the server can import a larger one, with the command import_campaign.")
    return Refusal("archive_too_large", f"{message} {way_out}")


def newer() -> Refusal:
    """Return the refusal for an archive from a later release."""
    return Refusal("archive_too_new", _("This archive is from a newer Fronteira. Upgrade this server, and try again."))


def damaged(what: str) -> Refusal:
    opening = _("This archive is damaged, and nothing was imported.")
    return Refusal("archive_damaged", f"{opening} {what}")


def grouped(number: int) -> str:
    """Write a number with its thousands marked, as the reader's language does."""
    return number_format(number, force_grouping=True)


class DamageError(ValueError):
    """A fault in one part of an archive. `at` adds which part that is."""


def require(sound: object, otherwise: str, **values: object) -> None:
    """Raise DamageError unless `sound` is true. Only then is the message `otherwise` translated and filled in."""
    if not sound:
        raise DamageError(_(otherwise).format(**values) if values else _(otherwise))


@contextmanager
def at(place: str) -> Iterator[None]:
    """Turn a validation error in the block into a refusal that names this place in the file."""
    try:
        yield
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        field = ".".join([place, *field_path(first)])
        raise _damaged_at(field[:200], validation_message(first)[:200]) from None
    except DamageError as error:
        raise _damaged_at(place, str(error)) from None
    except Refusal as refusal:
        if refusal.code.startswith("archive_"):
            raise
        raise _damaged_at(place, refusal.message[:300]) from None


def _damaged_at(place: str, fault: str) -> Refusal:
    # Translators: the place is a path in the file, such as sessions.3.date, and the fault is a whole sentence.
    return damaged(_("At {place}: {fault}").format(place=place, fault=fault))


def parse(shape: type[P], text: bytes) -> P:
    taking_turns.give_way()
    require(rb"\u0000" not in text.replace(rb"\\", b""), gettext_noop("Text cannot hold a NUL character."))
    return shape.model_validate_json(text, strict=True)


class Reader:
    """Reads an archive, after checking that it is whole JSON, of a known version, with parts that fit in memory.

    Each list is read in a pass of its own, since a tool that tidies JSON may have put them in any order.
    Sizes and counts are checked only if it is `limited`.
    """

    def __init__(self, file: IO[bytes], *, limited: bool) -> None:
        self.limited = limited
        if limited:
            check_size(file.seek(0, SEEK_END))
        file.seek(0)
        self._file, self._start = file, len(codecs.BOM_UTF8) if file.read(3) == codecs.BOM_UTF8 else 0
        file.seek(self._start)
        try:
            found = _survey(_Meter(file, limited))
        except (ijson.JSONError, UnicodeDecodeError):
            message = _("This file is not whole JSON in UTF-8. If it is an archive, it was cut short or damaged.")
            raise Refusal("not_json", message) from None
        _check_heading(found)
        self._keys = set(found)

    def parts(self, key: str) -> Iterator[bytes]:
        """Yield the JSON of each item under this key."""
        if key not in self._keys:
            return
        self._file.seek(self._start)
        path = key if key in HEADING else f"{key}.item"
        yield from map(to_json, ijson.items(_Chunks(self._file), path, use_float=True))

    def tokens_of(self, key: str) -> Iterator[Token]:
        """Return the file's tokens, starting just inside the list under this key."""
        self._file.seek(self._start)
        tokens: Iterator[Token] = ijson.basic_parse(_Chunks(self._file), use_float=True)
        depth = 0
        for token, value in tokens:
            if depth == 1 and token == "map_key" and value == key:
                break
            depth += (token in _OPENS) - (token in _CLOSES)
        next(tokens)
        return tokens


class _Chunks:
    """A file for ijson, whose passes would otherwise keep the server's other threads from running."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int) -> bytes:
        taking_turns.give_way()
        return self._file.read(size)


class _Meter(_Chunks):
    """Counts the bytes read for the current part. Indentation costs no memory, so it does not count."""

    def __init__(self, file: IO[bytes], limited: bool) -> None:
        super().__init__(file)
        self.bytes, self.limited = 0, limited
        self._in_text, self._escape = False, b""

    def read(self, size: int) -> bytes:
        chunk = super().read(size)
        plain = (self._escape + chunk).replace(rb"\\", b"").replace(rb"\"", b"")
        self._escape = b"\\" if plain.endswith(b"\\") else b""
        self._in_text ^= plain.count(b'"') % 2 == 1
        self.bytes += len(chunk if self._in_text and b"\n" not in chunk else chunk.translate(None, b" \t\r\n"))
        if self.bytes > MAX_PART_BYTES and self.limited:
            raise _part_too_large()
        return chunk


def _part_too_large() -> Refusal:
    message = _("One part of this archive, such as a character, is too large: the limit is {size} MB.")
    return too_large(message.format(size=MAX_PART_BYTES // MB))


def _survey(meter: _Meter) -> dict[str, tuple[str, Any]]:
    """Check the file's limits in one pass, and return the first token of each top-level key's value."""
    found: dict[str, tuple[str, Any]] = {}
    key, depth, tokens, parts, max_parts = "", 0, 0, 0, _max_parts()
    inside, last_key = 2, ""  # the depth of the innermost list of parts, and the last key read inside a part
    for token, value in ijson.basic_parse(meter, use_float=True):
        tokens += 1
        if depth <= 2:
            if depth == 0 and token != "start_map":
                raise _not_an_archive()
            if depth == 2 and key in max_parts and found[key][0] == "start_array" and token != "end_array":
                meter.bytes, tokens, parts = 0, 0, parts + 1
                if parts > max_parts[key] and meter.limited:
                    message = _("An archive's “{key}” holds at most {limit} items.")
                    raise too_large(message.format(key=key, limit=grouped(max_parts[key])))
            elif depth == 1 and token == "map_key":
                key, meter.bytes, tokens, parts = value[:100], 0, 0, 0
                if key in found or len(found) > 100:
                    raise damaged(_("It has too many keys, or “{key}” twice.").format(key=key))
            elif depth == 1 and token != "end_map":
                found[key] = (token, value[:100] if token == "string" else value)
        elif key == "sessions" and depth <= inside + 1:
            if depth == inside and token == "end_array":
                inside -= 2
            elif depth == inside:
                meter.bytes, tokens = 0, 0
            elif token == "start_array" and last_key == _NESTED_PARTS.get(depth):
                inside += 2
            last_key = value if token == "map_key" else ""
        if token in _OPENS:
            depth += 1
            if depth > MAX_DEPTH:
                raise damaged(_("It is nested too deeply."))
        elif token in _CLOSES:
            depth -= 1
        if tokens > MAX_PART_TOKENS and meter.limited:
            raise _part_too_large()
    return found


def _not_an_archive() -> Refusal:
    return Refusal(
        "not_an_archive", _("This file is not a Fronteira archive. Download one from a campaign's settings.")
    )


def _check_heading(found: dict[str, tuple[str, Any]]) -> None:
    if found.get("format") != ("string", FORMAT):
        raise _not_an_archive()
    version = found.get("version", ("", None))[1]
    if type(version) is not int or version < 1:
        raise damaged(_("Its “version” must be a whole number, from 1."))
    if version > VERSION:
        raise newer()
    shape = HEADING | dict.fromkeys(_max_parts(), "start_array")
    for key in (*(key for key in shape if key not in OPTIONAL and key not in SECTIONS), *found):
        if key not in found or found[key][0] != shape.get(key):
            raise damaged(_("“{key}” is missing, unknown or of the wrong type.").format(key=key))
