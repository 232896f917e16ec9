"""A run: which numbered games were played, and how many ended in each way."""

from __future__ import annotations

import secrets
import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar, cast, get_args

import numpy as np
import pandas as pd

from solitaire_lab._common import checks
from solitaire_lab._common.files import File
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab.cards import Deck
from solitaire_lab.runs import game_ranges, saving
from solitaire_lab.runs.experiment import (
    Experiment,
    Results,
    counts_in_chunks,
    counts_of,
    results_in_chunks,
)
from solitaire_lab.runs.game_ranges import Ranges, game_range
from solitaire_lab.runs.pools import Pool
from solitaire_lab.runs.progress import stopping_briefly
from solitaire_lab.runs.record import CHANGES, Record, fingerprint_of
from solitaire_lab.shuffle import Riffle
from solitaire_lab.stats import Estimate, Mean

CHECKPOINT_SECONDS = 5.0
MOST_RESULTS = 10**8  # that `results` holds in memory
TRIAL_GAMES = 20  # played twice, to see that a Python function repeats itself

E = TypeVar("E", bound=Experiment)

_RUN_CLASSES: dict[type[Experiment], type[Run[Any]]] = {}


def load(path: File) -> Any:
    """Open a run that `run.save` or a checkpoint wrote, with this release or an earlier one.

    Parameters
    ----------
    path : str or Path
        The JSON file. Nothing in it is run as code.

    Returns
    -------
    Run
        Of the class that was saved. Of a Python function it has only the name, so such a run
        gives its counts but cannot replay its games.

    Raises
    ------
    RunFileError
        If the file is damaged, is not a saved run, or is of a newer format.

    Examples
    --------
    >>> from solitaire_lab import load
    >>> impossible.simulate(1000, seed=1).save("first.json")
    >>> load("first.json").games
    1000
    """
    record = saving.read(path)
    return _RUN_CLASSES.get(type(record.experiment), Run)(record)


def seed_or_new(seed: int | None, checkpoint: File | None = None) -> int:
    """`seed`, checked; or else the checkpoint's; or else a fresh one short enough to write down."""
    if seed is not None:
        return checks.whole("seed", seed, 0, checks.LARGEST)
    saved = None if checkpoint is None else saving.read_if_there(checkpoint)
    return saved.experiment.seed if saved else secrets.randbits(32)


