"""Charts of runs, of any game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from solitaire_lab._common import checks
from solitaire_lab._common.numerals import significant_percent
from solitaire_lab._common.plurals import counted
from solitaire_lab.plots.fitting import literal
from solitaire_lab.plots.style import BLUE, COLOURS, ORANGE, PERCENT, axes, describe, legend
from solitaire_lab.runs import Run
from solitaire_lab.stats import Estimate, checked_counts, interval

MOST_REPLAYED = 10**7  # games, in a chart of convergence


def _counts(run: Run[Any] | pd.Series[int]) -> pd.Series[int]:
    """Games by result. A run's counts carry its title and its objective in `attrs`."""
    return run.counts if isinstance(run, Run) else checked_counts(run)


def _unit(counts: pd.Series[int]) -> str:
    return str(counts.index.name or "piles")


def _winning(counts: pd.Series[int], objective: int | None) -> tuple[int, str]:
    """The largest result that wins, and how to say so."""
    if (fixed := counts.attrs.get("fixed_objective")) is not None:
        return fixed, "won"
    if objective is None:
        objective = counts.attrs.get("default_objective", 2)
    most = checks.whole("objective", objective, 0)
    return most, f"won ({_unit(counts)} ≤ {most})"


def piles_histogram(
    run: Run[Any] | pd.Series[int],
    objective: int | None = None,
    log: bool = False,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """The share of games by result, with the wins picked out.

    Parameters
    ----------
    run : Run or Series
        A run of any game, or its `counts`.
    objective : int, optional
        The most piles that win. By default, the run's own.
    log : bool
        Whether to use a log scale, which shows rare wins.

    Examples
    --------
    >>> from solitaire_lab import plots
    >>> ax = plots.piles_histogram(impossible.simulate(1000, seed=1), objective=5)
    >>> ax.get_title("left")
    'Impossible Solitaire, poker deck, seed 1'
    """
    counts = _counts(run)
    most, won = _winning(counts, objective)
    results, games, unit = counts.index.to_numpy(), counts.sum(), _unit(counts)
    ylabel = "Share of games (log scale)" if log else "Share of games"
    ax = axes(ax, literal(f"{unit.capitalize()} at the end"), ylabel)
    colours = np.where(results <= most, ORANGE, BLUE).tolist()
    ax.bar(results, counts.to_numpy(float) / games, **{"color": colours, "log": log, **style})
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(PERCENT)
    wins = f"{won}: {counts[results <= most].sum():,} of {games:,}"
    if "color" not in style:
        handles = [Patch(color=ORANGE, label=literal(wins)), Patch(color=BLUE, label="the rest")]
        legend(ax, above=True, handles=handles)
    words = (
        f"Histogram of {unit} at the end{', on a log scale' if log else ''}, from {results.min()} "
        f"to {results.max()}, highest at {counts.idxmax()}. {wins.capitalize()}."
    )
    return describe(ax, words, counts.attrs.get("title", ""))


def wins_by_objective(
    run: Run[Any] | pd.Series[int],
    objectives: Iterable[int] | None = None,
    published: Mapping[int, float] | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """The chance of at most k piles, with 95% intervals.

    `run` is a run of any game, or its `counts`. `objectives` are the values of k: by default, the
    run's own and the next three. `published` maps objectives to rates to compare. More runs can be
    drawn on the same `ax`, and the legend then names each.
    """
    counts = _counts(run)
    if isinstance(run, Run) and run.experiment.limits[1] == 1:
        raise ValueError("these games are only won or lost: use win_rate(), or plots.convergence")
    if objectives is None:
        hardest, _ = _winning(counts, None)
        objectives = range(hardest, hardest + 4)
    most = [checks.whole("objective", objective, 0) for objective in objectives]
    if not most:
        raise ValueError("objectives must hold at least one objective")
    wins, games = np.array([counts[counts.index <= k].sum() for k in most]), counts.sum()
    rates, limits = wins / games, np.array(interval(wins, games))
    ax = axes(ax, literal(f"Objective: the most {_unit(counts)} that still win"), "Games won")
    # Runs can share this chart, so each is named in the legend and not in a caption.
    name = ": ".join(filter(None, [counts.attrs.get("title"), counted(games, "game")]))
    label, colour = literal(f"{name}, 95% intervals"), COLOURS[len(ax.containers) % len(COLOURS)]
    style = {"marker": "o", "capsize": 3, "label": label, "color": colour, **style}
    ax.errorbar(most, rates, np.abs(limits - rates), **style)
    if published:
        points = list(published), list(published.values())
        ax.plot(*points, "D", ms=11, mfc="none", mec=ORANGE, mew=1.5, label="published")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PERCENT)
    legend(ax, above=True, labelspacing=0.8)
    words = f"{name}. Games won by objective: {_by_objective(dict(zip(most, rates, strict=True)))}."
    if published:
        words += f" Published: {_by_objective(published)}."
    return describe(ax, f"{ax.get_label()} {words}".strip())


def _by_objective(rates: Mapping[int, float]) -> str:
    return ", ".join(f"{significant_percent(rate)} for {most}" for most, rate in rates.items())


def convergence(
    run: Run[Any],
    objective: int | None = None,
    published: float | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """The win rate so far and its 95% band, over a run's first ten million games at most.

    The games are played again. `objective` is the most piles that win: by default, the run's own.
    A `published` rate is drawn as a level line.
    """
    counts = checks.instance("run", run, Run, "impossible.simulate(1e6)").counts
    most, won = _winning(counts, objective)
    wins = np.cumsum(run.results(MOST_REPLAYED).to_numpy() <= most)
    # Before the first wins are due, the band would be all there is to see.
    first = max(1, min(len(wins) // max(wins[-1], 1), len(wins) // 100))
    games = np.unique(np.geomspace(first, len(wins), 600).round().astype(int))
    low, high = interval(wins[games - 1], games)
    ax = axes(ax, "Games played (log scale)", "Games won so far")
    style = {"color": BLUE, "label": literal(f"share {won}"), **style}
    ax.plot(games, wins[games - 1] / games, **style)
    ax.fill_between(games, low, high, color=style["color"], alpha=0.2, lw=0, label="95% interval")
    if published is not None:
        ax.axhline(published, color=ORANGE, linestyle="--", label="published")
    ax.set(xscale="log", ylim=(0, min(1, 3 * max(high[-1], published or 0))))
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.yaxis.set_major_formatter(PERCENT)
    legend(ax)
    last = Estimate(wins[-1], len(wins))
    words = f"The win rate so far, in a band that narrows as games are added. It ends at {last}."
    return describe(ax, words, run.title)


def repeats(
    wins: pd.Series[int], published: Estimate, ax: Axes | None = None, **style: Any
) -> Axes:
    """Where a published rate falls among repeats of its experiment.

    `wins` holds the wins of each repeat, which has as many games as `published` has.
    """
    if not len(wins):
        raise ValueError("wins must hold at least one repeat")
    ax = axes(ax, f"Win rate found in {counted(published.games, 'game')}", "Repeats")
    width = max(1, (wins.max() - wins.min()) // 25)
    edges = np.arange(wins.min() - 0.5, wins.max() + width, width) / published.games
    rates, many = wins / published.games, counted(len(wins), "repeat")
    style = {"color": BLUE, "edgecolor": "white", "label": many, **style}
    ax.hist(rates, **{"bins": edges.tolist(), **style})
    ax.axvline(published.value, color=ORANGE, linewidth=3, label="published")
    ax.xaxis.set_major_formatter(PERCENT)
    legend(ax)
    return describe(
        ax,
        f"Histogram of the win rates of {many}, from {significant_percent(rates.min())} to "
        f"{significant_percent(rates.max())}. A line marks the published "
        f"{significant_percent(published.value)}.",
    )
