"""`simulate` and `solve`."""

import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from solitaire_lab import impossible, janine
from solitaire_lab._common import machine
from solitaire_lab._common.plurals import counted
from solitaire_lab.cli.report import Report, figure
from solitaire_lab.cli.settings import deck_of, objective_of, player_of, rules_of, shuffle_of
from solitaire_lab.janine.simulation import saved_rules
from solitaire_lab.runs import Pool, game_ranges, seed_or_new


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
    """Play many games, and give the win rate, the mean and the counts."""
    rules = rules_of(args)
    objective = objective_of(args, rules)
    options: dict[str, Any] = {
        "deck": deck_of(args),
        "shuffle": shuffle_of(args),
        "seed": seed_or_new(args.seed, args.checkpoint),
        "workers": args.workers,
        "first_game": args.first_game,
        "progress": not args.quiet,
        "checkpoint": args.checkpoint,
    }
    run: impossible.Run | janine.Run
    with _cluster(args.scheduler) as pool:
        options["executor"] = pool
        if isinstance(rules, impossible.Rules):
            run = impossible.simulate(args.games, rules=rules, **options)
        else:
            run = janine.simulate(args.games, rules=rules, **player_of(args, "random"), **options)

    counts, mean = run.counts, run.mean()
    lines = [f"{run.title}, {game_ranges.text(run.ranges)}"]
    data = run.described() | {"objective": objective, "win_rate": None, "mean": figure(mean)}
    if objective or run.experiment.fixed_objective is not None:
        rate = run.win_rate(objective)
        wins = f"Wins with at most {counted(objective, 'pile')}" if objective else "Wins"
        lines.append(f"{wins}: {rate}")
        data["win_rate"] = figure(rate)
    lines += [f"Mean {counts.index.name}: {mean}", "", f"{counts.index.name:>10}{'games':>20}"]
    return Report(lines + [f"{result:>10}{games:>20,}" for result, games in counts.items()], data)


def solve(args: Namespace) -> Report:
    """Give the odds with best play, and what they cost."""
    rules, deck = rules_of(args), deck_of(args)
    assert isinstance(rules, janine.Rules)
    started = time.perf_counter()
    solution = janine.solve(
        rules,
        deck,
        args.objective,
        exact=args.exact,
        precision=args.precision or "float32",
        scratch=args.scratch,
        workers=args.workers,
        progress=not args.quiet,
    )
    seconds, peak = time.perf_counter() - started, machine.peak_memory()
    goal = "mean_piles" if rules.grows and args.objective is None else "win"
    value = getattr(solution, goal)
    data = {
        "rules": saved_rules(rules),
        "deck": [[card.value, card.suit] for card in deck],
        "objective": args.objective,
        goal: float(value),
        "fraction": str(value) if isinstance(value, Fraction) else None,
        "precision": solution.precision,
        "error_bound": solution.error_bound,
        "seconds": seconds,
        "peak_bytes": peak,
    }
    cost = f"Took {seconds:,.1f} seconds, with a peak of {peak / 2**30:.2f} GiB of memory"
    return Report([repr(solution).strip("<>"), cost], data)
