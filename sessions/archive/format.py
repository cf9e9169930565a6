"""The archive's format. Saved files depend on it, so a change that would reject one needs a new version.

Moves and events are written as the API gives them. Parts refer to each other by numbers that are local to the file.
"""

import datetime
from collections.abc import Callable
from typing import Annotated, Literal, TypeVar

from django.utils.translation import gettext as _
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)

from characters.services import clean_sentence
from engine.core.cards import Card, Pile, Suit
from engine.core.events import AnyEvent, Ending, SceneKind
from engine.core.moves import MAX_TITLE, AnyMove, Text, Title
from engine.core.names import clean_name
from engine.core.refusals import Refusal

FORMAT = "fronteira-campaign"
VERSION = 1
MAX_FIGURE = 100_000  # above any total or count that a session can reach


def cleaned_by(clean: Callable[[str], str]) -> AfterValidator:
    """Return a validator that runs a service's own check of a text, and reports its refusal as that field's error."""

    def validate(text: str) -> str:
        try:
            return clean(text)
        except Refusal as refusal:
            raise ValueError(refusal.message) from None

    return AfterValidator(validate)


def _moment(moment: datetime.datetime) -> datetime.datetime:
    # At the very ends of the calendar a change of time zone overflows.
    if not 1900 <= moment.year < 9999:
        raise ValueError(_("A time lies between the years 1900 and 9998."))
    return moment


T = TypeVar("T")
Many = Annotated[list[T], Field(fail_fast=True)]
# A dict with sorted keys, since PostgreSQL's JSON does not keep their order.
Sorted = Annotated[dict[str, T], Field(max_length=20), AfterValidator(lambda found: dict(sorted(found.items())))]
Name = Annotated[str, cleaned_by(clean_name)]
Sentence = Annotated[str, cleaned_by(clean_sentence)]
Moment = Annotated[AwareDatetime, AfterValidator(_moment)]
Number = Annotated[int, Field(ge=0, le=10**9)]
Count = Annotated[int, Field(ge=0, le=9999)]
# A count that grows with the length of a session.
Figure = Annotated[int, Field(ge=0, le=MAX_FIGURE)]
# An adjustment can take away more wins or scars than can be typed in, so the lower limit is loose.
Change = Annotated[int, Field(ge=-(10**9), le=9999)]
# The length limit applied to the title as typed, and Unicode normalisation can triple that.
StoredTitle = Annotated[Text, Field(max_length=3 * MAX_TITLE)]
Stat = Annotated[int, Field(ge=0, le=4)]
StatChange = Annotated[int, Field(ge=-4, le=4)]
Edition = Literal["grim", "weird"]
_VALUES_OF_CORRECTIONS: dict[str, Callable[[str], object]] = {
    "faction": Suit,
    "paper_date": datetime.date.fromisoformat,
    "advance": Pile,
    "nights_taken": int,
}


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, ser_json_bytes="base64", val_json_bytes="base64")


class Campaign(Part):
    name: Name
    edition: Edition
    house_rules: Sorted[str]
    show_odds: bool = True
    way: Literal["score", "cards", "result", "app"] = "cards"
    # Any code is kept, since the file may come from a server that has more languages.
    language: Annotated[str, Field(pattern=r"^[a-z][a-z0-9@-]{1,15}$")] = "en"
    next_night: Moment | None = None


class Season(Part):
    name: Name
    starts: datetime.date


class Player(Part):
    id: Number
    name: Name


class Renaming(Part):
    old: Name
    new: Name
    at: Moment


class Character(Part):
    id: Number
    player: Number
    name: Name
    former_names: Many[Name]
    renamings: Many[Renaming]
    suit: Suit
    former_suits: Annotated[Many[Suit], Field(max_length=4)] = []
    story: Annotated[str, Field(max_length=10_000)]
    epitaph: Sentence = ""
    portrait: bytes | None
    created_at: Moment


class Stats(Part):
    suit: Suit
    carogna: Stat
    vendetta: Stat
    gun: bool
    rot: bool
    star: bool
    scarred: bool


class Legend(Stats):
    name: Name


class Seat(Part):
    """A player's seat, and what they held when the archive was made."""

    player: Number
    face: Card | None
    character: Number | None
    legend: Legend | None
    mismatch: Annotated[str, Field(max_length=1000)]  # in English, whoever exports it
    status: Literal["in", "out", "left"]
    wounds: Figure
    carogna: Count
    vendetta: Count
    marked_carogna: Count
    marked_vendetta: Count
    bounties: Annotated[tuple[Card, ...], Field(max_length=54)]
    gun: bool
    shrug: bool
    outlaw: Name | Literal[""] = ""
    scar_story: Sentence = ""

    @model_serializer(mode="wrap")
    def _without_what_is_untold(self, write: SerializerFunctionWrapHandler) -> dict[str, object]:
        """Leave out the last two keys where they are empty, so that a server from before them can read the file."""
        return {key: value for key, value in write(self).items() if value or key not in ("outlaw", "scar_story")}


