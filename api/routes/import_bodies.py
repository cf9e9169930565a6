"""The request body of an import, and the code that parses it into game nights."""

from collections.abc import Iterator
from typing import Annotated, Self
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import Base64Bytes, Field, StrictBool, model_validator

from api.http.parsing import BodyWithALog
from api.http.shapes import Body, Date
from campaign.models import Campaign
from engine.core.cards import Card
from engine.core.moves import MAX_TITLE, SitDown
from engine.core.names import MAX_NAME
from engine.core.refusals import Refusal
from engine.log import is_export
from engine.rules.seating import MAX_PLAYERS
from sessions.imports.faults import MAX_FILES, MAX_NEW_NAMES, MAX_NIGHTS, Fault, Source, check_bytes, check_nights
from sessions.imports.logs import read_logs
from sessions.imports.nights import Reading, Result, Winner
from sessions.imports.plays.new_plays import NewPlays, check_sizes
from sessions.imports.questions import Answers, Chosen
from sessions.imports.roles import Layout, Role
from sessions.imports.spreadsheet import read_results
from sessions.imports.spreadsheet.headings import MAX_COLUMNS

_Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
_FileName = Annotated[str, Field(max_length=255)]
_MOST_ANSWERS = 1_000


class LogFile(Body):
    """One log, or several end to end. `name` is only used to say where a fault is."""

    name: _FileName = "Logs"  # English: a default in the schema
    text: str


class SpreadsheetFile(Body):
    """A table of results. Send CSV as `text`, or a whole .xlsx or .csv `file` in base64.

    A BG Stats export or shared play, or a BoardGameGeek plays file, may be sent either way, up to 25 MB. Plays that the
    campaign has already are skipped.

    `columns` says what a column holds, by its heading or its letter, and `rows` whether a row is a night or one
    player's part in it. Send them only where the preview's `spreadsheets` show a wrong guess.
    """

    name: _FileName = "Spreadsheet"  # English: a default in the schema
    text: str | None = None
    file: Base64Bytes | None = None
    columns: Annotated[dict[_FileName, Role], Field(max_length=MAX_COLUMNS, default_factory=dict)]
    rows: Layout | None = None

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.text is None) == (self.file is None):
            raise ValueError(_("Send either `text` or `file`."))
        return self


class NightSeat(Body):
    """A player's seat. Give their `face` card, the name of their `legend`, or neither if nobody remembers."""

    name: _Name
    face: Card | None = None
    legend: _Name | None = None


class ResultOnlyNight(Body):
    """The result of a night that nobody logged. The `winner` may be the Marshal, or null if nobody won."""

    date: Date
    title: Annotated[str, Field(max_length=MAX_TITLE)] = ""
    marshal: _Name | None = None
    seats: Annotated[list[NightSeat], Field(min_length=1, max_length=MAX_PLAYERS)]
    out: Annotated[list[_Name], Field(max_length=MAX_PLAYERS, default_factory=list)]
    winner: _Name | None

    def as_result(self, place: str) -> Result:
        seats = [SitDown(name=it.name, face=it.face, legend=it.legend) for it in self.seats]
        out = [SitDown(name=name) for name in self.out]
        winner: Winner = "nobody" if self.winner is None else SitDown(name=self.winner)
        return Result(place, self.date, seats, winner, out, self.marshal or "", self.title)


class NewImport(BodyWithALog):
    """The nights to import. `same_as` maps a written name to the player meant. Other new names become players.

    `answers` maps the id of each of the preview's `questions` to one of its choices. `day_first` also answers the one
    about ambiguous dates, and `same_as` those about names.

    `legends` maps a character's id to the date from which it played the results that name only its player. The
    preview's `likely_legends` can be sent as it is. With none, those players sit with no legend.
    """

    logs: Annotated[list[LogFile], Field(max_length=MAX_FILES, default_factory=list)]
    spreadsheets: Annotated[list[SpreadsheetFile], Field(max_length=MAX_FILES, default_factory=list)]
    nights: Annotated[list[ResultOnlyNight], Field(max_length=MAX_NIGHTS, default_factory=list)]
    same_as: Annotated[dict[_Name, _Name], Field(max_length=MAX_NEW_NAMES, default_factory=dict)]
    day_first: StrictBool | None = None
    answers: Annotated[dict[str, str], Field(max_length=_MOST_ANSWERS, default_factory=dict)]
    legends: Annotated[dict[UUID, Date], Field(max_length=_MOST_ANSWERS, default_factory=dict)]

    @model_validator(mode="after")
    def _something(self) -> Self:
        if not (self.logs or self.spreadsheets or self.nights):
            raise ValueError(_("Send `logs`, `spreadsheets` or `nights`."))
        return self

    def read(self, campaign: Campaign) -> tuple[Reading, Answers]:
        """Parse the logs, spreadsheets and nights. Return what was read, and the answers for any later questions."""
        logs = [Source(it.name, it.text) for it in self.logs]
        one_export = len(logs) == 1 and not self.spreadsheets and is_export(logs[0].text)
        size = 0 if one_export else sum(len(it.text.encode()) for it in logs)
        check_sizes(((it.file, len(it.file)) for it in self.spreadsheets if it.file), besides=size)
        plays = NewPlays(campaign)
        sheets: list[Source] = []
        unopened: list[Fault] = []
        chosen: dict[int, Chosen] = {}  # by identity, since two files may be equal
        for sheet, file in self._worksheets(plays, unopened):
            check_bytes(size := size + len(sheet.text.encode()))
            sheets.append(sheet)
            chosen[id(sheet)] = Chosen(file.columns, file.rows)
        names = [*campaign.players.values_list("name", flat=True), *self.same_as]
        answers = Answers(self.answers.get, lambda sheet, headings: chosen[id(sheet)], names)
        logged, reading = read_logs(logs), read_results(sheets, day_first=self.day_first, answers=answers)
        by_hand = [night.as_result(f"nights.{index}") for index, night in enumerate(self.nights)]
        reading.nights = [*logged.nights, *reading.nights, *by_hand]
        reading.faults = [*logged.faults, *unopened, *reading.faults]
        reading.remarks[:0] = plays.remarks
        check_nights(len(reading.nights))
        return reading, answers

    def _worksheets(self, plays: NewPlays, unopened: list[Fault]) -> Iterator[tuple[Source, SpreadsheetFile]]:
        for it in self.spreadsheets:
            try:
                sheets = plays.open_text(it.name, it.text or "") if it.file is None else plays.open(it.name, it.file)
                yield from ((sheet, it) for sheet in sheets)
            except Refusal as refusal:
                unopened.append(Fault(it.name, refusal.message))
