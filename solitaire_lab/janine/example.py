"""The game that the post plays through, up to its blunder."""

from solitaire_lab.cards import POKER, Deck
from solitaire_lab.janine.rules import Game

__all__ = ["ADVICE", "BLUNDER", "before_the_blunder"]

_VALUES = 10, 12, 1, 7, 9, 9, 11, 1, 3, 4, 2, 12, 5, 12, 6, 12
_MOVES = (1, 2), (0, 1), (3,), (3,), (1, 3), (0, 3)

BLUNDER, ADVICE = (0, 1), (1, 2)  # on 5 2 9 Q


def before_the_blunder() -> Game:
    """The game with 5 2 9 Q on top. The post gives no suits, and no card after the next two."""
    rest = list(POKER.shuffled(0))
    first = [rest.pop([card.value for card in rest].index(value)) for value in _VALUES]
    game = Game(Deck(first + rest))
    for move in _MOVES:
        game = game.move(move)
    return game
