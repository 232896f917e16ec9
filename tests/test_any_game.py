"""`simulate` for a function, `sweep`, and a game with its own Experiment."""

import json
import random
import subprocess
import sys
from dataclasses import dataclass
from functools import partial

import numpy as np
import pytest

from solitaire_lab import Deck, Estimate, impossible, janine, load, riffle, runs, simulate, sweep
from solitaire_lab.runs import progress

SMALL = Deck.small(3, 2)


def clock(deck):
    """Clock patience: the cards still face down when the fourth king shows."""
    hours = {value: list(deck)[value - 1 :: 13] for value in range(1, 14)}
    hour = 13
    while hours[hour]:
        hour = hours[hour].pop().value
    return sum(map(len, hours.values()))


def spread(deck):
    return 1000 * (deck[0].value - deck[1].value)


@pytest.mark.slow
def test_clock_patience_comes_out_once_in_thirteen():
    run = simulate(clock, 10_000, seed=1)
    assert run.win_rate(0).low < 1 / 13 < run.win_rate(0).high
    assert [clock(deck) for deck in run.examples(0, limit=2)] == [0, 0]


@pytest.mark.parametrize("options", [{}, {"shuffle": riffle(2), "deck": Deck.poker().packs(4)}])
def test_results_are_any_whole_numbers_and_save_and_resume(options, tmp_path):
    path, play = tmp_path / "run.json", partial(simulate, spread, seed=3, **options)
    run = play(100, checkpoint=path)
    expected = [spread(run.deck.shuffled(3, n, options.get("shuffle"))) for n in range(100)]
    assert min(expected) < 0
    assert max(expected) > 255
    assert run.results().tolist() == expected
    assert run.mean().value == pytest.approx(np.mean(expected))
    assert run.win_rate(-1000).wins == sum(result < 0 for result in expected)
    assert load(path).counts.equals(run.counts)
    assert load(path).title == run.title
    assert play(150, checkpoint=path) == run.extend(50) == play(150)


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (True, "return 0 for a win"),
        (np.True_, "return 0 for a win"),
        (None, "returned nothing: it needs a `return`"),
        (1.5, "must be a whole number, not 1.5"),
        (2**63, "must fit in 64 bits"),
    ],
)
def test_a_result_that_is_no_whole_number_is_refused(result, message):
    with pytest.raises(ValueError, match=message):
        simulate(lambda deck: result, 10)


def test_a_functions_error_gives_a_line_that_replays_it():
    def fragile(deck):
        return 1 // (deck[0].value - 3)

    with pytest.raises(ZeroDivisionError) as caught:
        simulate(fragile, 100, SMALL, seed=1, shuffle=riffle(3))
    line = caught.value.__notes__[0].partition("replay it: ")[2]
    with pytest.raises(ZeroDivisionError):
        eval(line, {"fragile": fragile, "deck": SMALL, "riffle": riffle})


def test_a_result_that_no_game_can_have_has_no_examples():
    assert janine.simulate(10, rules=janine.Rules.variant(2)).examples(0) == []
    assert janine.simulate(10).game_numbers(52) == []


def test_simulate_points_to_the_built_in_games():
    with pytest.raises(TypeError, match=r"not 1000.*impossible\.simulate"):
        simulate(1000, 1)


REPLAYS = [
    lambda run: run.results(),
    lambda run: run.game_numbers(run.counts.index[0]),
    lambda run: run.examples(run.counts.index[0]),
]
CHANGING = {
    "function": ("def f(deck): return deck[K].value", lambda f: simulate(f, 30, seed=1)),
    "player": ("def f(t, u, moves): return moves[K]", lambda f: janine.simulate(30, f, seed=1)),
    "match": (
        "def f(a, b): return a.value % 3 - b.value % 3 == K",
        lambda f: impossible.simulate(30, seed=1, rules=impossible.Rules(f)),
    ),
}


@pytest.mark.parametrize("replay", REPLAYS, ids=["results", "game_numbers", "examples"])
@pytest.mark.parametrize("role", CHANGING)
def test_replaying_refuses_a_changed_or_missing_function(role, replay, tmp_path):
    source, play = CHANGING[role]
    exec(source, notebook := {"__name__": "__main__", "K": 0})
    run = play(notebook["f"])
    run.save(tmp_path / "run.json")
    notebook["K"] = -1
    with pytest.raises(ValueError, match=f"cannot replay: the Python {role} has changed"):
        replay(run)
    notebook["K"] = 0
    assert len(replay(run))
    with pytest.raises(ValueError, match=f"holds only the name of its Python {role}"):
        replay(load(tmp_path / "run.json"))


