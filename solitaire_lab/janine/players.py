"""The built-in players, made ready for the kernels. Importing this loads numba.

Saved runs name their player, so a released player's choices may never change.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from solitaire_lab.compiled.deals import Bytes
from solitaire_lab.compiled.generator import key_of
from solitaire_lab.janine import counting_kernel, foresight_kernel, independent, kernel
from solitaire_lab.janine.graph import MOST_PILES, Graph, graph_of, kind_of, kinds_of, node_count
from solitaire_lab.janine.moves_kernel import Ints, most_moves, size_bits
from solitaire_lab.janine.rules import Rules
from solitaire_lab.janine.strategies import SPARE_POINTS, STRATEGIES, THUMB_POINTS

Values = tuple[int, ...]  # of all the cards of a deck, rising
Results = NDArray[np.uint8]

MOST_NODES = 75_000  # where piles grow, planning stops at this size and the rule of thumb follows
TUNE = [10, 2, 0.02]


def _links(graph: Graph) -> counting_kernel.Links:
    width = max(graph.draws.shape[1], graph.moves.shape[1])
    draws, moves = (
        np.pad(a, [(0, 0), (0, width - a.shape[1])]) for a in (graph.draws, graph.moves)
    )
    rows = np.cumsum(graph.missing > 0) - 1
    columns = [graph.missing, independent.rewards(graph), graph.opens, rows, draws + moves]
    return np.column_stack(columns).astype(np.int32, order="C")


@lru_cache(maxsize=8)
def _player(name: str, rules: Rules, values: Values) -> kernel.Player:
    points = [SPARE_POINTS, *(THUMB_POINTS[value] * (name != "spare") for value in range(1, 14))]
    player = kernel.Player(
        strategy=STRATEGIES.index(name),
        sizes=size_bits(rules),
        grows=rules.grows,
        points=np.array(points, np.int64),
        planned=0,
        kind_of=np.zeros(14, np.int64),
        keys=np.zeros(0, np.int64),
        links=np.zeros((0, 0), np.int32),
        worths=np.zeros((0, 0)),
        estimates=np.zeros((0, 0, 0), np.float32),
        endgame=TUNE[0],
        depth=TUNE[1],
        margin=TUNE[2],
    )
    if name not in ("table", "counting"):
        return player

    kinds, most = kinds_of(rules, values), rules.piles
    while rules.grows and most < MOST_PILES and node_count(rules, kinds, most + 1) <= MOST_NODES:
        most += 1
    graph = graph_of(rules, kinds, most)
    shares = np.bincount(kind_of(kinds)[list(values)]) / len(values)
    layers = independent.worths(graph, shares, len(values) - rules.piles, name == "counting")
    afters = (layer[graph.missing > 0] for layer in layers)
    player = player._replace(
        planned=most, kind_of=kind_of(kinds), keys=graph.keys, links=_links(graph)
    )
    if name == "table":
        return player._replace(worths=np.array([after[:, 0] for after in afters]))
    # To first order, worth + slopes @ (unseen / left - shares), which is linear in the counts.
    estimates = [
        ((after[:, 1:] + (after @ [1, *-shares])[:, None]) / max(left, 1)).astype(np.float32)
        for left, after in enumerate(afters)
    ]
    return player._replace(estimates=np.array(estimates))


def has_book(name: str, rules: Rules) -> bool:
    return name not in ("counting", "foresight") and rules.piles == 4 and not rules.grows


@lru_cache(maxsize=8)
def _book(name: str, rules: Rules, values: Values) -> tuple[NDArray[np.integer], Bytes]:
    """Every choice of a player that does not count, on four piles; and each value's digit."""
    kinds = tuple((v,) for v in sorted(set(values))) if name == "thumb" else kinds_of(rules, values)
    # Only `table` cares how many cards are left, beyond enough for a move and a spare.
    cards = len(values) - 4 if name == "table" else 2 * max(rules.sizes)
    book = np.empty((cards + 1, len(kinds) ** 4), np.int64)
    examples = np.array([kind[0] for kind in kinds], np.int8)
    moves = np.empty(2 * most_moves(rules, 4), np.int64)
    kernel.fill_book(_player(name, rules, values), examples, np.empty(4, np.int8), moves, book)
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
    player = _player(name, rules, values)
    counts = np.bincount(player.kind_of[list(values)])
    unseen = np.concatenate([counts, _units(counts)])
    memo = np.zeros(2 << counting_kernel.MEMO_BITS, np.int64)
    work = np.zeros(size, np.int8), unseen, memo, np.empty(2 * most_moves(rules, size), np.int64)
    kernel.play_games(player, decks, piles, key_of(seed), np.uint64(first), *work, line, results)
    return results, line


def _units(counts: Ints) -> Ints:
    """What a card of each kind adds to a number that names a set of cards."""
    return np.cumprod(counts + 1) // (counts + 1)


def _foresee(
    rules: Rules, values: Values, decks: Bytes, piles: int, line: Ints, results: Results
) -> None:
    size, kinds = decks.shape[1], kind_of(kinds_of(rules, values))
    units = _units(np.bincount(kinds[list(values)]))[kinds]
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
    name: str, rules: Rules, values: Values, decks: Bytes, piles: int, seed: int, first: int
) -> Results:
    """The results of `play_out`, by the book where there is one."""
    if not has_book(name, rules):
        return play_out(name, rules, values, decks, piles, seed, first)[0]
    book, digits = _book(name, rules, values)
    deck, found = np.empty(decks.shape[1], np.int8), np.empty(len(decks), np.uint8)
    kernel.play_by_the_book(book, digits, decks, key_of(seed), np.uint64(first), deck, found)
    return found
