"""Many games of Janine primes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from solitaire_lab import runs
from solitaire_lab._common import checks
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.cards.pins import Pin, Pins
from solitaire_lab.janine import best_games
from solitaire_lab.janine.players import functions
from solitaire_lab.janine.players.index_cards import IndexCard, card_facts
from solitaire_lab.janine.replaying import replay_source
from solitaire_lab.janine.rules import STANDARD, Game, Rules, checked_objective, checked_rules
from solitaire_lab.janine.solver.best import Best
from solitaire_lab.janine.strategies import (
    BEST,
    PlayerError,
    Strategy,
    checked_strategy,
    following,
    is_bound,
    play,
    played_by_function,
    strategy_name,
)
from solitaire_lab.runs.functions import MissingFunction, restored_function, saved_function
from solitaire_lab.runs.pinned import PinnedExperiment, restored_pins
from solitaire_lab.runs.workers import pieces, stop_if_cancelled
from solitaire_lab.shuffle import AnyShuffle, checked_shuffle, luck_for, names_luck
from solitaire_lab.stats import Estimate

SLICE = 8192  # games dealt at a time, so that their decks stay in the cache
BEST_BATCH = 200_000  # games that best play takes at once


@dataclass(frozen=True)
class Experiment(PinnedExperiment):
    """A player, the rules and a way to deal."""

    name = "janine"
    title = "Janine primes"

    rules: Rules
    strategy: Strategy
    objective: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        strategy = checked_strategy(self.strategy, checked_rules(self.rules, self.deck))
        object.__setattr__(self, "strategy", strategy)
        if self.objective is not None:
            object.__setattr__(self, "objective", checked_objective(self.rules, self.objective))

    @property
    def result_name(self) -> str:
        return "piles" if self.rules.grows else "cards left"

    @property
    def limits(self) -> tuple[int, int]:
        if self.rules.grows:
            return self.rules.piles, len(self.deck)
        return 0, len(self.deck) - self.rules.piles

    @property
    def default_objective(self) -> int:
        if not self.rules.grows:
            return 0
        return self.objective or max(STANDARD.piles, self.rules.piles)

    @property
    def fixed_objective(self) -> int | None:
        return None if self.rules.grows else 0

    @property
    def is_bound(self) -> bool:
        return is_bound(self.strategy)

    @property
    def player(self) -> str:
        """The player in words."""
        if self.is_bound:
            return "foresight, a bound that no honest player can beat"
        if not isinstance(self.strategy, Best):
            return f"{strategy_name(self.strategy)} player"
        words = "best play"
        if self.strategy != Best():
            words += f" in {self.strategy.precision}"
        if self.objective is not None:
            return f"{words} for at most {counted(self.objective, 'pile')}"
        return f"{words} for the least mean piles" if self.rules.grows else words

    @property
    def dealing(self) -> str:
        """The deck, and any unusual shuffle and pins, in words."""
        unusual = [how.name for how in (self.shuffle, self.pins) if how]
        return ", ".join([self.deck.label, *unusual])

    @property
    def label(self) -> str:
        return f"{self.player}, {self.rules.name}, {self.dealing}"

    @property
    def heading(self) -> str:
        pins = [self.pins.name] if self.pins else []
        return ", ".join([self.title, self.rules.name, self.player, *pins])

    def most_to_win(self, objective: int | None) -> int:
        piles = checked_objective(self.rules, self.objective if objective is None else objective)
        return piles if self.rules.grows else 0

    def saved_form(self) -> dict[str, Any]:
        """A setting that is at its default is left out, as it is in format 1."""
        form: dict[str, Any] = {"rules": saved_rules(self.rules)}
        if isinstance(player := self.strategy, IndexCard):
            form |= {"player": "index card", "card": card_facts(player)}
        elif isinstance(player, Best):
            form |= {"player": BEST} | ({} if player == Best() else {"precision": player.precision})
        else:
            form["player"] = saved_function(player)
        if self.objective is not None:
            form["objective"] = self.objective
        return form | self.saved_pins()

    @classmethod
    def from_saved_form(cls, form: dict[str, Any], **common: Any) -> Self:
        player: Strategy = restored_function(form["player"])
        if "card" in form:
            player = IndexCard(**form["card"])
        elif "precision" in form:
            player = Best(form["precision"])
        return cls(
            **common,
            rules=Rules(**form["rules"]),
            strategy=player,
            objective=form.get("objective"),
            pins=restored_pins(form, common["deck"]),
        )

    def dealt_values(self, games: range) -> NDArray[np.int8]:
        """The values of the cards, with a row for each game."""
        return self.dealt(np.array([card.value for card in self.deck], np.int8), games)

    def replay(self, game: int) -> Game:
        """One game by its number, move by move. A Python player must be as it was in the run."""
        deck = self.deal(game)
        try:
            return play(deck, self.strategy, self.rules, self.seed, game, objective=self.objective)
        except PlayerError as error:
            raise self._in_game(game, error) from error.__cause__

    @property
    def most_piles(self) -> int:
        """That a game can end with."""
        return len(self.deck) if self.rules.grows else self.rules.piles

    def results(self, games: range) -> NDArray[np.int16]:
        return np.concatenate([endings[:, 0] for endings in self._endings(games)])

    def endings(self, games: range) -> NDArray[np.int16]:
        """A row for each game: its result, its number of moves, its last tops, and zeros."""
        return np.concatenate(list(self._endings(games)))

    def _endings(self, games: range) -> Iterator[NDArray[np.int16]]:
        if callable(self.strategy):
            yield self._as_rows(self._played_in_python(self.strategy, games))
        elif isinstance(self.strategy, Best):
            decks = self.dealt_values(games)
            played = best_games.played(self.strategy, self.rules, decks, self.objective)
            yield self._as_rows(
                functions.play_out(following(line), self.rules, values)
                for (_, line), values in zip(played, decks.tolist(), strict=True)
            )
        else:
            from solitaire_lab.janine.players import built_in

            player = self.strategy, self.rules, tuple(sorted(card.value for card in self.deck))
            for some in pieces(games, SLICE):
                decks = self.dealt_values(some)
                yield built_in.endings(*player, decks, self.rules.piles, self.seed, some.start)

    def _as_rows(self, endings: Iterable[functions.Ending]) -> NDArray[np.int16]:
        rows = [
            [result, len(moves), *tops, *[0] * (self.most_piles - len(tops))]
            for result, moves, tops in endings
        ]
        return np.array(rows, np.int16)

    @property
    def batch_size(self) -> int | None:
        return BEST_BATCH if isinstance(self.strategy, Best) else None

    def batch_results(self, games: range, workers: int | None, progress: bool) -> NDArray[np.int16]:
        assert isinstance(self.strategy, Best)
        setting = self.strategy, self.rules, self.dealt_values(games), self.objective
        played = best_games.played(*setting, workers, progress)
        return np.array([result for result, _ in played], np.int16)

    def _played_in_python(
        self, player: functions.Function, games: range
    ) -> Iterator[functions.Ending]:
        lucky = names_luck(player)
        for game in games:
            stop_if_cancelled()
            luck = luck_for(self.seed, game) if lucky else None
            try:
                yield played_by_function(player, self.rules, self.deal(game), luck)
            except PlayerError as error:
                raise self._in_game(game, error) from error.__cause__

    def _in_game(self, game: int, error: PlayerError) -> PlayerError:
        source = replay_source(self.strategy, error.game, self.deck, self.seed, game)
        message = f"in game {game}, {error.reason}. To replay it:\n{source}"
        return PlayerError(message, error.game, self.seed, game, error.reason, error.returned)


def saved_rules(rules: Rules) -> dict[str, Any]:
    """As JSON values, without the settings that the post's games leave alone."""
    layout = {"sizes": list(rules.sizes), "piles": rules.piles, "grows": rules.grows}
    points = [list(pair) for pair in dict(rules.points).items()]
    others = {"sums": sorted(rules.sums or ()), "points": points}
    return layout | {name: value for name, value in others.items() if value}


