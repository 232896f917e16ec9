from functools import partial

import pytest

from solitaire_lab import Deck, Estimate, impossible, janine, load, simulate
from solitaire_lab.runs import checkpoints, refining

SMALL = Deck.small(9, 2)
play = partial(impossible.simulate, deck=SMALL, seed=1)


def share(rate):
    return max(rate.high - rate.rate, rate.rate - rate.low) / rate.rate


def test_a_run_is_extended_until_it_is_precise_and_little_further():
    run = play(10).refine(within=0.05, objective=3)
    assert run == play(run.games)
    assert share(run.win_rate(3)) <= 0.05 < share(play(run.games * 98 // 100).win_rate(3))
    assert run.refine(0.05, 3) is run
    assert share(janine.simulate(1, deck=SMALL, seed=1).refine(0.1).win_rate()) <= 0.1


@pytest.mark.parametrize("start", [1, 77, 555])
def test_skipping_looks_never_passes_the_first_that_would_do(start):
    run = play(start).refine(0.1)
    wins = (run.results() <= 2).cumsum().to_numpy()
    goal = refining.Goal.of(0.1, None, in_python=False, batched=False)
    games = goal.next_look(run.games / 2)
    while not goal.is_met(Estimate(wins[games - 1], games)):
        games = goal.next_look(games)
    assert games == run.games


def test_a_stopped_refinement_resumes_to_the_unbroken_one(tmp_path, monkeypatch):
    path, whole, save = tmp_path / "run.json", play(10).refine(0.02), checkpoints.save

    def stop_early(record, path):
        save(record, path)
        if record.games > 2000:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(checkpoints, "save", stop_early)
        with pytest.raises(KeyboardInterrupt) as stop:
            play(10).refine(0.02, checkpoint=path)
    assert "resumes it" in stop.value._render_traceback_()[-1]
    assert 2000 < load(path).games < whole.games
    for _ in range(2):
        assert play(10).refine(0.02, checkpoint=path) == load(path) == whole
    with pytest.raises(ValueError, match="differ in their seed"):
        play(10, seed=2).refine(checkpoint=path)


def test_with_no_win_in_sight_it_stops_and_says_so(monkeypatch):
    monkeypatch.setattr(refining, "MOST_WITHOUT_A_WIN_IN_PYTHON", 450)
    with pytest.warns(UserWarning, match=r"stopped at 450 games, with no win.* 0\.82%") as caught:
        assert simulate(len, 10, SMALL).refine().games == 450
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match=r"stopped at 1,234 games, within .*: 0\.1% would take"):
        assert play(10).refine(0.001, most_games=1234).games == 1234


@pytest.mark.parametrize(
    "wrong", [{"within": 0}, {"within": 5}, {"within": "1%"}, {"objective": 1}, {"most_games": 0}]
)
def test_bad_arguments_are_named(wrong):
    with pytest.raises(ValueError, match=f"{next(iter(wrong))} must be"):
        play(10).refine(**wrong)
