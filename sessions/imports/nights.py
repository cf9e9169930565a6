"""The nights of an import, as logs or as bare results. Either kind is turned into a log to be played."""

import datetime
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from django.utils.translation import gettext as _

from engine.core.entries import Entry
from engine.core.moves import CallOff, Move, Note, Ruling, SitDown
from engine.core.names import name_key
from engine.core.refusals import Refusal
from engine.log import Headers, Log
from sessions.imports.faults import Fault
from sessions.imports.questions import Answers, Question
from sessions.imports.roles import Understood

Rename = Callable[[str], str]
Winner = SitDown | Literal["marshal", "nobody"]


@dataclass(frozen=True)
class Logged:
    """One log out of a file that may hold several. Its entries count their lines from the top of the file."""

    file: str
    lines: Sequence[str]
    first_line: int
    log: Log

    @property
    def place(self) -> str:
        return self._at(self.first_line)

    @property
    def headers(self) -> Headers:
        return self.log.headers

    @property
    def names(self) -> list[str]:
        seated = [entry.what.name for entry in self.log.entries if isinstance(entry.what, SitDown)]
        return [self.headers.marshal, *seated] if self.headers.marshal else seated

    def as_log(self, rename: Rename) -> Log:
        """Return the log, with every name passed through `rename`."""
        entries = tuple(
            Entry(_renamed(what, rename) if isinstance(what, SitDown) else what, line)
            for what, line in self.log.entries
        )
        return Log(_with_marshal_renamed(self.headers, rename), entries)

    def faults(self, refusal: Refusal) -> list[Fault]:
        """Return a fault for the refused line, and for each later one that cannot be read."""
        return [
            Fault(self._at(it.line), it.message, self.lines[it.line - 1][:200])
            if it.line
            else Fault(self.place, it.message)
            for it in (refusal, *refusal.unreadable)
        ]

    def _at(self, line: int) -> str:
        return _("{file}, line {line}").format(file=self.file, line=line)


@dataclass(frozen=True)
class Result:
    """A night that nobody logged. The winner and those put out need not be repeated among the seats."""

    place: str
    date: datetime.date
    seats: Sequence[SitDown]
    winner: Winner
    out: Sequence[SitDown] = ()
    marshal: str = ""
    title: str = ""
    note: Note | None = None
    id: str = ""
    # From a spreadsheet: the cell of each name that may be asked about, by the name's key.
    cells: Mapping[str, str] = field(default_factory=dict)
    # From a spreadsheet: the legends that a column of their own named. The campaign need not know these.
    optional_legends: Collection[str] = ()

    @property
    def headers(self) -> Headers:
        return Headers(title=self.title, date=self.date, marshal=self.marshal, id=self.id or None)

    @property
    def players(self) -> list[SitDown]:
        """Each mention of a player: among the seats, as put out, or as the winner."""
        return [seat for seat in (*self.seats, *self.out, self.winner) if isinstance(seat, SitDown)]

    @property
    def names(self) -> list[str]:
        named = [seat.name for seat in self.players]
        return [self.marshal, *named] if self.marshal else named

    def with_each_player(self, change: Callable[[SitDown], SitDown]) -> "Result":
        """Return a copy with each mention of a player passed through `change`."""
        winner = change(self.winner) if isinstance(self.winner, SitDown) else self.winner
        return replace(self, seats=list(map(change, self.seats)), out=list(map(change, self.out)), winner=winner)

    def as_log(self, rename: Rename) -> Log:
        """Return a log that seats the players and reaches this result by rulings."""
        headers = _with_marshal_renamed(self.headers, rename)
        seats = [_renamed(seat, rename) for seat in self.seats]
        out = {_find_or_seat(seats, _renamed(seat, rename)) for seat in self.out}
        ending: list[Move] = []
        if isinstance(self.winner, SitDown) and name_key(rename(self.winner.name)) != name_key(headers.marshal or ""):
            winner = _find_or_seat(seats, _renamed(self.winner, rename))
            if winner in out:
                message = _("{name} cannot both win and be put out.")
                raise Refusal("winner_is_out", message.format(name=seats[winner].name))
            ending = [Ruling(what="wins", seat=winner)]
        elif self.winner != "nobody":
            # The Marshal wins only by putting everyone out.
            out = set(range(len(seats)))
        elif len(out) < len(seats):
            ending = [CallOff()]
        rulings = [Ruling(what="out", seat=seat) for seat in sorted(out)]
        moves = [*seats, *rulings, *ending, *([self.note] if self.note else [])]
        return Log(headers, tuple(Entry(move, None) for move in moves))

    def faults(self, refusal: Refusal) -> list[Fault]:
        # Cut off the part about what the table is waiting for, which means nothing to someone who entered only a
        # result.
        waiting = _("The table is waiting for: {prompt}.").partition("{prompt}")[0]
        return [Fault(self.place, refusal.message.partition(f" {waiting}")[0] if waiting else refusal.message)]


Night = Logged | Result


@dataclass
class Reading:
    """The nights that were read from a form or from files, and the faults that kept others from being read."""

    nights: list[Night] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # Notes on what was skipped, or decided without asking.
    remarks: list[str] = field(default_factory=list)
    # An ambiguous date, which needs the caller's `day_first`.
    doubtful_date: str = ""
    # Answered or not. One without an answer is also among the faults.
    questions: dict[str, Question] = field(default_factory=dict)
    spreadsheets: list[Understood] = field(default_factory=list)

    def ask(self, question: Question, answers: Answers) -> str:
        """Record a question, once for each id. Return its answer, or "" if it has none among its choices yet."""
        answer = answers.to(question.id) or ""
        answer = answer if answer in question.choices else ""
        asked = self.questions.get(question.id)
        if asked is None or (asked.answer and not answer):
            self.questions[question.id] = question._replace(answer=answer)
            if not answer:
                self.faults.append(Fault(question.place, question.message, question=question.id))
        return answer


def _renamed(seat: SitDown, rename: Rename) -> SitDown:
    return seat.model_copy(update={"name": rename(seat.name)})


def _with_marshal_renamed(headers: Headers, rename: Rename) -> Headers:
    return replace(headers, marshal=rename(headers.marshal)) if headers.marshal else headers


def _find_or_seat(seats: list[SitDown], wanted: SitDown) -> int:
    """Return the position of the seat with this name, adding the seat if there is none."""
    for number, seat in enumerate(seats):
        if name_key(seat.name) == name_key(wanted.name):
            if not (seat.face or seat.legend):
                seats[number] = wanted.model_copy(update={"name": seat.name})
            return number
    seats.append(wanted)
    return len(seats) - 1
