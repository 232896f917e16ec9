"""The Impossible Solitaire and its relatives: the kernels beside scalar C, shuffles included."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import median_rates, rate
from solitaire_lab import Card, Deck, impossible
from solitaire_lab.impossible import Rules
from solitaire_lab.runs.workers import worker_count
from solitaire_lab.shuffle import riffle

# Compilers like to turn the short shift of piles into a call to memmove, which is slower.
C_FLAGS = ["-O2", "-O3 -march=native", "-O2 -march=native -fno-builtin"]

COLD_START = """
import time
started = time.perf_counter()
from solitaire_lab import impossible
imported = time.perf_counter()
impossible.simulate(1e6, seed=1, progress=False)
print(imported - started, time.perf_counter() - imported)
from solitaire_lab.impossible._kernels.vector import play_blocks
print(play_blocks.inspect_asm(play_blocks.signatures[0]))
"""


def close(left: Card, right: Card) -> bool:
    return abs(left.value - right.value) <= 1


class Relative(NamedTuple):
    setting: dict[str, Any]  # for simulate
    defines: str  # the same for scalar.c
    target: int  # times C


ACCORDION, MARRIAGE = "DISTANCES=3,1 ACTION=JUMP", "DISTANCES=3,2 ACTION=DISCARD"
RELATIVES = [
    Relative({"rules": Rules("suit")}, "MATCH=SUIT", 5),
    Relative({"rules": Rules("value")}, "MATCH=VALUE", 5),
    Relative({"rules": Rules("colour")}, "MATCH=COLOUR", 5),
    Relative({"rules": Rules("colour or value")}, "MATCH=COLOUR||VALUE", 5),
    Relative({"rules": Rules(distances=(3,))}, "DISTANCES=3", 1),
    Relative({"rules": Rules(distances=(1, 3), action="jump")}, ACCORDION, 1),
    Relative({"rules": Rules(distances=(2, 3), action="discard")}, MARRIAGE, 1),
    Relative({"rules": Rules(close)}, "MATCH=CLOSE", 1),
    Relative({"rules": Rules(close, (1, 3), "jump")}, f"MATCH=CLOSE {ACCORDION}", 1),
    Relative({"rules": Rules(close, (2, 3), "discard")}, f"MATCH=CLOSE {MARRIAGE}", 1),
    Relative({"deck": Deck.poker().packs(2)}, "CARDS=104", 5),
    Relative({"deck": Deck.poker().packs(4)}, "CARDS=208", 1),
    Relative({"shuffle": riffle(1)}, "RIFFLES=1", 1),
    Relative({"shuffle": riffle(7)}, "RIFFLES=7", 1),
]


def c_rate(program: Path, games: int = 300_000) -> float:
    return games / float(subprocess.check_output([program, str(games)]).split()[0])


def scalar_c(
    folder: Path, defines: Sequence[str] = (), source: str = "scalar.c"
) -> dict[str, Callable[[], float]]:
    """The C loop under each set of flags that the compiler accepts."""
    compiler = shutil.which("cc") or shutil.which("gcc") or shutil.which("clang")
    programs: dict[str, Callable[[], float]] = {}
    for number, flags in enumerate(C_FLAGS if compiler else []):
        program, code = folder / f"scalar{number}", Path(__file__).with_name(source)
        options = [*flags.split(), *(f"-D{define}" for define in defines)]
        if subprocess.run([str(compiler), *options, code, "-o", program]).returncode == 0:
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


def compare(relative: Relative, folder: Path) -> None:
    """One line: games a second on one core, and the ratio to the fastest C for the same rules."""

    def simulate(games: int) -> impossible.Run:
        return impossible.simulate(games, seed=1, workers=1, progress=False, **relative.setting)

    def in_kernel(games: int = 2_000_000) -> float:
        started = time.process_time()  # as the C program times itself
        simulate(games)
        return games / (time.process_time() - started)

    name = simulate(1000).setting.removeprefix("poker deck; ")
    in_c = scalar_c(folder, relative.defines.split())
    rates = median_rates({"kernel": in_kernel, **in_c}, rounds=3)
    ours = rates.pop("kernel")
    ratio = (
        f"{ours / max(rates.values()):5.1f} times C (target: {relative.target})" if rates else ""
    )
    print(f"{name:<44}{ours:>14,.0f} games/s {ratio}")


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
        for relative in RELATIVES:
            compare(relative, Path(folder))
