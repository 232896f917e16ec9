"""How much it matters that the leftmost match goes first."""

from contextlib import closing

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from solitaire_lab import runs
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.impossible.simulation import Experiment
from solitaire_lab.runs.workers import in_chunks

__all__ = ["compare"]


def compare(games: float, deck: Deck = POKER, seed: int | None = None) -> pd.DataFrame:
    """Play the same deals both ways. Games by final piles: leftmost in rows, rightmost in columns.

    The seed is kept in `.attrs["seed"]`.
    """
    from solitaire_lab.impossible._kernels.cascade_kernel import rightmost_results

    leftmost, size = Experiment(deck, runs.seed_or_new(seed)), len(deck) + 1

    def tally(games: range) -> NDArray[np.int64]:
        rightmost = rightmost_results(deck, leftmost.seed, games)
        return np.bincount(size * leftmost.results(games).astype(int) + rightmost, None, size**2)

    with closing(in_chunks(tally, [runs.game_range(games)])) as chunks:
        total = np.reshape(sum(counts for _, counts in chunks), (size, size))
    table = pd.DataFrame(total).rename_axis(index="leftmost", columns="rightmost").iloc[1:, 1:]
    table.attrs["seed"] = leftmost.seed
    return table
