"""A Python function as the game: what the run's bookkeeping leaves of its speed."""

from functools import partial

from benchmarks import median_rates, rate
from solitaire_lab import riffle, simulate

GAMES = 20_000
TARGET = 5000  # games a second, for a trivial function


def top_value(deck):
    return deck[0].value


def main() -> None:
    play = partial(simulate, top_value, seed=1, progress=False)
    contenders = {
        "uniform shuffle": partial(rate, GAMES, play),
        "3 riffles": partial(rate, GAMES, partial(play, shuffle=riffle(3))),
    }
    for name, speed in median_rates(contenders, rounds=3).items():
        print(f"a trivial function, {name}: {speed:,.0f} games/s (target {TARGET:,})")
