"""The article's five-to-two construction of winning decks, as described and with backtracking."""

from contextlib import closing
from dataclasses import dataclass
from functools import partial

import numpy as np

from solitaire_lab import runs
from solitaire_lab._common import checks
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.impossible.decks.designs import checked_grid
from solitaire_lab.impossible.decks.search import MOST_DECKS
from solitaire_lab.impossible.experiment import Experiment
from solitaire_lab.runs.game_ranges import MOST_GAMES
from solitaire_lab.runs.workers import in_chunks


@dataclass(frozen=True, repr=False)
class Construction:
    """The `decks` that `five_to_two` built in so many `attempts`, and their `wins` when played."""

    decks: tuple[Deck, ...]
    attempts: int
    wins: int
    seed: int
    setting: str

    @property
    def discarded(self) -> int:
        """The attempts that ran out of matching cards."""
        return self.attempts - len(self.decks)

    def __repr__(self) -> str:
        return (
            f"<Five to two, {self.setting}, seed {self.seed}: {len(self.decks):,} built, "
            f"{self.wins:,} won, {self.discarded:,} of {self.attempts:,} attempts discarded>"
        )


def five_to_two(
    count: float = 1,
    deck: Deck = POKER,
    seed: int | None = None,
    *,
    backtrack: bool = False,
    budget: float = 1e9,
    workers: int | None = None,
    progress: bool = True,
) -> Construction:
    """Build `count` winning decks, or as many as `budget` attempts give.

    With cards 1 and 2 on the table, draw at random a card 3 that does not match 1, a card 4 that
    matches 1 but not 2, and a card 5 that matches 3 and 2. The five fold to two; repeat. Where no
    card fits, the attempt is discarded, or with `backtrack=True` earlier cards are drawn again.
    Few winning decks have this form; `backwards.winning_decks` can build them all.

    Parameters
    ----------
    count : int
        The number of decks wanted.
    deck : Deck
        One with the same three or more values in each of four suits.
    backtrack : bool
        Whether to take cards back, so that no attempt is discarded.
    budget : int
        The most attempts to make.
    seed, workers, progress
        As for `simulate`.

    Examples
    --------
    >>> impossible.five_to_two(10, seed=1, backtrack=True)
    <Five to two, poker deck, seed 1: 10 built, 10 won, 0 of 10 attempts discarded>
    """
    from solitaire_lab.impossible._kernels.five_to_two import build  # loads numba

    cards, seed = tuple(checked_grid(deck)), runs.seed_or_new(seed)
    standard = Experiment(deck, seed)
    count = checks.whole("count", count, 1, MOST_DECKS)
    attempts = checks.whole("budget", budget, 1, MOST_GAMES)
    if backtrack:
        attempts = min(attempts, count)
    decks: list[Deck] = []
    wins = 0
    task = partial(build, standard.matches, seed, backtrack)
    with closing(in_chunks(task, [range(attempts)], workers, None, progress)) as chunks:
        for chunk, (finished, orders) in chunks:
            orders = orders[: count - len(decks)]
            wins += int(np.sum(standard.general.piles(orders) == 2))
            decks += [Deck(map(cards.__getitem__, order)) for order in orders.tolist()]
            if len(decks) == count:
                attempts = chunk[finished[len(orders) - 1]] + 1
                break
    return Construction(tuple(decks), attempts, wins, seed, standard.setting)
