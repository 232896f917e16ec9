"""Playing every order of a small deck."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from contextlib import closing
from itertools import pairwise
from math import factorial, prod

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from solitaire_lab.cards import Deck
from solitaire_lab.impossible.experiment import Experiment
from solitaire_lab.impossible.rules import STANDARD, Rules
from solitaire_lab.impossible.tables import Matches
from solitaire_lab.runs.workers import in_chunks

MOST_ORDERS = factorial(12)  # to play: enough for any 12 cards
MOST_CARDS = 20  # with more, the counts could pass 2**63
ORDERS_PER_OPENING = 50_000


def exact(
    deck: Deck, *, workers: int | None = None, progress: bool = True, rules: Rules = STANDARD
) -> pd.Series[int]:
    """The number of orders of a small deck that end in each number of piles. They sum to n!.

    Where renaming suits or values changes no match, only one order is played for all its
    renamings: the one in which like suits, and like values, first appear in the deck's own order.
    The result's `attrs` name the deck and the rules.

    Parameters
    ----------
    deck : Deck
        Any 12 cards, or more where renamings leave at most 12! orders to play.
    workers, progress, rules
        As for `simulate`.

    Examples
    --------
    >>> impossible.exact(Deck.small(3, 2)).to_dict()
    {2: 384, 3: 168, 4: 108, 5: 36, 6: 24}
    """
    experiment = Experiment(deck, 0, rules)
    if len(deck) > MOST_CARDS:
        raise _too_many(f"{len(deck)} cards have far too many orders")
    values, suits = [card.value for card in deck], [card.suit for card in deck]
    after_value, value_renamings = _turns(values, suits, experiment.matches)
    after_suit, suit_renamings = _turns(suits, values, experiment.matches)
    renamings = value_renamings * suit_renamings
    orders = factorial(len(deck)) // renamings
    if orders > MOST_ORDERS:
        raise _too_many(
            f"{len(deck)} cards have {orders:.2g} orders that differ by more than names"
        )

    after = list(zip(after_value, after_suit, strict=True))
    openings = np.array(_openings(after, orders // ORDERS_PER_OPENING + 2), np.int64)
    kernel, waits_for = experiment.general, np.array(after, np.int64)

    def count(part: range) -> NDArray[np.int64]:
        return kernel.count_orders(openings[part.start : part.stop], waits_for)

    with closing(in_chunks(count, [range(len(openings))], workers, None, progress)) as chunks:
        total = np.sum([counts for _, counts in chunks], axis=0)
    result: pd.Series[int] = pd.Series(total * renamings, name="orders").rename_axis("piles")
    result.attrs = {"deck": deck.name, "rules": rules.name}
    return result[result > 0]


def _too_many(problem: str) -> ValueError:
    return ValueError(
        f"these {problem}, and exact plays at most {MOST_ORDERS:.2g}: any 12 cards, or "
        "Deck.small(8, 2) in the standard game. Use impossible.simulate for an estimate, or "
        "impossible.backwards.exact_chance for the chance of two piles alone"
    )


def alike_names(
    names: Sequence[Hashable], others: Sequence[Hashable], matches: Matches
) -> list[list[list[int]]]:
    """Groups of names that can be exchanged. A name is the list of its cards' places.

    `names` are the cards' values and `others` their suits, or the other way round.
    """
    places = {  # each name's cards, in an order that pairs them off with another name's
        name: sorted(
            (i for i, own in enumerate(names) if own == name), key=lambda i: str(others[i])
        )
        for name in names
    }

    def alike(mine: list[int], theirs: list[int]) -> bool:
        """Whether exchanging the two names gives the same deck, with the same matches."""
        if [others[i] for i in mine] != [others[i] for i in theirs]:
            return False
        exchanged = np.arange(len(names))
        exchanged[mine + theirs] = theirs + mine
        return np.array_equal(matches[np.ix_(exchanged, exchanged)], matches)

    groups: list[list[list[int]]] = []
    for cards in places.values():
        group = next((group for group in groups if alike(cards, group[-1])), [])
        if not group:
            groups.append(group)
        group.append(cards)
    return groups


def _turns(
    names: Sequence[Hashable], others: Sequence[Hashable], matches: Matches
) -> tuple[list[int], int]:
    """For each card, the cards of the like name that must appear first; and the renamings."""
    groups, previous = alike_names(names, others, matches), [0] * len(names)
    for group in groups:
        for earlier, cards in pairwise(group):
            for card in cards:
                previous[card] = sum(1 << i for i in earlier)
    return previous, prod(factorial(len(group)) for group in groups)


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
