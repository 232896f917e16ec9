"""Best play by dynamic programming, from the empty deck up to a given set of cards."""

import math
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product

import numpy as np

from solitaire_lab.janine.graph import NOWHERE, Ints, graph_of, kind_of, kinds_of, node_count
from solitaire_lab.janine.rules import Rules
from solitaire_lab.janine.solver.layout import Layout
from solitaire_lab.runs.workers import progress_bar, wait_for

BYTES_A_NODE = 2000  # for the graph and the plan
TASK_WORK = 2_000_000  # rows times chunks: about 50 ms, so that an interrupt is prompt


class Sweep:
    """The chance of ending with at most `most` piles. Making one is cheap; `run` does the work."""

    def __init__(
        self, rules: Rules, values: Iterable[int], most: int, precision: str, workers: int
    ) -> None:
        values = list(values)
        self.rules, self.most, self.dtype, self.workers = rules, most, np.dtype(precision), workers
        self.kinds = kinds_of(rules, values)
        self.layout = Layout(rules, self.kinds, self._counts(values), most, self.dtype.itemsize)
        self.starts = self.layout.starts(workers)

    def _counts(self, values: Iterable[int]) -> Ints:
        return np.bincount(kind_of(self.kinds)[list(values)], minlength=len(self.kinds))

    def memory(self) -> int:
        nodes = node_count(self.rules, self.kinds, self.most)
        return self.starts[-1] * self.dtype.itemsize + BYTES_A_NODE * nodes

    def work(self) -> int:
        """Rows times chunks, to which the time is roughly proportional."""
        layout = self.layout
        return layout.blocks * sum(layout.rows) * layout.width // layout.chunk

    def run(self, progress: bool) -> None:
        from solitaire_lab._compiled import aligned_zeros  # numba loads only when it is needed
        from solitaire_lab.janine.solver.plan import card_bits, make_plan
        from solitaire_lab.janine.solver.solver_kernel import ONE, solve_blocks

        layout, workers = self.layout, self.workers
        self.graph, self.one = graph_of(self.rules, self.kinds, self.most), ONE
        plan, self.offsets = make_plan(self.graph, layout, self.starts, self.dtype)
        values = aligned_zeros(self.starts[-1], self.dtype)
        addresses = np.zeros((workers, len(plan.bases) + 8), np.int64)  # a cache line apart
        most_blocks = workers * max(1, TASK_WORK * layout.blocks // self.work())
        batches = [
            np.array_split(np.arange(first, min(first + most_blocks, stop)), workers)
            for start, stop in pairwise(layout.steps)
            for first in range(start, stop, most_blocks)
        ]
        odometer = product(*(range(count + 1) for count in layout.counts[layout.slow]))
        with (
            ThreadPoolExecutor(workers) as pool,
            progress_bar(layout.blocks, " blocks", progress) as advance,
        ):
            for number, counts in enumerate(odometer):
                bits = card_bits(layout, layout.slow, np.array(counts, np.int64))
                slow = number, sum(counts), int(bits)
                for shares in batches:
                    tasks = [
                        pool.submit(solve_blocks, plan, values, addresses[i], i, slow, shares[i])
                        for i in range(1, workers)
                        if len(shares[i])
                    ]
                    solve_blocks(plan, values, addresses[0], 0, slow, shares[0])
                    for task in tasks:
                        wait_for(task)
                    advance(sum(map(len, shares)))
        self.values = values

    def worth(self, tops: Iterable[int], missing: int, unseen: Iterable[int]) -> float:
        """With these tops, and `missing` more about to be drawn from the unseen values.

        Only the first move's worths are still in memory: no other card may be buried.
        """
        layout, tops, hidden = self.layout, list(tops), self._counts(unseen)
        node = self.graph.node(tops, len(tops) + missing)
        assert node != NOWHERE
        ring = layout.rings[missing]
        slot = layout.block(hidden + self._counts(tops)) % ring if ring else 0
        block = self.starts[missing] + slot * layout.rows[missing] * layout.width
        won = self.values[block + self.offsets[node] + hidden[layout.inner] @ layout.lane_strides]
        sequences = math.factorial(hidden.sum()) // math.prod(map(math.factorial, hidden))
        return min(float(won) / self.one / sequences, 1.0)
