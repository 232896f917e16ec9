"""Numbered shuffles. Frozen: users print deal numbers, so no step here may ever change.

Each (seed, game) starts its own SFC64 generator (Chris Doty-Humphrey's design), hashed in with
SplitMix64's finaliser. `compiled/deals.py` is the compiled twin.
"""

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

WORD = 2**64 - 1
HALF = 2**32 - 1
GOLDEN = 0x9E3779B97F4A7C15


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
