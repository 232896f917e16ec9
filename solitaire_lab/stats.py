"""Estimates that carry their counts and their 95% intervals."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import special

from solitaire_lab._common import checks, numerals
from solitaire_lab._common.plurals import counted

__all__ = ["Estimate", "Mean", "agreement", "interval", "one_in"]

TAIL = 0.025  # on each side of a 95% interval
TAIL_TOLERANCE = 1e-8

Floats = NDArray[np.float64]


def interval(wins: ArrayLike, games: ArrayLike) -> tuple[Floats, Floats]:
    """Clopper-Pearson limits, which cover at least 95% of the time at any rate and any count.

    Parameters
    ----------
    wins, games : int or array of int
        The counts. Arrays give an interval for each pair.

    Returns
    -------
    low, high : ndarray
        As fractions of 1.

    Examples
    --------
    >>> from solitaire_lab.stats import interval
    >>> low, high = interval([0, 15], 30)
    >>> low.round(3), high.round(3)
    (array([0.   , 0.313]), array([0.116, 0.687]))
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


def paired_interval(better: int, worse: int, games: int) -> tuple[float, float]:
    """95% limits for a difference of two rates on the same games, from the games that differ.

    This is Bonett and Price's adjusted Wald interval, which keeps some width when none differ.
    """
    up, down = (better + 1) / (games + 2), (worse + 1) / (games + 2)
    margin = -special.ndtri(TAIL) * math.sqrt((up + down - (up - down) ** 2) / (games + 2))
    return max(up - down - margin, -1.0), min(up - down + margin, 1.0)


def one_in(chance: float) -> str:
    """A chance as odds in words.

    Parameters
    ----------
    chance : float
        Above 0 and at most 1.

    Examples
    --------
    >>> from solitaire_lab.stats import one_in
    >>> one_in(0.001067), one_in(0.4)
    ('1 in 937', '1 in 2.5')
    """
    if not 0 < chance <= 1:
        raise ValueError(f"chance must be above 0 and at most 1, not {chance!r}")
    return f"1 in {numerals.significant(1 / chance)}"


def _decimals(value: float, margin: float) -> int:
    """Enough places for three digits of the value and the first digit of its margin."""
    for_value = 2 - math.floor(math.log10(value)) if value > 0 else 0
    for_margin = -math.floor(math.log10(margin)) if margin > 0 else 0
    return max(for_value, for_margin, 0)


@dataclass(frozen=True)
class Estimate:
    """A rate from counts, with its 95% interval.

    Parameters
    ----------
    wins, games : int
        The counts.
    label : str
        What a reader must know about the figure, such as who played.
    rate, low, high : float
        The rate and the limits of its Clopper-Pearson interval, as fractions of 1. They are always
        worked out from the counts, whatever is given.

    Examples
    --------
    >>> from solitaire_lab import Estimate
    >>> Estimate(6, 27)
    22.2% (1 in 4.5), 95% interval 8.6% to 42.3%, 6 of 27 games

    A list of them makes a table:

    >>> pd.DataFrame([Estimate(6, 27, "Monday"), Estimate(9, 30, "Friday")]).round(2)
       wins  games   label  rate   low  high
    0     6     27  Monday  0.22  0.09  0.42
    1     9     30  Friday  0.30  0.15  0.49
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

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self.__post_init__()  # a pickle may hold only the counts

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

    def __float__(self) -> float:
        return self.rate

    def __repr__(self) -> str:
        counts = f"{self.wins:,} of {counted(self.games, 'game')}"
        label = f"; {self.label}" if self.label else ""
        return f"{self.headline}, 95% interval {self.interval}, {counts}{label}"


@dataclass(frozen=True)
class Mean:
    """An average over games, with Student's 95% interval. `run.mean()` gives one.

    Parameters
    ----------
    value, low, high : float
        The average and the limits of its interval.
    games : int
        How many results were averaged.
    label : str
        What a reader must know about the figure, such as who played.

    Examples
    --------
    >>> from solitaire_lab.stats import Mean
    >>> Mean(21.13, 20.96, 21.30, games=10_000)
    21.1, 95% interval 21.0 to 21.3, 10,000 games
    """

    value: float
    low: float
    high: float
    games: int
    label: str = field(default="", compare=False)  # its wording may change between releases

    @classmethod
    def of(cls, counts: pd.Series[int], label: str = "") -> Mean:
        """The average of tallied results.

        Parameters
        ----------
        counts : Series
            Games by result, as `run.counts` or `value_counts()` gives them.
        label : str
            What a reader must know about the figure.

        Examples
        --------
        >>> from solitaire_lab.stats import Mean
        >>> Mean.of(pd.Series({2: 10, 3: 30}))
        2.75, 95% interval 2.61 to 2.89, 40 games
        """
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
        value, low, high = (numerals.fixed(x, places) for x in (self.value, self.low, self.high))
        label = f"; {self.label}" if self.label else ""
        return f"{value}, 95% interval {low} to {high}, {counted(self.games, 'game')}{label}"


def agreement(a: Estimate, b: Estimate, rounding: float = 0.0) -> tuple[float, float]:
    """Test whether two independent samples share one rate. Both sampling errors count.

    This is the pooled normal test, so each sample should have some tens of wins and of losses.

    Parameters
    ----------
    a, b : Estimate
        The two samples.
    rounding : float
        The step that a published rate was rounded to, as a fraction of 1.

    Returns
    -------
    z : float
        How many standard errors `a` lies above `b`.
    p : float
        The two-sided p-value.

    Examples
    --------
    >>> from solitaire_lab.stats import Estimate, agreement
    >>> z, p = agreement(Estimate(1110, 10**6), Estimate(1067, 10**6))
    >>> round(z, 2), round(p, 2)
    (0.92, 0.36)
    """
    pooled = (a.wins + b.wins) / (a.games + b.games)
    variance = pooled * (1 - pooled) * (1 / a.games + 1 / b.games) + rounding**2 / 12
    z = (a.rate - b.rate) / math.sqrt(variance) if variance else 0.0
    return z, math.erfc(abs(z) / math.sqrt(2))
