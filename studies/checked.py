"""The checker, which shares no code with the package."""

import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

SOURCE = Path(__file__).parents[1] / "checker/janine.c"


@contextmanager
def checker() -> Iterator[Callable[[int, int], float]]:
    """Compiles it, and yields its chance for the standard game by values and suits."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "janine"
        subprocess.run(["cc", "-O2", "-o", program, SOURCE], check=True)
        yield lambda *deck: float(subprocess.check_output([program, *map(str, deck)]))


def janine_checked() -> pd.DataFrame:
    with checker() as chance:
        return pd.DataFrame(
            [{"rules": "standard", "values": 13, "suits": 4, "chance": chance(13, 4)}]
        )
