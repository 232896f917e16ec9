"""How a sweep writes a worth as a number. docs/maintainers/janine.md derives the errors.

Floats and whole numbers hold a *count*: of the different sequences of unseen kinds, those that best
play wins. A draw is then a plain sum, and a tiny chance keeps all its digits. A whole count is cut
into *limbs*. uint16 holds the chance itself, in 65,535ths, so a draw weighs each kind by its unseen
cards and divides by them all.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._common import checks

Chance = float | Fraction

LIMB_BITS = 60
STEPS = 65_535
# Half a step from rounding, and under a hundredth from the float32 quotient that is rounded.
ERROR_A_CARD = 0.51 / STEPS


@dataclass(frozen=True)
class Precision:
    name: str  # of the type that is stored
    arithmetic: str  # the type in which a draw is added up
    certain: float  # what stands for a won game
    counts: bool  # whether it holds counts, not chances
    digits: int  # significant digits worth printing
    limbs: int | None = None  # of a whole number

    @property
    def size(self) -> int:
        """The bytes of one worth."""
        return np.dtype(self.name).itemsize * (self.limbs or 1)

    def weights(self, unseen: NDArray[np.int64]) -> NDArray[Any]:
        """What a kind with so many unseen cards weighs in a draw; for limbs, a mask."""
        weights = (unseen > 0 if self.counts else unseen).astype(self.arithmetic)
        return -weights if self.limbs else weights

    def scales(self, unseen: NDArray[np.int64]) -> NDArray[Any]:
        """What a draw among so many cards is multiplied by."""
        scales = np.ones(unseen.shape) if self.counts else 1 / np.maximum(unseen, 1)
        return scales.astype(self.arithmetic)

    def chance(self, numbers: Sequence[Any], unseen: Sequence[int]) -> Chance:
        """The chance that a worth's numbers stand for, with so many unseen cards of each kind."""
        sequences = math.factorial(sum(unseen)) // math.prod(map(math.factorial, unseen))
        if self.limbs:
            count = sum(limb << LIMB_BITS * place for place, limb in enumerate(numbers))
            return Fraction(count, sequences)
        return min(float(numbers[0]) / self.certain / (sequences if self.counts else 1), 1.0)

    def error_bound(self, worth: float, cards: int) -> float:
        """The most by which a rounded worth can be off, with so many cards still to draw."""
        if not self.counts:
            return cards * ERROR_A_CARD
        # A draw adds up at most 13 terms of one sign, and each addition rounds once.
        return worth * math.expm1(cards * 12 * float(np.finfo(self.name).eps) / 2)


# Counts reach 1e50, past the top of float32, so they start near its bottom.
PRECISIONS = {
    "float32": Precision("float32", "float32", certain=2.0**-100, counts=True, digits=6),
    "float64": Precision("float64", "float64", certain=2.0**-100, counts=True, digits=12),
    "uint16": Precision("uint16", "float32", certain=STEPS, counts=False, digits=4),
}


def checked_precision(name: str) -> Precision:
    return PRECISIONS[checks.one_of("precision", name, tuple(PRECISIONS))]


def limbs_for(counts: Sequence[int], unseen: int) -> int:
    """Enough for any count with so many of these cards unseen. 52 take 166 bits at most."""
    # The most sequences come from the most even spread: first copies, then second ones.
    copies = sorted(copy for count in counts for copy in range(1, count + 1))[:unseen]
    return math.ceil((math.factorial(len(copies)) // math.prod(copies)).bit_length() / LIMB_BITS)


def whole_numbers(counts: Sequence[int]) -> Precision:
    limbs = limbs_for(counts, sum(counts))
    return Precision("uint64", "uint64", certain=1, counts=True, digits=9, limbs=limbs)
