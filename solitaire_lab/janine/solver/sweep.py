"""Best play by dynamic programming, from the empty deck up to a given set of cards."""

import math
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property
from itertools import pairwise, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._common.messages import Argument, Message
from solitaire_lab.janine.graph import (
    MOST_PILES,
    Graph,
    Ints,
    graph_of,
    kind_of,
    kinds_of,
    node_count,
)
from solitaire_lab.janine.rules import Rules
from solitaire_lab.janine.solver import memory
from solitaire_lab.janine.solver.layout import CHUNK_BYTES, Layout
from solitaire_lab.janine.solver.precision import (
    PRECISIONS,
    Chance,
    checked_precision,
    whole_numbers,
)
from solitaire_lab.janine.solver.recursion import Spot
from solitaire_lab.runs.progress import progress_bar
from solitaire_lab.runs.workers import stop_if_cancelled, wait_for, worker_count

MOST_CARDS = 52  # a bit for each must fit a word, and a count must fit a float32
BYTES_A_NODE = 4000  # for the graph and the plan
TASK_WORK = 400_000  # about 50 ms, so that an interrupt is prompt
WORK_A_SECOND = 11_000_000  # on one core, roughly
LONG_SECONDS = 10  # a sweep that may take longer says so first
SIMULATE = 'simulate "counting" and "foresight", which lie on either side of it'


