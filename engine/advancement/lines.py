"""A ledger in words."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from engine.advancement.career import Sheet
from engine.advancement.facts import Adjusted, Day, Night, Source
from engine.cards import Pile
from engine.legend import Legend

_MARKS = {"gun": "the Gun", "rot": "the Rot", "star": "the Star", "scarred": "a short start"}


@dataclass(frozen=True)
class Line:
    """One sentence of a ledger.

    What people typed is kept out of `wording`, so that an edition's words never rewrite a title or a reason.
    """

    when: Night | Day
    character_id: UUID | None
    wording: str
    typed: str = ""
    dormant: bool = False

    @property
    def date(self) -> datetime.date:
        return self.when.date

    @property
    def night(self) -> Night | None:
        return self.when if isinstance(self.when, Night) else None

    @property
    def text(self) -> str:
        return self.translated(str)

    def translated(self, translate: Callable[[str], str]) -> str:
        title = self.night.title if self.night else ""
        return translate(self.wording).format(night=title or f"the game of {self.date}", typed=self.typed)


def first_sheet(sheet: Sheet) -> str:
    opening = {
        Source.WIN: "Created",
        Source.PAPER: "Brought in from paper",
        Source.LOG: "First seen in a log",
    }[sheet.source]
    parts = [f"{stat.title()} {sheet.stat(stat)}" for stat in Pile]
    parts += [_count(number, thing) for number, thing in ((sheet.wins, "win"), (len(sheet.scars), "scar")) if number]
    parts += [words for mark, words in _MARKS.items() if getattr(sheet, mark)]
    return f"{opening} with {_listed(parts)}"


def track_ahead(sheet: Sheet, stat: Pile) -> str:
    """How far this stat is from its next unlock."""
    unlocks = [f"the {unlock}" for unlock in sheet.unlocks_at_five(stat)]
    if not unlocks:
        return "Nothing left to unlock this way"
    return f"{_count(sheet.points_to_five(stat), 'advance')} to {_listed(unlocks)}"


def point_ahead(sheet: Sheet, stat: Pile) -> str:
    """What one more point in this stat would lead to."""
    unlocks = [f"the {unlock}" for unlock in sheet.unlocks_at_five(stat)]
    more = sheet.points_to_five(stat) - 1
    if more:
        return f"Then {more} more to unlock {_listed(unlocks)}" if unlocks else "Nothing left to unlock this way"
    return f"Reaches 5: unlocks {_listed(unlocks)}, and drops to 1" if unlocks else "Reaches 5 and drops to 1"


def point_gained(before: Sheet, stat: Pile) -> str:
    if before.points_to_five(stat) > 1:
        return f"{stat.title()} rose to {before.stat(stat) + 1}"
    dropped = f"{stat.title()} reached 5 and dropped to 1"
    gained = [f"the {unlock}" for unlock in before.unlocks_at_five(stat)]
    if not gained:
        return dropped
    return f"{dropped}: {_listed(gained)} {'is' if len(gained) == 1 else 'are'} unlocked"


def adjustment(fact: Adjusted) -> str:
    numbers = {"Carogna": fact.carogna, "Vendetta": fact.vendetta, "wins": fact.wins, "scars": fact.scars}
    parts = [f"{name} {change:+}" for name, change in numbers.items() if change]
    for mark, words in _MARKS.items():
        if (given := getattr(fact, mark)) is not None:
            parts.append(f"{words} {'given' if given else 'taken away'}")
    return f"Adjusted ({', '.join(parts)}): {{typed}}"


def differences(written: Legend, on_sheet: Legend) -> str:
    """A sentence on how a seat line departs from the sheet, or "". It holds no name, so it is safe to translate."""
    pairs = [(log, sheet) for log, sheet in zip(_traits(written), _traits(on_sheet), strict=True) if log != sheet]
    if not pairs:
        return ""
    log, sheet = zip(*pairs, strict=True)
    return f"The log has {_listed(list(log))}, but on that night the sheet had {_listed(list(sheet))}."


def _traits(legend: Legend) -> list[str]:
    marks = [words if getattr(legend, mark) else f"no {words.partition(' ')[2]}" for mark, words in _MARKS.items()]
    return [legend.suit.value, f"Carogna {legend.carogna}", f"Vendetta {legend.vendetta}", *marks]


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def _listed(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}"
