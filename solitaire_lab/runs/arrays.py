"""Arrays with a row for each numbered game: the deals themselves, or what happened in them."""

from collections.abc import Callable, Mapping
from contextlib import closing
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from solitaire_lab._common import machine
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.cards.pins import Pin, Pins
from solitaire_lab.runs.checkpoints import seed_or_new
from solitaire_lab.runs.experiment import Experiment, results_in_chunks
from solitaire_lab.runs.game_ranges import Ranges, game_range
from solitaire_lab.runs.pinned import PinnedExperiment
from solitaire_lab.shuffle import AnyShuffle, checked_shuffle

Rows = NDArray[np.int16]
Measure = Callable[[range], NDArray[Any]]  # it gives a number or a row for each game


def deals(
    games: float,
    deck: Deck = POKER,
    seed: int | None = None,
    *,
    shuffle: AnyShuffle | None = None,
    pins: Mapping[int, Pin] | None = None,
    first_game: int = 0,
) -> tuple[Rows, Rows]:
    """The numbered deals that `simulate` plays, as two arrays by [game, place].

    They are the values and the suits, in int16: an ace is 1, and a suit is its index in
    `deck.suits`. The arguments are those of `simulate`; but without a seed the deals cannot be had
    again. More games than the free memory holds are refused.

    Examples
    --------
    >>> from solitaire_lab import deals
    >>> values, suits = deals(1000, seed=417)
    >>> values[0, :5].tolist(), suits[0, :5].tolist()
    ([2, 2, 5, 6, 8], [3, 2, 2, 0, 0])
    """
    numbers, shuffle = game_range(games, first_game), checked_shuffle(shuffle)
    dealing = _Dealing(deck, seed_or_new(seed), shuffle=shuffle, pins=Pins(deck, pins))
    check_room(len(numbers), 4 * len(deck), "take them in parts, with first_game=")
    codes = rows(dealing, None, (numbers,), np.int16)
    suits = codes >> 4
    codes &= 15
    return codes, suits


class _Dealing(PinnedExperiment):
    """No game is played: the results are the cards."""

    def results(self, games: range) -> NDArray[np.int8]:
        return self.dealt(card_codes(self.deck), games)


def card_codes(deck: Deck) -> NDArray[np.int8]:
    """A byte for each card: its value in the low four bits, and its suit's index above them."""
    suits = deck.suits
    return np.array([card.value | suits.index(card.suit) << 4 for card in deck], np.int8)


def check_room(games: int, bytes_a_game: int, advice: str) -> None:
    """Refuse arrays that would not fit in the memory that is free."""
    needed, free = games * bytes_a_game, machine.free_memory()
    if needed > free:
        raise ValueError(
            f"{games:,} games need {needed / 2**30:,.1f} GiB of memory, and {free / 2**30:.1f} GiB "
            f"are free, enough for {free // bytes_a_game:,}: {advice}"
        )


def rows(
    experiment: Experiment, measure: Measure | None, ranges: Ranges, kind: DTypeLike
) -> NDArray[Any]:
    """What `measure` gives for these games, or else their results, in one array."""
    table, done = np.empty(0, kind), 0
    with closing(results_in_chunks(experiment, ranges, measure=measure)) as chunks:
        for games, part in chunks:
            if not done:
                table = np.empty((sum(map(len, ranges)), *np.shape(part)[1:]), kind)
            table[done : done + len(games)] = part
            done += len(games)
    return table
