"""The values from which the table is drawn. They hold nothing that the viewer may not see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.advancement import Marks
from engine.core.events import Place, Settled
from engine.core.legend import Legend
from engine.core.refusals import Refusal
from engine.core.ruleset import Ruleset
from engine.core.state import Game
from engine.legal.offers import Offer
from engine.odds.chances import Odds
from engine.rules.seating import deck_covers, starting_cards
from engine.rules.whereabouts import CardElsewhere
from engine.visibility.table_view import SceneView, SeatView, TableView
from engine.visibility.viewer import Viewer


@dataclass(frozen=True, kw_only=True)
class Shown:
    """What one viewer is shown of a session, with their legal moves. Every part of the table is drawn from this."""

    reader: Literal["member", "guest"] | None  # None for an onlooker
    viewer: Viewer
    keeps_record: bool  # may undo, and open any seat
    table: TableView
    legal_moves: Sequence[Offer]
    revision: int
    edition: str
    rules: Ruleset
    dealt: bool  # played with the app's deck
    voided: bool = False
    may_redo: bool = False
    takes_back: bool = False  # may undo their own score taps, if no others
    marshal: str = ""
    chairs: Sequence[int] = ()  # the seats' numbers in the order to draw them; empty means as they sat down
    outlaws: Mapping[int, str] = field(default_factory=dict)  # the names of the one-night outlaws, by seat
    tells_of: Sequence[int] = ()  # the seats whose outlaw the viewer may name, and whose scar they may tell

    @property
    def finished(self) -> bool:
        return self.table.status == "finished"

    @property
    def keeps_score(self) -> bool:
        return self.table.keeping == "score"


class Line(NamedTuple):
    """A sentence for the story, or a notice. `kind` is its CSS class: an event's type, say, or a message's level."""

    kind: str
    text: str
    by: str = ""  # who tapped it, if that is known


class Latest(NamedTuple):
    """The end of the story, newest first, and what the last revision means for the table.

    With real cards, `to_do` lists how to move them. With the app's deck, `news` lists what happened.
    """

    story: Sequence[Line]
    to_do: Sequence[str] = ()
    news: Sequence[Line] = ()


class Holder(NamedTuple):
    """Who else may have seen the face-down cards of a seat, or of the Marshal."""

    is_guest: bool  # a guest link to it works now
    devices: int  # how many browsers have ever used a guest link to it
    changed_hands: int  # how often its cards have passed to someone else


class Scarred(NamedTuple):
    """A seat whose legend the game scarred, and the sentence on how, if anyone has told it."""

    seat: int
    marks: Marks
    story: str = ""


@dataclass(frozen=True, kw_only=True)
class Ending:
    """How a game ended, and what that did to the sheets."""

    how: str
    winner: SeatView | None
    marks: Marks = field(default_factory=Marks)  # what the game did to the winner's career
    outlaw: str = ""  # the name under which the winner played a face card
    winner_has_account: bool = False
    may_claim: bool = False  # the reader may create the winner's character, or spend their advance
    prize_waits: bool = False  # the reader may claim that prize, and it is still unclaimed
    scarred: Sequence[Scarred] = ()
    short_start: str = ""  # what a freshly scarred legend sits down with
    next_marshal: str = ""


class Coaching(NamedTuple):
    """What the practice scene says after `step` of its `steps`. `points_at` is a CSS selector for what to tap next."""

    step: int
    steps: int
    text: str
    points_at: str = ""
    missed: bool = False  # the last tap was not the one asked for


@dataclass(frozen=True, kw_only=True)
class Overview:
    """What the page and the fragment show besides `Shown`. The sheets need none of it."""

    scene: SceneView | Settled | None  # the scene in play, or else the last one settled
    latest: Latest
    odds: Odds | None = None
    may_look: Sequence[int] = ()  # the Yankees who may still look at the top card
    spenders: Mapping[int, bool] = field(default_factory=dict)  # whether each seat that may still spend is done
    holders: Mapping[int | None, Holder] = field(default_factory=dict)  # by seat; None is the Marshal
    changes_of_hands: Sequence[str] = ()
    ending: Ending | None = None
    coaching: Coaching | None = None


class Refused(NamedTuple):
    """Why a tap was refused. If its card lies face up elsewhere, `places` says where, and move `amend` put it there."""

    code: str
    message: str
    places: Sequence[Place] = ()
    amend: int | None = None

    @classmethod
    def of(cls, refusal: Refusal) -> "Refused":
        """Return what a table with real cards is told of a refusal."""
        # `seen` holds only cards that lie face up.
        if isinstance(refusal, CardElsewhere) and refusal.seen:
            return cls(refusal.code, refusal.in_full, list(dict.fromkeys(lying.place for lying in refusal.seen)))
        return cls(refusal.code, refusal.message)


class Latecomer(NamedTuple):
    """A player who is not at the table. `legend` names their character, if the deck can cover its starting cards."""

    name: str
    legend: str = ""

    @classmethod
    def of(cls, name: str, legend: Legend | None, game: Game) -> "Latecomer":
        return cls(name, legend.name if legend and deck_covers(game, sum(starting_cards(legend))) else "")
