"""An experiment: everything that fixes the result of each numbered game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._common import checks
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab.cards import Deck, checked_deck
from solitaire_lab.runs import workers as spreading
from solitaire_lab.runs.functions import MissingFunction, restored_function, saved_function
from solitaire_lab.runs.pools import Pool
from solitaire_lab.shuffle import OwnShuffle, Shuffle, checked_shuffle

Results = NDArray[np.integer[Any]]

TRIAL_DEALS = 5  # made twice, to see that a user's shuffle repeats itself
CHUNK = 1 << 16  # games at most whose results or rows are held by one task

KINDS: dict[str, type[Experiment]] = {}  # by name. A file can name only what Python has defined.


@dataclass(frozen=True)
class Experiment(ABC):
    """Everything that fixes the result of each numbered game. It travels to the workers.

    A game subclasses this as a frozen dataclass with its settings as fields, and writes `results`.
    The rest has defaults.
    """

    name: ClassVar[str]  # in files; by default, that of the class
    title: ClassVar[str]  # in sentences, such as "the Impossible Solitaire"
    function_role: ClassVar[str] = "player"  # what a Python function among its settings is

    deck: Deck
    seed: int
    shuffle: Shuffle | None = field(default=None, kw_only=True)  # None is the uniform shuffle

    def __init_subclass__(cls) -> None:
        # Neither is inherited, or a game's relative would be saved as the game itself.
        cls.name = vars(cls).get("name", f"{cls.__module__}.{cls.__qualname__}")
        cls.title = vars(cls).get("title", cls.name)
        KINDS[cls.name] = cls

    def __post_init__(self) -> None:
        checked_deck(self.deck)
        object.__setattr__(self, "shuffle", checked_shuffle(self.shuffle))
        if self.own_shuffle and not isinstance(self.own_shuffle, MissingFunction):
            for game in range(TRIAL_DEALS):
                if Experiment.deal(self, game) != Experiment.deal(self, game):
                    raise ValueError(
                        f"the shuffle {self.shuffle!r} gave two decks for one deal: it must draw "
                        "from its `luck` alone, and not from `random` or NumPy"
                    )

    @abstractmethod
    def results(self, games: range) -> Results:
        """The result of each game: a whole number within `limits`. Smaller is better."""

    def tally(self, games: range) -> NDArray[np.int64] | Mapping[int, int]:
        """Games by result. A kernel that counts as it plays gives an array, from result 0 on."""
        return counts_of(self.results(games))

    def total(self, games: range) -> Counter[int]:
        """`tally` in little memory, however many games a task holds."""
        total: Counter[int] = Counter()
        for piece in spreading.pieces(games):
            tally = self.tally(piece)
            total.update(tally if isinstance(tally, Mapping) else dict(enumerate(tally.tolist())))
        return +total

    def deal(self, game: int) -> Deck:
        """The cards of the game with this number."""
        return self.deck.shuffled(self.seed, game, shuffle=self.shuffle)

    @property
    def result_name(self) -> str:
        """What a game's result counts."""
        return "piles"

    @property
    def limits(self) -> tuple[float, float]:
        """The least and the greatest result that there could be."""
        return 0, len(self.deck)

    @property
    def is_bound(self) -> bool:
        """Whether its figures only bound those of honest play."""
        return False

    @property
    def default_objective(self) -> int:
        """The largest result that wins, unless the user says otherwise."""
        return 0

    @property
    def fixed_objective(self) -> int | None:
        """The largest result that wins, where the user has no say."""
        return None

    def most_to_win(self, objective: int | None) -> int:
        """The largest result that wins, for an objective as the user gave it. That is checked."""
        if objective is None:
            return self.fixed_objective or self.default_objective
        if self.fixed_objective is not None:
            problem = f"does not apply to {self.title}, which is simply won or lost"
            raise checks.FixedObjectiveError(checks.about("objective", problem))
        return checks.whole("objective", objective, None)

    @property
    def label(self) -> str:
        """What a reader must know about any figure from this experiment."""
        return ""

    @property
    def heading(self) -> str:
        """The game and its own settings, to stand before the deck and the seed in a title."""
        return ", ".join(filter(None, [self.title.removeprefix("the "), self.label]))

    def settings(self) -> dict[str, Any]:
        """The fields that a subclass has added."""
        common = {field.name for field in fields(Experiment)}
        return {f.name: getattr(self, f.name) for f in fields(self) if f.name not in common}

    def saved_form(self) -> dict[str, Any]:
        """The settings as JSON values. Runs are compared by this, so equal ones must agree."""
        return {
            name: saved_function(value) if callable(value) else value
            for name, value in self.settings().items()
        }

    @classmethod
    def from_saved_form(cls, form: dict[str, Any], **common: Any) -> Self:
        """The reverse of `saved_form`. `common` holds the deck, the seed and the shuffle."""
        return cls(**common, **{name: _restored(value) for name, value in form.items()})

    @property
    def own_shuffle(self) -> Callable[..., Any] | None:
        """The user's function that shuffles, if one does."""
        return self.shuffle.function if isinstance(self.shuffle, OwnShuffle) else None

    def functions(self) -> tuple[Callable[..., Any], ...]:
        """The Python functions that play or shuffle. A run watches them for changes."""
        return tuple(filter(callable, [*self.settings().values(), self.own_shuffle]))

    @property
    def roles(self) -> str:
        """What those functions are, such as "player or shuffle"."""
        if self.own_shuffle is None:
            return self.function_role
        return f"{self.function_role} or shuffle" if len(self.functions()) > 1 else "shuffle"

    @property
    def in_python(self) -> bool:
        """Whether Python code plays. It gains nothing from threads, and may keep state."""
        return bool(self.functions())

    @property
    def batch_size(self) -> int | None:
        """The games to take at once, where one long computation serves many. Usually None."""
        return None

    def batch_results(self, games: range, workers: int | None, progress: bool) -> Results:
        """`results` for a batch. It runs in the caller's thread and spreads its own work."""
        return self.results(games)


