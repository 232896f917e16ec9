"""The graph of tops, written out as the flat tables that the solver's kernel reads."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solitaire_lab._compiled import aligned_zeros
from solitaire_lab.janine.graph import NOWHERE, Graph, Ints
from solitaire_lab.janine.solver.kernel import DIGITS, END, NODE, SOURCE, TERM, Plan, Records
from solitaire_lab.janine.solver.layout import CHUNK_BYTES, Layout
from solitaire_lab.janine.solver.precision import Precision, limbs_for

Fields = dict[str, int]

LAST_TERM = {"entry": int(END)}


def records(kind: np.dtype[Any], rows: Sequence[Mapping[str, int]]) -> Records:
    """Records from their fields by name. A field that is left out is 0."""
    return np.array([tuple(row.get(name, 0) for name in kind.names or ()) for row in rows], kind)


def _aligned(rows: ArrayLike, dtype: str) -> NDArray[Any]:
    numbers = aligned_zeros(np.size(rows), dtype)
    numbers[:] = np.ravel(rows)
    return numbers


class Planner:
    """Gives each row that a block reads an *entry* in the kernel's table of addresses."""

    def __init__(self, graph: Graph, layout: Layout) -> None:
        self.graph, self.layout = graph, layout
        self.possible = (graph.tops <= layout.counts).all(axis=1) & (graph.piles > 0)
        # A blocked node reads the next larger number of piles, and a draw reads one top more.
        order = np.lexsort([graph.missing, -graph.piles])
        order = order[self.possible[order]]
        self.needs = self._bits(graph.tops)
        self.slow, self.fast = layout.digits(graph.tops)
        self.lanes_back = layout.lane(np.eye(len(layout.counts), dtype=np.int64))

        self.row = np.zeros(len(graph.keys), np.int64)  # of each node, in a full block
        self.row_needs = np.zeros((len(layout.rows), layout.rows.max()), np.uint64)
        for missing, rows in enumerate(layout.rows):
            nodes = order[graph.missing[order] == missing]
            self.row[nodes], self.row_needs[missing, :rows] = np.arange(rows), self.needs[nodes]

        self.sources: dict[tuple[int, int, int], Fields] = {}
        self.entry_count = int(END) + 1
        self.entries = np.zeros(len(graph.keys), np.int64)  # of each node, in its own block
        self.entries[order] = [self._entry(node, node) for node in order]
        self.terms: list[Fields] = []
        self.nodes = [self._node(node) for node in order]

    def _bits(self, counts: Ints) -> Ints:
        """A bit for each outer card, so that "has enough of every kind" is one AND."""
        shifts = np.cumsum(self.layout.counts) - self.layout.counts
        bits: Ints = ((2**counts - 1) << shifts)[..., self.layout.outer].sum(axis=-1)
        return bits

    def _entry(self, node: int, after: int) -> int:
        """The entry of the row that holds `after`, as seen from the block that holds `node`."""
        missing = self.graph.missing[after]
        slow_back, fast_back = (digits[node] - digits[after] for digits in (self.slow, self.fast))
        if (missing, slow_back, fast_back) not in self.sources:
            self.sources[missing, slow_back, fast_back] = {
                "needs": int(self._bits(self.graph.tops[node] - self.graph.tops[after])),
                "missing": missing,
                "slow_back": slow_back,
                "fast_back": fast_back,
                "entry": self.entry_count,
            }
            self.entry_count += int(self.layout.rows[missing])
        return self.sources[missing, slow_back, fast_back]["entry"] + int(self.row[after])

    def _node(self, node: int) -> Fields:
        fields = {
            "needs": self.needs[node],
            "missing": self.graph.missing[node],
            "entry": self.entries[node],
            "outer_tops": self.graph.tops[node, self.layout.outer].sum(),
            "first": len(self.terms),
        }
        if self.graph.missing[node]:
            self._add_draws(node, self.layout.outer)
            self._add_draws(node, self.layout.inner)
            return fields
        afters = [after for after in self.graph.moves[node] if after != NOWHERE]
        if (opened := self.graph.opens[node]) != NOWHERE:
            if afters:
                fields["smallest"] = self.graph.missing[afters].min()
                fields["opened"] = self.entries[opened]
            else:
                afters = [opened]
        self.terms += [*({"entry": self._entry(node, after)} for after in afters), LAST_TERM]
        return fields

    def _add_draws(self, node: int, kinds: list[int]) -> None:
        drawn = self.graph.draws[node]
        self.terms += [
            {
                "entry": self.entries[drawn[kind]],
                "kind": kind,
                "on_top": self.graph.tops[node, kind],
                "lanes_back": self.lanes_back[kind],
            }
            for kind in kinds
            if self.possible[drawn[kind]]
        ]
        self.terms.append(LAST_TERM)

    def _by_kind(self, kinds: list[int], settings: Ints) -> Ints:
        counts = np.zeros((len(settings), len(self.layout.counts)), np.int64)
        counts[:, kinds] = settings
        return counts

    def _digits(self, counts: Ints) -> Records:
        digits = np.zeros(len(counts), DIGITS)
        digits["number"] = sum(self.layout.digits(counts))  # one of the two is 0
        digits["cards"], digits["bits"] = counts.sum(axis=1), self._bits(counts)
        return digits

    def plan(self, precision: Precision) -> Plan:
        layout, floats = self.layout, precision.arithmetic
        slow = self._by_kind(layout.slow, layout.slow_counts)
        fast = self._by_kind(layout.fast, layout.fast_counts)
        lanes = self._by_kind(layout.inner, layout.lanes)
        padded = np.pad(lanes, [(0, layout.width - len(lanes)), (0, 0)])
        cards = np.arange(layout.counts.sum() + 1)
        scales = precision.scales(np.add.outer(cards, padded.sum(axis=1)))
        limbs = [limbs_for(layout.counts.tolist(), n) for n in cards + lanes[-1].sum()]
        return Plan(
            nodes=records(NODE, self.nodes),
            terms=records(TERM, self.terms),
            sources=records(SOURCE, list(self.sources.values())),
            row_needs=self.row_needs,
            slow=self._digits(slow),
            fast=self._digits(fast),
            slow_counts=slow,
            fast_counts=fast,
            rank=layout.rank,
            slow_sets=layout.slow_sets,
            before_slow=layout.before_slow,
            before_fast=layout.before_fast,
            lane_cards=lanes.sum(axis=1),
            weights=precision.weights(cards),
            lane_weights=_aligned(precision.weights(padded.T), floats),
            scales=None if precision.limbs else _aligned(scales, floats),
            limbs=np.array(limbs) if precision.limbs else None,
            width=layout.width,
            zeros=aligned_zeros(layout.width * (precision.limbs or 1), precision.name),
            certain=np.array([precision.certain], precision.name),
            chunk=layout.chunk,
            float_chunk=CHUNK_BYTES // np.dtype(floats).itemsize,
        )
