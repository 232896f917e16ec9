"""The odds with best play: knowing the tops and which cards are unseen, but not their order."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations_with_replacement as multisets

import pandas as pd

from solitaire_lab._common import checks
from solitaire_lab.cards import POKER, Deck, checked_deck, labels_for
from solitaire_lab.janine.graph import MOST_PILES
from solitaire_lab.janine.rules import (
    STANDARD,
    Move,
    Rules,
    checked_objective,
    checked_rules,
    sum_text,
)
from solitaire_lab.janine.solver import memory
from solitaire_lab.janine.solver.recursion import BYTES_A_STATE, Recursion
from solitaire_lab.janine.solver.sweep import Sweep
from solitaire_lab.runs.workers import worker_count
from solitaire_lab.stats import one_in

Chance = float | Fraction

SIMULATE = 'estimate it between janine.simulate with "counting" and with "foresight"'
DIGITS = {"float32": 6, "float64": 12}  # that rounding leaves alone; see docs/methods.md


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """What best play achieves. Nothing here is sampled: the only error is rounding."""

    rules: Rules
    deck: Deck
    objective: int | None
    precision: str  # "exact", "float32" or "float64"
    openings: pd.DataFrame  # each set of first tops: its probability, worth and best move
    _value: Chance = field(repr=False)

    @property
    def _counts_piles(self) -> bool:
        return self.rules.grows and self.objective is None

    @property
    def win(self) -> Chance:
        """The best chance of winning."""
        checked_objective(self.rules, self.objective)
        return self._value

    @property
    def mean_piles(self) -> Chance:
        """The least expected number of piles."""
        if not self._counts_piles:
            raise ValueError("mean_piles comes from solving growing piles with no objective")
        return self._value

    def __repr__(self) -> str:
        value, digits = float(self._value), DIGITS.get(self.precision, 9)
        if self._counts_piles:
            result = f"{value:.{digits}g} piles on average"
        else:
            result = f"{100 * value:.{digits}g}%" + (f" ({one_in(value)})" if value else "")
            result += f" for at most {self.objective} piles" if self.rules.grows else ""
        how = f"exactly {self._value}"
        if self.precision != "exact":
            how = f"exact but for {self.precision} rounding"
        return f"<Best play, {self.rules.name}, {self.deck.name} deck: {result}, {how}>"


def swept(sweep: Sweep, what: str, progress: bool) -> Sweep:
    """Run a sweep, unless it will not fit."""
    smaller = "a smaller deck" + " or objective" * sweep.rules.grows
    if sweep.dtype == "float64":
        smaller = f'precision="float32" or {smaller}'
    memory.require(sweep.memory(), what, f"Try {smaller}, or {SIMULATE}.")
    if sweep.most > MOST_PILES:
        raise memory.TooLarge(f"{what} takes objectives up to {MOST_PILES}. You can {SIMULATE}.")
    sweep.run(progress)
    return sweep


def move_worths(
    solved: Sweep | Recursion, tops: Sequence[int], unseen: Sequence[int]
) -> dict[Move, Chance]:
    """The worth of each legal first move."""
    return {
        move: solved.worth([top for i, top in enumerate(tops) if i not in move], len(move), unseen)
        for move in solved.rules.moves(tops, len(unseen))
    }


def _openings(solved: Sweep | Recursion, cards: Deck) -> pd.DataFrame:
    deck, label = Counter(card.value for card in cards), labels_for(cards[0])
    piles, rows = solved.rules.piles, {}
    for tops in multisets(sorted(deck), piles):
        if ways := math.prod(math.comb(deck[value], n) for value, n in Counter(tops).items()):
            unseen = list((deck - Counter(tops)).elements())
            worths = move_worths(solved, tops, unseen)
            best = max(worths, key=worths.__getitem__, default=())
            rows[" ".join(map(label, tops))] = (
                Fraction(ways, math.comb(len(cards), piles)),
                abs(solved.worth(tops, 0, unseen)),
                sum_text([tops[pile] for pile in best], label) if best else "no move",
            )
    columns = ["probability", "mean piles" if solved.most is None else "chance", "best move"]
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="tops"), columns)


def solve(
    rules: Rules = STANDARD,
    deck: Deck = POKER,
    objective: int | None = None,
    *,
    exact: bool = False,
    precision: str = "float32",
    workers: int | None = None,
    progress: bool = True,
) -> Solution:
    """Compute the odds with best play, or raise `TooLarge` at once.

    Where piles grow, `objective` is the most piles that win; without one, the result is the least
    expected number of piles. That, and the fractions of `exact=True`, are for small decks.
    """
    values = [card.value for card in checked_deck(deck)]
    checked_rules(rules, deck)
    checks.one_of("precision", precision, tuple(DIGITS))
    workers, most = worker_count(workers), None
    if objective is not None or not rules.grows:
        most = min(checked_objective(rules, objective), len(deck))

    what = f"best play for {rules.name} with the {deck.name} deck"
    solved: Sweep | Recursion
    if exact or most is None:
        solved, precision = Recursion(rules, values, most), "exact" if exact else "float64"
        change = "give an objective" if most is None else "leave out exact=True"
        instead = f"Try a deck of up to about 20 cards, or {change}."
        memory.require(solved.states() * BYTES_A_STATE, f"by plain recursion, {what}", instead)
    else:
        solved = swept(Sweep(rules, values, most, precision, workers), what, progress)

    openings = _openings(solved, deck)
    numbers = openings.columns[:2]
    value = sum(probability * worth for probability, worth in openings[numbers].to_numpy())
    if not exact:
        openings, value = openings.astype(dict.fromkeys(numbers, float)), float(value)
        value = value if most is None else min(value, 1.0)
    return Solution(rules, deck, objective, precision, openings, value)
