"""Draw text, boxes and suits on a PDF. Measures are in points, and y runs down from the top of the sheet."""

import unicodedata
from io import BytesIO

import fontpkg
import segno
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from engine.core.cards import Suit

PLAIN, BOLD, BLACK = "Lato", "LatoBold", "LatoBlack"  # English: the names of fonts
INK, FADED, RULE, DUST, RED, WHITE = "#251b11", "#5f4e37", "#b9a683", "#f3ead6", "#a81d14", "#ffffff"

_FONTS = [TTFont(name, fontpkg.path(PLAIN, weight)) for name, weight in ((PLAIN, 400), (BOLD, 700), (BLACK, 900))]
for _font in _FONTS:
    registerFont(_font)
_GLYPHS = frozenset.intersection(*(frozenset(font.face.charToGlyph) for font in _FONTS))

# The right half of each suit in a square from -1 to 1, y up: a starting point, then Bézier curves.
_STEM = ((0, 0), (0, 0, 0.02, -0.8, 0.36, -1), (0.36, -1, 0, -1, 0, -1))
SUIT_HALVES: dict[Suit, tuple[tuple[tuple[float, ...], ...], ...]] = {
    Suit.HEARTS: (((0, 0.5), (0.15, 1.1, 0.95, 1.05, 0.95, 0.38), (0.95, -0.1, 0.3, -0.45, 0, -1)),),
    Suit.DIAMONDS: (((0, 1), (0.2, 0.65, 0.5, 0.28, 0.78, 0), (0.5, -0.28, 0.2, -0.65, 0, -1)),),
    Suit.SPADES: (((0, 1), (0.3, 0.55, 0.9, 0.25, 0.9, -0.2), (0.9, -0.75, 0.15, -0.8, 0, -0.25)), _STEM),
    Suit.CLUBS: (((0, 0.4), (0.1, 0.2, 0.2, 0.1, 0.4, 0), (0.2, -0.3, 0.1, -0.3, 0, -0.3)), _STEM),
}
CLUB_LEAVES = ((0, 0.55), (-0.52, -0.2), (0.52, -0.2))


def lacking(text: str) -> list[str]:
    """Return each letter of the text that the font lacks, once."""
    return list(dict.fromkeys(letter for letter in visible(text) if ord(letter) not in _GLYPHS))


def _plainer(letter: str) -> str:
    """Spell out a sign that the font lacks with ones that it has, such as IV for the Roman numeral."""
    if ord(letter) in _GLYPHS:
        return letter
    plain = unicodedata.normalize("NFKC", letter)
    return plain if _GLYPHS.issuperset(map(ord, plain)) else letter


def visible(text: str) -> str:
    """Return the text on one line, without its invisible signs."""
    letters = " ".join("".join(map(_plainer, unicodedata.normalize("NFC", text))).split())
    # English: Cf is Unicode's category for invisible signs.
    return "".join(it for it in letters if unicodedata.category(it) != "Cf" and it != "\N{VARIATION SELECTOR-16}")


def _printable(text: str) -> str:
    """Replace each letter that the font lacks with "?". reportlab would drop it silently."""
    return "".join(letter if ord(letter) in _GLYPHS else "?" for letter in visible(text))


def _longest_start(text: str, font: str, size: float, width: float) -> str:
    for end, letter in enumerate(text):
        width -= stringWidth(letter, font, size)
        if width < 0:
            return text[:end]
    return text


def wrapped(text: str, font: str, size: float, width: float) -> list[str]:
    """Return the text as lines that fit the width. A word wider than a line is broken."""
    lines, rest = [], _printable(text)
    while rest:
        line = _longest_start(rest, font, size, width)
        if line != rest and rest[len(line)] != " ":
            line = line.rpartition(" ")[0] or line
        lines.append(line)
        rest = rest[len(line) :].lstrip()
    return lines


