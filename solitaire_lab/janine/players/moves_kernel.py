"""Moves in compiled code. A move is a bit for each pile, and tops are an array of values."""

import math

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import part
from solitaire_lab._compiled.deals import Bytes
from solitaire_lab.janine.rules import Rules, is_prime

Ints = NDArray[np.int64]

PRIMES = sum(1 << n for n in range(53) if is_prime(n))


def size_bits(rules: Rules) -> int:
    return sum(1 << size for size in rules.sizes)


def most_moves(rules: Rules, cards: int) -> int:
    """Room enough for the legal moves of any position."""
    return 1 + sum(math.comb(cards if rules.grows else rules.piles, size) for size in rules.sizes)


@part
def size_of(move: int) -> int:
    size = 0
    while move:
        move &= move - 1
        size += 1
    return size


@part
def legal_moves(sizes: int, tops: Bytes, piles: int, left: int, moves: Ints) -> int:
    """Fill `moves` in the plain engine's order, and return how many there are."""
    count = 0
    for size in range(1, 5):
        if size > left or not sizes >> size & 1:
            continue
        # Four nested loops, of which those past `size` run once and add nothing.
        for a in range(piles):
            for b in range(a + 1, piles if size > 1 else a + 2):
                for c in range(b + 1, piles if size > 2 else b + 2):
                    for d in range(c + 1, piles if size > 3 else c + 2):
                        move, total = 1 << a, np.int64(tops[a])
                        if size > 1:
                            move, total = move | 1 << b, total + tops[b]
                        if size > 2:
                            move, total = move | 1 << c, total + tops[c]
                        if size > 3:
                            move, total = move | 1 << d, total + tops[d]
                        moves[count] = move
                        count += PRIMES >> int(total) & 1
    return count


@part
def cover(tops: Bytes, move: int, deck: Bytes, left: int) -> int:
    """Deal onto the move's piles, and return the cards left."""
    pile = 0
    while move >> pile:
        if move >> pile & 1:
            tops[pile] = deck[len(deck) - left]
            left -= 1
        pile += 1
    return left
