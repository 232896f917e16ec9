"""Moves in compiled code. A move is a bit for each pile, and tops are an array of values."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import part
from solitaire_lab._compiled.deals import Bytes
from solitaire_lab.janine.rules import KING, Rules

Ints = NDArray[np.int64]
Endings = NDArray[np.int16]  # by game: the result, the number of moves, the last tops, and zeros

MOST_OPEN_PILES = 62  # so that a move fits in a signed word


class CompiledRules(NamedTuple):
    """`Rules` as a kernel reads them."""

    sizes: int  # a bit for each move size
    grows: bool
    points: NDArray[np.uint16]  # by value
    allowed: NDArray[np.uint8]  # by total: 1 or 0


@lru_cache(maxsize=8)
def compiled_rules(rules: Rules) -> CompiledRules:
    points = [rules.points_of(value) for value in range(KING + 1)]
    allowed = [rules.allows(total) for total in range(max(points) * max(rules.sizes) + 1)]
    sizes = sum(1 << size for size in rules.sizes)
    arrays = np.array(points, np.uint16), np.array(allowed, np.uint8)
    return CompiledRules(sizes, rules.grows, *arrays)


def most_piles(rules: Rules, cards: int) -> int:
    return min(cards, MOST_OPEN_PILES) if rules.grows else rules.piles


def most_moves(rules: Rules, cards: int) -> int:
    """Room enough for the legal moves of any position."""
    return 1 + sum(math.comb(most_piles(rules, cards), size) for size in rules.sizes)


@part
def size_of(move: int) -> int:
    size = 0
    while move:
        move &= move - 1
        size += 1
    return size


@part
def _offer(rules: CompiledRules, moves: Ints, count: int, move: int, total: np.uint64) -> int:
    """Keep a move if its total is allowed, without a branch. Returns the new count."""
    moves[np.uint64(count)] = move
    return count + int(rules.allowed[total])


@part
def _points(rules: CompiledRules, tops: Bytes, pile: int) -> np.uint64:
    return np.uint64(rules.points[np.uint8(tops[np.uint64(pile)])])


@part
def legal_moves(rules: CompiledRules, tops: Bytes, piles: int, left: int, moves: Ints) -> int:
    """Fill `moves` in the plain engine's order, and return how many there are."""
    count = 0
    if left >= 1 and rules.sizes >> 1 & 1:
        for a in range(piles):
            count = _offer(rules, moves, count, 1 << a, _points(rules, tops, a))
    for size in range(2, 5):
        if size > left or not rules.sizes >> size & 1:
            continue
        for a in range(piles):
            one = _points(rules, tops, a)
            for b in range(a + 1, piles):
                pair, two = 1 << a | 1 << b, one + _points(rules, tops, b)
                if size == 2:
                    count = _offer(rules, moves, count, pair, two)
                    continue
                for c in range(b + 1, piles):
                    triple, three = pair | 1 << c, two + _points(rules, tops, c)
                    if size == 3:
                        count = _offer(rules, moves, count, triple, three)
                        continue
                    for d in range(c + 1, piles):
                        four = three + _points(rules, tops, d)
                        count = _offer(rules, moves, count, triple | 1 << d, four)
    return count


@part
def note_ending(
    endings: Endings, game: int, result: int, made: int, tops: Bytes, piles: int
) -> None:
    endings[game, 0], endings[game, 1] = result, made
    for pile in range(piles):
        endings[game, 2 + pile] = tops[pile]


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
