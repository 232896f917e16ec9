"""Best play if each card were drawn afresh from a full deck. The strong players build on it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from solitaire_lab.janine.graph import NOWHERE, Graph

Floats = NDArray[np.float64]


def rewards(graph: Graph) -> Floats:
    """What an empty deck is worth: 1, and 1 more for each pile not opened."""
    return np.where(graph.piles > 0, graph.piles.max() + 1.0 - graph.piles, 0)


def worths(graph: Graph, shares: Floats, cards: int, slopes: bool = False) -> Iterator[Floats]:
    """For 0 to `cards` cards left, the worth of each node, in column 0.

    With `slopes`, column 1 + k is the worth's derivative by the share of kind k.
    """
    nodes, kinds = graph.draws.shape
    layout = np.tile(shares, nodes), graph.draws.ravel(), kinds * np.arange(nodes + 1)
    draw = csr_array(layout, shape=(nodes, nodes))
    full = np.flatnonzero(graph.missing == 0)
    moves = graph.moves[full]
    sizes = np.where(moves == NOWHERE, cards + 1, graph.missing[moves])

    worth = np.zeros((nodes, 1 + kinds * slopes))
    worth[full, 0] = rewards(graph)[full]
    yield worth
    for left in range(1, cards + 1):
        before, worth = worth, draw @ worth
        if slopes:
            worth[:, 1:] += before[graph.draws, 0]
        offers = np.where(sizes <= left, worth[moves, 0], -1)
        best = (offers > offers.max(axis=1, keepdims=True) - 1e-12).argmax(axis=1)
        chosen = moves[np.arange(len(full)), best]
        worth[full] = worth[np.where((sizes <= left).any(axis=1), chosen, graph.opens[full])]
        yield worth
