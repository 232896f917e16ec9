"""Janine primes: the built-in players and a Python player, beside the plain engine."""

import random
from functools import partial

from benchmarks import median_rates, rate
from benchmarks.function import core_rate
from solitaire_lab import Deck, janine

PLAIN = "plain engine, random"
GAMES = {
    "random": 1e6,
    "careful": 1e6,
    "table": 1e6,
    "counting": 2e3,
    "foresight": 1e4,
}
GAMES_ON_GROWING_PILES = {"random": 1e5, "thumb": 1e5, "table": 2e4}
OWN_CARD = janine.IndexCard(covered={2: 1, 4: 2, 6: 2, 8: 2, 10: 2, 12: 2, 7: -1}, spare=1)


def plain_random(games: int) -> None:
    deck, choose = Deck.poker(), random.Random(1).choice
    for number in range(games):
        game = janine.Game(deck.shuffled(1, number))
        while moves := game.moves:
            game = game.move(choose(moves))


def first_move(tops, unseen, moves):
    return moves[0]


def timed(games, strategy, rules):
    simulate = partial(
        janine.simulate, strategy=strategy, rules=rules, seed=1, workers=1, progress=False
    )
    simulate(1)  # compiles it, and builds its tables
    return partial(rate, games, simulate)


def framed(games, strategy, rules):
    run = janine.simulate(games, strategy, rules, seed=1, progress=False)
    return partial(core_rate, games, run.to_frame)


def main() -> None:
    standard, growing = janine.Rules(), janine.Rules.variant(2)
    contenders = {
        PLAIN: partial(rate, 1000, plain_random),
        "a function: first move": timed(5000, first_move, standard),
        **{name: timed(games, name, standard) for name, games in GAMES.items()},
        "thumb": timed(1e6, "thumb", standard),
        "an IndexCard of one's own": timed(1e6, OWN_CARD, standard),
        "careful, other sums": timed(1e6, "careful", janine.Rules(sums={2, 3, 5, 8, 13, 21})),
        **{
            f"{name}, variant 2": timed(games, name, growing)
            for name, games in GAMES_ON_GROWING_PILES.items()
        },
        "to_frame: thumb": framed(1e6, "thumb", standard),
        "to_frame: thumb, variant 2": framed(1e5, "thumb", growing),
    }
    rates = median_rates(contenders, rounds=3)
    for name, speed in rates.items():
        ratio = speed / rates[PLAIN]
        print(f"{name:<28}{speed:>12,.0f} games/s on one core{ratio:>10,.1f} times plain")
