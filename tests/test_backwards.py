"""The game read from its last card, against the forward rules and against separate programs."""

import pickle
from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import permutations
from math import factorial, perm
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import solitaire_lab
from solitaire_lab import Card, Deck, impossible, plots, riffle
from solitaire_lab.cards import ALL_SUITS
from solitaire_lab.impossible import Rules, backwards, tables
from solitaire_lab.impossible.backwards import _count, _search, counting, sampling
from solitaire_lab.impossible.decks.renamings import Names

REFERENCE = pd.read_csv(Path(__file__).parent / "reference" / "impossible_backwards.csv")
POKER = Deck.poker()
LOPSIDED = Rules(lambda left, right: left.value < right.value or left.suit == right.suit)
RAGGED = Deck.parse("AS 2S 3S AH 2H 5D 5C", partial=True)
TWINS = Deck([*Deck.small(3, 2), *Deck.small(2, 1)], repeats=True)
SMALL_GAMES = [
    (Deck.small(3, 2), Rules()),
    (Deck.small(2, 4), Rules("colour")),
    (Deck.small(2, 4), Rules("colour or value")),
    (Deck.small(2, 2).packs(2), Rules("value")),
    (Deck.small(4, 2), LOPSIDED),
    (RAGGED, Rules()),
    (TWINS, Rules()),
    (TWINS, LOPSIDED),
]


def grid(values, suits):
    return Deck(Card(value, suit) for suit in ALL_SUITS[:suits] for value in range(1, values + 1))


def reference(question):
    return list(REFERENCE[REFERENCE.question == question].iloc[:, 1:].itertuples(False, None))


def agrees(chance, value, error=0.0):
    """Within four standard errors of both."""
    return abs(chance.value - value) <= 4 * np.hypot((chance.high - chance.low) / 3.92, error)


def can_be_won(deck, rules):
    """By a search over all rows."""

    @cache
    def wins(row):
        mounts = (i for i in range(len(row) - 2) if rules.matches(row[i], row[i + 2]))
        return len(row) <= 2 or any(wins(row[:i] + row[i + 1 :]) for i in mounts)

    return wins(tuple(deck))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deck", "rules"),
    [*SMALL_GAMES, (POKER, Rules()), (POKER, LOPSIDED), (Deck.small(6, 4).packs(2), Rules())],
)
def test_piles_are_those_of_the_forward_rules(deck, rules):
    for game in range(100):
        deal = deck.shuffled(1, game)
        assert backwards.piles(deal, rules=rules) == len(impossible.play(deal, rules=rules).piles)


@pytest.mark.parametrize("size", [1, 2])
def test_one_or_two_cards_always_win(size):
    deck = POKER[:size]
    assert backwards.piles(deck) == size
    assert backwards.exact_chance(deck) == backwards.win_chance(deck).low == 1
    assert backwards.winning_line(deck) == ()
    assert backwards.foresight(5, deck, seed=1).win_rate().wins == 5
    assert set(backwards.winning_decks(1, deck, seed=1)[0]) == set(deck)


@pytest.mark.slow
@pytest.mark.parametrize(("deck", "rules"), [*SMALL_GAMES, (Deck.small(3, 4), Rules())])
def test_the_exact_chance_is_that_of_playing_every_order(deck, rules):
    wins = impossible.exact(deck, rules=rules).get(2, 0)
    assert backwards.exact_chance(deck, rules=rules) == Fraction(int(wins), factorial(len(deck)))


@pytest.mark.slow
@pytest.mark.parametrize(("deck", "rules"), SMALL_GAMES)
def test_the_last_cards_fold_as_often_as_when_they_are_played(deck, rules):
    endings = (Deck(cards, repeats=True) for cards in permutations(deck, 4))
    wins = sum(impossible.play(ending, rules=rules).won() for ending in endings)
    assert backwards.exact_chance(deck, 4, rules=rules) == Fraction(wins, perm(len(deck), 4))


