"""How two runs differ, and the pairing of experiments that play the same deals."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from solitaire_lab._common import checks
from solitaire_lab._common.fingerprint import fingerprint
from solitaire_lab.runs import game_ranges
from solitaire_lab.runs.experiment import (
    Experiment,
    Results,
    counts_of,
    results_in_chunks,
    threads_for,
)
from solitaire_lab.runs.game_ranges import Ranges
from solitaire_lab.runs.pools import Pool
from solitaire_lab.runs.record import different_deals
from solitaire_lab.runs.run import NOT_REPEATED, Run
from solitaire_lab.runs.workers import in_chunks
from solitaire_lab.stats import Difference, Estimate, Mean, independent_interval, paired_interval

EXAMPLES = 5
WON, LOST = 0, 1  # the results, where only winning counts


def compare(
    run: Run[Any],
    other: Run[Any],
    objective: int | None = None,
    *,
    mean: bool = False,
    workers: int | None = None,
    executor: Pool | None = None,
    progress: bool = True,
) -> Difference:
    """The win rate of `other` less that of `run`: its `value`, and `low` and `high` at 95%.

    Parameters
    ----------
    run, other : Run
        Of any games. Runs of the same deals are played again side by side, and `paired`. Runs with
        different seeds are independent. Any others are refused.
    objective : int, optional
        The largest result that wins. By default each run has its own, as for `win_rate`.
    mean : bool
        Whether to compare mean results, in place of win rates.
    workers, executor, progress
        As for `simulate`, where games are played again.

    Examples
    --------
    >>> from solitaire_lab import compare
    >>> pairs, thumb = (janine.simulate(10_000, player, seed=1) for player in ("pairs", "thumb"))
    >>> compare(pairs, thumb)
    +... percentage points, 95% interval +... to +..., paired; ...
    """
    both = [
        checks.instance(name, one, Run, "impossible.simulate(1e6)")
        for name, one in [("run", run), ("other", other)]
    ]
    mosts = _mosts(both, objective, mean)
    paired = run.seed == other.seed
    if paired:
        with run.replaying() as mine, other.replaying() as theirs:
            _require_same_deals(run, other)
            tallies = side_by_side(
                [mine, theirs], mosts, run.ranges, 0, workers, executor, progress
            )
        for one, most, tally in zip(both, mosts, tallies, strict=True):
            if tally.results != _counted(one, most):
                raise ValueError(NOT_REPEATED)
        difference = tallies[1].difference(of_rates=not mean)
    else:
        first, second = map(_figure, both, mosts)
        limits = independent_interval(first, second)
        difference = Difference(second.value - first.value, *limits, paired, not mean)
    if mean:
        difference = cut_to_possible(difference, run.experiment, other.experiment)
    return replace(difference, label=_label(run, other, *mosts))


def cut_to_possible(difference: Difference, first: Experiment, second: Experiment) -> Difference:
    """A difference of mean results, with no more of its interval than the two games allow."""
    least, most = second.limits[0] - first.limits[1], second.limits[1] - first.limits[0]
    return replace(
        difference, low=float(max(difference.low, least)), high=float(min(difference.high, most))
    )


@dataclass
class Tally:
    """One experiment beside the baseline."""

    results: Counter[int] = field(default_factory=Counter)  # games by its result
    gaps: Counter[int] = field(default_factory=Counter)  # by that result less the baseline's
    examples: list[int] = field(default_factory=list)  # the first games with a gap

    def add(self, later: "Tally") -> None:
        self.results.update(later.results)
        self.gaps.update(later.gaps)
        self.examples = (self.examples + later.examples)[:EXAMPLES]

    @property
    def better(self) -> int:
        return sum(games for gap, games in self.gaps.items() if gap < 0)

    @property
    def worse(self) -> int:
        return sum(games for gap, games in self.gaps.items() if gap > 0)

    def difference(self, of_rates: bool) -> Difference:
        """Its win rate or its mean, less the baseline's."""
        if not of_rates:
            mean = Mean.of(pd.Series(self.gaps))
            return Difference(mean.value, mean.low, mean.high, paired=True, of_rates=False)
        counts = self.better, self.worse, self.gaps.total()
        value = (self.better - self.worse) / self.gaps.total()
        return Difference(value, *paired_interval(*counts), paired=True)


