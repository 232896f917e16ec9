"""Several players on the same decks."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import closing
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from solitaire_lab import runs
from solitaire_lab._common import checks
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.janine.rules import STANDARD, Rules
from solitaire_lab.janine.simulation import Experiment
from solitaire_lab.janine.strategies import Strategy, checked_strategy, strategy_name
from solitaire_lab.runs.workers import Pool, in_chunks
from solitaire_lab.stats import Estimate, Mean, paired_interval

EXAMPLES = 5

# For each player: games by [its result, the baseline's result], and a few where the two differ.
Tallies = tuple[NDArray[np.int64], list[list[int]]]


def _tally(players: list[Experiment], baseline: int, most: int | None, games: range) -> Tallies:
    results = [player.results(games).astype(np.int64) for player in players]
    if most is not None:
        results = [(result > most).astype(np.int64) for result in results]  # 0 is a win
    size, base = len(players[0].deck) + 1, results[baseline]
    pairs = [np.bincount(size * result + base, minlength=size**2) for result in results]
    differ = [np.flatnonzero(result != base)[:EXAMPLES].tolist() for result in results]
    return np.reshape(pairs, (-1, size, size)), [[games[i] for i in found] for found in differ]


def _named(strategies: Iterable[Strategy] | Mapping[str, Strategy]) -> dict[str, Strategy]:
    if isinstance(strategies, Mapping):
        bound = {True: " (bound)", False: ""}
        return {f"{name}{bound[s == 'foresight']}": s for name, s in strategies.items()}
    named, seen = {}, Counter[str]()
    for strategy in (
        [strategies] if isinstance(strategies, str) or callable(strategies) else strategies
    ):
        seen[name := strategy_name(checked_strategy(strategy))] += 1
        named[name if seen[name] == 1 else f"{name} {seen[name]}"] = strategy
    return named


def _row(pairs: NDArray[np.int64], by_wins: bool) -> dict[str, object]:
    games, better, worse = (
        int(pairs.sum()),
        int(np.triu(pairs, 1).sum()),
        int(np.tril(pairs, -1).sum()),
    )
    own: Estimate | Mean
    if by_wins:
        own = Estimate(int(pairs[0].sum()), games)
        first = {"wins": own.wins, "rate": own.value}
        difference = (better - worse) / games, *paired_interval(better, worse, games)
    else:
        own = Mean.of(pd.Series(pairs.sum(axis=1)))
        first = {"mean piles": own.value}
        gap = Mean.of(pd.Series({n: pairs.trace(-n) for n in range(1 - len(pairs), len(pairs))}))
        difference = gap.value, gap.low, gap.high
    return {
        "games": games,
        **first,
        "low": own.low,
        "high": own.high,
        **dict(zip(["difference", "difference low", "difference high"], difference, strict=True)),
        "better": better,
        "worse": worse,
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
    executor: Pool | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Play the same decks with each player, and give a row for each.

    A row has the win rate with its 95% interval; or the mean piles, where piles grow and there is
    no objective. Against player number `baseline`, it has the paired difference with its interval,
    the games in which the player did better and worse, and the numbers of a few such games: their
    decks are `deck.shuffled(seed, game)`. The seed is kept in `.attrs["seed"]`.
    """
    named, seed = _named(strategies), runs.seed_or_new(seed)
    if not named:
        raise ValueError('strategies must list some players, such as ["random", "table"]')
    baseline = checks.whole("baseline", baseline, 0, len(named) - 1)
    players = [Experiment(deck, seed, rules, checked_strategy(s)) for s in named.values()]
    most = None if rules.grows and objective is None else players[0].most_to_win(objective)
    if workers is None and executor is None and any(map(callable, named.values())):
        workers = 1  # as in `simulate`

    total = np.zeros((len(players), len(deck) + 1, len(deck) + 1), np.int64)
    examples: list[list[int]] = [[] for _ in players]
    task, numbers = partial(_tally, players, baseline, most), runs.game_range(games)
    with closing(in_chunks(task, [numbers], workers, executor, progress)) as chunks:
        for _, (pairs, differ) in chunks:
            total += pairs
            examples = [(old + new)[:EXAMPLES] for old, new in zip(examples, differ, strict=True)]
    rows = [_row(pairs, most is not None) for pairs in total]
    table = pd.DataFrame(rows, pd.Index(list(named), name="player"))
    table["disagreements"] = pd.Series(examples, table.index)
    table.loc[table.index[baseline], ["difference low", "difference high"]] = 0.0
    table.attrs["seed"] = seed
    return table
