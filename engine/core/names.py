"""Clean, compare and sort the names that people type."""

import re
import unicodedata

from engine.core.language import gettext as _
from engine.core.refusals import Refusal

MAX_NAME = 80

# Unicode does not count a stroke as an accent, but people do.
_STROKES = str.maketrans("øłđħı", "oldhi")
_SPELT_OUT = str.maketrans({"æ": "ae", "œ": "oe", "ð": "d", "þ": "th"})


def clean_name(text: str) -> str:
    """Return the name with composed accents and single spaces, or raise a Refusal."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name:
        raise Refusal("bad_name", _("A name cannot be empty."))
    if len(name) > MAX_NAME:
        message = _("“{name}…” is too long: a name has at most {most} characters.")
        raise Refusal("name_too_long", message.format(name=name[:20], most=MAX_NAME))
    if not is_plain(name):
        raise Refusal("bad_name", _("A name cannot hold control characters."))
    return name


def is_plain(text: str) -> bool:
    """Return whether the text has no control character and no lone surrogate."""
    # English: Unicode's codes
    return text.isprintable() or not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text)


def split_names(text: str) -> list[str]:
    """Return the names that were typed one to a line, or with commas between them."""
    return [name for name in re.split(r"[\r\n,]", text) if name.strip()]


def name_key(name: str) -> str:
    """Return a key for comparing names, which ignores letter case and the shape of an apostrophe."""
    return unicodedata.normalize("NFC", name.casefold()).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def folded(text: str) -> str:
    """Return the text on one line, without case or accents."""
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return " ".join(name_key(bare).translate(_STROKES).split())


def sort_key(name: str) -> str:
    """Return a key that sorts names word by word, with "Álvaro" among the As and "de Silva" among the Ds."""
    # The name itself breaks ties. A tab sorts before a space, so that "Ash" comes before "Ash Lee".
    return f"{folded(name).translate(_SPELT_OUT)}\t{name}"
