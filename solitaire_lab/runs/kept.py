"""A few games whose results a run keeps, to see later that the user's code still gives them.

A fingerprint misses what a function imports or reads as it runs. Its behaviour shows that.
"""

import warnings
from collections import Counter
from collections.abc import Iterable
from functools import partial

import numpy as np

from solitaire_lab._common.fingerprint import PACKAGE
from solitaire_lab.runs import changes, game_ranges
from solitaire_lab.runs.experiment import Experiment, counts_of, results_in_chunks
from solitaire_lab.runs.pools import Pool

FIRST = 20  # games that are kept whatever their results
MOST = 50  # with the first game of each other result, since a change may touch only rare ones
WATCHED = 100_000  # games among which those are looked for
REPLAYS = 5  # that must agree before a difference is put down to a change, and not to chance

Kept = tuple[tuple[int, int], ...]  # (game, result)


def games_to_watch(experiment: Experiment) -> int:
    """How many games of a run to choose from. The package's own games are frozen."""
    if experiment.functions():
        return WATCHED
    return 0 if type(experiment).__module__.startswith(f"{PACKAGE}.") else FIRST


def chosen(games: Iterable[tuple[int, int]]) -> Kept:
    """Those of some (game, result) pairs that are worth keeping."""
    kept: dict[int, int] = {}
    for game, result in games:
        if len(kept) < FIRST or (len(kept) < MOST and result not in kept.values()):
            kept[game] = result
    return tuple(kept.items())


def counts_and_candidates(
    experiment: Experiment, watched: range, games: range
) -> tuple[Counter[int], Kept]:
    """A chunk's games by result, and those of its watched games that `chosen` may want."""
    if games.start not in watched:
        return experiment.total(games), ()
    some = games[: watched.stop - games.start]
    results = np.asarray(experiment.results(some))
    _, firsts = np.unique(results, return_index=True)
    places = sorted({*range(len(some))[:FIRST], *np.sort(firsts)[:MOST].tolist()})
    counts = counts_of(results) + experiment.total(games[len(some) :])
    return counts, tuple((some[place], int(results[place])) for place in places)


def disagreement(kept: Kept, others: Kept) -> str:
    """A game that has one result in `kept` and another in `others`, if there is one."""
    later = dict(others)
    for game, result in kept:
        if later.get(game, result) != result:
            return f"game {game:,} gave {result} before and gives {later[game]} now"
    return ""


def replayed(
    experiment: Experiment, kept: Kept, workers: int | None = None, executor: Pool | None = None
) -> Kept:
    """The same games, with the results that they give now."""
    ranges = game_ranges.union(range(game, game + 1) for game, _ in kept)
    chunks = results_in_chunks(experiment, ranges, workers, executor, progress=False)
    return tuple(pair for games, now in chunks for pair in zip(games, map(int, now), strict=True))


def change(
    experiment: Experiment, kept: Kept, workers: int | None = None, executor: Pool | None = None
) -> str:
    """How the experiment now plays the kept games differently, if it does."""
    if not kept:
        return ""
    if reason := changes.learning(experiment, partial(replayed, experiment, kept)):
        return reason
    now = replayed(experiment, kept, workers, executor)
    if not (found := disagreement(kept, now)):
        return ""
    if any(replayed(experiment, kept, workers, executor) != now for _ in range(REPLAYS - 1)):
        warnings.warn(
            f"{experiment.heading} gives other results each time that it plays the same deals, so "
            f"a change in what it imports or reads would not be noticed. {changes.USE_LUCK}",
            stacklevel=5,
        )
        return ""
    return f"{found}, so the code that plays it has changed, or something that the code reads"
