"""Telling whether a row is a night or one player's part in it, and gathering the rows of each night."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from engine.log.tokens import shown
from engine.rules.seating import MAX_SEATS
from sessions.imports.roles import Layout, Role
from sessions.imports.spreadsheet.marks import Mark, Sign, read_mark
from sessions.imports.spreadsheet.rows import Row, Sheet
from sessions.imports.spreadsheet.seats import SeatReader
from sessions.imports.words import keyword


def guess_layout(sheet: Sheet, seats: SeatReader) -> Layout:
    if len(sheet.having(Role.PLAYERS)) != 1 or sheet.having(Role.LOSERS, Role.MARKS) or not seats.one_to_a_cell:
        return Layout.NIGHTS
    if seats.ticked or not sheet.having(Role.WINNER):
        return Layout.PLAYERS
    if len({sheet.text(row, Role.ID) for row in seats.rows} - {""}) == len(seats.rows):
        return Layout.NIGHTS  # Each row has a log id of its own.
    # With the winner's name in a column, the sign is a row that shares its day with that winner's own row.
    players: dict[str, set[str]] = defaultdict(set)
    date, rows = "", []
    for row in seats.rows:
        date = row.date or date
        rows.append((date, keyword(sheet.text(row, Role.PLAYERS)), keyword(sheet.text(row, Role.WINNER))))
        players[date].add(rows[-1][1])
    won = {date for date, _player, winner in rows if winner in players[date]}
    shared = any(date in won and winner in {"", *players[date]} - {player} for date, player, winner in rows)
    shared &= any(len(players[date]) > 1 for date in won)
    return Layout.PLAYERS if shared else Layout.NIGHTS


def nights_of_players(sheet: Sheet, rows: Sequence[Row], seats: SeatReader) -> list[list[Row]]:
    """Gather the rows that agree on all that they say of the night: its day, and any time, number or title."""
    said = [at for at in sheet.having(Role.TITLE, Role.MARSHAL, Role.WINNER) if at not in seats.ticked]
    shared = [*sheet.having(Role.NUMBER, Role.ID), *(at for at in said if all(row.cells[at] for row in rows))]
    # What differs on every row, such as the row's own number or the time that a form was sent, tells of no night.
    shared = [at for at in shared if len({(row.date, row.cells[at]) for row in rows}) < len(rows)]
    timed = len({(row.date, row.hours) for row in rows}) < len(rows)
    together: dict[object, list[Row]] = defaultdict(list)
    for row in rows:
        together[row.date, timed and row.hours, *(keyword(row.cells[at]) for at in shared)].append(row)
    return [night for group in together.values() for night in _games_in(sheet, group, seats)]


def _games_in(sheet: Sheet, rows: list[Row], seats: SeatReader) -> list[list[Row]]:
    """Part a day's games where nothing numbers them: at a gap, a new date or first place, or a name that recurs."""
    names = {row.index: keyword(sheet.text(row, Role.PLAYERS)) for row in rows}

    def name(row: Row) -> str:
        return names[row.index]

    def is_first(row: Row) -> bool:
        return (mark := read_mark(sheet.text(row, Role.PLACE))) is not None and 1 in (mark.place, mark.number)

    def wins(row: Row) -> bool:
        cell = sheet.text(row, Role.WINNER)
        if set(sheet.having(Role.WINNER)).isdisjoint(seats.ticked):
            return bool(cell) or is_first(row)
        return read_mark(cell) in (Mark(Sign.YES), Mark(Sign.WON), Mark(number=1))

    dated_once = not all(row.dated for row in rows)
    games, recurring = [[rows[0]]], []
    for row in rows[1:]:
        game = games[-1]
        next_in_file = row.index - game[-1].index <= 2
        restarts = is_first(row) and is_first(game[0]) and not is_first(game[-1])
        if (row.apart and next_in_file) or (dated_once and row.dated) or restarts:
            games.append([row])
        elif name(row) in map(name, game[-MAX_SEATS:]):
            recurring.append(len(games))
            games.append([row])
        else:
            game.append(row)
    if len(games) > 1 and len(set(map(name, rows))) == len(rows):
        # Nobody sits twice, so a gap may be a stray one. It is, if it leaves a player alone or a game with no winner.
        results = sheet.having(Role.WINNER, Role.PLACE)
        if any(len(game) < 2 or (results and not any(map(wins, game))) for game in games):
            return [rows]
        sheet.remark(_("{file}: {date} is read as more than one game."), date=shown(rows[0].date))
    for at in recurring:
        before, game = games[at - 1], games[at]
        # Otherwise the last row of the one game could as well be the first of the next.
        clear = name(before[0]) == name(game[0]) or name(before[-1]) in map(name, game)
        if not clear or min(len(before), len(game)) < 2:
            message = _("It is not clear where this day's next game begins. Put an empty row between its games.")
            sheet.fault(message, game[0].index)
            return []
    return games
