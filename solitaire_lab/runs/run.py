"""A run: which numbered games were played, and how many ended in each way."""

from __future__ import annotations

import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, fields, replace
from functools import reduce
from os import PathLike
from typing import Any, Generic, Self, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from solitaire_lab._common import checks
from solitaire_lab.cards import Deck, checked_deck
from solitaire_lab.runs import game_ranges
from solitaire_lab.runs.fingerprint import fingerprint
from solitaire_lab.runs.game_ranges import Ranges
from solitaire_lab.runs.workers import Pool, in_chunks, pieces
from solitaire_lab.stats import Estimate, Mean

MOST_GAMES = 2**63 - 1
CHECKPOINT_SECONDS = 5.0
_PLAYER_CHANGES = "in code, in the values that the code uses, or in the version of Python"

File = str | PathLike[str]


def seed_or_new(seed: int | None, checkpoint: File | None = None) -> int:
    """`seed`, checked; or else the checkpoint's; or else a fresh one short enough to write down."""
    from solitaire_lab.runs import saving  # it imports this module

    if seed is not None:
        return checks.whole("seed", seed, 0, checks.LARGEST)
    saved = None if checkpoint is None else saving.load_if_there(checkpoint)
    return saved.seed if saved else secrets.randbits(32)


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

    def total(self, games: range) -> NDArray[np.int64]:
        """`tally` in little memory, however many games a task holds."""
        return reduce(np.add, map(self.tally, pieces(games)))

    def settings(self) -> dict[str, object]:
        """The fields by name, with a Python player as "python:" and its name."""
        return {
            name: f"python:{getattr(value, '__name__', type(value).__name__)}"
            if callable(value := getattr(self, name))
            else value
            for name in (field.name for field in fields(self))
        }

    def fingerprint(self) -> str:
        """What a Python player does as of now, as a digest. It is empty for all others."""
        return "".join(fingerprint(value) for value in vars(self).values() if callable(value))


E = TypeVar("E", bound=Experiment)


@dataclass(frozen=True, repr=False)
class Run(Generic[E]):
    """What the runs of both games share."""

    _experiment: E
    ranges: Ranges
    _tally: tuple[int, ...]
    _fingerprint: str = ""

    @classmethod
    def _play(
        cls,
        experiment: E,
        games: range,
        workers: int | None,
        executor: Pool | None,
        progress: bool,
        checkpoint: File | None = None,
    ) -> Self:
        empty = cls(experiment, (), (0,) * (len(experiment.deck) + 1), experiment.fingerprint())
        return empty._with_games(games, workers, executor, progress, checkpoint)

    def _with_games(
        self,
        games: range,
        workers: int | None,
        executor: Pool | None,
        progress: bool,
        checkpoint: File | None,
    ) -> Self:
        wanted = game_ranges.union([*self.ranges, games])
        run = self if checkpoint is None else self._resumed(checkpoint, wanted)
        todo = game_ranges.without(wanted, run.ranges)
        due = 0.0  # the first save comes at once, to find a bad path early
        chunks = in_chunks(self._experiment.total, todo, workers, executor, progress, MOST_GAMES)
        try:
            with closing(chunks):
                for chunk, tally in chunks:
                    # One assignment, so that no interrupt can part the games from their counts.
                    run = run._plus((chunk,), tally.tolist())
                    if checkpoint is not None and time.monotonic() > due:
                        run.save(checkpoint)
                        due = time.monotonic() + CHECKPOINT_SECONDS
        finally:
            if checkpoint is not None and run.games:
                run.save(checkpoint)
        return run

    def _resumed(self, checkpoint: File, wanted: Ranges) -> Self:
        from solitaire_lab.runs import saving

        saved = saving.load_if_there(checkpoint)
        if saved is None:
            return self
        reason = saved._mismatch(self)
        if not reason and (extra := game_ranges.without(saved.ranges, wanted)):
            reason = f"it holds {game_ranges.text(extra)}, which were not asked for"
        if reason:
            raise ValueError(f"cannot resume from {checkpoint}: {reason}")
        if game_ranges.without(saved.ranges, self.ranges):
            return replace(self, ranges=saved.ranges, _tally=saved._tally)
        return self

    def _plus(self, ranges: Ranges, tally: Sequence[int]) -> Self:
        total = tuple(a + b for a, b in zip(self._tally, tally, strict=True))
        return replace(self, ranges=game_ranges.union(self.ranges + ranges), _tally=total)

    def _mismatch(self, other: Run[Any]) -> str:
        """Why the two runs are not of one experiment, if they are not."""
        if type(self) is not type(other):
            return "one run is of the Impossible Solitaire and the other of Janine primes"
        mine, theirs = self._experiment.settings(), other._experiment.settings()
        for name in mine:
            if mine[name] != theirs[name]:
                a, b = (getattr(value, "name", value) for value in (mine[name], theirs[name]))
                how = f"{a} and {b}" if a != b else f"both {a}, but not card for card"
                return f"the runs differ in their {name} ({how})"
        if self._fingerprint != other._fingerprint:
            return f"the runs' Python players differ {_PLAYER_CHANGES}"
        return ""

    def extend(
        self,
        games: float,
        workers: int | None = None,
        executor: Pool | None = None,
        *,
        progress: bool = True,
        checkpoint: File | None = None,
    ) -> Self:
        """This run and `games` more, numbered on from its last. The options are `simulate`'s."""
        if self._fingerprint:
            if not (now := self._experiment.fingerprint()):
                raise ValueError(
                    "cannot extend: a file holds only the name of its Python player. Call simulate "
                    "with the function, the new total of games, and the file as its checkpoint"
                )
            if now != self._fingerprint:
                raise ValueError(f"cannot extend: the Python player has changed {_PLAYER_CHANGES}")
            if workers is None and executor is None:
                workers = 1  # as in janine.simulate
        more = game_range(games, self.ranges[-1].stop)
        return self._with_games(more, workers, executor, progress, checkpoint)

    def merge(self, other: Self) -> Self:
        """Both runs as one. They must have the same seed and settings, and no game in common."""
        reason = self._mismatch(checks.instance("other", other, Run, "solitaire_lab.load(path)"))
        if not reason and (shared := game_ranges.overlap(self.ranges, other.ranges)):
            reason = f"both runs hold {game_ranges.text(shared)}; first_game= keeps runs apart"
        if reason:
            raise ValueError(f"cannot merge: {reason}")
        # A loaded run has only the name of its Python player.
        a, b = (other, self) if other._experiment.fingerprint() else (self, other)
        return a._plus(b.ranges, b._tally)

    def save(self, path: File, *, overwrite: bool = False) -> None:
        """Write the run as JSON, for `solitaire_lab.load`. The file changes whole or not at all.

        It replaces an earlier part of this run, another run only with `overwrite=True`, and
        never a file that it cannot read.
        """
        from solitaire_lab.runs import saving

        saved = saving.load_if_there(path)
        if saved is not None and not overwrite:
            reason = saved._mismatch(self)
            if not reason and (lost := game_ranges.without(saved.ranges, self.ranges)):
                reason = f"it holds {game_ranges.text(lost)}, which this run lacks"
            if reason:
                raise FileExistsError(f"will not replace {path} without overwrite=True: {reason}")
        if saved is None or saved.ranges != self.ranges or overwrite:
            saving.write(self, path)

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
        mean = Mean.of(self.counts, self._experiment.label)
        return replace(mean, low=max(mean.low, 0.0), high=min(mean.high, float(len(self.deck))))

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
