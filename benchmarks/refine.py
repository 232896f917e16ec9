"""How often the interval of `run.refine` covers the true rate, though results decide the stop."""

from functools import cache

import numpy as np
from scipy import signal, stats

from solitaire_lab import Deck, Estimate, simulate
from solitaire_lab.runs.refining import Goal
from solitaire_lab.stats import interval

RATES = [*np.geomspace(1e-5, 0.05, 25), *np.linspace(0.06, 0.99, 32)]
NEGLIGIBLE = 1e-10
RUNS = 2000

estimate = cache(Estimate)


def coverage(rate: float, within: float) -> float:
    """Exact: the chance of each count of wins is carried from look to look."""
    goal = Goal.of(within, None, in_python=False, batched=False)
    games, fewest, chances, covered = 0, 0, np.ones(1), 0.0
    while chances.sum() > 1e-7:
        more = stats.binom(goal.next_look(games) - games, rate)
        games = goal.next_look(games)
        least, most = map(int, more.interval(1 - NEGLIGIBLE))
        chances = signal.convolve(chances, more.pmf(range(least, most + 1)))
        likely = np.flatnonzero(chances > NEGLIGIBLE)
        chances, fewest = chances[likely[0] : likely[-1] + 1], fewest + least + likely[0]
        wins = np.arange(fewest, fewest + len(chances))
        stops = np.array([goal.is_met(estimate(count, games)) for count in wins.tolist()])
        low, high = interval(wins, games)
        covered += chances[stops & (low <= rate) & (rate <= high)].sum()
        chances[stops] = 0
    return covered


def not_an_ace(deck):
    return deck[0].value - 1


def main() -> None:
    for within in (0.5, 0.2, 0.1, 0.05):
        found = [coverage(rate, within) for rate in RATES]
        print(f"within {within}: least {min(found):.2%}, median {np.median(found):.2%} (exact)")
    runs = (simulate(not_an_ace, 1, Deck.small(4, 1), seed).refine(0.3) for seed in range(RUNS))
    covered = sum(run.win_rate().low <= 1 / 4 <= run.win_rate().high for run in runs)
    print(f"real runs at a rate of 1/4, within 0.3: {Estimate(covered, RUNS)}")
    print(f"the same, exact: {coverage(1 / 4, 0.3):.2%}")
