"""Picking out the rows that tell of this game's nights, and filling in what each leaves to the row above."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from engine.log.tokens import shown
from engine.text.words import listed
from sessions.imports.faults import Fault
from sessions.imports.nights import Reading
from sessions.imports.questions import Answers, Question
from sessions.imports.roles import Column, Layout, Role
from sessions.imports.spreadsheet.columns import EARLIEST_START
from sessions.imports.spreadsheet.dates import read_time, split_time
from sessions.imports.spreadsheet.games import which_games
from sessions.imports.spreadsheet.grid import ERROR_CODE, NEVER_COMPUTED, Grid, is_error, is_totals
from sessions.imports.spreadsheet.marks import is_blank, is_number
from sessions.imports.words import says

_NAMING = (Role.PLAYERS, Role.LOSERS, Role.WINNER, Role.OUT, Role.MARKS)
_FREE_TEXT = (Role.TITLE, Role.NOTE, Role.ID)
_FORMULA = re.compile(r"\{?=[@+]?(\$?[A-Za-z]+\$?\d|[\w.]+[(!]|').*", re.DOTALL)
_DITTO_MARKS = ('"', "''", "”", "“", "〃", "^", "↑")


@dataclass
class Row:
    """A row's cells by column. `dated` says whether it has a date of its own, and `apart` that a gap is above it."""

    index: int
    cells: dict[int, str]
    date: str = ""
    hours: float | None = None
    dated: bool = False
    apart: bool = False
    broken: bool = False


@dataclass
class Sheet:
    """A grid whose columns have roles, with the reading to which its remarks, faults and questions are added."""

    grid: Grid
    columns: Sequence[Column]
    reading: Reading
    answers: Answers

    def having(self, *roles: Role) -> list[int]:
        return [column.at for column in self.columns if column.role in roles]

    def text(self, row: Row, role: Role) -> str:
        return " ".join(" ".join(row.cells[at] for at in self.having(role)).split())

    def place(self, row: Row, role: Role) -> str:
        return self.grid.place(row.index, next(iter(self.having(role)), None))

    def fault(self, message: str, row: int, column: int | None = None) -> None:
        self.reading.faults.append(Fault(self.grid.place(row, column), message))

    def remark(self, message: str, **values: object) -> None:
        remark = message.format(file=self.grid.name, **values)
        if remark not in self.reading.remarks:
            self.reading.remarks.append(remark)

    def left_out(self, message: str, indexes: Sequence[int]) -> None:
        if lines := [self.grid.line(index) for index in indexes]:
            self.remark(message, rows=listed([*lines[:10], "…"] if lines[10:] else lines))


def read_rows(sheet: Sheet) -> list[Row]:
    """Return the rows that name somebody."""
    rows: list[Row] = []
    unnamed, totals, apart = [], [], False
    for index, cells in sheet.grid.body():
        row = Row(index, {it.at: cells[it.at] if it.at < len(cells) else "" for it in sheet.columns}, apart=apart)
        apart = not any(cells)
        if apart:
            continue
        names = [row.cells[at] for at in sheet.having(*_NAMING) if not is_blank(row.cells[at])]
        date = sheet.text(row, Role.DATE)
        if is_totals(cells) or (not date and any(says(name, "total") for name in names)):
            totals.append(index)
        elif any(cells[len(sheet.grid.top) :]):
            message = _('This row has more cells than there are headings. Put a list of names in quotes: "Ash, Mae"')
            sheet.fault(message, index)
        elif _names_nobody(sheet, row, names, date):
            unnamed.append(index)
        else:
            _fill_in(sheet, row, rows[-1] if rows else None)
            rows.append(row)
    sheet.left_out(_("{file}: left out, since nobody is named there: row {rows}."), unnamed)
    sheet.left_out(_("{file}: left out as totals: row {rows}."), totals)
    return rows


