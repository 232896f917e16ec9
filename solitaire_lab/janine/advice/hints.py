"""Each move's chance of winning: looked up, solved or estimated, whichever is best in the time."""

import math
from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple

import pandas as pd

from solitaire_lab._common import checks, data
from solitaire_lab._common.described import Described
from solitaire_lab._common.numerals import significant
from solitaire_lab.cards import POKER, labels_for, value_label
from solitaire_lab.janine.rules import (
    VARIANT_KEYS,
    Game,
    Move,
    Position,
    Rules,
    checked_objective,
    sum_text,
)
from solitaire_lab.janine.solver import memory
from solitaire_lab.janine.solver.recursion import Spot, Values, after
from solitaire_lab.janine.solver.sweep import MOST_CARDS, Sweep
from solitaire_lab.stats import Estimate

# The largest problems that are solved while one waits. They take in every standard endgame of 18.
QUICK_WORK, QUICK_NODES = 5_000_000, 15_000
# The rules, and the most piles that win, whose openings are stored and whose hints are measured.
STORED = [*((rules, 4) for rules in VARIANT_KEYS), (Rules.variant(3), 6)]
UNMEASURED = 2  # other games get so many times the widest range
POKER_VALUES = sorted(card.value for card in POKER)
EXACT = "Each figure is the chance of winning with best play, exact but for rounding."
ESTIMATED = "Each figure estimates the chance of winning with best play."
# A deck does not say how it was shuffled, so this goes with every chance.
ASSUMED = (
    "Chances assume that every order of the unseen cards is equally likely, which is not so on a "
    "riffled or pinned deal."
)


class Odds(NamedTuple):
    chance: float
    low: float
    high: float


class Hint(NamedTuple):
    odds: dict[Move, Odds]
    kind: Literal["exact", "estimate"]
    about: str
    facts: dict[str, object]  # what `about` says, for those who word it themselves


def exact_hint(chances: dict[Move, float]) -> Hint:
    odds = {move: Odds(p, p, p) for move, p in chances.items()}
    return Hint(odds, "exact", EXACT, {"method": "exact"})


def spots_after(position: Position) -> dict[Move, Spot]:
    return {move: after(move, position.tops, position.unseen) for move in position.moves}


def is_quick(position: Position, most: int) -> bool:
    """Whether the rest of the game can be solved while one waits."""
    values = position.tops + position.unseen
    if len(values) > MOST_CARDS:
        return False
    sweep = Sweep(position.rules, values, most)
    return sweep.work <= QUICK_WORK and sweep.nodes <= QUICK_NODES


def stored_name(rules: Rules, most: int) -> str:
    """How the files of a stored game start, within the folder of data."""
    return "moves/" + VARIANT_KEYS[rules].replace(" ", "_") + (f"_to_{most}" if rules.grows else "")


@cache
def stored_openings(rules: Rules, most: int) -> dict[Values, list[float]]:
    """By first tops, rising: the chance after each legal move."""
    path = data.FOLDER / f"{stored_name(rules, most)}_openings.csv"
    rows = pd.read_csv(path, dtype=str).itertuples(index=False)
    return {tuple(map(int, tops.split())): [*map(float, chances.split())] for tops, chances in rows}


def stored_hint(position: Position, most: int) -> Hint | None:
    """The solved chances, if this is the first move of one of the post's games with 52 cards."""
    rules, tops = position.rules, tuple(sorted(position.tops))
    if (rules, most) not in STORED or sorted(tops + position.unseen) != POKER_VALUES:
        return None
    if (chances := stored_openings(rules, most).get(tops)) is None:
        return None
    spots = (after(move, tops, ()) for move in rules.moves(tops, len(position.unseen)))
    by_kept = dict(zip((spot.tops for spot in spots), chances, strict=True))
    spots_here = spots_after(position).items()
    return exact_hint({move: by_kept[tuple(sorted(spot.tops))] for move, spot in spots_here})


def scatter(chance: float) -> float:
    """Errors go by this: they are largest where a game is most in doubt."""
    return math.sqrt(chance * (1 - chance)) + 0.01


@cache
def _measured() -> pd.DataFrame:
    return data.table("janine_hints").set_index(["rules", "objective"])


