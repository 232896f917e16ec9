"""Many games of Janine primes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solitaire_lab import runs
from solitaire_lab._common import checks
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.janine.rules import STANDARD, Game, Rules, checked_objective, checked_rules
from solitaire_lab.janine.strategies import (
    PlayerError,
    Strategy,
    checked_strategy,
    play,
    strategy_name,
)
from solitaire_lab.runs.workers import Pool
from solitaire_lab.stats import Estimate

SLICE = 8192  # games dealt at a time, so that their decks stay in the cache


@dataclass(frozen=True)
class Experiment(runs.Experiment):
    rules: Rules
    strategy: Strategy

    def __post_init__(self) -> None:
        super().__post_init__()
        checked_rules(self.rules, self.deck)

    @property
    def result_name(self) -> str:
        return "piles" if self.rules.grows else "cards left"

    @property
    def label(self) -> str:
        if self.strategy == "foresight":
            return "foresight: a bound that no honest player can beat"
        return f"{strategy_name(self.strategy)} player"

    def most_to_win(self, objective: int | None) -> int:
        """The largest result that wins."""
        piles = checked_objective(self.rules, objective)
        return piles if self.rules.grows else 0

    def replay(self, game: int) -> Game:
        try:
            deck = self.deck.shuffled(self.seed, game)
            return play(deck, self.strategy, self.rules, self.seed, game)
        except PlayerError as error:
            how = f"deck.shuffled(seed={self.seed}, game={game})"
            message = f"in game {game}, {error}. To replay it, pass {how} to janine.play"
            raise PlayerError(message, error.game, self.seed, game) from error.__cause__

    def results(self, games: range) -> NDArray[np.uint8]:
        strategy = checked_strategy(self.strategy)
        if not isinstance(strategy, str):
            return np.array([self.replay(game).result for game in games], np.uint8)

        from solitaire_lab._compiled.deals import deal  # numba loads only when it is needed
        from solitaire_lab.janine.players import built_in as players

        values, piles = [card.value for card in self.deck], self.rules.piles
        player, parts = (strategy, self.rules, tuple(sorted(values))), []
        for first in games[::SLICE]:
            decks = deal(np.array(values), self.seed, range(first, min(first + SLICE, games.stop)))
            parts.append(players.results(*player, decks, piles, self.seed, first))
        return np.concatenate(parts)


class Run(runs.Run[Experiment]):
    """The result of `simulate`. Its counts are by cards left, or by piles where piles grow."""

    @property
    def rules(self) -> Rules:
        return self._experiment.rules

    @property
    def strategy(self) -> Strategy:
        return self._experiment.strategy

    def win_rate(self, objective: int | None = None) -> Estimate:
        """The share of games won. Where piles grow, `objective` is the most piles that win."""
        return self._at_most(self._experiment.most_to_win(objective))

    def examples(self, result: int = 0, limit: int = 10) -> list[Deck]:
        """The first decks of this run that ended with exactly this result."""
        return self._examples(result, limit)

    def replay(self, game: int) -> Game:
        """The game with this number, move by move."""
        return self._experiment.replay(checks.whole("game", game, 0, checks.LARGEST))

    def __repr__(self) -> str:
        result = f"mean piles {self.mean()}" if self.rules.grows else self.win_rate()
        setting = f"{self.rules.name}, {self.deck.name} deck, seed {self.seed}"
        return f"<Janine primes, {setting}: {result}>"


def simulate(
    games: float,
    strategy: Strategy = "random",
    rules: Rules = STANDARD,
    deck: Deck = POKER,
    seed: int | None = None,
    workers: int | None = None,
    executor: Pool | None = None,
    *,
    first_game: int = 0,
    progress: bool = True,
    checkpoint: runs.File | None = None,
) -> Run:
    """Let a player play `deck.shuffled(seed, game)` for `games` game numbers.

    `strategy` is one of `STRATEGIES`, or a function of (tops, unseen, moves) that returns a move.
    The other arguments are those of `impossible.simulate`.
    """
    experiment = Experiment(
        deck, runs.seed_or_new(seed, checkpoint), rules, checked_strategy(strategy)
    )
    if callable(strategy) and workers is None and executor is None:
        workers = 1  # Python code gains nothing from threads, and may keep state between moves
    numbers = runs.game_range(games, first_game)
    return Run._play(experiment, numbers, workers, executor, progress, checkpoint)
