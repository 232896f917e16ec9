"""Numbered shuffles. Frozen: users print deal numbers, so no step here may ever change.

Each (seed, game) starts its own SFC64 generator (Chris Doty-Humphrey's design), hashed in with
SplitMix64's finaliser. `_compiled/deals.py` is the compiled twin.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from solitaire_lab._common import checks
from solitaire_lab._common.plurals import counted

T = TypeVar("T")

WORD = 2**64 - 1
HALF = 2**32 - 1
GOLDEN = 0x9E3779B97F4A7C15
MOST_RIFFLES = 100


@dataclass(frozen=True, repr=False)
class Riffle:
    """A shuffle by some number of riffles. `riffle` makes one.

    Parameters
    ----------
    times : int
        The number of riffles, from 0 to 100.

    Examples
    --------
    >>> from solitaire_lab.shuffle import Riffle
    >>> Riffle(3).name
    '3 riffles'
    """

    times: int

    def __post_init__(self) -> None:
        times = checks.whole("the number of riffles", self.times, 0, MOST_RIFFLES)
        object.__setattr__(self, "times", times)

    @property
    def name(self) -> str:
        """The shuffle in words."""
        return counted(self.times, "riffle")

    def __repr__(self) -> str:
        return f"riffle({self.times})"


def riffle(times: int) -> Riffle:
    """A shuffle as hands do it, to pass as `shuffle=` in place of the uniform one.

    A riffle follows Gilbert, Shannon and Reeds: cut off a binomial number of cards, then drop each
    next card from a half with a chance in proportion to that half's size. It starts from the deck
    in the order given. For one seed and game, `riffle(n + 1)` is `riffle(n)` and one riffle more.

    Parameters
    ----------
    times : int
        The number of riffles, from 0 (the deck stays as it is) to 100.

    Examples
    --------
    >>> from solitaire_lab import riffle
    >>> print(Deck.small(8, 1).shuffled(seed=1, shuffle=riffle(1)))
    A♠ 4♠ 2♠ 5♠ 6♠ 7♠ 8♠ 3♠
    """
    return Riffle(times)


def checked_shuffle(shuffle: object) -> Riffle | None:
    """`shuffle`, if it is a riffle or None, which stands for the uniform shuffle."""
    return None if shuffle is None else checks.instance("shuffle", shuffle, Riffle, "riffle(3)")


def mix(x: int) -> int:
    """A one-to-one scramble of 64 bits."""
    x &= WORD
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & WORD
    x = (x ^ x >> 27) * 0x94D049BB133111EB & WORD
    return x ^ x >> 31


def start(seed: int, game: int) -> tuple[int, int, int]:
    """The generator's state, which is different for every (seed, game)."""
    a = mix(seed + GOLDEN)
    b = mix(a + game * GOLDEN)
    return a, b, mix(b + (a ^ GOLDEN))


def words(seed: int, game: int) -> Iterator[int]:
    """The game's endless stream of 64-bit words."""
    a, b, c = start(seed, game)
    counter = 1
    while True:
        word = a + b + counter & WORD
        a, b, c = b ^ b >> 11, c * 9 & WORD, (c << 24 | c >> 40) + word & WORD
        counter += 1
        yield word


def shuffled(items: Sequence[T], seed: int, game: int) -> list[T]:
    """Take items one at a time, each from a random place among those that remain.

    Half a word, read as a fraction, makes two draws: multiply, take the whole part, repeat. With
    52 cards every pair of draws is within 52 * 51 / 2**32 (under a millionth) of its fair chance.
    """
    remaining = list(items)
    stream = words(seed, game)
    taken = []
    word = fraction = 0
    for k in range(len(items)):
        if k % 4 == 0:
            fraction = word = next(stream)
        elif k % 4 == 2:
            fraction = word >> 32
        fraction = (fraction & HALF) * len(remaining)
        taken.append(remaining.pop(fraction >> 32))
    return taken


def riffled(items: Sequence[T], seed: int, game: int, times: int) -> list[T]:
    """Riffle the items. A random bit for each place says which half fills it, 0 for the top one.

    The number of zeros is then a binomial cut, and all ways to interleave the halves are equally
    likely, as they are when cards drop in proportion to the sizes of the halves.
    """
    order = list(items)
    stream = words(seed, game)
    for _ in range(times):
        bits = sum(next(stream) << place for place in range(0, len(order), 64))
        sides = [bits >> place & 1 for place in range(len(order))]
        cut = sides.count(0)
        halves = iter(order[:cut]), iter(order[cut:])
        order = [next(halves[side]) for side in sides]
    return order
