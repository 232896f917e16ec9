"""Best play with 52 cards: each precision's time and memory, and playing 20,000 deals."""

import subprocess
import sys

SOLVE = "janine.solve(precision={!r}, progress=False).win"
JOBS = {
    "solve, float32": SOLVE.format("float32"),
    "solve, uint16": SOLVE.format("uint16"),
    "play 20,000 deals": "janine.simulate(20_000, 'best', seed=1, progress=False).win_rate().value",
}
# A process for each, so that its peak memory is its own.
PROGRAM = """
import resource, time
from solitaire_lab import Deck, janine
janine.play(Deck.small(6, 2), "best"), janine.solve(deck=Deck.small(6, 2), precision="uint16")
started = time.perf_counter()
result = {}
print(result, time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


def main() -> None:
    first = 0.0
    subprocess.run([sys.executable, "-c", PROGRAM.format(0)], check=True, capture_output=True)
    for name, job in JOBS.items():
        printed = subprocess.check_output([sys.executable, "-c", PROGRAM.format(job)])
        result, seconds, peak = map(float, printed.split())
        first = first or seconds
        cost = f"{seconds:6.1f} s, {seconds / first:.2f} times the first"
        print(f"{name:<20}{result:.9f} {cost}, {peak * PEAK_UNIT / 2**30:.2f} GiB", flush=True)
