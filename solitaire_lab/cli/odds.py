"""`simulate` and `solve`."""

import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from solitaire_lab import impossible, janine
from solitaire_lab.cli.arguments import deck_of, rules_of
from solitaire_lab.cli.report import Report, figure
from solitaire_lab.impossible.rules import checked_objective
from solitaire_lab.janine.rules import checked_objective as checked_janine_objective
from solitaire_lab.runs import game_ranges, seed_or_new
from solitaire_lab.runs.workers import Pool


def objective_of(args: Namespace, rules: janine.Rules | None) -> int | None:
    """Checked before the work starts, not after it. `rules` are those of Janine primes."""
    if rules is None:
        return checked_objective(2 if args.objective is None else args.objective)
    return None if args.objective is None else checked_janine_objective(rules, args.objective)


@contextmanager
def _cluster(address: str | None) -> Iterator[Pool | None]:
    if address is None:
        yield None
        return
    if ":" not in address:
        raise ValueError(f"--scheduler must be an address such as tcp://host:8786, not {address!r}")
    try:
        from distributed import Client
    except ImportError:
        raise ValueError('--scheduler needs Dask: pip install "dask[distributed]"') from None
    with Client(address, set_as_default=False) as client:
        yield client


def simulate(args: Namespace) -> Report:
    rules = rules_of(args) if args.game == "janine" else None
    objective = objective_of(args, rules)
    options: dict[str, Any] = {
        "deck": deck_of(args),
        "seed": seed_or_new(args.seed, args.checkpoint),
        "workers": args.workers,
        "first_game": args.first_game,
        "progress": not args.quiet,
        "checkpoint": args.checkpoint,
    }
    run: Any
    with _cluster(args.scheduler) as pool:
        options["executor"] = pool
        if rules is None:
            run = impossible.simulate(args.games, **options)
            title = "Impossible Solitaire"
        else:
            player = args.strategy or "random"
            run = janine.simulate(args.games, player, rules, **options)
            title = f"Janine primes, {rules.name}, {player} player"

    counts, mean = run.counts, run.mean()
    lines = [f"{title}, {run.deck.name} deck, seed {run.seed}, {game_ranges.text(run.ranges)}"]
    data = run.described() | {"objective": objective, "win_rate": None, "mean": figure(mean)}
    if objective or not (rules and rules.grows):
        rate = run.win_rate(objective)
        lines.append(
            f"Wins with at most {objective} piles: {rate}" if objective else f"Wins: {rate}"
        )
        data["win_rate"] = figure(rate)
    lines += [f"Mean {counts.index.name}: {mean}", "", f"{counts.index.name:>10}{'games':>20}"]
    return Report(lines + [f"{result:>10}{games:>20,}" for result, games in counts.items()], data)


def peak_bytes(children: bool = False) -> int:
    """The most memory that this process has held; with `children`, or any that it has run."""
    if sys.platform == "win32":
        import psutil

        return int(psutil.Process().memory_info().peak_wset)
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    whose = [resource.RUSAGE_SELF] + [resource.RUSAGE_CHILDREN] * children
    return max(resource.getrusage(who).ru_maxrss for who in whose) * unit


def solve(args: Namespace) -> Report:
    rules, deck = rules_of(args), deck_of(args)
    started = time.perf_counter()
    solution = janine.solve(
        rules,
        deck,
        args.objective,
        exact=args.exact,
        precision="float64" if args.float64 else "float32",
        workers=args.workers,
        progress=not args.quiet,
    )
    seconds, peak = time.perf_counter() - started, peak_bytes()
    goal = "mean_piles" if rules.grows and args.objective is None else "win"
    value = getattr(solution, goal)
    data = {
        "rules": asdict(rules),
        "deck": [[card.value, card.suit] for card in deck],
        "objective": args.objective,
        goal: float(value),
        "fraction": str(value) if isinstance(value, Fraction) else None,
        "precision": solution.precision,
        "seconds": seconds,
        "peak_bytes": peak,
    }
    cost = f"Took {seconds:,.1f} seconds, with a peak of {peak / 2**30:.2f} GiB of memory"
    return Report([repr(solution).strip("<>"), cost], data)
