"""QR codes, for getting a link from one screen to another."""

import segno
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from engine.core.language import gettext as _

MOST_IN_A_QR_CODE = 2953  # bytes, with the least redundancy


def qr_svg(text: str, *, error: str = "m") -> SafeString:
    """Return inline SVG that is black on white in either theme, since many cameras cannot read white on black."""
    svg = segno.make_qr(text, error=error).svg_inline(dark="#000", light="#fff", omitsize=True)
    html = '<span class="qr" role="img" aria-label="{}">{}</span>'  # English: markup
    return format_html(html, _("The link as a QR code"), mark_safe(svg))


def qr_if_it_fits(text: str) -> SafeString | None:
    """Return the QR code of a long link, or None if no code can hold it."""
    return qr_svg(text, error="l") if len(text.encode()) <= MOST_IN_A_QR_CODE else None
