"""The results of long runs that come with the package. data/README.md describes each."""

from pathlib import Path
from typing import Any

import pandas as pd

import solitaire_lab
from solitaire_lab._common import checks
from solitaire_lab.janine.rules import Rules
from solitaire_lab.janine.strategies import strategy_name
from solitaire_lab.stats import interval

__all__ = ["FOLDER", "ladder", "run", "table"]

_PACKAGE = Path(__file__).parent
FOLDER = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"


def _path(name: str, suffix: str) -> Path:
    names = tuple(sorted(path.stem for path in FOLDER.glob(f"*{suffix}")))
    return FOLDER / f"{checks.one_of('name', name, names)}{suffix}"


def table(name: str) -> pd.DataFrame:
    """A stored table, such as "janine_best_play"."""
    return pd.read_csv(_path(name, ".csv"))


def run(name: str) -> Any:
    """A stored run, such as "impossible_poker"."""
    return solitaire_lab.load(_path(name, ".json"))


def ladder(variant: int = 0) -> pd.DataFrame:
    """Every player of Janine primes with 52 cards, and best play where it is solved.

    Rates have 95% intervals. Where piles grow, a win is at most 4 piles.
    """
    name, players, best = (
        Rules.variant(variant).name,
        table("janine_players"),
        table("janine_best_play"),
    )
    rows = players[players.rules == name].set_index("player").rename(index=strategy_name)
    low, high = interval(rows.wins, rows.games)
    rows = rows[["games", "wins"]].assign(rate=rows.wins / rows.games, low=low, high=high)
    solved = best[(best.rules == name) & (best.deck == "poker") & (best.objective.fillna(4) == 4)]
    exact = pd.DataFrame(dict.fromkeys(["rate", "low", "high"], solved.chance.to_numpy()))
    exact.index = pd.Index(["best play (exact)"] * len(exact), name="player")
    return pd.concat([rows[:-1], exact, rows[-1:]]).astype({"games": "Int64", "wins": "Int64"})
