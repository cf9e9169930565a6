"""The icon for a phone's home screen: the card of static/fronteira/icon.svg, on the table's dark ground."""

import io
import math

from PIL import Image, ImageDraw

GROUND, CARD, STAR = "#17120e", "#f6edd9", "#a81d14"
SIZES = (192, 512)
_DRAWN_AT = 2048  # Pillow does not smooth a shape's edge, but shrinking does.


def icon(size: int) -> bytes:
    """Return a square PNG. The card stays inside the circle that Android may cut it to."""
    image, middle = Image.new("RGB", (_DRAWN_AT, _DRAWN_AT), GROUND), _DRAWN_AT / 2
    draw, (wide, high) = ImageDraw.Draw(image), (0.22 * _DRAWN_AT, 0.3 * _DRAWN_AT)
    draw.rounded_rectangle((middle - wide, middle - high, middle + wide, middle + high), 0.05 * _DRAWN_AT, CARD)
    corners = [(step * math.pi / 5, wide * (0.34 if step % 2 else 0.76)) for step in range(10)]
    draw.polygon([(middle + far * math.sin(angle), middle - far * math.cos(angle)) for angle, far in corners], STAR)
    written = io.BytesIO()
    image.resize((size, size), Image.Resampling.LANCZOS).save(written, "PNG")
    return written.getvalue()
