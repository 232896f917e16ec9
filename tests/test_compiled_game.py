"""`simulate` for a numba function of the values and the suits."""

import pickle
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from types import ModuleType

import numba
import numpy as np
import pytest

from solitaire_lab import Deck, deals, load, luck_for, riffle, simulate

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


HEAD = """
import numba, numpy as np, helpers
from numba import njit
from numba.experimental import jitclass
from numba.extending import register_jitable
LIMIT = 1
TABLE = np.arange(14)
"""
LOW = "def low(value): return TABLE[value] <= LIMIT\n"
# Each defines `low`, in its own way, for the game to call.
HELPERS = {
    "njit": f"@njit\n{LOW}",
    "declared": f"@njit('boolean(int64)')\n{LOW}",
    "inlined": f"@njit(inline='always')\n{LOW}",
    "jitable": f"@register_jitable\n{LOW}",
    "vectorized": f"@numba.vectorize(['boolean(int64)'])\n{LOW}",
    "closure": f"@njit\n{LOW}low = (lambda inner: njit(lambda value: inner(value)))(low)",
    "tuple": f"@njit\n{LOW}ALL = (low,)\nlow = njit(lambda value: ALL[0](value))",
    "module": f"@njit\n{LOW}helpers.low = low\nlow = njit(lambda value: helpers.low(value))",
    "default": f"@njit\n{LOW}low = njit(lambda value, inner=low: inner(value))",
    "class": """
@jitclass
class Card:
    value: int
    def __init__(self, value): self.value = value
    @property
    def rank(self): return TABLE[self.value]
@jitclass
class Hand:
    card: Card
    def __init__(self, value): self.card = Card(value)
    def low(self): return self.card.rank <= LIMIT
low = njit(lambda value: Hand(value).low())
""",
}


@pytest.fixture
def cell(monkeypatch):
    monkeypatch.setitem(sys.modules, "helpers", ModuleType("helpers"))

    def run(source):
        exec(HEAD + source, notebook := {"__name__": "__main__"})
        return notebook

    return run


def tops_up_to(limit):
    return sum(Deck.poker().shuffled(1, game)[0].value <= limit for game in range(100))


@pytest.mark.filterwarnings("ignore:First-class function")
@pytest.mark.parametrize("kind", HELPERS)
def test_a_helper_is_never_stale_and_has_its_indices_checked(kind, cell):
    notebook = cell(HELPERS[kind] + "\ngame = njit(lambda values, suits: 1 - low(values[0]))")
    play = partial(simulate, notebook["game"], 100, seed=1)
    assert notebook["game"](np.array([2]), np.array([0])) == 1  # the user's own copy is compiled
    for limit in 1, 6:
        notebook["LIMIT"] = limit
        assert play().win_rate().wins == tops_up_to(limit)
    notebook["TABLE"] = np.arange(13)
    if kind != "vectorized":  # numba drops an error that is raised in a ufunc
        with pytest.raises(IndexError):
            play()


def test_a_worker_that_has_played_a_game_sees_a_change_to_it(cell):
    notebook = cell(HELPERS["declared"] + "game = njit(lambda values, suits: 1 - low(values[0]))")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for limit in 1, 6:
            notebook["LIMIT"] = limit
            run = simulate(notebook["game"], 100, seed=1, executor=pool)
            assert run.win_rate().wins == tops_up_to(limit)


def test_a_value_in_a_module_of_a_package_is_not_played_stale(cell):
    notebook = cell("game = njit(lambda values, suits: helpers.settings.LIMIT)")
    settings = notebook["helpers"].settings = ModuleType("helpers.settings")
    for settings.LIMIT in 1, 6:
        assert simulate(notebook["game"], 10).counts.to_dict() == {settings.LIMIT: 10}


def test_a_large_table_that_was_changed_in_place_is_not_played_again(cell):
    notebook = cell("TABLE = np.zeros(200_000, int)\ngame = njit(lambda v, s: TABLE[v[0]])")
    for _ in range(2):
        assert simulate(notebook["game"], 10).counts.to_dict() == {0: 10}
        notebook["TABLE"][:] = 1
        notebook["TABLE"] = np.zeros(200_000, int)


@pytest.mark.parametrize(
    "source",
    [
        "@njit\ndef game(values, suits, place=3): return values[place]",
        "@njit\ndef game(v, s):\n if v[0] == 1: return 0\n return 1 + game(v[1:], s)",
        "@njit\ndef game(v, s, i=0):\n if v[i] == 1: return i\n return game(v, s, i + 1)",
        "@njit(locals={'n': numba.uint8})\ndef game(values, suits): n = 50 * values[0]; return n",
        "@njit('uint8(int64[:], int64[:])')\ndef game(values, suits): return 50 * values[0]",
        "@njit('int64(int16[:], int16[:])')\ndef game(values, suits): return values[0]",
        "@njit('uint8(int64)')\ndef f(n): return 50 * n\ngame = njit(lambda v, s: f(v[0]))",
        "@njit(parallel=True)\ndef game(values, suits): return (values * suits)[:9].sum()",
    ],
    ids=[
        "default",
        "recursive",
        "both",
        "locals",
        "returns",
        "takes",
        "helper returns",
        "parallel",
    ],
)
def test_what_numba_runs_directly_plays_with_the_same_results(source, cell):
    game = cell(source)["game"]
    rows = zip(
        *(a.astype("i2" if "int16" in source else "i8") for a in deals(30, seed=1)), strict=True
    )
    direct = (
        numba.njit(game.py_func) if "parallel" in source else game
    )  # spare this process its threads
    assert simulate(game, 30, seed=1).results().tolist() == [direct(*row) for row in rows]


def test_a_compiled_game_has_the_luck_of_its_plain_twin():
    @numba.njit
    def game(values, suits, luck):
        small = luck.randrange(values[0]) + luck.randint(-1, 6) + luck.choice(values)
        return small + int(1000 * luck.random()) + luck.randrange(2**40)

    run = simulate(game, 200, seed=1, first_game=5000)
    values, suits = deals(200, seed=1, first_game=5000)
    twin = [game.py_func(values[n].tolist(), suits[n], luck_for(1, 5000 + n)) for n in range(200)]
    assert run.results().tolist() == twin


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
