"""The numbered shuffles of `shuffle.py`, compiled.

The uniform shuffle works on 256 games at once, with a byte for each card.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import aligned_zeros, kernel, part
from solitaire_lab._compiled.bits import ones
from solitaire_lab._compiled.generator import HALF, advance, key_of, start, u64
from solitaire_lab._compiled.lanes import PACKING, load, store, whole_parts
from solitaire_lab.shuffle import Riffle

Words = NDArray[np.uint64]
Bytes = NDArray[np.int8]
Orders = NDArray[np.int16]  # a row for each game: the places its cards had in the unshuffled deck

BLOCK = 256  # games side by side
GAME_IN_LANE = np.argsort(PACKING).astype(np.uint64)  # so that packing puts the games in order
MOST_IN_BLOCK = 255  # cards, as a place must fit a byte
FIRST_PLACE = -127  # lanes compare signed bytes, so places in a block count from here


@part
def deal_block(key: np.uint64, first: np.uint64, size: int, words: Words, order: Bytes) -> None:
    """Set `order[k * BLOCK + game]` to the place that card k had in the unshuffled deck."""
    steps = (size + 3) >> 2
    for group in range(0, BLOCK, 32):
        for lane in range(0, 32, 8):  # eight generators fit in the registers
            a, b, c = start(key, load(GAME_IN_LANE, lane, 2) + first + group)
            for step in range(steps):
                word, a, b, c = advance(a, b, c, step + 1)
                store(words, 32 * step + lane, word)
        for pair in range(2 * steps):
            fraction = load(words, 32 * (pair >> 1), 8) >> 32 * (pair & 1)
            for draw in range(2):
                k = 2 * pair + draw
                fraction = (fraction & HALF) * (size - k & 0xFF)  # masked for a 32-bit multiply
                store(order, k * BLOCK + group, whole_parts(fraction) + (FIRST_PLACE - 1))
    # A draw counts only the cards that remained. Put back the earlier ones, last first.
    for k in range(size - 1, -1, -1):
        place = load(order, k * BLOCK, 8) + 1
        for earlier in range(k - 1, -1, -1):
            place -= place > load(order, earlier * BLOCK, 8)  # a true lane is -1
        store(order, k * BLOCK, place)


def scratch(size: int) -> tuple[Words, Bytes]:
    """The two arrays that `deal_block` needs."""
    return aligned_zeros(8 * (size + 3), np.uint64), aligned_zeros((size + 3) * BLOCK, np.int8)


@kernel
def _deal_blocks(
    key: np.uint64,
    first: np.uint64,
    codes: NDArray[Any],
    words: Words,
    order: Bytes,
    decks: NDArray[Any],
) -> None:
    for game in range(len(decks)):
        if game % BLOCK == 0:
            deal_block(key, first + u64(game), len(codes), words, order)
        for k in range(len(codes)):
            decks[game, k] = codes[np.uint8(order[u64(k * BLOCK + game % BLOCK)] - FIRST_PLACE)]


@kernel
def _deal_singly(
    key: np.uint64, first: np.uint64, codes: NDArray[Any], decks: NDArray[Any]
) -> None:
    """For decks too large for a block. Cards not yet taken wait at the end of the row."""
    size = len(codes)
    for game in range(len(decks)):
        a, b, c = start(key, first + u64(game))
        word = fraction = u64(0)
        for k in range(size):
            decks[game, k] = codes[k]
        for k in range(size):
            if k % 4 == 0:
                word, a, b, c = advance(a, b, c, k // 4 + 1)
                fraction = word
            elif k % 4 == 2:
                fraction = word >> u64(32)
            fraction = (fraction & HALF) * u64(size - k)
            taken = k + np.int64(fraction >> u64(32))
            card = decks[game, taken]
            for place in range(taken, k, -1):
                decks[game, u64(place)] = decks[game, u64(place - 1)]
            decks[game, k] = card


@kernel
def _riffle(
    key: np.uint64,
    first: np.uint64,
    times: int,
    codes: NDArray[Any],
    sides: Words,
    spare: NDArray[Any],
    decks: NDArray[Any],
) -> None:
    """`sides` has a bit for each place. The cards go to and fro between the rows of `spare`."""
    size = len(codes)
    for game in range(len(decks)):
        a, b, c = start(key, first + u64(game))
        for k in range(size):
            spare[0, k] = codes[k]
        for riffle in range(times):
            cut = size
            for i in range(len(sides)):
                sides[i], a, b, c = advance(a, b, c, riffle * len(sides) + i + 1)
                unused = max(64 * (i + 1) - size, 0)
                cut -= ones(sides[i] << u64(unused))
            old, new = u64(riffle % 2), u64((riffle + 1) % 2)
            below = u64(0)  # cards dropped from the bottom half
            for i in range(len(sides)):
                bits = sides[i]
                for k in range(u64(64 * i), u64(min(64 * i + 64, size))):
                    side = bits & u64(1)
                    top = k - below
                    # Arithmetic picks the half, as a branch would be guessed wrong half the time.
                    spare[new, k] = spare[old, top + side * (u64(cut) + below - top)]
                    below += side
                    bits >>= u64(1)
        for k in range(size):
            decks[game, k] = spare[times % 2, k]


def shuffled(codes: NDArray[Any], seed: int, games: range, shuffle: Riffle | None) -> NDArray[Any]:
    """Row i is `codes`, a number for each card, as shuffled in game `games[i]`."""
    key, first, size = key_of(seed), u64(games.start), len(codes)
    decks = np.empty((len(games), size), codes.dtype)
    if shuffle is not None:
        sides, spare = np.zeros((size + 63) // 64, np.uint64), np.zeros((2, size), codes.dtype)
        _riffle(key, first, shuffle.times, codes, sides, spare, decks)
    elif size <= MOST_IN_BLOCK:
        _deal_blocks(key, first, codes, *scratch(size), decks)
    else:
        _deal_singly(key, first, codes, decks)
    return decks


def deal(
    codes: NDArray[np.integer], seed: int, games: range, shuffle: Riffle | None = None
) -> Bytes:
    """`shuffled`, for codes below 128, with a byte for each."""
    return shuffled(codes.astype(np.int8), seed, games, shuffle)


def orders(size: int, seed: int, games: range, shuffle: Riffle | None = None) -> Orders:
    """Row i is the places 0 to `size - 1` as shuffled in game `games[i]`."""
    return shuffled(np.arange(size, dtype=np.int16), seed, games, shuffle)
