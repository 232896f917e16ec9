from fractions import Fraction
from functools import cache
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from solitaire_lab import Deck, janine, stored
from solitaire_lab.janine import STRATEGIES, Position, Rules, advice, example
from solitaire_lab.janine.solver import layout, memory
from solitaire_lab.janine.solver.recursion import Recursion
from solitaire_lab.janine.solver.solution import move_worths
from solitaire_lab.janine.solver.sweep import Sweep

POKER = Deck.poker()
RULES = {rules.name: rules for rules in map(Rules.variant, range(5))}
REFERENCE = pd.read_csv(Path(__file__).parent / "reference/janine_exact.csv", dtype=str)
BEST = REFERENCE[REFERENCE.player == "best"]


def cases(rows):
    return pytest.mark.parametrize(
        "row", rows.to_dict("records"), ids=lambda r: str([*r.values()][:5])
    )


def problem(row):
    objective = int(row["quantity"].split()[2]) if "most" in row["quantity"] else None
    return RULES[row["rules"]], Deck.small(int(row["values"]), int(row["suits"])), objective


@cases(BEST[BEST.fraction.notna()])
def test_fractions_equal_a_separate_programs(row):
    expected, solution = Fraction(row["fraction"]), janine.solve(*problem(row), exact=True)
    if row["quantity"] == "mean piles":
        assert solution.mean_piles == expected
    else:
        assert solution.win == expected
        assert janine.solve(*problem(row)).win == pytest.approx(expected, rel=1e-6)


@cases(BEST[BEST.fraction.isna()])
def test_larger_decks_agree_with_a_separate_program(row):
    rules, deck, _ = problem(row)
    if len(deck) == 52:
        table = stored.table("janine_best_play").set_index(["rules", "deck"]).chance
        chance = table.to_dict()[rules.name, "poker"]
    elif len(deck) == 39:
        table = stored.table("janine_deck_sizes").set_index(["rules", "values", "suits"]).chance
        chance = table[rules.name, 13, 3]
    else:
        chance = janine.solve(rules, deck).win
    assert f"{chance:.{len(row['decimal']) - 2}f}" == row["decimal"]


small_rules = st.builds(
    Rules, st.sets(st.integers(1, 4), min_size=1), st.integers(1, 5), st.booleans()
)
merging = st.permutations([card for card in POKER if card.value in (2, 3, 4, 5, 9, 10, 11)])


@given(small_rules, st.permutations(POKER) | merging, st.integers(5, 10), st.data())
def test_kernel_equals_plain_recursion(rules, cards, size, data):
    objective = rules.piles + data.draw(st.integers(0, 2)) if rules.grows else None
    with pytest.MonkeyPatch.context() as patch:
        # Small limits make a small deck use every sort of kind, and go round the rings.
        patch.setattr(layout, "FEWEST_FAST", data.draw(st.sampled_from([1, 4, 2000])))
        patch.setattr(layout, "MOST_LANES", data.draw(st.sampled_from([1, 4, 256])))
        workers = data.draw(st.integers(1, 3))
        ours = janine.solve(
            rules, Deck(cards[:size]), objective, precision="float64", workers=workers
        )
    exact = janine.solve(rules, Deck(cards[:size]), objective, exact=True)
    assert ours.win == pytest.approx(exact.win, abs=1e-13)
    assert list(ours.openings.chance) == pytest.approx(list(exact.openings.chance), abs=1e-13)


def test_a_deck_solved_by_hand():
    # One card is left, so a prime must be on top, and only three cards are not prime.
    assert janine.solve(deck=Deck.small(5, 1), exact=True).win == 1
    # With pairs only, the last card can never be dealt.
    assert janine.solve(Rules.variant(1), Deck.small(5, 1)).win == 0


@pytest.mark.parametrize("variant", range(5))
def test_best_play_lies_between_honest_players_and_foresight(variant):
    rules, deck = Rules.variant(variant), Deck.small(10, 2)
    objective = 4 if rules.grows else None
    best = janine.solve(rules, deck, objective).win
    for strategy in STRATEGIES:
        games = 3000 if strategy == "counting" else 20_000
        wins = janine.simulate(games, strategy, rules, deck, seed=1).win_rate(objective).wins
        side = "less" if strategy == "foresight" else "greater"
        assert stats.binomtest(wins, games, best, side).pvalue > 1e-4, strategy


