import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaire_lab import Card, Deck, janine
from solitaire_lab.cards import SUITS
from solitaire_lab.janine import Game, IllegalMove, Position, Rules, example
from solitaire_lab.janine.graph import kinds_of


def deck_of(*values):
    return Deck(Card(value, SUITS[values[:i].count(value)]) for i, value in enumerate(values))


def test_the_posts_example_blunder_and_advice():
    game = example.before_the_blunder()
    assert [[card.value for card in step.tops] for step in game.steps] == [
        [10, 12, 1, 7],
        [10, 9, 9, 7],
        [11, 1, 9, 7],
        [11, 1, 9, 3],
        [11, 1, 9, 4],
        [11, 2, 9, 12],
        [5, 2, 9, 12],
    ]
    blunder, advice = game.move(example.BLUNDER), game.move(example.ADVICE)
    assert (blunder.tops, blunder.moves, blunder.won()) == ((6, 12, 9, 12), [], False)
    assert advice.tops == (5, 6, 12, 12)
    assert (0, 3) in advice.moves
    assert "cover Q + A = 13" in str(blunder)
    assert str(blunder).endswith("Lost with 36 left")
    assert list(blunder.to_frame().action) == ["start"] + 7 * ["cover"]


def test_the_example_has_the_suits_that_the_post_names():
    steps = example.before_the_blunder().move(example.BLUNDER).steps
    assert str(steps[1].covered[1]) == "A♣"
    assert [str(step.tops[3]) for step in steps[2:5]] == ["7♦", "3♣", "4♣"]
    assert [str(steps[-2].tops[pile]) for pile in (0, 1, 3)] == ["5♠", "2♦", "Q♠"]
    assert str(Deck(steps[-1].dealt)) == "6♣ Q♦"
    assert set(example.before_the_blunder().deck) == set(Deck.poker())


@pytest.mark.slow
def test_the_example_needs_no_import_of_its_own():
    program = "from solitaire_lab import janine; janine.example.before_the_blunder()"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_two_aces_count_and_a_lone_ace_does_not():
    assert Game(deck_of(1, 1, 8, 8, 4, 4)).moves == [(0, 1)]


