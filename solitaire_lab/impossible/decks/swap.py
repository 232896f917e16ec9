"""One cheat: before the deal, two neighbouring cards may change places."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solitaire_lab import runs
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.impossible.experiment import SLICE, Counts, Experiment
from solitaire_lab.impossible.game import play
from solitaire_lab.impossible.rules import STANDARD, Rules


@dataclass(frozen=True, repr=False)
class Swap:
    """From `best_swap`: the `deck` after the swap, and the final piles `before` and `after`.

    `position` is that of the earlier card, counted from 1, or None if no swap helps.
    """

    position: int | None
    deck: Deck
    before: int
    after: int

    def __repr__(self) -> str:
        if self.position is None:
            return f"No swap does better than {counted(self.before, 'pile')}."
        later, earlier = self.deck[self.position - 1 : self.position + 1]
        return (
            f"Swap {earlier} and {later}, at positions {self.position} and {self.position + 1}: "
            f"{self.before} piles become {self.after}."
        )


def best_swap(deck: Deck, *, rules: Rules = STANDARD) -> Swap:
    """The swap of two neighbours that leaves the fewest piles, the earliest of equals."""
    before = len(play(deck, rules=rules).piles)
    best = Swap(None, deck, before, before)
    for i in range(1, len(deck)):
        swapped = Deck([*deck[: i - 1], deck[i], deck[i - 1], *deck[i + 1 :]], repeats=True)
        after = len(play(swapped, rules=rules).piles)
        if after < best.after:
            best = Swap(i, swapped, before, after)
    return best


@dataclass(frozen=True)
class SwapExperiment(Experiment):
    """The same numbered deals, each played after its best swap."""

    name = "impossible-swap"
    title = "the Impossible Solitaire with one swap"

    def results(self, games: range) -> Counts:
        return self.measured(self._fewest_piles, games, SLICE // len(self.deck))

    tally = runs.Experiment.tally  # of these results, and not the vector kernel's

    def changes(self) -> list[str]:
        return [*super().changes(), "after the best swap"]

    def _fewest_piles(self, orders: NDArray[np.int16]) -> Counts:
        size = len(self.deck)
        swaps = np.tile(np.arange(size), (size, 1))  # the first row swaps nothing
        later = np.arange(1, size)
        swaps[later, later - 1], swaps[later, later] = later, later - 1
        piles = self.piles(orders.take(swaps, axis=1).reshape(-1, size))
        fewest: Counts = piles.reshape(-1, size).min(axis=1)
        return fewest


class SwapRun(runs.Run[SwapExperiment]):
    """The result of `simulate_swap`. It saves and extends like any run."""

    def __repr__(self) -> str:
        return f"<{self.title}: {self.experiment.headline(self.win_rate())}>"


def simulate_swap(
    games: float,
    deck: Deck = POKER,
    seed: int | None = None,
    workers: int | None = None,
    *,
    progress: bool = True,
    checkpoint: runs.File | None = None,
    rules: Rules = STANDARD,
) -> SwapRun:
    """Play the deals of `simulate`, each after its best swap, or as it is if no swap helps.

    The arguments are those of `simulate`.
    """
    experiment = SwapExperiment(deck, runs.seed_or_new(seed, checkpoint), rules)
    return SwapRun.play(experiment, runs.game_range(games), workers, None, progress, checkpoint)
