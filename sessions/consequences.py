"""What a write would do to a campaign, found by making it and taking it back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar
from uuid import UUID

from django.db import transaction

from campaign.locking import locked
from campaign.models import Campaign
from characters.selectors import careers_of
from engine.advancement import Career, Sheet
from engine.cards import Pile
from engine.words import counted, in_edition
from sessions import hall
from sessions.flags import Flag, flags_in
from sessions.selectors import next_marshal

T = TypeVar("T")


class Change(NamedTuple):
    what: str
    before: str
    after: str


@dataclass(frozen=True)
class SheetChange:
    """In the campaign's own words. A `new` sheet has nothing before, and one that is `gone` nothing after."""

    player: str
    character: str
    changes: list[Change]
    new: bool = False
    gone: bool = False


class RightChange(NamedTuple):
    """The right to create a character."""

    player: str
    gained: bool


class StandingChange(NamedTuple):
    player: str
    changes: list[Change]


@dataclass(frozen=True)
class Consequences(Generic[T]):
    """`result` is what the write returned. Any row in it may no longer exist: read what you need inside the write."""

    result: T
    sheets: list[SheetChange]
    rights: list[RightChange]
    standings: list[StandingChange]
    next_marshal: Change | None
    new_players: list[str]
    flagged: list[Flag]
    unflagged: list[Flag]


def rehearse(campaign: Campaign, write: Callable[[], T]) -> Consequences[T]:
    """Run `write`, which checks permissions and may raise, and roll it back with all that waited for its commit."""
    with locked(campaign.pk):
        before = _Snapshot(campaign)
        result = write()
        after = _Snapshot(campaign)
        transaction.set_rollback(True)
    return Consequences(
        result,
        sheets=list(_sheet_changes(before, after, campaign.edition)),
        rights=[
            RightChange(name, gained=pk in after.founders)
            for pk, name in after.players.items()
            if (pk in before.founders) != (pk in after.founders)
        ],
        standings=[
            StandingChange(name, changes)
            for pk, name in after.players.items()
            if (changes := _changes(before.standing(pk), after.standing(pk)))
        ],
        next_marshal=None if before.marshal == after.marshal else Change("Next Marshal", before.marshal, after.marshal),
        new_players=[name for pk, name in after.players.items() if pk not in before.players],
        flagged=[flag for key, flag in after.flags.items() if _text(before.flags.get(key)) != flag.text],
        unflagged=[flag for key, flag in before.flags.items() if key not in after.flags],
    )


class _Snapshot:
    def __init__(self, campaign: Campaign) -> None:
        players = list(campaign.players.all())
        self.players = {player.pk: player.name for player in players}
        careers: dict[UUID, Career] = careers_of(players)
        self.sheets = {(pk, it.character_id): it for pk, career in careers.items() for it in career.sheets if it.since}
        self.founders = {pk for pk, career in careers.items() if career.may_create_character}
        self._standings = {row.player.pk: row for row in hall.standings(campaign)}
        self.marshal = str(next_marshal(campaign) or "nobody")
        self.flags = {(flag.session_id, flag.player): flag for flag in flags_in(campaign)}

    def standing(self, player_id: UUID) -> dict[str, str]:
        row = self._standings.get(player_id)
        figures = (row.games, row.wins, row.outs, row.marshalled) if row else (0, 0, 0, 0)
        return dict(zip(("games", "wins", "times put out", "nights as Marshal"), map(str, figures), strict=True))


def _text(flag: Flag | None) -> str:
    return flag.text if flag else ""


def _sheet_changes(before: _Snapshot, after: _Snapshot, edition: str) -> Iterator[SheetChange]:
    players = before.players | after.players
    for key, sheet in (before.sheets | after.sheets).items():
        old, new = before.sheets.get(key), after.sheets.get(key)
        if changes := _changes(_read(old, edition), _read(new, edition)):
            yield SheetChange(players[key[0]], sheet.name, changes, new=old is None, gone=new is None)


def _read(sheet: Sheet | None, edition: str) -> dict[str, str]:
    if sheet is None:
        return {}
    read = {"faction": sheet.suit.faction} | {stat.title(): str(sheet.stat(stat)) for stat in Pile}
    read |= {"wins": str(sheet.wins), "scars": str(len(sheet.scars))}
    read |= {f"the {name}": "unlocked" if held else "locked" for name, held in sheet.unlocks.items()}
    read |= {
        "owed": counted(sheet.advances_owed, "advance") if sheet.advances_owed else "no advance",
        "next game": "starts short" if sheet.scarred else "starts in full",
        "founding win": "no longer counts" if sheet.flagged else "stands",
    }
    return {in_edition(what, edition): in_edition(value, edition) for what, value in read.items()}


_GOES_WITHOUT_SAYING = ("locked", "no advance", "starts in full", "stands")


def _changes(before: dict[str, str], after: dict[str, str]) -> list[Change]:
    changes = (Change(what, before.get(what, ""), after.get(what, "")) for what in before | after)
    return [it for it in changes if it.before != it.after and it.before + it.after not in _GOES_WITHOUT_SAYING]
