import pytest

from solitaire_lab import Deck, janine
from solitaire_lab.cards import POKER
from solitaire_lab.janine import Position, Rules, example
from solitaire_lab.janine.solver.recursion import Recursion, after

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
