"""What a release pickled still loads, and is what the same call gives today.

To pin a new release, run this file at its commit: `python tests/test_pickles.py COMMIT`.
"""

import pickle
import sys
from pathlib import Path

import pytest

from solitaire_lab import Card, Deck, Estimate, impossible, janine, riffle

FOLDER = Path(__file__).parent / "released"
DEAL = Deck.poker().shuffled(417, 1509)
ACCORDION = impossible.Rules("colour", (1, 3), "jump")
ACES_HIGH = janine.Rules(points={1: 14})

VALUES = {
    "card": lambda: Card(12, "Spades"),
    "deck": Deck.poker,
    "deal": lambda: DEAL,
    "two packs": lambda: Deck.spanish(40).packs(2),
    "riffle": lambda: riffle(3),
    "estimate": lambda: Estimate(111, 100_000),
    "impossible rules": lambda: ACCORDION,
    "janine rules": lambda: ACES_HIGH,
    "janine variant": lambda: janine.Rules.variant(3),
}
GAMES = {
    "impossible game": lambda: impossible.play(DEAL),
    "accordion game": lambda: impossible.play(DEAL, rules=ACCORDION),
    "janine deal": lambda: janine.Game(DEAL),
    "janine game": lambda: janine.play(DEAL, "thumb"),
    "growing game": lambda: janine.play(DEAL, "thumb", rules=janine.Rules.variant(2)),
}
RUNS = {
    "impossible run": lambda: impossible.simulate(2000, seed=1),
    "riffled run": lambda: impossible.simulate(500, seed=1, rules=ACCORDION, shuffle=riffle(2)),
    "pinned run": lambda: impossible.simulate(500, seed=1, pins={1: "AS"}),
    "swap run": lambda: impossible.simulate_swap(100, seed=1),
    "janine run": lambda: janine.simulate(500, "thumb", seed=1),
    "aces high run": lambda: janine.simulate(500, "careful", seed=1, rules=ACES_HIGH),
}


@pytest.fixture(params=sorted(FOLDER.glob("*.pickle")), ids=lambda path: path.stem)
def pickled(request):
    return pickle.loads(request.param.read_bytes())


@pytest.mark.parametrize("name", VALUES)
def test_values_are_equal(pickled, name):
    then, now = pickled[name], VALUES[name]()
    assert (then, hash(then), repr(then), str(then)) == (now, hash(now), repr(now), str(now))


@pytest.mark.parametrize("name", GAMES)
def test_games_have_their_steps(pickled, name):
    then, now = pickled[name], GAMES[name]()
    assert (then.deck, then.rules, then.steps, str(then)) == (DEAL, now.rules, now.steps, str(now))


def test_a_janine_game_goes_on(pickled):
    then, now = pickled["janine deal"], janine.Game(DEAL)
    assert then.move(then.moves[0]).steps == now.move(now.moves[0]).steps


@pytest.mark.slow
@pytest.mark.parametrize("name", RUNS)
def test_runs_have_their_counts_and_go_on(pickled, name):
    then, now = pickled[name], RUNS[name]()
    assert repr(then) == repr(now)
    assert then.extend(100).counts.equals(now.extend(100).counts)


if __name__ == "__main__":
    made = {name: make() for name, make in (VALUES | GAMES | RUNS).items()}
    (FOLDER / f"{sys.argv[1]}.pickle").write_bytes(pickle.dumps(made))
