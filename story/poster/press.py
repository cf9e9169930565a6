"""Draw text, shapes and playing cards on an image. Measures are in the finished poster's pixels."""

import math
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageDraw, ImageOps

from characters.printing.pen import CLUB_LEAVES, SUIT_HALVES
from engine.core.cards import Suit
from story.poster.lettering import LEADING, SLAB, Block, font

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

PAPER, CREAM, INK, FADED, RULE = "#efdfb9", "#fbf2da", "#251b11", "#5f4e37", "#bfa97c"
RED, BRASS = "#a02016", "#eab85a"
# Pillow does not smooth the edges of shapes, so everything is drawn this many times too large, and then reduced.
SCALE = 2


class Press:
    """A sheet, and the drawing operations that the poster needs. With no `ground` colour, the sheet is transparent."""

    def __init__(self, width: float, height: float, ground: str | None = None) -> None:
        self.image = Image.new("RGB" if ground else "RGBA", (round(width * SCALE), round(height * SCALE)), ground or 0)
        self._draw = ImageDraw.Draw(self.image)

    def write(self, x: float, top: float, block: Block, colour: str, align: float = 0.5) -> None:
        """Draw lines of text, centred on x. An `align` of 0 starts them there, and 1 ends them there."""
        face = font(block.face, block.size * SCALE)
        anchor = {0: "ls", 0.5: "ms", 1: "rs"}[align]
        for number, line in enumerate(block.lines):
            baseline = top + block.size * (number * LEADING + 0.94)
            self._draw.text((x * SCALE, baseline * SCALE), line, colour, face, anchor)

    def word(self, x: float, middle: float, text: str, size: float, colour: str, align: float = 0.5) -> None:
        """Draw a figure or a word of our own in the slab typeface."""
        block = Block([text], SLAB, size)
        self.write(x, middle - block.height / 2, block, colour, align)

    def box(
        self, box: Box, fill: str | None = None, edge: str | None = None, weight: int = 1, radius: float = 0
    ) -> None:
        self._draw.rounded_rectangle([it * SCALE for it in box], radius * SCALE, fill, edge, weight * SCALE)

    def line(self, points: Iterable[Point], colour: str, weight: float) -> None:
        self._draw.line(_scaled(points), colour, round(weight * SCALE), joint="curve")

    def dots(self, points: Iterable[Point], colour: str, radius: float = 1.3) -> None:
        """Draw a dotted line."""
        for (x, y), (to_x, to_y) in pairwise(points):
            count = round(math.dist((x, y), (to_x, to_y)) / 8)
            for dot in range(count):
                self.disc(x + (to_x - x) * dot / count, y + (to_y - y) * dot / count, radius, colour)

    def shape(self, points: Iterable[Point], colour: str) -> None:
        self._draw.polygon(_scaled(points), colour)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self._draw.circle((x * SCALE, y * SCALE), radius * SCALE, colour)

    def star(self, x: float, y: float, radius: float, colour: str, tips: int = 5, waist: float = 0.42) -> None:
        reaches = [radius, radius * waist] * tips
        self.shape((towards(x, y, reach, corner / tips / 2) for corner, reach in enumerate(reaches)), colour)

    def suit(self, x: float, y: float, radius: float, suit: Suit) -> None:
        colour = colour_of(suit)
        for half in SUIT_HALVES[suit]:
            outline = list(_flattened(half))
            for side in (radius, -radius):
                self.shape(((x + across * side, y - up * radius) for across, up in outline), colour)
        for across, up in CLUB_LEAVES if suit is Suit.CLUBS else ():
            self.disc(x + across * radius, y - up * radius, radius * 0.43, colour)

    def photograph(self, box: Box, jpeg: bytes) -> None:
        """Fill the box with a picture, in the browns of an old print."""
        left, top, right, bottom = (round(it * SCALE) for it in box)
        grey = ImageOps.fit(Image.open(BytesIO(jpeg)).convert("L"), (right - left, bottom - top), centering=(0.5, 0.3))
        self.image.paste(ImageOps.colorize(ImageOps.autocontrast(grey, 1), INK, CREAM, "#9a7b4f"), (left, top))

    def lay(self, other: "Press", x: float, y: float, degrees: float = 0) -> None:
        """Lay another sheet on this one, with its middle at (x, y), turned anticlockwise."""
        image = other.image.rotate(degrees, Image.Resampling.BILINEAR, expand=True)
        corner = round(x * SCALE - image.width / 2), round(y * SCALE - image.height / 2)
        self.image.paste(image.convert("RGB"), corner, image if image.has_transparency_data else None)


def colour_of(suit: Suit | None) -> str:
    return RED if suit and suit.is_red else INK


def towards(x: float, y: float, distance: float, turn: float) -> Point:
    """Return the point at this distance from (x, y). `turn` is the share of a full turn, clockwise from straight up."""
    return x + distance * math.sin(turn * math.tau), y - distance * math.cos(turn * math.tau)


def _scaled(points: Iterable[Point]) -> list[Point]:
    return [(x * SCALE, y * SCALE) for x, y in points]


def _flattened(path: Sequence[Sequence[float]]) -> Iterator[Point]:
    """Yield points along a path that is a starting point and then Bézier curves."""
    for before, curve in pairwise(path):
        xs, ys = (before[-2], *curve[::2]), (before[-1], *curve[1::2])
        for t in (step / 20 for step in range(21)):
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
            x, y = (sum(weight * it for weight, it in zip(weights, axis, strict=True)) for axis in (xs, ys))
            yield x, y
