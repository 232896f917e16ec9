"""The figures of Haldo Spontón's "The Impossible Solitaire, a Python experiment" (2021)."""

import math

import pandas as pd

from solitaire_lab._common import checks, data
from solitaire_lab.cards import POKER
from solitaire_lab.impossible.simulation import Run
from solitaire_lab.stats import Estimate, agreement

__all__ = ["published", "verdicts"]

LEVEL = 0.05  # the chance of any false alarm in the whole table


def published() -> dict[int, Estimate]:
    """The article's rates by objective. It gives percentages, so the counts are rounded."""
    table = data.table("published")
    rows = zip(table.objective, table.percent, table.games, strict=True)
    label = "published, rounded"
    return {k: Estimate(round(games * percent / 100), games, label) for k, percent, games in rows}


def verdicts(run: Run) -> pd.DataFrame:
    """The article's rates beside a run's, with a test of each that allows for both samples.

    Four rates are tested, so each gets a quarter of the 5% level (Bonferroni).
    """
    checks.instance("run", run, Run, "impossible.simulate(1e6)")
    if set(run.deck) != set(POKER):
        raise ValueError(
            f"the article's rates are for the poker deck, not the {run.deck.name} deck"
        )
    rates, rows = published(), {}
    for objective, theirs in rates.items():
        ours = run.win_rate(objective)
        printed = f"{100 * theirs.value:g}"
        z, p = agreement(theirs, ours, rounding=math.pow(10, -2 - len(printed.partition(".")[2])))
        rows[objective] = {
            "published": f"{printed}%",
            "ours": ours.headline,
            "wins": ours.wins,
            "95% interval": ours.interval,
            "z": round(z, 2),
            "p": round(p, 3),
            "verdict": "agrees" if p >= LEVEL / len(rates) else "differs",
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("objective")
