"""How the solver's kernel orders its work and reuses its memory. docs/methods.md explains why.

Kinds of card are of three sorts. The unseen counts of the *inner* kinds pick a vector lane. The
counts of the others, unseen or on top, pick a *block*: the *slow* kinds count up like an odometer,
and for each setting of those the *fast* kinds go by their sum, so that a step's blocks can be
solved side by side. A move always leads to an earlier block, which waits in a ring.
"""

import math

import numpy as np

from solitaire_lab.janine.graph import Ints, Kinds, covers_of
from solitaire_lab.janine.rules import Rules

MOST_LANES = 256
FEWEST_FAST = 2000  # blocks: enough that a step outweighs handing it to the threads
CHUNK_BYTES = 256  # the kernel's eight vector registers


def _grid(counts: Ints) -> tuple[Ints, Ints]:
    """Every row of counts up to these, last column fastest; and the rows' stride by column."""
    shape = tuple(counts + 1)
    return np.indices(shape).reshape(len(shape), math.prod(shape)).T, _strides(counts)


def _strides(counts: Ints) -> Ints:
    return np.prod(counts + 1) // np.cumprod(counts + 1)


class Layout:
    def __init__(self, rules: Rules, kinds: Kinds, counts: Ints, most: int, itemsize: int) -> None:
        self.counts, self.covers = counts, covers_of(rules, kinds)
        self._sort_kinds(kinds)

        self.lanes, self.lane_strides = _grid(counts[self.inner])
        self.chunk = CHUNK_BYTES // itemsize
        self.width = -(-len(self.lanes) // self.chunk) * self.chunk

        grid, self.fast_strides = _grid(counts[self.fast])
        order = np.argsort(grid.sum(axis=1), kind="stable")
        self.fast_counts, self.rank = grid[order], np.argsort(order)
        self.steps = np.cumsum([0, *np.bincount(grid.sum(axis=1))])
        self.slow_strides = _strides(counts[self.slow])
        self.blocks = int(np.prod(counts[self.slow] + 1)) * len(grid)

        # By missing tops: the rows of a block, and the blocks in the ring (none: a worker's own).
        self.rows = [
            sum(self._multisets(piles - missing) for piles in range(rules.piles, most + 1))
            for missing in range(max(rules.sizes) + 1)
        ]
        self.rings = [0] * len(self.rows)
        for cover in self.covers[(self.covers <= counts).all(axis=1)]:
            ring = min(self._reach(cover) + int(np.diff(self.steps).max()), self.blocks)
            self.rings[cover.sum()] = max(self.rings[cover.sum()], ring)

    def _sort_kinds(self, kinds: Kinds) -> None:
        counts, covers = self.counts, self.covers
        self.inner: list[int] = []
        for kind in sorted(range(len(kinds)), key=lambda k: (kinds[k][0] % 2, counts[k])):
            inner = [*self.inner, kind]
            moves_leave_the_block = (covers[:, inner].sum(axis=1) < covers.sum(axis=1)).all()
            if moves_leave_the_block and np.prod(counts[inner] + 1) <= MOST_LANES:
                self.inner = inner
        # A single leaves the most tops, so the most rows: it should lead to a recent block.
        single = covers[covers.sum(axis=1) == 1].any(axis=0)
        others = (kind for kind in range(len(kinds)) if kind not in self.inner)
        self.slow = sorted(others, key=lambda kind: (single[kind], -counts[kind]))
        self.fast: list[int] = []
        while self.slow and np.prod(counts[self.fast] + 1) < FEWEST_FAST:
            self.fast.insert(0, self.slow.pop())

    def _multisets(self, size: int) -> int:
        """The different sets of `size` tops that the deck allows."""
        ways = np.ones(1, np.int64)
        for count in self.counts:
            ways = np.convolve(ways, np.ones(count + 1, np.int64))
        return int(ways[size]) if 0 <= size < len(ways) else 0

    def _reach(self, cover: Ints) -> int:
        """How many blocks back this move can lead."""
        ranks = np.flatnonzero((self.fast_counts >= cover[self.fast]).all(axis=1))
        after = self.rank[(self.fast_counts[ranks] - cover[self.fast]) @ self.fast_strides]
        return int(cover[self.slow] @ self.slow_strides * len(self.rank) + (ranks - after).max())

    def block(self, counts: Ints) -> int:
        slow, fast = counts[self.slow] @ self.slow_strides, counts[self.fast] @ self.fast_strides
        return int(slow * len(self.rank) + self.rank[fast])

    def starts(self, workers: int) -> list[int]:
        """Where each ring starts in the one big array, and then where that array ends."""
        sizes = [rows * (ring or workers) for rows, ring in zip(self.rows, self.rings, strict=True)]
        # An empty row comes first, because a draw reads a little before its source.
        return [self.width * (1 + sum(sizes[:i])) for i in range(len(sizes) + 1)]
