"""The figures of Haldo Spontón's "The Impossible Solitaire, a Python experiment" (2021)."""

from collections import Counter

import pandas as pd

from solitaire_lab._common import checks, data
from solitaire_lab.cards import POKER
from solitaire_lab.impossible.rules import STANDARD
from solitaire_lab.impossible.simulation import Run
from solitaire_lab.stats import Estimate, agreement

__all__ = ["applies_to", "conclusion", "published", "verdicts"]

LEVEL = 0.05  # the chance of any false alarm in the whole table
ENOUGH_GAMES = 30_000  # for the tens of wins that the normal test needs


def published() -> dict[int, Estimate]:
    """The article's rates by objective. It gives percentages, so the counts are rounded."""
    table = data.table("published")
    rows = zip(table.objective, table.percent, table.games, strict=True)
    label = "published, rounded"
    return {k: Estimate(round(games * percent / 100), games, label) for k, percent, games in rows}


def applies_to(run: Run) -> bool:
    """Whether a run is of the article's game, so that its rates can be compared."""
    if not isinstance(run, Run) or run.pins or run.shuffle:
        return False
    return run.rules == STANDARD and Counter(run.deck) == Counter(POKER)


def verdicts(run: Run) -> pd.DataFrame:
    """The article's rates beside a run's, with a test of each that allows for both samples.

    Four rates are tested, so each gets a quarter of the 5% level (Bonferroni).
    The run must be of the standard rules and one poker deck, fairly shuffled.
    """
    checks.instance("run", run, Run, "impossible.simulate(1e6)")
    if not applies_to(run):
        raise ValueError(conclusion(run))
    rates, rows = published(), {}
    for objective, theirs in rates.items():
        ours = run.win_rate(objective)
        printed = f"{100 * theirs.value:g}"
        decimals = len(printed.partition(".")[2])
        z, p = agreement(theirs, ours, rounding=0.1**decimals / 100)
        verdict = "agrees" if p >= LEVEL / len(rates) else "differs"
        rows[objective] = {
            "published": f"{printed}%",
            "ours": ours.headline,
            "wins": ours.wins,
            "95% interval": ours.interval,
            "z": round(z, 2),
            "p": round(p, 3),
            "verdict": verdict if run.games >= ENOUGH_GAMES else "too few games",
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("objective")


def conclusion(run: Run) -> str:
    """What `verdicts` finds, in a sentence; or why this run cannot be set beside the article."""
    if not applies_to(run):
        theirs = "The article's rates are for the standard game with a fairly shuffled poker deck"
        return f"{theirs}, and this run is not: {run.title}."
    if run.games < ENOUGH_GAMES:
        return f"These games are too few: the test needs tens of wins, so play {ENOUGH_GAMES:,}."
    table = verdicts(run)
    agree, widest = sum(table.verdict == "agrees"), table.z.abs().max()
    return f"{agree} of the 4 rates agree. The widest gap is {widest:.1f} standard errors."
