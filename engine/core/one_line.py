"""Clean a title, a note or a reason into one line, and limit its length however Unicode encodes its letters."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import GetCoreSchemaHandler
from pydantic_core import PydanticKnownError, core_schema

from engine.core.language import gettext as _
from engine.core.names import is_plain

MOST_PARTS = 3  # NFC splits a letter into at most this many code points
_LAST_SPLIT_LETTER = 0x1D1C0


@dataclass(frozen=True)
class OneLine:
    """A pydantic annotation for text of at most `longest` characters."""

    longest: int

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        fitted = core_schema.no_info_before_validator_function(self._fitted, handler(source))
        return core_schema.no_info_after_validator_function(self._cleaned, fitted)

    def _cleaned(self, text: str) -> str:
        """Return the text in NFC with line breaks as spaces, since a log has one statement a line."""
        line: str = self._fitted(" ".join(unicodedata.normalize("NFC", text).split()))
        if len(line) > self.longest:
            raise PydanticKnownError("string_too_long", {"max_length": self.longest})
        if not is_plain(line):
            raise ValueError(_("Text cannot hold control characters."))
        return line

    def _fitted(self, text: Any) -> Any:
        """Rejoin the Indic and Hebrew letters that NFC splits, if the text is too long with them split."""
        if isinstance(text, str) and self.longest < len(text) <= MOST_PARTS * self.longest:
            for parts, letter in _split_letters():
                text = text.replace(parts, letter)
        return text


@cache
def _split_letters() -> list[tuple[str, str]]:
    """Return (parts, letter) for each letter that NFC splits, longest first."""
    pairs = ((unicodedata.normalize("NFC", letter), letter) for letter in map(chr, range(_LAST_SPLIT_LETTER + 1)))
    return sorted((pair for pair in pairs if len(pair[0]) > 1), key=lambda pair: -len(pair[0]))
