"""The pocket's records, in memory. The page's script loads them from the browser, and writes back what has changed."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar, cast
from uuid import UUID

from pydantic import ValidationError

from sessions.packing.campaign import Packed
from sessions.pocket.records import Moves, Night, SavedCampaign

Record = TypeVar("Record", bound=Packed)

_PREFIXES: dict[type[Packed], str] = {Night: "night", Moves: "moves", SavedCampaign: "campaign"}


class Missing(LookupError):
    """Raised for a record that has been removed, perhaps in another tab, or that this build cannot read."""


class Store:
    def __init__(self, stored: Mapping[str, str]) -> None:
        self._stored = dict(stored)
        self._read: dict[str, Packed] = {}
        self._changes: dict[str, str | None] = {}

    def get(self, kind: type[Record], record_id: str | UUID) -> Record:
        key = _key(kind, record_id)
        if key not in self._read:
            try:
                self._read[key] = kind.model_validate_json(self._stored[key])
            except (KeyError, ValidationError):
                raise Missing(key) from None
        return cast(Record, self._read[key])

    def find(self, kind: type[Record], record_id: str | UUID | None) -> Record | None:
        with suppress(Missing):
            return None if record_id is None else self.get(kind, record_id)
        return None

    def put(self, record_id: str | UUID, record: Packed) -> None:
        key = _key(type(record), record_id)
        self._read[key] = record
        self._stored[key] = self._changes[key] = record.model_dump_json()

    def change(self, kind: type[Record], record_id: str | UUID, **fields: object) -> Record:
        record = self.get(kind, record_id).model_copy(update=fields)
        self.put(record_id, record)
        return record

    def remove(self, kind: type[Packed], record_id: str | UUID) -> None:
        key = _key(kind, record_id)
        self._stored.pop(key, None)
        self._read.pop(key, None)
        self._changes[key] = None

    def nights(self) -> list[Night]:
        """Return every night, in the order played."""
        return sorted(self._all(Night), key=lambda night: (night.date, night.started_at))

    def nights_of(self, campaign_id: UUID | None) -> list[Night]:
        return [night for night in self.nights() if night.campaign == campaign_id]

    def campaigns(self) -> list[SavedCampaign]:
        return sorted(self._all(SavedCampaign), key=lambda saved: saved.campaign.name)

    @property
    def unreadable(self) -> int:
        """How many nights this build cannot read, as when a newer one has stored them. They are left as they are."""
        return len(self._ids(Night)) - len(self._all(Night))

    def take_changes(self) -> dict[str, str | None]:
        """Return what has been put since the last call, with None for what has been removed."""
        changes, self._changes = self._changes, {}
        return changes

    def _all(self, kind: type[Record]) -> list[Record]:
        return list(filter(None, (self.find(kind, record_id) for record_id in self._ids(kind))))

    def _ids(self, kind: type[Packed]) -> list[str]:
        prefix = _key(kind, "")
        return [key.removeprefix(prefix) for key in self._stored if key.startswith(prefix)]


def _key(kind: type[Packed], record_id: str | UUID) -> str:
    return f"{_PREFIXES[kind]}:{record_id}"
