"""Searches that lay down one card after another: five to two, and every order of a small deck.

Cards are numbered by their place in the deck, and sets of cards are bit masks.
"""

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import kernel, part
from solitaire_lab._compiled.generator import advance, key_of, start, u64
from solitaire_lab.cards import Deck
from solitaire_lab.impossible._kernels.deal_kernel import Ints, Orders, any_of, lowest, marks

PATIENCE = 200  # steps back, one card at a time, between longer jumps


def partners(deck: Deck) -> Ints:
    """For each card, the set of cards that it matches."""
    bits = marks(deck)
    return np.array((bits[:, None] & bits != 0) @ (1 << np.arange(len(deck))), np.int64)


@part
def _suitable(order: Orders, k: int, matching: Ints) -> int:
    """The cards that the five-to-two construction allows at place k."""
    if k < 2:
        return -1
    stage = (k - 2) % 3
    one, two = matching[order[k - stage - 2]], matching[order[k - stage - 1]]
    left_over = len(order) - (k - stage)
    if left_over == 1:
        return int(one)
    if left_over == 2:  # the last card buries 2, and 1 too unless the card before it did
        return int(-1 if stage == 0 else two if one >> order[k - 1] & 1 else two & one)
    return int(~one if stage == 0 else one & ~two if stage == 1 else two & matching[order[k - 2]])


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


def five_to_two(
    deck: Deck, seed: int, backtrack: bool, attempts: range
) -> tuple[NDArray[np.intp], Orders]:
    """Which of the attempts were finished, and their orders."""
    size = len(deck)
    orders = np.zeros((len(attempts), size), np.int8)
    finished = np.zeros(len(attempts), np.bool_)
    retry_from = 0 if backtrack else size - (size - 2) % 3  # two left over may go either way round
    untried = np.zeros(size, np.int64)
    _build(partners(deck), key_of(seed), u64(attempts.start), retry_from, untried, orders, finished)
    return np.flatnonzero(finished), orders[finished]


@part
def _dealt(tops: int, piles: int, card: int, matching: Ints) -> tuple[int, int]:
    """The row after one more card and its mounts: four bits a top card, the rightmost lowest."""
    tops = tops << 4 | card
    piles += 1
    i = min(2, piles - 1)
    while i >= 2:
        if matching[tops >> 4 * i & 15] >> (tops >> 4 * i - 8 & 15) & 1:
            below = (1 << 4 * i) - 1
            tops = tops >> 4 & ~below | tops & below
            piles -= 1
            i = min(i + 1, piles - 1)
        else:
            i -= 1
    return tops, piles


@kernel
def count_orders(matching: Ints, after: Ints, openings: Ints, stack: Ints, counts: Ints) -> None:
    """Add to `counts[piles]` every order that begins with one of the openings.

    A card waits until a card has been dealt from each of its sets in `after` that is not empty.
    """
    size, known = len(matching), openings.shape[1]
    for opening in range(len(openings)):
        k = tops = piles = 0
        unused = (1 << size) - 1
        untried = 1 << openings[opening, 0]
        while untried or k:
            if not untried:
                k -= 1
                tops, piles, unused, untried = stack[k, 0], stack[k, 1], stack[k, 2], stack[k, 3]
                continue
            card = lowest(untried)
            untried &= untried - 1
            value, suit = after[card, 0], after[card, 1]
            if (value and value & unused == value) or (suit and suit & unused == suit):
                continue
            row, count = _dealt(tops, piles, card, matching)
            if k == size - 1:
                counts[count] += 1
                continue
            stack[k, 0], stack[k, 1], stack[k, 2], stack[k, 3] = tops, piles, unused, untried
            k += 1
            tops, piles, unused = row, count, unused ^ 1 << card
            untried = 1 << openings[opening, k] if k < known else unused
