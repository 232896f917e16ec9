"""A *book* holds every choice of a player on four piles, so that playing is looking up.

It has a row for each number of cards left, and a *page* for each row of tops, which it reads as a
number of four digits. An entry is a shortlist: its length, and then its moves, in four bits each.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import kernel, part
from solitaire_lab._compiled.deals import Bytes
from solitaire_lab.janine.players.kernel import Player, pick, shortlist
from solitaire_lab.janine.players.moves_kernel import Endings, Ints

Codes = NDArray[np.uint8]

PILES = 4
LENGTH = (1 << PILES) - 1  # the bits of an entry that hold its length
DIGIT, VALUE = 15, 4  # a card's byte has its digit in these bits, and its value from this bit on


@kernel
def fill_row(player: Player, left: int, values: Bytes, tops: Bytes, moves: Ints, row: Ints) -> None:
    """Write the shortlists for `left` cards. `values` has the value that each digit stands for."""
    base, no_counts = len(values), moves[:0]
    for page in range(len(row)):
        digits = page
        for pile in range(PILES):
            tops[pile] = values[digits % base]
            digits //= base
        entry = shortlist(player, tops, len(tops), left, no_counts, moves)
        for i in range(entry):
            entry |= moves[i] << PILES * (i + 1)
        row[page] = entry


@kernel
def play_by_the_book(
    book: NDArray[np.integer],
    codes: Codes,
    decks: Bytes,
    key: np.uint64,
    first: np.uint64,
    deck: Codes,
    endings: Endings,
) -> None:
    """As `kernel.play_games`. The book's last row serves for any more cards left."""
    size, last, base = decks.shape[1], len(book) - 1, round(book.shape[1] ** (1 / PILES))
    for game in range(len(decks)):
        for i in range(size):
            deck[i] = codes[np.uint8(decks[game, i])]
        a, b, c, d, dealt, made = deck[0], deck[1], deck[2], deck[3], PILES, 0
        while True:
            left = size - dealt
            page = (a & DIGIT) + base * ((b & DIGIT) + base * ((c & DIGIT) + base * (d & DIGIT)))
            entry: Any = np.int64(book[np.uint64(left if left < last else last), np.uint64(page)])
            if entry == 0:
                break
            count = entry & LENGTH
            choice = pick(key, first + np.uint64(game), left, count) if count > 1 else 0
            move = entry >> PILES * (choice + 1)
            a, dealt = _covered(a, move, deck, dealt)
            b, dealt = _covered(b, move >> 1, deck, dealt)
            c, dealt = _covered(c, move >> 2, deck, dealt)
            d, dealt = _covered(d, move >> 3, deck, dealt)
            made += 1
        endings[game, 0], endings[game, 1] = size - dealt, made
        endings[game, 2], endings[game, 3] = a >> VALUE, b >> VALUE
        endings[game, 4], endings[game, 5] = c >> VALUE, d >> VALUE


@part
def _covered(top: int, move: int, deck: Codes, dealt: int) -> tuple[int, int]:
    """The pile's top and the cards dealt, after the move's lowest bit."""
    taken = move & 1
    dealt += taken
    # The new card if `taken` and else the old top, by a mask: a branch here cannot be predicted.
    change = top ^ deck[np.uint64(dealt - 1)]
    return top ^ (change & -taken), dealt
