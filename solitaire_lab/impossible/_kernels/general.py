"""Any rules on any deck, one game at a time, with the match as a table of card against card.

A card goes by its place in the unshuffled deck. A row of top cards is worked on in place:
`row[:kept]` has no match, and `row[at:end]` is still to be looked at. It begins with a margin of
blanks, which match nothing, so that no distance can reach past its left end.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import kernel, part
from solitaire_lab._compiled.bits import lowest
from solitaire_lab._compiled.deals import Orders
from solitaire_lab._compiled.generator import u64
from solitaire_lab.cards import Deck
from solitaire_lab.impossible import tables
from solitaire_lab.impossible.rules import ACTIONS, Rules
from solitaire_lab.impossible.tables import DISCARD, JUMP, MOUNT, Matches

Ints = NDArray[np.int64]
Distances = tuple[int, ...]  # greatest first
Sized = NDArray[Any]  # a row of int32: a top card in the low half, and its pile's size above

ONE_CARD = 1 << 16


@part
def _distance(row: Orders, j: int, card: int, matches: Matches, distances: Distances) -> int:
    """The greatest distance at which `card`, standing at j, has a match; or 0."""
    for distance in distances:
        if matches[np.uint16(card), np.uint16(row[u64(j - distance)])]:
            return distance
    return 0


@part
def _move(row: Orders, kept: int, at: int, distance: int, action: int) -> tuple[int, int]:
    """Act on a match of `row[at]`, and send the tops that it shifts back to be looked at again."""
    left, card = kept - distance, row[u64(at)]
    if action == DISCARD:
        return left + 1, at
    if action == JUMP:
        at += 1
    while kept > left + 1:
        at, kept = at - 1, kept - 1
        row[u64(at)] = row[u64(kept)]
    if action == JUMP:
        at -= 1
        row[u64(at)] = card
    return left, at


@part
def _fold(
    row: Orders, kept: int, end: int, matches: Matches, distances: Distances, action: int
) -> int:
    """Deal `row[kept:end]`, leftmost match first, and give the row's new end."""
    at = kept
    while at < end:
        card = row[u64(at)]
        distance = _distance(row, kept, card, matches, distances)
        if distance:
            kept, at = _move(row, kept, at, distance, action)
        else:
            row[u64(kept)] = card
            kept, at = kept + 1, at + 1
    return kept


@kernel
def _play(
    orders: Orders,
    matches: Matches,
    distances: Distances,
    action: int,
    row: Orders,
    piles: Orders,
) -> None:
    margin = distances[0]
    for game in range(len(orders)):
        for k in range(orders.shape[1]):
            row[u64(margin + k)] = orders[game, k]
        if action == MOUNT:  # with a constant action, each compiles to a tighter loop
            end = _fold(row, margin, len(row), matches, distances, MOUNT)
        elif action == JUMP:
            end = _fold(row, margin, len(row), matches, distances, JUMP)
        else:
            end = _fold(row, margin, len(row), matches, distances, DISCARD)
        piles[game] = end - margin


@part
def _add_sizes(row: Sized, kept: int, at: int, distance: int, action: int) -> None:
    """Before a move, count the cards of the piles that it buries in the pile that stays."""
    left = kept - distance
    if action == DISCARD:
        for between in range(left + 1, kept):
            row[u64(left)] += row[u64(between)] & -ONE_CARD
    else:
        on_top = at if action == JUMP or distance == 1 else left + 1
        row[u64(on_top)] += row[u64(left)] & -ONE_CARD


@part
def _watch_one(
    row: Sized, matches: Matches, distances: Distances, action: int, walk: Orders
) -> tuple[int, int]:
    """`_fold`, noting the piles after each card: (the row's new end, the longest chain)."""
    kept = at = dealt = margin = distances[0]
    chain = longest = 0
    while at < len(row):
        pile = row[u64(at)]
        distance = _distance(row, kept, pile, matches, distances)
        chain, dealt = 0 if at > dealt else chain, max(dealt, at)
        if distance:
            chain += 1
            longest = max(longest, chain)
            _add_sizes(row, kept, at, distance, action)
            kept, at = _move(row, kept, at, distance, action)
        else:
            row[u64(kept)] = pile
            kept, at = kept + 1, at + 1
            walk[u64(dealt - margin)] = kept - margin  # the last one written is the settled row
    return kept, longest


