"""The inner loops of best play.

A value is not a chance but a count: of the different sequences of unseen kinds, those that best
play wins. So a draw is a plain sum, and a choice is a plain maximum.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import kernel, part
from solitaire_lab._compiled.lanes import larger, load, store

Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]

ONE = 2.0**-100  # counts reach 1e50, past the top of float32, so they start near its bottom

# The columns of `nodes`. NEEDS has a bit for each card, outer kinds only, that is on top.
NEEDS, MISSING, OFFSET, FIRST, MIDDLE, LAST, OUTER_TOPS, SMALLEST, OPENS = range(9)


class Plan(NamedTuple):
    nodes: Ints  # in the order of solving
    terms: Ints  # (base, offset, needs) of each source, or (base, offset, mask) from MIDDLE on
    bases: Ints  # (missing, slow blocks back, fast places back) of each block that is read
    starts: Ints  # by missing tops, like the next two
    rings: Ints
    records: Ints  # the length of a block
    rank: Ints
    fast: Ints  # (place, cards, bits) of the fast kinds, by rank
    lane_cards: Ints
    masks: Floats  # a row of zeros, and for each inner kind the lanes that have a card of it
    width: int
    chunk: int


@part
def _choose(plan: Plan, values: Floats, at: Ints, node: int, target: int) -> None:
    for lane in range(0, plan.width, plan.chunk):
        best = load(plan.masks, 0, 8)
        for term in range(np.uint64(plan.nodes[node, FIRST]), np.uint64(plan.nodes[node, LAST])):
            source = at[np.uint64(plan.terms[term, 0])] + plan.terms[term, 1]
            best = larger(best, load(values, source + lane, 8))
        store(values, target + lane, best)


@part
def _draw(plan: Plan, values: Floats, at: Ints, node: int, target: int, lacks: int) -> None:
    first, middle = np.uint64(plan.nodes[node, FIRST]), np.uint64(plan.nodes[node, MIDDLE])
    base = at[plan.nodes[node, MISSING] - 1]
    for lane in range(0, plan.width, plan.chunk):
        total = load(plan.masks, 0, 8)
        for term in range(first, middle):
            if not plan.terms[term, 2] & lacks:
                total += load(values, base + plan.terms[term, 1] + lane, 8)
        for term in range(middle, np.uint64(plan.nodes[node, LAST])):
            mask = load(plan.masks, plan.terms[term, 2] + lane, 8)
            total += mask * load(values, base + plan.terms[term, 1] + lane, 8)
        store(values, target + lane, total)


@kernel
def solve_blocks(
    plan: Plan, values: Floats, at: Ints, worker: int, slow: tuple[int, int, int], ranks: Ints
) -> None:
    """Solve the blocks of these ranks, for the slow kinds' (number, cards, bits)."""
    nodes, places = plan.nodes, len(plan.rank)
    for i in range(len(ranks)):
        place, cards, bits = plan.fast[ranks[i], 0], plan.fast[ranks[i], 1], plan.fast[ranks[i], 2]
        cards, lacks = cards + slow[1], ~(bits | slow[2])
        for base in range(len(plan.bases)):
            # A move that this block has not the cards for gets an address that is never read.
            missing, earlier = plan.bases[base, 0], (place - plan.bases[base, 2]) % places
            block = (slow[0] - plan.bases[base, 1]) * places + plan.rank[earlier]
            slot = block % plan.rings[missing] if plan.rings[missing] else worker
            at[base] = plan.starts[missing] + slot * plan.records[missing]

        for node in range(np.uint64(len(nodes))):
            if nodes[node, NEEDS] & lacks:
                continue
            target = at[nodes[node, MISSING]] + nodes[node, OFFSET]
            if nodes[node, MISSING]:
                _draw(plan, values, at, node, target, lacks)
                continue
            _choose(plan, values, at, node, target)
            unseen = cards - nodes[node, OUTER_TOPS]
            if unseen < nodes[node, SMALLEST]:  # too few cards for any move, so a pile opens
                for lane in range(len(plan.lane_cards)):
                    if unseen + plan.lane_cards[lane] < nodes[node, SMALLEST]:
                        values[target + lane] = values[at[1] + nodes[node, OPENS] + lane]
            if unseen == 0:
                values[target] = ONE
