"""Where the stored results are: inside the package in a wheel, and beside it in a checkout."""

from pathlib import Path

import pandas as pd

from solitaire_lab._common import checks

_PACKAGE = Path(__file__).parents[1]
FOLDER = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
NOTEBOOKS = FOLDER.with_name("notebooks")


def path(name: str, suffix: str) -> Path:
    """The stored file of this name. The error for another name lists those that there are."""
    names = tuple(sorted(file.stem for file in FOLDER.glob(f"*{suffix}")))
    return FOLDER / f"{checks.one_of('name', name, names)}{suffix}"


def table(name: str) -> pd.DataFrame:
    """The stored table of this name. The parts of a fraction are Python's unbounded integers."""
    return pd.read_csv(path(name, ".csv"), converters={"numerator": int, "denominator": int})
