"""The 54 cards, and the two face-down piles that a player keeps."""

from collections import Counter
from enum import StrEnum
from typing import Any, NamedTuple

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

from engine.core.language import gettext as _

DECK_SIZE = 54


class Suit(StrEnum):
    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"

    @property
    def letter(self) -> str:
        return self[0].upper()

    @property
    def symbol(self) -> str:
        return {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}[self]

    @property
    def is_red(self) -> bool:
        return self in (Suit.HEARTS, Suit.DIAMONDS)

    @property
    def faction(self) -> str:
        return {"clubs": "Paisà", "diamonds": "Criollo", "hearts": "Yankee", "spades": "Chichimeca"}[self]


class Pile(StrEnum):
    """A face-down pile, and the stat of a persistent character that fills it."""

    CAROGNA = "carogna"
    VENDETTA = "vendetta"

    @property
    def other(self) -> "Pile":
        return Pile.VENDETTA if self is Pile.CAROGNA else Pile.CAROGNA


class Rank(StrEnum):
    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    RED_JOKER = "RJ"
    BLACK_JOKER = "BJ"


# A Joker belongs to the pile that it grants a card to.
JOKER_PILES = {Rank.RED_JOKER: Pile.CAROGNA, Rank.BLACK_JOKER: Pile.VENDETTA}
FACES = (Rank.JACK, Rank.QUEEN, Rank.KING)
_VALUES = dict(zip(Rank, (11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 0, 0), strict=True))


class Card(NamedTuple):
    """A card as someone named it. The suit is None for a Joker, or if nobody gave the suit."""

    rank: Rank
    suit: Suit | None = None

    @staticmethod
    def parse(text: str) -> "Card":
        """Return the card spelled as "10h", "T♥", "A" or "RJ". Anything else raises ValueError."""
        try:
            return _SPELLINGS[text.upper()]
        except KeyError:
            message = _("“{text}” is not a card. Write one like 7H, 10S, Q or RJ.")
            raise ValueError(message.format(text=text[:20])) from None

    @property
    def value(self) -> int:
        """Its face value, with an Ace at 11 and a Joker at 0."""
        return _VALUES[self.rank]

    @property
    def is_joker(self) -> bool:
        return self.rank in JOKER_PILES

    @property
    def is_exact(self) -> bool:
        """Whether this names one card of the 54."""
        return self.suit is not None or self.rank in JOKER_PILES

    @property
    def code(self) -> str:
        """The card as a log or the API spells it, such as "10H"."""
        return _CODES[self]

    def __str__(self) -> str:
        if self.is_joker:
            return _("the red Joker") if self.rank is Rank.RED_JOKER else _("the black Joker")
        return self.rank + self.suit.symbol if self.suit else self.rank.value

    def could_be(self, other: "Card") -> bool:
        """Return whether the two may be one card: the ranks match, and no named suits differ."""
        return self.rank is other.rank and (self.suit is other.suit or None in (self.suit, other.suit))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        as_text = core_schema.str_schema()
        return core_schema.no_info_plain_validator_function(
            _as_card,
            json_schema_input_schema=core_schema.str_schema(pattern=CARD_PATTERN),
            serialization=core_schema.plain_serializer_function_ser_schema(_CODES.__getitem__, return_schema=as_text),
        )


def _as_card(value: object) -> Card:
    if isinstance(value, Card):
        return value
    if isinstance(value, str):
        return Card.parse(value)
    raise ValueError(_('A card is text, like "7H".'))


CARD_PATTERN = "^((A|[2-9]|10|J|Q|K)[CDHS]?|RJ|BJ)$"

RANKS = tuple(Rank)
FACE_CARDS = tuple(Card(rank, suit) for rank in FACES for suit in Suit)
JOKERS = tuple(Card(rank) for rank in JOKER_PILES)
PLAIN_RANKS = tuple(rank for rank in Rank if rank not in JOKER_PILES)
DECK = (*(Card(rank, suit) for suit in Suit for rank in PLAIN_RANKS), *JOKERS)
RANKS_IN_A_DECK = Counter(card.rank for card in DECK)

_CODES = {Card(rank, suit): rank + (suit.letter if suit else "") for rank in Rank for suit in (None, *Suit)}
_RANK_SPELLINGS = {rank.value: rank for rank in PLAIN_RANKS} | {"1": Rank.ACE, "T": Rank.TEN}
_SUIT_SPELLINGS: dict[str, Suit | None] = {"": None} | {
    # A phone's keyboard puts a variation selector after the symbol.
    spelling: suit
    for suit in Suit
    for spelling in (suit.letter, suit.symbol, suit.symbol + "\ufe0f", suit.symbol + "\ufe0e")
}
_SPELLINGS = {joker.code: joker for joker in JOKERS} | {
    rank_text + suit_text: Card(rank, suit)
    for rank_text, rank in _RANK_SPELLINGS.items()
    for suit_text, suit in _SUIT_SPELLINGS.items()
}
