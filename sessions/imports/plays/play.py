"""A play of this game as another program logged it, whichever program that was."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from engine.core.names import folded
from engine.core.refusals import Refusal

MAX_PLAYS = 5_000
# English: the start of a play's id, which is stored as its session's.
BG_STATS, BOARDGAMEGEEK = "bgstats:", "bgg:"

_THIS_GAME = re.compile(r"(?:grim|weird)\W*front(?:ei|ie)ra|^fronteira\W*(?:$|grim|weird)")
_MARSHAL = re.compile(r"(?:the |il )?(?:marshall?|gm|dm|game ?master|master|narrat(?:or|ore))")
_BETWEEN_ROLES = re.compile(r"[/,;:]|role|team")


@dataclass(frozen=True)
class Participant:
    """Someone at a play. An anonymous one has no name."""

    name: str
    won: bool
    marshal: bool


@dataclass(frozen=True)
class Play:
    """`ids` are its ids in each program that knows it. It was played `times` times with this result."""

    ids: Sequence[str]
    when: datetime.datetime | None
    people: Sequence[Participant]
    comments: str
    counts: bool
    times: int = 1


@dataclass(frozen=True)
class PlayFile:
    """A file's plays of this game, in the order that they were logged, and its count of plays of other games."""

    plays: Sequence[Play]
    others: int


def check_plays(count: int) -> None:
    if count > MAX_PLAYS:
        message = _("A file can have at most {most} plays of this game.")
        raise Refusal("import_too_large", message.format(most=number_format(MAX_PLAYS, force_grouping=True)))


def is_this_game(name: str) -> bool:
    return "front" in name[:200].casefold() and bool(_THIS_GAME.search(folded(name[:200])))


def is_the_marshal(role: str) -> bool:
    """Return whether a player's role, team or colour says that they ran the game. It may list several roles."""
    return any(_MARSHAL.fullmatch(part.strip()) for part in _BETWEEN_ROLES.split(folded(role[:200])))


def read_time(text: str) -> datetime.datetime | None:
    """Return a date and time as the table's clock showed it. BoardGameGeek writes an unknown date as 0000-00-00."""
    try:
        return datetime.datetime.fromisoformat(text.strip()).replace(tzinfo=None)
    except ValueError:
        return None