def test_playing_the_solved_policy_wins_as_often_as_it_says():
    rules, deck = Rules(piles=3), Deck.small(6, 2)
    solved = Recursion(rules, [card.value for card in deck], 3)

    @cache
    def choose(tops, unseen):
        worths = move_worths(solved, tops, unseen)
        return max(worths, key=worths.get)

    run = janine.simulate(4000, lambda t, u, m: choose(t, tuple(u.elements())), rules, deck, 1)
    assert stats.binomtest(run.win_rate().wins, 4000, janine.solve(rules, deck).win).pvalue > 1e-4


def test_stored_openings_add_up_to_the_headline():
    openings = stored.table("janine_openings")
    assert (len(openings), openings.probability.sum()) == (1820, pytest.approx(1))
    headline = stored.ladder().rate["best play (exact)"]
    assert openings.probability @ openings.chance == pytest.approx(headline, abs=5e-7)


@pytest.mark.parametrize(
    "call",
    [
        lambda: janine.solve(Rules.variant(4)),
        lambda: janine.solve(exact=True),
        lambda: janine.solve(Rules.variant(2)),
        lambda: janine.solve(Rules.variant(2), objective=9),
        lambda: janine.solve(Rules.variant(3), objective=500),
    ],
)
def test_what_will_not_fit_is_refused(call, monkeypatch):
    monkeypatch.setattr(memory, "available", lambda: 24 * 2**30)
    with pytest.raises(janine.TooLarge, match=r"needs about [\d,.]+ GiB .* 24.0 GiB is free\. Try"):
        call()


def test_an_objective_is_needed_exactly_where_piles_grow():
    with pytest.raises(ValueError, match="only where piles grow"):
        janine.solve(deck=Deck.small(5, 1), objective=4)
    solution = janine.solve(Rules.variant(2), Deck.small(5, 1))
    with pytest.raises(ValueError, match="objective=4"):
        _ = solution.win
    assert "piles on average" in repr(solution)


def test_an_interrupt_stops_the_solver_and_python_lives_on(interrupted):
    long, then = "janine.solve(deck=Deck.small(13, 3))", "janine.solve(deck=Deck.small(5, 1)).win"
    assert interrupted(long, then) == "1.0"


@pytest.mark.parametrize("variant", range(5))
def test_advice_in_the_endgame_is_exact(variant):
    rules = Rules.variant(variant)
    position = Position((5, 2, 9, 12), (1, 4, 6, 6, 8, 9, 10, 12), rules)
    most = 6 if rules.grows else 4
    solved = Recursion(rules, position.tops + position.unseen, most)
    table = janine.advise(position, most if rules.grows else None)
    assert set(table.kind) == {"exact"}
    assert table.chance.is_monotonic_decreasing
    expected = move_worths(solved, position.tops, position.unseen)
    assert dict(zip(table.move, table.chance, strict=True)) == pytest.approx(expected, abs=1e-6)


@given(st.permutations([card.value for card in POKER]))
def test_advice_is_exact_with_eighteen_cards_left(values):
    assert Sweep(Rules(), values[:22], 4, "float32", 1).work() <= advice.QUICK_WORK


def test_early_advice_says_that_it_is_an_estimate():
    table = janine.advise(example.before_the_blunder()).set_index("covers")
    best = stored.table("janine_blunder").set_index("covers").chance[table.index]
    assert set(table.kind) == {"estimate"}
    assert ((table.low < table.chance) & (table.chance < table.high)).all()
    assert ((best - 0.05 < table.chance) & (table.low < best)).all()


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


def test_a_review_where_piles_grow():
    game = janine.play(Deck.small(8, 2).shuffled(1), "random", Rules.variant(2))
    fewest = janine.play(game.deck, "foresight", game.rules).result
    for objective in range(2, 6):
        review = janine.review(game, objective)
        assert review.winnable == (fewest <= objective)
        assert (review.moves.cost >= 0).all()
