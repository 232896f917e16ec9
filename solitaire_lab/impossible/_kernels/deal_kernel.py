"""One game at a time, for what the bit-sliced kernel cannot do: pins, chains and swaps.

An order is a row of card numbers, which index the deck. Sets of cards are bit masks.
"""

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import deals, kernel, part
from solitaire_lab._compiled.generator import advance, key_of, start, u64
from solitaire_lab.cards import Deck
from solitaire_lab.impossible.decks.pins import Pins

Orders = NDArray[np.int8]
Results = NDArray[np.uint8]
Ints = NDArray[np.int64]

# Pins draw from a stream apart from the shuffle's. Like the shuffle, their draws are frozen.
PIN_STREAM = u64(0x5851F42D4C957F2D)


@part
def any_of(cards: int, word: np.uint64) -> int:
    """A card of the set, chosen by a random word."""
    count, rest = 0, cards
    while rest:
        rest &= rest - 1
        count += 1
    for _ in range(np.int64((word >> u64(32)) * u64(count) >> u64(32))):
        cards &= cards - 1
    return lowest(cards)


@part
def lowest(cards: int) -> int:
    card, bit = 0, cards & -cards
    while bit > 1:
        bit >>= 1
        card += 1
    return card


@kernel
def _pin(
    key: np.uint64,
    first: np.uint64,
    allowed: Ints,
    by_value: NDArray[np.bool_],
    choices: Ints,
    ways: NDArray[np.float64],
    row: Orders,
    orders: Orders,
) -> None:
    """Draw the pinned cards, and keep the rest in their shuffled order."""
    size = len(row)
    for game in range(len(orders)):
        a, b, c = start(key, first + u64(game))
        counter = 1
        for k in range(size):
            row[k] = orders[game, k]

        chosen = state = 0  # the cards that will fill the value pins
        for value in range(len(choices)):
            word, a, b, c = advance(a, b, c, counter)
            counter += 1
            left = (word >> u64(11)) * 2.0**-53 * ways[value, state]
            cards = step = 0
            for i in range(choices.shape[1]):
                weight = ways[value + 1, state + choices[value, i, 1]]
                if choices[value, i, 0] and weight > 0 and left >= 0:
                    cards, step = choices[value, i, 0], choices[value, i, 1]
                    left -= weight
            chosen |= cards
            state += step

        taken = 0
        for k in range(size):
            if allowed[k]:
                word, a, b, c = advance(a, b, c, counter)
                counter += 1
                card = any_of(allowed[k] & ~taken & (chosen if by_value[k] else ~chosen), word)
                orders[game, k] = card
                taken |= 1 << card
        at = 0
        for k in range(size):
            if not allowed[k]:
                while taken >> row[at] & 1:
                    at += 1
                orders[game, k] = row[at]
                at += 1


@part
def _fold(row: Ints) -> tuple[int, int]:
    """Play the marks in `row[2:]`, in place: (final piles, longest chain).

    `row[:kept]` has no match and `row[at:]` is still to be looked at. A mount buries a card, and
    sends the two after it back to be looked at again.
    """
    kept = at = dealt = 2
    chain = longest = 0
    while at < len(row):
        if at > dealt:
            dealt, chain = at, 0
        if row[u64(kept - 2)] & row[u64(at)]:
            at -= 1
            row[u64(at)] = row[u64(kept - 1)]
            kept -= 2
            chain += 1
            longest = max(longest, chain)
        else:
            row[u64(kept)] = row[u64(at)]
            kept += 1
            at += 1
    return kept - 2, longest


@kernel
def _play(orders: Orders, marks: Ints, swaps: int, row: Ints, results: Results) -> None:
    """For each order: the fewest piles with one of the first `swaps` swaps or none; its chain."""
    for game in range(len(orders)):
        fewest = len(row)
        for swap in range(swaps + 1):
            for k in range(len(marks)):
                row[u64(k + 2)] = marks[orders[game, k]]
            if swap:
                row[swap + 1], row[swap + 2] = row[swap + 2], row[swap + 1]
            piles, chain = _fold(row)
            fewest = min(fewest, piles)
            if not swap:
                results[1, game] = chain
        results[0, game] = fewest


def marks(deck: Deck) -> Ints:
    """Each card as one bit for its suit and one for its value: cards match if they share a bit."""
    suits = deck.suits
    return np.array([1 << suits.index(card.suit) | 16 << card.value for card in deck], np.int64)


def deal(pins: Pins, seed: int, games: range) -> Orders:
    """The order of each game. Without pins it is that of `deck.shuffled(seed, game)`."""
    orders = deals.deal(np.arange(len(pins.deck)), seed, games)
    if pins.pins:
        tables = pins.allowed, pins.by_value, pins.choices, pins.ways
        _pin(key_of(seed) ^ PIN_STREAM, u64(games.start), *tables, orders[0].copy(), orders)
    return orders


def play(deck: Deck, orders: Orders, swap: bool = False) -> tuple[Results, Results]:
    """Each order's final piles (after its best swap, if `swap`) and longest chain."""
    results = np.empty((2, len(orders)), np.uint8)
    _play(orders, marks(deck), swap * (len(deck) - 1), np.zeros(len(deck) + 2, np.int64), results)
    return results[0], results[1]
