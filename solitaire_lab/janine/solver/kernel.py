"""The inner loops of best play: a choice is a maximum, and a draw is a weighted sum.

`layout.py` defines the words, and `plan.py` writes the tables. Rows are found by address, because
some rings may lie in memory and others in a file.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import kernel, part
from solitaire_lab._compiled.lanes import (
    add_product,
    array_at,
    cleared,
    larger,
    load,
    load_floats,
    store,
    store_floats,
)
from solitaire_lab.janine.solver.precision import LIMB_BITS

Ints = NDArray[np.int64]
Numbers = NDArray[Any]
int64: Any = np.int64  # numba makes a float of a signed number and an unsigned one
Records = Any  # an array of one of the record types below


def _record(*names: str) -> np.dtype[Any]:
    return np.dtype([(name, np.uint64) for name in names])


# `bits` and `needs` have a bit for each outer card. An `entry` is an index into the addresses.
NODE = _record(
    "needs",
    "missing",
    "entry",
    "first",  # of its terms: one list of moves, or a list each of outer and inner kinds to draw
    "outer_tops",
    "smallest",  # where a pile may open: the fewest cards that a move takes
    "opened",  # the entry of the row with that pile opened
)
TERM = _record("entry", "kind", "on_top", "lanes_back")
SOURCE = _record("needs", "missing", "slow_back", "fast_back", "entry")  # a block that is read
DIGITS = _record("number", "cards", "bits")  # a setting of the slow kinds, or of the fast ones
RING = _record("address", "rows", "block_rows", "waits")
END = np.uint64(0)  # the entry of the term that ends a list
NEXT = np.uint64(1)  # an unsigned index needs no test for a negative one


class Plan(NamedTuple):
    nodes: Records  # in the order of solving
    terms: Records
    sources: Records
    row_needs: NDArray[np.uint64]  # by missing tops and row
    slow: Records
    fast: Records  # by rank
    slow_counts: Ints  # this and the next are by kind
    fast_counts: Ints
    rank: Ints  # this and the next three are those of `Layout`
    slow_sets: Ints
    before_slow: Ints
    before_fast: Ints
    lane_cards: Ints
    weights: Numbers  # by the unseen cards of an outer kind
    lane_weights: Numbers  # a row for each kind
    scales: Numbers | None  # for floats: a row for each number of unseen outer cards
    limbs: Ints | None  # for whole numbers: those in use, by the unseen outer cards
    width: int  # the lanes of a row. Each limb has so many in turn, from the lowest
    zeros: Numbers  # a row
    certain: Numbers  # one number
    chunk: int  # the lanes in eight vectors of stored numbers
    float_chunk: int  # and of floats


class Harvest(NamedTuple):
    """The numbers to copy out. A key is (block number, node, lane) as one number."""

    keys: Ints  # rising
    entries: Ints  # by node of the graph
    numbers: Numbers  # by key and limb


@part
def _locate(plan: Plan, rings: Records, worker: int, slow: int, rank: int, at: Ints) -> None:
    """Write the address of every row of this block, and of each block that its moves lead to."""
    row_bytes = len(plan.zeros) * plan.zeros.itemsize
    lacks = ~(plan.slow[slow].bits | plan.fast[rank].bits)
    for i in range(len(plan.sources)):
        source = plan.sources[i]
        if source.needs & lacks:
            continue
        ring = rings[source.missing]
        its_slow = slow - int64(source.slow_back)
        its_rank = plan.rank[plan.fast[rank].number - source.fast_back]
        row, rows = worker * int64(ring.block_rows), int64(ring.rows)
        if ring.waits:
            row = plan.before_slow[source.missing, its_slow]
            for tops in range(plan.slow_sets.shape[1]):
                before = plan.before_fast[source.missing, its_rank, tops]
                row += plan.slow_sets[its_slow, tops] * before
            row %= rows
        its_lacks = ~(plan.slow[its_slow].bits | plan.fast[its_rank].bits)
        for place in range(ring.block_rows):
            at[source.entry + place] = int64(ring.address) + row * row_bytes
            row += (plan.row_needs[source.missing, place] & its_lacks) == 0
            if row == rows:
                row = 0


# These loops test for their end at each turn. Given a count, LLVM unrolls them, which is slower.
@part
def _choose(plan: Plan, at: Ints, node: Records) -> None:
    target, lane = array_at(at[node.entry], plan.zeros), 0
    while lane < len(target):
        best, i = cleared(load(target, 0, 8)), node.first
        while plan.terms[i].entry != END:
            best = larger(best, load(array_at(at[plan.terms[i].entry], target), lane, 8))
            i += NEXT
        store(target, lane, best)
        lane += plan.chunk


@part
def _copies(plan: Plan, term: Records, slow: int, rank: int) -> np.uint64:
    """The unseen cards of a term's outer kind."""
    held = plan.slow_counts[slow, term.kind] + plan.fast_counts[rank, term.kind]
    return np.uint64(np.uint64(held) - term.on_top)


@part
def _draw(plan: Plan, at: Ints, node: Records, slow: int, rank: int, unseen: int) -> None:
    target, lane, width = array_at(at[node.entry], plan.zeros), 0, len(plan.zeros)
    while lane < width:
        total, i = cleared(load_floats(target, 0)), node.first
        while plan.terms[i].entry != END:  # the outer kinds
            term = plan.terms[i]
            copies = _copies(plan, term, slow, rank)
            if copies:
                drawn = load_floats(array_at(at[term.entry], target), lane)
                total = add_product(total, drawn, plan.weights[copies])
            i += NEXT
        i += NEXT
        while plan.terms[i].entry != END:  # the inner kinds
            term = plan.terms[i]
            fewer = lane - int64(term.lanes_back)
            drawn = load_floats(array_at(at[term.entry], target), fewer)
            weights = load_floats(plan.lane_weights, int64(term.kind) * width + lane)
            total = add_product(total, drawn, weights)
            i += NEXT
        store_floats(target, lane, total * load_floats(plan.scales, unseen * width + lane))
        lane += plan.float_chunk