class Hand(Part):
    seat: Count
    cards: Annotated[tuple[Card, ...], Field(min_length=1, max_length=99)]
    total: Count
    modifier: Annotated[int, Field(ge=-9999, le=9999)]
    stood: bool


class MarshalCard(Part):
    card: Card | None
    face_down: bool


class Scene(Part):
    """A scene that is still being played."""

    number: Figure
    kind: SceneKind
    title: Title
    blind: bool
    stage: Literal["difficulty", "before_deal", "deal", "turns", "reveal", "settle", "aftermath"]
    seats: Many[Count]
    marshal: Many[MarshalCard]
    tossed: bool
    hands: Many[Hand]


class Result(Part):
    """How the game ended. `winner` is a position among the seats, and `next_marshal` is a player's id."""

    ending: Ending
    winner: Count | None
    next_marshal: Number | None


class Move(Part):
    """A move and its events. If a correction copied it here, `origin` is the revision that first logged it."""

    move: AnyMove
    events: Many[AnyEvent]
    supplied: bool = False
    origin: Number | None = None


class Revision(Part):
    """A change to a session: the first `kept` of the earlier moves still stand, and `moves` follow them."""

    kind: Literal["started", "moves", "undo", "amend", "handover", "replay", "details", "void", "restore"]
    at: Moment
    kept: Number
    moves: Many[Move]
    # For each header that it changed, the old value and the new.
    headers: Sorted[tuple[Text, Text]] = {}
    reason: Text = ""


class SessionDetails(Part):
    id: Number
    log_id: Annotated[str, Field(max_length=200)]
    title: StoredTitle
    date: datetime.date
    order: Number
    marshal: Number | None
    edition: Edition
    house_rules: Sorted[str]
    deck: Literal["physical", "app"]
    created_at: Moment
    engine_version: Number
    voided: bool
    seats: Annotated[Many[Seat], Field(max_length=40)]
    cards_left: Count
    scene: Scene | None
    waiting: Scene | None
    result: Result | None


class Session(SessionDetails):
    revisions: Annotated[Many[Revision], Field(min_length=1)]


class Day(Part):
    """A point in time: on `date`, after the session with this `order`. An order of -1 is before the day's first."""

    date: datetime.date
    order: Annotated[int, Field(ge=-1, le=10**9)]


class Played(Part):
    kind: Literal["played"]
    won: bool
    out: bool
    out_scene: Title


class Founded(Stats):
    """A character's first sheet: created after a win, copied from paper, or written in a log."""

    kind: Literal["created", "opened", "written"]
    wins: Count
    scars: Count


class Advanced(Part):
    kind: Literal["advanced"]
    stat: Pile


class Adjusted(Part):
    kind: Literal["adjusted"]
    reason: Annotated[str, Field(max_length=500)]
    carogna: StatChange
    vendetta: StatChange
    wins: Change
    scars: Change
    gun: bool | None
    rot: bool | None
    star: bool | None
    scarred: bool | None


class Matched(Part):
    """What a paper sheet said when the character's sheet was matched to it."""

    kind: Literal["matched"]
    carogna: Stat
    vendetta: Stat
    gun: bool
    rot: bool
    star: bool
    wins: Count
    scars: Count
    scarred: bool
    advances_owed: Count


class Retired(Part):
    kind: Literal["retired"]
    returns_right: bool = False


class Entry(Part):
    """One fact in a player's ledger. It has either a session or a day."""

    player: Number
    character: Number | None
    session: Number | None
    day: Day | None
    entered_at: Moment
    fact: Annotated[Played | Founded | Advanced | Adjusted | Matched | Retired, Field(discriminator="kind")]


class Correction(Part):
    """A line on the page of changes. What `old` and `new` hold depends on its kind."""

    kind: Literal[
        "faction", "paper_date", "advance", "nights_taken", "legends_merged", "players_merged", "player_removed"
    ]
    character: Number | None
    subject: Name
    old: Name | Literal[""]
    new: Name | Literal[""]
    at: Moment

    @model_validator(mode="after")
    def _values_fit_the_kind(self) -> "Correction":
        for value in filter(None, (self.old, self.new)):
            _VALUES_OF_CORRECTIONS.get(self.kind, str)(value)
        return self
