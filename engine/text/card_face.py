"""Describe a playing card for a page that draws it."""

from engine.core.cards import Card, Rank
from engine.text.terms import spoken_card


def card_face(card: Card | str | None, face_down: bool = False) -> dict[str, object]:
    """Return a card with its colour and its spoken name, or nothing for None, which is drawn as a card's back.

    `face_down` marks a card that only this viewer can see.
    """
    if not card:
        return {}
    card = Card.parse(card) if isinstance(card, str) else card
    return {
        "card": card,
        "red": card.suit.is_red if card.suit else card.rank is Rank.RED_JOKER,
        "spoken": spoken_card(card),
        "face_down": face_down,
    }
