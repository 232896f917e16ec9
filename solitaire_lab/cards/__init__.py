"""Cards and decks. `notation` reads text into plain cards, and `deck` sits above it."""

# The names given with "as" are for the rest of the package, and are no promise to users.
from solitaire_lab.cards.card import ALL_SUITS, Card, DeckError
from solitaire_lab.cards.card import SPANISH_SUITS as SPANISH_SUITS
from solitaire_lab.cards.card import SUITS as SUITS
from solitaire_lab.cards.card import labels_for as labels_for
from solitaire_lab.cards.card import value_label as value_label
from solitaire_lab.cards.deck import NAMED_DECKS as NAMED_DECKS
from solitaire_lab.cards.deck import POKER as POKER
from solitaire_lab.cards.deck import Deck
from solitaire_lab.cards.deck import checked_deck as checked_deck
from solitaire_lab.cards.deck import checked_pack as checked_pack

__all__ = ["ALL_SUITS", "Card", "Deck", "DeckError"]
