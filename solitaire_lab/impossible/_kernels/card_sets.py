"""Sets of up to 63 cards as bit masks. A card goes by its place in the deck."""

import numpy as np

from solitaire_lab._compiled import part
from solitaire_lab._compiled.generator import below


@part
def _count(cards: int) -> int:
    count = 0
    while cards:
        cards &= cards - 1  # drops the lowest card
        count += 1
    return count


@part
def lowest(cards: int) -> int:
    """The first card of a set that has any."""
    before = ~cards & (cards - 1)
    return _count(before)


@part
def any_of(cards: int, word: np.uint64) -> int:
    """A card of the set, chosen by a random word."""
    for _ in range(below(_count(cards), word)):
        cards &= cards - 1
    return lowest(cards)
