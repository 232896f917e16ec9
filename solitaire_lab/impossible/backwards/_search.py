"""The compiled search for a winning line. Here cards go by their places in the deal.

A card may go at any moment whose second top it matches. Under one first top the earliest is best,
since it leaves the most second tops to the cards before it.
"""

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import kernel, part
from solitaire_lab._compiled.deals import Orders
from solitaire_lab._compiled.generator import mix, u64
from solitaire_lab.impossible.backwards._step import Cards, Laid, next_moment, room
from solitaire_lab.impossible.backwards.limits import LOST, MOST_HISTORIES, UNDECIDED, WON
from solitaire_lab.impossible.tables import Matches

Indices = NDArray[np.uint32]

SLOTS = 2**16


@part
def _is_new(laid: Laid, top: int, seen: Cards, count: int, slots: Indices, chain: Indices) -> bool:
    """Note a history as `seen[count]`, unless one had the same first tops and all its seconds."""
    words = seen.shape[2]
    for word in range(words):
        seen[count, 0, word] = seen[count, 1, word] = 0
    first, second, digest = top, top + 1, u64(0)
    while first < len(laid) - 2:
        seen[count, 0, first >> 6] |= u64(1) << u64(first & 63)
        seen[count, 1, second >> 6] |= u64(1) << u64(second & 63)
        first, second = next_moment(laid, first, second)
    for word in range(words):
        digest = mix(digest ^ seen[count, 0, word])
    slot = digest % u64(SLOTS)
    chain[count] = other = slots[slot] if slots[slot] < count else 0  # else of an earlier deal
    while other:
        better = u64(0)
        for word in range(words):
            better |= seen[count, 0, word] ^ seen[other, 0, word]
            better |= seen[count, 1, word] & ~seen[other, 1, word]
        if not better:
            return False
        other = chain[other]
    slots[slot] = count
    return True


@kernel
def _search(
    laid: Laid,
    matches: Matches,
    orders: Orders,
    seen: Cards,
    slots: Indices,
    chain: Indices,
    verdicts: NDArray[np.int8],
) -> None:
    end = len(laid) - 2  # the first of the two cards that never go
    laid[end].cover = end + 1
    for game, order in enumerate(orders):
        place, first, second, count = end - 1, end, end + 1, 1
        while 0 <= place < end and count < len(seen):
            if matches[order[place], order[second]]:
                laid[place].cover, laid[place].partner = first, second
                if _is_new(laid, place, seen, count, slots, chain):
                    place, first, second, count = place - 1, place, place + 1, count + 1
                    continue
            elif first < end:
                first, second = next_moment(laid, first, second)
                continue
            else:
                place += 1
            # Take back the nearest card that can wait for another first top.
            while place < end and laid[place].cover == end:
                place += 1
            if place < end:
                cover = laid[laid[place].cover]
                first, second = cover.cover, cover.partner
        verdicts[game] = WON if place < 0 else LOST if place == end else UNDECIDED


def search(matches: Matches, orders: Orders) -> tuple[NDArray[np.int8], Laid]:
    """The verdict on each order, and how the last one's cards were laid."""
    laid, verdicts = room(len(matches), 1), np.zeros(len(orders), np.int8)
    if len(matches) > 2:
        seen = np.empty((MOST_HISTORIES, 2, (len(matches) + 63) // 64), np.uint64)
        slots, chain = np.zeros(SLOTS, np.uint32), np.empty(MOST_HISTORIES, np.uint32)
        _search(laid, matches, orders, seen, slots, chain, verdicts)
    return verdicts, laid
