"""Speed measurements. `make bench` runs every module here; `make bench ARGS=janine` runs one."""

import statistics
import time
from collections.abc import Callable


def rate(games: float, play: Callable[[int], object]) -> float:
    """Games a second, by the wall clock."""
    started = time.perf_counter()
    play(int(games))
    return games / (time.perf_counter() - started)


def median_rates(contenders: dict[str, Callable[[], float]], rounds: int = 5) -> dict[str, float]:
    """The contenders take turns, so that a drift in the machine's speed touches them all."""
    results = [[measure() for measure in contenders.values()] for _ in range(rounds)]
    return dict(zip(contenders, map(statistics.median, zip(*results, strict=True)), strict=True))
