"""A deck: cards in dealing order."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import overload

from solitaire_lab._common import checks, files
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._tables import decoding
from solitaire_lab.cards.card import ALL_SUITS, SUITS, USUAL_CARDS, Card, DeckError, grid
from solitaire_lab.cards.notation import verdict, writing
from solitaire_lab.shuffle import AnyShuffle, checked_shuffle, shuffled

MOST_PACKS = 4


class Deck(Sequence[Card]):
    """An immutable sequence of cards, the first dealt first. With `repeats`, a card may recur.

    >>> deck = Deck([Card(1, "Spades"), Card(12, "Hearts"), Card(7, "Clubs")])
    >>> deck[0], len(deck), deck[1:]
    (A♠, 3, <Deck of 2: Q♥ 7♣>)
    """

    __slots__ = ("_cards",)

    def __init__(self, cards: Iterable[Card], *, repeats: bool = False) -> None:
        if isinstance(cards, str | bytes):
            raise DeckError(f"Deck takes Cards; use Deck.parse for text such as {cards[:20]!r}")
        self._cards = tuple(cards)
        for position, card in enumerate(self._cards, 1):
            if not isinstance(card, Card):
                raise DeckError(
                    f"position {position} must hold a Card, such as Card(12, 'Spades'), "
                    f"not {card!r:.80}"
                )
        if not repeats and self.copies > 1:
            problem = f"a deck holds each card once, but has {_repeated(self._cards)}"
            raise DeckError(Message(problem, ". If that is meant, use ", Argument("repeats", True)))

    @staticmethod
    def _of(cards: Iterable[Card]) -> Deck:
        """A deck of cards that come from a deck, and so need no check."""
        deck = object.__new__(Deck)
        deck._cards = tuple(cards)
        return deck

    @classmethod
    def poker(cls) -> Deck:
        """The 52 cards: ace to king of spades, then of clubs, diamonds and hearts."""
        return cls.named("poker")

    @classmethod
    def spanish(cls, cards: int = 48) -> Deck:
        """Oros, copas, espadas and bastos: 48 cards, or 40 without the eights and nines."""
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
        """The values from 1 to `values`, in the first `suits` of ♠, ♣, ♦ and ♥."""
        values = checks.whole("values", values, 1, 13, DeckError)
        suits = checks.whole("suits", suits, 1, 4, DeckError)
        return cls(grid(range(1, values + 1), SUITS[:suits]))

    @classmethod
    def named(cls, name: str) -> Deck:
        """A usual deck by name: "poker", "spanish-48", "spanish-40", "russian" or "piquet"."""
        return cls(USUAL_CARDS[checks.one_of("deck", name, tuple(USUAL_CARDS), DeckError)])

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        notation: str | None = None,
        first: str = "top",
        partial: bool = False,
        *,
        repeats: bool = False,
        encoding: str | None = None,
    ) -> Deck:
        """The deck written in `text`: letters, words, symbols or glyphs, as a list, CSV or JSON.

        A DeckError names every repeated card, missing card and unreadable word.

        Parameters
        ----------
        text : str or bytes
            The cards, in any of the forms in docs/notation.md.
        notation : {"english", "french", "russian", "spanish"}, optional
            Needed only where two of them fit.
        first : {"top", "bottom"}
            "bottom" deals from the end of the list.
        partial : bool
            Whether to allow an incomplete deck.
        repeats : bool
            Whether a card may repeat: in whole packs, or with `partial` in any way.
        encoding : str, optional
            That of bytes whose letters come out wrong, such as "koi8-r" or "cp866".

        Examples
        --------
        >>> Deck.parse("QS, 10H, ace of clubs", partial=True)
        <Deck of 3: Q♠ 10♥ A♣>
        """
        cards = verdict.parse(text, notation, first, partial, repeats, encoding)
        return cls(cards, repeats=True)  # it has checked

    @classmethod
    def read(
        cls,
        path: str | PathLike[str],
        notation: str | None = None,
        first: str = "top",
        partial: bool = False,
        *,
        repeats: bool = False,
        encoding: str | None = None,
    ) -> Deck:
        """The deck in a text file or a workbook. The other arguments are those of `parse`."""
        data = decoding.contents(path)
        return cls.parse(data, notation, first, partial, repeats=repeats, encoding=encoding)

    def to_text(self, notation: str | None = None, form: str = "text") -> str:
        """The deck as "text", "csv" or "json" for `Deck.parse`; by default with suit symbols."""
        return writing.to_text(self, notation, form)

    def write(self, path: str | PathLike[str], notation: str | None = None) -> None:
        """Save the deck for `Deck.read`: as CSV or JSON if the name ends so, or else as text."""
        file = Path(path).expanduser()
        form = {".csv": "csv", ".json": "json"}.get(file.suffix.lower(), "text")
        # Excel shows suit symbols only after a byte-order mark.
        encoding = "utf-8-sig" if form == "csv" else "utf-8"
        files.write(file, self.to_text(notation, form) + "\n", encoding)

    @property
    def name(self) -> str:
        """The name of the usual deck with these cards, or else a description."""
        present, packs = set(self), self.copies
        for name, cards in USUAL_CARDS.items():
            if set(cards) == present and len(self) == packs * len(cards):
                return name if packs == 1 else f"{packs}-pack {name}"
        return f"{len(self)}-card"

    @property
    def label(self) -> str:
        """The deck in words, to stand beside a seed, whose deals depend on the starting order."""
        order = "" if in_usual_order(self) else " in your own starting order"
        return f"{self.name} deck{order}"

    @property
    def copies(self) -> int:
        """The most times that any card occurs: 1 in one pack, 2 in two."""
        return max(Counter(self._cards).values(), default=0)

    @property
    def values(self) -> tuple[int, ...]:
        """The distinct values, rising."""
        return tuple(sorted({card.value for card in self}))

    @property
    def suits(self) -> tuple[str, ...]:
        """The distinct suits, in their usual order."""
        present = {card.suit for card in self}
        return tuple(suit for suit in ALL_SUITS if suit in present)

    def packs(self, count: int) -> Deck:
        """This deck `count` times over, from 1 to 4."""
        count = checks.whole("packs", count, 1, MOST_PACKS, DeckError)
        if count * self.copies > MOST_PACKS:
            raise DeckError(
                f"a deck may have up to {MOST_PACKS} packs, and {count} of this one "
                f"would make {count * self.copies}"
            )
        return Deck._of(self._cards * count)

    def shuffled(self, seed: int, game: int = 0, shuffle: AnyShuffle | None = None) -> Deck:
        """The deck of a numbered game in a run with this seed, the same in every release.

        `seed` and `game` run from 0 to 2**64 - 1. Every order is equally likely, unless `shuffle`
        is a riffle, such as `riffle(3)`, or a function of `(cards, luck)` that returns the cards.

        >>> print(Deck.poker().shuffled(417)[:5])
        2♥ 2♦ 5♦ 6♠ 8♠
        """
        seed = checks.whole("seed", seed, 0, checks.LARGEST)
        game = checks.whole("game", game, 0, checks.LARGEST)
        if how := checked_shuffle(shuffle):
            return Deck._of(how.shuffled(self._cards, seed, game))
        return Deck._of(shuffled(self._cards, seed, game))

    def from_bottom(self) -> Deck:
        """The same cards, dealt from the other end."""
        return self[::-1]

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> Deck: ...
    def __getitem__(self, index: int | slice) -> Card | Deck:
        return Deck._of(self._cards[index]) if isinstance(index, slice) else self._cards[index]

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


def in_usual_order(deck: Deck) -> bool:
    """Whether each pack runs suit by suit, with rising values, as the named decks do."""
    pack = sorted(set(deck), key=lambda card: (ALL_SUITS.index(card.suit), card.value))
    return list(deck) == pack * deck.copies


def checked_deck(deck: object) -> Deck:
    """`deck`, if it can be simulated: it has cards, and no more of any than four packs have."""
    deck = checks.instance("deck", deck, Deck, "Deck.poker()")
    if not deck:
        raise DeckError("the deck has no cards")
    if deck.copies > MOST_PACKS:
        raise DeckError(f"the deck may hold a card up to {MOST_PACKS} times, not {deck.copies}")
    return deck


def checked_pack(deck: object, user: str) -> Deck:
    """`deck`, if it is all or part of one pack. `user` names what can take nothing else."""
    deck = checked_deck(deck)
    if deck.copies > 1:
        raise DeckError(f"{user} cannot take a deck with repeated cards, such as several packs")
    if len(deck.suits) > 4:
        raise DeckError(f"{user} takes a deck of 1 to 4 suits, not {len(deck.suits)}")
    return deck


def _repeated(cards: Sequence[Card]) -> str:
    positions: dict[Card, list[str]] = {}
    for position, card in enumerate(cards, 1):
        positions.setdefault(card, []).append(str(position))
    return "; ".join(
        f"{card} at positions {' and '.join(places)}"
        for card, places in positions.items()
        if len(places) > 1
    )
