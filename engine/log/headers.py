"""Read and write a log's headers, which are the lines above the first seat."""

import datetime
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pydantic import ConfigDict, TypeAdapter, ValidationError

from engine.core.language import gettext as _
from engine.core.moves import MAX_TITLE, Title
from engine.core.names import clean_name
from engine.core.refusals import Refusal
from engine.core.ruleset import Edition, Ruleset
from engine.log.dates import read_date
from engine.log.tokens import shown, to_line_end

_title: Callable[[str], str] = TypeAdapter(Title, config=ConfigDict(defer_build=True)).validate_python
_RULE_WORD = re.compile(r"[^\s,;:=]+")


@dataclass(frozen=True)
class Headers:
    """A log's headers. Where one is None, the campaign's setting applies."""

    title: str = ""
    date: datetime.date | None = None
    marshal: str | None = None
    edition: Edition | None = None
    rules: dict[str, str] | None = None
    playing: bool = False
    id: str | None = None

    def ruleset(self, default: Ruleset) -> Ruleset:
        return Ruleset.of(self.edition or default.edition, default.house_rules if self.rules is None else self.rules)

    def lines(self) -> Iterator[str]:
        # A log with no `rules:` line takes its campaign's rules, so "no house rules" is written as one default rule.
        rules = {"cards": Ruleset().cards} if self.rules == {} else self.rules or {}
        values = {
            "title": self.title,
            "date": self.date,
            "marshal": self.marshal,
            "edition": self.edition,
            "rules": ", ".join(f"{name} {value}" for name, value in rules.items()),
            "status": "playing" if self.playing else None,
            "id": self.id,
        }
        return (f"{name}: {to_line_end(str(value))}" for name, value in values.items() if value)


def clean_title(title: str) -> str:
    try:
        return _title(title)
    except ValidationError:
        raise Refusal(
            "bad_title", _("A title is plain text of at most {limit} characters.").format(limit=MAX_TITLE)
        ) from None


def _edition(text: str) -> Edition:
    return Ruleset.of(_title(text).lower()).edition


def _rules(text: str) -> dict[str, str]:
    words = [word for word in _RULE_WORD.findall(_title(text).lower()) if word != "and"]
    if words == ["none"]:
        return {}
    rules = dict(zip(words[::2], words[1::2], strict=False))
    if len(words) != 2 * len(rules):
        raise Refusal(
            "unknown_house_rule",
            _("Name each house rule once, with its value. Write it like this: rules: bounty_ace either, scar_wound on"),
        )
    Ruleset.of(house_rules=rules)
    return rules


def _playing(text: str) -> bool:
    if text.lower() != "playing":
        message = _("The only status is playing, not {text}. A finished game needs none.")
        raise Refusal("bad_header", message.format(text=shown(text)))
    return True


# Each header, with its field and the reader of its value.
HEADERS: dict[str, tuple[str, Callable[[str], object]]] = {
    "title": ("title", _title),
    "date": ("date", read_date),
    "marshal": ("marshal", clean_name),
    "edition": ("edition", _edition),
    "rules": ("rules", _rules),
    "status": ("playing", _playing),
    "id": ("id", _title),
}
