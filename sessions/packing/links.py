"""Put a text into a link's fragment, which a browser sends to no host, and take it out again."""

import base64
import zlib

from engine.core.language import gettext as _
from engine.core.refusals import Refusal
from engine.log.text import MAX_BYTES

CAMPAIGN_FRAGMENT = "#/campaign/"


def squeezed(text: str) -> str:
    # The slash keeps it from ending on a dash or an underscore, which a chat would take for punctuation.
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=") + "/"


def unsqueezed(letters: str) -> str:
    """Return the text of a fragment, or refuse one that is damaged or would be longer than a log may be."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(f"{letters.partition('/')[0]}=="), MAX_BYTES)
        if inflater.eof:
            return data.decode()
    except (ValueError, zlib.error):
        pass
    raise damaged()


def damaged() -> Refusal:
    return Refusal("bad_link", _("This link is cut short or damaged. Copy the whole of it, and try again."))
