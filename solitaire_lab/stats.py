"""Estimates that carry their counts and their 95% intervals."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import special

from solitaire_lab._common import checks, numerals
from solitaire_lab._common.plurals import counted

__all__ = ["Difference", "Estimate", "Mean", "agreement", "interval", "one_in", "rates"]

TAIL = 0.025  # on each side of a 95% interval
TAIL_TOLERANCE = 1e-8

Floats = NDArray[np.float64]


def interval(wins: ArrayLike, games: ArrayLike) -> tuple[Floats, Floats]:
    """The Clopper-Pearson limits (low, high) for counts or arrays of counts, as fractions of 1.

    They cover at least 95% of the time, at any rate and any count.
    """
    won = np.asarray(wins, dtype=np.float64)
    lost = np.asarray(games, dtype=np.float64) - won
    low = np.where(won > 0, _beta_quantile(np.maximum(won, 1), lost + 1, TAIL), 0.0)
    high = np.where(lost > 0, _beta_quantile(won + 1, np.maximum(lost, 1), 1 - TAIL), 1.0)
    return low, high


def _beta_quantile(a: Floats, b: Floats, share: float) -> Floats:
    """SciPy's inverse is far out in places, such as a = 1000 with a large b, so it is checked."""
    a, b = np.broadcast_arrays(a, b)
    quantile = np.array(special.betaincinv(a, b, share), np.float64)
    wrong = ~(abs(special.betainc(a, b, quantile) - share) <= TAIL_TOLERANCE) & (a > 0) & (b > 0)
    if wrong.any():
        quantile[wrong] = _bisected(a[wrong], b[wrong], share)
    return quantile


def _bisected(a: Floats, b: Floats, share: float) -> Floats:
    """The range is halved on a logarithmic scale, since a rate may be tiny."""
    low, high = np.full(a.shape, 1e-30), np.ones(a.shape)
    for _ in range(64):
        middle = np.sqrt(low * high)
        below = special.betainc(a, b, middle) < share
        low, high = np.where(below, middle, low), np.where(below, high, middle)
    return low if share < 0.5 else high  # the last digit errs on the safe side


def student_margin(squares: float, count: int) -> float:
    """Half the width of a mean's 95% interval, from the sum of the squared deviations."""
    if count < 2:
        return math.inf
    return float(special.stdtrit(count - 1, 1 - TAIL)) * math.sqrt(squares / (count - 1) / count)


def checked_counts(counts: pd.Series[int]) -> pd.Series[int]:
    """`counts`, if they are games by result, and not `run.results()`, which are results by game."""
    checks.instance("counts", counts, pd.Series, "run.counts")
    if counts.index.name == "game" or not counts.sum():
        raise ValueError("the counts must be games by result, such as run.counts, and not all 0")
    return counts


def paired_interval(better: int, worse: int, games: int) -> tuple[float, float]:
    """95% limits for a difference of two rates on the same games, from the games that differ.

    This is Bonett and Price's adjusted Wald interval, which keeps some width when none differ.
    """
    up, down = (better + 1) / (games + 2), (worse + 1) / (games + 2)
    margin = -float(special.ndtri(TAIL)) * math.sqrt((up + down - (up - down) ** 2) / (games + 2))
    return max(up - down - margin, -1.0), min(up - down + margin, 1.0)


def rates(won: ArrayLike, by: Any) -> pd.DataFrame:
    """The rate of wins in each group of games: a table of wins, games, rate, and its 95% limits.

    `won` is True or False for each game. `by` gives each game's group: an array or a Series, or a
    list or a DataFrame of them. `pd.cut` makes groups from numbers.

    Examples
    --------
    >>> from solitaire_lab.stats import rates
    >>> rates([True, False, False, True], by=["red", "red", "black", "red"]).round(2)
           wins  games  rate   low  high
    black     0      1  0.00  0.00  0.98
    red       2      3  0.67  0.09  0.99
    """
    # Not 0 and 1: where a game is won or lost, its result is 0 for a win.
    if np.ndim(won) != 1 or np.asarray((outcomes := pd.Series(won)).infer_objects()).dtype != bool:
        raise ValueError("won must be True or False for each game, such as run.results() == 0")
    if isinstance(by, pd.DataFrame):
        by = [column for _, column in by.items()]
    several = isinstance(by, list | tuple) and len(by) > 0 and np.ndim(by[0]) > 0
    keys = [_groups(key, won, outcomes.index) for key in (by if several else [by])]
    grouped = outcomes.astype(bool).groupby(keys, observed=True, dropna=False)
    table = pd.DataFrame({"wins": grouped.sum(), "games": grouped.size()})
    low, high = interval(table["wins"], table["games"])
    return table.assign(rate=table["wins"] / table["games"], low=low, high=high)


