"""What each move is worth to the two planning players, worked out from the empty deck up.

The *worth* of a node is what a player expects from it. On fixed piles that is the chance of
winning. Where piles grow it is 1 for emptying the deck, and 1 more for each planned pile unopened.

Each function yields an array for each number of cards left, with a row for each node that has
missing tops.
"""

from collections.abc import Iterator
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from solitaire_lab.janine.graph import NOWHERE, Graph, Ints
from solitaire_lab.runs.workers import stop_if_cancelled

Floats = NDArray[np.float64]

COUNTED_GROUPS = 1, 2  # the rest of the unseen cards are in group 0
NODES_AT_ONCE = 4096  # in little memory, and quickly enough to be interrupted


def _rewards(graph: Graph) -> Floats:
    """What an empty deck is worth: 1, and 1 more for each pile not opened."""
    return np.where(
        (graph.piles > 0) & (graph.missing == 0), graph.piles.max() + 1.0 - graph.piles, 0
    )


def _options(graph: Graph, left: int) -> Iterator[tuple[Ints, Ints]]:
    """Some nodes without missing tops, and where each can go: its moves, or else a new pile."""
    full = np.flatnonzero(graph.missing == 0)
    for start in range(0, len(full), NODES_AT_ONCE):
        stop_if_cancelled()
        nodes = full[start : start + NODES_AT_ONCE]
        options = graph.moves[nodes]
        if left < graph.missing.max():
            options[graph.missing[options] > left] = NOWHERE
        options[:, -1] = np.where(options.any(axis=1), NOWHERE, graph.opens[nodes])
        yield nodes, options


def by_groups(graph: Graph, counts: Ints, groups: Ints, cards: int) -> Iterator[Floats]:
    """Best play for one who counts the unseen cards of groups 1 and 2: those are the other axes.

    Within a group, cards are taken to be drawn afresh. With every kind in group 0, this is `table`.
    """
    after, totals = graph.missing > 0, np.bincount(groups, counts, 3)
    unseen = np.indices([int(totals[group]) + 1 for group in COUNTED_GROUPS])
    worth = _rewards(graph)[:, None, None] * np.ones(unseen.shape[1:])
    yield worth[after]
    for left in range(1, cards + 1):
        held = np.array([np.maximum(left - unseen.sum(axis=0), 0), *unseen])
        total = np.zeros_like(worth[after])
        for kind, group in enumerate(groups):
            drawn = worth[graph.draws[after, kind]]
            fewer = np.roll(drawn, 1, axis=group) if group else drawn
            total += fewer * (held[group] / held.sum(axis=0) * counts[kind] / totals[group])
        worth[after] = total
        for nodes, options in _options(graph, left):
            worth[nodes] = reduce(np.maximum, (worth[option] for option in options.T))
        yield total


def slopes(graph: Graph, counts: Ints, groups: Ints, cards: int) -> Iterator[Floats]:
    """What an unseen card of each kind adds, beside its group's average; and last, the usual risk.

    Every worth is kept linear in the unseen counts. A draw bends that line, so it is followed by
    the nearest straight one, for unseen cards taken at random from those not on top.
    """
    after = graph.missing > 0
    pool = np.maximum(counts - graph.tops, 0)
    size = pool.sum(axis=1, keepdims=True)
    shares = pool / np.maximum(size, 1)
    # By node, first card and second card: the chance of the second.
    seconds = (pool[after, None] - np.eye(len(counts))) / np.maximum(size[after, None] - 1, 1)
    stretch = 2 * (size[after] - 1) / np.maximum(size[after] - 2, 1)
    fellows = (groups[:, None] == groups) * counts[:, None] / np.bincount(groups, counts)[groups]

    lines = np.repeat(_rewards(graph)[:, None], len(counts), axis=1)  # by share, not by count
    yield np.zeros((after.sum(), len(counts) + 1))
    for left in range(1, cards + 1):
        pairs = lines[graph.draws[after]]
        if left == 1:
            lines[after] = pairs[:, :, 0]
        else:  # Hoeffding's projection of an average over pairs of cards onto single cards
            given = np.einsum("nab,nab->na", pairs + pairs.swapaxes(1, 2), seconds) / 2
            mean = (given * shares[after]).sum(axis=1, keepdims=True)
            lines[after] = mean + stretch * (given - mean)
        for nodes, options in _options(graph, left):
            means = np.einsum("nok,nk->no", lines[options], shares[nodes])
            means[options == NOWHERE] = -np.inf
            best = (means >= means.max(axis=1, keepdims=True) - 1e-12).argmax(axis=1)
            lines[nodes] = lines[options[np.arange(len(best)), best]]
        risk = graph.piles.max() + 1 - graph.piles[after] - (lines * shares)[after].sum(axis=1)
        yield np.column_stack([(lines[after] - lines[after] @ fellows) / left, risk])
