"""Rebuild data/: every file, or those named. Each file's cost goes to data/provenance.csv."""

import multiprocessing
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import pandas as pd

from solitaire_lab import __version__, stored
from solitaire_lab._common import checks, files
from solitaire_lab._common.machine import peak_memory
from solitaire_lab.runs import Run
from solitaire_lab.runs.workers import worker_count
from studies import backwards, checked, hints, moves, simulated, solved, thumb

# A study gives the run or the table that bears its name, or several tables by name.
STUDIES: dict[str, Callable[[], Run[Any] | pd.DataFrame | moves.Tables]] = {
    study.__name__: study
    for study in (
        simulated.impossible_poker,
        simulated.impossible_repeats,
        backwards.impossible_last_cards,
        backwards.impossible_win_chance,
        backwards.impossible_endless,
        backwards.impossible_coverage,
        thumb.janine_thumb_search,
        thumb.janine_partners_search,
        simulated.janine_players,
        simulated.janine_variant_4_ends,
        solved.janine_best_play,
        solved.janine_fractions,
        checked.janine_checked,
        solved.janine_variant_4,
        solved.janine_deck_sizes,
        solved.janine_blunder,
        solved.janine_rounding_uint16,
        solved.janine_more_piles,
        solved.janine_starting_piles,
        simulated.janine_counting_piles,
        simulated.janine_foresight_piles,
        solved.janine_best_played,
        moves.janine_moves,
        moves.janine_moves_six_piles,
        moves.janine_variant_4_poker,
        hints.janine_hints,
    )
}


def build(name: str) -> dict[str, object]:
    started = time.perf_counter()
    result = STUDIES[name]()
    if isinstance(result, Run):
        result.save(stored.FOLDER / f"{name}.json", overwrite=True)
    else:
        for file, table in (result if isinstance(result, dict) else {name: result}).items():
            files.write(
                stored.FOLDER / f"{file}.csv", table.to_csv(index=False, lineterminator="\n")
            )
    return {
        "name": name,
        "command": f"make data ARGS={name}",
        "version": __version__,
        "cores": worker_count(None),
        "seconds": round(time.perf_counter() - started, 1),
        "peak GiB": round(peak_memory(children=True) / 2**30, 2),
    }


def main() -> None:
    from studies.__main__ import build  # by a name that a new process can import

    path = stored.FOLDER / "provenance.csv"
    for name in [checks.one_of("name", n, tuple(STUDIES)) for n in sys.argv[1:] or STUDIES]:
        # A process for each, so that its peak memory is its own.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            cost = pd.DataFrame([process.submit(build, name).result()])
        print(cost.to_string(index=False), flush=True)
        costs = pd.concat([pd.read_csv(path), cost]) if path.exists() else cost
        costs = costs.drop_duplicates("name", keep="last").sort_values("name")
        costs.to_csv(path, index=False, lineterminator="\n")


if __name__ == "__main__":
    main()
