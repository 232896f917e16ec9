"""The game that the post plays through, up to its blunder."""

from solitaire_lab.cards import POKER, Deck
from solitaire_lab.janine.rules import Game

__all__ = ["ADVICE", "BLUNDER", "before_the_blunder"]

# The post names the suits of A♣ 7♦ 3♣ 4♣ 2♦ 5♠ Q♠ 6♣ Q♦. The other seven suits are ours.
_DEALT = "10♥ Q♥ A♣ 7♦  9♠ 9♥  J♠ A♥  3♣  4♣  2♦ Q♣  5♠ Q♠  6♣ Q♦"
_MOVES = (1, 2), (0, 1), (3,), (3,), (1, 3), (0, 3)

BLUNDER, ADVICE = (0, 1), (1, 2)  # on 5 2 9 Q


def before_the_blunder() -> Game:
    """The post's game with 5♠ 2♦ 9♥ Q♠ on top. It names no card after the next two."""
    dealt = Deck.parse(_DEALT, partial=True)
    # Each later card takes the place of one of its value in a fixed shuffle.
    later = [card.value for card in POKER.shuffled(0)]
    for card in dealt:
        later.remove(card.value)
    unseen = [card for card in POKER if card not in dealt]
    rest = [unseen.pop([card.value for card in unseen].index(value)) for value in later]
    game = Game(Deck([*dealt, *rest]))
    for move in _MOVES:
        game = game.move(move)
    return game