@dataclass(frozen=True, repr=False)
class Run(Generic[E]):
    """What the runs of all games share. A game subclasses `Run[ItsExperiment]`."""

    _record: Record
    # A function that keeps notes, such as a table of positions seen, changes as it plays.
    _fingerprint_after: str = field(default="", compare=False)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            _RUN_CLASSES.update(dict.fromkeys(get_args(base), cls))

    @classmethod
    def play(
        cls,
        experiment: E,
        games: range,
        workers: int | None = None,
        executor: Pool | None = None,
        progress: bool = True,
        checkpoint: File | None = None,
    ) -> Self:
        """Play some games of an experiment. Each game's `simulate` ends by calling this.

        Parameters
        ----------
        experiment : Experiment
            The deck, the seed and the game's settings.
        games : range
            The numbers of the games.
        workers, executor, progress, checkpoint
            As for `simulate`.

        Examples
        --------
        >>> run = impossible.simulate(10, seed=1)
        >>> impossible.Run.play(run.experiment, range(10)) == run
        True
        """
        _RUN_CLASSES.setdefault(type(experiment), cls)
        run = cls(Record.empty(experiment))
        return run._with_games(games, workers, executor, progress, checkpoint)

    @property
    def experiment(self) -> E:
        """Everything that fixes the result of each numbered game."""
        return cast(E, self._record.experiment)

    @property
    def deck(self) -> Deck:
        """The deck before shuffling: without pins, game n is `deck.shuffled(seed, n, shuffle)`."""
        return self.experiment.deck

    @property
    def seed(self) -> int:
        """The seed of its shuffles, whether it was given or drawn."""
        return self.experiment.seed

    @property
    def shuffle(self) -> Riffle | None:
        """The riffles that made its deals, or None for the uniform shuffle."""
        return self.experiment.shuffle

    @property
    def ranges(self) -> Ranges:
        """The numbers of its games, as rising ranges."""
        return self._record.ranges

    @property
    def games(self) -> int:
        """The number of games played."""
        return self._record.games

    @property
    def title(self) -> str:
        """The game, its settings, the deck, the shuffle and the seed, in a line."""
        shuffle = "" if self.shuffle is None else f"{self.shuffle.name}, "
        return f"{self.experiment.heading}, {self.deck.name} deck, {shuffle}seed {self.seed}"

    @property
    def counts(self) -> pd.Series[int]:
        """Games by result, for the results that occurred."""
        counts = pd.Series(dict(self._record.tally), name="games", dtype=np.int64)
        counts.index.name = self.experiment.result_name
        counts.attrs = {  # so that a chart of the counts alone can say what they are
            "title": self.title,
            "default_objective": self.experiment.default_objective,
            "fixed_objective": self.experiment.fixed_objective,
        }
        return counts

    def mean(self) -> Mean:
        """The average result, with its 95% interval.

        Examples
        --------
        >>> impossible.simulate(10_000, seed=1).mean()
        21..., 95% interval ... to 21..., 10,000 games
        """
        mean = Mean.of(self.counts, self.experiment.label)
        least, greatest = map(float, self.experiment.limits)
        return replace(mean, low=max(mean.low, least), high=min(mean.high, greatest))

    def at_most(self, result: int) -> Estimate:
        """The share of games with this result or a smaller one.

        Parameters
        ----------
        result : int
            Any whole number, whether or not it counts as a win.

        Examples
        --------
        >>> impossible.simulate(1000, seed=1).at_most(52).wins
        1000
        """
        most = checks.whole("result", result, None)
        games = sum(games for result, games in self._record.tally if result <= most)
        return Estimate(games, self.games, self.experiment.label)

    def extend(
        self,
        games: float,
        workers: int | None = None,
        executor: Pool | None = None,
        *,
        progress: bool = True,
        checkpoint: File | None = None,
    ) -> Self:
        """A new run with these games and some more, numbered on from the last.

        Parameters
        ----------
        games : int
            How many more. `1e6` will do.
        workers, executor, progress, checkpoint
            As for `simulate`.

        Examples
        --------
        >>> impossible.simulate(100, seed=1).extend(50) == impossible.simulate(150, seed=1)
        True
        """
        self._require_functions("extend", self._record.fingerprint)
        more = game_range(games, self.ranges[-1].stop)
        return self._with_games(more, workers, executor, progress, checkpoint)

    def merge(self, other: Self) -> Self:
        """Both runs as one.

        Parameters
        ----------
        other : Run
            A run with the same seed and settings, and no game in common with this one.

        Examples
        --------
        >>> later = impossible.simulate(50, seed=1, first_game=100)
        >>> impossible.simulate(100, seed=1).merge(later).ranges
        (range(0, 150),)
        """
        checks.instance("other", other, Run, "solitaire_lab.load(path)")
        if reason := self._record.mismatch(other._record):
            raise ValueError(f"cannot merge: {reason}")
        if shared := game_ranges.overlap(self.ranges, other.ranges):
            problem = f"cannot merge: both runs hold {game_ranges.text(shared)}"
            raise ValueError(f"{problem}; first_game= keeps runs apart")
        kept, added = (other, self) if self._record.lacks_functions else (self, other)
        return replace(kept, _record=kept._record.plus(added.ranges, dict(added._record.tally)))

    def save(self, path: File, *, overwrite: bool = False) -> None:
        """Write the run as JSON, for `solitaire_lab.load`. The file changes whole or not at all.

        Parameters
        ----------
        path : str or Path
            An earlier part of this run is replaced, and a file that is no saved run never is.
        overwrite : bool
            Whether to replace another run.

        Examples
        --------
        >>> run = impossible.simulate(100, seed=1)
        >>> run.save("growing.json")
        >>> run.extend(100).save("growing.json")
        """
        _save(self._record, path, overwrite)

    def described(self) -> dict[str, Any]:
        """What `save` writes of the run, as JSON values.

        Examples
        --------
        >>> impossible.simulate(100, seed=1).described()["ranges"]
        [{'first': '0', 'last': '99'}]
        """
        return saving.described(self._record)

    def replayable(self) -> E:
        """The experiment, if playing its games again would give what this run counted.

        Raises
        ------
        ValueError
            If a Python function among its settings has changed, or the run came from a file.

        Examples
        --------
        >>> impossible.simulate(10, seed=1).replayable().deal(7) == Deck.poker().shuffled(1, 7)
        True
        """
        self._require_functions("replay", self._record.fingerprint, self._fingerprint_after)
        return self.experiment

    def results(self, limit: float | None = None) -> pd.Series[int]:
        """Each game's result by game number. A run keeps only counts, so they are replayed.

        Parameters
        ----------
        limit : int, optional
            Give only the first so many games.

        Examples
        --------
        >>> impossible.simulate(1000, seed=1).results(3).index.tolist()
        [0, 1, 2]
        """
        wanted = self.games if limit is None else min(checks.whole("limit", limit, 1), self.games)
        if wanted > MOST_RESULTS:
            raise ValueError(f"limit must be at most 1e8 for a run of {self.games:,} games")
        ranges = game_ranges.first(self.ranges, wanted)
        with closing(self._replayed(ranges)) as chunks:
            results = np.concatenate([results for _, results in chunks])
        counted = dict(self._record.tally)
        if any(games > counted.get(result, 0) for result, games in counts_of(results).items()):
            raise self._not_repeated()
        numbers = np.concatenate([np.arange(games.start, games.stop) for games in ranges])
        index = pd.Index(numbers, name="game")
        return pd.Series(results, index, name=self.experiment.result_name).astype(int)

    def game_numbers(self, result: int, limit: int = 10) -> list[int]:
        """The first games that ended with exactly this result. They are found by replaying.

        Parameters
        ----------
        result : int
            The result to look for.
        limit : int
            The most games to give.

        Examples
        --------
        >>> [number] = impossible.simulate(10_000, seed=1).game_numbers(2, limit=1)
        >>> impossible.play(Deck.poker().shuffled(1, number)).won()
        True
        """
        least, greatest = (int(x) if np.isfinite(x) else None for x in self._limits())
        result = checks.whole(self.experiment.result_name, result, least, greatest)
        wanted = min(checks.whole("limit", limit, 1), dict(self._record.tally).get(result, 0))
        if not wanted:
            return []
        found: list[int] = []
        with closing(self._replayed(self.ranges)) as chunks:
            for games, results in chunks:
                found += [games[i] for i in np.flatnonzero(results == result)[:wanted].tolist()]
                if len(found) >= wanted:
                    return found[:wanted]
        raise self._not_repeated()

    def decks_with(self, result: int, limit: int = 10) -> list[Deck]:
        """The first decks that ended with exactly this result, as they were dealt.

        Parameters
        ----------
        result : int
            The result to look for.
        limit : int
            The most decks to give.

        Examples
        --------
        >>> [deck] = impossible.simulate(1000, seed=1).decks_with(20, limit=1)
        >>> len(impossible.play(deck).piles)
        20
        """
        return [self.experiment.deal(game) for game in self.game_numbers(result, limit)]

    def __repr__(self) -> str:
        mean = replace(self.mean(), label="")  # the title says as much
        return f"<{self.title}: mean {self.experiment.result_name} {mean}>"

    # Release 0.1.0 told users to model their own games on one that calls these names.
    _play, _at_most, _examples, _experiment = play, at_most, decks_with, experiment

    def _with_games(
        self,
        games: range,
        workers: int | None,
        executor: Pool | None,
        progress: bool,
        checkpoint: File | None,
    ) -> Self:
        wanted = game_ranges.union([*self.ranges, games])
        record = self._record if checkpoint is None else _resumed(self._record, checkpoint, wanted)
        todo = game_ranges.without(wanted, record.ranges)
        chunks = counts_in_chunks(self.experiment, todo, workers, executor, progress)
        due = 0.0  # the first save comes at once, to find a bad path early
        try:
            with stopping_briefly(_after_stopping(checkpoint)), closing(chunks):
                for chunk, counts in chunks:
                    # One assignment, so that no interrupt can part the games from their counts.
                    record = record.plus((chunk,), counts)
                    if checkpoint is not None and time.monotonic() > due:
                        _save(record, checkpoint)
                        due = time.monotonic() + CHECKPOINT_SECONDS
        finally:
            if checkpoint is not None and record.games:
                _save(record, checkpoint)
        return type(self)(record, fingerprint_of(self.experiment))

    def _limits(self) -> tuple[float, float]:
        """A user may ask about anything from 0 to the size of the deck, whatever the rules."""
        least, greatest = self.experiment.limits
        return min(least, 0), max(greatest, len(self.deck))

    def _require_functions(self, verb: str, *fingerprints: str) -> None:
        role = self.experiment.function_role
        if self._record.lacks_functions:
            raise ValueError(
                f"cannot {verb}: a file holds only the name of its Python {role}. Call simulate "
                "with the function, the total of games, and the file as its checkpoint"
            )
        if self.experiment.functions() and fingerprint_of(self.experiment) not in fingerprints:
            raise ValueError(f"cannot {verb}: the Python {role} has changed {CHANGES}")

    def _replayed(self, ranges: Ranges) -> Generator[tuple[range, Results], None, None]:
        experiment = self.replayable()
        if experiment.in_python:
            trial = self.ranges[0][:TRIAL_GAMES]
            if not np.array_equal(experiment.results(trial), experiment.results(trial)):
                raise self._not_repeated()
        return results_in_chunks(experiment, ranges)

    def _not_repeated(self) -> ValueError:
        return ValueError(
            "cannot replay: the same deals now give other results. Code that draws random numbers "
            "or learns as it plays does not repeat itself. The run's counts still stand"
        )


