"""The results of long runs that come with the package. data/README.md describes each."""

from pathlib import Path
from typing import Any

import pandas as pd

import solitaire_lab
from solitaire_lab import checks

__all__ = ["FOLDER", "run", "table"]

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
