"""How much it matters that the leftmost match goes first."""

import math
from contextlib import closing

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from solitaire_lab import runs
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.impossible.experiment import Experiment
from solitaire_lab.impossible.rules import STANDARD, Rules
from solitaire_lab.runs.workers import in_chunks

__all__ = ["compare"]


def compare(
    games: float, deck: Deck = POKER, seed: int | None = None, *, rules: Rules = STANDARD
) -> pd.DataFrame:
    """Play the same deals both ways. Games by final piles: leftmost in rows, rightmost in columns.

    The table's `attrs` keep the seed, and the names of the deck and the rules.
    The arguments are those of `simulate`.
    """
    experiment = Experiment(deck, runs.seed_or_new(seed), rules)
    shape = len(deck) + 1, len(deck) + 1

    def tally(games: range) -> NDArray[np.int64]:
        rightmost = experiment.measured(experiment.general.rightmost_piles, games)
        cells = np.ravel_multi_index((experiment.results(games), rightmost), shape)
        return np.bincount(cells, minlength=math.prod(shape)).reshape(shape)

    with closing(in_chunks(tally, [runs.game_range(games)])) as chunks:
        total = sum((counts for _, counts in chunks), np.zeros(shape, np.int64))
    table = pd.DataFrame(total).rename_axis(index="leftmost", columns="rightmost").iloc[1:, 1:]
    table.attrs = {"seed": experiment.seed, "deck": deck.name, "rules": rules.name}
    return table