def estimated_hint(position: Position, most: int, seed: int) -> Hint:
    from solitaire_lab.janine.advice import estimates  # numba loads only when it is needed

    if not estimates.can_plan(position, most):
        wins = estimates.wins_by_table(position, most, seed)
        rates = {move: Estimate(won, estimates.PLAIN_GAMES) for move, won in wins.items()}
        about = (
            "So many piles are past planning. Each figure is how often the table player wins from "
            "there, with its 95% interval. Best play does better, by an amount that is not known."
        )
        odds = {move: Odds(rate.value, rate.low, rate.high) for move, rate in rates.items()}
        return Hint(odds, "estimate", about, {"method": "table"})

    measured, width = _measured(), UNMEASURED
    if (position.rules, most) in STORED and position.copies == len(POKER.suits):
        measured, width = measured.loc[[(VARIANT_KEYS[position.rules], most)]], 1
        trust = "With 52 cards such figures were off by {} points on average, mostly too low"
    else:
        trust = (
            "It was not measured for this game. In the post's five, such figures were off by up "
            "to {} points on average, mostly too low"
        )
    error, share = float(measured["mean error"].max()), float(measured["in range"].min())
    facts = {"method": "estimate", "measured": width == 1, "error": error, "in_range": share}
    scale = "the range" if width == 1 else "a narrower range than this"
    held = f"{scale} held the exact chance {math.floor(100 * share)}% of the time"
    about = f"{ESTIMATED} {trust.format(significant(100 * error, 2))}, and {held}."
    below, above = width * measured["below"].max(), width * measured["above"].max()
    odds = {
        move: Odds(p, max(p - below * scatter(p), 0.0), min(p + above * scatter(p), 1.0))
        for move, p in estimates.by_counting(position, most, seed).items()
    }
    return Hint(odds, "estimate", about, facts)


def table_of(hint: Hint, position: Position, label: Callable[[int], str]) -> pd.DataFrame:
    rows = [
        (move, sum_text([position.tops[i] for i in move], label, position.rules), *odds, hint.kind)
        for move, odds in hint.odds.items()
    ]
    plain = pd.DataFrame(rows, columns=["move", "covers", *Odds._fields, "kind"])
    table = Described(
        plain.sort_values("chance", ascending=False, kind="stable", ignore_index=True)
    )
    table.attrs = {"about": f"{hint.about} {ASSUMED}", "facts": hint.facts}
    return table


def advise(
    position: Position | Game,
    objective: int | None = None,
    *,
    exact: bool | None = None,
    seed: int = 0,
    precision: str = "float32",
    scratch: memory.Folder | None = None,
) -> pd.DataFrame:
    """Each legal move's chance of winning with best play, best first.

    The chance is exact late in a game, and at the first move with 52 cards. Between them it is an
    estimate, which takes under a second once the first has made its tables. Both take every order
    of the unseen cards to be equally likely, so they do not hold for a riffled or pinned deal.

    Parameters
    ----------
    position : Position or Game
        Of a game, only the tops and which cards are unseen count.
    objective : int, optional
        Where piles grow, the most piles that win.
    exact : bool, optional
        True solves the position however long that takes, and False always estimates.
    seed : int
        For the shuffles behind an estimate.
    precision, scratch
        As in `solve`, for `exact=True`.

    Returns
    -------
    DataFrame
        `move`, what it `covers`, its `chance`, and the `kind` of figure: "exact" or "estimate". An
        estimate's `low` and `high` are the range in which the exact chance was measured to fall.
        `.attrs["about"]` says what the figures are and how far off they tend to be.

    Examples
    --------
    >>> janine.advise(janine.Position(tops=(2, 9, 6, 12), unseen=(3, 4, 12))).covers.tolist()
    ['2 + 9 = 11', '2']
    """
    label: Callable[[int], str] = value_label
    if isinstance(position, Game):
        label, position = labels_for(position.deck[0]), position.position
    checks.instance("position", position, Position, "game.position")
    rules, values = position.rules, position.tops + position.unseen
    most = min(checked_objective(rules, objective), len(values))
    seed = checks.whole("seed", seed, 0, checks.LARGEST)

    if not position.moves or len(position.tops) > most:
        hint = exact_hint(dict.fromkeys(position.moves, 0.0))
    elif exact is not False and (stored := stored_hint(position, most)):
        hint = stored
    elif exact or (exact is None and is_quick(position, most)):
        sweep = Sweep(rules, values, most, precision, scratch=scratch)
        (hint,) = solved_hints(sweep, [position], "this position")
    else:
        hint = estimated_hint(position, most, seed)
    return table_of(hint, position, label)


def solved_hints(sweep: Sweep, positions: list[Position], what: str) -> list[Hint]:
    """Exact hints for positions that the sweep's cards can lead to, all in one run."""
    asked = [spots_after(position) for position in positions]
    spots = [spot for by_move in asked for spot in by_move.values()]
    worths = dict(zip(spots, map(float, sweep.worths(spots, what)), strict=True))
    return [exact_hint({move: worths[s] for move, s in by_move.items()}) for by_move in asked]
