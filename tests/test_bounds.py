"""Kernels do not check their indices. Here each of them runs once with the checks on."""

import gc
import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

import solitaire_lab
from solitaire_lab import Card, Deck, impossible, janine, riffle
from solitaire_lab.cards import ALL_SUITS

PACKAGE = Path(solitaire_lab.__file__).parent
SMALL = Deck.small(9, 2)
LARGEST = Deck(Card(value, suit) for suit in ALL_SUITS for value in range(1, 13)).packs(4)


def play_the_impossible_solitaire():
    jumps = impossible.Rules(distances=(1, 3), action="jump")
    discards = impossible.Rules(lambda left, right: left.value < right.value, (2, 3), "discard")
    for deck in (Deck.small(1, 1), Deck.small(3, 1), Deck.poker(), LARGEST):
        for rules in (impossible.Rules(), jumps, discards):
            run = impossible.simulate(300, deck, seed=1, rules=rules)
            run.results()
            run.walks()
        impossible.simulate(300, deck, seed=1, shuffle=riffle(2))
        impossible.simulate(300, deck, seed=1, pins={-1: deck[0]})
    impossible.exact(Deck.small(3, 2))
    impossible.simulate_swap(10, seed=1)
    impossible.longest_chain(300, seed=1)
    impossible.five_to_two(seed=1)
    impossible.cascade.compare(300, seed=1)
    for deck in (Deck.small(3, 1), Deck.small(8, 4).packs(2), Deck.poker().packs(2)):
        impossible.backwards.exact_chance(deck, min(len(deck), 5))
        impossible.backwards.win_chance(deck, 1, 0.5, last=3, replace=True)
        impossible.backwards.win_chance(deck, 1, 0.5)
        impossible.backwards.winning_decks(3, deck, seed=1)
        impossible.backwards.foresight(3000, deck, seed=1)


def play_janine_primes():
    for variant in range(5):
        rules = janine.Rules.variant(variant)
        objective = 3 if rules.grows else None
        janine.compare(janine.STRATEGIES, 50, rules, SMALL, seed=1)
        janine.simulate(20, "best", rules, SMALL, seed=1, objective=objective)
        janine.solve(rules, SMALL, objective, precision="uint16")
        position = janine.Position((2, 3, 4, 9)[: max(rules.piles, 3)], (1, 4, 6, 7, 9, 13), rules)
        janine.advise(position, objective, exact=False)
    janine.compare(["random", "spare", "foresight"], 50, seed=1)
    janine.simulate(50, "spare", janine.Rules.variant(3), Deck.poker().packs(4), seed=1)


def kernels_not_run():
    from solitaire_lab._compiled.cache import KernelCache

    for path in PACKAGE.rglob("*.py"):
        if "@kernel" in path.read_text("utf-8"):
            importlib.import_module(
                ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
            )
    kernels = [thing._dispatcher for thing in gc.get_objects() if type(thing) is KernelCache]
    return sorted(kernel.__name__ for kernel in kernels if not kernel.signatures)


def an_index_past_the_end_is_caught():
    import numpy as np

    from solitaire_lab._compiled import kernel, part
    from solitaire_lab._compiled.lanes import load, store

    one = part(lambda array: array[len(array)])
    for stray in (lambda array: one(array), lambda array: store(array, 0, load(array, 1, 1))):
        with pytest.raises(IndexError):
            kernel(stray)(np.zeros(64, np.int8)[:32])


@pytest.mark.slow
def test_no_kernel_reads_or_writes_outside_its_arrays():
    checked = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    subprocess.run([sys.executable, __file__], env=checked, check=True)


if __name__ == "__main__":
    play_the_impossible_solitaire()
    play_janine_primes()
    assert not kernels_not_run(), f"add a call that runs {kernels_not_run()}"
    an_index_past_the_end_is_caught()
