"""What the table needs from the site that serves it: addresses, and the frame of the page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString

# What the page loads. `Frame.static` has the address of each, under the same key.
PAGE_FILES = {
    "icon": "fronteira/icon.svg",
    "site_css": "fronteira/site.css",
    "form_key_js": "fronteira/form-key.js",
    "table_css": "fronteira/table.css",
    "seats_css": "fronteira/table-seats.css",
    "shared_css": "fronteira/table-shared.css",
    "odds_css": "fronteira/odds.css",
    "dock_css": "fronteira/table-dock.css",
    "dealt_css": "fronteira/table-dealt.css",
    "guide_css": "fronteira/table-guide.css",
    "ideas_css": "fronteira/ideas.css",
    "you_js": "fronteira/table/you.js",
    "practice_js": "fronteira/table/practice.js",
    "logging_js": "fronteira/table/logging.js",
    "picking_js": "fronteira/table/picking.js",
    "watching_js": "fronteira/table/watching.js",
}
ENDING_CSS = "fronteira/last-screen.css"


@dataclass(frozen=True, kw_only=True)
class Links:
    """The addresses that the table leads to."""

    table: str  # its sheets, its shared screen and its taps are at paths below this
    rules: str  # in the session's edition
    moves: str = ""
    fix: str = ""
    phones: str = ""
    practice: str = ""  # only the sheets need it
    preparation: str = ""  # only for whoever runs the story
    previously: str = ""  # only for the shared screen
    watch: str = ""  # the campaign's share link, for someone who came by it
    night: str = ""  # only in the pocket table: the page that has the log, and sends it
    amend: str = ""  # only for a refused tap that points to a move to amend

    # Only a finished game needs these.
    ending_css: str = ""
    chronicle: str = ""
    poster: str = ""
    play_again: str = ""
    create_character: str = ""
    character: str = ""
    advance: str = ""


@dataclass(frozen=True, kw_only=True)
class Switch:
    """The form that changes the reader's language."""

    address: str  # where it is posted
    back: str  # the page to come back to
    languages: Sequence[tuple[str, str]]  # each one's code, and its name for itself


@dataclass(frozen=True, kw_only=True)
class Frame:
    """The parts of the page that stay as they are while the game goes on."""

    title: str  # of the browser's tab
    heading: str
    address: str  # the page's own; its fragment is at "now/" below this
    static: Mapping[str, str]
    htmx: SafeString  # the script element that loads htmx
    light: bool = False  # the theme
    back: str = ""
    stream: str = ""  # empty at a table that no other phone can change
    sign_in: str = ""
    queue: str = ""  # the key under which the browser stores unsent taps
    csrf_cookie: str = ""
    switch: Switch | None = None  # for an onlooker, who has no More button
