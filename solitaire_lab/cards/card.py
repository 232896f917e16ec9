"""What a card is, and which cards the usual decks have."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from solitaire_lab._common import checks

SUITS = ("Spades", "Clubs", "Diamonds", "Hearts")
SPANISH_SUITS = ("oros", "copas", "espadas", "bastos")
ALL_SUITS = SUITS + SPANISH_SUITS

_SUIT_BY_NAME = {suit.lower(): suit for suit in ALL_SUITS}
_RED = ("Diamonds", "Hearts", "oros", "copas")
_SYMBOLS = dict(zip(SUITS, "♠♣♦♥", strict=True))
_FACES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
_SPANISH_FACES = {1: "as", 10: "sota", 11: "caballo", 12: "rey"}
_INK = {
    "Diamonds": "#c1272d",
    "Hearts": "#c1272d",
    "oros": "#8a6100",
    "copas": "#c1272d",
    "espadas": "#0b5fa5",
    "bastos": "#1d6b3c",
}


class DeckError(ValueError):
    """A card or a deck that cannot be made or read. It is a kind of ValueError."""


@dataclass(frozen=True, slots=True)
class Card:
    """A playing card. It cannot change, and equals any other of its value and suit.

    Values run from 1, the ace, to 13, the king, in Spades, Clubs, Diamonds and Hearts; and to 12,
    the rey, in oros, copas, espadas and bastos.

    >>> Card(12, "Spades"), Card(12, "oros")
    (Q♠, 12-oros)
    """

    value: int
    suit: str

    def __post_init__(self) -> None:
        suit = _SUIT_BY_NAME.get(str(self.suit).lower(), self.suit)
        checks.one_of("suit", suit, ALL_SUITS, DeckError)
        highest = 12 if suit in SPANISH_SUITS else 13
        value = checks.whole(f"a value of {suit}", self.value, 1, highest, DeckError)
        object.__setattr__(self, "suit", suit)
        object.__setattr__(self, "value", value)

    @property
    def name(self) -> str:
        """The card in words: "Queen of Spades", "rey de oros"."""
        if self.suit in SPANISH_SUITS:
            return f"{_SPANISH_FACES.get(self.value, self.value)} de {self.suit}"
        return f"{_FACES.get(self.value, self.value)} of {self.suit}"

    @property
    def colour(self) -> str:
        """Either "red" or "black". Oros and copas count as red, like diamonds and hearts."""
        return "red" if self.suit in _RED else "black"

    def __repr__(self) -> str:
        if self.suit in SPANISH_SUITS:
            return f"{self.value}-{self.suit}"
        return value_label(self.value) + _SYMBOLS[self.suit]

    def _repr_html_(self) -> str:
        return (
            f'<span title="{self.name}" style="display:inline-block;min-width:2em;margin:1px;'
            "padding:.4em .25em;border:1px solid #999;border-radius:4px;background:#fff;"
            f'text-align:center;color:{_INK.get(self.suit, "#111")}">{self}</span>'
        )


def value_label(value: int) -> str:
    """A, 2, ..., 10, J, Q or K."""
    return _FACES[value][0] if value in _FACES else str(value)


def labels_for(card: Card) -> Callable[[int], str]:
    """How this card's deck writes values: a Spanish 12 is no queen."""
    return str if card.suit in SPANISH_SUITS else value_label


def grid(values: Sequence[int], suits: Sequence[str]) -> tuple[Card, ...]:
    """Every value in every suit. Deal numbers permute this order, so it may never change."""
    return tuple(Card(value, suit) for suit in suits for value in values)


USUAL_CARDS = {
    "poker": grid(range(1, 14), SUITS),
    "spanish-48": grid(range(1, 13), SPANISH_SUITS),
    "spanish-40": grid([*range(1, 8), 10, 11, 12], SPANISH_SUITS),
    "russian": grid([1, *range(6, 14)], SUITS),
    "piquet": grid([1, *range(7, 14)], SUITS),
}
