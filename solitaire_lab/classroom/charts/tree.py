"""The game tree of a late position of Janine primes, drawn with its exact chances."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

from solitaire_lab import janine
from solitaire_lab._common import checks
from solitaire_lab.cards import value_label
from solitaire_lab.janine.rules import sum_text
from solitaire_lab.janine.solver.recursion import Recursion
from solitaire_lab.plots import BLUE, GREY, ORANGE, describe

MOST_UNSEEN, MOST_ENDINGS = 5, 40  # in a tree that can still be read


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

    The position has at most five unseen cards, and piles that do not grow.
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
    ax.text(x, y, node.text, ha="center", va="center", size=9, color="black", bbox=box)
    for branch in node.branches:
        end, best = top + branch.endings / 2, node.chooses and branch.worth == node.worth > 0
        ax.plot([x, x, x + 1], [y, end, end], color=BLUE if best else GREY, lw=3 if best else 1)
        along = 0.52 if abs(end - y) < 0.6 else 0.38  # clear of this node's box
        ax.text(x + along, end - 0.05, branch.edge, ha="center", size=9)
        _plant(ax, branch, x + 1, top)
        top += branch.endings
