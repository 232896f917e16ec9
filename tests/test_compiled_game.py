"""`simulate` for a numba function of the values and the suits."""

import pickle
import random
from functools import partial

import numba
import numpy as np
import pytest

from solitaire_lab import Deck, load, riffle, simulate

pytestmark = pytest.mark.slow  # each game is compiled


@numba.njit
def one_handed(values, suits):
    held = 0
    for dealt in range(len(values)):
        values[held], suits[held] = values[dealt], suits[dealt]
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


def plain_one_handed(deck):
    hand = []
    for card in deck:
        hand.append(card)
        while len(hand) >= 4 and (
            hand[-1].value == hand[-4].value or hand[-1].suit == hand[-4].suit
        ):
            hand[-4:] = [] if hand[-1].value == hand[-4].value else [hand[-4], hand[-1]]
    return len(hand)


@pytest.mark.parametrize(
    "options",
    [
        {"first_game": 2**40},
        {"deck": Deck.spanish(40).packs(2), "shuffle": riffle(3)},
        {"pins": {1: "QH", -1: 7}},
        {"shuffle": lambda cards, luck: luck.sample(cards, len(cards))},
    ],
)
def test_it_plays_the_games_of_its_plain_twin(options):
    run, twin = (simulate(game, 300, seed=1, **options) for game in (one_handed, plain_one_handed))
    assert run.results().equals(twin.results())
    assert run.examples(twin.counts.idxmax()) == twin.examples(twin.counts.idxmax())


def test_one_handed_solitaire_comes_out_once_in_142():
    rate = simulate(one_handed, 1e6, seed=1).win_rate(0)
    assert rate.low < 1 / 142 < rate.high


def test_threads_dask_and_checkpoints_give_the_same_counts(tmp_path):
    from dask.distributed import Client

    play, path = partial(simulate, one_handed, seed=1), tmp_path / "run.json"
    whole = play(50_000, workers=1)
    assert not whole.experiment.in_python
    play(20_000, checkpoint=path)
    assert play(50_000, workers=3, checkpoint=path) == whole
    assert load(path).counts.equals(whole.counts)
    options = {"host": "127.0.0.1", "dashboard_address": None}
    with Client(n_workers=1, threads_per_worker=2, **options) as client:
        assert play(50_000, executor=client) == whole


def test_a_global_that_has_changed_is_not_played_stale():
    source = "@njit\ndef f(values, suits): return values[0] + K"
    exec(source, notebook := {"__name__": "__main__", "njit": numba.njit, "K": 0})
    before = simulate(notebook["f"], 100, seed=1)
    notebook["K"] = 100
    assert simulate(notebook["f"], 100, seed=1).counts.index.min() == 101
    with pytest.raises(ValueError, match="has changed"):
        before.extend(1)


def test_an_index_past_the_end_gives_a_line_that_replays_it():
    @numba.njit
    def stray(values, suits):
        return values[4 * values[0]]

    first = next(n for n in range(99) if Deck.poker().shuffled(1, n)[0].value == 13)
    with pytest.raises(IndexError, match=f"in game {first} of seed 1") as caught:
        simulate(stray, 100, seed=1)
    with pytest.raises(IndexError, match="index 52 is out of bounds"):
        eval(caught.value.__notes__[0].partition("Python: ")[2], {"stray": stray, "np": np})


def test_a_run_can_be_pickled():
    run = simulate(one_handed, 100, seed=1)
    assert pickle.loads(pickle.dumps(run)).extend(50).counts.equals(run.extend(50).counts)


def test_a_game_that_draws_its_own_numbers_is_not_replayed():
    run = simulate(numba.njit(lambda values, suits: random.randrange(2)), 100, seed=1)
    with pytest.raises(ValueError, match="cannot replay"):
        run.examples(0)


def test_a_game_of_two_arrays_that_is_not_compiled_is_told_so():
    with pytest.raises(TypeError, match=r"needs @numba\.njit"):
        simulate(one_handed.py_func, 10)


def uses_cards(values, suits):
    return values[0].suit


def uses_python(values, suits):
    return plain_one_handed(values)


def forgets_to_return(values, suits):
    if values[0] == 1:
        return 0


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (uses_cards, r"(?s)cannot compile uses_cards.*'suit'.*line: return values\[0\].suit"),
        (uses_python, "Untyped global name 'plain_one_handed'"),
        (lambda deck: 0, r"cannot compile <lambda>\(values, suits\)"),
        (forgets_to_return, "must return a whole number on every path"),
        (lambda values, suits: values[0] == 1, "return 0 for a win"),
        (lambda values, suits: values[0] / 2, "must be a whole number, not 0.5"),
    ],
)
def test_a_faulty_game_gets_a_short_message(function, message):
    with pytest.raises((TypeError, ValueError), match=message) as caught:
        simulate(numba.njit(function), 1e3, seed=1, first_game=1, pins={1: 1})
    assert len(str(caught.value)) < 400
    assert caught.value.__cause__ is None