def side_by_side(
    experiments: Sequence[Experiment],
    mosts: Sequence[int | None],
    ranges: Ranges,
    baseline: int,
    workers: int | None,
    executor: Pool | None,
    progress: bool,
) -> list[Tally]:
    """Play the same games in each experiment. Where it has a most, results are WON or LOST."""
    threads = threads_for(any(one.in_python for one in experiments), workers, executor)
    totals = [Tally() for _ in experiments]
    for games in ranges:
        ready = [_ready(one, games, workers, executor, progress) for one in experiments]
        task = partial(_tallies, ready, mosts, baseline)
        with closing(in_chunks(task, [games], threads, executor, progress)) as chunks:
            for _, tallies in chunks:
                for total, tally in zip(totals, tallies, strict=True):
                    total.add(tally)
    return totals


class _Played(NamedTuple):
    """Results that are known already, as best play's are after its sweep."""

    first: int
    known: Results

    def results(self, games: range) -> Results:
        return self.known[games.start - self.first : games.stop - self.first]


def _ready(
    experiment: Experiment, games: range, workers: int | None, executor: Pool | None, progress: bool
) -> Experiment | _Played:
    """Something that gives the experiment's results for any chunk of these games."""
    if experiment.batch_size is None:
        return experiment
    batches = results_in_chunks(experiment, [games], workers, executor, progress)
    return _Played(games.start, np.concatenate([results for _, results in batches]))


def _tallies(
    ready: list[Experiment | _Played], mosts: Sequence[int | None], baseline: int, games: range
) -> list[Tally]:
    results = []
    for experiment, most in zip(ready, mosts, strict=True):
        found = np.asarray(experiment.results(games), np.int64)
        results.append(found if most is None else np.where(found <= most, WON, LOST))
    tallies = []
    for result in results:
        gaps = result - results[baseline]
        examples = [games[i] for i in np.flatnonzero(gaps)[:EXAMPLES].tolist()]
        tallies.append(Tally(counts_of(result), counts_of(gaps), examples))
    return tallies


def _mosts(both: list[Run[Any]], objective: int | None, mean: bool) -> Sequence[int | None]:
    takes = [one.experiment.fixed_objective is None for one in both]
    if mean:
        if objective is not None:
            raise ValueError("a mean has no objective: give objective or mean=True, not both")
        first, second = (one.experiment for one in both)
        if first.result_name != second.result_name and takes[0] != takes[1]:
            names = f"{first.result_name!r} and {second.result_name!r}"
            raise ValueError(f"cannot compare the means of {names}: compare the win rates")
        if any(one.experiment.is_bound and one.at_most(-1).wins for one in both):
            raise ValueError("an undecided deal has no result to average: compare the win rates")
        return None, None
    # Rules that are simply won or lost may be set beside others that take the objective.
    return [
        one.most_to_win(objective if taken or not any(takes) else None)
        for one, taken in zip(both, takes, strict=True)
    ]


def _require_same_deals(run: Run[Any], other: Run[Any]) -> None:
    reason = different_deals(run.experiment, other.experiment)
    if not reason and len({fingerprint(one.experiment.own_shuffle) for one in (run, other)}) > 1:
        reason = "their shuffles differ in code or in the values that the code uses"
    if not reason and run.ranges != other.ranges:
        mine, theirs = game_ranges.text(run.ranges), game_ranges.text(other.ranges)
        reason = f"one holds {mine} and the other {theirs}"
    if reason:
        raise ValueError(
            f"cannot compare: both runs have seed {run.seed}, but {reason}. Play the same deals "
            "to pair them, or use two seeds to make them independent"
        )


def _counted(run: Run[Any], most: int | None) -> Counter[int]:
    if most is None:
        return Counter(dict(zip(run.counts.index, run.counts, strict=True)))
    wins = run.at_most(most).wins
    return Counter({WON: wins, LOST: run.games - wins})


def _figure(run: Run[Any], most: int | None) -> Estimate | Mean:
    return Mean.of(run.counts) if most is None else run.at_most(most)


def _label(run: Run[Any], other: Run[Any], most: int | None, others_most: int | None) -> str:
    first, second = _measure(run, most), _measure(other, others_most)
    if first == second:
        return f"{first}: [{other.title}] less [{run.title}]"
    return f"[{second}: {other.title}] less [{first}: {run.title}]"


def _measure(run: Run[Any], most: int | None) -> str:
    name = run.experiment.result_name
    if most is None:
        return f"mean {name}"
    return f"{name} at most {most}" if run.experiment.fixed_objective is None else "wins"