@pytest.mark.parametrize("replay", REPLAYS, ids=["results", "game_numbers", "examples"])
def test_replaying_refuses_a_function_that_does_not_repeat_itself(replay):
    run = simulate(lambda deck: random.getrandbits(8), 30, SMALL)
    with pytest.raises(ValueError, match="the same deals now give other results"):
        replay(run)


def test_a_function_that_only_keeps_notes_replays():
    notes = {}
    run = simulate(lambda deck: notes.setdefault(deck[0], deck[0].value), 30, SMALL, seed=1)
    assert run.results().tolist() == [SMALL.shuffled(1, n)[0].value for n in range(30)]


def test_a_function_takes_pins_and_resumes_with_them(tmp_path):
    path, pins = tmp_path / "run.json", {1: 3, -1: "AS"}
    simulate(spread, 20, SMALL, seed=1, pins=pins, checkpoint=path)
    run = simulate(spread, 60, SMALL, pins=pins, checkpoint=path)
    assert set(run.counts.index) == {0, 1000, 2000}
    assert run.examples(0)[0][-1] == SMALL[0]
    assert load(path).pins == run.pins == {1: 3, 6: SMALL[0]}
    assert run.title.startswith("spread (value 3 at 1, A♠ at 6)")
    with pytest.raises(ValueError, match="differ in their pins"):
        simulate(spread, 90, SMALL, checkpoint=path)


@pytest.mark.parametrize("play", [impossible.simulate, partial(simulate, len)])
def test_a_figure_names_any_deck_but_the_usual_one_and_how_it_was_dealt(play):
    run = play(10, Deck.piquet(), shuffle=riffle(2), pins={1: "QH"})
    for figure in (run.win_rate(), run.mean()):
        assert str(figure).endswith("10 games; piquet deck; Q♥ at 1; 2 riffles")
    assert repr(run).count("piquet") == 1
    assert run.at_most(52) == Estimate(10, 10)  # as when it had no label
    assert str(play(10).win_rate()).endswith("10 games")


def test_the_line_that_replays_a_failure_obeys_the_pins():
    def refuse(deck):
        raise KeyError(deck)

    with pytest.raises(KeyError) as failure:
        simulate(refuse, 5, SMALL.packs(2), seed=1, pins={1: "2C", 2: "2C"})
    line = failure.value.__notes__[0].partition("To replay it: ")[2]
    assert (eval(line, {"refuse": lambda deck: deck, "Deck": Deck}),) == failure.value.args


@dataclass(frozen=True)
class Aces(runs.Experiment):
    """A third game, with no more than the manual asks for."""

    places: tuple[int, ...]

    def results(self, games):
        decks = (self.deck.shuffled(self.seed, game) for game in games)
        return np.array([sum(d[i].value == 1 for i in self.places) for d in decks], np.uint8)


class AcesRun(runs.Run[Aces]):
    def win_rate(self):
        return self.at_most(0)


def aces(games, places=(0, 1), checkpoint=None):
    return AcesRun.play(Aces(SMALL, 1, places), range(games), checkpoint=checkpoint)


def test_a_third_game_saves_loads_and_resumes(tmp_path):
    path = tmp_path / "run.json"
    aces(50).save(path)
    assert load(path) == aces(50)
    assert load(path).extend(20).win_rate() == aces(70, checkpoint=path).win_rate()
    with pytest.raises(ValueError, match=r"differ in their places \(\(0, 1\) and \(2,\)\)"):
        aces(90, (2,), path)
    with pytest.raises(ValueError, match="Aces and the other of the Impossible Solitaire"):
        aces(10).merge(impossible.simulate(10))


@pytest.mark.slow
def test_a_game_that_is_not_defined_here_gives_its_counts(tmp_path):
    aces(50).save(tmp_path / "run.json")
    program = "import solitaire_lab as s; r = s.load('run.json'); print(r.mean()); r.extend(1)"
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert done.stdout.decode().strip() == str(aces(50).mean())
    assert "define or import its Experiment" in done.stderr.decode()


def test_settings_that_json_cannot_hold_are_explained(tmp_path):
    with pytest.raises(TypeError, match="give Aces its own saved_form"):
        aces(5, range(2)).save(tmp_path / "run.json")
    assert not list(tmp_path.iterdir())


def test_an_experiment_may_take_all_its_games_at_once(tmp_path):
    calls = []

    @dataclass(frozen=True)
    class Batched(Aces):
        batch_size = 400

        def batch_results(self, games, workers, progress):
            calls.append((games, workers))
            return self.results(games)

    experiment, path = Batched(SMALL, 1, (0, 1)), tmp_path / "run.json"
    run = runs.Run.play(experiment, range(500), workers=2, checkpoint=path)
    assert calls == [(range(400), 2), (range(400, 500), 2)]
    assert run.counts.equals(aces(500).counts)
    assert json.loads(path.read_text())["game"].endswith("Batched")
    with pytest.raises(ValueError, match="executor cannot be used"):
        runs.Run.play(experiment, range(5), executor=object())


