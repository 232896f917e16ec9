"""The odds with best play: knowing the tops and which cards are unseen, but not their order."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations_with_replacement as multisets

import pandas as pd

from solitaire_lab._common import checks
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._common.numerals import percent, significant, significant_percent
from solitaire_lab.cards import POKER, Deck, labels_for
from solitaire_lab.janine.rules import STANDARD, Rules, checked_objective, checked_rules, sum_text
from solitaire_lab.janine.solver import memory
from solitaire_lab.janine.solver.precision import PRECISIONS, Chance, checked_precision
from solitaire_lab.janine.solver.recursion import (
    BYTES_A_STATE,
    STATES_A_SECOND,
    Recursion,
    Spot,
    after,
)
from solitaire_lab.janine.solver.sweep import Sweep, announce
from solitaire_lab.runs.workers import worker_count
from solitaire_lab.stats import one_in

TIE = 1e-6  # worths closer than this share of their size differ by rounding alone


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """What `solve` found. Nothing here is sampled: the only error is rounding, if any.

    `openings` is a DataFrame of each set of first tops, with the probability of being dealt it, its
    worth and its best move. `precision` is "exact", "float64", "float32" or "uint16".
    """

    rules: Rules
    deck: Deck
    objective: int | None
    precision: str
    openings: pd.DataFrame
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

    @property
    def error_bound(self) -> float:
        """A proved limit on how far rounding has moved the result. The real error is far less."""
        if self.precision not in PRECISIONS:
            return 0.0
        precision = PRECISIONS[self.precision]
        return precision.error_bound(float(self._value), len(self.deck) - self.rules.piles)

    def __repr__(self) -> str:
        value, precision = float(self._value), PRECISIONS.get(self.precision)
        digits = precision.digits if precision else 9
        how = f"exact but for {self.precision} rounding" if precision else f"exactly {self._value}"
        result = significant_percent(value, digits)
        if precision and not precision.counts:
            how += f" of at most {math.ceil(1e5 * self.error_bound) / 1000} points"
            result = percent(value, 2)  # its error does not shrink with the chance
        if value > self.error_bound and not self._counts_piles:
            result += f" ({one_in(value)})"
        if self._counts_piles:
            result = f"{significant(value, digits)} piles on average"
        elif self.rules.grows:
            result += f" for at most {self.objective} piles"
        return f"<Best play, {self.rules.name}, {self.deck.name} deck: {result}, {how}>"


def first_best(worths: Sequence[Chance]) -> int:
    """The place of the first worth that is the greatest but for rounding."""
    best = max(worths)
    good = best if isinstance(best, Fraction) else best - TIE * abs(best)
    return next(place for place, worth in enumerate(worths) if worth >= good)


def checked_recursion(rules: Rules, values: Sequence[int], what: str, progress: bool) -> Recursion:
    """The recursion for the least mean number of piles, unless it will not fit."""
    recursion = Recursion(rules, values, None)
    change = Message("say how many piles win, such as ", Argument("objective", rules.piles + 2))
    instead = Message("Try a deck of up to about 20 cards, or ", change, ".")
    states = recursion.states()
    memory.require(states * BYTES_A_STATE, f"by plain recursion, {what}", instead)
    if progress:
        announce(what, states / STATES_A_SECOND, states * BYTES_A_STATE)
    return recursion


def most_piles(rules: Rules, objective: int | None, cards: int) -> int | None:
    """The most piles that win, or None where the goal is the least mean number of piles."""
    if rules.grows and objective is None:
        return None
    return min(checked_objective(rules, objective), cards)


def opening_spots(rules: Rules, deck: Deck) -> list[Spot]:
    """Each set of first tops, and the spots after its moves."""
    values, spots = Counter(card.value for card in deck), []
    for tops in multisets(sorted(values), rules.piles):
        if Counter(tops) <= values:
            unseen = tuple((values - Counter(tops)).elements())
            moves = rules.moves(tops, len(unseen))
            spots += [Spot(tops, 0, unseen), *(after(move, tops, unseen) for move in moves)]
    return spots


def openings_of(rules: Rules, deck: Deck, worths: Mapping[Spot, Chance]) -> pd.DataFrame:
    """The table of `Solution.openings`, from the worths of the `opening_spots`."""
    values, label, rows = Counter(card.value for card in deck), labels_for(deck[0]), {}
    for (tops, missing, unseen), worth in worths.items():
        if missing or len(tops) + len(unseen) < len(deck):
            continue
        best = "no move"
        if moves := rules.moves(tops, len(unseen)):
            move = moves[first_best([worths[after(move, tops, unseen)] for move in moves])]
            best = sum_text([tops[pile] for pile in move], label, rules)
        ways = math.prod(math.comb(values[value], n) for value, n in Counter(tops).items())
        probability = Fraction(ways, math.comb(len(deck), rules.piles))
        rows[" ".join(map(label, tops))] = probability, abs(worth), best
    columns = ["probability", "chance", "best move"]
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="tops"), columns)


def solve(
    rules: Rules = STANDARD,
    deck: Deck = POKER,
    objective: int | None = None,
    *,
    exact: bool = False,
    precision: str = "float32",
    scratch: memory.Folder | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Solution:
    """Compute the odds with best play, or raise `TooLarge` at once.

    Parameters
    ----------
    rules : Rules
    deck : Deck
        Up to 52 cards. Only their values count.
    objective : int, optional
        Where piles grow, the most piles that win. Without one, the result is the least expected
        number of piles, for decks of up to about 20 cards.
    exact : bool
        Whether to work in fractions, in place of `precision`. It takes up to six times the memory
        of "float32", so the standard game with 52 cards may need `scratch`.
    precision : {"float32", "float64", "uint16"}
        "uint16" takes half the memory and less time. It is off by at most `error_bound`, however
        small the chance is, so it does not suit tiny chances.
    scratch : path, optional
        A folder for what does not fit in memory. The file is gone when the call ends.
    workers : int, optional
        The number of threads; by default, one for each core.
    progress : bool
        Whether a long solve states its cost first, and shows a progress bar.

    Examples
    --------
    >>> janine.solve(deck=Deck.small(7, 2), exact=True).win
    Fraction(494, 495)
    """
    values = [card.value for card in checks.instance("deck", deck, Deck, "Deck.poker()")]
    most = most_piles(checked_rules(rules, deck), objective, len(deck))
    checked_precision(precision)
    workers, scratch = worker_count(workers), memory.checked_folder(scratch)

    what = f"best play for {rules.name} with the {deck.name} deck"
    worths: Sequence[Chance]
    if most is None:
        recursion = checked_recursion(rules, values, what, progress)
        spots, precision = opening_spots(rules, deck), "float64"
        worths = [recursion.worth(*spot) for spot in spots]
    else:
        sweep = Sweep(rules, values, most, precision, workers, scratch, exact=exact)
        sweep.check_room(what)  # before the openings are listed
        spots = opening_spots(rules, deck)
        worths = sweep.worths(spots, what, progress)

    openings = openings_of(rules, deck, dict(zip(spots, worths, strict=True)))
    value = sum(openings.probability * openings.chance)
    if not exact:
        openings, value = openings.astype({"probability": float, "chance": float}), float(value)
    if most is None:
        openings = openings.rename(columns={"chance": "mean piles"})
    elif not exact:
        value = min(value, 1.0)
    return Solution(rules, deck, objective, "exact" if exact else precision, openings, value)
