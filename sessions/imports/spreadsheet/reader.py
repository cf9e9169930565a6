"""Reading spreadsheets into results: columns, then rows, then nights, then their order within each day."""

import datetime
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.core.refusals import Refusal
from engine.log.tokens import shown
from engine.text.words import listed
from sessions.imports.faults import Fault, Source, at_row, check_nights
from sessions.imports.nights import Reading, Result
from sessions.imports.questions import Answers, Chosen
from sessions.imports.roles import Layout, Role, Understood
from sessions.imports.spreadsheet.cells import NameReader
from sessions.imports.spreadsheet.columns import check_roles, columns_of
from sessions.imports.spreadsheet.dates import DateColumn
from sessions.imports.spreadsheet.grid import Grid, read_grid
from sessions.imports.spreadsheet.layouts import guess_layout, nights_of_players
from sessions.imports.spreadsheet.marks import Sign
from sessions.imports.spreadsheet.results import result_of
from sessions.imports.spreadsheet.rows import Row, Sheet, counted_rows, read_rows
from sessions.imports.spreadsheet.seats import SeatReader
from sessions.imports.words import keyword

# An id such as “b7f2” has digits, but they give no order.
_HEX_ID = re.compile(r"(?=.*[a-f])[\da-f-]{3,40}", re.IGNORECASE)


class _Played(NamedTuple):
    result: Result
    hours: float | None
    number: int | None


def read_results(
    sources: Sequence[Source], *, day_first: bool | None = None, answers: Answers | None = None
) -> Reading:
    """Parse CSV texts into results. `day_first` is used only where a column's own dates do not show the order."""
    given, reading = answers or Answers(), Reading()
    order = {} if day_first is None else {"dates": "day" if day_first else "month"}
    answers = replace(given, to=lambda question: given.to(question) or order.get(question))
    names = NameReader(answers.names)
    for source in sources:
        try:
            reading.nights += _read(source, names, reading, answers)
        except Refusal as refusal:
            if refusal.code == "too_many_nights":
                raise
            reading.faults.append(Fault(at_row(source.name, refusal.line), refusal.message))
    return reading


def _read(source: Source, names: NameReader, reading: Reading, answers: Answers) -> list[Result]:
    grid, faults = Grid.of(source.name, read_grid(source.text)[0]), len(reading.faults)
    chosen = answers.about(source, grid.top)
    sheet = Sheet(grid, columns_of(grid, chosen, names.known), reading, answers)
    understood = Understood(source.name, grid.top, sheet.columns, chosen.layout or Layout.NIGHTS, Layout.NIGHTS)
    reading.spreadsheets.append(understood)
    check_roles(sheet.columns)
    _remark_on_columns(sheet, chosen)

    every_row = read_rows(sheet)
    guess = guess_layout(sheet, SeatReader(sheet, every_row, names))
    layout = chosen.layout or guess
    reading.spreadsheets[-1] = understood._replace(layout=layout, guess=guess)
    rows = counted_rows(sheet, every_row, layout)
    if not rows and len(reading.faults) == faults:
        raise Refusal("no_nights", _("There are no nights under the headings."))

    seats = SeatReader(sheet, [row for row in rows if not row.broken], names)
    nights = nights_of_players(sheet, rows, seats) if layout == Layout.PLAYERS else [[row] for row in rows]
    check_nights(len(reading.nights) + len(nights))
    # Other games' dates help to show how the column is written.
    places = {row.date: sheet.place(row, Role.DATE) for row in reversed(every_row) if row.date}
    dates = DateColumn(grid.name, dict(reversed(places.items())), reading, answers)
    return _in_order(sheet, _play(sheet, nights, seats, dates, layout))


def _play(sheet: Sheet, nights: list[list[Row]], seats: SeatReader, dates: DateColumn, layout: Layout) -> list[_Played]:
    played, ranked = [], bool(sheet.having(Role.WINNER))
    for rows in nights:
        if any(row.broken for row in rows):
            continue
        row, mentions = rows[0], []
        try:
            date = dates.read(row.date, sheet.place(row, Role.DATE))
            if date is None:
                continue
            for row in rows:
                mentions += seats.read(row, one_player=layout == Layout.PLAYERS)
            row = rows[0]
            result = result_of(sheet, rows, mentions, date)
        except Refusal as refusal:
            sheet.fault(refusal.message, row.index)
            continue
        ranked |= any(it.named.sign is Sign.WON or it.named.place or it.named.points is not None for it in mentions)
        number = sheet.text(row, Role.NUMBER)
        digits = re.search(r"\d{1,18}", number) if not _HEX_ID.fullmatch(number) else None
        played.append(_Played(result, row.hours, int(digits[0]) if digits else None))
    if played and not ranked:
        raise Refusal("no_headings", _("No column is headed “Winner”. Say which column shows who won."))
    return played


def _in_order(sheet: Sheet, played: list[_Played]) -> list[Result]:
    """Order each day's games by their times, or else by their numbers, or else in the direction that the file runs."""
    days: dict[datetime.date, list[_Played]] = defaultdict(list)
    for night in played:
        days[night.result.date].append(night)
    dates = [night.result.date for night in played]
    newest_first = len(days) > 1 and dates == sorted(dates, reverse=True)
    # Numbers that rise as the dates fall only count the rows.
    numbers = [night.number or 0 for night in played]
    count_rows = newest_first and numbers == sorted(set(numbers))
    for games in days.values():
        if newest_first:
            games.reverse()
        if len({it.hours for it in games}) > 1 and all(it.hours is not None for it in games):
            games.sort(key=lambda it: it.hours or 0)
        elif all(it.number is not None for it in games) and not count_rows:
            games.sort(key=lambda it: it.number or 0)
        elif newest_first and len(games) > 1:
            sheet.remark(_("{file}: the newest night is at the top, so of one day's games the lowest comes first."))
    return [night.result for games in days.values() for night in games]


def _remark_on_columns(sheet: Sheet, chosen: Chosen) -> None:
    unread = [it for it in sheet.columns if it.role == it.guess == Role.IGNORE and it.sample]
    if unread:
        columns = listed([shown(it.heading) if it.heading else it.letter for it in unread])
        sheet.remark(_("{file}: not read, since Fronteira knows no such heading: {columns}."), columns=columns)
    if marked := [shown(it.heading) for it in sheet.columns if it.role == it.guess == Role.MARKS]:
        sheet.remark(_("{file}: these headings are read as players' names: {columns}."), columns=listed(marked))
    there = {keyword(name) for it in sheet.columns for name in (it.heading, it.letter)}
    if missing := [shown(it) for it in chosen.roles if isinstance(it, str) and keyword(it) not in there]:
        sheet.remark(_("{file}: there is no column called {columns}."), columns=listed(missing, "or"))