def _groups(key: Any, won: object, games: pd.Index[Any]) -> pd.Series[Any]:
    """Two Series are matched by their labels, and anything else by position."""
    if np.ndim(key) != 1 or len(key) != len(games):
        found = f"{len(key):,} groups" if np.ndim(key) == 1 else f"{key!r:.80}"
        raise ValueError(f"by must give a group for each of the {len(games):,} games, not {found}")
    if not (isinstance(key, pd.Series) and isinstance(won, pd.Series)):
        return pd.Series(key).set_axis(games)
    if not key.index.equals(games) and not games.isin(key.index).all():
        raise ValueError("won and by must be of the same games, but their indexes differ")
    return key


def one_in(chance: float) -> str:
    """A chance as odds in words: 0.001067 is "1 in 937", and 0.4 is "1 in 2.5"."""
    if not 0 < chance <= 1:
        raise ValueError(f"chance must be above 0 and at most 1, not {chance!r}")
    return f"1 in {numerals.significant(1 / chance)}"


def _decimals(value: float, margin: float) -> int:
    """Enough places for three digits of the value and the first digit of its margin."""
    for_value = 2 - math.floor(math.log10(value)) if value > 0 else 0
    for_margin = -math.floor(math.log10(margin)) if margin > 0 else 0
    return max(for_value, for_margin, 0)


class AsNumber:
    """It prints with its interval, but with a format, as in f"{rate:.2%}", it is a number."""

    def __float__(self: Any) -> float:
        return float(self.value)

    def __format__(self, spec: str) -> str:
        if re.fullmatch(r"[^_#]*\.\d+[f%]", spec):  # a half rounds up, as it does in print
            with localcontext(rounding=ROUND_HALF_UP):
                return format(Decimal(str(float(self))), spec)
        return format(float(self), spec) if spec else str(self)


@dataclass(frozen=True)
class Estimate(AsNumber):
    """A rate from so many `wins` in so many `games`, with its 95% interval (Clopper-Pearson).

    `rate`, `low` and `high` are fractions of 1, always worked out from the counts. `label` is what
    a reader must know about the figure, such as who played.

    Examples
    --------
    >>> from solitaire_lab import Estimate
    >>> Estimate(6, 27)
    22.2% (1 in 4.5), 95% interval 8.6% to 42.3%, 6 of 27 games
    >>> f"{Estimate(6, 27):.2%}"
    '22.22%'
    """

    wins: int
    games: int
    label: str = field(default="", compare=False)  # its wording may change between releases
    # Fields, not properties, since pandas makes its columns from those. They are arguments too,
    # so that `Estimate(**asdict(estimate))` works.
    rate: float = field(default=math.nan, kw_only=True, compare=False)
    low: float = field(default=math.nan, kw_only=True, compare=False)
    high: float = field(default=math.nan, kw_only=True, compare=False)

    def __post_init__(self) -> None:
        games = checks.whole("games", self.games, 1)
        wins = checks.whole("wins", self.wins, 0, games)
        low, high = map(float, interval(wins, games))
        vars(self).update(wins=wins, games=games, rate=wins / games, low=low, high=high)

    @property
    def value(self) -> float:
        """The rate, under the name that a `Mean` has too."""
        return self.rate

    @property
    def headline(self) -> str:
        """The rate alone, as "0.107% (1 in 937)"."""
        return f"{self._percent(self.rate)} ({one_in(self.rate)})" if self.wins else "0%"

    @property
    def interval(self) -> str:
        """The 95% interval, as "0.100% to 0.113%"."""
        return f"{self._percent(self.low)} to {self._percent(self.high)}"

    def _percent(self, chance: float) -> str:
        places = _decimals(100 * (self.rate or self.high), 100 * (self.high - self.low) / 2)
        return numerals.percent(chance, places) if chance else "0%"

    def __repr__(self) -> str:
        counts = f"{self.wins:,} of {counted(self.games, 'game')}"
        label = f"; {self.label}" if self.label else ""
        return f"{self.headline}, 95% interval {self.interval}, {counts}{label}"


