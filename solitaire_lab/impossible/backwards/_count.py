"""The compiled count of all the ways to lengthen an ending."""

from math import perm

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import kernel, part
from solitaire_lab._compiled.generator import u64
from solitaire_lab.impossible.backwards._step import (
    Cards,
    Laid,
    as_sets,
    begin,
    common,
    nth_common,
    remove,
    room,
    step,
)
from solitaire_lab.impossible.decks.renamings import Names
from solitaire_lab.impossible.tables import Matches

Ints = NDArray[np.int64]

LIMB = 48  # bits of a count in each word, which leaves room to multiply it


@part
def _use(used: Ints, names: Ints, card: int, change: int) -> None:
    for naming in range(3):
        used[u64(names[u64(card), naming])] += change


@part
def _hand_back(totals: Ints, top: int, times: int) -> None:
    """Add a finished count, so many times, to that of the ending one card shorter."""
    carry = 0
    for limb in range(totals.shape[1]):
        carry += totals[u64(top - 1), limb] + times * totals[u64(top), limb]
        totals[u64(top - 1), limb], totals[u64(top), limb] = carry & (1 << LIMB) - 1, 0
        carry >>= LIMB


@kernel
def _count(
    laid: Laid,
    matchers: Cards,
    singles: Cards,
    names: Ints,
    previous: Ints,
    choices: Ints,
    endings: Ints,
    last: int,
    used: Ints,
    ways: Ints,
    totals: Ints,
) -> None:
    """`counting.Tree` in a loop. `used` counts the laid cards of each name.

    `totals` is by [ending, depth, limb]. An ending's count is left at the depth before its own.
    """
    for number, ending in enumerate(endings):
        begin(laid, matchers, ending[0], ending[1], 0, 1, False)
        for top in range(1, len(ending) - 1):
            step(laid, matchers, top, top + 1, singles[ending[top + 1]], 0, False)
        for each in range(len(used)):
            used[each] = each == 0
        for card in ending:
            _use(used, names, card, 1)
        top, total = len(ending) - 1, totals[number]
        ways[top] = 1
        while top >= len(ending) - 1:
            untried = laid[u64(top)].fitting
            if top == last - 2 or not common(untried, untried):
                total[u64(top), 0] += common(untried, untried)
                _hand_back(total, top, ways[top])
                _use(used, names, laid[top].card, -1)
                top -= 1
                continue
            card = nth_common(untried, untried, 0)
            remove(untried, card)
            stands_for = 1
            for naming in range(3):
                name = u64(names[u64(card), naming])
                stands_for *= 1 if used[name] else choices[name] * (used[u64(previous[name])] > 0)
            if stands_for:
                step(laid, matchers, u64(top), u64(top + 1), singles[u64(card)], 0, False)
                _use(used, names, card, 1)
                top += 1
                ways[top] = stands_for


def count_longer(matches: Matches, names: Names, endings: Ints, last: int) -> list[int]:
    """For each ending, the ways to lay cards before it so that all `last` of them fold."""
    size, known = len(matches), endings.shape[1]
    sets, laid = (as_sets(matches.T), as_sets(np.eye(size, dtype=bool))), room(last, size)
    limbs = perm(size - known, last - known).bit_length() // LIMB + 1
    used, ways = np.zeros(len(names.previous), np.int64), np.zeros(last, np.int64)
    totals = np.zeros((len(endings), last, limbs), np.int64)
    naming = names.of_card, names.previous, names.choices
    _count(laid, *sets, *naming, endings, last, used, ways, totals)
    return [sum(n << LIMB * i for i, n in enumerate(row)) for row in totals[:, known - 2].tolist()]
