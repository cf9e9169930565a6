"""The part of a preview that says what a write would do to sheets, rights and standings."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from api.http.shapes import Answer
from sessions.services.corrections.dry_run import Consequences
from sessions.store.flags import Flag


class Difference(Answer):
    what: str
    before: str
    after: str


class SheetDifferences(Answer):
    """The changes to one sheet. `new` means that the write creates the character, and `gone` that it removes it."""

    player: str
    character: str
    changes: list[Difference]
    new: bool
    gone: bool


class RightDifference(Answer):
    """The right to create a character, gained or lost."""

    player: str
    gained: bool


class StandingDifferences(Answer):
    player: str
    changes: list[Difference]


class FlagAnswer(Answer):
    """A seat that was played with other stats than the character's sheet now gives for that night."""

    session: UUID
    title: str
    player: str
    character: str
    text: str


class ConsequencesAnswer(Answer):
    sheets: list[SheetDifferences]
    rights: list[RightDifference]
    standings: list[StandingDifferences]
    next_marshal: Difference | None
    new_players: list[str]
    flagged: list[FlagAnswer]
    unflagged: list[FlagAnswer]


def show_consequences(found: Consequences[Any]) -> ConsequencesAnswer:
    return ConsequencesAnswer.from_object(
        found, flagged=show_flags(found.flagged), unflagged=show_flags(found.unflagged)
    )


def show_flags(flags: Iterable[Flag]) -> list[FlagAnswer]:
    return [FlagAnswer.from_object(it, session=it.session_id, title=it.session) for it in flags]
