"""The Impossible Solitaire, read backwards. No seed here was used for tuning."""

from math import perm

import pandas as pd

from solitaire_lab import Deck, stored
from solitaire_lab.impossible import backwards

SEED = 4
TRIALS = 500


def impossible_last_cards() -> pd.DataFrame:
    rows = []
    for values, cards in [*((13, last) for last in range(3, 13)), (4, 16)]:
        chance = backwards.exact_chance(Deck.small(values, 4), cards)
        rows.append((values, 4, cards, int(chance * perm(4 * values, cards)), float(chance)))
    return pd.DataFrame(rows, columns=["values", "suits", "cards", "ways", "chance"])


def impossible_win_chance() -> pd.DataFrame:
    """To within 0.00001 percentage points."""
    return pd.DataFrame([estimate(13, 52, within=0.000093, replace=False)])


def impossible_endless() -> pd.DataFrame:
    lengths = 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000
    return pd.DataFrame(
        estimate(values, cards, within=0.01 if cards <= 1000 else 0.05, replace=True)
        for values in (8, 9, 10)
        for cards in lengths
    )


def estimate(values: int, cards: int, within: float, replace: bool) -> dict[str, float]:
    chance = backwards.win_chance(Deck.small(values, 4), SEED, within, last=cards, replace=replace)
    return {
        "values": values,
        "suits": 4,
        "cards": cards,
        "seed": chance.seed,
        "within": within,
        "populations": chance.populations,
        "chance": chance.value,
        "low": chance.low,
        "high": chance.high,
    }


def impossible_coverage() -> pd.DataFrame:
    """How often an interval holds the exact chance: after the pilot alone, and after more."""
    exact = stored.table("impossible_last_cards").set_index(["values", "cards"]).chance
    cases = [(4, 16, 0.05), (4, 16, 0.001), (13, 12, 0.05), (13, 12, 0.002)]
    rows = []
    for number, (values, cards, within) in enumerate(cases, 1):
        deck, first = Deck.small(values, 4), 1000 * number
        seeds = range(first, first + TRIALS)
        chances = [backwards.win_chance(deck, seed, within, last=cards) for seed in seeds]
        covered = sum(chance.low <= exact[values, cards] <= chance.high for chance in chances)
        rows.append((values, 4, cards, within, first, TRIALS, covered))
    columns = ["values", "suits", "cards", "within", "first seed", "intervals", "covered"]
    return pd.DataFrame(rows, columns=columns)
