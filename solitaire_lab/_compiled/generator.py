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
def start(key: Any, game: Any) -> tuple[Any, Any, Any]:
    b = mix(game * GOLDEN + key)
    return b ^ b | key, b, mix(b + (key ^ GOLDEN))  # the key takes the shape of `game`


@part
def advance(a: Any, b: Any, c: Any, counter: Any) -> tuple[Any, Any, Any, Any]:
    """The next word, and the state after it."""
    word = a + b + u64(counter)
    return word, b ^ b >> 11, c + (c << 3), (c << 24 | c >> 40) + word
