"""The built-in players, made ready for the kernels. Importing this loads numba.

Saved runs name their player, so a released player's choices may never change.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement as multisets
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled.deals import Bytes
from solitaire_lab._compiled.generator import key_of
from solitaire_lab.janine.graph import MOST_PILES, Kinds, graph_of, kind_of, kinds_of, node_count
from solitaire_lab.janine.players import foresight_kernel, kernel, worths
from solitaire_lab.janine.players.moves_kernel import Ints, most_moves, size_bits
from solitaire_lab.janine.players.worths_kernel import Tables
from solitaire_lab.janine.rules import Rules, is_prime
from solitaire_lab.janine.strategies import CARD, STRATEGIES, IndexCard

Values = tuple[int, ...]  # of all the cards of a deck, rising
Results = NDArray[np.uint8]

MOST_GROUPED_NODES = 3_000  # in a larger graph `counting` has one group and does not look ahead
MOST_NODES = 75_000  # where piles grow, planning stops at this size and the rule of thumb follows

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
)


@lru_cache(maxsize=8)
def _player(name: str, rules: Rules, values: Values, card: IndexCard) -> kernel.Player:
    kinds = kinds_of(rules, values)
    most = _planned_piles(rules, kinds) if name in ("table", "counting") else 0
    tables = _tables(name == "counting", rules, values, kinds, most) if most else NO_TABLES
    points = np.array([*card.covered, card.spare, card.twins, card.evens], np.int64)
    game = STRATEGIES.index(name), size_bits(rules), rules.grows
    return kernel.Player(*game, points, kind_of(kinds), most, tables)


def _tables(counting: bool, rules: Rules, values: Values, kinds: Kinds, most: int) -> Tables:
    graph, counts = graph_of(rules, kinds, most), np.bincount(kind_of(kinds)[list(values)])
    thorough = counting and len(graph.keys) <= MOST_GROUPED_NODES
    groups = np.array([_group(kind[0], rules) * thorough for kind in kinds], np.int64)
    setting = graph, counts, groups, len(values) - rules.piles
    return Tables(
        graph.keys,
        graph.missing,
        graph.draws,
        np.ascontiguousarray(graph.moves),
        np.cumsum(graph.missing > 0, dtype=np.int64) - 1,
        groups,
        _stacked(worths.by_groups(*setting)),
        _stacked(worths.slopes(*setting)) if counting else NO_TABLES.slopes,
        _hands(len(kinds), rules) if thorough and not rules.grows else NO_TABLES.hands,
    )


def _hands(kinds: int, rules: Rules) -> Ints:
    hands = [hand for size in rules.sizes for hand in multisets(range(kinds), size)]
    rows = [(len(hand), len({*permutations(hand)}), *hand, 0, 0, 0)[:6] for hand in hands]
    return np.array(rows, np.int64)


def _group(value: int, rules: Rules) -> int:
    """Sort the values by what a player can run short of: singles, and odd or even partners."""
    if 1 in rules.sizes:
        return 0 if is_prime(value) else 1 if value % 2 else 2
    return 1 if value == 1 else 2 if value % 2 else 0


def _stacked(layers: Iterable[worths.Floats]) -> NDArray[np.float32]:
    return np.array([layer.astype(np.float32) for layer in layers])


def _planned_piles(rules: Rules, kinds: Kinds) -> int:
    most = rules.piles
    while rules.grows and most < MOST_PILES and node_count(rules, kinds, most + 1) <= MOST_NODES:
        most += 1
    return most


def has_book(name: str, rules: Rules) -> bool:
    return name not in ("counting", "foresight") and rules.piles == 4 and not rules.grows


@lru_cache(maxsize=8)
def _book(
    name: str, rules: Rules, values: Values, card: IndexCard
) -> tuple[NDArray[np.integer], Bytes]:
    """Every choice of a player that does not count, on four piles; and each value's digit."""
    kinds = tuple((v,) for v in sorted(set(values))) if name == "thumb" else kinds_of(rules, values)
    # Only `table` cares how many cards are left, beyond enough for a move and a spare.
    cards = len(values) - 4 if name == "table" else 2 * max(rules.sizes)
    book = np.empty((cards + 1, len(kinds) ** 4), np.int64)
    examples = np.array([kind[0] for kind in kinds], np.int8)
    moves = np.empty(2 * most_moves(rules, 4), np.int64)
    kernel.fill_book(
        _player(name, rules, values, card), examples, np.empty(4, np.int8), moves, book
    )
    one_move = name in ("thumb", "table")  # so a byte is enough, and the book stays in the cache
    return book.astype(np.uint8) if one_move else book, kind_of(kinds).astype(np.int8)


def play_out(
    name: str, rules: Rules, values: Values, decks: Bytes, piles: int, seed: int, first: int
) -> tuple[Results, Ints]:
    """Play rows of values whose first `piles` are the tops, as games `first` and on.

    Returns their results, and the last game's moves by cards left.
    """
    size = decks.shape[1]
    results, line = np.empty(len(decks), np.uint8), np.zeros(size + 1, np.int64)
    if name == "foresight":
        _foresee(rules, values, decks, piles, line, results)
        return results, line
    player = _player(name, rules, values, CARD)
    tops, unseen = np.zeros(size, np.int8), np.zeros(13, np.int64)
    work = tops, unseen, np.empty(2 * most_moves(rules, size), np.int64), line
    kernel.play_games(player, decks, piles, key_of(seed), np.uint64(first), *work, results)
    return results, line


def _foresee(
    rules: Rules, values: Values, decks: Bytes, piles: int, line: Ints, results: Results
) -> None:
    size, kinds = decks.shape[1], kind_of(kinds_of(rules, values))
    ways = np.bincount(kinds[list(values)]) + 1
    units = (np.cumprod(ways) // ways)[kinds]  # their sum names a set of tops
    tops, path = np.zeros((size + 2, size), np.int8), np.empty((size + 2, 4), np.int64)
    moves = np.empty((size + 2, most_moves(rules, size)), np.int64)
    done = 0
    for bits in range(13, 26, 2):  # a small table of positions is faster, and mostly enough
        work = units, tops, moves, path, np.zeros((1 << bits, 2), np.int64)
        game = size_bits(rules), rules.grows, decks[done:], piles
        done += foresight_kernel.foresee(*game, *work, line, results[done:])
        if done == len(decks):
            return
    raise ValueError(f"a deal of {rules.name} has too many lines of play for foresight to search")


def results(
    name: str,
    rules: Rules,
    values: Values,
    decks: Bytes,
    piles: int,
    seed: int,
    first: int,
    card: IndexCard = CARD,
) -> Results:
    """The results of `play_out`, by the book where there is one. A book can try any `card`."""
    if not has_book(name, rules):
        return play_out(name, rules, values, decks, piles, seed, first)[0]
    book, digits = _book(name, rules, values, card)
    deck, found = np.empty(decks.shape[1], np.int8), np.empty(len(decks), np.uint8)
    kernel.play_by_the_book(book, digits, decks, key_of(seed), np.uint64(first), deck, found)
    return found
