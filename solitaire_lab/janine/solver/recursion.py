"""Best play by plain recursion, in whole numbers. It is exact, and the kernel's oracle."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from solitaire_lab.janine.graph import kinds_of
from solitaire_lab.janine.rules import Move, Rules

Values = tuple[int, ...]  # rising

BYTES_A_STATE = 300
STATES_A_SECOND = 400_000  # roughly


class Spot(NamedTuple):
    """A point in a game: the tops, with `missing` more about to be drawn from the unseen values."""

    tops: tuple[int, ...]
    missing: int
    unseen: Values


def after(move: Move, tops: Sequence[int], unseen: Sequence[int]) -> Spot:
    """The spot where a move's cards are taken, and none is dealt yet."""
    kept = tuple(top for pile, top in enumerate(tops) if pile not in move)
    return Spot(kept, len(move), tuple(unseen))


class Recursion:
    """The chance of ending with at most `most` piles; or, with no `most`, the mean piles negated.

    Each total is a sum over all orders of the unseen cards, so that there is nothing to divide.
    """

    def __init__(self, rules: Rules, values: Iterable[int], most: int | None) -> None:
        self.rules, self.values, self.most = rules, tuple(values), most
        self.stand_in = {value: kind[0] for kind in kinds_of(rules, self.values) for value in kind}
        self.total, self.kept = cache(self._total), cache(self._kept)

    def _kept(self, tops: Values, cards_left: int) -> set[Values]:
        """The tops that each legal move leaves."""
        return {after(move, tops, ()).tops for move in self.rules.moves(tops, cards_left)}

    def _total(self, tops: Values, missing: int, unseen: Values) -> int:
        if self.most is not None and len(tops) + missing > self.most:
            return 0
        if missing:
            total = 0
            for value in set(unseen):
                i, copies = unseen.index(value), unseen.count(value)
                rest = unseen[:i] + unseen[i + 1 :]
                total += copies * self.total(tuple(sorted((*tops, value))), missing - 1, rest)
            return total
        if not unseen:
            return -len(tops) if self.most is None else 1
        if kept := self.kept(tops, min(len(unseen), max(self.rules.sizes))):
            return max(self.total(rest, len(tops) - len(rest), unseen) for rest in kept)
        return self.total(tops, 1, unseen) if self.rules.grows else 0

    def worth(self, tops: Iterable[int], missing: int, unseen: Iterable[int]) -> Fraction:
        """With these tops, and `missing` more about to be drawn from the unseen values."""
        shown, hidden = (tuple(sorted(self.stand_in[v] for v in part)) for part in (tops, unseen))
        return Fraction(self.total(shown, missing, hidden), math.factorial(len(hidden)))

    def states(self) -> float:
        """An upper bound: the ways to make each card a top, unseen or buried."""
        by_tops = np.ones(1)
        for copies in Counter(map(self.stand_in.get, self.values)).values():
            by_tops = np.convolve(by_tops, np.arange(copies + 1, 0, -1))
        return float(by_tops[: (self.most or len(self.values)) + 1].sum())
