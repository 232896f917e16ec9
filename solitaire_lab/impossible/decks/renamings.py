"""Values, suits and copies that can change places and change no match.

An exact count lays such like names in one order only, and multiplies by their renamings.
"""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from solitaire_lab.cards import Deck
from solitaire_lab.impossible.tables import Matches


class Names:
    """A card has three names, each a number: its value, its suit, and which copy it is.

    A name may first appear only after the like one `previous` to it, and then stands for so many
    `choices`: the like names that are not in use yet. Name 0 stands for none, and is always in use.
    """

    def __init__(self, deck: Deck, matches: Matches) -> None:
        values, suits = [card.value for card in deck], [card.suit for card in deck]
        copies = [[[i] for i in range(len(deck)) if deck[i] == one] for one in dict.fromkeys(deck)]
        namings = _alike(values, suits, matches), _alike(suits, values, matches), copies
        self.of_card = np.zeros((len(deck), len(namings)), np.int64)
        previous, choices = [0], [1]
        for naming, groups in enumerate(namings):
            for group in groups:
                for rank, cards in enumerate(group):
                    self.of_card[cards, naming] = len(previous)
                    previous.append(len(previous) - 1 if rank else 0)
                    choices.append(len(group) - rank)
        self.previous, self.choices = np.array(previous), np.array(choices)

    def ways(self, laid: Sequence[int]) -> NDArray[np.int64]:
        """For each card, how many cards it stands for if it is laid next: 0 if it may not be."""
        used = np.zeros(len(self.previous), np.bool_)
        used[0] = used[self.of_card[list(laid)]] = True
        by_name = np.where(used, 1, self.choices * used[self.previous])
        ways: NDArray[np.int64] = by_name[self.of_card].prod(axis=1)
        ways[list(laid)] = 0
        return ways


def _alike(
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
