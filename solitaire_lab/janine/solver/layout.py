"""How a sweep orders its work and reuses its memory. docs/maintainers/janine.md explains why.

Kinds of card are of three sorts. The unseen counts of the *inner* kinds pick a vector lane. The
counts of the *outer* kinds, unseen or on top, pick a *block*: the *slow* ones count up like an
odometer, and for each setting of those the *fast* ones go by their sum, so that the blocks of one
*step* can be solved side by side. A block has a *row* of lanes for each set of tops that its cards
allow. A move always leads to an earlier block, whose rows wait in a *ring*.
"""

import math
from itertools import permutations

import numpy as np

from solitaire_lab.janine.graph import Ints, Kinds, covers_of
from solitaire_lab.janine.rules import Rules

MOST_LANES = 256
FEWEST_FAST = 2000  # blocks: enough that a step outweighs handing it to the threads
CHUNK_BYTES = 256  # the kernel's eight vector registers


def grid(counts: Ints) -> Ints:
    """Every row of counts up to these, last column fastest."""
    shape = tuple(counts + 1)
    return np.indices(shape).reshape(len(shape), math.prod(shape)).T


def strides(counts: Ints) -> Ints:
    """By column, how many rows of the `grid` lie between one count and the next."""
    return np.prod(counts + 1) // np.cumprod(counts + 1)


def _sets_by_size(settings: Ints, most: int) -> Ints:
    """For each row of counts by kind, the different sets of 0 to `most` cards that it allows."""
    sets = np.zeros((len(settings), most + 1), np.int64)
    sets[:, 0] = 1
    for counts in settings.T:
        before = sets.copy()
        for taken in range(1, min(int(counts.max()), most) + 1):
            sets[:, taken:] += before[:, :-taken] * (counts >= taken)[:, None]
    return sets


def _running_total(sizes: Ints) -> Ints:
    """The total before each entry, and then the total of all."""
    return np.concatenate([np.zeros_like(sizes[:1]), np.cumsum(sizes, axis=0)])


class Layout:
    """Lists and first axes that are not by kind go by the number of missing tops."""

    def __init__(self, rules: Rules, kinds: Kinds, counts: Ints, most: int, itemsize: int) -> None:
        self.counts, self.covers = counts, covers_of(rules, kinds)
        self.playable = self.covers[(self.covers <= counts).all(axis=1)]
        # By missing tops and by tops on show: 1 where some number of piles has them.
        piles = np.add.outer(np.arange(max(rules.sizes) + 1), np.arange(most + 1))
        self.shapes = ((rules.piles <= piles) & (piles <= most)).astype(np.int64)
        self.rows: Ints = self.shapes @ _sets_by_size(counts[None], most)[0]  # of a full block
        self._sort_kinds(kinds)

        self.lanes = grid(counts[self.inner])
        self.chunk = CHUNK_BYTES // itemsize
        self.width = math.ceil(len(self.lanes) / self.chunk) * self.chunk

        self.slow_counts, fast = grid(counts[self.slow]), grid(counts[self.fast])
        order = np.argsort(fast.sum(axis=1), kind="stable")
        self.fast_counts, self.rank = fast[order], np.argsort(order)
        self.steps = np.cumsum([0, *np.bincount(fast.sum(axis=1))])
        self.blocks = len(self.slow_counts) * len(fast)
        self._count_rows(most)
        self.rings = [self._ring(missing) for missing in range(len(self.rows))]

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
        # A draw adds in this order, so a change to it would move the last digits of results.
        self.outer = sorted(others, key=lambda kind: (single[kind], -counts[kind]))
        slow, self.fast = list(self.outer), list[int]()
        while slow and np.prod(counts[self.fast] + 1) < FEWEST_FAST:
            self.fast.insert(0, slow.pop())
        # The two slowest digits all but decide how far back a move leads.
        orders = [
            [*first, *(kind for kind in slow if kind not in first)]
            for first in permutations(slow, min(2, len(slow)))
        ]
        self.slow = min(orders, key=self._rows_waiting)

    def _rows_waiting(self, slow: list[int]) -> int:
        """A measure of the rings' size, if the slow kinds came in this order."""
        back = self.playable[:, slow] @ strides(self.counts[slow])
        sizes = self.playable.sum(axis=1)
        return sum(int(self.rows[size] * back[sizes == size].max()) for size in set(sizes))

    def _count_rows(self, most: int) -> None:
        """Rows lie end to end in the order of work. These tables say how many precede a block:

        `before_slow[missing, slow] + slow_sets[slow] @ before_fast[missing, rank]`
        """
        self.slow_sets = _sets_by_size(self.slow_counts, most)
        inner = np.tile(self.counts[self.inner], (len(self.rank), 1))
        other_sets = _running_total(_sets_by_size(np.hstack([self.fast_counts, inner]), most))
        self.before_fast = np.zeros((len(self.rows), len(other_sets), most + 1), np.int64)
        for slow_tops in range(most + 1):
            other_tops = self.shapes[:, slow_tops:]
            self.before_fast[:, :, slow_tops] = other_tops @ other_sets[:, : most + 1 - slow_tops].T
        by_slow = self.slow_sets @ self.before_fast[:, -1].T
        self.before_slow = np.ascontiguousarray(_running_total(by_slow).T)

    def _ring(self, missing: int) -> int:
        """The rows that must wait at once; or 0, if no move leaves so many tops missing."""
        covers = self.playable[self.playable.sum(axis=1) == missing]
        if not len(covers):
            return 0
        # Two upper bounds: every block in reach is full, or whole slow settings are kept.
        blocks = max(map(self._reach, covers)) + int(np.diff(self.steps).max())
        settings = 1 + int((covers[:, self.slow] @ strides(self.counts[self.slow])).max())
        before = self.before_slow[missing]
        kept = int((before[settings:] - before[:-settings]).max())
        return min(blocks * int(self.rows[missing]), kept)

    def _reach(self, cover: Ints) -> int:
        """How many blocks back this move can lead."""
        ranks = np.flatnonzero((self.fast_counts >= cover[self.fast]).all(axis=1))
        slow, fast = self.digits(cover)
        after = self.rank[self.fast_counts[ranks] @ strides(self.counts[self.fast]) - fast]
        return int(slow * len(self.rank) + (ranks - after).max())

    def digits(self, counts: Ints) -> tuple[Ints, Ints]:
        """The numbers, in their grids, of the slow and the fast part of these counts by kind."""
        slow, fast = (counts[..., k] @ strides(self.counts[k]) for k in (self.slow, self.fast))
        return slow, fast

    def lane(self, unseen: Ints) -> Ints:
        lane: Ints = unseen[..., self.inner] @ strides(self.counts[self.inner])
        return lane

    def ring_rows(self, workers: int) -> list[int]:
        """The rows to allocate. What no later block reads needs room for one block a worker."""
        return [ring or workers * int(n) for ring, n in zip(self.rings, self.rows, strict=True)]
