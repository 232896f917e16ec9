"""A reader's own questions: a game in Python or compiled, a shuffle, the deals, and the walks."""

import tempfile
import time
from functools import partial
from pathlib import Path

import numba
import numpy as np

from benchmarks import median_rates, rate
from benchmarks.impossible import scalar_c
from solitaire_lab import deals, impossible, riffle, simulate


def top_value(deck):
    return deck[0].value


def cut(cards, luck):
    place = int(luck.random() * len(cards))
    return cards[place:] + cards[:place]


def plain_one_handed(deck):
    hand = []
    for card in deck:
        hand.append(card)
        while len(hand) >= 4:
            if hand[-1].value == hand[-4].value:
                del hand[-4:]
            elif hand[-1].suit == hand[-4].suit:
                del hand[-3:-1]
            else:
                break
    return len(hand)


def one_handed(values, suits):
    """The hand is the first `held` cards of the same arrays."""
    held = 0
    for dealt in range(len(values)):
        value, suit = values[dealt], suits[dealt]
        values[held], suits[held] = value, suit
        held += 1
        while held >= 4:
            if values[held - 1] == values[held - 4]:
                held -= 4
            elif suits[held - 1] == suits[held - 4]:
                values[held - 3], suits[held - 3] = values[held - 1], suits[held - 1]
                held -= 2
            else:
                break
    return held


def core_rate(games, play):
    """Games a second of processor time, as the C program times itself. Threads add theirs up."""
    started = time.process_time()
    play(int(games))
    return games / (time.process_time() - started)


def show(rates):
    for name, speed in rates.items():
        print(f"{name:<48}{speed:>12,.0f} games/s")


def compiled_game():
    def playing(game, workers=1):
        return partial(simulate, game, seed=1, workers=workers, progress=False)

    checked, unchecked = numba.njit(one_handed), numba.njit(one_handed, boundscheck=False)
    for game in checked, unchecked:
        assert np.array_equal(playing(game)(2000).counts, playing(plain_one_handed)(2000).counts)
    with tempfile.TemporaryDirectory() as folder:
        in_c = scalar_c(Path(folder), source="one_handed.c")
        ours = {
            "plain Python": partial(core_rate, 10_000, playing(plain_one_handed)),
            "compiled": partial(core_rate, 2e6, playing(checked)),
            "compiled, boundscheck=False": partial(core_rate, 2e6, playing(unchecked)),
            "compiled, all cores": partial(rate, 2e6, playing(checked, None)),
        }
        rates = median_rates(ours | in_c, rounds=3)
    print("One-handed solitaire")
    show(rates)
    print(f"compiled / plain Python: {rates['compiled'] / rates['plain Python']:.0f} (target: 25)")
    for name in ["compiled", "compiled, boundscheck=False"] if in_c else []:
        print(f"{name} / fastest C: {rates[name] / max(map(rates.get, in_c)):.2f}")


def walks():
    print("During a game, on one core (target: 1,000,000)")
    relatives = [
        impossible.Rules(),
        impossible.Rules("colour or value"),
        impossible.Rules(distances=(1, 3), action="jump"),
        impossible.Rules(distances=(2, 3), action="discard"),
    ]
    contenders = {}
    for rules in relatives:
        run = impossible.simulate(1e6, seed=1, rules=rules)
        run.walks(1)
        contenders[f"walks: {rules.name}"] = partial(core_rate, 1e6, run.walks)
        contenders[f"to_frame: {rules.name}"] = partial(core_rate, 1e6, run.to_frame)
    show(median_rates(contenders, rounds=3))


def main() -> None:
    trivial = partial(simulate, top_value, seed=1, progress=False)
    deals(1)
    contenders = {
        "a trivial function (target: 5,000)": partial(rate, 10_000, trivial),
        "the same, 3 riffles": partial(rate, 10_000, partial(trivial, shuffle=riffle(3))),
        "a trivial shuffle": partial(rate, 5000, partial(impossible.simulate, shuffle=cut)),
        "deals, on one core": partial(core_rate, 1e6, deals),
    }
    show(median_rates(contenders, rounds=3))
    compiled_game()
    walks()
