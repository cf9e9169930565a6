"""Reading who a row names, and pairing each player with the cells about them: legend, points, place or tick."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from engine.core.refusals import Refusal
from engine.log.tokens import shown
from sessions.imports.questions import Question
from sessions.imports.roles import Role
from sessions.imports.spreadsheet.cells import Named, NameReader, sat_with, split_characters
from sessions.imports.spreadsheet.columns import player_heading
from sessions.imports.spreadsheet.marks import TICKS, Mark, Sign, is_blank, is_sign, read_mark
from sessions.imports.spreadsheet.rows import Row, Sheet
from sessions.imports.words import keyword, says

_YES_MEANS = {Role.WINNER: Sign.WON, Role.OUT: Sign.OUT, Role.MARSHAL: Sign.MARSHAL}


@dataclass
class Mention:
    """One player, in the cell that names them."""

    named: Named
    role: Role
    row: int
    column: int
    legend_from_column: bool = False


class SeatReader:
    """Reads the players of each of a sheet's rows. How a column is read depends on all the rows."""

    def __init__(self, sheet: Sheet, rows: Sequence[Row], names: NameReader) -> None:
        self.sheet, self.rows, self.names = sheet, rows, names
        self._lists = sheet.having(Role.PLAYERS, Role.LOSERS)
        self._roles = {column.at: column.role for column in sheet.columns}

    @cached_property
    def one_to_a_cell(self) -> bool:
        """Whether the cells of players hold one name each, but for the odd slip."""
        cells = Counter(row.cells[at] for row in self.rows for at in self._lists)
        return 2 * sum(count for cell, count in cells.items() if len(self._try(cell)) < 2) > cells.total()

    @cached_property
    def ticked(self) -> list[int]:
        """The columns for the winner, those put out or the Marshal that hold a yes or a no, and not a name."""

        def holds_ticks(at: int) -> bool:
            cells = {row.cells[at] for row in self.rows}
            cells = {it for it in cells if is_sign(it) or not is_blank(it)}
            names = {row.cells[it] for row in self.rows for it in self._lists}
            is_role = self._roles[at] == Role.MARSHAL and len(self._lists) == 1
            only_results = not is_role and all(says(it, "ran_it", "no_winner") for it in cells)
            return not only_results and bool(cells) and all(map(is_sign, cells)) and not cells & names

        return list(filter(holds_ticks, self.sheet.having(*_YES_MEANS))) if self.one_to_a_cell else []

    def read(self, row: Row, *, one_player: bool) -> list[Mention]:
        """Return everyone whom the row names. With `one_player`, all its other cells are about that player."""
        found: dict[int, list[Mention]] = {}
        for at in self.sheet.having(Role.PLAYERS, Role.LOSERS, *_YES_MEANS):
            if at not in self.ticked:
                found[at] = [Mention(it, self._roles[at], row.index, at) for it in self._names_in(row.cells[at], at)]
        if one_player and (crowded := next((at for at in self._lists if len(found[at]) > 1), None)) is not None:
            message = _("{text} names several players, and this file has a row for each.")
            raise Refusal("bad_name", message.format(text=shown(row.cells[crowded])))
        for at in self.sheet.having(Role.MARKS):
            if mark := self._mark_under_a_name(row, at):
                heading = player_heading(self.sheet.grid.top[at])
                header = self.sheet.grid.headings.index
                found[at] = [Mention(it.marked(mark), Role.PLAYERS, header, at) for it in self.names.read(heading)]
        for at in (*self.ticked, *self.sheet.having(Role.CHARACTER, Role.POINTS, Role.PLACE)):
            if not is_blank(row.cells[at]):
                owner = self._lists[0] if one_player and self._lists else self._owners.get(at, -1)
                everyone = [it for column in self._lists for it in found[column]]
                self._pair(row.cells[at], at, found.get(owner, []), everyone)
        return [mention for at in sorted(found) for mention in found[at]]

    def _names_in(self, cell: str, at: int) -> list[Named]:
        role = self._roles[at]
        if role == Role.MARSHAL and cell and not is_blank(cell) and len(found := self._try(cell)) != 1:
            return self.names.read(f"“{cell}”") if found else []  # It is asked about, as any odd name is.
        if role == Role.WINNER:
            cell = _without_asides(cell)
        return self.names.read(cell, dashes=role == Role.OUT or (role == Role.PLAYERS and len(self._lists) == 1))

    def _try(self, cell: str) -> list[Named]:
        try:
            return self.names.read(cell, dashes=len(self._lists) == 1)
        except Refusal:
            return []  # It is reported with its row.

    @cached_property
    def _owners(self) -> dict[int, int]:
        """For each column about a player, the column that names them: the one before it, or else the same in turn."""
        naming = [at for at in self.sheet.having(Role.PLAYERS, Role.LOSERS, Role.WINNER) if at not in self.ticked]
        owners: dict[int, int] = {}
        for role in (Role.CHARACTER, Role.POINTS, Role.PLACE, *_YES_MEANS):
            about = [at for at in self.sheet.having(role) if role not in _YES_MEANS or at in self.ticked]
            before = [max((it for it in naming if it < at), default=-1) for at in about]
            if -1 in before or len(set(before)) < len(about):
                before = next((it for it in (self._lists, naming) if len(it) == len(about)), before)
            owners |= zip(about, before, strict=True)
        return owners

    def _pair(self, cell: str, at: int, owners: list[Mention], everyone: list[Mention]) -> None:
        role = self._roles[at]
        if role == Role.CHARACTER:
            pieces = split_characters(cell)
            is_whole = len(pieces) != len(everyone)
        else:
            pieces = re.split(r" ?[,;/\n] ?|(?<=\d) ?[-–] ?| ", cell)
            is_whole = read_mark(cell) is not None
        if is_whole and len(owners) == 1:
            pieces = [cell]
        mentions = next((it for it in (owners, everyone) if len(it) == len(pieces)), None)
        if mentions is None and role == Role.CHARACTER and owners:
            message = _("{file}: {text} is not read, since it does not give one legend or card for each player.")
            self.sheet.remark(message, text=shown(cell))
        elif mentions is None and owners and (at in self.ticked or not self.sheet.having(Role.WINNER)):
            raise Refusal("bad_mark", _("{text} does not give one result for each player.").format(text=shown(cell)))
        for mention, piece in zip(mentions or (), pieces, strict=False):
            if role == Role.CHARACTER:
                mention.named, mention.legend_from_column = sat_with(mention.named, piece), True
            elif mark := read_mark(piece):
                mention.named = mention.named.marked(_as_meant_under(role, mark))
            elif not (is_blank(piece) or self.sheet.having(Role.WINNER)):
                raise _not_a_mark(piece)

    def _mark_under_a_name(self, row: Row, at: int) -> Mark | None:
        """Return what a cell says of the player who heads its column, or None if they did not play."""
        cell = row.cells[at]
        if is_blank(cell) or (keyword(cell) == "x" and self._cross_is_absent):
            return None
        if (mark := read_mark(cell)) is None:
            raise _not_a_mark(cell)
        if mark.sign is Sign.NO or (mark.number == 0 and self._numbers_are == "ticks"):
            return None
        if mark.sign is Sign.YES or (mark.number is not None and self._numbers_are == "ticks"):
            return Mark()
        return _as_meant_under(Role.PLACE if self._numbers_are == "places" else Role.POINTS, mark)

    @cached_property
    def _numbers_are(self) -> str:
        marks = ([read_mark(row.cells[at]) for at in self.sheet.having(Role.MARKS)] for row in self.rows)
        rows = [([it.number for it in row if it and it.number is not None], sum(map(bool, row))) for row in marks]
        rows = [(numbers, seated) for numbers, seated in rows if numbers]
        if all(set(numbers) <= {0, 1} for numbers, _seated in rows):
            return "ticks" if any(sum(numbers) > 1 for numbers, _seated in rows) else "places"
        # A zero among places is a slip or an absence, and a slip in one row should not turn every row upside down.
        placed = sum(min(filter(None, numbers), default=0) == 1 and max(numbers) <= seated for numbers, seated in rows)
        return "places" if 2 * placed > len(rows) else "points"

    @cached_property
    def _cross_is_absent(self) -> bool:
        """Beside real ticks, an x may mean either thing."""
        cells = {
            (keyword(row.cells[at])[:1], row.index, at) for row in self.rows for at in self.sheet.having(Role.MARKS)
        }
        if not any(cell and cell in TICKS for cell, _row, _at in cells):
            return False
        place = self.sheet.grid.place(*min((row, at) for cell, row, at in cells if cell == "x"))
        message = _("Some cells have a tick, and some an “x”. Say what an “x” means.")
        choices = {"played": _("They played"), "absent": _("They did not play")}
        question = Question(f"x:{self.sheet.grid.name}", place, message, choices)
        return self.sheet.reading.ask(question, self.sheet.answers) == "absent"


def _without_asides(winner: str) -> str:
    """Return “Tie” for “Tie (Ash/Mae)” or “(tie)”, “DNF” for “D.N.F.”, and any other winner as written."""
    if is_blank(winner.strip("()[]")):
        return winner.strip("()[]")
    start = re.split(r" ?[(:,]| [-–—] ", winner.strip("()[]"))[0]
    return next((it for it in (start, start.replace(".", "")) if says(it, "no_winner")), winner)


def _as_meant_under(role: Role, mark: Mark) -> Mark:
    if role in _YES_MEANS and (mark.sign is Sign.YES or mark.number == 1):
        return Mark(_YES_MEANS[role])
    if role in _YES_MEANS and mark.sign in (None, Sign.NO):
        return Mark()
    return Mark(place=int(mark.number)) if role == Role.PLACE and mark.number is not None else mark


def _not_a_mark(cell: str) -> Refusal:
    message = _("{text} does not say how a player did. Write x, won, out, a place or their points.")
    return Refusal("bad_mark", message.format(text=shown(cell)))
