"""Many games of the Impossible Solitaire."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from solitaire_lab import runs
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.cards.pins import Pin, Pins
from solitaire_lab.impossible.experiment import Experiment
from solitaire_lab.impossible.rules import STANDARD, Rules
from solitaire_lab.shuffle import AnyShuffle, checked_shuffle

FACTS = ["piles", "highest", "longest cascade", "biggest pile"]


class Run(runs.Run[Experiment]):
    """The result of `simulate`: how many games ended in each number of piles."""

    @property
    def rules(self) -> Rules:
        """The rules that it was played by."""
        return self.experiment.rules

    @property
    def setting(self) -> str:
        """The deck in words, and any rules, pins and shuffle that are not the standard ones."""
        return self.experiment.setting

    def examples(self, piles: int | None = None, limit: int = 10) -> list[Deck]:
        """The first `limit` decks that ended in exactly `piles` piles; by default, the fewest."""
        return self.decks_with(self.rules.fewest_piles if piles is None else piles, limit)

    def walks(self, limit: float | None = None) -> NDArray[np.int16]:
        """The piles after each card and its cascade, by [game, card].

        All the games are replayed, or the first `limit`.
        """
        return self._rows(self.experiment.walks, limit, 2 * len(self.deck), result_column=-1)

    def to_frame(self, limit: float | None = None) -> pd.DataFrame:
        """A table by game number, of all the games or the first `limit`. They are replayed.

        "piles" is the result, and "highest" the most piles after any card and its cascade.
        "longest cascade" is the most moves that one card set off, and "biggest pile" the most
        cards in one pile at the end.
        """
        facts = self._rows(self.experiment.facts, limit, bytes_a_game=64)
        return pd.DataFrame(facts, self._index(len(facts)), FACTS, dtype=np.int64)

    def __repr__(self) -> str:
        return f"<{self.title}: {self.experiment.headline(self.win_rate())}>"


def simulate(
    games: float,
    deck: Deck = POKER,
    seed: int | None = None,
    workers: int | None = None,
    executor: runs.Pool | None = None,
    *,
    first_game: int = 0,
    progress: bool = True,
    checkpoint: runs.File | None = None,
    rules: Rules = STANDARD,
    shuffle: AnyShuffle | None = None,
    pins: Mapping[int, Pin] | None = None,
) -> Run:
    """Play many numbered games. Without pins, game n is `deck.shuffled(seed, n, shuffle)`.

    Parameters
    ----------
    games : int
        How many. `1e6` will do.
    deck : Deck
        Any deck of up to four packs.
    seed : int, optional
        Without one, a seed is drawn and kept as `run.seed`.
    workers : int, optional
        By default, all cores. The counts depend neither on this nor on the executor.
    executor : Executor or Dask client, optional
        Where to play, if not in this process.
    first_game : int
        The number of the first game.
    progress : bool
        Whether a long run shows a bar.
    checkpoint : str or path, optional
        A file to which the run is saved every few seconds. The same call resumes it.
    rules : Rules
        The standard game, or a relative.
    shuffle : Riffle or function, optional
        Such as `riffle(3)`, or a function of `(cards, luck)` that returns the cards and draws
        from `luck.random()`. By default every order is equally likely.
    pins : dict, optional
        A card, a suit or a value for some positions, as for `find`.

    Examples
    --------
    >>> impossible.simulate(1e6, seed=1)
    <Impossible Solitaire, poker deck, seed 1: 0.107% (1 in 939), 95% interval ...>
    >>> impossible.simulate(1e5, seed=1, rules=impossible.Rules("colour")).win_rate()
    25.7% (1 in 3.89), 95% interval ...; colour, distance 2, mount
    """
    numbers = runs.game_range(games, first_game)
    seed = runs.seed_or_new(seed, checkpoint)
    shuffle = checked_shuffle(shuffle)
    experiment = Experiment(deck, seed, rules, shuffle=shuffle, pins=Pins(deck, pins))
    return Run.play(experiment, numbers, workers, executor, progress, checkpoint)
