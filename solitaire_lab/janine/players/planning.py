"""The tables that `table` and `counting` work out before their first game."""

import math
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement as multisets
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._common.machine import free_memory
from solitaire_lab.janine.graph import MOST_PILES, Ints, Kinds, graph_of, kind_of, node_count
from solitaire_lab.janine.players import worths
from solitaire_lab.janine.players.worths_kernel import Tables
from solitaire_lab.janine.rules import Rules

# These limits shape the players' choices, so they may never change.
MOST_NODES = 75_000  # where piles grow, planning stops at this size and an index card follows
PACK = 52  # a larger deck gets fewer nodes, in proportion
# Past either of these, `counting` has one group and does not look ahead.
MOST_GROUPED_NODES, MOST_GROUPED_WORTHS = 3_000, 100_000_000
LONG_SECONDS = 10  # tables that may take longer say so first

_FLAT, _SQUARE = np.zeros(0, np.int64), np.zeros((0, 0), np.int64)
NO_TABLES = Tables(
    keys=_FLAT,
    missing=_FLAT,
    draws=_SQUARE,
    moves=_SQUARE,
    rows=_FLAT,
    groups=_FLAT,
    worths=np.zeros((0, 0, 0, 0), np.float32),
    slopes=np.zeros((0, 0, 0), np.float32),
    hands=_SQUARE,
    hand_sizes=_FLAT,
    hand_orders=_FLAT,
)


def planned_piles(rules: Rules, kinds: Kinds, cards: int) -> int:
    """The most piles that the tables will cover."""
    most, nodes = rules.piles, MOST_NODES * PACK // max(cards, PACK)
    while rules.grows and most < MOST_PILES and node_count(rules, kinds, most + 1) <= nodes:
        most += 1
    return most


def tables(
    counting: bool,
    rules: Rules,
    values: Sequence[int],
    kinds: Kinds,
    most: int,
    *,
    to_win: bool = False,
) -> Tables:
    """The worth of every move on up to `most` piles, with a deck of these values.

    With `to_win`, unopened piles earn nothing, so that a worth is the chance of at most `most`.
    """
    nodes, cards = node_count(rules, kinds, most), len(values) - rules.piles
    counts = np.bincount(kind_of(kinds)[list(values)])
    groups = np.array([_group(kind[0], rules) for kind in kinds], np.int64)
    tallies = math.prod(int(counts[groups == group].sum()) + 1 for group in worths.COUNTED_GROUPS)
    small = nodes <= MOST_GROUPED_NODES and nodes * cards * tallies <= MOST_GROUPED_WORTHS
    if not (counting and small):
        groups = np.zeros_like(groups)
    _state_cost(counting, rules, nodes, cards)

    graph = graph_of(rules, kinds, most)
    if to_win:
        graph = replace(graph, piles=np.where(graph.piles > 0, most, 0))
    found = NO_TABLES._replace(
        keys=graph.keys,
        missing=graph.missing,
        draws=graph.draws,
        moves=np.ascontiguousarray(graph.moves),
        rows=np.cumsum(graph.missing > 0, dtype=np.int64) - 1,
        groups=groups,
        worths=_stacked(worths.by_groups(graph, counts, groups, cards), cards),
    )
    if counting:
        found = found._replace(slopes=_stacked(worths.slopes(graph, counts, groups, cards), cards))
    if counting and small and not rules.grows:
        hands, sizes, orders = _hands(len(kinds), rules)
        found = found._replace(hands=hands, hand_sizes=sizes, hand_orders=orders)
    return found


def _state_cost(counting: bool, rules: Rules, nodes: int, cards: int) -> None:
    """Refuse tables that cannot fit, and give notice of slow ones. The rates are rough measures."""
    player = "counting" if counting else "table"
    seconds = nodes * cards * (2e-6 if counting else 0.5e-6)
    needed = nodes * (3800 + 20 * cards if counting else 1600)
    room = f"about {needed / 2**30:.1f} GiB for {rules.name} with this deck"
    if needed > (free := free_memory()):
        instead = '"table", or fewer piles or cards' if counting else "fewer piles"
        raise ValueError(
            f"the {player} player needs {room}, and {free / 2**30:.1f} GiB is free. Try {instead}"
        )
    if seconds >= LONG_SECONDS:
        time = f"roughly {math.ceil(seconds / 10) * 10} seconds"
        print(f"Making the {player} player's tables, once: {time} and {room}.", file=sys.stderr)


def _group(value: int, rules: Rules) -> int:
    """Sort the values by what a player can run short of: singles, and odd or even partners."""
    odd = rules.points_of(value) % 2
    if 1 in rules.sizes:
        return 0 if rules.fits([value]) else 1 if odd else 2
    return 1 if rules.fits([value, value]) else 2 if odd else 0


def _hands(kinds: int, rules: Rules) -> tuple[Ints, Ints, Ints]:
    """Each set of kinds that a move may draw; its size; and the orders in which it can come."""
    hands = [hand for size in rules.sizes for hand in multisets(range(kinds), size)]
    rows = np.zeros((len(hands), max(rules.sizes)), np.int64)
    for row, hand in zip(rows, hands, strict=True):
        row[: len(hand)] = hand
    sizes = np.array([len(hand) for hand in hands], np.int64)
    return rows, sizes, np.array([len(set(permutations(hand))) for hand in hands], np.int64)


def _stacked(layers: Iterator[worths.Floats], cards: int) -> NDArray[np.float32]:
    """One array of the layers for 0 to `cards` cards left."""
    first = next(layers)
    stack = np.empty((cards + 1, *first.shape), np.float32)
    stack[0] = first
    for left, layer in enumerate(layers, 1):
        stack[left] = layer
    return stack
