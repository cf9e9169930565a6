"""What a heading means by its words alone, and which row of a spreadsheet holds the headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from sessions.imports.roles import Role
from sessions.imports.spreadsheet.dates import is_date
from sessions.imports.spreadsheet.marks import read_mark
from sessions.imports.words import keyword, says, words

MAX_COLUMNS = 50
HEADINGS_WITHIN = 30

# Those that are no role take one from the cells below them, or from the other headings.
_MEANINGS = (*(role.value for role in Role if role not in (Role.IGNORE, Role.MARKS)), "day", "name", "result")

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")

Rows = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Headings:
    """The index of the row of headings, or -1 if there is none, and each one's meaning, or None for an unknown one."""

    index: int
    meanings: Sequence[str | None]

    @property
    def known(self) -> int:
        return len(set(self.meanings) - {None})


def find_headings(rows: Rows) -> Headings | None:
    """Return the row that has the most headings that we know. It needs two, or one for the date."""
    found = [
        Headings(index, meanings_of(row))
        for index, row in enumerate(rows[:HEADINGS_WITHIN])
        if sum(map(bool, row)) > 1 and not any(map(is_date, row[:MAX_COLUMNS]))
    ]
    # A row of totals, or one of a night's players, may hold such words too, but has no word for the date.
    first_night = _first_dated(rows)
    found = [it for it in found if "date" in it.meanings or (it.known > 1 and it.index < first_night)]
    return max(found, key=lambda it: it.known, default=None)


def guess_headings(rows: Rows) -> Headings:
    """Return the fullest row above the first date, for a spreadsheet whose headings we do not know."""
    above = _first_dated(rows)
    index = max(range(above), key=lambda it: sum(map(bool, rows[it])), default=-1)
    if index < 0 or sum(map(bool, rows[index])) < 2:
        return Headings(above - 1 if above < len(rows[:HEADINGS_WITHIN]) else -1, [])
    return Headings(index, meanings_of(rows[index]))


def meanings_of(row: Sequence[str]) -> list[str | None]:
    """Return what each cell would mean as a heading."""
    return [_meaning(keyword(_CAMEL_HUMP.sub(" ", cell[:100]))) for cell in row[:MAX_COLUMNS]]


def heading_words(heading: str) -> list[str]:
    """Return a heading's words. "Player 2", "Winner(s):" and "Date (dd/mm)" are plain headings with something added."""
    return re.sub(r"\([^()]*\)|'s\b|[\W\d_]", " ", keyword(heading)).split()


@lru_cache(maxsize=1024)
def _meaning(heading: str) -> str | None:
    if heading == "#":
        return "number"
    found = heading_words(heading)
    mark = read_mark(heading)
    figure = re.search(r"\d+", heading)
    if mark and mark.place:
        return "winner" if mark.place == 1 else "losers"
    named = [word for word in found if word not in words("name")]
    if figure and int(figure[0]) < 10 and (named or not found) and set(named) <= words("place") | words("th"):
        return "winner" if int(figure[0]) == 1 else "losers"
    return _looked_up(found) or _looked_up(named) or _loose_meaning(named)


def _looked_up(phrase: Sequence[str]) -> str | None:
    return next((it for it in _MEANINGS if " ".join(phrase) in words(it)), None)


def _loose_meaning(found: Sequence[str]) -> str | None:
    """Return what a heading means that has a known word among others, as “Player B” and “Players out” do."""
    core = [word for word in found if word not in words("filler")]
    rest = [word for word in core if word not in words("players")]
    if len(rest) == len(core):
        if _looked_up(core) in ("date", "winner", "out", "marshal"):
            return _looked_up(core)
    elif _looked_up(rest) in ("winner", "out"):
        return _looked_up(rest)
    elif all(len(word) == 1 or says(word, "first", "second", "later", "counting") for word in rest):
        return "nth_player"
    # As in "Player 1 score" and "Winner's legend".
    return next((it for it in ("points", "character") if words(it) & set(found)), None)


def _first_dated(rows: Rows) -> int:
    top = rows[:HEADINGS_WITHIN]
    dated = (at for at, row in enumerate(top) if sum(map(bool, row)) > 1 and any(map(is_date, row[:MAX_COLUMNS])))
    return next(dated, len(top))
