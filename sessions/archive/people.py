"""Checking an archive's portraits and ledgers, and turning ledger entries into rows."""

from collections import Counter
from dataclasses import asdict, dataclass
from io import BytesIO
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from characters.models import FOUNDED_BY_A_NIGHT, Kind
from engine.advancement import Night
from sessions.archive import format as fmt
from sessions.archive.reading import grouped, require, too_large
from sessions.archive.rows import Cast, Row, SessionRows

MAX_PORTRAIT_SIDE = 2000
MAX_CHARACTERS_EACH = 500
# A player's whole ledger is held in memory to compute their sheets. Each scar counts as an entry.
MAX_LEDGER_EACH = 100_000

_NEEDS_A_NIGHT = (Kind.PLAYED, Kind.CREATED, Kind.WRITTEN, Kind.ADVANCED)


def check_portrait(image: bytes) -> None:
    """Check that this is a whole JPEG. It is stored unchanged, since encoding it again would lose quality."""
    from PIL import Image  # Imported late to keep an idle server's memory small.

    try:
        with Image.open(BytesIO(image), formats=["JPEG"]) as picture:
            if sound := max(picture.size) <= MAX_PORTRAIT_SIDE:
                picture.load()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        sound = False
    require(
        sound,
        gettext_noop("Its portrait is not a whole JPEG of at most {limit} pixels a side."),
        limit=grouped(MAX_PORTRAIT_SIDE),
    )


@dataclass(frozen=True, slots=True)
class Sitting:
    """A seat's result, which the player's ledger entry must match."""

    character_id: UUID | None
    won: bool
    out: bool


class Ledgers:
    """Checks each entry against the sessions, and at the end that none is missing."""

    def __init__(self, cast: Cast, *, limited: bool) -> None:
        self.cast, self.limited = cast, limited
        self.nights: dict[int, Night] = {}
        self._expected: dict[tuple[UUID, UUID], Sitting] = {}
        self._seen: set[tuple[int, int | None, str]] = set()
        self._voided: set[int] = set()
        self._founded: set[int | None] = set()
        self._lengths: Counter[int] = Counter()

    def expect(self, number: int, rows: SessionRows) -> None:
        """Remember a session, and the ledger entries that its result requires."""
        require(number not in self.nights, gettext_noop("Two sessions have the id {id}."), id=number)
        session = rows.session
        self.nights[number] = Night(session["id"], session["date"], session["order"], session["title"])
        if session["voided"]:
            self._voided.add(number)
        elif session["ending"]:
            for seat in rows.seats:
                sitting = Sitting(seat["character_id"], seat["won"], seat["out"])
                self._expected[session["id"], seat["player_id"]] = sitting

    def row_of(self, entry: fmt.Entry) -> Row:
        """Check an entry, and return its row."""
        fact = entry.fact
        row: Row = self._when(entry) | {
            "player_id": self.cast.player(entry.player).pk,
            "character_id": self.cast.character_id(entry.character, entry.player),
            "kind": fact.kind,
            "details": fact.model_dump(mode="json", exclude={"kind"}, exclude_defaults=True),
            "entered_at": entry.entered_at,
        }
        if isinstance(fact, fmt.Played):
            sitting = self._expected.pop((row["session_id"], row["player_id"]), None)
            require(
                sitting == Sitting(row["character_id"], fact.won, fact.out),
                gettext_noop("Its session tells another result."),
            )
        else:
            require(entry.character is not None, gettext_noop("It names no character."))
            if entry.session is not None:
                key = (entry.session, entry.character, fact.kind)
                require(key not in self._seen, gettext_noop("It is there twice."))
                self._seen.add(key)
        if isinstance(fact, fmt.Founded):
            self._founded.add(entry.character)
        if fact.kind in FOUNDED_BY_A_NIGHT and entry.session in self._voided:
            row["details"]["voided"] = True
        self._lengths[entry.player] += 1 + max(getattr(fact, "scars", 0), 0)
        if self._lengths[entry.player] > MAX_LEDGER_EACH and self.limited:
            message = _("A player's ledger holds at most {limit} entries and scars.")
            raise too_large(message.format(limit=grouped(MAX_LEDGER_EACH)))
        return row

    def check_whole(self) -> None:
        """Check that every result has its entry, and every character a first sheet."""
        require(not self._expected, gettext_noop("A finished session is missing from a player's ledger."))
        for number, character in self.cast.characters.items():
            require(number in self._founded, gettext_noop("{character} has no first sheet."), character=character)

    def _when(self, entry: fmt.Entry) -> Row:
        owed_on_paper = isinstance(entry.fact, fmt.Advanced) and entry.day and entry.session is None
        if owed_on_paper or entry.fact.kind not in _NEEDS_A_NIGHT:
            require(entry.day and entry.session is None, gettext_noop("It needs a day, and no session."))
            return dict(entry.day or {})
        require(
            entry.session in self.nights and not entry.day,
            gettext_noop("It needs one of the archive's sessions, and no day."),
        )
        return asdict(self.nights[entry.session or 0])
