"""Playing on from a move, and taking the luck out of the result.

`counting`'s tables guess the chance at every node. Before each card is dealt, we average the guess
over all the cards that could come, and note how far that moves it. The first guess plus all those
corrections has the same mean as the game's result, and scatters far less.
"""

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import kernel, part
from solitaire_lab.janine.graph import NOWHERE, Ints
from solitaire_lab.janine.players.worths_kernel import Tables, by_group, counted_worth


@part
def _guess(tables: Tables, opens: Ints, node: int, left: int, unseen: Ints) -> tuple[float, int]:
    """The guessed chance at a node, and the node with missing tops that play goes on from."""
    if node == NOWHERE or left == 0:
        return (0.0 if node == NOWHERE else 1.0), NOWHERE
    grouped = by_group(tables, unseen)
    if tables.missing[node]:
        return counted_worth(tables, node, left, unseen, grouped, 1), node
    best, choice = 0.0, NOWHERE
    for move in range(tables.moves.shape[1]):
        option = tables.moves[node, move]
        if option == NOWHERE:
            break
        if tables.missing[option] <= left:
            worth = counted_worth(tables, option, left, unseen, grouped, 1)
            if choice == NOWHERE or worth > best:
                best, choice = worth, option
    if choice == NOWHERE and opens[node] != NOWHERE:
        return counted_worth(tables, opens[node], left, unseen, grouped, 1), opens[node]
    return best, choice


@kernel
def play_on(
    tables: Tables,
    opens: Ints,
    start: int,
    decks: NDArray[np.int8],
    unseen: Ints,
    chances: NDArray[np.float64],
) -> None:
    """For each row of kinds, one estimate of the chance from the node `start`."""
    for game in range(len(decks)):
        deck = decks[game]
        for kind in range(len(unseen)):
            unseen[kind] = 0
        for kind in deck:
            unseen[kind] += 1
        node, guess, chance, left = start, 0.0, 0.0, len(deck)
        while node != NOWHERE:
            chance -= guess
            drawn, at = deck[len(deck) - left], node
            for kind in range(len(unseen)):
                if unseen[kind]:
                    unseen[kind] -= 1
                    worth, onward = _guess(tables, opens, tables.draws[at, kind], left - 1, unseen)
                    unseen[kind] += 1
                    chance += worth * unseen[kind] / left
                    if kind == drawn:
                        guess, node = worth, onward
            unseen[drawn] -= 1
            left -= 1
        chances[game] = chance
