"""Players written as Python functions. Their games are played on bare values, with no trace."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from solitaire_lab.cards import value_label
from solitaire_lab.janine.rules import IllegalMove, Move, Rules, checked_move

# It gets the tops, the counts of the unseen values and the legal moves, and returns one of those.
Function = Callable[..., Move]


class Ending(NamedTuple):
    """How a game went."""

    result: int
    moves: list[Move]
    tops: list[int]


class Mistake(Exception):
    """The player raised, or `returned` an illegal move, after the moves `made`. See its cause."""

    def __init__(self, made: Sequence[Move], illegal: bool, returned: object) -> None:
        self.made, self.illegal, self.returned = made, illegal, returned


@lru_cache(maxsize=2**15)  # holds every row of four tops
def _moves(rules: Rules, tops: tuple[int, ...], cards_left: int) -> tuple[Move, ...]:
    return tuple(rules.moves(tops, cards_left))


def play_out(
    player: Function, rules: Rules, values: list[int], label: Callable[[int], str] = value_label
) -> Ending:
    """Play a game with these values to its end, or raise a `Mistake`."""
    tops, stock = values[: rules.piles], values[rules.piles :][::-1]
    unseen, enough = Counter(sorted(stock)), max(rules.sizes)
    made: list[Move] = []
    move: Move
    while stock:
        shown = tuple(tops)
        if moves := _moves(rules, shown, min(len(stock), enough)):
            answered, move = False, ()
            try:
                # The player gets copies, so whatever it does to them is harmless.
                move = player(shown, unseen.copy(), list(moves))
                answered = True
                if id(move) not in map(id, moves):
                    move = checked_move(move, shown, len(stock), rules, label)
            except Exception as error:
                illegal = answered and isinstance(error, IllegalMove)
                raise Mistake(made, illegal, move if answered else None) from error
            made.append(move)
        elif rules.grows:
            move = (len(tops),)
            tops.append(0)
        else:
            break
        for pile in move:
            tops[pile] = value = stock.pop()
            unseen[value] -= 1
            if not unseen[value]:
                unseen.pop(value)
    return Ending(len(tops) if rules.grows else len(stock), made, tops)
