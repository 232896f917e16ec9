"""The named matches for 256 games at once, one bit of each in a 256-bit word.

Because the leftmost match goes first, dealing a card early changes nothing. So all games are dealt
together, and each round removes one pile from each. Every unfinished game then has the same number
of piles, and no loop branches on a single game. A finished game loses its last pile instead, which
makes no new match.

A card is six such words: four bits of value, and two of its group, which is its suit or its colour.
Arrays are flat uint64.
"""

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import aligned_zeros, kernel, part
from solitaire_lab._compiled.deals import (
    BLOCK,
    FIRST_PLACE,
    Bytes,
    Orders,
    Words,
    deal_block,
    scratch,
)
from solitaire_lab._compiled.generator import key_of, u64
from solitaire_lab._compiled.lanes import Lanes, any_bit, load, row, signs, store
from solitaire_lab.cards import Deck
from solitaire_lab.impossible import tables
from solitaire_lab.impossible.rules import ACTIONS, MATCHES, Rules
from solitaire_lab.impossible.tables import JUMP, MOUNT

Ints = NDArray[np.int64]
Ignored = tuple[np.uint64, np.uint64]  # for the value and the group: ALL if it makes no match

BIT = BLOCK // 64  # array elements that hold one bit of every game
CARD = 6 * BIT
ALL, NONE = u64(2**64 - 1), u64(0)
MOST_GROUPS = 4
BLOCKS_IN_CACHE = 32


@part
def _slice(order: Bytes, size: int, jumps: Bytes, cards: NDArray[np.uint32]) -> None:
    """Turn places in the unshuffled deck into codes, and their bytes into bits.

    Codes rise by one from place to place, but for a few jumps: there is no vector look-up.
    """
    for k in range(size):
        code = place = load(order, k * BLOCK, 8)
        for i in range(len(jumps)):
            before, extra = jumps[i, 0], jumps[i, 1]
            code += (place > before) & extra
        store(order, k * BLOCK, code)
        for group in range(8):
            bits = load(order, k * BLOCK + 32 * group, 1)
            for bit in range(6):
                cards[u64(2 * (k * CARD + bit * BIT) + group)] = signs(bits << 7 - bit)


@part
def _unlike(left: Lanes, right: Lanes, ignored: Ignored) -> Lanes:
    """The games in which the two cards do not match."""
    differs = left ^ right
    no_value, no_group = ignored
    value = row(differs, 0) | row(differs, 1) | row(differs, 2) | row(differs, 3) | no_value
    return value & (row(differs, 4) | row(differs, 5) | no_group)


@part
def _either(games: Lanes, theirs: Lanes, others: Lanes) -> Lanes:
    """`theirs` in these games, and `others` in the rest."""
    return others ^ ((theirs ^ others) & games)


@part
def _play_mounts(
    cards: Words, size: int, ignored: Ignored, distance: int, tops: Words, stuck: Words
) -> None:
    """Mounts at one distance bury the left card, so one pass both finds them and closes the gap."""
    dealt = 0
    for gone in range(size - distance):
        waiting = load(tops, 0, 1) | ALL  # the games that have not moved in this round
        i = 0
        while True:
            here = load(tops, i * CARD, 6)
            while i + distance < dealt - gone:
                waiting &= _unlike(here, load(tops, (i + distance) * CARD, 6), ignored)
                after = load(tops, (i + 1) * CARD, 6)
                store(tops, i * CARD, _either(waiting, here, after))
                here, i = after, i + 1
            if dealt == size or not any_bit(waiting):
                break
            store(tops, (dealt - gone) * CARD, load(cards, dealt * CARD, 6))
            dealt += 1
        while i + 1 < dealt - gone:
            here, after = load(tops, i * CARD, 6), load(tops, (i + 1) * CARD, 6)
            store(tops, i * CARD, _either(waiting, here, after))
            i += 1
        store(stuck, (size - gone) * BIT, waiting)
        if not any_bit(waiting ^ ALL):  # every game has finished
            break


