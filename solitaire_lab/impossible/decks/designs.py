"""Families of decks that are sure to win, with their exact sizes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import combinations, islice
from math import factorial
from typing import TypeVar

from solitaire_lab import shuffle
from solitaire_lab._common import checks
from solitaire_lab.cards import POKER, Card, Deck, DeckError, checked_pack

T = TypeVar("T")


@dataclass(frozen=True, repr=False)
class Family:
    """Exactly `count` winning orders of the deck `cards`, numbered from 0. From `families`."""

    name: str
    cards: Deck
    count: int
    _member: Callable[[int], Deck]

    @property
    def share(self) -> Fraction:
        """The exact share of all orders of the deck."""
        return Fraction(self.count, factorial(len(self.cards)))

    def member(self, number: int) -> Deck:
        """The deck with this number, from 0 to `count - 1`."""
        return self._member(checks.whole("number", number, 0, self.count - 1))

    def sample(self, seed: int, game: int = 0) -> Deck:
        """A member drawn with equal chances. The same two numbers always give the same one."""
        seed = checks.whole("seed", seed, 0, checks.LARGEST)
        game = checks.whole("game", game, 0, checks.LARGEST)
        words = islice(shuffle.words(seed, game), 5)  # 320 bits, against 226 for 52!
        return self._member(sum(word << 64 * i for i, word in enumerate(words)) % self.count)

    def __repr__(self) -> str:
        return (
            f"<Family {self.name!r}: exactly {self.count:,} orders of the {self.cards.name} deck>"
        )


def families(deck: Deck = POKER) -> dict[str, Family]:
    """The article's two families, "by value" and "by suit", and the far larger "two halves".

    The deck must have the same three or more values in each of four suits.
    """
    size = len(checked_grid(deck).values)
    renamings = factorial(4) * factorial(size)
    all_three = [
        Family("by value", deck, renamings, partial(_renamed, by_value, deck)),
        Family("by suit", deck, renamings, partial(_renamed, by_suit, deck)),
        Family("two halves", deck, _count_halves(size), partial(_two_halves, deck)),
    ]
    return {family.name: family for family in all_three}


def by_value(
    deck: Deck = POKER,
    values: Iterable[int] | None = None,
    suits: Iterable[str] | None = None,
    *,
    flip: bool = True,
) -> Deck:
    """A winning deck with all four suits of each value together.

    Parameters
    ----------
    deck : Deck
        One with the same three or more values in each of four suits.
    values, suits : iterable, optional
        Their order. By default values rise, and suits are in their usual order.
    flip : bool
        Whether suits 1234 turn into 3412 at each value, as in the article. It wins either way.

    Examples
    --------
    >>> print(impossible.by_value()[:8])
    A♠ A♣ A♦ A♥ 2♦ 2♥ 2♠ 2♣
    """
    values, suits = _orders(deck, values, suits)
    turn = 2 if flip else 0
    return Deck(
        Card(value, suit) for n, value in enumerate(values) for suit in _turned(suits, turn * n)
    )


def by_suit(
    deck: Deck = POKER,
    values: Iterable[int] | None = None,
    suits: Iterable[str] | None = None,
    *,
    flip: bool = True,
) -> Deck:
    """A winning deck with all the values of each suit together. The arguments are `by_value`'s.

    With `flip`, each suit starts with the last two values of the one before. It wins either way.
    """
    values, suits = _orders(deck, values, suits)
    turn = -2 if flip else 0
    return Deck(
        Card(value, suit) for n, suit in enumerate(suits) for value in _turned(values, turn * n)
    )


def checked_grid(deck: Deck) -> Deck:
    """`deck`, if it has four suits with the same values, as every usual deck has."""
    suits, values = len(checked_pack(deck, "a design").suits), len(deck.values)
    if suits != 4 or values < 3 or len(deck) != 4 * values:
        raise DeckError(
            "designs need a deck of four suits with the same 3 or more values, such as "
            f"Deck.poker(), not {len(deck)} cards of {suits} suits and {values} values"
        )
    return deck


def _orders(
    deck: Deck, values: Iterable[int] | None, suits: Iterable[str] | None
) -> tuple[list[int], list[str]]:
    checked_grid(deck)
    values = list(deck.values if values is None else values)
    spelled = {suit.lower(): suit for suit in deck.suits}
    suits = [
        spelled.get(str(suit).lower(), suit) for suit in (deck.suits if suits is None else suits)
    ]
    _check_order("values", values, deck.values)
    _check_order("suits", suits, deck.suits)
    return values, suits


def _check_order(name: str, given: Sequence[object], needed: Sequence[object]) -> None:
    if len(given) != len(needed) or set(given) != set(needed):
        raise DeckError(f"{name} must be {list(needed)} in some order, not {given}")


def _turned(items: list[T], steps: int) -> list[T]:
    steps %= len(items)
    return items[steps:] + items[:steps]


def _order(items: Sequence[T], number: int) -> list[T]:
    """Order number `number` of the items, from 0 to len(items)! - 1."""
    left, order = list(items), []
    while left:
        index, number = divmod(number, factorial(len(left) - 1))
        order.append(left.pop(index))
    return order


def _renamed(design: Callable[..., Deck], deck: Deck, number: int) -> Deck:
    values, suits = divmod(number, factorial(4))
    return design(deck, _order(deck.values, values), _order(deck.suits, suits))


# Two halves. Cards of two suits fold to two piles, in any order whose last three alternate in suit
# (notebook 02 has the proof). So: all of two suits in such an order; then a bridge, two
# cards with the values of the two tops; then the rest of the other two suits in such an order.


def _count_alternating(m: int, n: int) -> int:
    """The orders of m cards of one suit and n of another whose last three alternate."""
    return m * n * factorial(m + n - 2)  # mn(m - 1 + n - 1) endings, times (m + n - 3)!


def _count_halves(size: int) -> int:
    even, uneven = _count_alternating(size - 1, size - 1), _count_alternating(size - 2, size)
    # The bridge has two suits in 2 ways, or, if the tops differ in value, one suit in 2 ways.
    bridged = size * 2 * even + (size - 1) * 2 * uneven
    return 6 * _count_alternating(size, size) // size * bridged


def _alternating(cards: list[Card], number: int) -> list[Card]:
    """Order number `number` of those that `_count_alternating` counts."""
    endings = [
        [x, y, z]
        for x in cards
        for y in cards
        if y.suit != x.suit
        for z in cards
        if z.suit == x.suit and z is not x
    ]
    number, index = divmod(number, len(endings))
    return _order([card for card in cards if card not in endings[index]], number) + endings[index]


def _two_halves(deck: Deck, number: int) -> Deck:
    size = len(deck.values)
    number, index = divmod(number, 6)
    early = list(combinations(deck.suits, 2))[index]
    late = [suit for suit in deck.suits if suit not in early]
    first = [Card(value, suit) for suit in early for value in deck.values]
    second = [Card(value, suit) for suit in late for value in deck.values]
    # What can follow depends on the last two cards of the first half, so those are chosen first.
    for a in first:
        for b in (card for card in first if card.suit != a.suit):
            for c, d in [(Card(a.value, s), Card(b.value, t)) for s in late for t in late]:
                if c == d:
                    continue
                left = (size - 2, size) if c.suit == d.suit else (size - 1, size - 1)
                openings, closings = (size - 1) * factorial(2 * size - 3), _count_alternating(*left)
                if number >= openings * closings:
                    number -= openings * closings
                    continue
                closing, opening = divmod(number, openings)
                opening, index = divmod(opening, size - 1)
                x = [card for card in first if card.suit == b.suit and card != b][index]
                start = _order([card for card in first if card not in (x, a, b)], opening)
                end = _alternating([card for card in second if card not in (c, d)], closing)
                return Deck([*start, x, a, b, c, d, *end])
    raise AssertionError("the count of the family is too large")
