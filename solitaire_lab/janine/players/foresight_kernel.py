"""The best line of play when the order of the deck is known."""

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import kernel, part
from solitaire_lab._compiled.deals import Bytes
from solitaire_lab.janine.players.moves_kernel import Ints, cover, legal_moves


@part
def _is_new(tops: Bytes, piles: int, left: int, units: Ints, seen: Ints, search: int) -> bool:
    """Note a position in `seen`, a hash table whose rows are (position, search)."""
    key = left << 32
    for pile in range(piles):
        key += units[tops[pile]]
    slot = key * 0x2545F4914F6CDD1D >> 32 & len(seen) - 1
    while seen[slot, 1] == search:
        if seen[slot, 0] == key:
            return False
        slot = slot + 1 & len(seen) - 1
    seen[slot, 0], seen[slot, 1] = key, search
    return True


@kernel
def foresee(
    sizes: int,
    grows: bool,
    decks: Bytes,
    start: int,
    units: Ints,
    tops: Bytes,
    moves: Ints,
    path: Ints,
    seen: Ints,
    line: Ints,
    results: NDArray[np.uint8],
) -> int:
    """The best result of each row of values. `line` gets the last game's moves by cards left.

    A depth-first search, allowed one more pile each time it fails. Level i has its `tops[i]`, its
    `moves[i]`, and `path[i]` = (piles, cards left, moves, moves tried).
    Returns how many rows it finished before `seen` filled up.
    """
    size, search = decks.shape[1], 0
    for game in range(len(decks)):
        deck, most, fewest = decks[game], start - 1, size
        while most < start or (grows and fewest):
            most, search, fewest, room = most + 1, search + 1, size, len(seen) // 2
            level, piles, left, move = -1, start, size, (1 << start) - 1
            while True:
                below = tops[level + 1]
                left = cover(below, move, deck, left)
                count = legal_moves(sizes, below, piles, left, moves[level + 1])
                while left and not count and piles < most:
                    left = cover(below, 1 << piles, deck, left)
                    piles += 1
                    count = legal_moves(sizes, below, piles, left, moves[level + 1])
                if left < fewest and not count:
                    fewest = left
                    for i in range(level + 1 if game == len(decks) - 1 else 0):
                        line[path[i, 1]] = moves[i, path[i, 3] - 1]
                if count and _is_new(below, piles, left, units, seen, search):
                    if not room:
                        return game
                    level, room = level + 1, room - 1
                    path[level, 0], path[level, 1] = piles, left
                    path[level, 2], path[level, 3] = count, 0
                while level >= 0 and path[level, 3] == path[level, 2]:
                    level -= 1
                if level < 0 or not fewest:
                    break
                piles, left, move = path[level, 0], path[level, 1], moves[level, path[level, 3]]
                path[level, 3] += 1
                for pile in range(piles):
                    tops[level + 1, pile] = tops[level, pile]
        results[game] = most if grows else fewest
    return len(decks)
