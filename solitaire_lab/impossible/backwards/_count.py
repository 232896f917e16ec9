"""The compiled count of all the ways to lengthen an ending."""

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
from solitaire_lab.impossible.tables import Matches

Ints = NDArray[np.int64]


@part
def _use(used: Ints, names: Ints, card: int, change: int) -> None:
    for naming in range(3):
        used[u64(names[u64(card), naming])] += change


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
    counts: Ints,
) -> None:
    """`counting.Tree` in a loop. `used` counts the laid cards of each name."""
    for number, ending in enumerate(endings):
        begin(laid, matchers, ending[0], ending[1], 0, 1, False)
        for top in range(1, len(ending) - 1):
            step(laid, matchers, top, top + 1, singles[ending[top + 1]], 0, False)
        for each in range(len(used)):
            used[each] = each == 0
        for card in ending:
            _use(used, names, card, 1)
        top = len(ending) - 1
        ways[top] = 1
        while top >= len(ending) - 1:
            untried = laid[u64(top)].fitting
            if top == last - 2 or not common(untried, untried):
                counts[number] += ways[top] * common(untried, untried)
                _use(used, names, laid[top].card, -1)
                top -= 1
                continue
            card = nth_common(untried, untried, 0)
            remove(untried, card)
            stands_for = ways[top]
            for naming in range(3):
                name = u64(names[u64(card), naming])
                stands_for *= 1 if used[name] else choices[name] * (used[u64(previous[name])] > 0)
            if stands_for:
                step(laid, matchers, u64(top), u64(top + 1), singles[u64(card)], 0, False)
                _use(used, names, card, 1)
                top += 1
                ways[top] = stands_for


def count_longer(
    matches: Matches, names: Ints, previous: Ints, choices: Ints, endings: Ints, last: int
) -> Ints:
    """For each ending, the ways to lay cards before it so that all `last` of them fold."""
    size = len(matches)
    laid, matchers, singles = (
        room(last, size),
        as_sets(matches.T),
        as_sets(np.eye(size, dtype=bool)),
    )
    used, ways, counts = (np.zeros(n, np.int64) for n in (len(previous), last, len(endings)))
    _count(laid, matchers, singles, names, previous, choices, endings, last, used, ways, counts)
    return counts
