"""How often the interval of `run.refine` covers the true rate, though results decide the stop."""

from bisect import bisect

import numpy as np
from scipy import signal
from scipy.stats import binom

from solitaire_lab import Deck, Estimate, simulate
from solitaire_lab.runs.refining import Goal
from solitaire_lab.stats import interval

RATES = [*np.geomspace(1e-4, 0.05, 15), *np.linspace(0.07, 0.97, 16)]
NEGLIGIBLE = 1e-10
RUNS = 500


def coverage(rate: float, within: float) -> float:
    """Exact: the chance of each count of wins is carried from look to look."""
    goal = Goal.of(within, None, in_python=False, batched=False)
    too_few = goal.games_needed(rate) * max(1 - 5 * within, 0.1)  # to meet the goal
    games, fewest, chances, covered = 0, 0, np.ones(1), 0.0
    while chances.sum() > 1e-6:
        more = goal.next_look(max(games, too_few)) - games
        games += more
        least, most = map(int, binom.interval(1 - NEGLIGIBLE, more, rate))
        chances = signal.convolve(chances, binom.pmf(range(least, most + 1), more, rate))
        likely = np.flatnonzero(chances > NEGLIGIBLE)
        chances, fewest = chances[likely[0] : likely[-1] + 1], fewest + least + likely[0]
        wins = np.arange(fewest, fewest + len(chances))
        stop = bisect(wins, False, key=lambda count, n=games: goal.is_met(Estimate(count, n)))
        low, high = interval(wins[stop:], games)
        covered += chances[stop:][(low <= rate) & (rate <= high)].sum()
        chances = chances[:stop]
    return covered


def not_an_ace(deck):
    return deck[0].value - 1


def main() -> None:
    for within in (0.3, 0.1, 0.03, 0.01):
        found = [coverage(rate, within) for rate in RATES]
        print(f"within {within}: least {min(found):.2%}, median {np.median(found):.2%} (exact)")
    runs = (simulate(not_an_ace, 1, Deck.small(4, 1), seed).refine(0.3) for seed in range(RUNS))
    covered = sum(run.win_rate().low <= 1 / 4 <= run.win_rate().high for run in runs)
    print(f"real runs at a rate of 1/4, within 0.3: {Estimate(covered, RUNS)}")
    print(f"the same, exact: {coverage(1 / 4, 0.3):.2%}")