def _restored(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_restored, value))
    return restored_function(value) if isinstance(value, str) else value


def counts_of(results: Results) -> Counter[int]:
    """Games by result. Results that lie close together are counted with no sorting."""
    results = np.asarray(results)
    if results.size and np.can_cast(results.dtype, np.intp):
        least = int(results.min())
        if int(results.max()) - least <= np.iinfo(np.int8).max:
            return +Counter(dict(enumerate(np.bincount(results - least).tolist(), least)))
    distinct, games = np.unique(results, return_counts=True)
    return Counter(dict(zip(distinct.tolist(), games.tolist(), strict=True)))


def results_in_chunks(
    experiment: Experiment,
    ranges: Iterable[range],
    workers: int | None = None,
    executor: Pool | None = None,
    progress: bool = True,
    measure: Callable[[range], Results] | None = None,
) -> Generator[tuple[range, Results], None, None]:
    """Yield (games, their results) for consecutive chunks, in order; or what `measure` gives."""
    if (size := experiment.batch_size) is None:
        workers = threads_for(experiment.in_python, workers, executor)
        task = measure or experiment.results
        yield from spreading.in_chunks(task, ranges, workers, executor, progress, CHUNK)
        return
    if executor is not None:
        problem = f" cannot be used with {experiment.heading}: one computation serves all its games"
        raise ValueError(Message(Argument("executor"), problem))
    for games in ranges:
        for batch in spreading.pieces(games, size):
            yield (
                batch,
                measure(batch) if measure else experiment.batch_results(batch, workers, progress),
            )


def threads_for(in_python: bool, workers: int | None, executor: Pool | None) -> int | None:
    """Python code gets one thread, unless the user says otherwise."""
    return 1 if in_python and workers is None and executor is None else workers
