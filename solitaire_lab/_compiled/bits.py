"""Bit masks, which may stand for sets of up to 63 cards, by their places in the deck."""

import numpy as np

from solitaire_lab._compiled import part
from solitaire_lab._compiled.generator import below, u64


@part
def ones(word: np.uint64) -> int:
    """The number of bits that are set. LLVM makes one instruction of this loop."""
    count = 0
    while word:
        word &= word - u64(1)  # drops the lowest
        count += 1
    return count


@part
def lowest(cards: int) -> int:
    """The first card of a set that has any."""
    before = ~cards & (cards - 1)
    return ones(u64(before))


@part
def any_of(cards: int, word: np.uint64) -> int:
    """A card of the set, chosen by a random word."""
    for _ in range(below(ones(u64(cards)), word)):
        cards &= cards - 1
    return lowest(cards)