@part
def _choose_whole(plan: Plan, at: Ints, node: Records, limbs: int) -> None:
    """`_choose` for counts of up to three limbs. A lone limb is both the low and the high one."""
    target, lane = array_at(at[node.entry], plan.zeros), 0
    while lane < plan.width:
        second, last, i = lane + plan.width, lane + (limbs - 1) * plan.width, node.first
        low = middle = high = cleared(load(target, 0, 4))
        while plan.terms[i].entry != END:
            move = array_at(at[plan.terms[i].entry], target)
            # True is all ones, or -1: taking it from the next limb breaks a tie there.
            better = load(move, lane, 4) > low
            if limbs == 3:
                better = load(move, second, 4) - better > middle
            better = load(move, last, 4) - better > high
            low = low ^ (low ^ load(move, lane, 4)) & better
            if limbs == 3:
                middle = middle ^ (middle ^ load(move, second, 4)) & better
            high = high ^ (high ^ load(move, last, 4)) & better
            i += NEXT
        store(target, lane, low)
        if limbs == 3:
            store(target, second, middle)
        store(target, last, high)
        lane += plan.chunk // 2


@part
def _draw_whole(plan: Plan, at: Ints, node: Records, slow: int, rank: int, limbs: int) -> None:
    """`_draw` for counts in limbs. Thirteen limbs and a carry add up within 64 bits."""
    target, lane = array_at(at[node.entry], plan.zeros), 0
    while lane < plan.width:
        total, place = cleared(load(target, 0, 8)), lane
        while place < limbs * plan.width:
            i = node.first
            while plan.terms[i].entry != END:  # the outer kinds
                if _copies(plan, plan.terms[i], slow, rank):
                    total += load(array_at(at[plan.terms[i].entry], target), place, 8)
                i += NEXT
            i += NEXT
            while plan.terms[i].entry != END:  # the inner kinds
                term = plan.terms[i]
                fewer = array_at(at[term.entry] - int64(term.lanes_back) * target.itemsize, target)
                unseen = load(plan.lane_weights, int64(term.kind) * plan.width + lane, 8)
                total += load(fewer, place, 8) & unseen
                i += NEXT
            store(target, place, total & 2**LIMB_BITS - 1)
            total, place = total >> LIMB_BITS, place + plan.width
        lane += plan.chunk


@part
def _clear(plan: Plan, at: Ints, node: Records, place: int) -> None:
    """Write zeros in the limbs that are not in use, which may hold an earlier row's."""
    target = array_at(at[node.entry], plan.zeros)
    while place < len(target):
        store(target, place, cleared(load(target, 0, 8)))
        place += plan.chunk


@part
def _finish(plan: Plan, at: Ints, node: Records, unseen: int) -> None:
    """Mend the lanes with too few cards for any move: a pile opens, or the game is won."""
    target, smallest = array_at(at[node.entry], plan.zeros), int64(node.smallest)
    if unseen < smallest:
        opened = array_at(at[node.opened], target)
        for lane in range(len(plan.lane_cards)):
            if unseen + plan.lane_cards[lane] < smallest:
                for place in range(lane, len(target), plan.width):
                    target[place] = opened[place]
    if unseen == 0:
        target[0] = plan.certain[0]


@part
def _copy_out(plan: Plan, at: Ints, block: int, harvest: Harvest) -> None:
    width = plan.width
    span = len(harvest.entries) * width
    low, high = 0, len(harvest.keys)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if harvest.keys[middle] < block * span else (low, middle)
    for i in range(low, len(harvest.keys)):
        place = harvest.keys[i] - block * span
        if place >= span:
            break
        row = array_at(at[harvest.entries[place // width]], plan.zeros)
        for limb in range(harvest.numbers.shape[1]):
            harvest.numbers[i, limb] = row[limb * width + place % width]


@kernel
def solve_blocks(
    plan: Plan, rings: Records, harvest: Harvest, at: Ints, worker: int, slow: int, ranks: Ints
) -> None:
    """Solve the blocks of these ranks, for one setting of the slow kinds."""
    for rank in ranks:
        _locate(plan, rings, worker, slow, rank, at)
        _solve_block(plan, at, slow, rank, plan.scales, plan.limbs)
        _copy_out(plan, at, slow * len(plan.rank) + int64(plan.fast[rank].number), harvest)


@part
def _solve_block(
    plan: Plan, at: Ints, slow: int, rank: int, scales: Numbers | None, limbs: Ints | None
) -> None:
    # numba leaves out the branch for an argument that is None, so each type meets only its own.
    cards = plan.slow[slow].cards + plan.fast[rank].cards
    lacks = ~(plan.slow[slow].bits | plan.fast[rank].bits)
    for i in range(np.uint64(len(plan.nodes))):
        node = plan.nodes[i]
        if node.needs & lacks:
            continue
        unseen = int64(cards - node.outer_tops)
        if scales is not None:
            if node.missing:
                _draw(plan, at, node, slow, rank, unseen)
            else:
                _choose(plan, at, node)
        if limbs is not None:
            if node.missing:
                _draw_whole(plan, at, node, slow, rank, limbs[unseen])
            elif limbs[unseen] == 3:  # as a constant, so that two limbs pay nothing for a third
                _choose_whole(plan, at, node, 3)
            else:
                _choose_whole(plan, at, node, min(limbs[unseen], 2))
            _clear(plan, at, node, limbs[unseen] * plan.width)
        if not node.missing:
            _finish(plan, at, node, unseen)
