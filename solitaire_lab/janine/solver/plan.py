"""The graph of tops, written out as the flat tables that the solver's kernel reads."""

from typing import Any

import numpy as np

from solitaire_lab._compiled import aligned_zeros
from solitaire_lab.janine.graph import NOWHERE, Graph, Ints
from solitaire_lab.janine.solver.layout import Layout
from solitaire_lab.janine.solver.solver_kernel import Plan


def card_bits(layout: Layout, kinds: list[int], counts: Ints) -> Ints:
    """A bit for each card of these kinds, so that "has enough of every kind" is one AND."""
    shifts = np.cumsum(layout.counts) - layout.counts
    bits: Ints = ((1 << counts) - 1 << shifts[kinds]).sum(axis=-1)
    return bits


def make_plan(
    graph: Graph, layout: Layout, starts: list[int], dtype: np.dtype[Any]
) -> tuple[Plan, Ints]:
    """The plan, and where each node's row lies in its block."""
    outer, width = layout.slow + layout.fast, layout.width
    possible = (graph.tops <= layout.counts).all(axis=1) & (graph.piles > 0)
    # A blocked node reads the next larger number of piles, and a draw reads one top more.
    order = [node for node in np.lexsort([graph.missing, -graph.piles]) if possible[node]]
    offsets = np.zeros(len(possible), np.int64)
    for missing in range(len(layout.rows)):
        group = [node for node in order if graph.missing[node] == missing]
        offsets[group] = width * np.arange(len(group))
    needs = card_bits(layout, outer, graph.tops[:, outer])

    # The first bases are the block itself, by missing tops.
    bases = {(missing, 0, 0): missing for missing in range(len(layout.rows))}
    slow_number = graph.tops[:, layout.slow] @ layout.slow_strides
    fast_place = graph.tops[:, layout.fast] @ layout.fast_strides

    def source(node: int, after: int) -> tuple[int, int, int]:
        back = slow_number[node] - slow_number[after], fast_place[node] - fast_place[after]
        return bases.setdefault((graph.missing[after], *back), len(bases)), offsets[after], 0

    nodes: list[tuple[int, ...]] = []
    terms: list[tuple[int, int, int]] = []
    for node in order:
        first, smallest, opens = len(terms), 0, graph.opens[node]
        if graph.missing[node]:
            drawn = graph.draws[node]
            terms += [(0, offsets[to], needs[to]) for to in drawn[outer] if possible[to]]
            middle = len(terms)
            for i, to in enumerate(drawn[layout.inner]):
                if possible[to]:
                    terms.append((0, offsets[to] - layout.lane_strides[i], (i + 1) * width))
        else:
            afters = [after for after in graph.moves[node] if after != NOWHERE]
            if opens != NOWHERE and afters:
                smallest = min(graph.missing[afters])
            elif opens != NOWHERE:
                afters = [opens]
            terms += [source(node, after) for after in afters]
            middle = len(terms)
        where = needs[node], graph.missing[node], offsets[node], first, middle, len(terms)
        nodes.append((*where, graph.tops[node, outer].sum(), smallest, offsets[opens]))

    masks = aligned_zeros((len(layout.inner) + 1) * width, dtype)
    masks.reshape(-1, width)[1:, : len(layout.lanes)] = layout.lanes.T > 0
    counts = layout.fast_counts
    fast = counts @ layout.fast_strides, counts.sum(axis=1), card_bits(layout, layout.fast, counts)
    plan = Plan(
        nodes=np.array(nodes, np.int64),
        terms=np.array(terms, np.int64).reshape(-1, 3),
        bases=np.array(list(bases), np.int64),
        starts=np.array(starts, np.int64),
        rings=np.array(layout.rings, np.int64),
        records=width * np.array(layout.rows, np.int64),
        rank=layout.rank,
        fast=np.column_stack(fast),
        lane_cards=layout.lanes.sum(axis=1),
        masks=masks,
        width=width,
        chunk=layout.chunk,
    )
    return plan, offsets
