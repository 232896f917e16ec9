"""What a move is worth to the two planning players: looked up, or by looking a move ahead.

`worths.py` says what a *worth* is. A *hand* is the cards that one move draws, taken as kinds and
in no order.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import part
from solitaire_lab.janine.graph import NOWHERE, Ints

TIE = 1e-9  # closer worths are equal, so that rounding never decides a choice
MOST_GAIN = 0.9  # of what is at risk: no count of the cards makes a move certain


class Tables(NamedTuple):
    """What a player works out in advance. Empty where it has no use for one."""

    keys: Ints  # this and the next three are those of `Graph`
    missing: Ints
    draws: Ints
    moves: Ints
    rows: Ints  # by node: its row in `worths` and `slopes`
    groups: Ints  # by kind; this and the next two are explained in `worths.py`
    worths: NDArray[np.float32]
    slopes: NDArray[np.float32]
    hands: Ints  # a row of kinds for each hand, padded
    hand_sizes: Ints
    hand_orders: Ints  # how many different orders each can come in


@part
def node_of(tables: Tables, key: int) -> int:
    low, high = 0, len(tables.keys)
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if tables.keys[middle] <= key else (low, middle)
    return low


@part
def by_group(tables: Tables, unseen: Ints) -> tuple[int, int]:
    """How many cards of groups 1 and 2 are unseen."""
    ones = twos = 0
    for kind in range(len(tables.groups)):
        group, count = tables.groups[kind], unseen[kind]
        ones, twos = ones + (group == 1) * count, twos + (group == 2) * count
    return ones, twos


@part
def counted_worth(
    tables: Tables, node: int, left: int, unseen: Ints, grouped: tuple[int, int], most: int
) -> float:
    """The worth of a node with missing tops, which is `most` if nothing goes wrong."""
    row, kinds, gain = tables.rows[node], len(tables.groups), 0.0
    slopes = tables.slopes[left, row]
    for kind in range(kinds):
        gain += slopes[kind] * unseen[kind]
    worth = np.float64(tables.worths[left, row, grouped[0], grouped[1]])
    # With less at risk than usual there is less to gain. The last slope is the usual risk.
    risk, usual = most - worth, slopes[kinds] + TIE
    gain *= risk / usual if risk < usual else 1.0
    return float(worth + (gain if gain < MOST_GAIN * risk else MOST_GAIN * risk))


@part
def worth_ahead(tables: Tables, node: int, left: int, unseen: Ints) -> float:
    """The mean, over the cards that may fill the missing tops, of the best next move's worth.

    For piles that do not grow.
    """
    size, total, sequences = tables.missing[node], 0.0, 0
    for hand in range(len(tables.hands)):
        if tables.hand_sizes[hand] != size:
            continue
        ways, filled = tables.hand_orders[hand], node
        for i in range(size):
            kind = tables.hands[hand, i]
            ways, filled = ways * unseen[kind], tables.draws[filled, kind]
            unseen[kind] -= 1
        best, grouped = 1.0 if size == left else 0.0, by_group(tables, unseen)
        for option in range(tables.moves.shape[1]):
            after = tables.moves[filled, option]
            if ways == 0 or after == NOWHERE:
                break
            if tables.missing[after] <= left - size:
                worth = counted_worth(tables, after, left - size, unseen, grouped, 1)
                best = worth if worth > best else best
        total, sequences = total + ways * best, sequences + ways
        for i in range(size):
            unseen[tables.hands[hand, i]] += 1
    return total / sequences
