"""The search behind the `thumb` player's index card."""

from itertools import product

import numpy as np
import pandas as pd

from solitaire_lab.cards import POKER
from solitaire_lab.janine.graph import kinds_of
from solitaire_lab.janine.rules import STANDARD, is_prime
from solitaire_lab.janine.strategies import IndexCard

SEED, GAMES = 1002, 300_000  # decks for tuning only
STARTS = (-1, 1), (-2, 2), (-2, 3), (-3, 4)  # points for a prime, and for any other card
LARGEST = 5  # points that are easy to add up


def janine_thumb_search() -> pd.DataFrame:
    """Climb from "cover what is not prime", one point at a time. A row for each summit."""
    from solitaire_lab._compiled.deals import deal
    from solitaire_lab.janine.players import built_in as players

    values = tuple(card.value for card in POKER)
    decks = deal(np.array(values), SEED, range(GAMES))

    def wins(points: list[int]) -> int:
        card = IndexCard(tuple(points[:13]), *points[13:])
        results = players.results("thumb", STANDARD, tuple(sorted(values)), decks, 4, 0, 0, card)
        return int((results == 0).sum())

    # Values with the same partners keep the same points.
    dials = [[value - 1 for value in kind] for kind in kinds_of(STANDARD, values)] + [
        [13],
        [14],
        [15],
    ]
    rows = []
    for prime, other in STARTS:
        points = [prime if is_prime(value) else other for value in range(1, 14)] + [1, -1, -1]
        best, before = wins(points), 0
        while best > before:
            before = best
            for dial, step in product(dials, (1, -1)):
                tried = [n + step * (i in dial) for i, n in enumerate(points)]
                if max(map(abs, tried)) <= LARGEST and (won := wins(tried)) > best:
                    points, best = tried, won
        rows.append((*points, best))
    columns = [*map(str, range(1, 14)), *IndexCard._fields[1:], "wins"]
    return pd.DataFrame(rows, columns=columns).assign(games=GAMES, seed=SEED)
