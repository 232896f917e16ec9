"""Populations of decks, grown together from their last cards. docs/backwards.md has the method."""

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import kernel, part
from solitaire_lab._compiled.generator import GOLDEN, advance, below, key_of, start, u64
from solitaire_lab.impossible.backwards._step import Cards, Laid, as_sets, begin, common, room, step
from solitaire_lab.impossible.tables import Matches

Floats = NDArray[np.float64]
Indices = NDArray[np.uint32]


@part
def _favour(laid: Laid, top: np.uint64) -> float:
    """A guess at how well a deck will do, from the cards that fit it now or after the next one."""
    this = laid[top]
    soon = common(this.fitting, this.fitting) + common(this.matchers, this.unseen)
    soon -= common(this.matchers, this.fitting)
    return (soon + 2.0) ** 4  # any positive guess is unbiased; higher powers did no better


@part
def _choose_parents(ends: Floats, decks: int, shift: float, parents: Indices, count: int) -> None:
    """Cut the decks' running total of weight at `count` even steps. Each cut picks a parent."""
    scale = count / ends[decks - 1]
    for child in range(count):
        parents[child] = 0
    for deck in range(u64(1), u64(decks)):
        parents[u64(np.int64(ends[deck - u64(1)] * scale + shift))] = deck  # its first child
    parent = parents[0]
    for child in range(count):
        parents[child] = parent = max(parent, parents[child])


@kernel
def _grow(
    laid: Laid,
    matchers: Cards,
    sizes: NDArray[np.int64],
    replace: bool,
    key: np.uint64,
    first: np.uint64,
    weights: Floats,
    favours: Floats,
    ends: Floats,
    parents: Indices,
    estimates: Floats,
) -> None:
    cards, gone = len(matchers), int(not replace)
    for population in range(len(estimates)):
        a, b, c = start(key, first + u64(population))
        luck, a, b, c = advance(a, b, c, 1)
        for deck in range(sizes[0]):
            luck += GOLDEN  # each such draw is uniform, and together they are evenly spread
            last, before = divmod(below(cards * (cards - gone), luck), cards - gone)
            before += gone * (before >= last)
            begin(laid, matchers, last, before, deck, sizes[0] + deck, replace)
            weights[deck] = 1 / sizes[0]  # the chance that this deck stands for
        tops = u64(sizes[0])  # where the decks' newest cards start in `laid`
        for age, decks in enumerate(sizes):
            total, finished = 0.0, age == len(sizes) - 1
            for deck in range(u64(decks)):
                fitting = laid[tops + deck].fitting
                favours[deck] = 1.0 if finished else _favour(laid, tops + deck)
                total += weights[deck] * common(fitting, fitting) * favours[deck]
                ends[deck] = total
            total /= cards - gone * (age + 2)
            if finished or total == 0:
                break
            word, a, b, c = advance(a, b, c, 2 * age + 2)
            luck, a, b, c = advance(a, b, c, 2 * age + 3)
            children, new = sizes[age + 1], tops + u64(decks)
            _choose_parents(ends, decks, ((word >> u64(32)) + 0.5) / 2**32, parents, children)
            for child in range(u64(children)):
                luck += GOLDEN
                top = tops + parents[child]
                fitting = laid[top].fitting
                rank = below(common(fitting, fitting), luck)
                step(laid, matchers, top, new + child, fitting, rank, replace)
                weights[child] = total / children / favours[parents[child]]
            tops = new
        estimates[population] = total


def grow(
    matches: Matches,
    sizes: NDArray[np.int64],
    replace: bool,
    seed: int,
    populations: range,
    laid: Laid | None = None,
) -> Floats:
    """Each population's estimate. It has `sizes[k]` decks when they have k + 2 cards."""
    matchers = as_sets(matches.T)
    laid = room(sizes[0] + sizes.sum(), len(matches)) if laid is None else laid
    weights, favours, ends = np.zeros((3, sizes.max()))
    parents, estimates = np.zeros(sizes.max() + 1, np.uint32), np.zeros(len(populations))
    key, first = key_of(seed), u64(populations.start)
    _grow(laid, matchers, sizes, replace, key, first, weights, favours, ends, parents, estimates)
    return estimates


def build(matches: Matches, seed: int, attempts: range) -> list[list[int]]:
    """The order of each attempt that is finished. An attempt is a population of one deck."""
    size = len(matches)
    alone, laid = np.ones(size - 2, np.int64), room(size - 1, size)
    orders = []
    for index in np.flatnonzero(grow(matches, alone, False, seed, attempts)).tolist():
        grow(matches, alone, False, seed, attempts[index : index + 1], laid)  # to read its cards
        rest = laid["card"][::-1].tolist()
        orders.append([*set(range(size)).difference(rest), *rest])
    return orders