@dataclass(frozen=True)
class Mean(AsNumber):
    """An average over games, with the limits of Student's 95% interval. `run.mean()` gives one."""

    value: float
    low: float
    high: float
    games: int
    label: str = field(default="", compare=False)  # its wording may change between releases

    def __post_init__(self) -> None:
        vars(self).update(games=checks.whole("games", self.games, 0))

    @classmethod
    def of(cls, counts: pd.Series[int], label: str = "") -> Mean:
        """The average of games by result, as `run.counts` or `value_counts()` gives them."""
        games = int(checked_counts(counts).sum())
        results, weights = counts.index.to_numpy(float), counts.to_numpy(float)
        mean = float(results @ weights / games)
        margin = student_margin(float((results - mean) ** 2 @ weights), games)
        return cls(mean, mean - margin, mean + margin, games, label)

    def cut_to(self, least: float, most: float) -> Mean:
        """The same mean, with its interval cut to the results that the game allows."""
        return replace(self, low=float(max(self.low, least)), high=float(min(self.high, most)))

    def __repr__(self) -> str:
        margin = max(self.high - self.value, self.value - self.low)
        places = _decimals(abs(self.value), min(margin, 1))
        value, low, high = (numerals.fixed(x, places) for x in (self.value, self.low, self.high))
        label = f"; {self.label}" if self.label else ""
        return f"{value}, 95% interval {low} to {high}, {counted(self.games, 'game')}{label}"


@dataclass(frozen=True)
class Difference(AsNumber):
    """One run's figure less another's, with its 95% interval. `solitaire_lab.compare` gives one.

    `paired` tells whether the runs played the same deals. A difference `of_rates` is held as a
    fraction of 1, and printed in percentage points.
    """

    value: float
    low: float
    high: float
    paired: bool
    of_rates: bool = True
    label: str = field(default="", compare=False)  # its wording may change between releases

    def __repr__(self) -> str:
        scale, unit = (100, " percentage points") if self.of_rates else (1, "")
        margin = scale * (self.high - self.low) / 2
        places = _decimals(0, min(margin / 10, 0.01))  # two digits of the margin, or more
        value, low, high = (
            ("+" if x > 0 else "") + numerals.fixed(scale * x, places)
            for x in (self.value, self.low, self.high)
        )
        how = "paired" if self.paired else "independent"
        label = f"; {self.label}" if self.label else ""
        return f"{value}{unit}, 95% interval {low} to {high}, {how}{label}"


def independent_interval(first: Estimate | Mean, second: Estimate | Mean) -> tuple[float, float]:
    """95% limits for `second` less `first`. Their margins add as squares, each on its own side."""
    difference = second.value - first.value
    below = math.hypot(second.value - second.low, first.high - first.value)
    above = math.hypot(second.high - second.value, first.value - first.low)
    return difference - below, difference + above


def agreement(a: Estimate, b: Estimate, rounding: float = 0.0) -> tuple[float, float]:
    """Test whether two independent samples share one rate. Both sampling errors count.

    It gives z, the standard errors by which `a` lies above `b`, and the two-sided p-value of the
    pooled normal test. So each sample should have some tens of wins and of losses. `rounding` is
    the step that a published rate was rounded to, as a fraction of 1.
    """
    pooled = (a.wins + b.wins) / (a.games + b.games)
    variance = pooled * (1 - pooled) * (1 / a.games + 1 / b.games) + rounding**2 / 12
    z = (a.rate - b.rate) / math.sqrt(variance) if variance else 0.0
    return z, math.erfc(abs(z) / math.sqrt(2))
