"""The game without suits or pile order: which tops lead to which. Players and solver share it.

A *kind* is a set of values that the rules cannot tell apart, such as the 4 and the 10, which make
a prime with just the same partners. A *node* is a number of piles and the kinds on top of them.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement as multisets

import numpy as np
from numpy.typing import NDArray

from solitaire_lab.janine.rules import KING, Rules
from solitaire_lab.runs.workers import stop_if_cancelled

Kinds = tuple[tuple[int, ...], ...]
Ints = NDArray[np.int64]

KIND_BITS = 4  # a node's key has these bits for the count of each kind, and then the piles
PILES_SHIFT = KIND_BITS * KING
MOST_PILES = 2**KIND_BITS - 1  # that a graph can hold
NOWHERE = 0  # the node of a move or a pile that does not exist; it is worth nothing


def kinds_of(rules: Rules, values: Iterable[int]) -> Kinds:
    """Group the values that the rules cannot tell apart, because they have the same partners."""
    present = sorted(set(values))
    partners = (rest for size in rules.sizes for rest in multisets(present, size - 1))
    totals = sorted(set(map(rules.total, partners)))
    groups: dict[tuple[bool, ...], list[int]] = {}
    for value in present:
        fits = tuple(rules.allows(rules.points_of(value) + total) for total in totals)
        groups.setdefault(fits, []).append(value)
    return tuple(map(tuple, groups.values()))


def kind_of(kinds: Kinds) -> Ints:
    """An array from value to kind."""
    numbers = np.zeros(KING + 1, np.int64)
    for number, values in enumerate(kinds):
        numbers[list(values)] = number
    return numbers


def _counts(kinds: int, size: int) -> Ints:
    """Every multiset of this size, as a row of counts."""
    members = np.array(list(multisets(range(kinds), size)), np.int64)
    return np.stack([(members == kind).sum(axis=1) for kind in range(kinds)], axis=1)


def covers_of(rules: Rules, kinds: Kinds) -> Ints:
    """Each set of kinds that a move may cover, as a row of counts."""
    rows = np.concatenate([_counts(len(kinds), size) for size in rules.sizes])
    totals = rows @ [rules.points_of(values[0]) for values in kinds]
    return rows[[rules.allows(total) for total in totals.tolist()]]


def _shapes(rules: Rules, most: int) -> list[tuple[int, int]]:
    """(piles, cards still to be drawn onto them), for each sort of node."""
    return [
        (piles, missing)
        for piles in range(rules.piles, most + 1)
        for missing in range(min(max(rules.sizes), piles) + 1)
    ]


def node_count(rules: Rules, kinds: Kinds, most: int) -> int:
    """The size of `graph_of`, without building it."""
    shapes = _shapes(rules, most)
    return 1 + sum(math.comb(len(kinds) + n - missing - 1, n - missing) for n, missing in shapes)


@dataclass(frozen=True, eq=False)
class Graph:
    """A node is a number of piles and the kinds on top. After a move some tops are `missing`.

    Every array has a row for each node, in the order of `keys`.
    """

    kinds: Kinds
    keys: Ints
    tops: Ints  # counts by kind
    piles: Ints
    missing: Ints
    draws: Ints  # by kind: the node once that kind fills a missing top
    moves: Ints  # the node after each different move, padded with NOWHERE
    opens: Ints  # the node with an empty pile more

    def node(self, values: Iterable[int], piles: int) -> int:
        """The node with these values on top, and the rest of its piles missing."""
        units = 1 << KIND_BITS * kind_of(self.kinds)[list(values)]
        return int(np.searchsorted(self.keys, (piles << PILES_SHIFT) + int(units.sum())))


@lru_cache(maxsize=8)
def graph_of(rules: Rules, kinds: Kinds, most: int) -> Graph:
    """The graph for games of at most `most` piles."""
    units = 1 << KIND_BITS * np.arange(len(kinds))
    groups = [
        (piles << PILES_SHIFT) + _counts(len(kinds), piles - missing) @ units
        for piles, missing in _shapes(rules, most)
    ]
    keys = np.sort(np.concatenate([[NOWHERE], *groups]))
    tops, piles = keys[:, None] // units % 2**KIND_BITS, keys >> PILES_SHIFT
    missing = piles - tops.sum(axis=1)

    draws = np.where(missing[:, None] > 0, np.searchsorted(keys, keys[:, None] + units), NOWHERE)
    can_open = (missing == 0) & (piles > 0) & (piles < most)
    opens = np.where(can_open, np.searchsorted(keys, keys + (1 << PILES_SHIFT)), NOWHERE)

    widest = sum(math.comb(most, size) for size in rules.sizes)
    covers = covers_of(rules, kinds)
    moves = np.zeros((len(keys), min(widest, len(covers)) + 1), np.int64)
    found = np.zeros(len(keys), np.int64)
    for cover in covers:
        stop_if_cancelled()
        nodes = np.flatnonzero(
            (missing == 0) & (tops[:, cover > 0] >= cover[cover > 0]).all(axis=1)
        )
        moves[nodes, found[nodes]] = np.searchsorted(keys, keys[nodes] - cover @ units)
        found[nodes] += 1
    return Graph(kinds, keys, tops, piles, missing, draws, moves[:, : found.max() + 1], opens)
