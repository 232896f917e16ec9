"""The ways to play, and playing one deal with any of them."""

import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from random import Random

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._common import checks
from solitaire_lab._common.messages import name_of
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import Deck, checked_deck, labels_for
from solitaire_lab.janine import best_games
from solitaire_lab.janine.players import functions
from solitaire_lab.janine.players.index_cards import MADE_FOR_PRIMES, IndexCard
from solitaire_lab.janine.rules import STANDARD, Game, Move, Rules, checked_objective
from solitaire_lab.janine.solver.best import Best
from solitaire_lab.shuffle import luck_for, names_luck

Strategy = functions.Function | IndexCard | Best | str

STRATEGIES = (
    "random",
    "spare",
    "pairs",
    "careful",
    "thumb",
    "partners",
    "table",
    "counting",
    "foresight",
)
BEST = "best"  # it takes as long as `solve`, and programs pass STRATEGIES whole to `compare`


class PlayerError(RuntimeError):
    """A Python player raised an exception or made an illegal move.

    `game` is the game as it stood, and `returned` the illegal move, if there was one. In a run,
    `seed` and `number` name the deal, and the message is the `reason` and two lines that replay it.
    """

    def __init__(
        self,
        message: str,
        game: Game,
        seed: int | None = None,
        number: int | None = None,
        reason: str | None = None,
        returned: object = None,
    ) -> None:
        super().__init__(message)
        self.game, self.seed, self.number = game, seed, number
        self.reason, self.returned = reason or message, returned

    def __reduce__(self) -> tuple[object, ...]:
        # It may have to leave a worker, and what a player returned may not pickle.
        plain = isinstance(self.returned, int | tuple | list | set | str)
        facts = self.game, self.seed, self.number, self.reason, self.returned if plain else None
        return type(self), (str(self), *facts)

    def _render_traceback_(self) -> list[str]:
        """What IPython shows: the player's own lines, if it raised, and then the message."""
        own = traceback.format_tb(self.__cause__.__traceback__) if self.__cause__ else []
        return [*map(str.rstrip, own), f"PlayerError: {self}"]


def players_for(rules: Rules) -> tuple[str, ...]:
    """Those of `STRATEGIES` that can play by these rules."""
    return tuple(name for name in STRATEGIES if rules.as_posted or name not in MADE_FOR_PRIMES)


def checked_strategy(strategy: Strategy, rules: Rules = STANDARD) -> Strategy:
    """`strategy`, if it is a player that can play by these rules. "best" becomes `Best()`."""
    if callable(strategy) or isinstance(strategy, IndexCard | Best):
        return strategy
    if isinstance(strategy, str) and strategy in (*players_for(rules), BEST):
        return Best() if strategy == BEST else strategy
    names = ", ".join(map(repr, (*players_for(rules), BEST)))
    if isinstance(strategy, str) and strategy in MADE_FOR_PRIMES:
        raise ValueError(
            f"the {strategy} player is made for prime sums of the cards' own values, and cannot "
            f"play {rules.name}. These can: {names}"
        )
    allowed = f"one of {names}, an IndexCard, or a function of (tops, unseen, moves)"
    raise ValueError(checks.about("strategy", f"must be {allowed}, not {strategy!r:.80}"))


def is_bound(strategy: Strategy) -> bool:
    """Whether a player sees the order of the deck, so that its figures are only bounds."""
    return strategy == "foresight"


def strategy_name(strategy: Strategy, name: str | None = None) -> str:
    """What to call a player in tables and labels, if need be under another `name`."""
    if name is None and isinstance(strategy, IndexCard | Best):
        name = strategy.name
    elif name is None:
        name = strategy if isinstance(strategy, str) else name_of(strategy)
    return f"{name} (bound)" if is_bound(strategy) else name


def play(
    deck: Deck,
    strategy: Strategy = "table",
    rules: Rules = STANDARD,
    seed: int = 0,
    game: int = 0,
    *,
    objective: int | None = None,
    progress: bool | Callable[[float], object] = True,
) -> Game:
    """Play one deck to the end, and give the game. Print it to see each move.

    Parameters
    ----------
    deck : Deck
        The cards in dealing order. They are not shuffled.
    strategy : str, IndexCard, function or Best
        The player, as for `simulate`.
    rules : Rules
    seed, game : int
        They fix the choices of a player that chooses at random or names `luck`, and nothing else.
    objective : int, optional
        Where piles grow, the most piles that win. Only "best" plays differently for it.
    progress : bool or function
        Whether "best" shows a bar while it solves. A function is told the share that is done
        instead, and may raise an exception to cancel.

    Examples
    --------
    >>> janine.play(Deck.poker().shuffled(1), "pairs")
    <Janine primes, standard, ...>
    """
    start = Game(deck, rules)
    strategy = checked_strategy(strategy, rules)
    seed = checks.whole("seed", seed, 0, checks.LARGEST)
    game = checks.whole("game", game, 0, checks.LARGEST)
    if objective is not None:
        objective = checked_objective(rules, objective)
    values = [card.value for card in (deck if callable(strategy) else checked_deck(deck))]
    row = np.array([values], np.int8)
    if callable(strategy):
        player = strategy
    elif isinstance(strategy, Best):
        with best_games.reported_to(progress) as bar:
            [(_, line)] = best_games.played(strategy, rules, row, objective, progress=bar)
        player = following(line)
    else:
        from solitaire_lab.janine.players import built_in  # numba loads only when it is needed

        setting = strategy, rules, tuple(sorted(values))
        player = following(built_in.play_out(*setting, row, rules.piles, seed, game)[1])
    try:
        luck = luck_for(seed, game) if names_luck(player) else None
        moves = played_by_function(player, rules, deck, luck).moves
    except PlayerError as error:
        raise error.with_traceback(None) from error.__cause__  # without our own frames
    return replace(reduce(Game.move, moves, start), player=strategy_name(strategy))


def following(line: NDArray[np.int64]) -> functions.Function:
    """The player that follows a line of play: by cards left, a bit for each pile."""

    def follow(tops: tuple[int, ...], unseen: Counter[int], moves: list[Move]) -> Move:
        bits = int(line[unseen.total()])
        return tuple(pile for pile in range(len(tops)) if bits >> pile & 1)

    return follow


def played_by_function(
    player: functions.Function, rules: Rules, deck: Deck, luck: Random | None
) -> functions.Ending:
    """How a Python player's game went, or else a `PlayerError`."""
    choose = partial(player, luck=luck) if luck else player
    try:
        return functions.play_out(choose, rules, [card.value for card in deck], labels_for(deck[0]))
    except functions.Mistake as mistake:
        name, cause = strategy_name(player), mistake.__cause__
        if cause and (frames := cause.__traceback__):  # keep only the player's own
            cause.__traceback__ = None if mistake.illegal else frames.tb_next
        game = replace(reduce(Game.move, mistake.made, Game(deck, rules)), player=name)
        where = f"on tops {game.tops} with {counted(game.cards_left, 'card')} left"
        if mistake.illegal and mistake.returned is None:
            what = f"returned nothing {where}: it needs a `return` of one of its moves"
        elif mistake.illegal:
            what = (
                f"made an illegal move {where}. It returned {mistake.returned!r:.80}, but {cause}"
            )
        else:
            what = f"failed {where}: {type(cause).__name__}: {cause}"
        raise PlayerError(f"{name} {what}", game, returned=mistake.returned) from cause
