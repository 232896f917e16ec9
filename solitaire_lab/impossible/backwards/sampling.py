"""Decks grown at random from their last card, through cards that find a match."""

import math
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np
from numpy.typing import NDArray

from solitaire_lab import runs
from solitaire_lab._common import checks, numerals
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.impossible import tables
from solitaire_lab.impossible.backwards import limits
from solitaire_lab.impossible.decks.search import MOST_DECKS
from solitaire_lab.impossible.rules import STANDARD, Rules
from solitaire_lab.runs.progress import progress_bar
from solitaire_lab.runs.workers import in_chunks
from solitaire_lab.stats import AsNumber, one_in, student_margin

PILOT = 256  # populations, which tell how many are needed
LOOSEST = 0.05  # with less precision, a few large estimates could make the interval too narrow
ROUNDING = 1e-12  # of a value: the least margin, as when all populations agree
LONGEST = 5000  # cards drawn with replacement
MOST_FAILURES = 3_000_000  # attempts for each deck


@dataclass(frozen=True, repr=False)
class Chance(AsNumber):
    """An estimate from `win_chance`: its `value`, and the limits `low` and `high` at 95%.

    It rests on so many `populations`, and on none where the chance is certainly 0 or 1.
    """

    value: float
    low: float
    high: float
    populations: int
    seed: int

    def __repr__(self) -> str:
        if not self.populations:
            return f"{self.value:.0%} (exact)"
        margin = max(self.high - self.value, 1e-9 * self.value)
        places = -1 - math.floor(math.log10(margin))  # two digits of the margin
        value, low, high = (numerals.percent(x, places) for x in (self.value, self.low, self.high))
        odds = one_in(self.value)
        if self.value < 1e-6:
            digits = math.floor(math.log10(self.value)) + places + 2
            value, low, high = (f"{x:.{digits}e}" for x in (self.value, self.low, self.high))
            odds = f"1 in {1 / self.value:.3g}"
        return f"{value} ({odds}), 95% interval {low} to {high}, seed {self.seed}"


