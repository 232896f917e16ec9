"""The players that a person can copy: each gives every move some points, and takes the most.

Saved runs name their player, so a released card may never change.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from itertools import islice
from typing import Any

from solitaire_lab._common import checks
from solitaire_lab.janine.rules import KING, Move, Rules

FINISH = 1000  # more than a built-in card's other points add up to
LARGEST = 1_000_000  # of a card's numbers


@dataclass(frozen=True, repr=False)
class IndexCard:
    """A player that gives each legal move points, and makes the move with the most.

    It goes wherever a player's name does, at compiled speed. All points are whole numbers.

    Parameters
    ----------
    covered : sequence or dict
        Points for each card covered: 13 numbers from ace to king, or a dict by value.
    spare : int
        Points for each *spare* move: one on other piles, for which the deck will have cards.
    twins, evens : int
        Points if two of the uncovered tops are equal, and if none of them is odd.
    most_spares : int
        Further spare moves count nothing.
    finish : int
        Points if the move empties the deck.
    at_random : bool
        Whether a tie is broken at random. Otherwise the first legal move takes it.
    name : str
        What tables and charts call it.

    Examples
    --------
    >>> card = janine.IndexCard(covered={4: 1, 6: 1, 8: 1, 10: 1, 12: 1}, spare=1)
    >>> janine.simulate(1000, card, seed=1).win_rate().games
    1000
    """

    covered: Sequence[int] | Mapping[int, int] = (0,) * KING  # kept as a tuple
    spare: int = 0
    twins: int = 0
    evens: int = 0
    most_spares: int = 2
    finish: int = FINISH
    at_random: bool = False
    name: str = "index card"

    def __post_init__(self) -> None:
        checks.instance("at_random", self.at_random, bool, "True")
        checks.instance("name", self.name, str, '"my card"')
        object.__setattr__(self, "covered", _checked_covered(self.covered))
        for name in "spare", "twins", "evens", "most_spares", "finish":
            least = 1 if name == "most_spares" else -LARGEST
            object.__setattr__(self, name, checks.whole(name, getattr(self, name), least, LARGEST))

    @staticmethod
    def of(player: str) -> "IndexCard":
        """The card of a built-in player, such as "thumb". Change it with `dataclasses.replace`."""
        return CARDS[checks.one_of("player", player, tuple(CARDS))]

    def points(self, move: Move, tops: Sequence[int], cards_left: int, moves: list[Move]) -> int:
        """What one of the legal `moves` scores."""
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

    def __repr__(self) -> str:
        given = [f.name for f in fields(self) if getattr(self, f.name) != f.default]
        return f"IndexCard({', '.join(f'{name}={getattr(self, name)!r}' for name in given)})"


def _checked_covered(covered: Any) -> tuple[int, ...]:
    values, points = range(1, KING + 1), []
    if hasattr(covered, "items"):  # a dict, or a Series by value
        given = {checks.whole("a covered value", v, 1, KING): n for v, n in covered.items()}
        points = [given.get(value, 0) for value in values]
    elif isinstance(covered, Iterable) and not isinstance(covered, set | frozenset | str):
        points = list(islice(covered, KING + 1))
    if len(points) != KING:
        advice = "must be 13 numbers, from ace to king, or points by value such as {12: 5}"
        raise ValueError(checks.about("covered", f"{advice}, not {covered!r:.80}"))
    return tuple(
        checks.whole(f"the points for covering {value}", n, -LARGEST, LARGEST)
        for value, n in zip(values, points, strict=True)
    )


_AT_RANDOM = IndexCard(most_spares=1, finish=0, at_random=True)

# `studies/thumb.py` found the points of "thumb" and "partners".
CARDS = {
    "random": _AT_RANDOM,
    "spare": replace(_AT_RANDOM, spare=1),
    "pairs": replace(_AT_RANDOM, covered=(1,) * KING),
    "careful": replace(_AT_RANDOM, covered=(2,) * KING, spare=1),  # a card outweighs a spare
    "thumb": IndexCard((-3, 3, -2, 4, -3, 5, -4, 4, -1, 4, -3, 5, -2), spare=2, twins=-2, evens=-1),
    "partners": IndexCard((3, 2, 6, 2, 5, 1, 5, 3, 6, 2, 5, 4, 8), spare=2, twins=-4, evens=5),
}
MADE_FOR_PRIMES = ("thumb", "partners")


def fallback(rules: Rules) -> IndexCard:
    """What a planning player goes by once more piles are open than it planned for."""
    if rules.as_posted:
        return CARDS["thumb"]
    return replace(CARDS["careful"], finish=FINISH, at_random=False)


def card_facts(card: IndexCard) -> dict[str, Any]:
    """A card's fields as JSON values, for a saved run or a browser."""
    facts = asdict(card) | {"covered": list(card.covered)}
    if card.name == IndexCard.name:
        del facts["name"]
    return facts
