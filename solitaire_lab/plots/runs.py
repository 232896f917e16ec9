"""Charts of runs, of either game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from solitaire_lab._common import checks
from solitaire_lab.plots.style import BLUE, COLOURS, ORANGE, PERCENT, axes
from solitaire_lab.runs import Run
from solitaire_lab.stats import Estimate, interval


def _winning(counts: pd.Series[int], objective: int) -> tuple[int, str]:
    """The largest result that wins, and how to say so."""
    if counts.index.name == "cards left":
        return 0, "won"
    objective = checks.whole("objective", objective, 1)
    return objective, f"at most {objective} piles"


def piles_histogram(
    run: Run[Any] | pd.Series[int],
    objective: int = 2,
    log: bool = False,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """The share of games by result, with the wins picked out. `log=True` shows rare wins."""
    counts = run.counts if isinstance(run, Run) else run
    most, won = _winning(counts, objective)
    results, games = counts.index.to_numpy(), counts.sum()
    name = str(counts.index.name or "piles").capitalize()
    ax = axes(ax, f"{name} at the end", "Share of games" + " (log scale)" * log)
    colours = np.where(results <= most, ORANGE, BLUE).tolist()
    ax.bar(results, counts.to_numpy(float) / games, **{"color": colours, "log": log, **style})
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(PERCENT)
    if "color" not in style:
        label = f"{won}: {counts[results <= most].sum():,} of {games:,}"
        handles = [Patch(color=ORANGE, label=label), Patch(color=BLUE, label="the rest")]
        ax.legend(handles=handles, frameon=False, ncols=2, loc="lower left", bbox_to_anchor=(0, 1))
    return ax


def wins_by_objective(
    run: Run[Any] | pd.Series[int],
    objectives: Iterable[int] = range(2, 6),
    published: Mapping[int, float] | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """The chance of at most k piles, with 95% intervals. `published` adds rates to compare."""
    counts = run.counts if isinstance(run, Run) else run
    most = [checks.whole("objective", objective, 1) for objective in objectives]
    wins, games = np.array([counts[counts.index <= k].sum() for k in most]), counts.sum()
    rates, limits = wins / games, np.array(interval(wins, games))
    ax = axes(ax, "Objective: the most piles that still win", "Games won")
    style = {"marker": "o", "capsize": 3, "label": f"{games:,} games, 95% intervals", **style}
    if "color" not in style:
        style["color"] = COLOURS[len(ax.containers) % len(COLOURS)]
    ax.errorbar(most, rates, np.abs(limits - rates), **style)
    if published:
        points = list(published), list(published.values())
        ax.scatter(*points, s=130, marker="D", fc="none", ec=ORANGE, lw=2, label="published")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PERCENT)
    ax.legend(frameon=False)
    return ax


def convergence(
    run: Run[Any],
    objective: int = 2,
    published: float | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """The win rate so far and its 95% band, over a run's first ten million games at most."""
    most, _ = _winning(run.counts, objective)
    wins = np.cumsum(run.results(10**7).to_numpy() <= most)
    # Before the first wins are due, the band would be all there is to see.
    first = max(1, min(len(wins) // max(wins[-1], 1), len(wins) // 100))
    games = np.unique(np.geomspace(first, len(wins), 600).round().astype(int))
    low, high = interval(wins[games - 1], games)
    ax = axes(ax, "Games played (log scale)", "Games won so far")
    style = {"color": BLUE, "label": "estimate", **style}
    ax.plot(games, wins[games - 1] / games, **style)
    ax.fill_between(games, low, high, color=style["color"], alpha=0.2, lw=0, label="95% interval")
    if published is not None:
        ax.axhline(published, color=ORANGE, linestyle="--", label="published")
    ax.set(xscale="log", ylim=(0, min(1, 3 * max(high[-1], published or 0))))
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.yaxis.set_major_formatter(PERCENT)
    ax.legend(frameon=False)
    return ax


def repeats(
    wins: pd.Series[int], published: Estimate, ax: Axes | None = None, **style: Any
) -> Axes:
    """Where a published rate falls among the wins of repeats of its experiment."""
    ax = axes(ax, f"Win rate found in {published.games:,} games", "Repeats")
    width = max(1, (wins.max() - wins.min()) // 25)
    edges = np.arange(wins.min() - 0.5, wins.max() + width, width) / published.games
    style = {"color": BLUE, "edgecolor": "white", "label": f"{len(wins):,} repeats", **style}
    ax.hist(wins / published.games, **{"bins": edges.tolist(), **style})
    ax.axvline(published.value, color=ORANGE, linewidth=3, label="published")
    ax.xaxis.set_major_formatter(PERCENT)
    ax.legend(frameon=False)
    return ax
