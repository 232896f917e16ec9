"""The lessons' charts. Each takes `ax=` and returns it."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, cycle

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from solitaire_lab import janine
from solitaire_lab._common import checks
from solitaire_lab._common.numerals import fixed, percent, significant_percent
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import value_label
from solitaire_lab.janine.rules import sum_text
from solitaire_lab.janine.solver.recursion import Recursion
from solitaire_lab.plots import BLUE, COLOURS, GREY, ORANGE, PERCENT, axes, describe
from solitaire_lab.stats import Estimate

__all__ = ["at_least_one", "averages", "game_tree", "intervals", "waits"]

MOST_UNSEEN, MOST_ENDINGS = 5, 40  # in a tree that can still be read
BIN = 0.2  # piles, in a histogram of averages
ABOVE = {"frameon": False, "ncols": 3, "loc": "lower left", "bbox_to_anchor": (0, 1)}


def _checked_chance(chance: float) -> float:
    if not 0 < float(chance) < 1:
        raise ValueError(f"chance must be above 0 and below 1, not {chance!r}")
    return float(chance)


def at_least_one(chance: float, ax: Axes | None = None) -> Axes:
    """The chance of at least one win, by games played, beside the sum of the games' chances.

    Parameters
    ----------
    chance : float
        The chance of winning one game.
    ax : Axes, optional
        Where to draw. It is returned.

    Examples
    --------
    >>> from solitaire_lab.classroom import charts
    >>> charts.at_least_one(0.01).get_xlabel()
    'Games played, n'
    """
    chance = _checked_chance(chance)
    games = np.linspace(0, 4 / chance, 200)
    ax = axes(ax, "Games played, n", "Chance of at least one win")
    ax.plot(games, 1 - (1 - chance) ** games, color=BLUE, lw=2.5, label="right: 1 − (1 − p)ⁿ")
    ax.plot(games, games * chance, color=ORANGE, linestyle="--", label="adding up: n × p")
    ax.set(xlim=(0, games[-1]), ylim=(0, 1.05))
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.yaxis.set_major_formatter(PERCENT)
    ax.legend(**ABOVE)
    return describe(
        ax,
        f"The chance of at least one win, when one game has a chance of "
        f"{significant_percent(chance)}. Adding up gives a straight line that reaches 100% at "
        f"{fixed(1 / chance)} games. The right curve bends below it, and is at "
        f"{percent(1 - (1 - chance) ** (1 / chance))} there.",
    )


def waits(games: ArrayLike, ax: Axes | None = None) -> Axes:
    """A histogram of the games that each win took, with their median and mean.

    Parameters
    ----------
    games : array of int
        For each win, the games played since the win before.
    ax : Axes, optional
        Where to draw. It is returned.

    Examples
    --------
    >>> from solitaire_lab.classroom import charts
    >>> charts.waits([1, 2, 9]).get_legend_handles_labels()[1]
    ['median 2', 'mean 4']
    """
    lengths = np.asarray(games, dtype=float)
    if not lengths.size:
        raise ValueError("games must hold at least one wait; play more games")
    ax = axes(ax, "Games played to get the next win", "Waits")
    ax.hist(lengths, bins=40, range=(0, lengths.max()), color=BLUE, edgecolor="white")
    median, mean = float(np.median(lengths)), lengths.mean()
    ax.axvline(median, color=ORANGE, lw=2.5, label=f"median {fixed(median)}")
    ax.axvline(mean, color="black", linestyle="--", label=f"mean {fixed(mean)}")
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.legend(frameon=False, title=counted(lengths.size, "wait"))
    return describe(
        ax,
        f"Histogram of {counted(lengths.size, 'wait')} for a win. The median is {fixed(median)} "
        f"games, the mean {fixed(mean)} and the longest {fixed(lengths.max())}.",
    )


def intervals(estimates: Iterable[Estimate], truth: float, ax: Axes | None = None) -> Axes:
    """Each estimate with its 95% interval. Those that miss the truth stand out.

    Parameters
    ----------
    estimates : iterable of Estimate
        One for each experiment.
    truth : float
        The true rate.
    ax : Axes, optional
        Where to draw. It is returned.

    Examples
    --------
    >>> from solitaire_lab import Estimate
    >>> from solitaire_lab.classroom import charts
    >>> ax = charts.intervals([Estimate(48, 100), Estimate(90, 100)], truth=0.5)
    >>> ax.get_legend_handles_labels()[1]
    ['cover: 1', 'miss: 1', 'true rate']
    """
    truth = _checked_chance(truth)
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
    ax.axhline(truth, color="black", lw=1, label="true rate")
    ax.yaxis.set_major_formatter(PERCENT)
    ax.legend(**ABOVE)
    return describe(
        ax,
        f"{counted(len(given), 'interval')}, {significant_percent(np.mean(high - low), 2)} wide on "
        f"average, around the true rate of {significant_percent(truth)}. "
        f"Cover it: {covers.sum()}. Miss it: {(~covers).sum()}.",
    )


def averages(samples: Mapping[str, ArrayLike], ax: Axes | None = None) -> Axes:
    """Histograms of class averages, one over another, to show how far they overlap.

    Parameters
    ----------
    samples : mapping of str to array of float
        For each way of playing, the average piles of many classes.
    ax : Axes, optional
        Where to draw. It is returned.

    Examples
    --------
    >>> from solitaire_lab.classroom import charts
    >>> ax = charts.averages({"fair": [20.5, 21, 22], "lazy": [11, 12.5]})
    >>> ax.get_legend_handles_labels()[1]
    ['fair', 'lazy']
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
        ax.stairs(shares, edges, fill=True, color=colour, alpha=0.6, hatch=hatch, label=name)
        low, high = (fixed(end, 1) for end in np.quantile(heap, [0.025, 0.975]))
        words.append(f"{name}, {low} to {high}")
    ax.set_xlim(0, max(30, edges[-1]))
    ax.yaxis.set_major_formatter(PERCENT)
    ax.legend(**ABOVE)
    return describe(ax, f"Histograms of class averages. The middle 95%: {'; '.join(words)}.")


