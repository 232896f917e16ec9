"""Exact chances: every way to lay the last cards so that each finds a match."""

import random
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from math import perm
from typing import NamedTuple

import numpy as np

from solitaire_lab._common import checks
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.impossible.backwards import limits
from solitaire_lab.impossible.backwards.plain import History, history_with
from solitaire_lab.impossible.decks.renamings import Names
from solitaire_lab.impossible.rules import STANDARD, Rules
from solitaire_lab.impossible.tables import Matches
from solitaire_lab.runs.workers import in_chunks

SAMPLE = 50  # endings of each length, which tell the size of the work
STEPS_PER_PIECE, ENOUGH_PIECES = 300_000, 10_000


class Ending(NamedTuple):
    """Some last cards that fold, from the very last on, and how many such it stands for."""

    cards: tuple[int, ...] = ()
    history: History = ()
    ways: int = 1


@dataclass
class Tree:
    """The endings of a deck, each of which grows into those that are one card longer."""

    names: Names
    matches: Matches

    def fitting(self, ending: Ending) -> list[tuple[Ending, int, int]]:
        """The ending with each card that may be laid before it, and how many that stands for."""
        ways = self.names.ways(ending.cards)
        if ending.history:
            ways *= self.matches[:, [second for _, second in ending.history]].any(axis=1)
        return [(ending, card, n) for card, n in enumerate(ways.tolist()) if n]

    def longer(self, ending: Ending, card: int, ways: int) -> Ending:
        history: History = tuple((card, last) for last in ending.cards[:1])
        if ending.history:
            when = [self.matches[card, second] for _, second in ending.history].index(True)
            history = history_with(card, ending.history, when)
        return Ending((*ending.cards, card), history, ending.ways * ways)

    def steps(self, depth: int) -> int:
        """About how many endings have up to `depth` cards, from a sample of each length."""
        luck, sample, width, total = random.Random(0), [Ending()], 1, 0
        while sample and len(sample[0].cards) < depth:
            ways = [way for ending in sample for way in self.fitting(ending)]
            width = width * len(ways) // len(sample)
            total += width
            sample = [self.longer(*way) for way in luck.sample(ways, min(len(ways), SAMPLE))]
        return total


def exact_chance(
    deck: Deck = POKER,
    last: int | None = None,
    *,
    rules: Rules = STANDARD,
    budget: float = limits.BUDGET,
    workers: int | None = None,
    progress: bool = True,
) -> Fraction:
    """The exact chance that the last cards of a shuffled deck fold to two piles.

    No deal is won unless they do, so it is an upper bound on the chance of winning.

    Parameters
    ----------
    last : int, optional
        How many cards. By default all of them, which gives the exact chance of two piles.
    budget : int
        The most cards to lay. The default takes about an hour of one core.
    deck, rules, workers, progress
        As for `simulate`.

    Examples
    --------
    >>> impossible.backwards.exact_chance(Deck.poker(), last=3)
    Fraction(5, 17)
    >>> impossible.backwards.exact_chance(Deck.small(3, 2))
    Fraction(8, 15)
    """
    matches, size = limits.checked(deck, rules), len(deck)
    last = size if last is None else checks.whole("last", last, 1, size)
    budget = checks.whole("budget", budget, 1)
    if last <= 2 or (last == size and limits.cannot_be_won(matches)):
        return Fraction(last <= 2)
    tree = Tree(Names(deck, matches), matches)
    steps = tree.steps(last - 1)  # the cards for the final place are counted, not laid
    advice = Message("count fewer cards with ", Argument("last"), ", or estimate with win_chance")
    limits.check_cost(f"counting {last} of {size} cards", steps, budget, advice)

    from solitaire_lab.impossible.backwards._count import count_longer  # loads numba

    endings, wanted = [Ending()], min(steps // STEPS_PER_PIECE, ENOUGH_PIECES)
    for depth in range(last - 1):
        if depth < 2 or len(endings) < wanted:  # the kernel starts from two cards
            endings = [tree.longer(*way) for ending in endings for way in tree.fitting(ending)]

    def count(part: range) -> int:
        some = endings[part.start : part.stop]
        counts = count_longer(matches, tree.names, np.array([end.cards for end in some]), last)
        return sum(ending.ways * n for ending, n in zip(some, counts, strict=True))

    chunks = in_chunks(count, [range(len(endings))], workers, None, progress, unit=" endings")
    with closing(chunks):
        return Fraction(sum(ways for _, ways in chunks), perm(size, last))
