"""Charts of Janine primes."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from solitaire_lab._common import checks
from solitaire_lab._common.numerals import fixed, percent, significant_percent
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import POKER, Deck, labels_for
from solitaire_lab.janine import Rules, Run
from solitaire_lab.janine.rules import STANDARD
from solitaire_lab.janine.strategies import strategy_name
from solitaire_lab.plots.fitting import literal
from solitaire_lab.plots.style import BLUE, COLOURS, ORANGE, PERCENT, axes, describe, ink, legend
from solitaire_lab.stats import interval

DASHES = ("-", "--", "-.", ":")
BARS: dict[str, dict[str, Any]] = {  # by the kind of figure
    "estimate": {"label": "estimate, 95% interval", "facecolor": BLUE, "edgecolor": BLUE},
    "exact": {"label": "exact", "facecolor": ORANGE, "edgecolor": ORANGE},
    "bound": {
        "label": "bound, 95% interval",
        "facecolor": "white",
        "edgecolor": "#999999",
        "hatch": "//",
    },
}


def prime_pairs(
    deck: Deck = POKER, ax: Axes | None = None, *, rules: Rules = STANDARD, **style: Any
) -> Axes:
    """The sum of every two values, with those that make a move picked out.

    `rules` can give other sums than the primes, or other points.
    """
    import seaborn as sns  # it takes seconds to load, and only this chart needs it

    points = [rules.points_of(value) for value in deck.values]
    sums, labels = np.add.outer(points, points), list(map(labels_for(deck[0]), deck.values))
    allowed = pd.DataFrame(np.vectorize(rules.allows)(sums), labels, labels)
    ax = axes(ax, "", "", size=(5.6, 5.6))
    ax.grid(False)
    look = {"cmap": ["#f2f2f2", BLUE], "cbar": False, "linewidths": 1, **style}
    look = {"xticklabels": True, "yticklabels": True, **look}
    sns.heatmap(allowed, vmin=0, vmax=1, annot=sums, fmt="d", ax=ax, **look)
    ax.tick_params(length=0, labelrotation=0)
    title = "Pairs with a prime sum" if rules.sums is None else "Pairs with an allowed sum"
    ax.set(xlabel="One card", ylabel="The other card", title=title)
    if not rules.as_posted:
        ax.set_xlabel(f"One card\n({rules.name})")
    partners = [f"{one}: {' '.join(allowed.index[allowed[one]]) or 'none'}" for one in labels]
    return describe(
        ax, f"{title}, as a grid. The partners of each value are {'; '.join(partners)}."
    )


def ladder(table: pd.DataFrame, ax: Axes | None = None, **style: Any) -> Axes:
    """A bar for each player, with its 95% interval.

    `table` is from `janine.compare` or `stored.ladder`, or is some of its rows. Its column `kind`
    tells estimates, exact figures and bounds apart.
    """
    rates = "rate" in table
    values = table["rate" if rates else "mean piles"].to_numpy(float)
    lows, highs = table["low"].to_numpy(float), table["high"].to_numpy(float)
    kinds = list(table["kind"] if "kind" in table else np.where(lows == highs, "exact", "estimate"))
    figures = [percent(x, 1 if x >= 0.1 else 2) if rates else fixed(x, 2) for x in values]
    objective = table.attrs.get("objective")
    won = f"Games with at most {counted(objective, 'pile')}" if objective else "Games won"
    measure = won if rates else "Mean piles"

    ax = axes(ax, measure, "Player", (7.5, 1.55 + 0.36 * len(table)))
    ax.grid(False)
    for row, (value, low, high) in enumerate(zip(values, lows, highs, strict=True)):
        bar = {**BARS[kinds[row]], "label": None, "ecolor": ink(), **style}
        ax.barh(row, value, xerr=np.abs([[value - low], [high - value]]), **bar)
        ax.annotate(f"  {figures[row]}", (high, row), va="center")
    ax.set_yticks(range(len(table)), table.index, parse_math=False)
    ax.set(xlim=(0, 1.22 * highs.max() or 1), ylim=(len(table) - 0.4, -0.6))
    if rates:
        ax.xaxis.set_major_formatter(lambda share, _: PERCENT(share) if share <= 1 else "")
    legend(ax, above=True, handles=[Patch(**BARS[kind]) for kind in BARS if kind in kinds])

    setting = [table.attrs[name] for name in ("rules", "deck") if name in table.attrs]
    bars = ", ".join(f"{name} {figure}" for name, figure in zip(table.index, figures, strict=True))
    return describe(ax, f"{measure}, as a bar for each player: {bars}.", _title(setting))


def _title(setting: Iterable[str]) -> str:
    return ", ".join(["Janine primes", *setting])


def _labelled(runs: Iterable[Run]) -> tuple[list[str], list[tuple[str, Run]]]:
    """What the runs share, for a caption; and each run with what sets it apart, for a legend."""
    runs = [checks.instance("each run", run, Run, "janine.simulate(1000)") for run in runs]
    if not runs:
        raise ValueError("runs must list some runs, such as [janine.simulate(1000)]")
    facts = [(run.rules.name, run.experiment.dealing, counted(run.games, "game")) for run in runs]
    shared = [fact for fact in facts[0] if all(fact in others for others in facts)]
    labels = [
        ", ".join([strategy_name(run.experiment.strategy), *(f for f in own if f not in shared)])
        for run, own in zip(runs, facts, strict=True)
    ]
    return shared, list(zip(labels, runs, strict=True))


def survival(runs: Iterable[Run], ax: Axes | None = None, **style: Any) -> Axes:
    """Where games die: the share that get as far as each card, with a 95% band.

    Each run gets a line. Its piles must not grow.
    """
    setting, labelled = _labelled(runs)
    if growing := [run.rules.name for _, run in labelled if run.rules.grows]:
        raise ValueError(f"no game dies in {growing[0]}; use piles_by_player")
    ax = axes(ax, "Cards dealt", "Games that get this far")
    for (label, run), colour, dashes in zip(labelled, cycle(COLOURS), cycle(DASHES)):
        dealt = np.arange(run.rules.piles, len(run.deck) + 1)
        alive = run.counts.reindex(len(run.deck) - dealt, fill_value=0)[::-1].cumsum()[::-1]
        look = {"color": colour, "linestyle": dashes, "label": literal(label), **style}
        ax.plot(dealt, alive / run.games, **look)
        ax.fill_between(dealt, *interval(alive, run.games), color=look["color"], alpha=0.2, lw=0)
    ax.set_ylim(0, 1.02)
    ax.yaxis.set_major_formatter(PERCENT)
    legend(ax)
    ends = ", ".join(f"{label} {percent(run.win_rate().value, 1)}" for label, run in labelled)
    words = f"The share of games still alive falls as cards are dealt. At the last card: {ends}."
    return describe(ax, words, _title(setting))


def piles_by_player(runs: Iterable[Run], ax: Axes | None = None, **style: Any) -> Axes:
    """The share of games by piles used, with a group of bars for each number of piles.

    Each run gets a colour. Its piles must grow.
    """
    setting, labelled = _labelled(runs)
    if not_growing := [run.rules.name for _, run in labelled if not run.rules.grows]:
        raise ValueError(f"piles do not grow in {not_growing[0]}; use survival")
    ax, width = axes(ax, "Piles used", "Share of games"), 0.84 / len(labelled)
    for number, ((label, run), colour) in enumerate(zip(labelled, cycle(COLOURS))):
        places = run.counts.index + width * (number - (len(labelled) - 1) / 2)
        look = {"width": width, "color": colour, "label": literal(label), **style}
        ax.bar(places, run.counts / run.games, **look)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PERCENT)
    legend(ax)
    centres = "; ".join(
        f"{label} most often {run.counts.idxmax()}, mean {fixed(run.mean().value, 2)}"
        for label, run in labelled
    )
    return describe(ax, f"A histogram of the piles used: {centres}.", _title(setting))


def deck_sizes(table: pd.DataFrame, ax: Axes | None = None, **style: Any) -> Axes:
    """Best play's chance by the size of the deck, with a line for each number of suits.

    `table` has the columns `values`, `suits` and `chance`, and perhaps `rules`, as
    `stored.table("janine_deck_sizes")` has.
    """
    ax, ends = axes(ax, "Highest value in the deck", "Chance of winning (exact)"), []
    lines = table.sort_values("values").groupby("suits")
    for (_, rows), colour, marker in zip(lines, cycle(COLOURS), cycle("osD^")):
        label = counted(rows.suits.iloc[0], "suit")
        look = {"color": colour, "marker": marker, "label": label, **style}
        ax.plot(rows["values"], rows["chance"], **look)
        low, high = (significant_percent(chance) for chance in rows.chance.agg(["min", "max"]))
        ends.append(f"with {label} from {low} to {high}")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PERCENT)
    legend(ax, above=True)
    setting = [*map(str, table.get("rules", pd.Series()).dropna().unique()), "best play"]
    return describe(
        ax, f"The chance by the deck's highest value: {'; '.join(ends)}.", _title(setting)
    )
