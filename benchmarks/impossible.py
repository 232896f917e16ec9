"""The Impossible Solitaire: plain Python, scalar C and the kernel, each with its shuffle."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks import median_rates, rate
from solitaire_lab import Deck, impossible
from solitaire_lab.runs.workers import worker_count

# Compilers like to turn the short shift of piles into a call to memmove, which is slower.
C_FLAGS = ["-O2", "-O3 -march=native", "-O2 -march=native -fno-builtin"]

COLD_START = """
import time
started = time.perf_counter()
from solitaire_lab import impossible
imported = time.perf_counter()
impossible.simulate(1e6, seed=1, progress=False)
print(imported - started, time.perf_counter() - imported)
from solitaire_lab.impossible._kernels.kernel import play_blocks
print(play_blocks.inspect_asm(play_blocks.signatures[0]))
"""


def c_rate(program: Path, games: int = 500_000) -> float:
    return games / float(subprocess.check_output([program, str(games)]).split()[0])


def scalar_c(folder: Path) -> dict[str, Callable[[], float]]:
    """The C loop under each set of flags that the compiler accepts."""
    compiler = shutil.which("cc") or shutil.which("gcc") or shutil.which("clang")
    programs: dict[str, Callable[[], float]] = {}
    for number, flags in enumerate(C_FLAGS if compiler else []):
        program, source = folder / f"scalar{number}", Path(__file__).with_name("scalar.c")
        if subprocess.run([str(compiler), *flags.split(), source, "-o", program]).returncode == 0:
            programs[f"scalar C, {flags}"] = partial(c_rate, program)
    return programs


def cold_start(folder: str) -> None:
    environment = {**os.environ, "NUMBA_CACHE_DIR": folder}
    output = subprocess.check_output([sys.executable, "-c", COLD_START], env=environment, text=True)
    times, code = output.split("\n", 1)
    importing, playing = map(float, times.split())
    print(f"first million games, compilation included: {playing:.1f} s (import: {importing:.1f} s)")
    instructions = re.findall(r"^\t[a-z].*", code, re.MULTILINE)
    vector = [line for line in instructions if re.search(r"%[xyz]mm|\bv\d+\.", line)]
    print(f"machine code: {len(vector)} of {len(instructions)} instructions use vector registers")


def main() -> None:
    deck, cores = Deck.poker(), worker_count(None)
    simulate = partial(impossible.simulate, seed=1, progress=False)
    simulate(1000)
    with tempfile.TemporaryDirectory() as folder:
        in_c = scalar_c(Path(folder))
        plain = partial(rate, 1000, lambda n: [impossible.play(deck.shuffled(g)) for g in range(n)])
        one, every = "kernel, 1 core", f"kernel, all {cores} cores"
        kernels = {
            one: partial(rate, 1e7, partial(simulate, workers=1)),
            every: partial(rate, 1e7 * cores, simulate),
        }
        rates = median_rates({"plain engine": plain, **in_c, **kernels})
        for name, speed in rates.items():
            print(f"{name:<44}{speed:>14,.0f} games/s")
        if in_c:
            print(f"{one} / fastest C: {rates[one] / max(rates[name] for name in in_c):.1f}")
        else:
            print("no C compiler was found")
        print(f"{every} / 1 core: {rates[every] / rates[one]:.2f}")
        cold_start(folder)
