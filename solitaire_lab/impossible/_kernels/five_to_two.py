"""The five-to-two construction, which lays down one suitable card after another.

A card goes by its place in the deck, and sets of cards are bit masks.
"""

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import kernel, part
from solitaire_lab._compiled.bits import any_of
from solitaire_lab._compiled.deals import Orders
from solitaire_lab._compiled.generator import advance, key_of, start, u64
from solitaire_lab.impossible.tables import Matches

Ints = NDArray[np.int64]

ANY_CARD = -1  # every bit is set
PATIENCE = 200  # steps back, one card at a time, between longer jumps


@part
def _suitable(order: Orders, k: int, matching: Ints) -> int:
    """The cards that the five-to-two construction allows at place k."""
    if k < 2:
        return ANY_CARD
    laid = (k - 2) % 3  # of cards 3, 4 and 5
    like_one, like_two = int(matching[order[k - laid - 2]]), int(matching[order[k - laid - 1]])
    left_over = len(order) - (k - laid)
    if left_over == 1:
        return like_one
    if left_over == 2:  # the last card buries 2, and 1 too unless the card before it did
        if laid == 0:
            return ANY_CARD
        return like_two if like_one >> order[k - 1] & 1 else like_two & like_one
    if laid == 0:
        return ~like_one
    if laid == 1:
        return like_one & ~like_two
    return like_two & int(matching[order[k - 2]])


@kernel
def _build(
    matching: Ints,
    key: np.uint64,
    first: np.uint64,
    retry_from: int,
    untried: Ints,
    orders: Orders,
    finished: NDArray[np.bool_],
) -> None:
    """One attempt for each row of `orders`. Cards before place `retry_from` are not taken back."""
    size = len(matching)
    for attempt in range(len(orders)):
        a, b, c = start(key, first + u64(attempt))
        order = orders[attempt]
        k = counter = dead_ends = 0
        untried[0] = unused = (1 << size) - 1
        while k < size:
            if untried[k]:
                counter += 1
                word, a, b, c = advance(a, b, c, counter)
                card = any_of(untried[k], word)
                order[k] = card
                untried[k] ^= 1 << card
                unused ^= 1 << card
                k += 1
                if k < size:
                    untried[k] = unused & _suitable(order, k, matching)
            elif k > retry_from:
                dead_ends += 1
                # An early card can doom millions of endings, so go ever further back when stuck.
                jump = dead_ends % PATIENCE == 0
                back = max(min(k - 1, size - 3 * (dead_ends // PATIENCE)), 0) if jump else k - 1
                while k > back:
                    k -= 1
                    unused ^= 1 << order[k]
                if jump:
                    untried[k] = unused & _suitable(order, k, matching)
            else:
                break
        finished[attempt] = k == size


def build(
    matches: Matches, seed: int, backtrack: bool, attempts: range
) -> tuple[NDArray[np.intp], Orders]:
    """Which of the attempts were finished, and their orders."""
    size = len(matches)
    matching = matches @ (1 << np.arange(size, dtype=np.int64))  # for each card, those it matches
    orders = np.zeros((len(attempts), size), np.int16)
    finished = np.zeros(len(attempts), np.bool_)
    retry_from = 0 if backtrack else size - (size - 2) % 3  # two left over may go either way round
    untried = np.zeros(size, np.int64)
    _build(matching, key_of(seed), u64(attempts.start), retry_from, untried, orders, finished)
    return np.flatnonzero(finished), orders[finished]