@pytest.mark.parametrize(
    ("variant", "move", "reason"),
    [
        (0, (0, 1), r"^9 \+ 6 = 15 is not prime$"),
        (0, (0,), "^9 is not prime$"),
        (0, (1, 2), "takes 2 cards, and the deck has 1"),
        (0, (0, 1, 3), "allow singles and pairs, not triples"),
        (1, (2,), "allow pairs, not singles"),
        (0, (2, 2), "each pile once"),
        (0, (4,), "from 0 to 3, not 4"),
        (0, (-1,), "not -1"),
        (0, (), "not 0 cards"),
        (0, 2, "tuple of piles.*not 2"),
        (0, None, "not None"),
    ],
)
def test_refusals_give_the_reason(variant, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        Game(deck_of(9, 6, 7, 2, 4), Rules.variant(variant)).move(move)


def test_spanish_values_are_written_as_numbers():
    game = Game(Deck(Card(value, "oros") for value in (12, 1, 8, 9, 4, 6)))
    assert "cover 12 + 1 = 13" in str(game.move((0, 1)))
    assert "12 + 1 = 13" in set(janine.advise(game).covers)
    with pytest.raises(IllegalMove, match=r"12 \+ 8 = 20 is not prime"):
        game.move((0, 2))


def test_cards_go_on_the_left_pile_first():
    game = Game(deck_of(9, 6, 7, 2, 4, 8)).move([3, 0])
    assert (game.tops, game.won()) == ((4, 6, 7, 8), True)


def test_a_pile_opens_only_when_there_is_no_move():
    game = Game(deck_of(4, 6, 8, 9, 10, 12, 1), Rules.variant(2))
    assert [step.action for step in game.steps] == ["start", "open", "open"]
    game = game.move((0, 3))
    assert (game.tops, game.result) == ((10, 6, 8, 12, 1), 5)
    assert (game.won(5), game.won(4)) == (True, False)


def test_a_last_single_card_opens_a_pile():
    assert Game(deck_of(2, 3, 5), Rules.variant(3)).result == 3


@given(st.integers(0, 4), st.integers(0, 1000), st.randoms(use_true_random=False))
def test_no_card_is_lost(variant, seed, rng):
    game = Game(Deck.poker().shuffled(seed), Rules.variant(variant))
    while game.moves:
        game = game.move(rng.choice(game.moves))
    dealt = game.deck[: 52 - game.cards_left]
    assert sorted(map(str, sum(game.piles, ()))) == sorted(map(str, dealt))
    assert game.unseen.total() == game.cards_left


def test_values_merge_as_the_rules_allow():
    def merged(variant):
        return [kind for kind in kinds_of(Rules.variant(variant), range(1, 14)) if len(kind) > 1]

    assert merged(0) == [(4, 10), (5, 11)]
    assert merged(1) == [(3, 9), (4, 10), (5, 11)]
    assert merged(4) == []


def test_other_sums_and_points():
    rules = Rules(sums=[21, 8, 13], points={1: 14, 13: 10, 5: 5})
    game = Game(deck_of(1, 7, 8, 13, 2, 3), rules)
    assert game.moves == [(2,), (0, 1)]
    assert "cover A + 7 = 21" in str(game.move((0, 1)))
    with pytest.raises(IllegalMove, match=r"^K = 10 is not one of the sums 8, 13, 21$"):
        game.move((3,))
    assert rules.name == "standard with sums 8, 13, 21 and A as 14, K as 10"
    assert Rules(sums=range(3, 60, 3)).name == "standard with sums 3, 6, 9, 12, …, 57 (19 in all)"
    assert eval(repr(rules)) == pickle.loads(pickle.dumps(rules)) == rules


def test_values_that_count_alike_merge():
    tens = Rules(points={11: 10, 12: 10, 13: 10})
    assert any({10, 11, 12, 13} <= set(kind) for kind in kinds_of(tens, range(1, 14)))
    assert kinds_of(Rules(sums=range(0, 30, 2)), range(1, 6)) == ((1, 3, 5), (2, 4))


def test_rules_are_values():
    assert {Rules(points={3: 3}), Rules(points=None), Rules(points={})} == {Rules()}
    assert Rules([2, 1], 4) == Rules.variant(0)
    assert Rules((1, 2, 3), 3, True).name == "singles and pairs and triples on 3 growing piles"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Rules.variant(5), "from 0 to 4, not 5"),
        (lambda: Rules(sizes=()), r"such as \(1, 2\), not \(\)"),
        (lambda: Rules(sizes=(0,)), "from 1 to 4, not 0"),
        (lambda: Rules(piles=0), "from 1 to 8, not 0"),
        (lambda: Rules(sums=set()), r"at least one sum.*not set\(\)"),
        (lambda: Rules(sums=7), "at least one sum.*not 7"),
        (lambda: Rules(sums="235"), "at least one sum.*not '235'"),
        (lambda: Rules(sums={2.5}), "a sum must be a whole number.*not 2.5"),
        (lambda: Rules(points=[1, 14]), r"such as \{1: 14\}, not \[1, 14\]"),
        (lambda: Rules(points={"A": 14}), "from 1 to 13, not 'A'"),
        (lambda: Rules(points={1: -1}), "points of value 1 .*not -1"),
        (lambda: Game(Deck.small(3, 1)), "at least 4 cards, not 3"),
        (lambda: Position((1, 2, 3), (4,)), "need 4 tops, not 3"),
        (lambda: Position((1, 2, 3, 4), {4: 4}), "at most 4 cards of value 4, not 5"),
        (lambda: janine.simulate(10, "clever"), "'random'.*not 'clever'"),
        (lambda: janine.simulate(10, rules=1), r"Rules.variant\(1\), not 1"),
        (lambda: janine.simulate(10).win_rate(3), "only where piles grow"),
        (lambda: janine.simulate(10, rules=Rules.variant(2)).win_rate(), "objective=4"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_huge_settings_are_refused_before_they_are_listed():
    with pytest.raises(ValueError, match="a move size must be a whole number from 1 to 4, not 5"):
        Rules(sizes=range(1, 10**10))
    with pytest.raises(ValueError, match="at most 4 cards of value 7"):
        Position((1, 2, 3, 4), {7: 10**10})
    with pytest.raises(ValueError, match="an unseen value"):
        Position((1, 2, 3, 4), range(1, 10**10))
