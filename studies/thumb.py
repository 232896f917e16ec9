"""The searches behind the index cards of the `thumb` and `partners` players."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from solitaire_lab.cards import POKER
from solitaire_lab.janine.graph import kinds_of
from solitaire_lab.janine.players.index_cards import IndexCard
from solitaire_lab.janine.rules import STANDARD, Rules, is_prime

SEED = 1002  # decks for tuning only
LARGEST = 5  # points that are easy to add up
VALUES = range(1, 14)
EXTRAS = "spare", "twins", "evens"

Dial = tuple[int, ...] | str  # some values, or one of the extras


def janine_thumb_search() -> pd.DataFrame:
    """The standard game, starting from "cover what is not prime"."""
    starts = [
        IndexCard(tuple(prime if is_prime(value) else other for value in VALUES), 1, -1, -1)
        for prime, other in [(-1, 1), (-2, 2), (-2, 3), (-3, 4)]
    ]
    return _search(STANDARD, starts, games=300_000)


def janine_partners_search() -> pd.DataFrame:
    """Pairs only, starting from "leave a spare move" and "keep the ace"."""
    starts = [
        IndexCard((ace, *[0] * 12), spare) for ace, spare in [(0, 1), (-2, 2), (-4, 3), (-5, 5)]
    ]
    return _from_one(_search(Rules.variant(1), starts, games=500_000))


def _from_one(cards: pd.DataFrame) -> pd.DataFrame:
    """Raise all the values' points alike until the least is 1. Among pairs, no choice changes."""
    covered = cards[list(map(str, VALUES))]
    return cards.assign(**covered.add(1 - covered.min(axis=1), axis=0))


def _search(rules: Rules, starts: Iterable[IndexCard], games: int) -> pd.DataFrame:
    """Climb from each card, one point at a time. A row for each summit."""
    from solitaire_lab._compiled.deals import deal
    from solitaire_lab.janine.players import built_in

    values = [card.value for card in POKER]
    decks = deal(np.array(values), SEED, range(games))
    # Values with the same partners keep the same points.
    dials: list[Dial] = [*kinds_of(rules, values), *EXTRAS]

    def wins(card: IndexCard) -> int:
        results = built_in.results(card, rules, tuple(sorted(values)), decks, rules.piles, 0, 0)
        return int((results == 0).sum())

    rows = []
    for card in starts:
        best, before = wins(card), 0
        while best > before:
            before = best
            for dial, step in product(dials, (1, -1)):
                tried = _turned(card, dial, step)
                if max(map(abs, _points(tried))) <= LARGEST and (won := wins(tried)) > best:
                    card, best = tried, won
        rows.append((*_points(card), best))
    columns = [*map(str, VALUES), *EXTRAS, "wins"]
    return pd.DataFrame(rows, columns=columns).assign(games=games, seed=SEED)


def _points(card: IndexCard) -> Iterator[int]:
    yield from card.covered
    yield from (getattr(card, extra) for extra in EXTRAS)


def _turned(card: IndexCard, dial: Dial, step: int) -> IndexCard:
    """The card with a step more for covering some values, or for one of the extras."""
    if isinstance(dial, str):
        return replace(card, **{dial: getattr(card, dial) + step})
    covered = (n + step if value in dial else n for value, n in enumerate(card.covered, 1))
    return replace(card, covered=tuple(covered))
