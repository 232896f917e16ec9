import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from scipy import stats

from solitaire_lab import Deck, compare, impossible, janine, load, riffle, simulate
from solitaire_lab.runs.experiment import counts_of
from solitaire_lab.stats import Difference, paired_interval

SMALL = Deck.small(9, 2)
play = partial(impossible.simulate, deck=SMALL, seed=1)
COLOUR = impossible.Rules("value")


def test_runs_of_the_same_deals_are_paired():
    run, other = (
        play(500, rules=rules).merge(play(300, rules=rules, first_game=900))
        for rules in (impossible.Rules(), COLOUR)
    )
    first, second = run.results() <= 8, other.results() <= 8
    found = compare(run, other, objective=8)
    limits = paired_interval((second & ~first).sum(), (first & ~second).sum(), 800)
    assert found.paired
    assert found.value == pytest.approx(other.win_rate(8).rate - run.win_rate(8).rate)
    assert (found.low, found.high) == pytest.approx(limits)
    assert ", paired; piles at most 8" in str(found)
    with ThreadPoolExecutor(2) as pool:
        assert compare(run, other, 8, executor=pool) == found


def test_means_are_paired_as_student_does():
    run = simulate(lambda deck: 1000 * deck[0].value, 200, SMALL, seed=1)
    other = simulate(lambda deck: -deck[1].value, 200, SMALL, seed=1)
    expected = stats.ttest_rel(other.results(), run.results()).confidence_interval()
    found = compare(run, other, mean=True)
    assert (found.low, found.high) == pytest.approx(expected)


def test_runs_with_two_seeds_are_independent_even_from_files(tmp_path):
    run, other = play(20_000), play(30_000, seed=2, deck=Deck.small(8, 2), shuffle=riffle(5))
    a, b = run.win_rate(3), other.win_rate(3)
    margin = 1.96 * np.sqrt(sum(x.rate * (1 - x.rate) / x.games for x in (a, b)))
    other.save(tmp_path / "run.json")
    found = compare(run, load(tmp_path / "run.json"), 3)
    assert (found.paired, found.value) == (False, b.rate - a.rate)
    assert [found.value - found.low, found.high - found.value] == pytest.approx([margin] * 2, 0.02)
    assert ", independent;" in str(found)
    assert compare(run, other, mean=True).value == other.mean().value - run.mean().value


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"games": 200}, "one holds games 0 to 99 and the other games 0 to 199"),
        ({"first_game": 100}, "the other games 100 to 199"),
        ({"deck": SMALL.from_bottom()}, "their deck"),
        ({"shuffle": riffle(2)}, "their shuffle"),
        ({"pins": {1: 3}}, "their pins"),
    ],
)
def test_anything_between_is_refused(change, reason):
    with pytest.raises(ValueError, match=f"cannot compare: both runs have seed 1, .*{reason}"):
        compare(play(100), play(**{"games": 100} | change))


def test_janines_table_has_the_same_difference():
    players = ["random", "thumb"]
    row = janine.compare(players, 1000, deck=SMALL, seed=1).loc["thumb"]
    found = compare(*(janine.simulate(1000, player, deck=SMALL, seed=1) for player in players))
    assert [found.value, found.low, found.high] == row.filter(like="difference").tolist()


def test_two_games_are_compared_each_by_what_wins_it():
    run, other = play(300), janine.simulate(300, deck=SMALL, seed=1)
    found = compare(run, other, objective=3)
    assert found.value == pytest.approx(other.win_rate().rate - run.win_rate(3).rate)
    with pytest.raises(ValueError, match="applies only where piles grow"):
        compare(other, other, objective=3)
    with pytest.raises(ValueError, match="objective must be"):
        compare(run, run, objective=1)
    with pytest.raises(TypeError, match="other must be a Run"):
        compare(run, other.win_rate())


def test_a_game_that_does_not_repeat_itself_is_not_paired():
    luck = partial(random.getrandbits, 30)
    run, other = simulate(lambda deck: luck(), 20, SMALL, seed=1), simulate(len, 20, SMALL, seed=1)
    with pytest.raises(ValueError, match="cannot replay"):
        compare(run, other, mean=True)


def test_how_a_difference_reads():
    difference = Difference(0.0123, -0.00041, 0.025, paired=True)
    assert str(difference) == "+1.23 percentage points, 95% interval -0.04 to +2.50, paired"
    assert f"{difference:+.1%}" == "+1.2%"


def test_shuffles_of_one_name_are_paired_only_if_they_are_the_same():
    def cutting(most):
        def cut(cards, luck):
            place = luck.randrange(most)
            return cards[place:] + cards[:place]

        return cut

    run, same, other = (simulate(len, 20, SMALL, 1, shuffle=cutting(most)) for most in (5, 5, 9))
    assert compare(run, same).paired
    with pytest.raises(ValueError, match="their shuffles differ"):
        compare(run, other)


def test_a_game_that_is_simply_won_or_lost_refuses_an_objective():
    # Foresight's results are verdicts, so "at most 2" would count every deal as won.
    run, other = (impossible.backwards.foresight(200, SMALL, seed) for seed in (1, 2))
    with pytest.raises(ValueError, match="objective does not apply"):
        compare(run, other, objective=2)
    with pytest.raises(ValueError, match="objective does not apply"):
        run.refine(0.1, objective=2)
    beside = compare(play(200), run, objective=2)
    assert beside.value == pytest.approx(run.win_rate().value - play(200).win_rate(2).value)


@pytest.mark.parametrize(
    "results",
    [
        np.array([-128, 127, 127], np.int8),
        np.array([-3, 5, 5], np.int8),
        np.array([200, 255, 255], np.uint8),
        np.array([7, 9, 9], np.uint64),
        np.array([-(2**63), 2**63 - 1, 2**63 - 1]),
    ],
)
def test_results_of_any_type_and_spread_are_counted(results):
    assert counts_of(results) == {int(results[0]): 1, int(results[1]): 2}
