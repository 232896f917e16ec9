"""Looking through numbered deals for a given result, or for the longest chain reaction."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import groupby

import numpy as np

from solitaire_lab import runs
from solitaire_lab._common import checks
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.cards.pins import Pin, Pins
from solitaire_lab.impossible.experiment import Experiment
from solitaire_lab.impossible.game import Game
from solitaire_lab.impossible.rules import STANDARD, Rules
from solitaire_lab.runs.game_ranges import MOST_GAMES
from solitaire_lab.runs.workers import in_chunks
from solitaire_lab.shuffle import AnyShuffle, checked_shuffle
from solitaire_lab.stats import Estimate, one_in

MOST_DECKS = 1_000_000


@dataclass(frozen=True, repr=False)
class Search:
    """The `decks` that `find` found among `tried` deals. It is false if there are none.

    Without pins, `deck.shuffled(seed, number, shuffle)` deals each of the `numbers` again.
    """

    piles: int
    decks: tuple[Deck, ...]
    numbers: tuple[int, ...]
    tried: int
    seed: int
    setting: str

    @property
    def deck(self) -> Deck:
        """The first deck found."""
        if not self.decks:
            raise LookupError(repr(self))
        return self.decks[0]

    def __bool__(self) -> bool:
        return bool(self.decks)

    def __repr__(self) -> str:
        source = f"with seed {self.seed} ({self.setting})"
        among = f"in {counted(self.piles, 'pile')} among {self.tried:,} tried {source}"
        if self.decks:
            return f"Found {counted(len(self.decks), 'deal')} ending {among}."
        bound = one_in(Estimate(0, self.tried).high)
        return (
            f"Found no deal ending {among}. There may be none; if there are, they are rarer than "
            f"{bound} (95% interval). Raise the budget, or ask for less."
        )


@dataclass(frozen=True, repr=False)
class Chain:
    """From `longest_chain`: in game `number`, one card of `deck` sets off `length` moves."""

    length: int
    deck: Deck
    number: int
    tried: int
    seed: int
    setting: str

    def __repr__(self) -> str:
        return (
            f"The longest chain among {counted(self.tried, 'deal')} with seed {self.seed} "
            f"({self.setting}) has {counted(self.length, 'move')}, in deal {self.number:,}."
        )


def find(
    piles: int | None = None,
    pins: Mapping[int, Pin] | None = None,
    deck: Deck = POKER,
    seed: int | None = None,
    *,
    limit: int = 1,
    budget: float = 10_000_000,
    workers: int | None = None,
    progress: bool = True,
    rules: Rules = STANDARD,
    shuffle: AnyShuffle | None = None,
) -> Search:
    """The first numbered deals that end in exactly `piles` piles.

    Parameters
    ----------
    piles : int, optional
        By default the fewest that the rules allow: 2 in the standard game.
    pins : dict, optional
        A card, a suit or a value for some positions: `{1: "Q♠", 2: "Hearts", -1: 7}`. Position 1
        is dealt first and -1 last. Pins that cannot all hold raise a ValueError at once.
    limit : int
        The number of deals wanted.
    budget : int
        The most deals to try.
    deck, seed, workers, progress, rules, shuffle
        As for `simulate`.

    Examples
    --------
    >>> deck = impossible.find(2, {1: "QH", -1: "KH"}, seed=1).deck
    >>> deck[0], deck[-1], impossible.play(deck).won()
    (Q♥, K♥, True)
    """
    seed, shuffle = runs.seed_or_new(seed), checked_shuffle(shuffle)
    experiment = Experiment(deck, seed, rules, shuffle=shuffle, pins=Pins(deck, pins))
    fewest = min(rules.fewest_piles, len(deck))
    piles = fewest if piles is None else checks.whole("piles", piles, fewest, len(deck))
    limit = checks.whole("limit", limit, 1, MOST_DECKS)
    tried = checks.whole("budget", budget, 1, MOST_GAMES)
    found: list[int] = []
    with closing(in_chunks(experiment.results, [range(tried)], workers, None, progress)) as chunks:
        for games, results in chunks:
            hits = np.flatnonzero(results == piles)[: limit - len(found)]
            found += [games[i] for i in hits.tolist()]
            if len(found) == limit:
                tried = found[-1] + 1
                break
    decks = tuple(map(experiment.deal, found))
    return Search(piles, decks, tuple(found), tried, seed, experiment.setting)


def longest_chain(
    games: float,
    pins: Mapping[int, Pin] | None = None,
    deck: Deck = POKER,
    seed: int | None = None,
    *,
    workers: int | None = None,
    progress: bool = True,
    rules: Rules = STANDARD,
    shuffle: AnyShuffle | None = None,
) -> Chain:
    """The deal, the first of equals, in which one dealt card sets off the most moves.

    The arguments are those of `simulate`.
    """
    seed, shuffle = runs.seed_or_new(seed), checked_shuffle(shuffle)
    experiment = Experiment(deck, seed, rules, shuffle=shuffle, pins=Pins(deck, pins))
    numbers = runs.game_range(games)
    length, number = 0, 0
    task = partial(experiment.measured, experiment.general.chains)
    with closing(in_chunks(task, [numbers], workers, None, progress)) as chunks:
        for chunk, chains in chunks:
            if chains.max() > length:
                length, number = int(chains.max()), chunk[int(chains.argmax())]
    return Chain(length, experiment.deal(number), number, len(numbers), seed, experiment.setting)


def chain_length(game: Game) -> int:
    """The most moves that one dealt card sets off in a game from `play`."""
    checks.instance("game", game, Game, "impossible.play(deck)")
    stretches = groupby(game.steps, key=lambda step: step.matched is not None)
    return max((len(list(steps)) for are_moves, steps in stretches if are_moves), default=0)
