"""Turning the players whom a night's rows name into its result."""

import datetime
from collections.abc import Sequence

from django.utils.translation import gettext as _
from pydantic import ValidationError

from engine.core.moves import MAX_NOTE, Note, SitDown
from engine.core.names import name_key
from engine.core.refusals import Refusal
from engine.log.tokens import shown
from engine.rules.seating import MAX_PLAYERS
from engine.text.words import listed
from sessions.imports.nights import Result, Winner
from sessions.imports.questions import NOBODY, Question
from sessions.imports.roles import Role
from sessions.imports.spreadsheet.cells import Named
from sessions.imports.spreadsheet.marks import Sign
from sessions.imports.spreadsheet.rows import Row, Sheet
from sessions.imports.spreadsheet.seats import Mention
from sessions.imports.words import keyword, says


def result_of(sheet: Sheet, rows: Sequence[Row], mentions: list[Mention], date: datetime.date) -> Result:
    _read_numbers(mentions)
    seats = _seats(sheet, mentions)
    if not seats:
        raise Refusal("no_players", _("This night has no players. Write their names, like this: Ash, Mae and Bo"))
    if len(mentions) > 4 * MAX_PLAYERS:
        raise Refusal("table_full", _("A night has at most {most} players.").format(most=MAX_PLAYERS))
    out = _once([it.named for it in mentions if it.role == Role.OUT or it.named.sign is Sign.OUT])
    if any(says(it.seat.name, "everyone") and not _is_a_name(sheet, it, seats) for it in out):
        out = seats
    marshals = _once([it.named for it in mentions if it.role == Role.MARSHAL or it.named.sign is Sign.MARSHAL])
    if len(marshals) > 1:
        names = listed([it.seat.name for it in marshals])
        raise Refusal("several_marshals", _("A night has one Marshal, not {names}.").format(names=names))
    winner = _winner(sheet, rows[0], mentions, seats, out)
    if out is seats and isinstance(winner, SitDown) and len(seats) > 1 and winner in [it.seat for it in seats]:
        raise Refusal("winner_is_out", _("{name} cannot both win and be put out.").format(name=winner.name))
    title, log_id = (next(filter(None, (sheet.text(row, it) for row in rows)), "") for it in (Role.TITLE, Role.ID))
    cells = {it.named.key: sheet.grid.place(it.row, it.column) for it in reversed(mentions)}
    for it in mentions:
        if it.named.quoted and it.role != Role.MARSHAL:
            cells.pop(it.named.key, None)
    return Result(
        sheet.grid.place(rows[0].index),
        date,
        [it.seat for it in seats],
        winner,
        [it.seat for it in out],
        marshals[0].seat.name if marshals else "",
        title,
        _note(" ".join(dict.fromkeys(filter(None, (sheet.text(row, Role.NOTE) for row in rows))))),
        log_id,
        cells,
        {it.named.seat.legend for it in mentions if it.legend_from_column and isinstance(it.named.seat.legend, str)},
    )


def _read_numbers(mentions: list[Mention]) -> None:
    """Take “Ash 21” for Ash's points if another player has points too, or if it names a seat that is Ash's."""
    players = [it.named for it in mentions if it.role in (Role.PLAYERS, Role.LOSERS)]
    plain = [(it.numbered or it).key for it in players]
    scored = {
        (it.named.numbered or it.named).key for it in mentions if it.named.numbered or it.named.points is not None
    }
    # In “Chris 1, Chris 2” the numbers tell two people apart.
    are_points = len(scored) > 1 and len(set(plain)) == len(plain)
    keys = {it.key for it in players}
    for it in mentions:
        if it.named.numbered and (are_points or (it.named.key not in keys and it.named.numbered.key in keys)):
            it.named = it.named.numbered