class Sweep:
    """The chance of ending with at most `most` piles. Making one is cheap; `run` does the work.

    A sweep keeps a worth only while later blocks need it, so a caller says first which it wants.
    """

    def __init__(
        self,
        rules: Rules,
        values: Iterable[int],
        most: int,
        precision: str = "float32",
        workers: int | None = None,
        scratch: memory.Folder | None = None,
        options_of: str = "",
        exact: bool = False,
    ) -> None:
        self.options_of = options_of  # for a refusal, if the caller itself does not take them
        self.rules, self.values, self.most = rules, tuple(values), most
        self.precision, self.workers = checked_precision(precision), worker_count(workers)
        self.scratch = memory.checked_folder(scratch)
        if len(self.values) > MOST_CARDS:
            raise memory.TooLarge(
                f"best play takes up to {MOST_CARDS} cards, not {len(self.values)}.",
                f"You can {SIMULATE}.",
            )
        self.kinds = kinds_of(rules, self.values)
        self.kind_of = kind_of(self.kinds)
        counts = self.counts(self.values)
        if exact:
            self.precision = whole_numbers(counts.tolist())
        itemsize = np.dtype(self.precision.name).itemsize
        self.layout = Layout(rules, self.kinds, counts, most, itemsize)
        self.nodes = node_count(rules, self.kinds, most)

    def counts(self, values: Iterable[int]) -> Ints:
        return np.bincount(self.kind_of[list(values)], minlength=len(self.kinds))

    @cached_property
    def graph(self) -> Graph:
        return graph_of(self.rules, self.kinds, self.most)

    @property
    def work(self) -> int:
        """Rows times chunks, to which the time is roughly proportional."""
        rows = sum(map(int, self.layout.before_slow[:, -1]))
        return rows * self.layout.width * self.precision.size // CHUNK_BYTES

    @property
    def ring_bytes(self) -> list[int]:
        # An empty row comes first in each, because a draw reads a little before its source.
        row = self.layout.width * self.precision.size
        return [(1 + rows) * row for rows in self.layout.ring_rows(self.workers)]

    @property
    def size(self) -> int:
        """The bytes that it needs, in memory and on disk together."""
        return sum(self.ring_bytes) + BYTES_A_NODE * self.nodes

    def check_room(self, what: str, other: int = 0) -> set[int]:
        """Refuse if it will not fit beside `other` bytes. Gives the rings that go to a file."""
        rings, filed, on_disk = self.ring_bytes, set[int](), 0
        if self.scratch is not None:
            filed = memory.overflow(rings, other + BYTES_A_NODE * self.nodes)
            if on_disk := sum(rings[missing] for missing in filed):
                memory.require_disk(on_disk, self.scratch, what)
        memory.require(self.size - on_disk + other, what, self._instead())
        if self.most > MOST_PILES:
            limit = f"{what} takes objectives up to {MOST_PILES}"
            raise memory.TooLarge(f"{limit}.", f"You can {SIMULATE}.")
        return filed

    def _instead(self) -> str:
        options = [
            Message(Argument("precision", name), f" (about {memory.gibibytes(self.size * share)})")
            for name, precision in PRECISIONS.items()
            if (share := precision.size / self.precision.size) < 1 and not self.precision.limbs
        ]
        if self.scratch is None:
            options.append(Message(Argument("scratch", "FOLDER"), " for what does not fit"))
        smaller = "a smaller deck or objective" if self.rules.grows else "a smaller deck"
        if self.precision.limbs:
            smaller = Message(smaller, ", or leave out ", Argument("exact", True))
        listed = [part for option in options for part in (option, ", or ")]
        where = f" Those options go to {self.options_of}." if self.options_of and options else ""
        return Message("Try ", *listed, smaller, f".{where} Or {SIMULATE}.")

    @cached_property
    def card_keys(self) -> Ints:
        """By value. A worth's key is the sum of these for its unseen cards, and of its node's."""
        cards = np.eye(len(self.kinds), dtype=np.int64)[self.kind_of]
        return self._block_keys(cards) + self.layout.lane(cards)

    @cached_property
    def node_keys(self) -> Ints:
        return self._block_keys(self.graph.tops) + np.arange(self.nodes) * self.layout.width

    def _block_keys(self, counts: Ints) -> Ints:
        slow, fast = self.layout.digits(counts)
        return (slow * len(self.layout.rank) + fast) * self.nodes * self.layout.width

    def worths(self, spots: Sequence[Spot], what: str, progress: bool = True) -> list[Chance]:
        """The chance of winning from each spot."""
        self.check_room(what)  # before the graph is made
        unseen = np.array([self.counts(spot.unseen) for spot in spots])
        nodes = [self.graph.node(spot.tops, len(spot.tops) + spot.missing) for spot in spots]
        kind_keys = self.card_keys[[values[0] for values in self.kinds]]
        keys, places = np.unique(unseen @ kind_keys + self.node_keys[nodes], return_inverse=True)
        numbers = self.run(keys, what, progress)[places]
        return list(map(self.precision.chance, numbers.tolist(), unseen.tolist()))

    def run(self, keys: Ints, what: str, progress: bool) -> NDArray[Any]:
        """Solve every block. Gives each of the rising keys a row: its limbs, or one number."""
        filed = self.check_room(what, len(keys) * self.precision.size)
        if progress:
            on_disk = sum(self.ring_bytes[missing] for missing in filed)
            seconds = self.work / WORK_A_SECOND / self.workers
            announce(what, seconds, self.size - on_disk + keys.nbytes, on_disk)
        # numba loads only when it is needed.
        from solitaire_lab.janine.solver.kernel import RING, Harvest, solve_blocks
        from solitaire_lab.janine.solver.plan import Planner, records

        layout, workers = self.layout, self.workers
        planner = Planner(self.graph, layout)
        plan = planner.plan(self.precision)
        numbers = np.zeros((len(keys), self.precision.limbs or 1), self.precision.name)
        harvest = Harvest(keys, planner.entries, numbers)
        addresses = np.zeros((workers, planner.entry_count + 8), np.int64)  # a cache line apart
        with ExitStack() as stack:
            starts = [
                stack.enter_context(memory.zeroed(size, self.scratch if i in filed else None))
                for i, size in enumerate(self.ring_bytes)
            ]
            rings = records(RING, [{"address": start + plan.zeros.nbytes} for start in starts])
            rings["rows"], rings["block_rows"] = layout.ring_rows(workers), layout.rows
            rings["waits"] = np.array(layout.rings) > 0
            # The threads come after the rings, so that they end before the rings are let go.
            pool = stack.enter_context(ThreadPoolExecutor(workers))
            advance = stack.enter_context(progress_bar(layout.blocks, " blocks", progress))
            for slow, shares in product(range(len(layout.slow_counts)), self._batches()):
                stop_if_cancelled()
                tasks = [
                    pool.submit(solve_blocks, plan, rings, harvest, addresses[i], i, slow, ranks)
                    for i, ranks in enumerate(shares[1:], 1)
                    if len(ranks)
                ]
                solve_blocks(plan, rings, harvest, addresses[0], 0, slow, shares[0])
                for task in tasks:
                    wait_for(task)
                advance(sum(map(len, shares)))
        return numbers

    def _batches(self) -> list[list[Ints]]:
        """The ranks of blocks that can be solved side by side, shared out among the workers."""
        size = self.workers * max(1, TASK_WORK * self.layout.blocks // self.work)
        return [
            np.array_split(np.arange(first, min(first + size, stop)), self.workers)
            for start, stop in pairwise(self.layout.steps)
            for first in range(start, stop, size)
        ]


def announce(what: str, seconds: float, in_memory: float, on_disk: int = 0) -> None:
    """State the cost of a solve, if it is long."""
    if seconds < LONG_SECONDS:
        return
    time = f"{math.ceil(seconds / 10) * 10} seconds"
    if seconds > 110:
        time = f"{math.ceil(seconds / 60)} minutes"
    room = f"{memory.gibibytes(in_memory)} of memory"
    if on_disk:
        room += f", with {memory.gibibytes(on_disk)} on disk, which may slow it"
    print(f"Solving {what}: roughly {time} and {room}.", file=sys.stderr, flush=True)
