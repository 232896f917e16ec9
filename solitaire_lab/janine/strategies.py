"""The ways to play, and playing one deal with any of them."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from solitaire_lab._common import checks
from solitaire_lab.cards import Deck, checked_deck
from solitaire_lab.janine.rules import STANDARD, Game, IllegalMove, Move, Rules

# A function of the tops, the counts of unseen values and the legal moves, or a built-in name.
Strategy = Callable[[tuple[int, ...], Counter[int], list[Move]], Move] | str

STRATEGIES = ("random", "spare", "thumb", "table", "counting", "foresight")


class IndexCard(NamedTuple):
    """The points of a rule of thumb. `studies/thumb.py` searches for the best."""

    covered: tuple[int, ...]  # for each card covered, ace to king
    spare: int  # for each spare move left, up to two
    twins: int  # if two uncovered tops are equal
    evens: int  # if no uncovered top is odd


CARD = IndexCard((-3, 3, -2, 4, -3, 5, -4, 4, -1, 4, -3, 5, -2), spare=2, twins=-2, evens=-1)


def thumb(tops: tuple[int, ...], unseen: Counter[int], moves: list[Move]) -> Move:
    """The `thumb` player in plain Python: finish if you can, or else take the most points."""

    def points(move: Move) -> tuple[bool, int]:
        left = unseen.total() - len(move)
        kept = [top for pile, top in enumerate(tops) if pile not in move]
        spares = sum(len(other) <= left and not set(other) & set(move) for other in moves)
        return left == 0, (
            sum(CARD.covered[tops[pile] - 1] for pile in move)
            + CARD.spare * min(spares, 2)
            + CARD.twins * (len(set(kept)) < len(kept))
            + CARD.evens * all(top % 2 == 0 for top in kept)
        )

    return max(moves, key=points)


class PlayerError(RuntimeError):
    """A Python player raised an exception or made an illegal move.

    `game` is the game as it stood. In a run, its deck is `deck.shuffled(seed, number)`.
    """

    def __init__(
        self, message: str, game: Game, seed: int | None = None, number: int | None = None
    ) -> None:
        super().__init__(message, game, seed, number)  # all of them, so that it pickles
        self.game, self.seed, self.number = game, seed, number

    def __str__(self) -> str:
        return str(self.args[0])


def checked_strategy(strategy: Strategy) -> Strategy:
    if callable(strategy) or (isinstance(strategy, str) and strategy in STRATEGIES):
        return strategy
    raise ValueError(
        f"strategy must be one of {', '.join(map(repr, STRATEGIES))}, "
        f"or a function of (tops, unseen, moves), not {strategy!r}"
    )


def strategy_name(strategy: Strategy) -> str:
    """What to call a player in tables and labels."""
    if isinstance(strategy, str):
        return "foresight (bound)" if strategy == "foresight" else strategy
    return str(getattr(strategy, "__name__", type(strategy).__name__))


def play(
    deck: Deck, strategy: Strategy = "table", rules: Rules = STANDARD, seed: int = 0, game: int = 0
) -> Game:
    """Play a deck in the order given, to the end.

    `seed` and `game` drive only the random choices of `random` and `spare`.
    """
    state, strategy = Game(deck, rules), checked_strategy(strategy)
    seed = checks.whole("seed", seed, 0, checks.LARGEST)
    game = checks.whole("game", game, 0, checks.LARGEST)
    if isinstance(strategy, str):
        from solitaire_lab.janine.players import (
            built_in as players,  # numba loads only when it is needed
        )

        values = [card.value for card in checked_deck(deck)]
        row = np.array([values], np.int8)
        _, line = players.play_out(
            strategy, rules, tuple(sorted(values)), row, rules.piles, seed, game
        )
        while state.moves:
            bits = int(line[state.cards_left])
            state = state.move(pile for pile in range(len(state.piles)) if bits >> pile & 1)
        return state

    while moves := state.moves:
        try:
            state = state.move(strategy(state.tops, state.unseen, moves))
        except Exception as error:
            what = "made an illegal move" if isinstance(error, IllegalMove) else "failed"
            why = error if isinstance(error, IllegalMove) else f"{type(error).__name__}: {error}"
            where = f"on tops {state.tops} with {state.cards_left} cards left"
            raise PlayerError(f"{strategy_name(strategy)} {what} {where}: {why}", state) from error
    return state
