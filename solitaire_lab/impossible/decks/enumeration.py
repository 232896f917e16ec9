"""Playing every order of a small deck."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from math import factorial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from solitaire_lab.cards import Deck, checked_deck
from solitaire_lab.runs.workers import in_chunks

MOST_ORDERS = factorial(12)  # to play: enough for any 12 cards
ORDERS_PER_OPENING = 50_000


def exact(deck: Deck, *, workers: int | None = None, progress: bool = True) -> pd.Series[int]:
    """The number of orders of a small deck that end in each number of piles. They sum to n!.

    Renaming suits or values changes no game, so only one order is played for all its renamings:
    the one in which like suits, and like values, first appear in the deck's own order.
    """
    values = [card.value for card in checked_deck(deck)]
    suits = [card.suit for card in deck]
    after_value, value_renamings = _turns(values, suits)
    after_suit, suit_renamings = _turns(suits, values)
    renamings = value_renamings * suit_renamings
    orders = factorial(len(deck)) // renamings
    if orders > MOST_ORDERS:
        raise ValueError(
            f"these {len(deck)} cards have {orders:.2g} orders that differ by more than names, and "
            f"exact plays at most {MOST_ORDERS:.2g}: any 12 cards, or Deck.small(8, 2). "
            "Use impossible.simulate for an estimate"
        )
    from solitaire_lab.impossible._kernels import (
        design_kernel,  # numba loads only when it is needed
    )

    after = list(zip(after_value, after_suit, strict=True))
    openings = np.array(_openings(after, orders // ORDERS_PER_OPENING + 2), np.int64)
    tables = design_kernel.partners(deck), np.array(after, np.int64)

    def count(part: range) -> NDArray[np.int64]:
        stack, counts = np.zeros((len(deck), 4), np.int64), np.zeros(len(deck) + 1, np.int64)
        design_kernel.count_orders(*tables, openings[part.start : part.stop], stack, counts)
        return counts

    with closing(in_chunks(count, [range(len(openings))], workers, None, progress)) as chunks:
        total = np.sum([counts for _, counts in chunks], axis=0)
    result: pd.Series[int] = pd.Series(total * renamings, name="orders").rename_axis("piles")
    return result[result > 0]


def _turns(names: Sequence[object], others: Sequence[object]) -> tuple[list[int], int]:
    """For each card, the cards of the like name that must appear first; and the renamings.

    Two values are alike if they come in the same suits, and two suits if they have the same values.
    """
    alike: dict[frozenset[object], list[int]] = {}
    previous = {}
    renamings = 1
    for name in dict.fromkeys(names):
        cards = [i for i, other in enumerate(names) if other == name]
        group = alike.setdefault(frozenset(others[i] for i in cards), [])
        previous[name] = group[-1] if group else 0
        group.append(sum(1 << i for i in cards))
        renamings *= len(group)
    return [previous[name] for name in names], renamings


def _openings(after: list[tuple[int, int]], wanted: int) -> list[list[int]]:
    """The ways to deal the first few cards: enough to share the work out in short pieces."""
    openings: list[list[int]] = [[]]
    while len(openings) < wanted and len(openings[0]) < len(after):
        openings = [
            [*opening, card]
            for opening in openings
            for card, sets in enumerate(after)
            if card not in opening
            and all(not cards or any(cards >> i & 1 for i in opening) for cards in sets)
        ]
    return openings
