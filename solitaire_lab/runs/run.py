"""A run: which numbered games were played, and how many ended in each way."""

from __future__ import annotations

import inspect
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar, cast, get_args

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray

from solitaire_lab._common import checks
from solitaire_lab._common.files import File
from solitaire_lab.cards import Deck
from solitaire_lab.runs import arrays, checkpoints, game_ranges, kept, saving
from solitaire_lab.runs.checkpoints import Options
from solitaire_lab.runs.experiment import Experiment, counts_of, results_in_chunks
from solitaire_lab.runs.game_ranges import Ranges, game_range
from solitaire_lab.runs.pools import Pool
from solitaire_lab.runs.record import CHANGES, Part, Record, fingerprint_of
from solitaire_lab.runs.refining import Goal
from solitaire_lab.shuffle import Shuffle
from solitaire_lab.stats import Estimate, Mean

NOT_REPEATED = (
    "cannot replay: the same deals now give other results. The code has changed, or it draws "
    "random numbers or learns as it plays. The run's counts still stand"
)

E = TypeVar("E", bound=Experiment)

_RUN_CLASSES: dict[type[Experiment], type[Run[Any]]] = {}


def load(path: File) -> Any:
    """Open a run that `run.save` or a checkpoint wrote, with this release or an earlier one.

    Nothing in the file is run as code. Of a Python function it has only the name, so such a run
    gives its counts but cannot replay its games. A file that is damaged, is not a saved run, or is
    of a newer format raises `RunFileError`.
    """
    record = saving.read(path)
    return _RUN_CLASSES.get(type(record.experiment), Run)(record)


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
        """Play the games with these numbers. Each game's `simulate` ends by calling this."""
        _RUN_CLASSES.setdefault(type(experiment), cls)
        run = cls(Record.empty(experiment))
        return run._with_games(games, Options(workers, executor, progress, checkpoint))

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
    def shuffle(self) -> Shuffle | None:
        """The riffles or the function that made its deals, or None for the uniform shuffle."""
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
        return f"{self.experiment.heading}, {self.deck.label}, {shuffle}seed {self.seed}"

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
        """The average result, with its 95% interval."""
        mean = Mean.of(self.counts, self.experiment.label)
        least, greatest = map(float, self.experiment.limits)
        return replace(mean, low=max(mean.low, least), high=min(mean.high, greatest))

    def at_most(self, result: int) -> Estimate:
        """The share of games with this result or a smaller one, whether or not it is a win."""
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
        """A new run with these games and so many more, numbered on from the last.

        The other arguments are those of `simulate`.
        """
        self._require_functions("extend", self._record.fingerprint)
        more = game_range(games, self.ranges[-1].stop)
        return self._with_games(more, Options(workers, executor, progress, checkpoint))

    def refine(
        self,
        within: float = 0.01,
        objective: int | None = None,
        *,
        most_games: float | None = None,
        workers: int | None = None,
        executor: Pool | None = None,
        progress: bool = True,
        checkpoint: File | None = None,
    ) -> Self:
        """This run, extended until its win rate is known to a stated precision.

        Parameters
        ----------
        within : float
            How close both limits of the 95% interval must be to the rate, as a share of it. With
            0.01, a rate of 0.107% is known to 0.001 percentage points or so.
        objective : int, optional
            As for `win_rate`.
        most_games : int, optional
            The total at which to stop short, with a warning. By default it is 1e10; but while
            there is no win it is 1e9, or 1e6 where Python code plays.
        workers, executor, progress, checkpoint
            As for `simulate`.

        Examples
        --------
        >>> impossible.simulate(1000, seed=1).refine(within=0.1).win_rate()
        0.103% (1 in 969), 95% interval 0.094% to 0.113%, 423 of 410,000 games
        """
        most, experiment = most_to_win(self, objective), self.experiment
        goal = Goal.of(within, most_games, experiment.in_python, experiment.batch_size is not None)
        options = Options(workers, executor, progress, checkpoint)
        if goal.is_met(self.at_most(most)):
            return self if checkpoint is None else self._with_games(range(0), options)
        self._require_functions("extend", self._record.fingerprint)
        later = range(self.ranges[-1].stop, game_ranges.MOST_GAMES)
        allowed = game_ranges.union([*self.ranges, later])
        record = checkpoints.resumed(self._record, allowed, options)

        def play_to(games: int) -> Estimate:
            nonlocal record
            record = checkpoints.played(record, game_ranges.first(allowed, games), options)
            return Run(record).at_most(most)

        with checkpoints.advice_on_stopping(checkpoint):
            goal.pursue(Run(record).at_most(most), play_to, progress)
        return type(self)(record, fingerprint_of(experiment))

    def merge(self, other: Self) -> Self:
        """Both runs as one. They must have the same seed and settings, and no game in common."""
        checks.instance("other", other, Run, "solitaire_lab.load(path)")
        if reason := self._record.mismatch(other._record):
            raise ValueError(f"cannot merge: {reason}")
        if shared := game_ranges.overlap(self.ranges, other.ranges):
            problem = f"cannot merge: both runs hold {game_ranges.text(shared)}"
            raise ValueError(f"{problem}; first_game= keeps runs apart")
        base, added = (other, self) if self._record.lacks_functions else (self, other)
        record, more = base._record, added._record
        if record.is_current and (reason := kept.change(base.experiment, record.kept + more.kept)):
            raise ValueError(f"cannot merge: {reason}")
        return replace(base, _record=record.plus(Part(more.ranges, dict(more.tally), more.kept)))

    def save(self, path: File, *, overwrite: bool = False) -> None:
        """Write the run as JSON, for `solitaire_lab.load`. The file changes whole or not at all.

        An earlier part of this run is replaced, and with `overwrite` so is another run. A file that
        is no saved run never is.
        """
        checkpoints.save(self._record, path, overwrite)

    def described(self) -> dict[str, Any]:
        """What `save` writes of the run, as JSON values."""
        return saving.described(self._record)

    def replayable(self) -> E:
        """The experiment, if its Python functions look and play as they did. Every replay asks."""
        self._require_functions("replay", self._record.fingerprint, self._fingerprint_after)
        experiment, known = self.experiment, self._record.kept
        if known and kept.disagreement(known, kept.replayed(experiment, known)):
            raise ValueError(NOT_REPEATED)
        return experiment

    def results(self, limit: float | None = None) -> pd.Series[int]:
        """The result of each game, or of the first `limit`, by game number. They are replayed."""
        results = self._rows(None, limit, 32, np.int64)
        return pd.Series(results, self._index(len(results)), name=self.experiment.result_name)

    def game_numbers(self, result: int, limit: int = 10) -> list[int]:
        """The first `limit` games that ended with exactly this result, found by replaying."""
        least, greatest = (int(x) if np.isfinite(x) else None for x in self._limits())
        result = checks.whole(self.experiment.result_name, result, least, greatest)
        wanted = min(checks.whole("limit", limit, 1), dict(self._record.tally).get(result, 0))
        if not wanted:
            return []
        found: list[int] = []
        with closing(results_in_chunks(self.replayable(), self.ranges)) as chunks:
            for games, results in chunks:
                found += [games[i] for i in np.flatnonzero(results == result)[:wanted].tolist()]
                if len(found) >= wanted:
                    return found[:wanted]
        raise ValueError(NOT_REPEATED)

    def decks_with(self, result: int, limit: int = 10) -> list[Deck]:
        """The first `limit` decks that ended with exactly this result, as they were dealt."""
        return [self.experiment.deal(game) for game in self.game_numbers(result, limit)]

    def __repr__(self) -> str:
        mean = replace(self.mean(), label="")  # the title says as much
        return f"<{self.title}: mean {self.experiment.result_name} {mean}>"

    # Release 0.1.0 told users to model their own games on one that calls these names.
    _play, _at_most, _examples, _experiment = play, at_most, decks_with, experiment

    def _with_games(self, games: range, options: Options) -> Self:
        wanted = game_ranges.union([*self.ranges, games])
        record = checkpoints.resumed(self._record, wanted, options)
        record = checkpoints.played(record, wanted, options)
        return type(self)(record, fingerprint_of(self.experiment))

    def _limits(self) -> tuple[float, float]:
        """A user may ask about anything from 0 to the size of the deck, whatever the rules."""
        least, greatest = self.experiment.limits
        return min(least, 0), max(greatest, len(self.deck))

    def _require_functions(self, verb: str, *fingerprints: str) -> None:
        role = self.experiment.roles
        if self._record.lacks_functions:
            raise ValueError(
                f"cannot {verb}: a file holds only the name of its Python {role}. Call simulate "
                "with the function, the total of games, and the file as its checkpoint"
            )
        if self.experiment.functions() and fingerprint_of(self.experiment) not in fingerprints:
            raise ValueError(f"cannot {verb}: the Python {role} has changed {CHANGES}")

    def _rows(
        self,
        measure: arrays.Measure | None,
        limit: float | None,
        bytes_a_game: int,
        kind: DTypeLike = np.int16,
        result_column: int = 0,
    ) -> NDArray[Any]:
        """What `measure` gives for all the games or the first `limit`, if it fits their counts."""
        wanted = self.games if limit is None else min(checks.whole("limit", limit, 1), self.games)
        arrays.check_room(wanted, bytes_a_game, "give a smaller limit")
        rows = arrays.rows(self.replayable(), measure, game_ranges.first(self.ranges, wanted), kind)
        if counts_of(rows.reshape(wanted, -1)[:, result_column]) - Counter(
            dict(self._record.tally)
        ):
            raise ValueError(NOT_REPEATED)
        return rows

    def _index(self, games: int) -> pd.Index[int]:
        """The numbers of the first so many games."""
        numbers = [np.arange(r.start, r.stop) for r in game_ranges.first(self.ranges, games)]
        return pd.Index(np.concatenate(numbers), name="game")


def most_to_win(run: Run[Any], objective: int | None) -> int:
    """The largest result that `run.win_rate(objective)` counts as a win. It checks `objective`."""
    experiment = run.experiment
    default = experiment.fixed_objective or experiment.default_objective
    most = default if objective is None else objective
    if hasattr(run, "win_rate"):
        takes_one = bool(inspect.signature(run.win_rate).parameters)
        rate = run.win_rate(objective) if objective is not None and takes_one else run.win_rate()
        if objective is None and rate.wins != run.at_most(most).wins:
            raise ValueError(checks.about("objective", f"must be given for {experiment.title}"))
    if objective is not None and experiment.fixed_objective is not None:
        problem = f"does not apply to {experiment.title}, which is simply won or lost"
        raise checks.FixedObjectiveError(checks.about("objective", problem))
    return checks.whole("objective", most, None)
