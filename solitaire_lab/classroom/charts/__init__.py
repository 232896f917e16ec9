"""The lessons' charts. Each takes `ax=` and returns it."""

from collections.abc import Iterable, Mapping
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from solitaire_lab._common import checks
from solitaire_lab._common.numerals import fixed, percent, significant_percent
from solitaire_lab._common.plurals import counted
from solitaire_lab.classroom.charts.tree import game_tree
from solitaire_lab.plots.fitting import literal
from solitaire_lab.plots.style import BLUE, COLOURS, ORANGE, PERCENT, axes, describe, ink, legend
from solitaire_lab.stats import Estimate

__all__ = ["at_least_one", "averages", "game_tree", "intervals", "waits"]

BIN = 0.2  # piles, in a histogram of averages


def at_least_one(chance: float, ax: Axes | None = None) -> Axes:
    """The chance of at least one win by games played, from the chance of winning one game.

    The sum of the games' chances is drawn beside it.
    """
    chance = checks.share("chance", chance)
    games = np.linspace(0, 4 / chance, 200)
    ax = axes(ax, "Games played, n", "Chance of at least one win")
    ax.plot(games, 1 - (1 - chance) ** games, color=BLUE, lw=2.5, label="right: 1 − (1 − p)ⁿ")
    ax.plot(games, games * chance, color=ORANGE, linestyle="--", label="adding up: n × p")
    ax.set(xlim=(0, games[-1]), ylim=(0, 1.05))
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.yaxis.set_major_formatter(PERCENT)
    legend(ax, above=True)
    return describe(
        ax,
        f"The chance of at least one win, when one game has a chance of "
        f"{significant_percent(chance)}. Adding up gives a straight line that reaches 100% at "
        f"{fixed(1 / chance)} games. The right curve bends below it, and is at "
        f"{percent(1 - (1 - chance) ** (1 / chance))} there.",
    )


def waits(games: ArrayLike, ax: Axes | None = None) -> Axes:
    """A histogram of the games that each win took, with their median and mean."""
    lengths = np.asarray(games, dtype=float)
    if not lengths.size:
        raise ValueError("games must hold at least one wait; play more games")
    ax = axes(ax, "Games played to get the next win", "Waits")
    ax.hist(lengths, bins=40, range=(0, lengths.max()), color=BLUE, edgecolor="white")
    median, mean = float(np.median(lengths)), lengths.mean()
    ax.axvline(median, color=ORANGE, lw=2.5, label=f"median {fixed(median)}")
    ax.axvline(mean, color=ink(), linestyle="--", label=f"mean {fixed(mean)}")
    ax.xaxis.set_major_formatter("{x:,.0f}")
    legend(ax, title=counted(lengths.size, "wait"))
    return describe(
        ax,
        f"Histogram of {counted(lengths.size, 'wait')} for a win. The median is {fixed(median)} "
        f"games, the mean {fixed(mean)} and the longest {fixed(lengths.max())}.",
    )


def intervals(estimates: Iterable[Estimate], truth: float, ax: Axes | None = None) -> Axes:
    """Each estimate with its 95% interval. Those that miss the true rate stand out."""
    truth = checks.share("truth", truth)
    given = [checks.instance("each estimate", e, Estimate, "run.win_rate()") for e in estimates]
    if not given:
        raise ValueError("estimates must hold at least one Estimate")
    low, value, high = np.array([(e.low, e.value, e.high) for e in given]).T
    number, covers = np.arange(1, len(given) + 1), (low <= truth) & (truth <= high)
    ax = axes(ax, "Experiment", "Win rate and its 95% interval")
    for chosen, verb, colour, width in [(covers, "cover", BLUE, 1), (~covers, "miss", ORANGE, 3)]:
        label = f"{verb}: {chosen.sum()}"
        ax.vlines(number[chosen], low[chosen], high[chosen], color=colour, lw=width, label=label)
        ax.plot(number[chosen], value[chosen], "o", color=colour, markersize=2 + width)
    ax.axhline(truth, color=ink(), lw=1, label="true rate")
    ax.yaxis.set_major_formatter(PERCENT)
    legend(ax, above=True)
    return describe(
        ax,
        f"{counted(len(given), 'interval')}, {significant_percent(np.mean(high - low), 2)} wide on "
        f"average, around the true rate of {significant_percent(truth)}. "
        f"Cover it: {covers.sum()}. Miss it: {(~covers).sum()}.",
    )


def averages(samples: Mapping[str, ArrayLike], ax: Axes | None = None) -> Axes:
    """Histograms of class averages, one over another, to show how far they overlap.

    `samples` holds the average piles of many classes, under the name of each way of playing.
    """
    heaps = {name: np.asarray(sample, dtype=float) for name, sample in samples.items()}
    if not heaps or not all(heap.size for heap in heaps.values()):
        raise ValueError("samples must hold at least one average for each name; play more games")
    together = np.concatenate(list(heaps.values()))
    # Bins are as wide in every chart, and their edges miss the averages of usual class sizes.
    edges = np.arange(np.floor(together.min()) - 1e-6, together.max() + BIN, BIN).tolist()
    ax, words = axes(ax, "The class's average number of piles", "Share of classes"), []
    for (name, heap), colour, hatch in zip(heaps.items(), cycle(COLOURS), cycle(["", "//"])):
        shares = np.histogram(heap, edges)[0] / heap.size
        ax.stairs(
            shares, edges, fill=True, color=colour, alpha=0.6, hatch=hatch, label=literal(name)
        )
        low, high = (fixed(end, 1) for end in np.quantile(heap, [0.025, 0.975]))
        words.append(f"{name}, {low} to {high}")
    ax.set_xlim(0, max(30, edges[-1]))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 5, 10]))
    ax.yaxis.set_major_formatter(PERCENT)
    legend(ax, above=True)
    return describe(ax, f"Histograms of class averages. The middle 95%: {'; '.join(words)}.")
