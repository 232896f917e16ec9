"""Estimates that carry their counts and their 95% intervals."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import special

from solitaire_lab._common import checks
from solitaire_lab._common.plurals import counted

__all__ = ["Estimate", "Mean", "agreement", "interval", "one_in"]

TAIL = 0.025  # on each side of a 95% interval


def interval(wins: ArrayLike, games: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Clopper-Pearson limits, which cover at least 95% of the time at any rate and any count."""
    won = np.asarray(wins, dtype=np.float64)
    lost = np.asarray(games, dtype=np.float64) - won
    low = np.where(won > 0, special.betaincinv(np.maximum(won, 1), lost + 1, TAIL), 0.0)
    high = np.where(lost > 0, special.betaincinv(won + 1, np.maximum(lost, 1), 1 - TAIL), 1.0)
    return low, high


def paired_interval(better: int, worse: int, games: int) -> tuple[float, float]:
    """95% limits for a difference of two rates on the same games, from the games that differ.

    This is Bonett and Price's adjusted Wald interval, which keeps some width when none differ.
    """
    up, down = (better + 1) / (games + 2), (worse + 1) / (games + 2)
    margin = -special.ndtri(TAIL) * math.sqrt((up + down - (up - down) ** 2) / (games + 2))
    return max(up - down - margin, -1.0), min(up - down + margin, 1.0)


def one_in(chance: float) -> str:
    """0.001067 as "1 in 937"."""
    if not 0 < chance <= 1:
        raise ValueError(f"chance must be above 0 and at most 1, not {chance!r}")
    odds = 1 / chance
    return f"1 in {odds:,.0f}" if odds >= 100 else f"1 in {odds:.3g}"


def _decimals(value: float, margin: float) -> int:
    """Enough for three digits of the value and the first digit of its margin."""
    places = [extra - math.floor(math.log10(x)) for x, extra in [(value, 2), (margin, 0)] if x > 0]
    return max([0, *places])


@dataclass(frozen=True)
class Estimate:
    """A rate from counts. `value`, `low` and `high` (95%) are fractions of 1."""

    wins: int
    games: int
    label: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "games", checks.whole("games", self.games, 1))
        object.__setattr__(self, "wins", checks.whole("wins", self.wins, 0, self.games))

    @property
    def value(self) -> float:
        return self.wins / self.games

    @property
    def low(self) -> float:
        return float(interval(self.wins, self.games)[0])

    @property
    def high(self) -> float:
        return float(interval(self.wins, self.games)[1])

    @property
    def headline(self) -> str:
        """The rate alone, as "0.107% (1 in 937)"."""
        return f"{self._percent(self.value)} ({one_in(self.value)})" if self.wins else "0%"

    @property
    def interval(self) -> str:
        """The 95% interval, as "0.100% to 0.113%"."""
        return f"{self._percent(self.low)} to {self._percent(self.high)}"

    def _percent(self, x: float) -> str:
        places = _decimals(100 * (self.value or self.high), 50 * (self.high - self.low))
        return f"{x:.{places}%}" if x else "0%"

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        counts = f"{self.wins:,} of {counted(self.games, 'game')}"
        label = f"; {self.label}" if self.label else ""
        return f"{self.headline}, 95% interval {self.interval}, {counts}{label}"


@dataclass(frozen=True)
class Mean:
    """An average over games, with Student's 95% interval."""

    value: float
    low: float
    high: float
    games: int
    label: str = ""

    @classmethod
    def of(cls, counts: pd.Series[int], label: str = "") -> Mean:
        """From a Series of result -> games."""
        results, weights = counts.index.to_numpy(float), counts.to_numpy(float)
        games = int(counts.sum())
        mean = float(results @ weights / games)
        margin = math.inf
        if games > 1:
            variance = float((results - mean) ** 2 @ weights) / (games - 1)
            margin = float(special.stdtrit(games - 1, 1 - TAIL)) * math.sqrt(variance / games)
        return cls(mean, mean - margin, mean + margin, games, label)

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        places = _decimals(abs(self.value), min(self.high - self.value, 1))
        value, low, high = (f"{x:.{places}f}" for x in (self.value, self.low, self.high))
        label = f"; {self.label}" if self.label else ""
        return f"{value}, 95% interval {low} to {high}, {counted(self.games, 'game')}{label}"


def agreement(a: Estimate, b: Estimate, rounding: float = 0.0) -> tuple[float, float]:
    """Test whether two independent samples share one rate: (z of a - b, two-sided p-value).

    Both sampling errors count. `rounding` is the step that a published rate was rounded to.
    This is the pooled normal test, so each sample should have some tens of wins and of losses.
    """
    pooled = (a.wins + b.wins) / (a.games + b.games)
    variance = pooled * (1 - pooled) * (1 / a.games + 1 / b.games) + rounding**2 / 12
    z = (a.value - b.value) / math.sqrt(variance) if variance else 0.0
    return z, math.erfc(abs(z) / math.sqrt(2))
