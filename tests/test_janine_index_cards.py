"""An index card of one's own goes wherever a built-in player does."""

import pickle
import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import solitaire_lab
from solitaire_lab import Deck, janine
from solitaire_lab.janine import IndexCard, Rules

EVENS = IndexCard(covered={4: 1, 6: 1, 8: 1, 10: 1, 12: 1}, spare=1, name="evens")
RULES = [*map(Rules.variant, range(5)), Rules((1, 2, 3, 4), sums={5, 13, 21}, points={1: 14})]


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_any_card_plays_as_its_plain_points_say(rules):
    luck = random.Random(1)
    for _ in range(3):
        covered, extras = luck.choices(range(-9, 10), k=13), luck.choices(range(-9, 10), k=3)
        card = IndexCard(covered, *extras, luck.randint(1, 3), luck.randint(-5, 5))

        def plain(tops, unseen, moves, card=card):
            return card.shortlist(tops, unseen.total(), moves)[0]

        fast, slow = (janine.simulate(30, player, rules, seed=1) for player in (card, plain))
        assert fast.results().equals(slow.results())
        assert fast.replay(3).steps == slow.replay(3).steps


@pytest.mark.slow
@pytest.mark.parametrize("name", ["random", "careful", "thumb"])
def test_a_built_in_card_plays_the_games_of_its_name(name):
    card = replace(IndexCard.of(name), name="copy")
    table = janine.compare([name, card], 2000, seed=1)
    assert table.loc["copy", ["better", "worse"]].tolist() == [0, 0]


@pytest.mark.slow
def test_a_run_saves_and_resumes_with_its_card(tmp_path):
    path, whole = tmp_path / "run.json", janine.simulate(300, EVENS, seed=1)
    janine.simulate(100, EVENS, seed=1, checkpoint=path)
    loaded = solitaire_lab.load(path)
    assert loaded.strategy == EVENS
    assert "evens player" in repr(loaded)
    assert loaded.extend(200).counts.equals(whole.counts)
    assert janine.simulate(300, EVENS, checkpoint=path).counts.equals(whole.counts)
    with pytest.raises(ValueError, match="the runs differ in their settings"):
        janine.simulate(400, replace(EVENS, spare=2), checkpoint=path)


@pytest.mark.slow
def test_a_sweep_tells_cards_of_one_name_apart():
    cards = [replace(EVENS, spare=spare) for spare in (1, -1)]
    table = solitaire_lab.sweep(janine.simulate, {"strategy": cards}, games=500, seed=1)
    assert table.wins.tolist() == [janine.simulate(500, c, seed=1).win_rate().wins for c in cards]


def test_points_may_come_in_any_usual_form():
    forms = list(range(1, 14)), np.arange(1.0, 14), pd.Series(range(13, 0, -1), range(13, 0, -1))
    assert {IndexCard(form) for form in forms} == {IndexCard(range(1, 14))}
    assert eval(repr(EVENS)) == pickle.loads(pickle.dumps(EVENS)) == EVENS
    assert janine.play(Deck.poker(), EVENS).player == "evens"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"covered": [1, 2, 3]}, "13 numbers"),
        ({"covered": range(10**10)}, "13 numbers"),
        ({"covered": {0: 1}}, "a covered value must be a whole number from 1 to 13"),
        ({"covered": {7: 0.5}}, "the points for covering 7 must be a whole number"),
        ({"spare": 10**20}, "spare must be a whole number"),
        ({"most_spares": 0}, "most_spares must be a whole number from 1"),
    ],
)
def test_a_bad_card_is_refused(given, cause):
    with pytest.raises(ValueError, match=cause):
        IndexCard(**given)
