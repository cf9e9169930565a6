"""The reader's word for each of the game's codes: suits, ranks, kinds of scene, outcomes, unlocks and statuses."""

from engine.core.cards import Card, Rank, Suit
from engine.core.events import Outcome, SceneKind
from engine.core.language import gettext as _
from engine.core.language import gettext_noop, pgettext

SPOKEN = {
    Rank.ACE: gettext_noop("Ace"),
    Rank.JACK: gettext_noop("Jack"),
    Rank.QUEEN: gettext_noop("Queen"),
    Rank.KING: gettext_noop("King"),
}
OUTCOMES = {
    "passed": gettext_noop("passes"),
    "failed": gettext_noop("fails"),
    "bust": gettext_noop("busts"),
    "won": gettext_noop("wins"),
    "lost": gettext_noop("loses"),
}

_SUITS = {
    Suit.CLUBS: gettext_noop("clubs"),
    Suit.DIAMONDS: gettext_noop("diamonds"),
    Suit.HEARTS: gettext_noop("hearts"),
    Suit.SPADES: gettext_noop("spades"),
}
_SCENES = {
    "test": gettext_noop("test"),
    "shootout": gettext_noop("shootout"),
    "duel": gettext_noop("duel"),
    "gun": gettext_noop("Gun duel"),
    "sudden_death": gettext_noop("sudden death"),
}
_BLIND_SCENES = {"test": gettext_noop("Blind test"), "shootout": gettext_noop("Blind shootout")}
_UNLOCKS = {"gun": gettext_noop("Gun"), "rot": gettext_noop("Rot"), "star": gettext_noop("Star")}
_THE_UNLOCKS = {"gun": gettext_noop("the Gun"), "rot": gettext_noop("the Rot"), "star": gettext_noop("the Star")}


def suit_name(suit: Suit | str) -> str:
    """Return a suit's name, such as "hearts"."""
    return _(_SUITS[Suit(suit)])


def rank_name(rank: Rank) -> str:
    """Return a rank as it is said aloud, such as "7", "Queen" or "the red Joker"."""
    return _(SPOKEN[rank]) if rank in SPOKEN else str(Card(rank))


def spoken_card(card: Card) -> str:
    """Return a card as it is said aloud, such as "Queen of hearts"."""
    rank = rank_name(card.rank)
    return _("{rank} of {suit}").format(rank=rank, suit=suit_name(card.suit)) if card.suit else rank


def scene_name(kind: SceneKind, *, blind: bool) -> str:
    """Return the name of a kind of scene, such as "Blind test". It is in Grim's terms: pass it to `in_edition`."""
    return _((_SCENES | _BLIND_SCENES if blind else _SCENES)[kind])


def outcome_name(outcome: Outcome) -> str:
    """Return how a hand ended, such as "passed", for a label or a table's cell."""
    return {
        "passed": pgettext("outcome", "passed"),
        "failed": pgettext("outcome", "failed"),
        "bust": pgettext("outcome", "bust"),
        "won": pgettext("outcome", "won"),
        "lost": pgettext("outcome", "lost"),
    }[outcome]


def unlock_name(unlock: str, *, article: bool = False) -> str:
    """Return the name of "gun", "rot" or "star", such as "Gun", or with its article "the Gun"."""
    return _((_THE_UNLOCKS if article else _UNLOCKS)[unlock])


def status_name(status: str) -> str:
    """Return the word for a seat's status: "in", "out" or "left"."""
    return {
        "in": pgettext("seat's status", "in"),
        "out": pgettext("seat's status", "out"),
        "left": pgettext("seat's status", "left"),
    }[status]