def _after_stopping(checkpoint: File | None) -> str:
    if checkpoint is None:
        return (
            "The run was stopped, and its games were not kept.\n"
            'With checkpoint="run.json" it is saved as it goes, and the same call resumes it.'
        )
    return f'The run was stopped. The same call, with checkpoint="{checkpoint}", resumes it.'


def _resumed(record: Record, checkpoint: File, wanted: Ranges) -> Record:
    saved = saving.read_if_there(checkpoint)
    if saved is None:
        return record
    reason = saved.mismatch(record)
    if not reason and (extra := game_ranges.without(saved.ranges, wanted)):
        reason = f"it holds {game_ranges.text(extra)}, which were not asked for"
    if reason:
        raise ValueError(f"cannot resume from {checkpoint}: {reason}")
    if game_ranges.without(saved.ranges, record.ranges):
        return replace(record, ranges=saved.ranges, tally=saved.tally)
    return record


def _save(record: Record, path: File, overwrite: bool = False) -> None:
    saved = saving.read_if_there(path)
    if saved is not None and not overwrite:
        reason = saved.mismatch(record)
        if not reason and (lost := game_ranges.without(saved.ranges, record.ranges)):
            reason = f"it holds {game_ranges.text(lost)}, which this run lacks"
        if reason:
            without = Argument("overwrite", True)
            raise FileExistsError(
                Message(f"will not replace {path} without ", without, ": ", reason)
            )
    if saved is None or saved.ranges != record.ranges or overwrite:
        saving.write(record, path)
