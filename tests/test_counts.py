"""The manual writes counts as `1e4`, which is a float. Whatever takes a count takes that too."""

import pytest

from solitaire_lab import (
    Deck,
    Estimate,
    classroom,
    deals,
    impossible,
    janine,
    riffle,
    simulate,
    stats,
    sweep,
)

SMALL = Deck.small(5, 2)


def run():
    return impossible.simulate(100, SMALL, seed=1)


TAKERS = {
    "Estimate": lambda n: Estimate(n, 1000 * n),
    "Mean": lambda n: stats.Mean(1.0, 0.0, 2.0, n),
    "Deck": lambda n: Deck.small(n, n).packs(n).shuffled(n, n, riffle(n)),
    "deals": lambda n: deals(n, seed=n, first_game=n),
    "simulate": lambda n: simulate(len, n, seed=n, workers=n, first_game=n).examples(52, n),
    "sweep": lambda n: sweep(impossible.simulate, {"deck": [SMALL]}, games=n, seed=n, objective=n),
    "extend": lambda n: run().extend(n).win_rate(n),
    "results": lambda n: run().results(n),
    "examples": lambda n: (run().examples(n, n), run().game_numbers(n, n)),
    "walks": lambda n: (run().walks(n), run().to_frame(n)),
    "find": lambda n: impossible.find(n, deck=SMALL, seed=n, limit=n, budget=100 * n),
    "five_to_two": lambda n: impossible.five_to_two(count=n, seed=n, budget=100 * n),
    "longest_chain": lambda n: impossible.longest_chain(n, seed=n),
    "simulate_swap": lambda n: impossible.simulate_swap(n, SMALL, seed=n),
    "cascade": lambda n: impossible.cascade.compare(n, SMALL, seed=n),
    "families": lambda n: [(f.member(n), f.sample(n, n)) for f in impossible.families().values()],
    "janine": lambda n: janine.simulate(10 * n, seed=n).replay(n),
    "janine.compare": lambda n: janine.compare(["random", "pairs"], n, seed=n),
    "Kit": lambda n: classroom.Kit(deals=n, seed=n),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", TAKERS)
def test_a_whole_float_does_what_the_int_does(name):
    assert repr(TAKERS[name](3e0)) == repr(TAKERS[name](3))
