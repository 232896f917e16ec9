"""Several players on the same decks."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import closing
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from solitaire_lab import runs
from solitaire_lab._common import checks
from solitaire_lab._common.described import Described
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.cards.pins import Pin, Pins
from solitaire_lab.janine.rules import STANDARD, Rules
from solitaire_lab.janine.simulation import Experiment
from solitaire_lab.janine.strategies import Strategy, checked_strategy, strategy_name
from solitaire_lab.runs.workers import in_chunks
from solitaire_lab.shuffle import Riffle
from solitaire_lab.stats import Estimate, Mean, paired_interval

EXAMPLES = 5
WON, LOST = 0, 1  # the results, where only winning counts


class Tally(NamedTuple):
    """One player beside the baseline."""

    results: Counter[int]  # games by the player's result
    gaps: Counter[int]  # games by that result less the baseline's
    examples: list[int]  # the first games with a gap

    def plus(self, later: "Tally") -> "Tally":
        examples = (self.examples + later.examples)[:EXAMPLES]
        return Tally(self.results + later.results, self.gaps + later.gaps, examples)


def _counts(numbers: NDArray[np.int64]) -> Counter[int]:
    least = int(numbers.min())
    return +Counter(dict(enumerate(np.bincount(numbers - least).tolist(), least)))


class Played(NamedTuple):
    """Results that are known already, as best play's are after its sweep."""

    known: NDArray[np.integer]  # by game number

    def results(self, games: range) -> NDArray[np.integer]:
        return self.known[games.start : games.stop]


def _ready(
    player: Experiment,
    games: range,
    workers: int | None,
    executor: runs.Pool | None,
    progress: bool,
) -> Experiment | Played:
    """Something that gives the player's results for any chunk of these games."""
    if player.batch_size is None:
        return player
    batches = runs.results_in_chunks(player, [games], workers, executor, progress)
    return Played(np.concatenate([results for _, results in batches]))


def _tallies(
    players: list[Experiment | Played], baseline: int, most: int | None, games: range
) -> list[Tally]:
    results = [player.results(games).astype(np.int64) for player in players]
    if most is not None:
        results = [np.where(result <= most, WON, LOST) for result in results]
    tallies = []
    for result in results:
        gaps = result - results[baseline]
        examples = [games[i] for i in np.flatnonzero(gaps)[:EXAMPLES].tolist()]
        tallies.append(Tally(_counts(result), _counts(gaps), examples))
    return tallies


def _named(strategies: Iterable[Strategy] | Mapping[str, Strategy]) -> dict[str, Strategy]:
    if isinstance(strategies, Mapping):
        return {strategy_name(player, str(name)): player for name, player in strategies.items()}
    if isinstance(strategies, str) or not isinstance(strategies, Iterable):
        strategies = [strategies]
    named, seen = {}, Counter[str]()
    for strategy in strategies:
        seen[name := strategy_name(checked_strategy(strategy))] += 1
        named[name if seen[name] == 1 else f"{name} {seen[name]}"] = strategy
    return named


def _mean(counts: Counter[int], least: float, greatest: float) -> tuple[float, float, float]:
    """A mean and its 95% limits, cut to what is possible."""
    mean = Mean.of(pd.Series(counts))
    return mean.value, max(mean.low, float(least)), min(mean.high, float(greatest))


def _row(player: Experiment, tally: Tally, by_wins: bool) -> dict[str, object]:
    games = tally.results.total()
    better = sum(count for gap, count in tally.gaps.items() if gap < 0)
    worse = sum(count for gap, count in tally.gaps.items() if gap > 0)
    if by_wins:
        rate = Estimate(tally.results[WON], games)
        own = {"wins": rate.wins, "rate": rate.value, "low": rate.low, "high": rate.high}
        difference = (better - worse) / games, *paired_interval(better, worse, games)
    else:
        least, greatest = player.limits
        mean = _mean(tally.results, least, greatest)
        own = dict(zip(["mean piles", "low", "high"], mean, strict=True))
        difference = _mean(tally.gaps, least - greatest, greatest - least)
    return {
        "games": games,
        **own,
        **dict(zip(["difference", "difference low", "difference high"], difference, strict=True)),
        "better": better,
        "worse": worse,
        "disagreements": tally.examples,
        "kind": "bound" if player.is_bound else "estimate",
    }


def compare(
    strategies: Iterable[Strategy] | Mapping[str, Strategy],
    games: float,
    rules: Rules = STANDARD,
    deck: Deck = POKER,
    seed: int | None = None,
    objective: int | None = None,
    *,
    baseline: int = 0,
    workers: int | None = None,
    executor: runs.Pool | None = None,
    progress: bool = True,
    shuffle: Riffle | None = None,
    pins: Mapping[int, Pin] | None = None,
) -> pd.DataFrame:
    """Play the same deals with each of several players.

    Parameters
    ----------
    strategies : list or dict
        The players, each as for `simulate`. A dict gives them names.
    games, rules, deck, seed
        As for `simulate`.
    objective : int, optional
        Where piles grow, the most piles that win. Without it, mean piles are compared.
    baseline : int
        The player that the others are measured against, counted from 0.
    workers, executor, progress, shuffle, pins
        As for `simulate`.

    Returns
    -------
    DataFrame
        A row for each player: its `rate` or `mean piles` with the 95% limits `low` and `high`; its
        paired `difference` from the baseline, with limits; the games in which it did `better` and
        `worse`, and the numbers of a few such `disagreements`; and the `kind` of figure, "estimate"
        or "bound". `.attrs` has the `seed`, the `objective`, and `rules` and `deck` in words.

    Examples
    --------
    >>> table = janine.compare(["pairs", "careful"], 10_000, seed=1)
    >>> bool(table.loc["careful", "difference low"] > 0)
    True
    """
    named, seed = _named(strategies), runs.seed_or_new(seed)
    if not named:
        advice = ' must list some players, such as ["random", "table"]'
        raise ValueError(Message(Argument("strategies"), advice))
    baseline = checks.whole("baseline", baseline, 0, len(named) - 1)
    pinned = Pins(deck, pins)
    players = [
        Experiment(deck, seed, rules, strategy, objective, shuffle=shuffle, pins=pinned)
        for strategy in named.values()
    ]
    most = None if rules.grows and objective is None else players[0].most_to_win(objective)
    numbers = runs.game_range(games)
    ready = [_ready(player, numbers, workers, executor, progress) for player in players]
    if workers is None and executor is None and any(player.in_python for player in players):
        workers = 1  # as in `simulate`

    totals = [Tally(Counter(), Counter(), []) for _ in players]
    task = partial(_tallies, ready, baseline, most)
    with closing(in_chunks(task, [numbers], workers, executor, progress)) as chunks:
        for _, tallies in chunks:
            totals = [total.plus(tally) for total, tally in zip(totals, tallies, strict=True)]

    rows = [_row(*pair, by_wins=most is not None) for pair in zip(players, totals, strict=True)]
    rows[baseline] |= {"difference low": 0.0, "difference high": 0.0}
    table = Described(rows, pd.Index(list(named), name="player"))
    goal = "" if objective is None else f", at most {most} piles"
    table.attrs = {
        "about": f"Janine primes, {rules.name}{goal}, {players[0].dealing}, seed {seed}",
        "seed": seed,
        "objective": players[0].objective,
        "rules": rules.name,
        "deck": players[0].dealing,
    }
    return table
