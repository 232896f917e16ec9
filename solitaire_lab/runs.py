"""A run: which numbered games were played, and how many ended in each way."""

from __future__ import annotations

import secrets
from abc import ABC, abstractmethod
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from solitaire_lab import checks
from solitaire_lab.cards import Deck, checked_deck
from solitaire_lab.stats import Estimate, Mean
from solitaire_lab.workers import in_chunks

MOST_GAMES = 2**63 - 1


def seed_or_new(seed: int | None) -> int:
    """`seed`, checked, or a fresh one short enough to write down."""
    return secrets.randbits(32) if seed is None else checks.whole("seed", seed, 0, checks.LARGEST)


def game_range(games: float, first_game: int = 0) -> range:
    """The numbers of `games` games."""
    first = checks.whole("first_game", first_game, 0, MOST_GAMES - 1)
    return range(first, first + checks.whole("games", games, 1, MOST_GAMES - first))


@dataclass(frozen=True)
class Experiment(ABC):
    """Everything that fixes the result of each numbered game. It travels to the workers."""

    deck: Deck
    seed: int

    def __post_init__(self) -> None:
        checked_deck(self.deck)

    @property
    def result_name(self) -> str:
        """What a game's result counts. Smaller is better."""
        return "piles"

    @property
    def label(self) -> str:
        """What a reader must know about any figure from this experiment."""
        return ""

    @abstractmethod
    def results(self, games: range) -> NDArray[np.uint8]:
        """The result of each game, from 0 to the size of the deck."""

    def tally(self, games: range) -> NDArray[np.int64]:
        """The number of games with each result."""
        return np.bincount(self.results(games), minlength=len(self.deck) + 1)


E = TypeVar("E", bound=Experiment)


@dataclass(frozen=True, repr=False)
class Run(Generic[E]):
    """What the runs of both games share."""

    _experiment: E
    ranges: tuple[range, ...]
    _tally: tuple[int, ...]

    @classmethod
    def _play(
        cls,
        experiment: E,
        games: range,
        workers: int | None,
        executor: Executor | None,
        progress: bool,
    ) -> Self:
        total = np.zeros(len(experiment.deck) + 1, np.int64)
        with closing(in_chunks(experiment.tally, [games], workers, executor, progress)) as chunks:
            for _, tally in chunks:
                total += tally
        return cls(experiment, (games,), tuple(total.tolist()))

    @property
    def deck(self) -> Deck:
        """The deck before shuffling: game n was played with `deck.shuffled(seed, n)`."""
        return self._experiment.deck

    @property
    def seed(self) -> int:
        return self._experiment.seed

    @property
    def games(self) -> int:
        return sum(self._tally)

    @property
    def counts(self) -> pd.Series[int]:
        """Games by result, for the results that occurred."""
        counts = pd.Series(self._tally, name="games").rename_axis(self._experiment.result_name)
        return counts[counts > 0]

    def mean(self) -> Mean:
        """The average result."""
        return Mean.of(self.counts, self._experiment.label)

    def _at_most(self, result: int) -> Estimate:
        return Estimate(sum(self._tally[: result + 1]), self.games, self._experiment.label)

    def results(self, limit: float | None = None) -> pd.Series[int]:
        """Each game's result by game number, for the first `limit` games. They are replayed."""
        wanted = self.games if limit is None else min(checks.whole("limit", limit, 1), self.games)
        if wanted > 10**8:
            raise ValueError(f"limit must be at most 1e8 for a run of {self.games:,} games")
        ranges: list[range] = []
        for games in self.ranges:
            ranges.append(games[: wanted - sum(map(len, ranges))])
        with closing(in_chunks(self._experiment.results, ranges)) as chunks:
            results = np.concatenate([results for _, results in chunks]).astype(np.int64)
        numbers = np.concatenate([np.arange(games.start, games.stop) for games in ranges])
        return pd.Series(results, pd.Index(numbers, name="game"), name=self.counts.index.name)

    def game_numbers(self, result: int, limit: int = 10) -> list[int]:
        """The first games that ended with exactly this result. They are found by replaying."""
        result = checks.whole(self._experiment.result_name, result, 0, len(self.deck))
        wanted = min(checks.whole("limit", limit, 1), self._tally[result])
        found: list[int] = []
        with closing(in_chunks(self._experiment.results, self.ranges if wanted else ())) as chunks:
            for games, results in chunks:
                found += [games[i] for i in np.flatnonzero(results == result)[:wanted].tolist()]
                if len(found) >= wanted:
                    break
        return found[:wanted]

    def _examples(self, result: int, limit: int) -> list[Deck]:
        return [self.deck.shuffled(self.seed, game) for game in self.game_numbers(result, limit)]
