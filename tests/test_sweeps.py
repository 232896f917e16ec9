from functools import partial

import pytest

from solitaire_lab import Deck, Estimate, impossible, janine, simulate, sweep

SMALL = Deck.small(9, 2)


@pytest.mark.parametrize("outcome", [Estimate(1, 8), 0.125])
def test_an_objective_that_would_be_ignored_is_refused(outcome):
    with pytest.raises(TypeError, match="the objective would be ignored"):
        sweep(lambda n: outcome, {"objective": [2, 10, 52], "n": [1]})
    with pytest.raises(TypeError, match="the objective would be ignored"):
        sweep(lambda n: outcome, {"n": [1]}, objective=2)


def test_the_objective_of_a_game_that_has_none_cannot_vary():
    with pytest.raises(ValueError, match="simply won or lost"):
        sweep(janine.simulate, {"objective": [4, 5]}, games=10, deck=SMALL)


def test_no_two_rows_share_a_label_or_a_result():
    words = ["a", "a", "a (2)", "a (3)", "a"]
    table = sweep(lambda word: len(word), {"word": words})
    assert table.word.is_unique
    assert table.value.tolist() == list(map(len, words))


def test_only_an_optional_objective_is_left_out_and_only_for_rules_without_one():
    calls = []

    def play(variant, objective=None):
        calls.append((variant, objective))
        rules = janine.Rules.variant(variant)
        return janine.simulate(50, rules=rules, deck=SMALL, seed=1, objective=objective)

    table = sweep(play, {"variant": [1, 2]}, objective=6)
    assert table.wins.tolist() == [play(1).win_rate().wins, play(2, 6).win_rate().wins]
    with pytest.raises(ValueError, match="applies only where piles grow"):
        sweep(lambda variant, objective: play(variant, objective), {"variant": [1]}, objective=6)
    calls.clear()
    with pytest.raises(ValueError, match="objective must be"):
        sweep(play, {"variant": [2]}, objective=0)
    assert calls == [(2, 0)]


def test_a_shuffle_is_labelled_with_its_settings():
    def cut(cards, luck, at):
        return cards[at:] + cards[:at]

    over = {"shuffle": [partial(cut, at=2), partial(cut, at=3)]}
    table = sweep(simulate, over, function=len, games=2, deck=SMALL)
    assert table["shuffle"].tolist() == ["cut(at=2)", "cut(at=3)"]


def test_a_chance_found_backwards_keeps_its_interval():
    win_chance = partial(impossible.backwards.win_chance, SMALL, within=0.05)
    table = sweep(win_chance, {"last": [4, 6]}, seed=1)
    chances = [win_chance(seed=1, last=last) for last in (4, 6)]
    assert table[["value", "low", "high"]].values.tolist() == [
        [chance.value, chance.low, chance.high] for chance in chances
    ]
