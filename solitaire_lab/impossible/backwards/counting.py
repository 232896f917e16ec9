"""Exact chances: every way to lay the last cards so that each finds a match.

Values that the match treats alike are laid in one order only, and counted for all their renamings.
So are suits, and the copies of a card.
"""

import random
from collections.abc import Iterator
from contextlib import closing
from fractions import Fraction
from math import perm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._common import checks
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.impossible.backwards import limits
from solitaire_lab.impossible.backwards.plain import History, history_with
from solitaire_lab.impossible.decks.enumeration import alike_names
from solitaire_lab.impossible.rules import STANDARD, Rules
from solitaire_lab.impossible.tables import Matches
from solitaire_lab.runs.workers import in_chunks

PROBES = 100  # random paths, which tell the size of the work
STEPS_PER_ENDING = 300_000


class Ending(NamedTuple):
    """Some last cards that fold, from the very last on, and how many such it stands for."""

    cards: tuple[int, ...] = ()
    history: History = ()
    ways: int = 1


class Tree:
    """The endings of a deck, each of which grows into those that are one card longer."""

    def __init__(self, deck: Deck, matches: Matches) -> None:
        values, suits = [card.value for card in deck], [card.suit for card in deck]
        copies = [
            [[i] for i, card in enumerate(deck) if card == one] for one in dict.fromkeys(deck)
        ]
        namings = alike_names(values, suits, matches), alike_names(suits, values, matches), copies
        self.matches = matches
        self.names = np.zeros((len(deck), len(namings)), np.int64)  # each card's three, by number
        previous, choices = [0], [1]  # for each name. Name 0 stands for none, and is always in use.
        for naming, groups in enumerate(namings):
            for group in groups:
                for rank, cards in enumerate(group):
                    self.names[cards, naming] = len(previous)
                    previous.append(len(previous) - 1 if rank else 0)
                    choices.append(len(group) - rank)  # the like names that are not in use yet
        self.previous, self.choices = np.array(previous), np.array(choices)

    def choices_before(self, ending: Ending) -> NDArray[np.int64]:
        """For each card, how many cards it stands for if it is laid next: 0 if it may not be."""
        used = np.zeros(len(self.previous), np.bool_)
        used[0] = used[self.names[list(ending.cards)]] = True
        by_name = np.where(used, 1, self.choices * used[self.previous])
        ways: NDArray[np.int64] = by_name[self.names].prod(axis=1)
        ways[list(ending.cards)] = 0
        if ending.history:
            ways[~self.matches[:, [second for _, second in ending.history]].any(axis=1)] = 0
        return ways

    def longer(self, ending: Ending, card: int, ways: int) -> Ending:
        history: History = tuple((card, last) for last in ending.cards[:1])
        if ending.history:
            when = [self.matches[card, second] for _, second in ending.history].index(True)
            history = history_with(card, ending.history, when)
        return Ending((*ending.cards, card), history, ending.ways * int(ways))

    def children(self, ending: Ending) -> Iterator[Ending]:
        ways = self.choices_before(ending)
        return (self.longer(ending, card, ways[card]) for card in np.flatnonzero(ways).tolist())

    def steps(self, depth: int, budget: float) -> int:
        """About how many endings have up to `depth` cards, by Knuth's random probes."""
        luck, total, probes = random.Random(0), 0, 0
        while probes < PROBES and total <= 1000 * PROBES * budget:  # past that, one probe will do
            ending, width, probes = Ending(), 1, probes + 1
            for _ in range(depth):
                if not (cards := np.flatnonzero(self.choices_before(ending)).tolist()):
                    break
                ending, width = self.longer(ending, luck.choice(cards), 1), width * len(cards)
                total += width
        return total // probes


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
    tree = Tree(deck, matches)
    steps = tree.steps(last - 1, budget)  # the cards for the final place are counted, not laid
    advice = Message("count fewer cards with ", Argument("last"), ", or estimate with win_chance")
    limits.check_cost(f"counting {last} of {size} cards", steps, budget, advice)

    from solitaire_lab.impossible.backwards._count import count_longer  # loads numba

    # Split the work into pieces that are short, and whose counts fit 63 bits.
    endings, depth = [Ending()], 0
    while (
        depth < 2
        or perm(size - depth, last - depth) >= 2**63
        or (depth < last - 1 and len(endings) < steps / STEPS_PER_ENDING)
    ):
        endings, depth = [child for end in endings for child in tree.children(end)], depth + 1
    cards = np.array([ending.cards for ending in endings], np.int64)

    def count(part: range) -> int:
        some = slice(part.start, part.stop)
        counts = count_longer(matches, tree.names, tree.previous, tree.choices, cards[some], last)
        return sum(end.ways * n for end, n in zip(endings[some], counts.tolist(), strict=True))

    chunks = in_chunks(count, [range(len(endings))], workers, None, progress, unit=" endings")
    with closing(chunks):
        return Fraction(sum(ways for _, ways in chunks), perm(size, last))
