"""Many games of the Impossible Solitaire."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solitaire_lab import runs
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.impossible.rules import checked_objective
from solitaire_lab.runs.workers import Pool
from solitaire_lab.stats import Estimate


@dataclass(frozen=True)
class Experiment(runs.Experiment):
    def results(self, games: range) -> NDArray[np.uint8]:
        from solitaire_lab.impossible._kernels import kernel  # numba loads only when it is needed

        return kernel.results(self.deck, self.seed, games)

    def tally(self, games: range) -> NDArray[np.int64]:
        from solitaire_lab.impossible._kernels import kernel

        return kernel.tally(self.deck, self.seed, games)


class Run(runs.Run[Experiment]):
    """The result of `simulate`."""

    def win_rate(self, objective: int = 2) -> Estimate:
        """The share of games that ended with at most `objective` piles."""
        return self._at_most(checked_objective(objective))

    def examples(self, piles: int = 2, limit: int = 10) -> list[Deck]:
        """The first decks of this run that ended with exactly `piles` piles."""
        return self._examples(piles, limit)

    def __repr__(self) -> str:
        return f"<Impossible Solitaire, {self.deck.name} deck, seed {self.seed}: {self.win_rate()}>"


def simulate(
    games: float,
    deck: Deck = POKER,
    seed: int | None = None,
    workers: int | None = None,
    executor: Pool | None = None,
    *,
    first_game: int = 0,
    progress: bool = True,
    checkpoint: runs.File | None = None,
) -> Run:
    """Play `deck.shuffled(seed, game)` for `games` game numbers, from `first_game` on.

    The counts do not depend on `workers` (by default, all cores) or on the executor.
    Without a seed, one is drawn and kept as `run.seed`. With a `checkpoint` file, the run is saved
    there every few seconds, and the same call resumes it.
    """
    numbers = runs.game_range(games, first_game)
    experiment = Experiment(deck, runs.seed_or_new(seed, checkpoint))
    return Run._play(experiment, numbers, workers, executor, progress, checkpoint)
