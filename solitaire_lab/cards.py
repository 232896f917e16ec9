"""What a card and a deck are."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import overload

from solitaire_lab import checks, shuffle

SUITS = ("Spades", "Clubs", "Diamonds", "Hearts")
SPANISH_SUITS = ("oros", "copas", "espadas", "bastos")

_SUIT_BY_NAME = {suit.lower(): suit for suit in SUITS + SPANISH_SUITS}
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
    """A card or a deck that cannot be made or read."""


@dataclass(frozen=True, slots=True)
class Card:
    """A playing card: `Card(12, "Spades")` prints as Q♠, and `Card(12, "oros")` as 12-oros."""

    value: int
    suit: str

    def __post_init__(self) -> None:
        suit = _SUIT_BY_NAME.get(str(self.suit).lower(), self.suit)
        checks.one_of("suit", suit, SUITS + SPANISH_SUITS, DeckError)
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


class Deck(Sequence[Card]):
    """An immutable sequence of distinct cards, in dealing order."""

    __slots__ = ("_cards",)

    def __init__(self, cards: Iterable[Card]) -> None:
        if isinstance(cards, str | bytes):
            raise DeckError(f"Deck takes Cards; use Deck.parse for text such as {cards[:20]!r}")
        self._cards = tuple(cards)
        positions: dict[Card, list[str]] = {}
        for position, card in enumerate(self._cards, 1):
            if not isinstance(card, Card):
                raise DeckError(
                    f"position {position} must hold a Card, such as Card(12, 'Spades'), "
                    f"not {card!r:.80}"
                )
            positions.setdefault(card, []).append(str(position))
        if len(positions) < len(self._cards):
            repeats = [
                f"{card} at positions {' and '.join(places)}"
                for card, places in positions.items()
                if len(places) > 1
            ]
            raise DeckError(f"a deck holds each card once, but has {'; '.join(repeats)}")

    @classmethod
    def _of(cls, values: Sequence[int], suits: Sequence[str]) -> Deck:
        # Deal numbers permute this order, so it is as frozen as the shuffle.
        return cls(Card(value, suit) for suit in suits for value in values)

    @classmethod
    def poker(cls) -> Deck:
        """The 52 cards."""
        return cls._of(range(1, 14), SUITS)

    @classmethod
    def spanish(cls, cards: int = 48) -> Deck:
        """48 cards, or 40 without the eights and nines."""
        checks.one_of("the size of a Spanish deck", cards, (48, 40), DeckError)
        values = [value for value in range(1, 13) if cards == 48 or value not in (8, 9)]
        return cls._of(values, SPANISH_SUITS)

    @classmethod
    def russian(cls) -> Deck:
        """36 cards: the ace, and six to king."""
        return cls._of([1, *range(6, 14)], SUITS)

    @classmethod
    def piquet(cls) -> Deck:
        """32 cards: the ace, and seven to king."""
        return cls._of([1, *range(7, 14)], SUITS)

    @classmethod
    def small(cls, values: int, suits: int) -> Deck:
        """The values 1 to `values` in the first `suits` of spades, clubs, diamonds, hearts."""
        values = checks.whole("values", values, 1, 13, DeckError)
        suits = checks.whole("suits", suits, 1, 4, DeckError)
        return cls._of(range(1, values + 1), SUITS[:suits])

    @classmethod
    def named(cls, name: str) -> Deck:
        """The deck called poker, spanish-48, spanish-40, russian or piquet."""
        return NAMED_DECKS[checks.one_of("deck", name, tuple(NAMED_DECKS), DeckError)]()

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        notation: str | None = None,
        first: str = "top",
        partial: bool = False,
    ) -> Deck:
        """The deck written in `text`: letters, words, symbols or glyphs, as a list, CSV or JSON.

        `notation` ("english", "french", "russian" or "spanish") is needed only where two fit.
        `first="bottom"` deals from the end of the list. `partial=True` allows an incomplete deck.
        Raises a DeckError that names every duplicate, missing card and unreadable word.
        """
        from solitaire_lab.notation import verdict  # it imports this module

        return verdict.parse(text, notation, first, partial)

    @classmethod
    def read(
        cls,
        path: str | PathLike[str],
        notation: str | None = None,
        first: str = "top",
        partial: bool = False,
    ) -> Deck:
        """The deck in a file of any usual encoding. The options are those of `parse`."""
        from solitaire_lab.notation.decoding import MOST_BYTES

        with Path(path).expanduser().open("rb") as file:
            return cls.parse(file.read(MOST_BYTES + 1), notation, first, partial)

    def to_text(self, notation: str | None = None, form: str = "text") -> str:
        """Text that `Deck.parse` reads as this deck. `form` is "text", "csv" or "json"."""
        from solitaire_lab.notation import writing

        return writing.to_text(self, notation, form)

    def write(self, path: str | PathLike[str], notation: str | None = None) -> None:
        """Save the deck for `Deck.read`: as CSV or JSON if the name ends so, or else as text."""
        file = Path(path).expanduser()
        form = {".csv": "csv", ".json": "json"}.get(file.suffix.lower(), "text")
        # Excel shows suit symbols only after a byte-order mark.
        encoding = "utf-8-sig" if form == "csv" else "utf-8"
        file.write_text(self.to_text(notation, form) + "\n", encoding)

    @property
    def name(self) -> str:
        """The name of the usual deck with these cards, or else a description."""
        for name, make in NAMED_DECKS.items():
            if set(make()) == set(self):
                return name
        return f"{len(self)}-card"

    @property
    def values(self) -> tuple[int, ...]:
        """The distinct values, rising."""
        return tuple(sorted({card.value for card in self}))

    @property
    def suits(self) -> tuple[str, ...]:
        """The distinct suits, in their usual order."""
        present = {card.suit for card in self}
        return tuple(suit for suit in SUITS + SPANISH_SUITS if suit in present)

    def shuffled(self, seed: int, game: int = 0) -> Deck:
        """The deck of game number `game` in a run with this seed, the same in every release."""
        seed = checks.whole("seed", seed, 0, checks.LARGEST)
        game = checks.whole("game", game, 0, checks.LARGEST)
        deck = Deck(())
        deck._cards = tuple(shuffle.shuffled(self._cards, seed, game))  # already validated
        return deck

    def from_bottom(self) -> Deck:
        """The same cards, dealt from the other end."""
        return self[::-1]

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> Deck: ...
    def __getitem__(self, index: int | slice) -> Card | Deck:
        return Deck(self._cards[index]) if isinstance(index, slice) else self._cards[index]

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._cards == other._cards

    def __hash__(self) -> int:
        return hash(self._cards)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<Deck of {len(self)}: {self}>"

    def _repr_html_(self) -> str:
        return f"<div>{''.join(card._repr_html_() for card in self)}</div>"


NAMED_DECKS: dict[str, Callable[[], Deck]] = {
    "poker": Deck.poker,
    "spanish-48": lambda: Deck.spanish(48),
    "spanish-40": lambda: Deck.spanish(40),
    "russian": Deck.russian,
    "piquet": Deck.piquet,
}
POKER = Deck.poker()


def checked_deck(deck: object) -> Deck:
    """`deck`, if the kernels can play it. They pack a card into six bits."""
    deck = checks.instance("deck", deck, Deck, "Deck.poker()")
    if not 1 <= len(deck.suits) <= 4:
        raise DeckError(f"the deck must have cards of 1 to 4 suits, not {len(deck.suits)}")
    return deck