class Run(runs.Run[Experiment]):
    """The result of `simulate`. Its counts are by cards left, or by piles where piles grow."""

    @property
    def rules(self) -> Rules:
        """The rules that were played."""
        return self.experiment.rules

    @property
    def strategy(self) -> Strategy:
        """The player. Of a Python player, a loaded run has only "python:" and its name."""
        player = self.experiment.strategy
        if isinstance(player, MissingFunction):
            return saved_function(player)
        return BEST if isinstance(player, Best) and player == Best() else player

    @property
    def objective(self) -> int | None:
        """The most piles that win, if `simulate` was told."""
        return self.experiment.objective

    def win_rate(self, objective: int | None = None) -> Estimate:
        """The share of games won, with its 95% interval.

        Where piles grow, `objective` is the most that win; by default, the run's own.
        """
        most = self.experiment.most_to_win(objective)
        rate = self.at_most(most)
        goal = f"at most {counted(most, 'pile')}; " if self.rules.grows else ""
        return replace(rate, label=goal + rate.label)

    def examples(self, result: int = 0, limit: int = 10) -> list[Deck]:
        """The first decks that ended with this result: cards left (0 is a win), or piles."""
        return self.decks_with(result, limit)

    def replay(self, game: int) -> Game:
        """One game by its number, move by move. A Python player must be as it was in the run."""
        with self.replaying() as experiment:
            return experiment.replay(checks.whole("game", game, 0, checks.LARGEST))

    def to_frame(self, limit: float | None = None) -> pd.DataFrame:
        """A table by game number, of all the games or the first `limit`. They are replayed.

        "result" is the cards left, or the piles where they grow. "moves" is how many moves were
        made; opening a pile is none. "last tops" is a tuple of values, as `Game.tops` is.
        """
        piles = self.experiment.most_piles
        endings = self._rows(self.experiment.endings, limit, bytes_a_game=200 + 3 * piles)
        table = pd.DataFrame(endings[:, :2], self._index(len(endings)), ["result", "moves"], int)
        # As strings of bytes, the rows lose the zeros at their ends.
        tops = endings[:, 2:].astype(np.uint8).view(f"S{piles}").ravel()
        table["last tops"] = np.fromiter(map(tuple, tops.tolist()), object, len(tops))
        return table

    def __repr__(self) -> str:
        if self.rules.grows and self.objective is None:
            result = f"mean piles {replace(self.mean(), label='')}"
        else:
            goal = f"at most {counted(self.objective, 'pile')}, " if self.objective else ""
            result = f"{goal}{replace(self.win_rate(), label='')}"
        return f"<{self.title}: {result}>"