@part
def _mark(
    tops: Words, i: int, j: int, ignored: Ignored, action: int, waiting: Lanes, leaving: Words
) -> Lanes:
    """Where piles i and j match in a waiting game, mark the piles that leave. Give who waits on."""
    left, right = load(tops, i * CARD, 6), load(tops, j * CARD, 6)
    unmatched = waiting & _unlike(left, right, ignored)
    matched = waiting ^ unmatched
    if action == MOUNT:
        store(leaving, i * BIT, load(leaving, i * BIT, 1) | matched)
    elif action == JUMP:
        store(tops, i * CARD, _either(matched, right, left))
        store(leaving, j * BIT, load(leaving, j * BIT, 1) | matched)
    else:
        for between in range(i + 1, j):
            store(leaving, between * BIT, load(leaving, between * BIT, 1) | matched)
    return unmatched


@part
def _close_up(tops: Words, piles: int, leaving: Words) -> Lanes:
    """Remove from each game the first pile that is marked. Give the games that have more."""
    shifting = busy = load(leaving, 0, 1) & NONE
    for i in range(piles - 1):
        shifting = shifting | load(leaving, i * BIT, 1)
        here, after = load(tops, i * CARD, 6), load(tops, (i + 1) * CARD, 6)
        store(tops, i * CARD, _either(shifting, after, here))
        marked = load(leaving, (i + 1) * BIT, 1) & shifting
        store(leaving, i * BIT, marked)
        busy = busy | marked
    store(leaving, (piles - 1) * BIT, busy & NONE)
    return busy


@part
def _play_any(
    cards: Words,
    size: int,
    ignored: Ignored,
    distances: Ints,
    action: int,
    tops: Words,
    leaving: Words,
    stuck: Words,
) -> None:
    """One pass marks the piles that leave, and another closes up. A discard may take rounds."""
    dealt = 0
    busy = load(leaving, 0, 1) & NONE
    for gone in range(size - 1):
        waiting = busy ^ ALL
        j = 1
        while any_bit(waiting):
            if j < dealt - gone:
                for n in range(len(distances)):
                    i = j - distances[n]
                    if i >= 0:
                        waiting = _mark(tops, i, j, ignored, action, waiting, leaving)
                j += 1
            elif dealt < size:
                store(tops, (dealt - gone) * CARD, load(cards, dealt * CARD, 6))
                dealt += 1
            else:
                break
        store(stuck, (size - gone) * BIT, waiting)
        if not any_bit(waiting ^ ALL):
            break
        busy = _close_up(tops, dealt - gone, leaving)


@kernel
def play_blocks(
    key: np.uint64,
    first: np.uint64,
    jumps: Bytes,
    orders: Orders | None,
    codes: Bytes,
    ignored: Ignored,
    distance: int,
    distances: Ints | None,
    action: int,
    words: Words,
    order: Bytes,
    halves: NDArray[np.uint32],
    cards: Words,
    tops: Words,
    leaving: Words,
    stuck: Words,
) -> None:
    """Narrow `stuck[block, piles]`, from all, to the games that end with at least so many piles.

    It shuffles, unless given `orders`; and mounts at `distance`, unless given `distances`. numba
    compiles only the branches that are used. `halves` is `cards` as uint32.
    """
    size = len(codes)
    for block in range(len(stuck)):
        if orders is None:
            deal_block(key, first + u64(block * BLOCK), size, words, order)
        else:
            for game in range(min(BLOCK, len(orders) - block * BLOCK)):
                for k in range(size):
                    order[u64(k * BLOCK + game)] = codes[u64(orders[u64(block * BLOCK + game), k])]
        _slice(order, size, jumps, halves)
        if distances is not None:
            _play_any(cards, size, ignored, distances, action, tops, leaving, stuck[block])
        elif distance == 2 and ignored == (NONE, NONE):  # as constants, these free three registers
            _play_mounts(cards, size, (NONE, NONE), 2, tops, stuck[block])
        else:
            _play_mounts(cards, size, ignored, distance, tops, stuck[block])


