"""The ways to play, and playing one deal with any of them."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._common import checks
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import Deck, checked_deck, labels_for
from solitaire_lab.janine import best_games
from solitaire_lab.janine.players import functions
from solitaire_lab.janine.players.index_cards import MADE_FOR_PRIMES
from solitaire_lab.janine.rules import STANDARD, Game, Move, Rules, checked_objective
from solitaire_lab.janine.solver.best import Best

Strategy = functions.Function | Best | str

# Programs index this, so a new name goes at its end.
STRATEGIES = (
    "random",
    "spare",
    "thumb",
    "table",
    "counting",
    "foresight",
    "pairs",
    "careful",
    "partners",
)
BEST = "best"  # it takes as long as `solve`, and programs pass STRATEGIES whole to `compare`


class PlayerError(RuntimeError):
    """A Python player raised an exception or made an illegal move.

    Parameters
    ----------
    message : str
        In a run, it ends with the lines that replay the game.
    game : Game
        The game as it stood when the player was asked.
    seed, number : int, optional
        In a run, its seed and the number of the game.
    reason : str, optional
        What went wrong, without the lines that replay it.
    returned : object, optional
        The illegal move, if there was one.

    Examples
    --------
    >>> try:
    ...     janine.play(Deck.poker(), lambda tops, unseen, moves: (3,))
    ... except janine.PlayerError as error:
    ...     print(error.game.tops, error.returned)
    (1, 2, 3, 4) (3,)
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


def players_for(rules: Rules) -> tuple[str, ...]:
    """Those of `STRATEGIES` that can play by these rules."""
    return tuple(name for name in STRATEGIES if rules.as_posted or name not in MADE_FOR_PRIMES)


def checked_strategy(strategy: Strategy, rules: Rules = STANDARD) -> Strategy:
    """`strategy`, if it is a player that can play by these rules. "best" becomes `Best()`."""
    if callable(strategy) or isinstance(strategy, Best):
        return strategy
    if isinstance(strategy, str) and strategy in (*players_for(rules), BEST):
        return Best() if strategy == BEST else strategy
    names = ", ".join(map(repr, (*players_for(rules), BEST)))
    if isinstance(strategy, str) and strategy in MADE_FOR_PRIMES:
        raise ValueError(
            f"the {strategy} player is made for prime sums of the cards' own values, and cannot "
            f"play {rules.name}. These can: {names}"
        )
    allowed = f" must be one of {names}, or a function of (tops, unseen, moves), not {strategy!r}"
    raise ValueError(Message(Argument("strategy"), allowed))


def is_bound(strategy: Strategy) -> bool:
    """Whether a player sees the order of the deck, so that its figures are only bounds."""
    return strategy == "foresight"


def strategy_name(strategy: Strategy, name: str | None = None) -> str:
    """What to call a player in tables and labels, if need be under another `name`."""
    if name is None and isinstance(strategy, str):
        name = strategy
    elif name is None and isinstance(strategy, Best):
        name = strategy.name
    elif name is None:
        name = str(getattr(strategy, "__name__", type(strategy).__name__))
    return f"{name} (bound)" if is_bound(strategy) else name


def play(
    deck: Deck,
    strategy: Strategy = "table",
    rules: Rules = STANDARD,
    seed: int = 0,
    game: int = 0,
    *,
    objective: int | None = None,
) -> Game:
    """Play one deck to the end.

    Parameters
    ----------
    deck : Deck
        The cards in dealing order. They are not shuffled.
    strategy : str, function or Best
        The player, as for `simulate`.
    rules : Rules
    seed, game : int
        They decide the lots of a player that chooses at random, and nothing else.
    objective : int, optional
        Where piles grow, the most piles that win. Only "best" plays differently for it.

    Returns
    -------
    Game
        The finished game. Print it to see each move.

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
    if callable(strategy):
        _, moves = played_by_function(strategy, rules, deck)
        end = _after(start, moves)
    else:
        end = _along(start, _line(strategy, rules, checked_deck(deck), seed, game, objective))
    return replace(end, player=strategy_name(strategy))


def _line(
    player: Best | str, rules: Rules, deck: Deck, seed: int, game: int, objective: int | None
) -> NDArray[np.int64]:
    values = [card.value for card in deck]
    row = np.array([values], np.int8)
    if isinstance(player, Best):
        [(_, line)] = best_games.played(player, rules, row, objective)
    else:
        from solitaire_lab.janine.players import built_in  # numba loads only when it is needed

        setting = player, rules, tuple(sorted(values))
        _, line = built_in.play_out(*setting, row, rules.piles, seed, game)
    return line


def _after(game: Game, moves: Iterable[Move]) -> Game:
    for move in moves:
        game = game.move(move)
    return game


def _along(game: Game, line: NDArray[np.int64]) -> Game:
    """Follow a line of play: for each number of cards left, a bit for each pile."""
    while game.moves:
        bits = int(line[game.cards_left])
        game = game.move(pile for pile in range(len(game.piles)) if bits >> pile & 1)
    return game


def played_by_function(
    player: functions.Function, rules: Rules, deck: Deck
) -> tuple[int, list[Move]]:
    """The result of a Python player's game and its moves, or else a `PlayerError`."""
    try:
        return functions.play_out(player, rules, [card.value for card in deck], labels_for(deck[0]))
    except functions.Mistake as mistake:
        name, cause = strategy_name(player), mistake.__cause__
        game = replace(_after(Game(deck, rules), mistake.made), player=name)
        where = f"on tops {game.tops} with {counted(game.cards_left, 'card')} left"
        if mistake.illegal:
            what = (
                f"made an illegal move {where}. It returned {mistake.returned!r:.80}, but {cause}"
            )
        else:
            what = f"failed {where}: {type(cause).__name__}: {cause}"
        raise PlayerError(f"{name} {what}", game, returned=mistake.returned) from cause
