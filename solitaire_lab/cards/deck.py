"""A deck: cards in dealing order."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import overload

from solitaire_lab import shuffle
from solitaire_lab._common import checks
from solitaire_lab.cards.card import SPANISH_SUITS, SUITS, USUAL_CARDS, Card, DeckError, grid
from solitaire_lab.cards.notation import verdict, writing
from solitaire_lab.cards.notation.decoding import MOST_BYTES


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
    def poker(cls) -> Deck:
        """The 52 cards."""
        return cls.named("poker")

    @classmethod
    def spanish(cls, cards: int = 48) -> Deck:
        """48 cards, or 40 without the eights and nines."""
        size = checks.one_of("the size of a Spanish deck", cards, (48, 40), DeckError)
        return cls.named(f"spanish-{size}")

    @classmethod
    def russian(cls) -> Deck:
        """36 cards: the ace, and six to king."""
        return cls.named("russian")

    @classmethod
    def piquet(cls) -> Deck:
        """32 cards: the ace, and seven to king."""
        return cls.named("piquet")

    @classmethod
    def small(cls, values: int, suits: int) -> Deck:
        """The values 1 to `values` in the first `suits` of spades, clubs, diamonds, hearts."""
        values = checks.whole("values", values, 1, 13, DeckError)
        suits = checks.whole("suits", suits, 1, 4, DeckError)
        return cls(grid(range(1, values + 1), SUITS[:suits]))

    @classmethod
    def named(cls, name: str) -> Deck:
        """The deck called poker, spanish-48, spanish-40, russian or piquet."""
        return cls(USUAL_CARDS[checks.one_of("deck", name, tuple(USUAL_CARDS), DeckError)])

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
        return cls(verdict.parse(text, notation, first, partial))

    @classmethod
    def read(
        cls,
        path: str | PathLike[str],
        notation: str | None = None,
        first: str = "top",
        partial: bool = False,
    ) -> Deck:
        """The deck in a file of any usual encoding. The options are those of `parse`."""
        with Path(path).expanduser().open("rb") as file:
            return cls.parse(file.read(MOST_BYTES + 1), notation, first, partial)

    def to_text(self, notation: str | None = None, form: str = "text") -> str:
        """Text that `Deck.parse` reads as this deck. `form` is "text", "csv" or "json"."""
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
        for name, cards in USUAL_CARDS.items():
            if set(cards) == set(self):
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
    name: functools.partial(Deck, cards) for name, cards in USUAL_CARDS.items()
}
POKER = Deck.poker()


def checked_deck(deck: object) -> Deck:
    """`deck`, if the kernels can play it. They pack a card into six bits."""
    deck = checks.instance("deck", deck, Deck, "Deck.poker()")
    if not 1 <= len(deck.suits) <= 4:
        raise DeckError(f"the deck must have cards of 1 to 4 suits, not {len(deck.suits)}")
    return deck
