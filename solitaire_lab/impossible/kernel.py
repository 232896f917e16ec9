"""The Impossible Solitaire for 256 games at once, one bit of each in a 256-bit word.

Taking the leftmost match first makes dealing needless: lay out the whole deck, and keep removing
the leftmost card that matches the card two to its right. After r rounds every unfinished game has
lost exactly r cards, so all games stay in step and the loops have no branch.

A card is six such words: two bits of suit and four of value. Arrays are flat uint64.
"""

import numpy as np
from numpy.typing import NDArray

from solitaire_lab.cards import Deck
from solitaire_lab.compiled import aligned_zeros, kernel, part
from solitaire_lab.compiled.generator import HALF, advance, start
from solitaire_lab.compiled.lanes import Lanes, load, row, store, transposed

Words = NDArray[np.uint64]

BLOCK = 256  # games side by side
BIT = BLOCK // 64  # array elements that hold one bit of every game
CARD = 6 * BIT
GROUP = 32  # games whose random numbers are drawn together
ALL = np.uint64(2**64 - 1)
LANE_NUMBERS = np.arange(GROUP, dtype=np.uint64)


@part
def _draw(seed: np.uint64, first: np.uint64, size: int, places: NDArray[np.uint32]) -> None:
    """For each card k, the place from 0 to k that it takes, as six bits of every game."""
    for group in range(BLOCK // GROUP):
        a, b, c = start(seed, load(LANE_NUMBERS, 0, 8) + first + group * GROUP)
        for step in range((size + 2) // 4):
            word, a, b, c = advance(a, b, c, step + 1)
            for half in range(2):
                fraction = word >> 32 * half
                for draw in range(2):
                    k = 4 * step + 2 * half + draw + 1
                    fraction = (fraction & HALF) * (k + 1 & 0xFF)
                    bits = transposed(fraction >> 32)
                    for bit in range(6):
                        places[2 * (k * CARD + bit * BIT) + group] = bits[bit]


@part
def _equals(a: Lanes, b: Lanes, c: Lanes, number: int) -> Lanes:
    """The games whose bits (c, b, a) spell `number`."""
    return (a ^ (number & 1) - 1) & (b ^ (number >> 1 & 1) - 1) & (c ^ (number >> 2) - 1)


@part
def _shuffle(deck: Words, size: int, places: Words, low: Words, cards: Words) -> None:
    for k in range(size):
        place = load(places, k * CARD, 6)
        for i in range(8):
            store(low, i * BIT, _equals(row(place, 0), row(place, 1), row(place, 2), i))
        new = last = load(deck, k * CARD, 6)
        for eighth in range((k + 7) // 8):
            high = _equals(row(place, 3), row(place, 4), row(place, 5), eighth)
            for i in range(8 * eighth, min(8 * eighth + 8, k)):
                old = load(cards, i * CARD, 6)
                swap = (old ^ new) & (high & load(low, (i & 7) * BIT, 1))
                store(cards, i * CARD, old ^ swap)
                last ^= swap
        store(cards, k * CARD, last)


@part
def _play(cards: Words, size: int, stuck: Words, at: int) -> None:
    """Write to `stuck`, for each number of piles, the games that end with at least so many."""
    for piles in range(size, 2, -1):
        unmatched = load(cards, 0, 1) | ALL
        for i in range(piles - 2):
            here, after = load(cards, i * CARD, 6), load(cards, (i + 1) * CARD, 6)
            differs = here ^ load(cards, (i + 2) * CARD, 6)
            unmatched &= row(differs, 0) | row(differs, 1)
            unmatched &= row(differs, 2) | row(differs, 3) | row(differs, 4) | row(differs, 5)
            store(cards, i * CARD, after ^ (here ^ after) & unmatched)
        here, after = load(cards, (piles - 2) * CARD, 6), load(cards, (piles - 1) * CARD, 6)
        store(cards, (piles - 2) * CARD, after ^ (here ^ after) & unmatched)
        store(stuck, at + piles * BIT, unmatched)


@kernel
def play_blocks(
    deck: Words,
    seed: np.uint64,
    first: np.uint64,
    work: Words,
    halves: NDArray[np.uint32],
    stuck: Words,
) -> None:
    """Shuffle and play one block for each `stuck[block]`. `halves` is `work` as uint32."""
    size = stuck.shape[1] - 1
    cards, low = work[(size + 4) * CARD :], work[(2 * size + 4) * CARD :]
    for block in range(len(stuck)):
        _draw(seed, first + np.uint64(block * BLOCK), size, halves)
        _shuffle(deck, size, work, low, cards)
        _play(cards, size, stuck, block * (size + 1) * BIT)


def codes(deck: Deck) -> NDArray[np.uint8]:
    """Each card as six bits: its value, then two bits of suit."""
    suits = deck.suits
    return np.array([card.value << 2 | suits.index(card.suit) for card in deck], np.uint8)


def _at_least(deck: Deck, seed: int, games: range) -> Words:
    """A bit for every game, by [block, piles]: whether it ends with at least so many piles."""
    size = len(deck)
    bits = (codes(deck)[:, None] >> np.arange(6) & 1).astype(np.uint64)
    work = aligned_zeros((2 * size + 6) * CARD, np.uint64)
    stuck = np.empty((-(-len(games) // BLOCK), size + 1, BIT), np.uint64)
    stuck[:, :3] = ALL
    first = np.uint64(games.start)
    play_blocks(np.repeat(bits * ALL, BIT), np.uint64(seed), first, work, work.view("u4"), stuck)
    wanted = np.arange(BLOCK) < len(games) - (len(stuck) - 1) * BLOCK
    stuck[-1] &= np.packbits(wanted, bitorder="little").view(np.uint64)
    return stuck


def tally(deck: Deck, seed: int, games: range) -> NDArray[np.int64]:
    """The number of games by final piles."""
    at_least = np.bitwise_count(_at_least(deck, seed, games)).sum(0, np.uint32).sum(1, np.int64)
    return -np.diff(at_least, append=0)


def results(deck: Deck, seed: int, games: range) -> NDArray[np.uint8]:
    """The final piles of each game."""
    at_least = _at_least(deck, seed, games)[:, 1:].view(np.uint8)
    piles = np.zeros((len(at_least), BLOCK), np.uint8)
    for bits in at_least.swapaxes(0, 1):
        piles += np.unpackbits(bits, axis=1, bitorder="little")
    return piles.ravel()[: len(games)]
