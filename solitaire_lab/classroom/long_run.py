"""The games that a class is set beside."""

from functools import lru_cache

from solitaire_lab import impossible, stored
from solitaire_lab.cards import POKER, Deck


@lru_cache(maxsize=8)
def long_run(deck: Deck) -> impossible.Run:
    """So many games that, beside a class, they stand for the truth."""
    if set(deck) != set(POKER):
        return impossible.simulate(2_000_000, deck, seed=1, progress=False)
    run: impossible.Run = stored.run("impossible_poker")
    return run