@pytest.mark.slow
def test_exact_chances_are_the_reference():
    for values, suits, cards, ways, _ in reference("last cards fold"):
        if cards <= 10:
            chance = backwards.exact_chance(Deck.small(values, suits), cards)
            assert chance * perm(values * suits, cards) == ways


@pytest.mark.slow
def test_the_work_is_foreseen_where_most_endings_die_out():
    deck = Deck.small(3, 2).packs(2)
    matches = tables.matches(deck, Rules("value"))
    tree = counting.Tree(Names(deck, matches), matches)
    endings, steps = [counting.Ending()], 0
    for _ in range(9):
        endings = [tree.longer(*way) for ending in endings for way in tree.fitting(ending)]
        steps += len(endings)
    assert steps / 2 < tree.steps(9) < steps * 2


@pytest.mark.slow
def test_long_endings_are_left_to_the_kernel(monkeypatch):
    longer, made = counting.Tree.longer, []
    monkeypatch.setattr(counting.Tree, "longer", lambda *way: made.append(1) or longer(*way))
    # By value, only cards like the last two can fold, and there are 10 of those.
    assert backwards.exact_chance(grid(10, 5), 30, rules=Rules("value")) == 0
    assert len(made) < 1000


@pytest.mark.slow
def test_counts_past_64_bits_and_sets_past_64_cards_are_exact():
    deck = grid(12, 4).packs(2)
    one_suit = Deck.small(13, 1).packs(4)
    assert perm(len(one_suit), 12) > 2**64
    assert backwards.exact_chance(one_suit, 12) == 1
    assert perm(len(one_suit) - 2, 9) > 2**_count.LIMB  # so one piece needs two limbs
    assert backwards.exact_chance(one_suit, 11) == 1
    assert backwards.exact_chance(deck, 3) == Fraction(2 * (12 + 4 - 1) - 1, len(deck) - 1)
    assert agrees(backwards.win_chance(deck, 1, 0.01, last=6), backwards.exact_chance(deck, 6))


@pytest.mark.slow
@pytest.mark.parametrize(("deck", "rules"), SMALL_GAMES)
def test_an_estimate_is_near_the_exact_chance_and_as_precise_as_asked(deck, rules):
    chance = backwards.win_chance(deck, seed=1, within=0.002, rules=rules)
    assert agrees(chance, backwards.exact_chance(deck, rules=rules), 1e-12)
    assert chance.high - chance.value <= 0.002 * chance.value


@pytest.mark.slow
def test_the_interval_covers_the_exact_chance_19_times_in_20():
    exact = backwards.exact_chance(POKER, 6)
    chances = [backwards.win_chance(POKER, seed, 0.002, last=6, workers=1) for seed in range(100)]
    assert 87 <= sum(chance.low <= exact <= chance.high for chance in chances) < 100


@pytest.mark.slow
def test_an_interval_allows_for_rounding_where_all_populations_agree():
    chance = backwards.win_chance(POKER, seed=1, last=3, replace=True)
    assert chance.low < Fraction(16, 52) < chance.high


@pytest.mark.slow
def test_estimates_are_near_the_reference():
    for values, suits, _, value, error in reference("two piles"):
        assert agrees(backwards.win_chance(grid(values, suits), 1, 0.05), value, error)
    for values, suits, cards, value, error in reference("endless"):
        if cards == 100:
            chance = backwards.win_chance(grid(values, suits), 1, 0.02, last=cards, replace=True)
            assert agrees(chance, value, error)


@pytest.mark.slow
def test_a_seed_gives_the_same_on_any_number_of_cores():
    one, three = (backwards.win_chance(POKER, 7, 0.01, workers=n) for n in (1, 3))
    assert one == three == pickle.loads(pickle.dumps(one))
    assert one.populations > sampling.PILOT
    assert one != backwards.win_chance(POKER, 8, 0.01)
    few, more = (backwards.winning_decks(20 * n, seed=7, workers=n) for n in (1, 3))
    assert few == more[:20]


