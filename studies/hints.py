"""How far hints are from the exact chances of `moves.py`."""

import math
import time
from collections.abc import Iterator

import numpy as np
import pandas as pd

from solitaire_lab import janine, stored
from solitaire_lab.cards import POKER
from solitaire_lab.janine.advice import estimates, hints
from solitaire_lab.janine.rules import VARIANT_KEYS
from studies.moves import TEST_SEED, TUNING_SEED

EVERY = 3  # neighbouring positions of a deal say much the same
TAIL = 0.02  # of the tuning errors, left out on each side of the range


def _moves(rules: janine.Rules, most: int) -> Iterator[dict[str, float]]:
    """Each move of the sampled positions that get an estimate, with its exact chance."""
    sample = pd.read_csv(stored.FOLDER / f"{hints.stored_name(rules, most)}_sample.csv")
    for number, row in enumerate(sample[::EVERY].to_dict("records")):
        unseen = tuple(np.repeat(POKER.values, [*map(int, row["unseen"].split())]).tolist())
        position = janine.Position(tuple(map(int, row["tops"].split())), unseen, rules)
        if hints.stored_hint(position, most) or hints.is_quick(position, most):
            continue
        started = time.process_time()
        found = estimates.by_counting(position, most, seed=0)
        facts = {"seed": row["seed"], "game": row["game"], "position": number}
        facts["seconds"] = time.process_time() - started
        for estimate, exact in zip(found.values(), row["chances"].split(), strict=True):
            yield facts | {"estimate": estimate, "exact": float(exact)}


def _margin(values: "pd.Series[float]", games: "pd.Series[int]") -> float:
    """Of a mean, at 95%. Positions of one deal are alike, so whole deals are the samples."""
    by_game = (values - values.mean()).groupby(games).sum()
    return 1.96 * math.sqrt(float((by_game**2).sum())) / len(values)


def _row(rules: janine.Rules, most: int) -> dict[str, object]:
    moves = pd.DataFrame(_moves(rules, most))
    moves["scaled"] = (moves.exact - moves.estimate) / moves.estimate.map(hints.scatter)
    tuning, test = (moves[moves.seed == seed] for seed in (TUNING_SEED, TEST_SEED))
    lowest, above = np.quantile(tuning.scaled, [TAIL, 1 - TAIL])
    below = max(-lowest, 0.0)
    by_position = test.groupby("position")
    chosen = test.loc[by_position.estimate.idxmax()].set_index("position")
    error, loss = (test.estimate - test.exact).abs(), by_position.exact.max() - chosen.exact
    return {
        "rules": VARIANT_KEYS[rules],
        "objective": most,
        "positions": len(chosen),
        "mean error": error.mean(),
        "mean error margin": _margin(error, test.game),
        "largest error": error.max(),
        "too low": np.mean(test.estimate < test.exact),
        "loss": loss.mean(),
        "loss margin": _margin(loss, chosen.game),
        "below": below,
        "above": above,
        "in range": test.scaled.between(-below, above).mean(),
        "first seconds": round(moves.seconds[0], 2),
        "slowest seconds": round(test.seconds.max(), 2),
    }


def janine_hints() -> pd.DataFrame:
    """The range comes from the tuning deals, and every other figure from the test deals."""
    return pd.DataFrame(_row(rules, most) for rules, most in hints.STORED).round(7)
