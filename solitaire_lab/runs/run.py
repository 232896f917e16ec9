"""A run: which numbered games were played, and how many ended in each way."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar, cast, get_args

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray

from solitaire_lab._common import checks
from solitaire_lab._common.files import File
from solitaire_lab.cards import Deck
from solitaire_lab.cards.pins import Pin
from solitaire_lab.runs import arrays, changes, checkpoints, game_ranges, kept, saving
from solitaire_lab.runs.checkpoints import Options
from solitaire_lab.runs.experiment import Experiment, counts_of, results_in_chunks
from solitaire_lab.runs.game_ranges import Ranges, game_range
from solitaire_lab.runs.pools import Pool
from solitaire_lab.runs.record import Part, Record
from solitaire_lab.runs.refining import Goal
from solitaire_lab.shuffle import Shuffle
from solitaire_lab.stats import Estimate, Mean

NOT_REPEATED = (
    "cannot replay: the same deals now give other results, though the run's counts still stand. "
    f"The code has changed, or learns as it plays, or draws its own numbers. {changes.USE_LUCK}"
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
        options = Options(workers, executor, progress, checkpoint)
        with changes.watched(experiment) as fingerprint:
            return cls(Record(experiment, fingerprint=fingerprint))._with_games(games, options)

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
    def pins(self) -> dict[int, Pin]:
        """The card, suit or value pinned at each position, counted from 1."""
        pins = getattr(self.experiment, "pins", None)
        return dict(pins.pins) if pins else {}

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
        return Mean.of(self.counts, self.experiment.label).cut_to(*self.experiment.limits)

    def win_rate(self, objective: int | None = None) -> Estimate:
        """The share of games with a result of at most `objective`, with its 95% interval.

        By default that is the game's own: 2 piles in the standard Impossible Solitaire, and 0 in a
        game of your own.
        """
        return self.at_most(self.experiment.most_to_win(objective))

    def most_to_win(self, objective: int | None = None) -> int:
        """The largest result that `win_rate` counts as a win."""
        most = self.experiment.most_to_win(objective)
        if objective is None and self.win_rate() != self.at_most(most):  # a subclass has its own
            raise ValueError(
                checks.about("objective", f"must be given for {self.experiment.title}")
            )
        return most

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
        more = game_range(games, self.ranges[-1].stop)
        with self._unchanged("extend"):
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
        most, experiment = self.most_to_win(objective), self.experiment
        goal = Goal.of(within, most_games, experiment.in_python, experiment.batch_size is not None)
        options = Options(workers, executor, progress, checkpoint)
        if goal.is_met(self.at_most(most)):
            return self if checkpoint is None else self._with_games(range(0), options)
        later = range(self.ranges[-1].stop, game_ranges.MOST_GAMES)
        allowed = game_ranges.union([*self.ranges, later])
        record = self._record

        def play_to(games: int) -> Estimate:
            nonlocal record
            record = checkpoints.played(record, game_ranges.first(allowed, games), options)
            return Run(record).at_most(most)

        with self._unchanged("extend"), checkpoints.advice_on_stopping(checkpoint):
            record, options = checkpoints.resumed(record, allowed, options)
            goal.pursue(Run(record).at_most(most), play_to, progress)
        return type(self)(record)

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
        with changes.watched(base.experiment) as now:
            known = record.kept + more.kept if now and now == record.fingerprint else ()
            if reason := kept.change(base.experiment, known):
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

    @contextmanager
    def replaying(self) -> Iterator[E]:
        """The experiment, if its Python functions look and play as they did.

        Every replay of the run's games takes place in such a block.
        """
        with self._unchanged("replay"):
            experiment, known = self.experiment, self._record.kept
            if not known and experiment.functions() and experiment.batch_size is None:
                # A file of format 1 or 2 kept no games. See at least that some repeat.
                trial = self.ranges[0][: kept.FIRST]
                known = tuple(zip(trial, map(int, experiment.results(trial)), strict=True))
            if known and kept.disagreement(known, kept.replayed(experiment, known)):
                raise ValueError(NOT_REPEATED)
            yield experiment

    def results(self, limit: float | None = None) -> pd.Series[int]:
        """The result of each game, or of the first `limit`, by game number. They are replayed."""
        results = self._rows(None, limit, 32, np.int64)
        return pd.Series(results, self._index(len(results)), name=self.experiment.result_name)

    def game_numbers(self, result: int, limit: int = 10) -> list[int]:
        """The first `limit` games that ended with exactly this result, found by replaying."""
        # A user may ask about anything from 0 to the size of the deck, whatever the rules.
        limits = (*self.experiment.limits, 0, len(self.deck))
        least, greatest = (int(x) if np.isfinite(x) else None for x in (min(limits), max(limits)))
        result = checks.whole(self.experiment.result_name, result, least, greatest)
        wanted = min(checks.whole("limit", limit, 1), dict(self._record.tally).get(result, 0))
        if not wanted:
            return []
        found: list[int] = []
        with self.replaying() as same, closing(results_in_chunks(same, self.ranges)) as chunks:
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

    def _with_games(self, games: range, options: Options) -> Self:
        wanted = game_ranges.union([*self.ranges, games])
        record, options = checkpoints.resumed(self._record, wanted, options)
        return type(self)(checkpoints.played(record, wanted, options))

    @contextmanager
    def _unchanged(self, verb: str) -> Iterator[None]:
        """A block in which the run's Python functions may play, since they look as they did."""
        role = self.experiment.roles
        if self._record.lacks_functions:
            raise ValueError(
                f"cannot {verb}: a file holds only the name of its Python {role}. Call simulate "
                "with the function, the total of games, and the file as its checkpoint"
            )
        with changes.watched(self.experiment) as now:
            if how := changes.between(self._record.fingerprint, now):
                raise ValueError(f"cannot {verb}: the Python {role} has changed {how}")
            yield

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
        with self.replaying() as experiment:
            rows = arrays.rows(experiment, measure, game_ranges.first(self.ranges, wanted), kind)
        if counts_of(rows.reshape(wanted, -1)[:, result_column]) - Counter(
            dict(self._record.tally)
        ):
            raise ValueError(NOT_REPEATED)
        return rows

    def _index(self, games: int) -> pd.Index[Any]:
        """The numbers of the first so many games."""
        numbers = [np.arange(r.start, r.stop) for r in game_ranges.first(self.ranges, games)]
        return pd.Index(np.concatenate(numbers), name="game")
