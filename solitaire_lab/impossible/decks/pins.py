"""Cards, suits and values fixed at positions, and the tables for dealing fairly around them."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from math import perm

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._common import checks
from solitaire_lab.cards import Card, Deck, checked_deck
from solitaire_lab.cards.notation import vocabulary

Pin = Card | str | int  # once checked: a card, a suit or a value


class Pins:
    """Pins that can all hold at once. Every order that obeys them is equally likely to be dealt.

    Value pins and suit pins compete for cards. So the cards of each pinned value are drawn first,
    weighted by the ways that are left to fill the other pins.
    """

    def __init__(self, deck: Deck, pins: Mapping[int, Pin] | None = None) -> None:
        self.deck = checked_deck(deck)
        self.pins = _checked(deck, {} if pins is None else pins)
        free = [card for card in deck if card not in self.pins.values()]
        needs = Counter(self.pins.values())
        for pin, need in needs.items():
            have = sum(_fits(card, pin) for card in (deck if isinstance(pin, Card) else free))
            if need > have:
                raise ValueError(
                    f"the pins contradict each other: positions {self._positions(pin)} need {need} "
                    f"of {_named(pin)}, but only {have} can be had"
                )

        self.allowed = np.zeros(len(deck), np.int64)  # the cards for each position; 0 if any
        self.by_value = np.zeros(len(deck), np.bool_)
        for position, pin in self.pins.items():
            cards = [pin] if isinstance(pin, Card) else [c for c in free if _fits(c, pin)]
            self.allowed[position - 1] = self._mask(cards)
            self.by_value[position - 1] = isinstance(pin, int)
        self.choices, self.ways = self._tables(free, needs)
        if not self.ways[0, 0]:
            kinds = [pin for pin in needs if not isinstance(pin, Card)]
            listed = "; ".join(f"{_named(pin)} at {self._positions(pin)}" for pin in kinds)
            raise ValueError(
                "the pins contradict each other: "
                f"the values take cards that the suits need ({listed})"
            )

    def _tables(
        self, free: list[Card], needs: Counter[Pin]
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """A state counts, in one digit for each suit, the cards that value pins have taken.

        choices[v, i] is a set of cards for the v-th pinned value, and the step it adds to the
        state. ways[v, state] counts the ways to fill the values from v on, and then the suits.
        """
        values = sorted(pin for pin in needs if isinstance(pin, int))
        suits, base = self.deck.suits, len(values) + 1
        states = np.arange(base ** len(suits))
        choices = np.zeros((len(values), 6, 2), np.int64)
        ways = np.zeros((base, len(states)))
        ways[-1] = 1
        for digit, suit in enumerate(suits):
            have = sum(card.suit == suit for card in free)
            fillings = [perm(max(have - taken, 0), needs[suit]) for taken in range(base)]
            ways[-1] *= np.array(fillings, float)[states // base**digit % base]
        for v, value in reversed(list(enumerate(values))):
            sets = combinations([card for card in free if card.value == value], needs[value])
            for i, cards in enumerate(sets):
                step = sum(base ** suits.index(card.suit) for card in cards)
                choices[v, i] = self._mask(list(cards)), step
                ways[v, :-step] += ways[v + 1, step:]
        return choices, ways

    def _mask(self, cards: list[Card]) -> int:
        return sum(1 << self.deck.index(card) for card in cards)

    def _positions(self, pin: Pin) -> str:
        return ", ".join(str(position) for position, other in self.pins.items() if other == pin)


def _fits(card: Card, pin: Pin) -> bool:
    return pin in (card, card.suit, card.value)


def _named(pin: Pin) -> str:
    return f"value {pin}" if isinstance(pin, int) else str(pin)


def _checked(deck: Deck, pins: Mapping[int, Pin]) -> dict[int, Pin]:
    """The pins by rising position, counted from 1."""
    if not isinstance(pins, Mapping):
        raise TypeError(f"pins must be a dict such as {{1: 'Q♠', -1: 'Hearts'}}, not {pins!r:.80}")
    result: dict[int, Pin] = {}
    for given, written in pins.items():
        position = checks.whole("a pin's position", given, -len(deck), len(deck))
        if position == 0:
            raise ValueError("a pin's position counts from 1, the first card dealt, and is not 0")
        position %= len(deck) + 1
        pin = _meaning(deck, written)
        if not any(_fits(card, pin) for card in deck):
            raise ValueError(f"position {given} is pinned to {_named(pin)}, which the deck lacks")
        if result.setdefault(position, pin) != pin:
            raise ValueError(
                f"the pins contradict each other: position {position} is pinned twice, "
                f"to {_named(result[position])} and to {_named(pin)}"
            )
    return dict(sorted(result.items()))


def _meaning(deck: Deck, pin: object) -> Pin:
    if isinstance(pin, Card):
        return pin
    if not isinstance(pin, str):
        return checks.whole("a pinned value", pin, 1, 13)
    word = vocabulary.fold(pin.strip())
    if word in vocabulary.SUIT_WORDS:
        return vocabulary.SUIT_WORDS[word]
    english = vocabulary.NOTATIONS["english"]
    rank = None if word == "as" else english.rank(word)  # "AS" is the ace of spades
    if rank and (card := vocabulary.card(rank, deck.suits[0])):
        return card.value
    try:
        (card,) = Deck.parse(pin, "english", partial=True)
    except ValueError:
        raise ValueError(
            f"a pin must be a card, a suit or a value, such as 'QS', 'Hearts' or 7, not {pin!r:.80}"
        ) from None
    return card