def test_a_chance_prints_the_digits_that_it_knows():
    usual = sampling.Chance(0.00106912, 0.00106805, 0.00107019, 300, 1)
    assert str(usual) == "0.10691% (1 in 935), 95% interval 0.10681% to 0.10702%, seed 1"
    assert (f"{usual:.2%}", float(usual)) == ("0.11%", 0.00106912)
    tiny = sampling.Chance(7.26e-14, 7.19e-14, 7.33e-14, 300, 1)
    assert str(tiny) == "7.260e-14 (1 in 1.38e+13), 95% interval 7.190e-14 to 7.330e-14, seed 1"


@pytest.mark.slow
def test_every_winning_deck_can_be_built_and_no_other_but_not_equally_often():
    deck = Deck.small(3, 2)
    built = Counter(backwards.winning_decks(20_000, deck, seed=1))
    assert set(built) == {Deck(o) for o in permutations(deck) if impossible.play(Deck(o)).won()}
    often, seldom = np.percentile(list(built.values()), [90, 10])
    assert often > 1.5 * seldom


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deck", "rules"), [(POKER, Rules()), (POKER.packs(4), Rules()), (POKER, LOPSIDED)]
)
def test_built_decks_win(deck, rules):
    for built in backwards.winning_decks(10, deck, seed=1, rules=rules):
        assert Counter(built) == Counter(deck)
        assert impossible.play(built, rules=rules).won()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deck", "rules"), [(Deck.small(4, 4), Rules()), (grid(5, 3), Rules()), *SMALL_GAMES[3:]]
)
def test_a_line_is_found_just_when_a_search_of_all_rows_finds_one(deck, rules):
    verdicts = backwards.foresight(150, deck, seed=1, rules=rules).results()
    for game in verdicts.index:
        deal = deck.shuffled(1, game)
        line, usual = backwards.winning_line(deal, rules=rules), impossible.play(deal, rules=rules)
        assert can_be_won(deal, rules) == (line is not None) == (verdicts[game] == 0)
        if line is not None:
            played = backwards.play_line(deal, line, rules=rules)
            assert played.won()
            assert (played == usual) == usual.won()


@pytest.mark.slow
def test_foresight_is_near_the_reference_and_is_a_run(tmp_path):
    for values, suits, _, value, error in reference("foresight"):
        run = backwards.foresight(3e5, Deck.small(values, suits), seed=1)
        assert agrees(run.win_rate(), value, error)
    assert "a bound" in str(run.win_rate())
    run.save(tmp_path / "run.json")
    assert solitaire_lab.load(tmp_path / "run.json").extend(10).games == 300_010
    gain = solitaire_lab.compare(impossible.simulate(3e5, run.deck, seed=1), run)
    assert gain.paired
    assert gain.low > 0


@pytest.mark.slow
def test_foresight_takes_riffles_and_pins():
    run = backwards.foresight(3000, seed=1, shuffle=riffle(3), pins={1: "QH"})
    [deck] = run.decks_with(0, limit=1)
    assert deck[0] == Card(12, "Hearts")
    assert backwards.winning_line(deck)


@pytest.mark.slow
def test_a_deal_with_too_many_lines_is_never_called_lost(monkeypatch):
    monkeypatch.setattr(_search, "MOST_HISTORIES", 10)
    with pytest.raises(ValueError, match="too many lines"):
        backwards.winning_line(POKER)
    assert backwards.foresight(1, seed=1, shuffle=riffle(0)).win_rate().wins == 1


@pytest.mark.slow
def test_a_saved_run_knows_its_undecided_deals(monkeypatch, tmp_path):
    monkeypatch.setattr(_search, "MOST_HISTORIES", 12)
    backwards.foresight(500, Deck.small(3, 4), seed=1).save(tmp_path / "run.json")
    run = solitaire_lab.load(tmp_path / "run.json").extend(500)
    undecided, won, lost = run.counts[[-1, 0, 1]]
    assert (run.win_rate().wins, run.mean().value) == (undecided + won, lost / 1000)
    for words in (run, run.win_rate()):
        assert f"{undecided} undecided deals counted as won" in str(words)
    assert all(backwards.winning_line(deck) for deck in run.decks_with(0, limit=won))
    with pytest.raises(ValueError, match="undecided deal has no result"):
        solitaire_lab.compare(run, run, mean=True)


