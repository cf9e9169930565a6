"""The race to 21: everyone's points through the night, as a table and as the coordinates of a chart."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine.core.scoring import BLACKJACK
from engine.history.chronicle import Chronicle
from engine.history.table_from_events import Sitter

WIDTH, HEIGHT = 360, 220
LEFT, RIGHT, TOP, BOTTOM = 26, 348, 12, 184
MOST_TICKS = 12
# A night that kept score and named fewer scenes than this is charted by each change of points.
FEWEST_SCENES = 3
# Equal scores would hide each other, so the lines fan out by up to this much.
SPREAD = 6

# Eight shapes and five dashes give each of 40 seats its own pair.
SHAPES = (
    "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "M-3.2-3.2h6.4v6.4h-6.4z",
    "M0-4.4 4.2 3.2h-8.4z",
    "M0-4.6 4.2 0 0 4.6-4.2 0z",
    "M0 4.4 4.2-3.2h-8.4z",
    "M-1.4-4.2h2.8v2.8h2.8v2.8h-2.8v2.8h-2.8v-2.8h-2.8v-2.8h2.8z",
    "M0-5 1.3-1.7 4.8-1.5 2.1.7 2.9 4 0 2.2-2.9 4-2.1.7-4.8-1.5-1.3-1.7z",
    "M-4-4h8l-8 8h8z",
)
DASHES = ("none", "7 3", "1.5 3", "9 3 2 3", "4 5")


class Stage(NamedTuple):
    """The seats at one step of the race. The start has no `number`."""

    number: int | None
    resumed: bool
    seats: tuple[Sitter, ...]


class Lap(NamedTuple):
    """A row of the table: each seat's points after one stage. A figure is empty while that seat is not playing."""

    label: str
    figures: list[str]


class Spot(NamedTuple):
    """A point on the chart."""

    x: float
    y: float
    label: str = ""


class Runner(NamedTuple):
    """One seat's line on the chart, as SVG attributes."""

    name: str
    shape: str
    dash: str
    path: str
    marks: list[Spot]


@dataclass(frozen=True)
class Race:
    told: Chronicle

    view_box = f"0 0 {WIDTH} {HEIGHT}"
    left, right, bottom = LEFT, RIGHT, BOTTOM

    @cached_property
    def by_scene(self) -> bool:
        """Whether the stages are scenes. They are changes of points if too much of the night was in no named scene."""
        episodes = self.told.episodes
        if not self.told.kept_score:
            return True
        outside = any(it.number is None and _points(it.seats) != _points(was.seats) for was, it in pairwise(episodes))
        return not outside and sum(it.number is not None for it in episodes) >= FEWEST_SCENES

    @cached_property
    def stages(self) -> list[Stage]:
        if not self.by_scene:
            return [Stage(number or None, False, seats) for number, seats in enumerate(self.told.standings)]
        start, *later = self.told.episodes
        return [Stage(it.number, it.resumed, it.seats) for it in (start, *(it for it in later if it.number))]

    @property
    def step(self) -> str:
        """The heading of the stages."""
        return _("After scene") if self.by_scene else _("After change of points")

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.told.seats]

    @property
    def laps(self) -> list[Lap]:
        seats = range(len(self.names))
        return [
            Lap(_label(stage), [self._figure(lap, seat) for seat in seats]) for lap, stage in enumerate(self.stages)
        ]

    @property
    def levels(self) -> list[Spot]:
        """The labels of the vertical axis, which counts points."""
        return [Spot(LEFT, self._y(points), str(points)) for points in (0, 7, 14, BLACKJACK)]

    @property
    def ticks(self) -> list[Spot]:
        """The labels of the horizontal axis, which counts the stages."""
        named = [(lap, it) for lap, it in enumerate(self.stages) if it.number and not it.resumed]
        return [Spot(self._x(lap), BOTTOM, str(it.number)) for lap, it in named[:: self._stride]]

    @property
    def runners(self) -> list[Runner]:
        return [self._runner(seat, name) for seat, name in enumerate(self.names)]

    def track(self, seat: int) -> tuple[int | None, ...]:
        """Return the seat's points at each stage, with None where it was not playing."""
        return tuple(it.seats[seat].points if self._runs(lap, seat) else None for lap, it in enumerate(self.stages))

    def _runner(self, seat: int, name: str) -> Runner:
        count = len(self.told.seats)
        offset = (seat - (count - 1) / 2) * min(2, SPREAD / count)
        track = [(lap, points) for lap, points in enumerate(self.track(seat)) if points is not None]
        spots = {lap: Spot(self._x(lap), round(self._y(points) + offset, 1)) for lap, points in track}
        path = "".join(f"{'L' if lap - 1 in spots else 'M'}{spot.x} {spot.y}" for lap, spot in spots.items())
        marks = [spot for lap, spot in spots.items() if lap % self._stride == 0 or lap + 1 not in spots]
        return Runner(name, SHAPES[seat % len(SHAPES)], DASHES[seat % len(DASHES)], path, marks)

    def _runs(self, lap: int, seat: int) -> bool:
        """Return whether the seat was in the game at any time during this lap, which is one scene."""
        before, after = self.stages[max(lap - 1, 0)].seats, self.stages[lap].seats
        return seat < len(after) and (seat >= len(before) or "in" in (before[seat].status, after[seat].status))

    def _figure(self, lap: int, seat: int) -> str:
        if not self._runs(lap, seat):
            return ""
        who = self.stages[lap].seats[seat]
        return str(who.points) if who.status == "in" else f"{who.points}, {who.status_in_words}"

    @cached_property
    def _stride(self) -> int:
        return ceil(len(self.stages) / MOST_TICKS)

    @cached_property
    def _highest(self) -> int:
        return max([BLACKJACK, *(seat.points for stage in self.stages for seat in stage.seats)])

    def _x(self, lap: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * lap / (len(self.stages) - 1), 1)

    def _y(self, points: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * points / self._highest, 1)


def race_of(told: Chronicle) -> Race | None:
    """Return the race, or None for a night with nothing to chart."""
    race = Race(told)
    return race if told.has_scenes and len(race.stages) > 1 else None


def _points(seats: tuple[Sitter, ...]) -> dict[int, int]:
    return {number: seat.points for number, seat in enumerate(seats) if seat.points}


def _label(stage: Stage) -> str:
    if stage.number is None:
        return pgettext("the race's first stage", "Start")
    return _("{number} resumed").format(number=stage.number) if stage.resumed else str(stage.number)
