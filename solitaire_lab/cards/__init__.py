"""Cards and decks. `notation` reads text into plain cards, and `deck` sits above it."""

from solitaire_lab.cards.card import (
    ALL_SUITS,
    SPANISH_SUITS,
    SUITS,
    Card,
    DeckError,
    labels_for,
    value_label,
)
from solitaire_lab.cards.deck import NAMED_DECKS, POKER, Deck, checked_deck, checked_pack

__all__ = [
    "ALL_SUITS",
    "NAMED_DECKS",
    "POKER",
    "SPANISH_SUITS",
    "SUITS",
    "Card",
    "Deck",
    "DeckError",
    "checked_deck",
    "checked_pack",
    "labels_for",
    "value_label",
]