def win_chance(
    deck: Deck = POKER,
    seed: int | None = None,
    within: float = 0.001,
    *,
    last: int | None = None,
    replace: bool = False,
    rules: Rules = STANDARD,
    budget: float = limits.BUDGET,
    workers: int | None = None,
    progress: bool = True,
) -> Chance:
    """Estimate the chance that a shuffled deck ends in two piles, however small it is.

    Parameters
    ----------
    within : float
        The interval's half-width is at most this share of the value. Half of it costs four times
        as much.
    last : int, optional
        Ask only that so many last cards fold to two piles.
    replace : bool
        Whether each card is drawn from the whole deck. `last` is then the length of the game, and
        may be up to 5,000.
    budget : int
        The most cards to lay. The default takes about an hour of one core.
    deck, seed, rules, workers, progress
        As for `simulate`. The figure does not depend on the workers.

    Examples
    --------
    >>> impossible.backwards.win_chance(Deck.poker(), seed=1, within=0.01)
    0.10...% (1 in 9...), 95% interval ...
    """
    matches, seed = limits.checked(deck, rules), runs.seed_or_new(seed)
    within = min(checks.share("within", within), LOOSEST)
    if replace := bool(replace):
        twice = tables.matches(Deck([*deck, *deck], repeats=True), rules)  # a card may meet itself
        matches = twice[: len(deck), : len(deck)]
    most = LONGEST if replace else len(deck)
    cards = len(deck) if last is None else checks.whole("last", last, 1, most)
    if cards <= 2 or (cards == len(deck) and not replace and limits.cannot_be_won(matches)):
        certain = float(cards <= 2)
        return Chance(certain, certain, certain, 0, seed)

    from solitaire_lab.impossible.backwards._populations import grow  # loads numba

    # Most of the variance arises in the first few cards, so a population is thinned after those.
    sizes = np.maximum(6144 // (np.arange(cards - 2) + 12), min(2 * cards, 256))
    task = partial(grow, matches, sizes, replace, seed)
    with closing(in_chunks(task, [range(PILOT)], workers, None, progress)) as chunks:
        pilot = np.concatenate([estimates for _, estimates in chunks])
    if (scale := float(pilot.mean())) < 1e-300:
        raise ValueError(
            f"none of {PILOT} populations of decks folded all {cards} cards: "
            "the chance is 0, or too small to estimate"
        )
    spread = _Spread().plus(pilot / scale)
    with progress_bar(spread.needed(within), " populations", progress) as advance:
        while spread.margin > within * spread.mean:
            needed, looser = spread.needed(within), Message("take a larger ", Argument("within"))
            limits.check_cost(
                "this precision", (needed - spread.count) * int(sizes.sum()), budget, looser
            )
            more = range(spread.count, min(needed, 16 * spread.count))  # the spread is a guess too
            with closing(in_chunks(task, [more], workers, None, False)) as chunks:
                for populations, estimates in chunks:
                    spread = spread.plus(estimates / scale)
                    advance(len(populations))
    value = min(spread.mean * scale, 1.0)
    margin = max(spread.margin * scale, ROUNDING * value)
    return Chance(value, value - margin, min(value + margin, 1.0), spread.count, seed)


@dataclass(frozen=True)
class _Spread:
    """Running sums of independent estimates, and Student's interval for their mean."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def plus(self, estimates: NDArray[np.float64]) -> "_Spread":
        # One at a time, so that the rounding does not depend on where the chunks were cut.
        total = np.cumsum(np.append(self.total, estimates))[-1]
        squares = np.cumsum(np.append(self.squares, estimates**2))[-1]
        return _Spread(self.count + len(estimates), float(total), float(squares))

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def margin(self) -> float:
        return student_margin(max(self.squares - self.total * self.mean, 0), self.count)

    def needed(self, within: float) -> int:
        """How many estimates should reach that precision, with 1% to spare."""
        times = Fraction(self.margin / self.mean) / Fraction(within)  # a float could overflow
        return math.ceil(self.count * times**2 * 101 / 100) + 1


def winning_decks(
    count: float = 1,
    deck: Deck = POKER,
    seed: int | None = None,
    *,
    rules: Rules = STANDARD,
    workers: int | None = None,
    progress: bool = True,
) -> list[Deck]:
    """Orders of a deck that end in two piles. Any can come out, but they are not equally likely.

    Each card is drawn from the unseen ones that would find a match, and an attempt is discarded
    when there is none. For winners that are equally likely, use `impossible.find`. `count` is at
    most a million, and the other arguments are those of `simulate`.

    Examples
    --------
    >>> [impossible.play(deck).won() for deck in impossible.backwards.winning_decks(3, seed=1)]
    [True, True, True]
    """
    matches, seed = limits.checked(deck, rules), runs.seed_or_new(seed)
    count = checks.whole("count", count, 1, MOST_DECKS)
    if len(deck) <= 2:
        return [deck.shuffled(seed, number) for number in range(count)]
    if limits.cannot_be_won(matches):
        raise ValueError(
            "no order of this deck can be won: its cards fall into three or more groups with no "
            "match between them, and each group keeps a pile"
        )

    from solitaire_lab.impossible.backwards._populations import build  # loads numba

    cards, decks, task = tuple(deck), list[Deck](), partial(build, matches, seed)
    with (
        progress_bar(count, " decks", progress) as advance,
        closing(in_chunks(task, [range(count * MOST_FAILURES)], workers, None, False)) as chunks,
    ):
        for attempts, orders in chunks:
            decks += [Deck(map(cards.__getitem__, order), repeats=True) for order in orders]
            advance(len(orders))
            if len(decks) >= count:
                return decks[:count]
            if attempts.stop > MOST_FAILURES * (len(decks) + 1):
                break
    raise ValueError(
        f"{MOST_FAILURES:,} attempts for one deck ran out of matching cards: "
        "this deck has no winning order, or too few to build"
    )
