"""Cards and decks. `notation` reads text into plain cards, and `deck` sits above it."""

from solitaire_lab.cards.card import SPANISH_SUITS, SUITS, Card, DeckError, labels_for, value_label
from solitaire_lab.cards.deck import NAMED_DECKS, POKER, Deck, checked_deck

__all__ = [
    "NAMED_DECKS",
    "POKER",
    "SPANISH_SUITS",
    "SUITS",
    "Card",
    "Deck",
    "DeckError",
    "checked_deck",
    "labels_for",
    "value_label",
]
