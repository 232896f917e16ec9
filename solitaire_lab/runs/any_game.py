"""A run of any game that can be written as a function: of a deck, or compiled, of two arrays."""

import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._common import checks
from solitaire_lab._common.files import File
from solitaire_lab._common.messages import name_of
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.cards.pins import Pin, Pins
from solitaire_lab.runs.arrays import card_codes
from solitaire_lab.runs.checkpoints import seed_or_new
from solitaire_lab.runs.game_ranges import game_range
from solitaire_lab.runs.pinned import PinnedExperiment
from solitaire_lab.runs.pools import Pool
from solitaire_lab.runs.run import Run
from solitaire_lab.runs.workers import pieces, stop_if_cancelled
from solitaire_lab.shuffle import AnyShuffle, checked_shuffle, luck_for, names_luck

if TYPE_CHECKING:
    from solitaire_lab._compiled.own_game import OwnGame

RESULTS = np.iinfo(np.int64)
SLICE = 4096  # deals that a compiled game is handed at once, so that they stay in the cache


@dataclass(frozen=True)
class FunctionExperiment(PinnedExperiment):
    """A function's result for each numbered deal."""

    name = "function"
    title = "a Python function"
    function_role = "function"

    function: Callable[..., int]

    def __post_init__(self) -> None:
        super().__post_init__()
        _ = self._compiled  # a faulty function fails here, and not later on a worker

    @cached_property
    def _compiled(self) -> "OwnGame | None":
        if not hasattr(self.function, "py_func"):  # as what numba.njit returns has
            return None
        from solitaire_lab._compiled.own_game import OwnGame

        return OwnGame.of(self.function)

    @property
    def in_python(self) -> bool:
        return self._compiled is None or self.own_shuffle is not None

    @property
    def result_name(self) -> str:
        return "result"

    @property
    def limits(self) -> tuple[float, float]:
        return -math.inf, math.inf

    @property
    def heading(self) -> str:
        return f"{self._name} ({self.pins.name})" if self.pins else self._name

    @property
    def _name(self) -> str:
        return name_of(self.function).strip("<>")

    def results(self, games: range) -> NDArray[np.int64]:
        if self._compiled is None:
            lucky = names_luck(self.function)
            return np.array([self._result(game, lucky) for game in games], np.int64)
        codes, parts = card_codes(self.deck), []
        for some in pieces(games, SLICE):
            parts.append(self._compiled.results(self.dealt(codes, some), self.seed, some))
        results = np.concatenate(parts)
        if results.dtype != np.int64:  # such as floats, which may or may not be whole
            for result in np.unique(results).tolist():
                self._checked(result)
        return results.astype(np.int64, copy=False)

    def _result(self, game: int, lucky: bool) -> int:
        stop_if_cancelled()
        deck, luck = self.deal(game), {"luck": luck_for(self.seed, game)} if lucky else {}
        try:
            return self._checked(self.function(deck, **luck))
        except Exception as error:
            if isinstance(error, TypeError) and _takes_arrays(self.function):
                error.add_note(
                    "A game of (values, suits) needs @numba.njit above it. An argument for random "
                    "numbers must be called luck."
                )
                raise
            name = self._name if name_of(self.function).isidentifier() else "your_function"
            rest = f", luck=luck_for({self.seed}, {game})" if lucky else ""
            call = f"{name}({self._source(game)}{rest})"
            error.add_note(f"This was in game {game}. To replay it: {call}")
            raise

    def _source(self, game: int) -> str:
        """Python for the deck of this game."""
        if self.pins or self.own_shuffle:
            return f"Deck.parse({self.deal(game).to_text()!r})"
        shuffle = "" if self.shuffle is None else f", shuffle={self.shuffle!r}"
        return f"deck.shuffled({self.seed}, {game}{shuffle})"

    def _checked(self, result: object) -> int:
        if isinstance(result, bool | np.bool_):  # True would count as 1, and so as the loss
            raise ValueError(
                f"{self._name} returned {result}, but a result is a whole number and smaller is "
                "better: return 0 for a win and 1 for a loss"
            )
        if result is None:
            raise ValueError(f"{self._name} returned nothing: it needs a `return` on every path")
        number = checks.whole(f"the result of {self._name}", result, None)
        if not RESULTS.min <= number <= RESULTS.max:
            raise ValueError(f"the result of {self._name} must fit in 64 bits, not {number}")
        return number


def _takes_arrays(function: object) -> bool:
    return inspect.isfunction(function) and (
        function.__code__.co_argcount - len(function.__defaults__ or ()) == 2 + names_luck(function)
    )


class FunctionRun(Run[FunctionExperiment]):
    """The result of `solitaire_lab.simulate`: how many games ended with each result."""

    def examples(self, result: int = 0, limit: int = 10) -> list[Deck]:
        """The first `limit` decks of this run that ended with exactly this result."""
        return self.decks_with(result, limit)


def simulate(
    function: Callable[..., int],
    games: float,
    deck: Deck = POKER,
    seed: int | None = None,
    workers: int | None = None,
    executor: Pool | None = None,
    *,
    shuffle: AnyShuffle | None = None,
    pins: Mapping[int, Pin] | None = None,
    first_game: int = 0,
    progress: bool = True,
    checkpoint: File | None = None,
) -> FunctionRun:
    """Play a game of your own on numbered deals, and count its results.

    Parameters
    ----------
    function : callable
        Takes a shuffled `Deck` and returns a whole number. Smaller is better: a win is a result
        of at most the objective. A function compiled by `numba.njit` is far faster. It takes
        two arrays instead, the deal's values and its suits, as `deals` numbers them. A
        function that names `luck` is also given that: a `random.Random` for this game alone.
    workers : int, optional
        Threads. By default a compiled game has all cores; Python gains nothing from more than one.
    games, deck, seed, executor, shuffle, pins, first_game, progress, checkpoint
        As for `impossible.simulate`. Without pins, game n is played with `deck.shuffled(seed, n)`.

    Examples
    --------
    >>> from solitaire_lab import simulate
    >>> def cards_before_an_ace(deck):
    ...     return [card.value for card in deck].index(1)
    >>> run = simulate(cards_before_an_ace, 2000, seed=1)
    >>> run.mean().low < 48 / 5 < run.mean().high
    True
    """
    if not callable(function):
        raise TypeError(
            "simulate takes a function from a Deck to a whole number, and then the games; "
            f"not {function!r:.80}. For the built-in games use impossible.simulate and "
            "janine.simulate"
        )
    numbers = game_range(games, first_game)
    seed = seed_or_new(seed, checkpoint)
    shuffle = checked_shuffle(shuffle)
    experiment = FunctionExperiment(deck, seed, function, shuffle=shuffle, pins=Pins(deck, pins))
    return FunctionRun.play(experiment, numbers, workers, executor, progress, checkpoint)
