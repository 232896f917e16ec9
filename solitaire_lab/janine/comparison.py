"""Several players on the same decks."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import ExitStack

import pandas as pd

from solitaire_lab import runs
from solitaire_lab._common import checks
from solitaire_lab._common.described import Described
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.cards.pins import Pin, Pins
from solitaire_lab.janine.rules import STANDARD, Rules
from solitaire_lab.janine.simulation import Experiment
from solitaire_lab.janine.strategies import PlayerError, Strategy, checked_strategy, strategy_name
from solitaire_lab.runs.changes import watched
from solitaire_lab.runs.comparing import WON, Tally, cut_to_possible, side_by_side
from solitaire_lab.shuffle import AnyShuffle, checked_shuffle
from solitaire_lab.stats import Estimate, Mean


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


def _row(player: Experiment, tally: Tally, by_wins: bool) -> dict[str, object]:
    games, difference = tally.results.total(), tally.difference(by_wins)
    if by_wins:
        rate = Estimate(tally.results[WON], games)
        own = {"wins": rate.wins, "rate": rate.value, "low": rate.low, "high": rate.high}
    else:
        mean = Mean.of(pd.Series(tally.results)).cut_to(*player.limits)
        own = {"mean piles": mean.value, "low": mean.low, "high": mean.high}
        difference = cut_to_possible(difference, player, player)
    return {
        "games": games,
        **own,
        "difference": difference.value,
        "difference low": difference.low,
        "difference high": difference.high,
        "better": tally.better,
        "worse": tally.worse,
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
    shuffle: AnyShuffle | None = None,
    pins: Mapping[int, Pin] | None = None,
) -> pd.DataFrame:
    """Play the same deals with each of several players.

    Parameters
    ----------
    strategies : list or dict
        The players, each as for `simulate`. A dict gives them names.
    objective : int, optional
        Where piles grow, the most piles that win. Without it, mean piles are compared.
    baseline : int
        The player that the others are measured against, counted from 0.
    games, rules, deck, seed, workers, executor, progress, shuffle, pins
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
    pinned, shuffle = Pins(deck, pins), checked_shuffle(shuffle)
    players = [
        Experiment(deck, seed, rules, strategy, objective, shuffle=shuffle, pins=pinned)
        for strategy in named.values()
    ]
    most = None if rules.grows and objective is None else players[0].most_to_win(objective)
    mosts, ranges = [most] * len(players), (runs.game_range(games),)
    try:
        with ExitStack() as stack:
            for player in players:
                stack.enter_context(watched(player))
            totals = side_by_side(players, mosts, ranges, baseline, workers, executor, progress)
    except PlayerError as error:  # its message should not lie below our own frames
        raise error.with_traceback(None) from error.__cause__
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