class Pen:
    """The drawing operations that the sheet needs, on a reportlab canvas."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        font: str = PLAIN,
        colour: str = INK,
        *,
        width: float | None = None,
        align: float = 0,
        spacing: float = 0,
    ) -> float:
        """Draw one line, cut to `width`, and return where it ends. `align` 0.5 centres it on x; 1 ends it there."""
        text = _printable(text)
        if width is not None and stringWidth(text, font, size) > width:
            text = _longest_start(text, font, size, width - size).rstrip() + "…"
        length = stringWidth(text, font, size) + spacing * len(text)
        self.canvas.saveState()  # Otherwise the letter spacing would apply to later text too.
        self.canvas.setFont(font, size)
        self.canvas.setFillColor(colour)
        self.canvas.drawString(x - length * align, -y, text, charSpace=spacing)
        self.canvas.restoreState()
        return x + length * (1 - align)

    def length(self, text: str, size: float) -> float:
        return stringWidth(text, PLAIN, size)

    def fitted(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        width: float,
        font: str = PLAIN,
        colour: str = FADED,
        align: float = 0,
    ) -> float:
        """Draw one line of our own, in smaller type if a language needs more than `width`. Return where it ends."""
        size = min(size, size * width / (stringWidth(text, font, size) or 1))
        return self.text(x, y, text, size, font, colour, align=align)

    def label(self, x: float, y: float, text: str, size: float = 8, colour: str = INK, align: float = 0) -> float:
        """Draw spaced capitals, and return the x of their end."""
        return self.text(x, y, text.upper(), size, BLACK, colour, align=align, spacing=size * 0.14)

    def paragraph(self, x: float, y: float, text: str, size: float, width: float, colour: str = FADED) -> None:
        """Draw text on two lines at most, in smaller type if it needs that."""
        while len(lines := wrapped(text, PLAIN, size, width)) > 2:
            size *= 0.97
        for number, line in enumerate(lines):
            self.text(x, y + number * size * 1.25, line, size, PLAIN, colour)

    def rule(self, x: float, y: float, width: float, colour: str = RULE, weight: float = 0.5) -> None:
        self._ink(colour, None, weight)
        self.canvas.line(x, -y, x + width, -y)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        edge: str = INK,
        fill: str | None = None,
        weight: float = 0.8,
        radius: float = 0,
    ) -> None:
        self._ink(edge, fill, weight)
        self.canvas.roundRect(x, -y - height, width, height, radius, fill=int(fill is not None))

    def tick_box(self, x: float, y: float, size: float, ticked: bool) -> None:
        self.box(x, y, size, size, fill=INK if ticked else WHITE, weight=1, radius=1.5)
        if ticked:
            self._ink(WHITE, None, size / 7)
            tick = self.canvas.beginPath()
            tick.moveTo(x + size * 0.22, -y - size * 0.52)
            tick.lineTo(x + size * 0.42, -y - size * 0.73)
            tick.lineTo(x + size * 0.79, -y - size * 0.27)
            self.canvas.drawPath(tick)

    def suit(self, x: float, y: float, radius: float, suit: Suit, colour: str | None = None) -> None:
        canvas = self.canvas
        canvas.saveState()
        canvas.translate(x, -y)
        canvas.scale(radius, radius)
        colour = colour or (RED if suit.is_red else INK)
        self._ink(colour, colour, 0.02)  # The outline hides the seam between the halves.
        canvas.setLineJoin(1)
        for _side in range(2):
            for start, *curves in SUIT_HALVES[suit]:
                half = canvas.beginPath()
                half.moveTo(*start)
                for curve in curves:
                    half.curveTo(*curve)
                half.close()
                canvas.drawPath(half, fill=1)
            canvas.scale(-1, 1)
        if suit is Suit.CLUBS:
            for across, up in CLUB_LEAVES:
                canvas.circle(across, up, 0.43, fill=1)
        canvas.restoreState()

    def picture(self, x: float, y: float, width: float, height: float, jpeg: bytes) -> None:
        self.canvas.drawImage(ImageReader(BytesIO(jpeg)), x, -y - height, width, height)

    def qr(self, x: float, y: float, size: float, link: str) -> None:
        matrix = segno.make_qr(link, error="m").matrix
        step, path = size / len(matrix), self.canvas.beginPath()
        for down, row in enumerate(matrix, 1):
            for across, dark in enumerate(row):
                if dark:
                    path.rect(x + across * step, -y - down * step, step, step)
        self.canvas.setFillColor("#000000")
        self.canvas.drawPath(path, stroke=0, fill=1)
        self.canvas.linkURL(link, (x, -y - size, x + size, -y), relative=1)

    def _ink(self, edge: str, fill: str | None, weight: float) -> None:
        self.canvas.setStrokeColor(edge)
        self.canvas.setLineWidth(weight)
        if fill:
            self.canvas.setFillColor(fill)