def counted_rows(sheet: Sheet, rows: list[Row], layout: Layout) -> list[Row]:
    """Return the rows that are of this game and count, each with a date if the one above can give it."""
    for above, row in pairwise(rows):
        if not row.date and layout == Layout.PLAYERS:
            row.date, row.hours = above.date, above.hours if row.hours is None else row.hours
        if layout == Layout.PLAYERS and (row.date, row.apart) == (above.date, False):
            for at in sheet.having(Role.GAME, Role.NUMBER, Role.STATUS):
                row.cells[at] = row.cells[at] or above.cells[at]
    undated = {row.index for row in rows if not row.date}
    for above, row in pairwise(rows):
        row.date = row.date or above.date

    rows = _of_this_game(sheet, rows)
    void = {row.index for row in rows if says(sheet.text(row, Role.STATUS), "not_played")}
    sheet.left_out(_("{file}: left out, since they were voided or never ended: row {rows}."), sorted(void))
    rows = [row for row in rows if row.index not in void]
    if first := next((row for row in rows if row.index in undated and row.date), None):
        message = _("This night has no date. Write one, or say what to do with nights that have none.")
        choices = {"above": _("Give each the date above it"), "skip": _("Leave them out")}
        question = Question(f"no_date:{sheet.grid.name}", sheet.place(first, Role.DATE), message, choices)
        if sheet.reading.ask(question, sheet.answers) == "skip":
            rows = [row for row in rows if row.index not in undated]
    for row in rows:
        _check_values(sheet, row)
    return rows


def _names_nobody(sheet: Sheet, row: Row, names: list[str], date: str) -> bool:
    if not date and all(is_error(name) or is_number(name) for name in names):
        return not (sheet.having(Role.MARKS) and any(map(is_number, names)))  # a formula that was filled down too far
    listed_players = [row.cells[at] for at in sheet.having(Role.PLAYERS, Role.LOSERS, Role.MARKS)]
    return all(says(name, "not_played") for name in names) or (
        not any(listed_players) and all(says(name, "no_winner") for name in names)
    )


def _fill_in(sheet: Sheet, row: Row, above: Row | None) -> None:
    for at, cell in row.cells.items():
        if above and cell and (cell in _DITTO_MARKS or says(cell, "ditto")) and at not in sheet.having(*_FREE_TEXT):
            row.cells[at] = above.cells[at]
    day, month, year = (sheet.text(row, role) for role in (Role.DATE, Role.MONTH, Role.YEAR))
    if day and month.isdecimal():
        day = f"{'20' * (len(year) == 2)}{year}-{month}-{day}"
    elif day:
        day = " ".join(filter(None, (day, month, year)))
    row.date, row.hours = split_time(day)
    row.dated = bool(row.date)
    if (hours := read_time(sheet.text(row, Role.TIME))) is not None:
        row.hours = hours + 24 * (hours < EARLIEST_START)  # The small hours belong to the evening before.


def _of_this_game(sheet: Sheet, rows: list[Row]) -> list[Row]:
    if not (columns := sheet.having(Role.GAME)):
        return rows
    games = [sheet.text(row, Role.GAME) for row in rows]
    places = {game: sheet.place(row, Role.GAME) for game, row in reversed(list(zip(games, rows, strict=True)))}
    sure = not says(sheet.grid.top[columns[0]], "title")
    named = [game for game in games if not is_error(game)]
    ours = which_games(sheet.grid.name, named, places, sheet.reading, sheet.answers, sure=sure)
    return [row for game, row in zip(games, rows, strict=True) if is_error(game) or ours(game)]


def _check_values(sheet: Sheet, row: Row) -> None:
    """Add a fault for each cell that the night needs and that holds no value."""
    spare = {Role.IGNORE, Role.TIME, Role.NUMBER, *((Role.POINTS, Role.PLACE) if sheet.having(Role.WINNER) else ())}
    for column in sheet.columns:
        cell = row.cells[column.at]
        if column.role in spare:
            continue
        if column.role in _NAMING and (code := ERROR_CODE.search(cell)):
            cell = code[0]
        if cell == NEVER_COMPUTED or (column.role not in _FREE_TEXT and _FORMULA.fullmatch(cell)):
            message = _("This cell has a formula that was never computed. Type its value, or save the file again.")
        elif is_error(cell):
            message = _("This cell shows {text} and holds no value. Type what it should say.").format(text=shown(cell))
        else:
            continue
        row.broken = True
        sheet.fault(message, row.index, column.at)
