"""Janine primes: the players beside the plain engine, the solver on 48 cards, and advice."""

import random
import time
import timeit
from functools import partial

from benchmarks import median_rates, rate
from solitaire_lab import Deck, janine
from solitaire_lab.runs.workers import worker_count

GAMES = {"random": 1e6, "table": 1e6, "counting": 2e3, "foresight": 1e4}


def plain_random(games: int) -> None:
    deck, choose = Deck.poker(), random.Random(1).choice
    for number in range(games):
        game = janine.Game(deck.shuffled(1, number))
        while moves := game.moves:
            game = game.move(choose(moves))


def players() -> None:
    contenders = {"plain engine, random": partial(rate, 1000, plain_random)}
    for name, games in GAMES.items():
        simulate = partial(janine.simulate, strategy=name, seed=1, workers=1, progress=False)
        simulate(1)
        contenders[name] = partial(rate, games, simulate)
    rates = median_rates(contenders, rounds=3)
    for name, speed in rates.items():
        ratio = speed / rates["plain engine, random"]
        print(f"{name:<24}{speed:>12,.0f} games/s on one core{ratio:>10,.1f} times plain")


def solver() -> None:
    janine.solve(deck=Deck.small(3, 2))
    solve = partial(janine.solve, deck=Deck.spanish(48), progress=False)
    contenders = {
        f"workers={n}": partial(timeit.timeit, partial(solve, workers=n), number=1)
        for n in sorted({1, worker_count(None)})
    }
    for name, seconds in median_rates(contenders, rounds=3).items():
        print(f"solving 48 cards with {name}: {seconds:.1f} s")


def advice() -> None:
    seconds = []
    for number in range(50):
        values = [card.value for card in Deck.poker().shuffled(1, number)]
        started = time.perf_counter()
        janine.advise(janine.Position(tuple(values[:4]), tuple(values[4:22])))
        seconds.append(time.perf_counter() - started)
    print(f"exact advice with 18 cards left: {max(seconds):.2f} s for the slowest of 50 positions")


def main() -> None:
    players()
    solver()
    advice()
