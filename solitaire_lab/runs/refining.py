"""When a run that plays until its rate is precise should look, and when it should stop."""

import itertools
import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from solitaire_lab._common import checks, numerals
from solitaire_lab.runs.progress import Advance, one_step, progress_bar
from solitaire_lab.stats import Estimate

# A run ends at the first look that meets its goal, however often it was stopped and resumed. Looks
# are these numbers of games, times a power of ten. Steps of 20% would let coverage fall to 94%.
LOOKS = (*range(100, 200), *range(200, 500, 2), *range(500, 1000, 5))
FEW_LOOKS = (100, 300)  # where each look costs a long computation
Z = 1.96
MOST_GAMES = 10**10
MOST_WITHOUT_A_WIN = 10**9
MOST_WITHOUT_A_WIN_IN_PYTHON = 10**6


@dataclass(frozen=True)
class Goal:
    """Both limits within a share of the rate; or else so many games."""

    within: float
    most_games: int
    most_without_a_win: int
    looks: tuple[int, ...]

    @classmethod
    def of(cls, within: float, most_games: float | None, in_python: bool, batched: bool) -> "Goal":
        limits = MOST_GAMES, MOST_WITHOUT_A_WIN_IN_PYTHON if in_python else MOST_WITHOUT_A_WIN
        if most_games is not None:
            limits = (checks.whole("most_games", most_games, 1),) * 2
        return cls(checks.share("within", within), *limits, FEW_LOOKS if batched else LOOKS)

    def is_met(self, rate: Estimate) -> bool:
        return _share(rate) <= self.within

    def limit(self, rate: Estimate) -> int:
        return self.most_games if rate.wins else self.most_without_a_win

    def next_look(self, games: float) -> int:
        looks = (look * 10**power for power in itertools.count() for look in self.looks)
        return int(next(look for look in looks if look > games))

    def games_needed(self, rate: float) -> float:
        """By the normal approximation, which errs on the low side."""
        return Z * Z * (1 - rate) / rate / self.within / self.within if rate else math.inf

    def worth_a_look(self, rate: Estimate) -> int:
        """The next look that could meet the goal, were the rate six standard errors higher."""
        too_few = self.games_needed(rate.rate + 3 * (rate.high - rate.rate))
        limit = self.limit(rate)
        return min(self.next_look(min(max(rate.games, too_few), limit)), limit)

    def pursue(self, rate: Estimate, play_to: Callable[[int], Estimate], progress: bool) -> None:
        """Play on from `rate`. If the games run out first, a warning says so."""
        with progress_bar(100, "", progress) as advance:
            shown = 0.0
            while rate.games < self.limit(rate):
                at_a_look = self.next_look(rate.games - 1) == rate.games
                if at_a_look and self.is_met(rate):
                    return
                games = self.worth_a_look(rate)
                expected = max(min(self.games_needed(rate.rate), self.limit(rate)), games)
                step = max(100 * games / expected - shown, 0)
                with one_step(partial(_scaled, advance, step)):
                    rate = play_to(games)
                shown += step
        if not self.is_met(rate):
            warnings.warn(self._shortfall(rate), stacklevel=3)

    def _shortfall(self, rate: Estimate) -> str:
        found = f"with no win: the rate is below {numerals.significant_percent(rate.high, 2)}"
        if rate.wins:
            share, aim = (numerals.significant_percent(x, 2) for x in (_share(rate), self.within))
            needed = f"{max(self.games_needed(rate.rate), rate.games):.1e}"
            found = f"within {share} of its rate: {aim} would take about {needed} games"
        return f"refine stopped at {rate.games:,} games, {found}. To go on, raise most_games"


def _share(rate: Estimate) -> float:
    """How far the farther limit is from the rate, as a share of the rate."""
    margin = max(rate.high - rate.rate, rate.rate - rate.low)
    return margin / rate.rate if rate.wins else math.inf


def _scaled(advance: Advance, step: float, share: float) -> None:
    advance(step * share)
