"""The generator of `shuffle.py`, for one game (a uint64) or for many at once (Lanes)."""

from typing import Any

import numpy as np

from solitaire_lab import shuffle
from solitaire_lab.compiled import part

u64 = np.uint64
GOLDEN = u64(shuffle.GOLDEN)
HALF = u64(shuffle.HALF)


@part
def mix(x: Any) -> Any:
    x = (x ^ x >> u64(30)) * u64(0xBF58476D1CE4E5B9)
    x = (x ^ x >> u64(27)) * u64(0x94D049BB133111EB)
    return x ^ x >> u64(31)


@part
def start(seed: Any, game: Any) -> tuple[Any, Any, Any]:
    a = mix(seed + GOLDEN)
    b = mix(game * GOLDEN + a)
    return b & u64(0) | a, b, mix(b + (a ^ GOLDEN))  # `a` takes the shape of `game`


@part
def advance(a: Any, b: Any, c: Any, counter: Any) -> tuple[Any, Any, Any, Any]:
    """The next word, and the state after it."""
    word = a + b + u64(counter)
    return word, b ^ b >> u64(11), c + (c << u64(3)), (c << u64(24) | c >> u64(40)) + word
