"""Best play as a player.

The whole policy is far too large to keep, but one deal needs little of it. So we list the worths
that the deals can call for, copy them out of one sweep, and then play. The order of a deal decides
only which worths are kept: each choice depends on the tops and the unseen cards alone.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from solitaire_lab.janine.graph import Ints
from solitaire_lab.janine.players import functions
from solitaire_lab.janine.rules import Move, Rules
from solitaire_lab.janine.solver import memory
from solitaire_lab.janine.solver.precision import Chance, checked_precision
from solitaire_lab.janine.solver.recursion import Recursion, Values, after
from solitaire_lab.janine.solver.solution import checked_recursion, first_best, most_piles
from solitaire_lab.janine.solver.sweep import Sweep

MOST_KEYS = 60_000_000  # that one sweep serves: some 50,000 standard deals, in 1 GiB

Rows = NDArray[np.int8]  # the values of each deal, in dealing order
# Given the tops and how many cards are dealt, the worth of each legal move.
Judge = Callable[[Values, int], Sequence[Chance]]


@dataclass(frozen=True)
class Best:
    """Best play, with the `precision` and `scratch` of `solve`. The strategy `"best"` is `Best()`.

    It takes as long as `solve` for one deal or for some 50,000. Of equal moves it takes the first,
    and with more piles than its objective it covers all it can. With "uint16", a move may lose up
    to twice the solution's `error_bound`.
    """

    precision: str = "float32"
    scratch: memory.Folder | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        checked_precision(self.precision)
        memory.checked_folder(self.scratch)

    @property
    def name(self) -> str:
        """What tables and labels call it."""
        return "best" if self == Best() else f"best in {self.precision}"


def play_out(
    best: Best,
    rules: Rules,
    values: Sequence[int],
    decks: Rows,
    objective: int | None,
    *,
    workers: int | None = None,
    progress: bool = True,
) -> tuple[Ints, Ints]:
    """Each deal's result; and its moves by cards left, as a bit for each pile."""
    what = f"best play for {rules.name} with {len(values)} cards"
    most = most_piles(rules, objective, len(values))
    if most is None:
        judges = _by_recursion(checked_recursion(rules, values, what, progress), decks)
    else:
        sweep = Sweep(rules, values, most, best.precision, workers, best.scratch, "janine.Best")
        judges = _by_sweep(sweep, decks, what, progress)

    results = np.zeros(len(decks), np.int64)
    lines = np.zeros((len(decks), len(values) + 1), np.int64)
    for game, judge in enumerate(judges):
        results[game] = _play(rules, decks[game].tolist(), judge, lines[game])
    return results, lines


def _play(rules: Rules, deck: list[int], judge: Judge, line: Ints) -> int:
    def choose(tops: Values, unseen: Counter[int], moves: list[Move]) -> Move:
        left = unseen.total()
        move = moves[first_best(judge(tops, len(deck) - left)) if len(moves) > 1 else 0]
        line[left] = sum(1 << pile for pile in move)
        return move

    return functions.play_out(choose, rules, deck)[0]


def _by_recursion(recursion: Recursion, decks: Rows) -> Iterator[Judge]:
    """A judge for each deal in turn."""

    def judge(deck: list[int], tops: Values, dealt: int) -> Sequence[Chance]:
        moves = recursion.rules.moves(tops, len(deck) - dealt)
        return [recursion.worth(*after(move, tops, deck[dealt:])) for move in moves]

    for deck in decks.tolist():
        yield partial(judge, deck)


def _by_sweep(sweep: Sweep, decks: Rows, what: str, progress: bool) -> Iterator[Judge]:
    """The same, from as few sweeps as will serve the deals."""
    sweep.check_room(what)  # before the graph is made
    rules, cards = sweep.rules, decks.shape[1]
    node_key = cache(lambda kept, piles: sweep.node_keys[sweep.graph.node(kept, piles)])

    @cache
    def options(tops: Values, left: int) -> Ints:
        kept = (after(move, tops, ()).tops for move in rules.moves(tops, left))
        return np.array([node_key(tuple(sorted(values)), len(tops)) for values in kept])

    def judge(
        keys: Ints, numbers: Ints, unseen_keys: Ints, tops: Values, dealt: int
    ) -> Sequence[Chance]:
        if len(tops) > sweep.most:
            return [len(move) for move in rules.moves(tops, cards - dealt)]
        wanted = unseen_keys[dealt] + options(tops, min(cards - dealt, max(rules.sizes)))
        worths: list[float] = numbers[keys.searchsorted(wanted)].tolist()
        return worths

    while len(decks):
        keys, served = _reachable_keys(sweep, decks)
        numbers = sweep.run(keys, what, progress)[:, 0]
        for deck in decks[:served]:
            yield partial(judge, keys, numbers, _unseen_keys(sweep, deck))
        decks = decks[served:]


def _unseen_keys(sweep: Sweep, deck: Rows) -> Ints:
    """By the number of cards dealt. A key is a sum over the unseen cards."""
    return np.cumsum(sweep.card_keys[deck[::-1]])[::-1]


def _reachable_keys(sweep: Sweep, decks: Rows) -> tuple[Ints, int]:
    """The keys that the first deals can call for, rising; and how many deals those are."""
    from solitaire_lab.janine.solver.reach_kernel import Roads, reachable  # it loads numba

    graph, piles = sweep.graph, sweep.rules.piles
    moves = np.ascontiguousarray(graph.moves)
    roads = Roads(graph.missing, graph.draws, moves, graph.opens, sweep.node_keys)
    shape = decks.shape[1] + 1, sweep.nodes
    reached, queues = np.zeros(shape, np.bool_), np.zeros(shape, np.int64)
    room = min(MOST_KEYS, len(decks) * queues.size)
    keys, count, served = np.empty(room + queues.size, np.int64), 0, 0
    while served < len(decks) and count <= room:
        deck = decks[served]
        start, kinds = graph.node(deck[:piles], piles), sweep.kind_of[deck[piles:]]
        unseen_keys = _unseen_keys(sweep, deck)[piles:].copy()
        count += reachable(roads, start, kinds, unseen_keys, reached, queues, keys[count:])
        served += 1
    keys = keys[:count]
    keys.sort()
    is_new = np.ones(count, np.bool_)
    is_new[1:] = keys[1:] != keys[:-1]
    return keys[is_new], served
