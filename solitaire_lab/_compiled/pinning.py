"""Numbered deals with some positions pinned. Like the shuffle's, their draws are frozen."""

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import deals, kernel, part
from solitaire_lab._compiled.deals import Bytes, Orders
from solitaire_lab._compiled.generator import advance, below, key_of, start, u64
from solitaire_lab.cards import Deck
from solitaire_lab.cards.pins import END, Ints, Pins
from solitaire_lab.shuffle import OwnShuffle, Shuffle

PIN_STREAM = u64(0x5851F42D4C957F2D)  # keeps the draws apart from the shuffle's

FREE, SET_ASIDE, PLACED = range(3)  # what has become of a card; values set theirs aside first


@part
def _drawn_set(
    word: np.uint64, v: int, state: int, sets: Ints, steps: Ints, ways: NDArray[np.float64]
) -> int:
    """One of the sets for the v-th pinned value, each as likely as the ways that it leaves."""
    left = (word >> u64(11)) * 2.0**-53 * ways[v, state]
    drawn = 0
    for i in range(sets.shape[1]):
        weight = ways[v + 1, state + steps[v, i]]
        if sets[v, i, 0] != END and weight > 0 and left >= 0:
            drawn = i
            left -= weight
    return drawn


@part
def _drawn_card(word: np.uint64, candidates: Ints, fates: Bytes, fate: int, spare: Orders) -> int:
    """One of the candidates that have this fate, all being equally likely."""
    count = 0
    for card in candidates:
        if card == END:
            break
        spare[count] = card
        count += fates[card] == fate
    return int(spare[below(count, word)])


@kernel
def _pin(
    key: np.uint64,
    first: np.uint64,
    candidates: Ints,
    by_value: NDArray[np.bool_],
    sets: Ints,
    steps: Ints,
    ways: NDArray[np.float64],
    fates: Bytes,
    spare: Orders,
    rest: Orders,
    orders: Orders,
) -> None:
    """Draw the pinned cards, and keep the rest in their shuffled order."""
    size = len(fates)
    for game in range(len(orders)):
        a, b, c = start(key, first + u64(game))
        for k in range(size):
            fates[k], rest[k] = FREE, orders[game, k]

        state = 0
        for v in range(len(sets)):
            word, a, b, c = advance(a, b, c, v + 1)
            i = _drawn_set(word, v, state, sets, steps, ways)
            state += steps[v, i]
            for k in range(sets.shape[2]):
                if sets[v, i, k] != END:
                    fates[sets[v, i, k]] = SET_ASIDE

        counter = len(sets)
        for k in range(size):
            if candidates[k, 0] != END:
                counter += 1
                word, a, b, c = advance(a, b, c, counter)
                fate = SET_ASIDE if by_value[k] else FREE
                orders[game, k] = card = _drawn_card(word, candidates[k], fates, fate, spare)
                fates[card] = PLACED

        count = 0
        for k in range(size):
            rest[u64(count)] = card = rest[k]
            count += fates[u64(card)] != PLACED
        count = 0
        for k in range(size):
            if candidates[k, 0] == END:
                orders[game, k] = rest[u64(count)]
                count += 1


def orders(pins: Pins, seed: int, games: range, shuffle: Shuffle | None = None) -> Orders:
    """The order of each game: it is shuffled, and the pinned cards are then moved into place."""
    size = len(pins.deck)
    if isinstance(shuffle, OwnShuffle):
        dealt = np.array([shuffle.order(pins.deck, seed, game) for game in games], np.int16)
    else:
        dealt = deals.orders(size, seed, games, shuffle)
    if pins:
        work = np.zeros(size, np.int8), np.zeros(size, np.int16), np.zeros(size, np.int16)
        _pin(key_of(seed) ^ PIN_STREAM, u64(games.start), *pins.tables, *work, dealt)
    return dealt


def dealt(pins: Pins, seed: int, game: int, shuffle: Shuffle | None = None) -> Deck:
    """The deck of one game."""
    (order,) = orders(pins, seed, range(game, game + 1), shuffle).tolist()
    return Deck((pins.deck[place] for place in order), repeats=True)
