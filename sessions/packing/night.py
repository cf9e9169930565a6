"""A night on its way to a campaign, which is its log with a label in a comment, and the campaign's reply."""

import datetime
import re
from typing import Annotated, Literal
from uuid import UUID

from django.utils.text import slugify
from pydantic import AwareDatetime, Field, ValidationError

from engine.log.text import split_lines
from sessions.packing.campaign import Packed

COPY_LENGTH = 12
_LABEL = re.compile(r"\s*#\s*pocket\s+(\{.*)")
_Count = Annotated[int, Field(ge=0, lt=2**31)]

Side = Literal["pocket", "campaign"]


class Label(Packed):
    """Which copy of a night this is, and how far it has got. Each change to the copy raises its version."""

    id: Annotated[str, Field(pattern=rf"^[0-9a-f]{{{COPY_LENGTH}}}$")]
    version: _Count
    carried_at: _Count | None = None  # the session's revision, if the game began on the server
    started_at: AwareDatetime | None = None  # otherwise when it began, for its place among the games of its day
    details_at: _Count | None = None  # the last version that changed its title or date
    players: dict[str, str] = Field(default={})  # each one's key, by the name that the log has


def labelled(log: str, label: Label) -> str:
    return f"{log}\n# pocket {label.model_dump_json(exclude_defaults=True)}\n"  # English: the log format


def label_in(log: str) -> Label | None:
    """Return a log's label. A log without one that can be read is compared with the campaign's game line by line."""
    found = next(filter(None, map(_LABEL.match, reversed(split_lines(log)))), None)
    try:
        return Label.model_validate_json(found[1]) if found else None
    except ValidationError:
        return None


def file_stem(date: datetime.date, title: str) -> str:
    """Return the name, less its extension, of a file about a night."""
    return slugify(f"{date} {title[:60]}", allow_unicode=True)


class SideBySide(Packed):
    """Something that has changed in the campaign, with what each side has, in the reader's language."""

    what: str
    pocket: list[str]
    campaign: list[str]


class NightChoice(Packed):
    side: Side
    label: str
    effect: str


class NightQuestion(Packed):
    """To answer, send the night again with a `choice`, and with `seen` to show which differences it is about."""

    differences: list[SideBySide]
    choices: list[NightChoice]
    seen: str


class NightReply(Packed):
    """`left_out` means that the campaign's game was chosen. With `question` nothing has been stored."""

    outcome: Literal["added", "updated", "already_there", "left_out", "question"]
    session: UUID | None
    question: NightQuestion | None = None
    warnings: list[str] = Field(default=[])
