"""Charts of Janine primes."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import POKER, Deck, value_label
from solitaire_lab.janine import Run, is_prime
from solitaire_lab.janine.strategies import strategy_name
from solitaire_lab.plots.style import BLUE, COLOURS, ORANGE, PERCENT, axes
from solitaire_lab.stats import interval

DASHES = ("-", "--", "-.", ":")


def prime_pairs(deck: Deck = POKER, ax: Axes | None = None, **style: Any) -> Axes:
    """The sum of every two values, with the primes picked out."""
    import seaborn as sns  # it takes seconds to load, and only this chart needs it

    sums = np.add.outer(deck.values, deck.values)
    labels = [value_label(value) for value in deck.values]
    primes = pd.DataFrame(np.vectorize(is_prime)(sums), labels, labels)
    ax = axes(ax, "", "", size=(5.6, 5.6))
    ax.grid(False)
    look = {"cmap": ["#f2f2f2", BLUE], "cbar": False, "linewidths": 1, "square": True, **style}
    sns.heatmap(primes, vmin=0, vmax=1, annot=sums, fmt="d", ax=ax, **look)
    ax.tick_params(length=0, labelrotation=0)
    ax.set(xlabel="One card", ylabel="The other card", title="Pairs with a prime sum")
    return ax


def ladder(table: pd.DataFrame, ax: Axes | None = None, **style: Any) -> Axes:
    """A bar for each player of `janine.compare` or `stored.ladder`, with its 95% interval."""
    rates = "rate" in table
    values = table["rate" if rates else "mean piles"].to_numpy(float)
    limits = table[["low", "high"]].to_numpy(float).T
    ax = axes(ax, "Games won" if rates else "Mean piles", "Player", (7.5, 1.3 + 0.38 * len(table)))
    ax.grid(False)
    looks = {
        "estimate, 95% interval": {"facecolor": BLUE, "edgecolor": BLUE, "hatch": ""},
        "exact": {"facecolor": ORANGE, "edgecolor": ORANGE, "hatch": ""},
        "bound, 95% interval": {"facecolor": "white", "edgecolor": "#999999", "hatch": "//"},
    }
    estimate, exact, bound = looks
    sorts = [
        bound if "(bound)" in n else exact if "(exact)" in n else estimate for n in table.index
    ]
    for row, (value, sort) in enumerate(zip(values, sorts, strict=True)):
        bar: dict[str, Any] = {**looks[sort], **style}
        ax.barh(row, value, xerr=np.abs(limits[:, [row]] - value), **bar)
        text = f"  {100 * value:.{1 if value >= 0.1 else 2}f}%" if rates else f"  {value:.2f}"
        ax.annotate(text, (limits[1, row], row), va="center")
    ax.set_yticks(range(len(table)), table.index, parse_math=False)
    ax.set(xlim=(0, 1.12 * limits.max() or 1), ylim=(len(table) - 0.4, -0.6))
    if rates:
        ax.xaxis.set_major_formatter(PERCENT)
    handles = [Patch(label=sort, **looks[sort]) for sort in looks if sort in sorts]  # type: ignore[arg-type]
    ax.legend(handles=handles, frameon=False, ncols=3, loc="lower left", bbox_to_anchor=(0, 1))
    return ax


def survival(runs: Iterable[Run], ax: Axes | None = None, **style: Any) -> Axes:
    """Where games die: the share that get as far as each card, with a 95% band."""
    ax = axes(ax, "Cards dealt", "Games that get this far")
    for number, run in enumerate(runs):
        if run.rules.grows:
            raise ValueError(f"no game dies in {run.rules.name}; use piles_by_player")
        dealt = np.arange(run.rules.piles, len(run.deck) + 1)
        alive = run.counts.reindex(len(run.deck) - dealt, fill_value=0)[::-1].cumsum()[::-1]
        look = {"color": COLOURS[number % len(COLOURS)], "linestyle": DASHES[number % 4], **style}
        ax.plot(dealt, alive / run.games, **{"label": strategy_name(run.strategy), **look})
        ax.fill_between(dealt, *interval(alive, run.games), color=look["color"], alpha=0.2, lw=0)
    ax.set_ylim(0, 1.02)
    ax.yaxis.set_major_formatter(PERCENT)
    ax.legend(frameon=False)
    return ax


def piles_by_player(runs: Iterable[Run], ax: Axes | None = None, **style: Any) -> Axes:
    """The share of games by piles used, with a group of bars for each number of piles."""
    runs = list(runs)
    ax, width = axes(ax, "Piles used", "Share of games"), 0.84 / len(runs)
    for number, run in enumerate(runs):
        if not run.rules.grows:
            raise ValueError(f"piles do not grow in {run.rules.name}; use survival")
        places = run.counts.index + width * (number - (len(runs) - 1) / 2)
        look = {"color": COLOURS[number % len(COLOURS)], "label": strategy_name(run.strategy)}
        ax.bar(places, run.counts / run.games, **{"width": width, **look, **style})
    ax.xaxis.set_major_locator(MaxNLocator(20, integer=True))
    ax.yaxis.set_major_formatter(PERCENT)
    ax.legend(frameon=False)
    return ax


def deck_sizes(table: pd.DataFrame, ax: Axes | None = None, **style: Any) -> Axes:
    """Best play's chance by deck, from a table with the columns values, suits and chance."""
    ax = axes(ax, "Highest value in the deck", "Chance of winning (exact)")
    for number, (_, rows) in enumerate(table.sort_values("values").groupby("suits")):
        label = counted(rows.suits.iloc[0], "suit")
        look = {"color": COLOURS[number], "marker": "osD^"[number], "label": label, **style}
        ax.plot(rows["values"], rows["chance"], **look)
    ax.set_xticks(sorted(set(table["values"])))
    ax.yaxis.set_major_formatter(PERCENT)
    ax.legend(frameon=False, ncols=4, loc="lower left", bbox_to_anchor=(0, 1))
    return ax