@kernel
def _watch(
    orders: Orders,
    matches: Matches,
    distances: Distances,
    action: int,
    row: Sized,
    walks: Orders,
    facts: Orders,
) -> None:
    margin, size = distances[0], orders.shape[1]
    for game in range(len(orders)):
        for k in range(size):
            row[u64(margin + k)] = orders[game, k] + ONE_CARD
        walk = walks[game]
        if action == MOUNT:
            end, chain = _watch_one(row, matches, distances, MOUNT, walk)
        elif action == JUMP:
            end, chain = _watch_one(row, matches, distances, JUMP, walk)
        else:
            end, chain = _watch_one(row, matches, distances, DISCARD, walk)
        highest = biggest = 0
        for k in range(size):
            highest = max(highest, walk[k])
        for place in range(margin, end):
            biggest = max(biggest, row[u64(place)] // ONE_CARD)
        facts[game, 0], facts[game, 1] = end - margin, highest
        facts[game, 2], facts[game, 3] = chain, biggest


@kernel
def _play_rightmost(
    orders: Orders, matches: Matches, distances: Distances, action: int, row: Orders, piles: Orders
) -> None:
    """Dealing early would change this game, so each card is settled before the next."""
    margin = distances[0]
    for game in range(len(orders)):
        end = margin
        for k in range(orders.shape[1]):
            row[end] = orders[game, k]
            j = changed = end  # no match ends left of `changed`
            end += 1
            while j >= changed:
                distance = _distance(row, j, row[j], matches, distances)
                if distance:
                    kept, at = _move(row, j, j, distance, action)
                    for rest in range(end - at):
                        row[kept + rest] = row[at + rest]
                    changed, end = min(changed, kept), kept + end - at
                    j = end
                j -= 1
        piles[game] = end - margin


@part
def _must_wait(card: int, unused: int, waits_for: Ints) -> bool:
    must = False
    for naming in range(3):
        cards = waits_for[u64(card), naming]
        must |= cards != 0 and cards & ~unused == 0
    return must


@kernel
def _count_orders(
    openings: Ints,
    waits_for: Ints,
    matches: Matches,
    distances: Distances,
    action: int,
    rows: Orders,
    ends: Ints,
    unused: Ints,
    untried: Ints,
    counts: Ints,
) -> None:
    """`rows[k, : ends[k]]` is the row after k cards, and `untried[k]` what may yet come next."""
    size, known, margin = len(untried), openings.shape[1], distances[0]
    for opening in range(len(openings)):
        k, unused[0], untried[0] = 0, (1 << size) - 1, 1 << openings[opening, 0]
        while k >= 0:
            if not untried[k]:
                k -= 1
                continue
            card = lowest(untried[k])
            untried[k] ^= 1 << card
            if _must_wait(card, unused[k], waits_for):
                continue
            row, end = rows[k + 1], ends[k]
            for place in range(margin, end):
                row[u64(place)] = rows[k, u64(place)]
            row[end] = card
            end = _fold(row, end, end + 1, matches, distances, action)
            if k == size - 1:
                counts[end - margin] += 1
            else:
                k += 1
                ends[k], unused[k] = end, unused[k - 1] ^ 1 << card
                untried[k] = 1 << openings[opening, k] if k < known else unused[k]


class General:
    """The kernel, set up for one deck and one set of rules."""

    def __init__(self, deck: Deck, rules: Rules, matches: Matches) -> None:
        self._size = self._blank = len(deck)
        distances = tables.distances(deck, rules)
        by_right_card = np.pad(matches, (0, 1)).T.copy()  # the added row and column are the blank's
        self._rules = by_right_card, distances, ACTIONS.index(rules.action)
        self._margin = distances[0]

    def piles(self, orders: Orders) -> Orders:
        """The final piles of each order."""
        piles = np.empty(len(orders), np.int16)
        _play(orders, *self._rules, self._row(), piles)
        return piles

    def walks(self, orders: Orders) -> Orders:
        """For each order, the piles after each card."""
        return self._watched(orders)[0]

    def facts(self, orders: Orders) -> Orders:
        """For each order: its final piles, its most piles, its longest chain, its biggest pile."""
        return self._watched(orders)[1]

    def chains(self, orders: Orders) -> Orders:
        """For each order, the most moves that one of its cards sets off."""
        return self.facts(orders)[:, 2]

    def rightmost_piles(self, orders: Orders) -> Orders:
        """The final piles of each order, if the rightmost match goes first."""
        piles = np.empty(len(orders), np.int16)
        _play_rightmost(orders, *self._rules, self._row(), piles)
        return piles

    def count_orders(self, openings: Ints, waits_for: Ints) -> Ints:
        """The orders that begin with one of the openings, by final piles.

        A card is not dealt until one has been from each of its sets in `waits_for` that has any.
        """
        rows = np.tile(self._row(), (self._size + 1, 1))
        ends = np.full(self._size, self._margin, np.int64)
        unused, untried = np.zeros((2, self._size), np.int64)
        counts = np.zeros(self._size + 1, np.int64)
        _count_orders(openings, waits_for, *self._rules, rows, ends, unused, untried, counts)
        return counts

    def _watched(self, orders: Orders) -> tuple[Orders, Orders]:
        walks, facts = np.empty_like(orders), np.empty((len(orders), 4), np.int16)
        _watch(orders, *self._rules, self._row().astype(np.int32), walks, facts)
        return walks, facts

    def _row(self) -> Orders:
        return np.full(self._margin + self._size, self._blank, np.int16)