def _seats(sheet: Sheet, mentions: list[Mention]) -> list[Named]:
    """Return those who sat. Beside columns for the other places, the winner's column is one of the places."""
    seats = [it.named for it in mentions if it.role == Role.PLAYERS]
    placed = (Role.LOSERS, Role.WINNER) if sheet.having(Role.LOSERS) and not seats else (Role.LOSERS,)
    listed_already = {it.key for it in seats}
    for it in mentions:
        is_player = it.role != Role.WINNER or not _is_a_result(sheet, it.named, [])
        if it.role in placed and is_player and it.named.key not in listed_already:
            seats.append(it.named)
    return [it for it in seats if it.sign is not Sign.MARSHAL]


def _winner(sheet: Sheet, row: Row, mentions: list[Mention], seats: list[Named], out: list[Named]) -> Winner:
    named = [it.named for it in mentions if it.role == Role.WINNER or it.named.sign is Sign.WON]
    winners = _once([_seat_meant(it, seats) for it in named])
    if len(winners) == 1 and _is_a_result(sheet, winners[0], seats):
        return "nobody" if says(winners[0].seat.name, "no_winner") else "marshal"
    if len(winners) == 1 and keyword(winners[0].seat.name) == "marshall" and not _is_a_name(sheet, winners[0], seats):
        if {it.key for it in seats} <= {it.key for it in out}:
            return "marshal"
        sheet.remark(_("{file}: “Marshall” is read as a player's name. If the Marshal won, write “the Marshal”."))
    if not winners and not sheet.having(Role.WINNER):
        winners = _best(sheet, [it for it in seats if it.key not in {it.key for it in out}])
    if len(winners) < 2:
        return winners[0].seat if winners else "nobody"
    names = {it.seat.name: it.seat for it in winners}
    message = _("A night has one winner, not {text}. Say who won.").format(text=shown(listed(list(names))))
    choices = {name: name for name in names} | {NOBODY: _("Nobody won")}
    place = sheet.place(row, Role.WINNER) if len(sheet.having(Role.WINNER)) == 1 else sheet.grid.place(row.index)
    question = Question(f"winner:{row.date}:{','.join(names)}", place, message, choices)
    seats += [it for it in winners if it.key not in {it.key for it in seats} and not _is_a_result(sheet, it, seats)]
    return names.get(sheet.reading.ask(question, sheet.answers), "nobody")


def _best(sheet: Sheet, seats: list[Named]) -> list[Named]:
    """Return those in first place, or else those with the most points."""
    points = [it.points for it in seats if it.points is not None]
    # One starred name does not outweigh everyone's points.
    if sum(bool(it.place) for it in seats) > (len(points) > 1):
        return [it for it in seats if it.place == 1]
    if points:
        sheet.remark(_("{file}: no column names the winner, so whoever has the most points wins."))
    return [it for it in seats if points and it.points == max(points)]


def _seat_meant(winner: Named, seats: list[Named]) -> Named:
    """Return the seat whose legend is named as the winner, or else the winner as written."""
    if winner.key in {it.key for it in seats}:
        return winner
    for it in seats:
        if (legend := it.seat.legend) and name_key(legend if isinstance(legend, str) else legend.name) == winner.key:
            return it
    return winner


def _is_a_result(sheet: Sheet, winner: Named, seats: list[Named]) -> bool:
    """Return whether the winner's cell says that nobody won, or that the Marshal did."""
    headings = [keyword(sheet.grid.top[at]) for at in sheet.having(Role.MARSHAL)]
    worded = says(winner.seat.name, "no_winner", "the_marshal") or keyword(winner.seat.name) in headings
    return worded and not (winner.quoted or winner.key in {it.key for it in seats})


def _is_a_name(sheet: Sheet, named: Named, seats: list[Named]) -> bool:
    return named.quoted or named.key in {*(it.key for it in seats), *map(name_key, sheet.answers.names)}


def _once(named: list[Named]) -> list[Named]:
    return list({it.key: it for it in named}.values())


def _note(text: str) -> Note | None:
    try:
        return Note(text=text) if text else None
    except ValidationError:
        message = _("A note is plain text of at most {most} characters.")
        raise Refusal("bad_text", message.format(most=MAX_NOTE)) from None
