"""The worths that one deal can call for. Its order fixes the unseen cards at every depth."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import kernel
from solitaire_lab.janine.graph import NOWHERE, Ints


class Roads(NamedTuple):
    """The arrays of a `Graph`, and the sweep's key for each node."""

    missing: Ints
    draws: Ints
    moves: Ints
    opens: Ints
    node_keys: Ints


@kernel
def reachable(
    roads: Roads,
    start: int,
    kinds: Ints,
    unseen_keys: Ints,
    reached: NDArray[np.bool_],
    queues: Ints,
    keys: Ints,
) -> int:
    """Write the key of each node with missing tops that some line of play meets, and count them.

    `kinds` are the cards to come, and `unseen_keys[i]` is for those from `kinds[i]` on. `reached`
    and `queues` have a row for each card, and one more. `reached` is clear before and after.
    """
    count, queued = 0, 1
    queues[0, 0], reached[0, start] = start, True
    for dealt in range(len(kinds) + 1):
        left, done, queued_next = len(kinds) - dealt, 0, 0
        while left and done < queued:
            node, done = queues[dealt, done], done + 1
            if roads.missing[node]:
                keys[count] = unseen_keys[dealt] + roads.node_keys[node]
                count += 1
                drawn = roads.draws[node, kinds[dealt]]
                if not reached[dealt + 1, drawn]:
                    queues[dealt + 1, queued_next], reached[dealt + 1, drawn] = drawn, True
                    queued_next += 1
                continue
            blocked = True
            for option in roads.moves[node]:
                if option != NOWHERE and roads.missing[option] <= left:
                    blocked = False
                    if not reached[dealt, option]:
                        queues[dealt, queued], reached[dealt, option] = option, True
                        queued += 1
            opened = roads.opens[node]
            if blocked and opened != NOWHERE and not reached[dealt, opened]:
                queues[dealt, queued], reached[dealt, opened] = opened, True
                queued += 1
        for node in queues[dealt, :queued]:
            reached[dealt, node] = False
        queued = queued_next
    return count
