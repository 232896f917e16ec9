"""The numbered shuffles of `shuffle.py`, for 256 games at once with a byte for each card."""

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import aligned_zeros, kernel, part
from solitaire_lab._compiled.generator import HALF, advance, key_of, start
from solitaire_lab._compiled.lanes import PACKING, load, store, whole_parts

Words = NDArray[np.uint64]
Bytes = NDArray[np.int8]

BLOCK = 256  # games side by side
GAME_IN_LANE = np.argsort(PACKING).astype(np.uint64)  # so that packing puts the games in order


@part
def deal_block(key: np.uint64, first: np.uint64, size: int, words: Words, order: Bytes) -> None:
    """Set `order[k * BLOCK + game]` to 1 + the place that card k had in the unshuffled deck."""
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
                fraction = (fraction & HALF) * (size - k & 0x3F)
                store(order, k * BLOCK + group, whole_parts(fraction))
    # A draw counts only the cards that remained. Put back the earlier ones, last first.
    for k in range(size - 1, -1, -1):
        place = load(order, k * BLOCK, 8) + 1
        for earlier in range(k - 1, -1, -1):
            place -= place > load(order, earlier * BLOCK, 8)
        store(order, k * BLOCK, place)


def scratch(size: int) -> tuple[Words, Bytes]:
    """The two arrays that `deal_block` needs."""
    return aligned_zeros(8 * (size + 3), np.uint64), aligned_zeros((size + 3) * BLOCK, np.int8)


@kernel
def _deal(
    key: np.uint64, first: np.uint64, codes: Bytes, words: Words, order: Bytes, decks: Bytes
) -> None:
    for game in range(len(decks)):
        if game % BLOCK == 0:
            deal_block(key, first + np.uint64(game), len(codes), words, order)
        for k in range(len(codes)):
            decks[game, k] = codes[np.uint8(order[k * BLOCK + game % BLOCK] - 1)]


def deal(codes: NDArray[np.integer], seed: int, games: range) -> Bytes:
    """Row i is `codes` (one small number for each card) as shuffled in game `games[i]`."""
    decks = np.empty((len(games), len(codes)), np.int8)
    first = np.uint64(games.start)
    _deal(key_of(seed), first, codes.astype(np.int8), *scratch(len(codes)), decks)
    return decks
