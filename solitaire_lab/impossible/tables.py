"""Rules as the numbers that kernels take. A card goes by its place in the unshuffled deck."""

from collections import Counter
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from solitaire_lab.cards import Deck
from solitaire_lab.impossible.rules import ACTIONS, Rules

Matches = NDArray[np.bool_]

MOUNT, JUMP, DISCARD = map(ACTIONS.index, ["mount", "jump", "discard"])


def matches(deck: Deck, rules: Rules) -> Matches:
    """Whether cards match, by [left, right]. The rules are asked only about pairs that can meet."""
    copies = Counter(deck)
    pairs = list(permutations(copies, 2))

    def answers() -> list[list[bool]]:
        return [[(a != b or copies[a] > 1) and rules.matches(a, b) for b in copies] for a in copies]

    table = answers()
    if callable(rules.match):
        if answers() != table:
            raise ValueError(
                "the match gave two answers for the same cards: it must depend on the cards alone, "
                "and not on chance or on earlier calls"
            )
        if pairs and all(rules.match(*pair) is None for pair in pairs):
            raise ValueError(
                "the match returned None for every pair of cards: it must return True or False"
            )
    number = {card: n for n, card in enumerate(copies)}
    numbers = [number[card] for card in deck]
    return np.array(table, np.bool_)[np.ix_(numbers, numbers)]


def distances(deck: Deck, rules: Rules) -> tuple[int, ...]:
    """The distances, greatest first. All those too great for the deck count as one."""
    return tuple(sorted({min(distance, len(deck)) for distance in rules.distances}, reverse=True))