class Outcome:
    """How some games ended: a bit for each, by [block, piles], set if it has at least so many."""

    def __init__(self, stuck: Words, games: int) -> None:
        wanted = np.arange(BLOCK) < games - (len(stuck) - 1) * BLOCK
        stuck[-1] &= np.packbits(wanted, bitorder="little").view(np.uint64)
        self._stuck, self._games = stuck, games

    def tally(self) -> Ints:
        """The number of games by final piles."""
        at_least = np.bitwise_count(self._stuck).sum(0, np.uint32).sum(1, np.int64)
        counts: Ints = -np.diff(at_least, append=0)
        return counts

    def piles(self) -> NDArray[np.unsignedinteger]:
        """The final piles of each game."""
        at_least = self._stuck[:, 1:].view(np.uint8)
        piles = np.empty((len(at_least), BLOCK), np.min_scalar_type(at_least.shape[1]))
        for first in range(0, len(piles), BLOCKS_IN_CACHE):
            some = slice(first, first + BLOCKS_IN_CACHE)
            bits = np.unpackbits(at_least[some], axis=2, bitorder="little")
            bits.sum(axis=1, dtype=piles.dtype, out=piles[some])
        return piles.ravel()[: self._games]


class Vector:
    """The kernel, set up for one deck and one set of rules that it `takes`."""

    @staticmethod
    def takes(deck: Deck, rules: Rules) -> bool:
        """Whether the match is a named one, with no more groups than two bits can tell apart."""
        return isinstance(rules.match, str) and max(_groups(deck, rules)) < MOST_GROUPS

    def __init__(self, deck: Deck, rules: Rules) -> None:
        ranks = np.searchsorted(deck.values, [card.value for card in deck])
        # Only six bits count. In them, a sorted deck's first code equals its first place.
        self._codes = (FIRST_PLACE + 16 * np.array(_groups(deck, rules)) + ranks).astype(np.int8)
        self._jumps = _jumps(self._codes)
        features = MATCHES[str(rules.match)]
        ignored = (NONE if "value" in features else ALL), (ALL if features == ("value",) else NONE)
        distances, action = tables.distances(deck, rules), ACTIONS.index(rules.action)
        in_one_pass = action == MOUNT and len(distances) == 1
        several = None if in_one_pass else np.array(distances, np.int64)
        self._rules = ignored, distances[0], several, action

    def deal_and_play(self, seed: int, games: range) -> Outcome:
        """Play uniform shuffles of a deck that fits a block."""
        return self._run(len(games), seed, games.start, self._jumps, None)

    def play(self, orders: Orders) -> Outcome:
        """Play the orders given."""
        return self._run(len(orders), 0, 0, np.zeros((0, 2), np.int8), orders)

    def _run(
        self, games: int, seed: int, first: int, jumps: Bytes, orders: Orders | None
    ) -> Outcome:
        size, blocks = len(self._codes), (games + BLOCK - 1) // BLOCK
        cards, tops, leaving = aligned_zeros(3 * size * CARD, np.uint64).reshape(3, -1)
        stuck = np.full((blocks, size + 1, BIT), ALL)
        dealing = key_of(seed), u64(first), jumps, orders, self._codes
        words, order = scratch(size)
        halves = cards.view(np.uint32)
        play_blocks(*dealing, *self._rules, words, order, halves, cards, tops, leaving, stuck)
        return Outcome(stuck, games)


def _jumps(codes: Bytes) -> Bytes:
    """Rows of (the place before, extra), wherever the code does not rise by one."""
    extras = np.diff(codes.astype(int), prepend=FIRST_PLACE - 1) - 1
    places = np.flatnonzero(extras)
    return np.column_stack([FIRST_PLACE + places - 1, extras[places]]).astype(np.int8, order="C")


def _groups(deck: Deck, rules: Rules) -> list[int]:
    """A number for each card's suit or colour, whichever the match compares."""
    compared = [feature for feature in MATCHES[str(rules.match)] if feature != "value"]
    groups = [tuple(getattr(card, feature) for feature in compared) for card in deck]
    distinct = list(dict.fromkeys(groups))
    return [distinct.index(group) for group in groups]
