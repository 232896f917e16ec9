"""Playing every order of a small deck."""

from __future__ import annotations

from contextlib import closing
from math import factorial, prod

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from solitaire_lab.cards import Deck
from solitaire_lab.impossible.decks.renamings import Names
from solitaire_lab.impossible.experiment import Experiment
from solitaire_lab.impossible.rules import STANDARD, Rules
from solitaire_lab.runs.workers import in_chunks

MOST_ORDERS = factorial(12)  # to play: enough for any 12 cards
MOST_CARDS = 20  # with more, the counts could pass 2**63
ORDERS_PER_OPENING = 50_000


def exact(
    deck: Deck, *, workers: int | None = None, progress: bool = True, rules: Rules = STANDARD
) -> pd.Series[int]:
    """The number of orders of a small deck that end in each number of piles. They sum to n!.

    Where renaming suits or values changes no match, only one order is played for all its
    renamings. The result's `attrs` name the deck and the rules.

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
    names = Names(deck, experiment.matches)
    renamings = prod(names.choices.tolist())
    orders = factorial(len(deck)) // renamings
    if orders > MOST_ORDERS:
        raise _too_many(
            f"{len(deck)} cards have {orders:.2g} orders that differ by more than names"
        )

    openings: list[list[int]] = [[]]  # enough to share the work out in short pieces
    while len(openings) < orders // ORDERS_PER_OPENING + 2 and len(openings[0]) < len(deck):
        openings = [[*laid, i] for laid in openings for i, n in enumerate(names.ways(laid)) if n]
    # For each name of a card, the set of the cards that have the previous name.
    has_previous = names.previous[names.of_card][..., None] == names.of_card.T
    kernel, waits_for = experiment.general, has_previous @ (1 << np.arange(len(deck)))

    def count(part: range) -> NDArray[np.int64]:
        return kernel.count_orders(np.array(openings[part.start : part.stop], np.int64), waits_for)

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
