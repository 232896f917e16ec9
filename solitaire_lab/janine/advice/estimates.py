"""Estimates of best play's chance, where solving would take too long. Importing this loads numba.

They come from honest play, so they lie a little below the exact chance.
"""

from functools import lru_cache

import numpy as np

from solitaire_lab._compiled.deals import deal
from solitaire_lab.janine.advice.kernel import play_on
from solitaire_lab.janine.graph import graph_of, kind_of, kinds_of
from solitaire_lab.janine.players import built_in, planning
from solitaire_lab.janine.players.worths_kernel import Tables
from solitaire_lab.janine.rules import KING, Move, Position, Rules
from solitaire_lab.janine.solver.recursion import Values, after

CARDS_TO_DEAL = 120_000  # over all moves and shuffles: a fraction of a second
PLAIN_GAMES = 4_000


def _full_deck(position: Position) -> Values:
    """One set of tables serves a whole game."""
    return tuple(sorted([*range(1, KING + 1)] * position.copies))


@lru_cache(maxsize=4)
def _tables(rules: Rules, values: Values, most: int) -> Tables:
    return planning.tables(True, rules, values, kinds_of(rules, values), most, to_win=True)


def can_plan(position: Position, most: int) -> bool:
    """Whether tables can cover so many piles."""
    rules, values = position.rules, _full_deck(position)
    return most <= planning.planned_piles(rules, kinds_of(rules, values), len(values))


def by_counting(position: Position, most: int, seed: int) -> dict[Move, float]:
    """Make each move on the same shuffles of the unseen cards, and play on by counting them."""
    rules, values, unseen = position.rules, _full_deck(position), list(position.unseen)
    kinds, tables = kinds_of(rules, values), _tables(rules, values, most)
    graph = graph_of(rules, kinds, most)
    starts = {
        move: graph.node(after(move, position.tops, unseen).tops, len(position.tops))
        for move in position.moves
    }
    games = max(100, CARDS_TO_DEAL // (len(unseen) * len({*starts.values()})))
    decks = deal(kind_of(kinds)[unseen], seed, range(games))
    counts, chances, means = np.zeros(len(kinds), np.int64), np.zeros(games), {}
    for start in {*starts.values()}:
        play_on(tables, graph.opens, start, decks, counts, chances)
        means[start] = min(max(float(chances.mean()), 0.0), 1.0)
    return {move: means[start] for move, start in starts.items()}


def wins_by_table(position: Position, most: int, seed: int) -> dict[Move, int]:
    """Of `PLAIN_GAMES` games after each move, those that `table` ends with at most `most` piles."""
    tops, wins = position.tops, {}
    decks = deal(np.array(position.unseen), seed, range(PLAIN_GAMES))
    for move in position.moves:
        kept = np.array(after(move, tops, ()).tops, np.int8)
        rows = np.hstack([np.tile(kept, (PLAIN_GAMES, 1)), decks])
        setting = position.rules, _full_deck(position), rows, len(tops)
        wins[move] = int((built_in.results("table", *setting, seed, 0) <= most).sum())
    return wins
