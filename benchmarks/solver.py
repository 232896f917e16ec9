"""Best play: fractions and the C checker with 40 cards; each precision, deals and hints with 52."""

import shutil
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial

from solitaire_lab import Deck, janine
from studies.checked import checker

SOLVE = "janine.solve(precision={!r}, progress=False).win"
JOBS = {
    "solve, float32": SOLVE.format("float32"),
    "solve, uint16": SOLVE.format("uint16"),
    "play 20,000 deals": "janine.simulate(20_000, 'best', seed=1, progress=False).win_rate().value",
}
# A process for each, so that its peak memory is its own.
PROGRAM = """
import time
from solitaire_lab import Deck, janine
from solitaire_lab._common.machine import peak_memory
janine.play(Deck.small(6, 2), "best"), janine.solve(deck=Deck.small(6, 2), precision="uint16")
started = time.perf_counter()
result = {}
print(result, time.perf_counter() - started, peak_memory())
"""


def forty_cards() -> None:
    def seconds(job: Callable[[], object], rounds: int = 1) -> float:
        return min(timeit.repeat(job, number=1, repeat=rounds))  # the first may compile

    solve = partial(janine.solve, deck=Deck.small(10, 4), workers=1, progress=False)
    floats, fractions = seconds(solve, 5), seconds(partial(solve, exact=True), 5)
    print(f"40 cards, one core: float32 {floats:.2f} s")
    print(f"  exact   {fractions:6.2f} s, {fractions / floats:.1f} times that (target: at most 8)")
    if shutil.which("cc"):
        with checker() as chance:
            in_c = seconds(partial(chance, 10, 4))
        print(f"  checker {in_c:6.2f} s, {in_c / floats:.1f} times that", flush=True)


def advice() -> None:
    for left in (18, 24, 40):
        seconds = []
        for number in range(21):
            values = [card.value for card in Deck.poker().shuffled(1, number)]
            started = time.perf_counter()
            janine.advise(janine.Position(tuple(values[:4]), tuple(values[4 : 4 + left])))
            seconds.append(time.perf_counter() - started)
        first, slowest = seconds[0], max(seconds[1:])
        print(f"hints, {left} cards left: {first:.2f} s at first, then {slowest:.2f} s at most")


def solves() -> None:
    first = 0.0
    subprocess.run([sys.executable, "-c", PROGRAM.format(0)], check=True, capture_output=True)
    for name, job in JOBS.items():
        printed = subprocess.check_output([sys.executable, "-c", PROGRAM.format(job)])
        result, seconds, peak = map(float, printed.split())
        first = first or seconds
        cost = f"{seconds:6.1f} s, {seconds / first:.2f} times the first"
        print(f"{name:<20}{result:.9f} {cost}, {peak / 2**30:.2f} GiB", flush=True)


def main() -> None:
    forty_cards()
    solves()
    advice()