def simulate(
    games: float,
    strategy: Strategy = "random",
    rules: Rules = STANDARD,
    deck: Deck = POKER,
    seed: int | None = None,
    workers: int | None = None,
    executor: runs.Pool | None = None,
    *,
    first_game: int = 0,
    progress: bool = True,
    checkpoint: runs.File | None = None,
    shuffle: AnyShuffle | None = None,
    pins: Mapping[int, Pin] | None = None,
    objective: int | None = None,
) -> Run:
    """Let a player play many numbered deals. Without pins, game n is `deck.shuffled(seed, n)`.

    Parameters
    ----------
    games : int
        How many. `1e6` will do.
    strategy : str, IndexCard, function or Best
        One of `STRATEGIES`; "best", which takes about as long as `solve`; or your own `IndexCard`.
        Or a function of (tops, unseen, moves) that returns one of the moves: `tops` has the values
        on the piles, and `unseen` counts the cards in the deck by value. If it names `luck`, it is
        given a `random.Random` for each game.
    rules : Rules
    deck, seed, workers, executor, first_game, progress, checkpoint, shuffle, pins
        As for `impossible.simulate`. The player does not know of the pins. A Python player, which
        may keep state between moves, has one worker by default.
    objective : int, optional
        Where piles grow, the most piles that win. "best" plays for it, or without it for the least
        mean number of piles, which only small decks allow.

    Examples
    --------
    >>> janine.simulate(1000, "careful", seed=1).win_rate().games
    1000
    >>> janine.simulate(100, lambda tops, unseen, moves: moves[-1], seed=1).games
    100
    """
    seed = runs.seed_or_new(seed, checkpoint)
    settings = rules, strategy, objective
    shuffle = checked_shuffle(shuffle)
    experiment = Experiment(deck, seed, *settings, shuffle=shuffle, pins=Pins(deck, pins))
    numbers = runs.game_range(games, first_game)
    try:
        return Run.play(experiment, numbers, workers, executor, progress, checkpoint)
    except PlayerError as error:
        raise error.with_traceback(None) from error.__cause__  # without our own frames
