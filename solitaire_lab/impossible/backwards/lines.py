"""Foresight: a player who sees every card, and may mount in any order or decline."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from solitaire_lab import runs
from solitaire_lab._common import checks
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.cards.pins import Pin, Pins
from solitaire_lab.impossible.backwards import limits
from solitaire_lab.impossible.backwards.limits import LOST, UNDECIDED, WON
from solitaire_lab.impossible.experiment import Counts, Experiment
from solitaire_lab.impossible.game import Game, Step
from solitaire_lab.impossible.rules import STANDARD, Pile, Rules
from solitaire_lab.shuffle import AnyShuffle, checked_shuffle
from solitaire_lab.stats import Estimate, Mean


def winning_line(deck: Deck, *, rules: Rules = STANDARD) -> tuple[int, ...] | None:
    """Mounts that bring a deal to two piles, if they may be made in any order; or else None.

    A mount is the number `i`, from 0, of the pile that is buried: its top matches that of pile
    `i + 2`, and pile `i + 1` goes on it. A deal that wins by the usual rule gets its usual mounts.

    Examples
    --------
    >>> deck = Deck.parse("4C 5H 5S 4D 6D 5D AD", partial=True)
    >>> impossible.play(deck).won(), impossible.backwards.winning_line(deck)
    (False, (4, 2, 0, 0, 0))
    """
    from solitaire_lab.impossible.backwards._search import search  # loads numba

    matches = limits.checked(deck, rules)
    if not np.triu(matches, 2)[:-2].any(axis=1).all():
        return None  # some card matches none that could ever be its second top
    [verdict], laid = search(matches, np.arange(len(deck), dtype=np.int16)[None])
    if verdict == UNDECIDED:
        tried = f"{limits.MOST_HISTORIES:,} histories led to no win"
        raise ValueError(f"this deal has too many lines to search: {tried}")
    if verdict == LOST:
        return None
    goes_at = laid[["cover", "partner"]].tolist()
    row, line = list(range(len(deck))), []
    while len(row) > 2:
        ready = (i for i in range(len(row) - 2) if goes_at[row[i]] == (row[i + 1], row[i + 2]))
        line.append(next(ready))
        del row[line[-1]]
    return tuple(line)


def play_line(deck: Deck, line: Iterable[int], *, rules: Rules = STANDARD) -> Game:
    """The game in which these mounts are made, each as soon as its cards are dealt, and no others.

    Examples
    --------
    >>> deck = Deck.parse("4C 5H 5S 4D 6D 5D AD", partial=True)
    >>> impossible.backwards.play_line(deck, impossible.backwards.winning_line(deck))
    <Game of 7 cards, ending in 2 piles: 5♦ A♦>
    """
    limits.checked(deck, rules)
    if not isinstance(line, Iterable):
        problem = f"must be mounts, not {line!r:.80}. winning_line gives None if no line wins"
        raise TypeError(checks.about("line", problem))
    mounts = [checks.whole("each mount", i, 0) for i in line]
    piles: tuple[Pile, ...] = ()
    steps, made = [], 0
    for dealt, card in enumerate(deck, 1):
        piles, left = (*piles, (card,)), len(deck) - dealt
        steps.append(Step("deal", card, len(piles) - 1, piles, left))
        while made < len(mounts) and (i := mounts[made]) + 2 < len(piles):
            tops, made = (piles[i][-1], piles[i + 2][-1]), made + 1
            if not rules.matches(*tops):
                raise ValueError(f"mount {made} needs {tops[0]} and {tops[1]} to match")
            piles, by = rules.moved(piles, i, i + 2), rules.shared(*tops)
            steps.append(Step("mount", piles[i][-1], i, piles, left, tops, by, (i, i + 2)))
    if made < len(mounts):
        needed = mounts[made] + 3
        raise ValueError(f"mount {made + 1} needs {needed} piles, but there are {len(piles)}")
    return Game(deck, piles, tuple(steps), rules)


@dataclass(frozen=True)
class ForesightExperiment(Experiment):
    """The deals of `simulate`, each with the verdict of a search for its line."""

    name = "impossible-foresight"
    title = "the Impossible Solitaire with foresight"
    result_name = "lost"
    limits = (UNDECIDED, LOST)
    is_bound = True
    default_objective = fixed_objective = WON

    def __post_init__(self) -> None:
        super().__post_init__()
        limits.check_rules(self.rules)

    def results(self, games: range) -> Counts:
        from solitaire_lab.impossible.backwards._search import search  # loads numba

        return self.measured(lambda orders: search(self.matches, orders)[0], games)

    tally = runs.Experiment.tally  # of these results, and not the vector kernel's

    def changes(self) -> list[str]:
        return [*super().changes(), "two piles with foresight, a bound on any play"]


class ForesightRun(runs.Run[ForesightExperiment]):
    """The result of `foresight`. It saves and extends like any run.

    A deal's result is 0 if some line wins it, 1 if none does, and -1 if the search gave up.
    """

    def win_rate(self, objective: int | None = None) -> Estimate:
        """The share of deals with a line. Undecided ones count too, so that it stays a bound."""
        rate = super().win_rate(objective)
        return replace(rate, label=rate.label + self._undecided())

    def mean(self) -> Mean:
        """The share of deals that are surely lost."""
        lost = self.counts.rename({UNDECIDED: WON})
        return Mean.of(lost, self.experiment.label + self._undecided()).cut_to(WON, LOST)

    def _undecided(self) -> str:
        deals = self.at_most(UNDECIDED).wins
        return f"; {counted(deals, 'undecided deal')} counted as won" if deals else ""

    def __repr__(self) -> str:
        return f"<{self.title}: {replace(self.win_rate(), label='')}{self._undecided()}>"


def foresight(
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
    objective: int = 2,
) -> ForesightRun:
    """Search the deals of `simulate` for a winning line. No player can win more of them.

    The arguments are those of `simulate`.

    Examples
    --------
    >>> impossible.backwards.foresight(1e5, seed=1).win_rate()
    0.2...; two piles with foresight, a bound on any play
    """
    if objective != 2:
        problem = f"must be 2, not {objective!r}: foresight searches only for lines to two piles"
        raise ValueError(checks.about("objective", problem))
    numbers, seed = runs.game_range(games, first_game), runs.seed_or_new(seed, checkpoint)
    shuffle = checked_shuffle(shuffle)
    experiment = ForesightExperiment(deck, seed, rules, shuffle=shuffle, pins=Pins(deck, pins))
    return ForesightRun.play(experiment, numbers, workers, executor, progress, checkpoint)