def test_a_sweep_has_a_row_for_each_combination():
    over = {"deck": [Deck.poker(), Deck.piquet()], "shuffle": [None, riffle(1)]}
    table = sweep(impossible.simulate, over, games=500, seed=1, objective=9)
    run = impossible.simulate(500, Deck.piquet(), seed=1, shuffle=riffle(1))
    rate, mean = run.win_rate(9), run.mean()
    assert table.deck.tolist() == ["poker", "poker", "piquet", "piquet"]
    assert table["shuffle"].tolist() == ["uniform", "1 riffle"] * 2
    assert list(table.iloc[3].items())[2:] == [
        ("games", 500),
        ("wins", rate.wins),
        ("rate", rate.value),
        ("low", rate.low),
        ("high", rate.high),
        ("mean", mean.value),
        ("mean low", mean.low),
        ("mean high", mean.high),
    ]


def test_a_sweep_shares_one_seed_and_keeps_labels_apart():
    first, same = (lambda deck: deck[0].value), (lambda deck: deck[0].value)
    table = sweep(simulate, {"function": [first, same]}, games=50)
    assert table.function.tolist() == ["<lambda>", "<lambda> (2)"]
    assert (
        table["mean"].tolist() == [simulate(first, 50, seed=table.attrs["seed"]).mean().value] * 2
    )


def test_one_run_serves_every_objective():
    made = []

    def play(cards):
        made.append(cards)
        return simulate(len, 5, Deck.poker()[:cards])

    table = sweep(play, {"objective": [3, 4], "cards": {"three": 3, "four": 4}})
    assert table[["objective", "cards", "wins"]].to_numpy().tolist() == [
        [3, "three", 5],
        [3, "four", 0],
        [4, "three", 5],
        [4, "four", 5],
    ]
    assert made == [3, 4]


def test_a_sweep_over_variants_rates_what_can_be_rated():
    over = {"rules": [janine.Rules(), janine.Rules.variant(2)]}
    fixed, growing = (janine.simulate(200, rules=rules, seed=1) for rules in over["rules"])
    assert sweep(janine.simulate, over, games=200, seed=1).rate.isna().tolist() == [False, True]
    table = sweep(janine.simulate, over, games=200, seed=1, objective=6)
    assert table.wins.tolist() == [fixed.win_rate().wins, growing.win_rate(6).wins]


def test_a_sweep_shows_default_objectives_that_differ():
    over = {"rules": [impossible.Rules(), impossible.Rules(distances=3)]}
    assert sweep(impossible.simulate, over, games=10).objective.tolist() == [2, 3]
    assert "objective" not in sweep(impossible.simulate, over, games=10, objective=3)


def test_a_sweep_never_puts_the_default_in_place_of_a_refused_objective():
    def optional(objective=None):
        return impossible.simulate(10, seed=1).win_rate(objective)

    for function in (optional, lambda objective: optional(objective)):
        with pytest.raises(ValueError, match=r"objective must be .* at least 2, not 1"):
            sweep(function, {"objective": [1, 2]})


def test_a_sweep_takes_estimates_and_numbers():
    assert sweep(lambda n: Estimate(n, 8), {"n": [1, 2]}).rate.tolist() == [1 / 8, 1 / 4]
    assert sweep(lambda n: n / 8, {"n": range(1, 3)}).value.tolist() == [1 / 8, 1 / 4]


def test_a_sweep_shows_one_bar(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PROGRESS_SECONDS", -1)
    over = {"seed": [1, 2, 3]}
    sweep(lambda seed: simulate(len, 50, SMALL, seed), over)
    shown = capsys.readouterr().err
    assert "/3 rows" in shown
    assert "games" not in shown
    sweep(lambda seed: simulate(len, 50, SMALL, seed), over, progress=False)
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("over", "fixed", "message"),
    [
        ([1, 2], {}, "needs the arguments to vary"),
        ({"deck": Deck.poker()}, {}, "to vary deck, give a list"),
        ({"seed": 5}, {}, "to vary seed, give a list"),
        ({"seed": []}, {}, "at least one value"),
        ({"seed": [1]}, {"seed": 1}, "cannot both vary"),
        ({"seed": [1]}, {"checkpoint": "run.json"}, "a checkpoint holds one run"),
    ],
)
def test_a_bad_sweep_is_explained(over, fixed, message):
    with pytest.raises((TypeError, ValueError), match=message):
        sweep(impossible.simulate, over, games=10, **fixed)
