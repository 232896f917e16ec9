"""The search of the `counting` player: a few cards ahead with the true counts, then an estimate."""

import numpy as np
from numpy.typing import NDArray

from solitaire_lab.compiled import part, recursive

Ints = NDArray[np.int64]
Links = NDArray[np.int32]  # a row for each node, with these columns:
MISSING, REWARD, OPENS, ROW, NEXT = range(5)  # from NEXT on: its draws, or else its moves
Estimates = NDArray[np.float32]  # [cards left, ROW, kind]: what each unseen card adds to the worth

MEMO_BITS = 14
SCALE = 2.0**40


@part
def estimate(links: Links, estimates: Estimates, unseen: Ints, node: int, left: int) -> float:
    worth, row = 0.0, links[node, ROW]
    for kind in range(estimates.shape[2]):
        worth += estimates[left, row, kind] * unseen[kind]
    return worth


@recursive
def search(
    links: Links,
    estimates: Estimates,
    unseen: Ints,
    memo: Ints,
    node: int,
    left: int,
    depth: int,
    name: int,
    margin: float,
) -> float:
    """The worth of a node with missing tops, `depth` cards ahead.

    `unseen` has a count for each kind, and then each kind's part in `name`, which names the counts.
    Moves whose estimate is more than `margin` below the best are not followed.
    """
    key = (name << 24 | node) << 6 | depth & 63
    slot = 2 * (key * 0x2545F4914F6CDD1D >> 64 - MEMO_BITS & (1 << MEMO_BITS) - 1)
    if memo[slot] == key:
        return memo[slot + 1] / SCALE
    kinds, total, rest, deeper = estimates.shape[2], 0.0, left - 1, depth - 1
    for kind in range(kinds):
        if unseen[kind] == 0:
            continue
        here, smaller = np.int64(links[node, NEXT + kind]), name - unseen[kinds + kind]
        unseen[kind] -= 1
        best, worth, column = -9.0, 0.0, NEXT
        if links[here, MISSING]:
            worth = search(links, estimates, unseen, memo, here, rest, deeper, smaller, margin)
        elif rest == 0:
            worth = links[here, REWARD]
        else:
            while links[here, column] and links[links[here, column], MISSING] <= rest:
                guess = estimate(links, estimates, unseen, np.int64(links[here, column]), rest)
                best = guess if guess > best else best
                column += 1
            first = NEXT
            if column == NEXT and links[here, OPENS]:
                first, column = OPENS, OPENS + 1
                best = estimate(links, estimates, unseen, np.int64(links[here, OPENS]), rest)
            for i in range(first, column):
                after, found = np.int64(links[here, i]), best
                if deeper > 0:
                    if estimate(links, estimates, unseen, after, rest) < best - margin:
                        continue
                    found = search(
                        links, estimates, unseen, memo, after, rest, deeper, smaller, margin
                    )
                worth = found if found > worth else worth
                if worth >= links[here, REWARD]:
                    worth = links[here, REWARD]
                    break
        unseen[kind] += 1
        total += unseen[kind] * worth
    # Rounded either way, so that a choice never depends on what the memo happens to hold.
    memo[slot], memo[slot + 1] = key, int(total / left * SCALE)
    return memo[slot + 1] / SCALE
