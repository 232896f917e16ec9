"""The rules of Janine primes.

Deal four cards face up, to start four piles. A move covers one top card that is prime, or two whose
sum is prime, with the next cards of the deck. You win when the deck is empty, and lose when there
is no move.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from solitaire_lab._common import checks
from solitaire_lab.cards import Card
from solitaire_lab.janine.rules.settings import VARIANTS, Points, Settings

Move = tuple[int, ...]  # the piles to cover, counted from 0, left to right
Pile = tuple[Card, ...]  # from the bottom card to the top card


def is_prime(n: int) -> bool:
    """Whether a whole number is prime."""
    return n > 1 and all(n % divisor for divisor in range(2, n))


@dataclass(frozen=True, repr=False)
class Rules(Settings):
    """What a move may cover, and how many piles there are. The defaults are the post's game.

    Parameters
    ----------
    sizes : tuple of int
        How many cards a move may cover, from 1 to 4.
    piles : int
        The piles at the start, from 1 to 8.
    grows : bool
        Whether the next card opens a new pile when there is no move.
    sums : set of int, optional
        What the cards of a move may add up to. By default, any prime.
    points : dict, optional
        What a value counts, where that is not the value itself: `{1: 14}` makes aces high.

    Examples
    --------
    >>> janine.Rules().moves(tops=(10, 12, 1, 7), cards_left=48)
    [(3,), (0, 2), (0, 3), (1, 2), (1, 3)]
    """

    sizes: tuple[int, ...] = (1, 2)
    piles: int = 4
    grows: bool = False
    sums: Collection[int] | None = None
    points: Points = ()

    @classmethod
    def variant(cls, number: int) -> "Rules":
        """The post's games: 0 is standard, 1 pairs only, 2 and 3 those on growing piles, and 4
        allows triples too."""
        return Rules(*VARIANTS[checks.whole("variant", number, 0, len(VARIANTS) - 1)])

    def points_of(self, value: int) -> int:
        """What a card counts."""
        return dict(self.points).get(value, value)

    def total(self, values: Iterable[int]) -> int:
        """What cards add up to."""
        return sum(map(self.points_of, values)) if self.points else sum(values)

    def allows(self, total: int) -> bool:
        """Whether the cards of a move may add up to this."""
        return is_prime(total) if self.sums is None else total in self.sums

    def fits(self, values: Iterable[int]) -> bool:
        """Whether cards add up to an allowed sum."""
        return self.allows(self.total(values))

    def moves(self, tops: Sequence[int], cards_left: int) -> list[Move]:
        """The legal moves on these top values: small moves first, then from left to right."""
        return [
            move
            for size in self.sizes
            if size <= cards_left  # each pile that is covered takes a card
            for move in combinations(range(len(tops)), size)
            if self.fits([tops[pile] for pile in move])
        ]


STANDARD = Rules()


def cover(piles: Sequence[Pile], move: Move, cards: Sequence[Card]) -> tuple[Pile, ...]:
    """The piles after a move. The next cards of the deck go on its piles, from left to right."""
    after = list(piles)
    for pile, card in zip(move, cards, strict=True):
        after[pile] += (card,)
    return tuple(after)


def must_open(rules: Rules, tops: Sequence[int], cards_left: int) -> bool:
    """Whether the next card starts a new pile: where piles grow, having no move is not the end."""
    return rules.grows and cards_left > 0 and not rules.moves(tops, cards_left)
