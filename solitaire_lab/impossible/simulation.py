"""Many games of the Impossible Solitaire."""

from collections.abc import Mapping

from solitaire_lab import runs
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.cards.pins import Pin, Pins
from solitaire_lab.impossible.experiment import Experiment
from solitaire_lab.impossible.rules import STANDARD, Rules
from solitaire_lab.shuffle import Riffle
from solitaire_lab.stats import Estimate


class Run(runs.Run[Experiment]):
    """The result of `simulate`: how many games ended in each number of piles.

    Examples
    --------
    >>> run = impossible.simulate(10_000, seed=1)
    >>> run.games, run.win_rate().wins == int(run.counts[2])
    (10000, True)
    """

    @property
    def rules(self) -> Rules:
        """The rules that it was played by."""
        return self.experiment.rules

    @property
    def pins(self) -> dict[int, Pin]:
        """The card, suit or value pinned at each position, counted from 1."""
        return self.experiment.pinned

    @property
    def setting(self) -> str:
        """The deck in words, and any rules, pins and shuffle that are not the standard ones."""
        return self.experiment.setting

    def win_rate(self, objective: int | None = None) -> Estimate:
        """The share of games that ended with at most `objective` piles, with its 95% interval.

        Parameters
        ----------
        objective : int, optional
            By default the fewest piles that the rules allow: 2 in the standard game.

        Examples
        --------
        >>> impossible.simulate(100_000, seed=1).win_rate(5)
        2.70% (1 in 37.1), 95% interval 2.60% to 2.80%, 2,695 of 100,000 games
        """
        return self.at_most(self.rules.objective(objective))

    def examples(self, piles: int | None = None, limit: int = 10) -> list[Deck]:
        """The first decks of this run that ended with exactly `piles` piles.

        Parameters
        ----------
        piles : int, optional
            By default the fewest that the rules allow.
        limit : int
            The most decks to give.

        Examples
        --------
        >>> [deck] = impossible.simulate(10_000, seed=1).examples(limit=1)
        >>> impossible.play(deck).won()
        True
        """
        return self.decks_with(self.rules.fewest_piles if piles is None else piles, limit)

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
    shuffle: Riffle | None = None,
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
    shuffle : Riffle, optional
        Such as `riffle(3)`. By default every order is equally likely.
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
    experiment = Experiment(deck, seed, rules, shuffle=shuffle, pins=Pins(deck, pins))
    return Run.play(experiment, numbers, workers, executor, progress, checkpoint)
