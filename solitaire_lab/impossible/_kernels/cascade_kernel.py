"""The game with the rightmost match first. Dealing early would change it, so it goes one by one."""

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import kernel
from solitaire_lab._compiled.deals import Bytes, deal
from solitaire_lab.cards import Deck
from solitaire_lab.impossible._kernels.kernel import codes


@kernel
def _play(decks: Bytes, results: NDArray[np.uint8]) -> None:
    for game in range(len(decks)):
        piles = 0  # the tops take the place of the cards already dealt
        for dealt in range(decks.shape[1]):
            decks[game, piles] = decks[game, dealt]
            piles += 1
            i = oldest = piles - 3  # no match starts left of `oldest`
            while i >= oldest and i >= 0:
                differs = decks[game, i] ^ decks[game, i + 2]
                if differs & 3 and differs >> 2:
                    i -= 1
                    continue
                piles -= 1
                for j in range(i, piles):
                    decks[game, j] = decks[game, j + 1]
                oldest = i - 2 if i - 2 < oldest else oldest
                i = piles - 3
        results[game] = piles


def rightmost_results(deck: Deck, seed: int, games: range) -> NDArray[np.uint8]:
    results = np.empty(len(games), np.uint8)
    _play(deal(codes(deck), seed, games), results)
    return results
