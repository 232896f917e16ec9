"""The generator of `shuffle.py`, for one game (a uint64) or for many at once (Lanes).

Whole shuffles are in `deals.py`.
"""

from typing import Any

import numpy as np

from solitaire_lab import shuffle
from solitaire_lab._compiled import part

u64 = np.uint64
GOLDEN = u64(shuffle.GOLDEN)
HALF = u64(shuffle.HALF)


@part
def mix(x: Any) -> Any:
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9
    x = (x ^ x >> 27) * 0x94D049BB133111EB
    return x ^ x >> 31


def key_of(seed: int) -> np.uint64:
    """The part of the state that all games of a run share."""
    return u64(shuffle.start(seed, 0)[0])


@part
def _spread(word: np.uint64, like: Any) -> Any:
    """`word` once for each game in `like`. Only an operator can make lanes of a scalar."""
    zeros = like & u64(0)
    return zeros | word


@part
def start(key: Any, game: Any) -> tuple[Any, Any, Any]:
    """The generator's three words of state."""
    b = mix(game * GOLDEN + key)
    return _spread(key, game), b, mix(b + (key ^ GOLDEN))


@part
def advance(a: Any, b: Any, c: Any, counter: Any) -> tuple[Any, Any, Any, Any]:
    """The next word, and the state after it."""
    word = a + b + u64(counter)
    return word, b ^ b >> 11, c + (c << 3), (c << 24 | c >> 40) + word


@part
def below(count: int, word: np.uint64) -> int:
    """A number from 0 to `count - 1`, chosen by a random word."""
    return int(np.int64((word >> u64(32)) * u64(count) >> u64(32)))