@pytest.mark.slow
def test_a_foresight_run_counts_losses_and_refuses_other_objectives():
    run = backwards.foresight(1000, Deck.small(4, 4), seed=1)
    assert run.mean().value == pytest.approx(1 - run.win_rate().value)
    sweep = partial(solitaire_lab.sweep, backwards.foresight, {"deck": [run.deck]}, games=1000)
    assert sweep(seed=1, objective=2).wins.item() == run.win_rate().wins
    with pytest.raises(ValueError, match="objective must be 2"):
        sweep(seed=1, objective=5)
    with pytest.raises(ValueError, match="means of 'piles' and 'lost'"):
        solitaire_lab.compare(impossible.simulate(1000, run.deck, seed=1), run, mean=True)
    with pytest.raises(ValueError, match="only won or lost"):
        plots.wins_by_objective(run)


@pytest.mark.parametrize(
    ("line", "words"),
    [([1], "3♥ and 2♣ to match"), ([3], "needs 6 piles"), ([-1], "each mount"), (None, "no line")],
)
def test_a_line_that_cannot_be_played_is_refused(line, words):
    with pytest.raises((ValueError, TypeError), match=words):
        backwards.play_line(Deck.parse("2S 3H 5S 2C 5H", partial=True), line)


@pytest.mark.parametrize("rules", [Rules(distances=(2, 3)), Rules(action="jump")])
def test_other_rules_are_refused(rules):
    for call in (
        backwards.piles,
        backwards.exact_chance,
        backwards.win_chance,
        backwards.winning_line,
    ):
        with pytest.raises(ValueError, match="mounts at distance 2"):
            call(POKER, rules=rules)
    for call in backwards.winning_decks, backwards.foresight:
        with pytest.raises(ValueError, match="mounts at distance 2"):
            call(1, rules=rules)


@pytest.mark.slow
def test_too_much_work_is_refused_with_its_cost():
    for work in (
        backwards.exact_chance,
        lambda: backwards.exact_chance(POKER, 16),
        lambda: backwards.exact_chance(POKER.packs(4)),
        lambda: backwards.win_chance(within=1e-6),
        lambda: backwards.win_chance(within=1e-300),
        lambda: backwards.win_chance(budget=1e6),
    ):
        with pytest.raises(ValueError, match=r"takes about \S+ steps, or \S+ hours"):
            work()


@pytest.mark.slow
def test_a_game_that_cannot_be_won_says_so(monkeypatch):
    by_suit = Rules("suit")
    assert backwards.exact_chance(rules=by_suit) == backwards.win_chance(rules=by_suit).high == 0
    with pytest.raises(ValueError, match="no order of this deck can be won"):
        backwards.winning_decks(rules=by_suit)
    aces_only = Rules(lambda left, right: left.value == 1)
    with pytest.raises(ValueError, match="0, or too small"):
        backwards.win_chance(rules=aces_only)
    monkeypatch.setattr(sampling, "MOST_FAILURES", 1000)
    with pytest.raises(ValueError, match="1,000 attempts for one deck"):
        backwards.winning_decks(rules=aces_only)


@pytest.mark.parametrize(
    "bad", [{"within": 0}, {"within": "1%"}, {"within": float("nan")}, {"last": 53}, {"last": 0}]
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))} must be"):
        backwards.win_chance(**bad)


@pytest.mark.slow
@pytest.mark.parametrize("call", ["exact_chance(last=13)", "win_chance(within=2e-4)"])
def test_long_work_shows_progress_and_can_be_stopped(call, interrupted):
    assert interrupted(f"impossible.backwards.{call}", "'stopped'") == "stopped"
