"""The 54 cards, and the two face-down piles that a player keeps."""

from enum import StrEnum
from typing import NamedTuple

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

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
    def faction(self) -> str:
        return {"clubs": "Paisà", "diamonds": "Criollo", "hearts": "Yankee", "spades": "Chichimeca"}[self]


class Pile(StrEnum):
    """A face-down pile, and the stat of a persistent character that fills it."""

    CAROGNA = "carogna"
    VENDETTA = "vendetta"

    @property
    def other(self) -> "Pile":
        return Pile.VENDETTA if self is Pile.CAROGNA else Pile.CAROGNA
