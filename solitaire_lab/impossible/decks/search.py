"""Looking through numbered deals for a given result, or for the longest chain reaction."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from solitaire_lab import runs
from solitaire_lab._common import checks
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.impossible.decks.pins import Pin, Pins
from solitaire_lab.impossible.game import Game
from solitaire_lab.runs.workers import in_chunks
from solitaire_lab.stats import Estimate, one_in

PILES, CHAIN = 0, 1  # what deal_kernel.play gives for each game


@dataclass(frozen=True, repr=False)
class Search:
    """What `find` found. It is false if that is nothing."""

    piles: int
    decks: tuple[Deck, ...]
    numbers: tuple[int, ...]  # without pins, `deck.shuffled(seed, number)` deals each again
    tried: int
    seed: int

    @property
    def deck(self) -> Deck:
        """The first deck found."""
        if not self.decks:
            raise LookupError(repr(self))
        return self.decks[0]

    def __bool__(self) -> bool:
        return bool(self.decks)

    def __repr__(self) -> str:
        among = f"in {self.piles} piles among {self.tried:,} tried with seed {self.seed}"
        if self.decks:
            return f"Found {counted(len(self.decks), 'deal')} ending {among}."
        bound = one_in(Estimate(0, self.tried).high)
        return (
            f"Found no deal ending {among}. There may be none; if there are, they are rarer than "
            f"{bound} (95% interval). Raise the budget, or ask for less."
        )


@dataclass(frozen=True, repr=False)
class Chain:
    """What `longest_chain` found."""

    length: int
    deck: Deck
    number: int
    tried: int
    seed: int

    def __repr__(self) -> str:
        return (
            f"The longest chain among {self.tried:,} deals with seed {self.seed} has "
            f"{self.length} mounts, in deal {self.number:,}."
        )


def find(
    piles: int = 2,
    pins: Mapping[int, Pin] | None = None,
    deck: Deck = POKER,
    seed: int | None = None,
    *,
    limit: int = 1,
    budget: float = 10_000_000,
    workers: int | None = None,
    progress: bool = True,
) -> Search:
    """The first `limit` deals that end in exactly `piles` piles, among at most `budget` deals.

    `pins` fixes a card, a suit or a value at some positions: `{1: "Q♠", 2: "Hearts", -1: 7}`.
    Position 1 is dealt first and -1 last. Pins that cannot all hold raise a ValueError at once.
    """
    fixed, seed = Pins(deck, pins), runs.seed_or_new(seed)
    piles = checks.whole("piles", piles, min(2, len(deck)), len(deck))
    limit = checks.whole("limit", limit, 1, 1_000_000)
    tried = checks.whole("budget", budget, 1, runs.MOST_GAMES)
    found: list[int] = []
    task = partial(_final_piles, fixed, seed)
    with closing(in_chunks(task, [range(tried)], workers, None, progress)) as chunks:
        for games, results in chunks:
            hits = np.flatnonzero(results == piles)[: limit - len(found)]
            found += [games[i] for i in hits.tolist()]
            if len(found) == limit:
                tried = found[-1] + 1
                break
    return Search(piles, tuple(_dealt(fixed, seed, n) for n in found), tuple(found), tried, seed)


def longest_chain(
    games: float,
    pins: Mapping[int, Pin] | None = None,
    deck: Deck = POKER,
    seed: int | None = None,
    *,
    workers: int | None = None,
    progress: bool = True,
) -> Chain:
    """The deal, the first of equals, in which one dealt card sets off the most mounts."""
    fixed, seed, numbers = Pins(deck, pins), runs.seed_or_new(seed), runs.game_range(games)
    length, number = 0, 0
    task = partial(_played, fixed, seed, CHAIN)
    with closing(in_chunks(task, [numbers], workers, None, progress)) as chunks:
        for chunk, chains in chunks:
            if chains.max() > length:
                length, number = int(chains.max()), chunk[int(chains.argmax())]
    return Chain(length, _dealt(fixed, seed, number), number, len(numbers), seed)


def chain_length(game: Game) -> int:
    """The most mounts that one dealt card sets off in a game."""
    checks.instance("game", game, Game, "impossible.play(deck)")
    stretches = groupby(step.action for step in game.steps)
    return max((len(list(steps)) for action, steps in stretches if action == "mount"), default=0)


def _final_piles(pins: Pins, seed: int, games: range) -> NDArray[np.uint8]:
    from solitaire_lab.impossible._kernels import kernel  # numba loads only when it is needed

    if not pins.pins:
        return kernel.results(pins.deck, seed, games)
    return _played(pins, seed, PILES, games)


def _played(pins: Pins, seed: int, column: int, games: range) -> NDArray[np.uint8]:
    from solitaire_lab.impossible._kernels import deal_kernel

    return deal_kernel.play(pins.deck, deal_kernel.deal(pins, seed, games))[column]


def _dealt(pins: Pins, seed: int, game: int) -> Deck:
    from solitaire_lab.impossible._kernels import deal_kernel

    if not pins.pins:
        return pins.deck.shuffled(seed, game)
    (order,) = deal_kernel.deal(pins, seed, range(game, game + 1)).tolist()
    return Deck(pins.deck[i] for i in order)
