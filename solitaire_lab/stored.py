"""The results of long runs that come with the package. data/README.md describes each."""

import math
from fractions import Fraction
from typing import Any

import pandas as pd

from solitaire_lab._common import checks, data
from solitaire_lab._common.data import FOLDER
from solitaire_lab._common.numerals import fixed, percent, significant_percent
from solitaire_lab.cards import POKER
from solitaire_lab.janine.rules import VARIANT_KEYS, Rules
from solitaire_lab.janine.solver.precision import PRECISIONS
from solitaire_lab.janine.strategies import is_bound, strategy_name
from solitaire_lab.runs.run import load
from solitaire_lab.stats import Estimate, Mean, interval

__all__ = [
    "FOLDER",
    "answers",
    "best_play",
    "fraction",
    "ladder",
    "least_mean_piles",
    "run",
    "table",
]

STORED_OBJECTIVE = 4  # where piles grow, a stored win has at most so many


def table(name: str) -> pd.DataFrame:
    """A stored table, by its file's name without ".csv". The error for another lists them all."""
    return data.table(name)


def run(name: str) -> Any:
    """A stored run, by its file's name without ".json"."""
    return load(data.path(name, ".json"))


def fraction(variant: int = 0, values: int = 13) -> Fraction:
    """Best play's exact chance in the standard game (0) or variant 1, with so many values.

    The deck has four suits, so 13 values are the 52 cards.
    """
    rules = VARIANT_KEYS[Rules.variant(checks.whole("variant", variant, 0, 1))]
    rows = table("janine_fractions").set_index(["rules", "values"]).to_dict("index")
    row = rows[rules, checks.whole("values", values, 1, 13)]
    return Fraction(row["numerator"], row["denominator"])


def best_play(variant: int = 0) -> pd.DataFrame:
    """Best play with 52 cards in a variant (0 is the standard game), by the most piles that win.

    It has the `chance`, the `precision` of the solve, and the proved `error bound` of its rounding.
    """
    rules = Rules.variant(variant)
    files = "janine_best_play", "janine_more_piles", "janine_variant_4_poker"
    rows = pd.concat(_rows(file, rules) for file in files)
    rows = rows[rows.deck == POKER.name]
    rows.index = pd.Index(rows.objective.fillna(rules.piles).astype(int), name="piles")
    if rules.grows and rules.sizes == (2,):
        # Pairs deal an even number of the 52 cards, so the piles are even too.
        rows = rows.reindex(range(rules.piles, rows.index.max() + 2), method="ffill")
    return rows[["chance", "precision", "error bound"]]


def _rows(name: str, rules: Rules) -> pd.DataFrame:
    rows = table(name)
    return rows[rows.rules == VARIANT_KEYS[rules]]


def _players(rules: Rules) -> pd.DataFrame:
    return _rows("janine_players", rules).set_index("player")


def ladder(variant: int = 0) -> pd.DataFrame:
    """Every player of a variant with 52 cards, from the weakest up, for `plots.ladder`.

    It has `games`, `wins`, the `rate` with its 95% limits `low` and `high`, and the `kind` of
    figure: "estimate", "exact" or "bound". The last two rows are best play and foresight. Where
    piles grow, a win is at most 4 piles.
    """
    rules = Rules.variant(variant)
    rows = _players(rules)[["games", "wins"]]
    low, high = interval(rows.wins, rows.games)
    kinds = ["bound" if is_bound(player) else "estimate" for player in rows.index]
    rows = rows.assign(rate=rows.wins / rows.games, low=low, high=high, kind=kinds)
    rows = rows.rename(index=strategy_name).sort_values("rate")
    chance = best_play(variant).chance[STORED_OBJECTIVE]
    exact = pd.DataFrame(
        {"rate": chance, "low": chance, "high": chance, "kind": "exact"},
        pd.Index(["best play (exact)"], name="player"),
    )
    honest = rows.kind == "estimate"
    rows = pd.concat([rows[honest], exact, rows[~honest]])
    rows = rows.astype({"games": "Int64", "wins": "Int64"})
    objective = STORED_OBJECTIVE if rules.grows else None
    rows.attrs.update(rules=rules.name, deck=f"{POKER.name} deck", objective=objective)
    return rows


def least_mean_piles(variant: int) -> tuple[float, float]:
    """A bracket round the fewest piles that any player can average in variant 2 or 3.

    Both ends rest on sampled games, so it holds with 95% confidence and is not proved. The high end
    is what `counting` achieves. For the low end, the mean is the starting piles plus, for each k,
    the chance of needing more than k. No player beats the solved chance for small k, or foresight
    beyond.
    """
    rules = Rules.variant(variant)
    if not rules.grows:
        raise ValueError(f"piles grow only in variants 2 and 3, not in variant {variant}")
    solved = best_play(variant)
    covered = int(solved.index.max()) + 1  # the piles that the solved chances account for
    played, both = (_rows(f"janine_{name}_piles", rules) for name in ("counting", "foresight"))

    def beyond(piles: "pd.Series[int]") -> "pd.Series[int]":
        return (piles - covered).clip(lower=0)

    # Foresight is slow, but it seldom differs from counting, so few deals measure what it saves.
    tail = Mean.of(played.games.groupby(beyond(played.piles)).sum())
    saved = Mean.of(both.games.groupby(beyond(both.counting) - beyond(both.piles)).sum())
    proved = rules.piles + (1 - solved.chance - solved["error bound"]).sum()
    return float(proved + tail.low - saved.high), Mean.of(played.set_index("piles").games).high


def answers() -> pd.DataFrame:
    """The post's five questions and their answers with 52 cards, in words.

    Simulated figures have their 95% intervals. `ladder`, `best_play` and `least_mean_piles` give
    the same as numbers.
    """
    rows = {}
    for variant in range(5):
        rules = Rules.variant(variant)
        card = "thumb" if 1 in rules.sizes else "partners"
        rows[rules.name] = {
            "moves": rules.moves_named,
            "question": "mean piles" if rules.grows else "chance of winning",
            "random play": _played(rules, "random"),
            "index card": _played(rules, card),
            "best play": _bracket(variant) if rules.grows else _solved(variant),
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("game")


def _played(rules: Rules, player: str) -> str:
    row = _players(rules).to_dict("index")[player]
    if rules.grows:
        mean, low, high = (fixed(row[name], 2) for name in ("mean piles", "mean low", "mean high"))
    else:
        rate = Estimate(row["wins"], row["games"])
        mean, low, high = (percent(x, 2) for x in (rate.value, rate.low, rate.high))
    return f"{mean} ({low} to {high})"


def _solved(variant: int) -> str:
    (row,) = best_play(variant).to_dict("records")
    precision = PRECISIONS[row["precision"]]
    chance = significant_percent(row["chance"], precision.digits)
    if precision.counts:
        return f"{chance} (exact)"
    return f"{chance} (exact to within {math.ceil(1e4 * row['error bound']) / 100} points)"


def _bracket(variant: int) -> str:
    low, high = least_mean_piles(variant)
    low, high = math.floor(1000 * low) / 1000, math.ceil(1000 * high) / 1000
    return f"{low:.3f} to {high:.3f} (sampled bounds, 95% confidence)"
