"""Games of best play. One more costs a whole solve, so those played lately are remembered."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from solitaire_lab.janine.graph import Ints
from solitaire_lab.janine.rules import Rules
from solitaire_lab.janine.solver.best import Best, play_out
from solitaire_lab.runs.progress import one_step

MOST_REMEMBERED = 50_000  # about 40 MB with 52 cards

_lock = threading.Lock()
_remembered: OrderedDict[tuple[object, bytes], tuple[int, Ints]] = OrderedDict()


def played(
    best: Best,
    rules: Rules,
    decks: NDArray[np.int8],
    objective: int | None,
    workers: int | None = None,
    progress: bool = True,
) -> list[tuple[int, Ints]]:
    """The result and the line of play of each row of values. The new ones share their sweeps."""
    setting = best, rules, objective
    keys = [(setting, deck.tobytes()) for deck in decks]
    with _lock:
        games = {key: _remembered[key] for key in keys if key in _remembered}
    if new := [row for row, key in enumerate(keys) if key not in games]:
        values = sorted(decks[0].tolist())
        results, lines = play_out(
            best, rules, values, decks[new], objective, workers=workers, progress=progress
        )
        for row, result, line in zip(new, results.tolist(), lines, strict=True):
            games[keys[row]] = result, line
        with _lock:
            for key, (result, line) in islice(games.items(), MOST_REMEMBERED):
                _remembered[key] = result, line.copy()
            while len(_remembered) > MOST_REMEMBERED:
                _remembered.popitem(last=False)
    return [games[key] for key in keys]


@contextmanager
def reported_to(progress: bool | Callable[[float], object]) -> Iterator[bool]:
    """Yield whether to show a bar. A function is told the share that is done in place of one."""
    if not callable(progress):
        yield progress
        return
    done = 0.0

    def advance(share: float) -> None:
        nonlocal done
        progress(done := min(done + share, 1.0))

    with one_step(advance):
        yield False


def forget() -> None:
    """Make the next call sweep again, as a benchmark must."""
    with _lock:
        _remembered.clear()
