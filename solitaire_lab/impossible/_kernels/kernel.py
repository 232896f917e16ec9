"""The Impossible Solitaire for 256 games at once, one bit of each in a 256-bit word.

Because the leftmost match goes first, dealing a card early changes nothing. So all games are dealt
together, and each round removes from each the leftmost top that matches the top two to its right.
Every unfinished game then has the same number of piles, and no loop branches on a single game.

A card is six such words: four bits of value and two of suit. Arrays are flat uint64.
"""

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import aligned_zeros, kernel, part
from solitaire_lab._compiled.deals import BLOCK, Bytes, Words, deal_block, scratch
from solitaire_lab._compiled.generator import key_of
from solitaire_lab._compiled.lanes import any_bit, load, row, signs, store
from solitaire_lab.cards import Deck

BIT = BLOCK // 64  # array elements that hold one bit of every game
CARD = 6 * BIT
ALL = np.uint64(2**64 - 1)


@part
def _slice(order: Bytes, size: int, jumps: Bytes, cards: NDArray[np.uint32]) -> None:
    """Turn places in the unshuffled deck into codes, and their bytes into bits.

    Codes rise by one from place to place, but for a few jumps: there is no vector look-up.
    """
    for k in range(size):
        code = place = load(order, k * BLOCK, 8)
        for i in range(len(jumps)):
            code += (place > jumps[i, 0]) & jumps[i, 1]
        store(order, k * BLOCK, code)
        for group in range(8):
            bits = load(order, k * BLOCK + 32 * group, 1)
            for bit in range(6):
                cards[np.uint64(2 * (k * CARD + bit * BIT) + group)] = signs(bits << 7 - bit)


@part
def _play(cards: Words, size: int, tops: Words, stuck: Words, at: int) -> None:
    """Write to `stuck`, for each number of piles, the games that end with at least so many."""
    dealt = 0
    for mounts in range(size - 2):
        unmatched = load(tops, 0, 1) | ALL
        i = 0
        while True:
            while i + 2 < dealt - mounts:
                here, after = load(tops, i * CARD, 6), load(tops, (i + 1) * CARD, 6)
                differs = here ^ load(tops, (i + 2) * CARD, 6)
                value = row(differs, 0) | row(differs, 1) | row(differs, 2) | row(differs, 3)
                suit = row(differs, 4) | row(differs, 5)
                unmatched &= suit & value
                store(tops, i * CARD, after ^ (here ^ after) & unmatched)
                i += 1
            if dealt == size or not any_bit(unmatched):
                break
            store(tops, (dealt - mounts) * CARD, load(cards, dealt * CARD, 6))
            dealt += 1
        # A finished game loses its last card instead, which makes no new match.
        here, after = load(tops, i * CARD, 6), load(tops, (i + 1) * CARD, 6)
        store(tops, i * CARD, after ^ (here ^ after) & unmatched)
        store(stuck, at + (size - mounts) * BIT, unmatched)


@kernel
def play_blocks(
    key: np.uint64,
    first: np.uint64,
    jumps: Bytes,
    words: Words,
    order: Bytes,
    halves: NDArray[np.uint32],
    cards: Words,
    tops: Words,
    stuck: Words,
) -> None:
    """Shuffle and play one block for each `stuck[block]`. `halves` is `cards` as uint32."""
    blocks, size = stuck.shape[0], stuck.shape[1] - 1
    for block in range(blocks):
        deal_block(key, first + np.uint64(block * BLOCK), size, words, order)
        _slice(order, size, jumps, halves)
        _play(cards, size, tops, stuck, block * (size + 1) * BIT)


def codes(deck: Deck) -> NDArray[np.uint8]:
    """Each card as six bits: its value, then two bits of suit."""
    suits = deck.suits
    return np.array([card.value << 2 | suits.index(card.suit) for card in deck], np.uint8)


def _jumps(deck: Deck) -> Bytes:
    """Rows of (place, extra): where the code, 16 * suit + rank of value, does not rise by one."""
    suits, values = deck.suits, deck.values
    extras = np.diff([0, *(16 * suits.index(c.suit) + values.index(c.value) + 1 for c in deck)]) - 1
    places = np.flatnonzero(extras)
    return np.column_stack([places, extras[places]]).astype(np.int8, order="C")


def _at_least(deck: Deck, seed: int, games: range) -> Words:
    """A bit for every game, by [block, piles]: whether it ends with at least so many piles."""
    size = len(deck)
    cards, tops = aligned_zeros(2 * size * CARD, np.uint64).reshape(2, -1)
    stuck = np.empty((-(-len(games) // BLOCK), size + 1, BIT), np.uint64)
    stuck[:, :3] = ALL
    work = (*scratch(size), cards.view(np.uint32), cards, tops)
    play_blocks(key_of(seed), np.uint64(games.start), _jumps(deck), *work, stuck)
    wanted = np.arange(BLOCK) < len(games) - (len(stuck) - 1) * BLOCK
    stuck[-1] &= np.packbits(wanted, bitorder="little").view(np.uint64)
    return stuck


def tally(deck: Deck, seed: int, games: range) -> NDArray[np.int64]:
    """The number of games by final piles."""
    at_least = np.bitwise_count(_at_least(deck, seed, games)).sum(0, np.uint32).sum(1, np.int64)
    counts: NDArray[np.int64] = -np.diff(at_least, append=0)
    return counts


def results(deck: Deck, seed: int, games: range) -> NDArray[np.uint8]:
    """The final piles of each game."""
    at_least = _at_least(deck, seed, games)[:, 1:].view(np.uint8)
    piles = np.zeros((len(at_least), BLOCK), np.uint8)
    for bits in at_least.swapaxes(0, 1):
        piles += np.unpackbits(bits, axis=1, bitorder="little")
    return piles.ravel()[: len(games)]
