import math
import re
from unittest.mock import patch

import pytest

from solitaire_lab import Deck, janine, riffle, stored
from solitaire_lab.cards import POKER
from solitaire_lab.janine import Position, Rules, example
from solitaire_lab.janine.advice import hints
from solitaire_lab.janine.solver.recursion import Recursion, after
from solitaire_lab.janine.solver.sweep import Sweep

HARD = Deck(card for card in POKER[:26] if card.value in (1, 3, 4, 6, 8, 9))


@pytest.mark.parametrize("variant", range(5))
def test_advice_in_the_endgame_is_exact(variant):
    rules = Rules.variant(variant)
    position = Position((5, 2, 9, 12), (1, 4, 6, 6, 8, 9, 10, 12), rules)
    most = 6 if rules.grows else 4
    solved = Recursion(rules, position.tops + position.unseen, most)
    table = janine.advise(position, most if rules.grows else None)
    assert set(table.kind) == {"exact"}
    assert table.chance.is_monotonic_decreasing
    expected = {m: solved.worth(*after(m, position.tops, position.unseen)) for m in position.moves}
    assert dict(zip(table.move, table.chance, strict=True)) == pytest.approx(expected, abs=1e-6)


@pytest.mark.slow
def test_advice_is_exact_with_eighteen_cards_left():
    # The most work: the 22 cards are spread as evenly as can be over the 11 kinds.
    position = Position((2, 3, 7, 13), (1, 1, 2, 3, 4, 5, 6, 6, 7, 8, 8, 9, 9, 10, 11, 12, 12, 13))
    assert list(janine.advise(position).kind) == ["exact"] * len(position.moves)


def test_a_review_finds_the_blunder():
    start = example.before_the_blunder()
    deck = Deck([*start.steps[-1].tops, *start.deck[14:22]])
    review = janine.review(janine.Game(deck).move(example.BLUNDER))
    assert review.costliest == 1
    assert review.moves.played[1] == "5 + 2 = 7"
    assert review.winnable == janine.play(deck, "foresight").won()
    assert str(review).startswith("The game was lost. Step 1 cost most")
    with pytest.raises(ValueError, match="8 cards are unplayed"):
        janine.review(janine.Game(deck))


@pytest.mark.parametrize(("variant", "objective"), [(0, None), (2, 3), (3, 5)])
def test_a_review_costs_each_move_as_the_recursion_does(variant, objective):
    rules, costs = Rules.variant(variant), []
    for number in range(8):
        game = janine.play(HARD.shuffled(1, number), "random", rules)
        solved = Recursion(rules, [card.value for card in game.deck], objective or 4)
        expected, state = {}, janine.Game(game.deck, rules)
        while moves := state.moves:
            played = game.steps[len(state.steps)].move
            worths = {m: solved.worth(*after(m, state.tops, state.position.unseen)) for m in moves}
            if len(moves) > 1:
                expected[len(state.steps)] = max(worths.values()) - worths[played]
            state = state.move(played)
        review = janine.review(game, objective)
        assert review.moves.cost.to_dict() == pytest.approx(expected, abs=2e-6)
        assert review.winnable == janine.play(game.deck, "foresight", rules).won(objective)
        costs += expected.values()
    assert max(costs) > 0.01


def opening(tops):
    unseen = [card.value for card in POKER]
    for top in tops:
        unseen.remove(top)
    return Position(tops, unseen)


def test_the_first_hint_is_the_stored_exact_chance():
    openings = stored.table("janine_openings").set_index("tops").loc["A 4 5 10"]
    table = janine.advise(opening((10, 5, 1, 4)))
    assert set(table.kind) == {"exact"}
    assert table.chance[0] == pytest.approx(openings.chance, abs=1e-6)
    assert f"{table.chance[0]:.1%}" == "76.8%"
    in_order = janine.advise(opening((1, 4, 5, 10))).set_index("move").chance
    assert table.set_index("move").chance[(0, 2)] == in_order[(0, 3)]  # A + 10


@pytest.mark.parametrize("variant", [0, 1, 4])
def test_the_stored_openings_add_up_to_the_stored_chance(variant):
    rules, total = Rules.variant(variant), 0.0
    for tops, chances in hints.stored_openings(rules, 4).items():
        ways = math.prod(math.comb(4, tops.count(value)) for value in set(tops))
        total += max(chances) * ways / math.comb(52, 4)
    assert total == pytest.approx(stored.best_play(variant).chance[4], abs=1e-6)


@pytest.mark.slow
def test_an_early_hint_is_close_to_the_exact_chance_and_says_how_close():
    table = janine.advise(example.before_the_blunder())
    exact = stored.table("janine_blunder").set_index("covers").chance[table.covers].to_numpy()
    assert set(table.kind) == {"estimate"}
    assert abs(table.chance - exact).max() < 0.01
    assert list(exact) == sorted(exact, reverse=True)
    assert ((table.low < exact) & (exact < table.high)).all()
    assert "estimates the chance of winning with best play" in repr(table)
    assert "points on average" in table._repr_html_()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "objective"), [(Rules.variant(2), 3), (Rules(sums={3, 5, 8, 13, 21}), None)]
)
def test_an_estimate_is_of_the_objective_and_admits_that_it_was_not_measured(rules, objective):
    values = [card.value for card in POKER.shuffled(1)[:16]]
    position = Position((5, 8, 3, 6)[: objective or 4], values, rules, copies=5)
    exact, rough = (janine.advise(position, objective, exact=e) for e in (True, False))
    errors = rough.set_index("move").chance - exact.set_index("move").chance
    assert errors.abs().max() < 0.02
    assert "not measured" in rough.attrs["about"]


def test_the_measured_hints_are_as_good_as_promised():
    measured = stored.table("janine_hints")
    assert len(measured) == len(hints.STORED)
    assert (measured["mean error"] + measured["mean error margin"] < 0.01).all()
    assert (measured["loss"] + measured["loss margin"] < 0.0002).all()


def test_an_exact_review_takes_one_sweep():
    game = janine.play(POKER.shuffled(1)[:16], "table")
    with patch.object(Sweep, "run", autospec=True, side_effect=Sweep.run) as run:
        review = janine.review(game, exact=True)
    assert len(review.moves) > 1
    assert (run.call_count, set(review.moves.kind)) == (1, {"exact"})


def test_a_review_does_not_round_a_cost_away():
    review = janine.review(janine.play(POKER.shuffled(1)[:24], "random", seed=1), exact=True)
    played, best = re.findall(r"[\d.]+%", str(review))
    assert review.moves.cost.max() < 0.0005
    assert played != best


def test_hints_and_reviews_say_what_they_assume():
    deck = POKER.shuffled(1, 1, riffle(2))[:16]
    exact, rough = (janine.advise(janine.Game(deck), exact=how) for how in (True, False))
    for shown in exact, rough, janine.review(janine.play(deck, "random")):
        assert "equally likely, which is not so on a riffled or pinned deal" in repr(shown)
    assert (exact.attrs["facts"]["method"], rough.attrs["facts"]["method"]) == ("exact", "estimate")


def test_stored_results_are_found_whatever_the_rules_are_called(monkeypatch):
    monkeypatch.setattr(Rules, "name", "un autre nom")
    hints.stored_openings.cache_clear()
    start = janine.Game(POKER.shuffled(1))
    assert set(janine.advise(start).kind) == {"exact"}
    assert janine.advise(start, exact=False).attrs["facts"]["measured"]
    assert stored.ladder().rate["best play (exact)"] == pytest.approx(0.725967, abs=1e-6)
    assert 4.7 < stored.least_mean_piles(2)[0] < 4.9