@dataclass(frozen=True)
class _Node:
    """A box of the tree: a position where the player chooses, or a move before its draw."""

    edge: str  # the words on the line that leads here
    text: str
    worth: Fraction  # the chance of winning from here with best play
    chooses: bool
    branches: tuple["_Node", ...] = ()

    @property
    def endings(self) -> int:
        return sum(branch.endings for branch in self.branches) or 1

    @property
    def depth(self) -> int:
        return max((branch.depth + 1 for branch in self.branches), default=0)


def _sum(move: janine.Move, tops: tuple[int, ...], rules: janine.Rules) -> str:
    return sum_text([tops[pile] for pile in move], value_label, rules)


def _choice(edge: str, tops: tuple[int, ...], unseen: tuple[int, ...], solver: Recursion) -> _Node:
    worth, text = solver.worth(tops, 0, unseen), " ".join(map(value_label, tops))
    moves = solver.rules.moves(tops, len(unseen))
    if last := [move for move in moves if len(move) == len(unseen)]:
        text += f"\ncover {_sum(last[0], tops, solver.rules)}: won"
        return _Node(edge, text, worth, chooses=True)
    if not moves:
        return _Node(edge, text + ("\nno move: lost" if unseen else "\nwon"), worth, chooses=True)
    branches = tuple(_draw(move, tops, unseen, solver) for move in moves)
    return _Node(edge, f"{text}\nworth {worth}", worth, chooses=True, branches=branches)


def _draw(
    move: janine.Move, tops: tuple[int, ...], unseen: tuple[int, ...], solver: Recursion
) -> _Node:
    branches, worth = [], Fraction()
    for drawn, ways in Counter(combinations(unseen, len(move))).items():
        chance, new = Fraction(ways, math.comb(len(unseen), len(move))), iter(drawn)
        after = tuple(next(new) if pile in move else top for pile, top in enumerate(tops))
        rest = tuple((Counter(unseen) - Counter(drawn)).elements())
        edge = f"{', '.join(map(value_label, drawn))} ({chance})"
        branches.append(_choice(edge, after, rest, solver))
        worth += chance * branches[-1].worth
    text = f"cover {_sum(move, tops, solver.rules)}\nworth {worth}"
    return _Node("", text, worth, chooses=False, branches=tuple(branches))


def game_tree(position: janine.Position, ax: Axes | None = None) -> Axes:
    """Every move and every draw from a late position of Janine primes, with exact chances.

    Parameters
    ----------
    position : janine.Position
        A position with at most five unseen cards, and piles that do not grow.
    ax : Axes, optional
        Where to draw. It is returned.

    Examples
    --------
    >>> from solitaire_lab.classroom import charts
    >>> charts.game_tree(janine.Position((3, 4, 6, 12), (2, 8, 9))).get_label()
    'A tree of every move and draw from 3 4 6 Q, worth ...'
    """
    checks.instance("position", position, janine.Position, "Position((3, 4, 6, 12), (2, 8, 9))")
    rules, tops, unseen = position.rules, position.tops, position.unseen
    if rules.grows or len(unseen) > MOST_UNSEEN:
        raise ValueError(
            f"a tree takes at most {MOST_UNSEEN} unseen cards and piles that do not grow; "
            "use janine.advise for this position"
        )
    root = _choice("", tops, unseen, Recursion(rules, tops + unseen, rules.piles))
    if root.endings > MOST_ENDINGS:
        raise ValueError(
            f"this tree has {root.endings} endings, and at most {MOST_ENDINGS} can be drawn; "
            "use fewer unseen cards, or janine.advise"
        )
    if ax is None:
        size = 2.0 * (root.depth + 1), 0.6 * root.endings + 0.4
        ax = plt.subplots(figsize=size, layout="constrained")[1]
    _plant(ax, root, 0, 0)
    ax.set(xlim=(-0.4, root.depth + 0.45), ylim=(root.endings, 0))
    ax.set_axis_off()
    start, *moves = (node.text.replace("\n", ", ") for node in (root, *root.branches))
    words = f"A tree of every move and draw from {start}."
    return describe(ax, f"{words} First moves: {'; '.join(moves)}." if moves else words)


def _plant(ax: Axes, node: _Node, x: int, top: float) -> None:
    y = top + node.endings / 2
    fill = "white" if node.branches else "#bfe8da" if node.worth else "#e8e8e8"
    shape, edge = ("square,pad=0.4", BLUE) if node.chooses else ("round,pad=0.5", ORANGE)
    box = {"boxstyle": shape, "fc": fill, "ec": edge, "lw": 1.5}
    ax.text(x, y, node.text, ha="center", va="center", size=9, bbox=box)
    for branch in node.branches:
        end, best = top + branch.endings / 2, node.chooses and branch.worth == node.worth > 0
        ax.plot([x, x, x + 1], [y, end, end], color=BLUE if best else GREY, lw=3 if best else 1)
        along = 0.52 if abs(end - y) < 0.6 else 0.38  # clear of this node's box
        ax.text(x + along, end - 0.05, branch.edge, ha="center", size=9)
        _plant(ax, branch, x + 1, top)
        top += branch.endings
