"""One cheat: before the deal, two neighbouring cards may change places."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solitaire_lab import runs
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.impossible.decks.pins import Pins
from solitaire_lab.impossible.game import play
from solitaire_lab.impossible.rules import checked_objective
from solitaire_lab.stats import Estimate


@dataclass(frozen=True, repr=False)
class Swap:
    """The best swap for one deck."""

    position: int | None  # of the earlier card, counted from 1; None if no swap helps
    deck: Deck  # after the swap
    before: int  # final piles
    after: int

    def __repr__(self) -> str:
        if self.position is None:
            return f"No swap does better than {counted(self.before, 'pile')}."
        later, earlier = self.deck[self.position - 1 : self.position + 1]
        return (
            f"Swap {earlier} and {later}, at positions {self.position} and {self.position + 1}: "
            f"{self.before} piles become {self.after}."
        )


def best_swap(deck: Deck) -> Swap:
    """The swap of two neighbours that leaves the fewest piles, the earliest of equals."""
    before = len(play(deck).piles)
    best = Swap(None, deck, before, before)
    for i in range(1, len(deck)):
        swapped = Deck([*deck[: i - 1], deck[i], deck[i - 1], *deck[i + 1 :]])
        after = len(play(swapped).piles)
        if after < best.after:
            best = Swap(i, swapped, before, after)
    return best


@dataclass(frozen=True)
class Experiment(runs.Experiment):
    @property
    def label(self) -> str:
        return "after the best swap"

    def results(self, games: range) -> NDArray[np.uint8]:
        from solitaire_lab.impossible._kernels import (
            deal_kernel,  # numba loads only when it is needed
        )

        orders = deal_kernel.deal(Pins(self.deck), self.seed, games)
        return deal_kernel.play(self.deck, orders, swap=True)[0]


class SwapRun(runs.Run[Experiment]):
    """The result of `simulate_swap`."""

    def win_rate(self, objective: int = 2) -> Estimate:
        """The share of decks that one swap, or none, brings to at most `objective` piles."""
        return self._at_most(checked_objective(objective))

    def save(self, path: runs.File, *, overwrite: bool = False) -> None:
        """Refuses: a saved run would load as one played without the cheat."""
        raise TypeError("a run with swaps cannot be saved; keep run.counts.to_csv(path) instead")

    def __repr__(self) -> str:
        return f"<Impossible Solitaire, {self.deck.name} deck, seed {self.seed}: {self.win_rate()}>"


def simulate_swap(
    games: float,
    deck: Deck = POKER,
    seed: int | None = None,
    workers: int | None = None,
    *,
    progress: bool = True,
) -> SwapRun:
    """Play the deals of `simulate`, each after its best swap, or as it is if no swap helps."""
    experiment = Experiment(deck, runs.seed_or_new(seed))
    return SwapRun._play(experiment, runs.game_range(games), workers, None, progress)
