"""The players that a person can copy: each gives every move some points, and takes the most.

Saved runs name their player, so a released card may never change.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from solitaire_lab.janine.rules import KING, Move, Rules

FINISH = 1000  # more than any other points add up to


class IndexCard(NamedTuple):
    """The points that a player gives a move. A *spare* move shares no pile with it."""

    covered: tuple[int, ...] = (0,) * KING  # for each card covered, ace to king
    spare: int = 0  # for each spare move that there will be cards enough for
    twins: int = 0  # if two uncovered tops are equal
    evens: int = 0  # if no uncovered top is odd
    most_spares: int = 2  # further spare moves count nothing
    finish: int = FINISH  # if the move empties the deck
    at_random: bool = False  # a tie is drawn by lot; or else the first legal move takes it

    def points(self, move: Move, tops: Sequence[int], cards_left: int, moves: list[Move]) -> int:
        """What one of the legal `moves` scores. `kernel.py` has the compiled twin."""
        left = cards_left - len(move)
        kept = [top for pile, top in enumerate(tops) if pile not in move]
        spares = [other for other in moves if len(other) <= left and not set(other) & set(move)]
        points = sum(self.covered[tops[pile] - 1] for pile in move)
        points += self.spare * min(len(spares), self.most_spares)
        if len(set(kept)) < len(kept):
            points += self.twins
        if all(top % 2 == 0 for top in kept):
            points += self.evens
        return points if left else points + self.finish

    def shortlist(self, tops: Sequence[int], cards_left: int, moves: list[Move]) -> list[Move]:
        """The moves that the player may make, each with the same chance."""
        points = [self.points(move, tops, cards_left, moves) for move in moves]
        best = [move for move, n in zip(moves, points, strict=True) if n == max(points)]
        return best if self.at_random else best[:1]


_BY_LOT = IndexCard(most_spares=1, finish=0, at_random=True)

# `studies/thumb.py` found the points of "thumb" and "partners".
CARDS = {
    "random": _BY_LOT,
    "spare": _BY_LOT._replace(spare=1),
    "pairs": _BY_LOT._replace(covered=(1,) * KING),
    "careful": _BY_LOT._replace(covered=(2,) * KING, spare=1),  # a card outweighs a spare move
    "thumb": IndexCard((-3, 3, -2, 4, -3, 5, -4, 4, -1, 4, -3, 5, -2), spare=2, twins=-2, evens=-1),
    "partners": IndexCard((3, 2, 6, 2, 5, 1, 5, 3, 6, 2, 5, 4, 8), spare=2, twins=-4, evens=5),
}
MADE_FOR_PRIMES = ("thumb", "partners")


def fallback(rules: Rules) -> IndexCard:
    """What a planning player goes by once more piles are open than it planned for."""
    if rules.as_posted:
        return CARDS["thumb"]
    return CARDS["careful"]._replace(finish=FINISH, at_random=False)


def card_facts(card: IndexCard) -> dict[str, Any]:
    """A card's fields as JSON values, for a saved run or a browser."""
    return card._asdict() | {"covered": list(card.covered)}
