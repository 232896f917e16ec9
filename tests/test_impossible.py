import re
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from solitaire_lab import Card, Deck, impossible
from solitaire_lab.cards import NAMED_DECKS, SUITS
from solitaire_lab.impossible import article, cascade
from solitaire_lab.runs import progress, workers
from solitaire_lab.shuffle import riffle

POKER = Deck.poker()
BY_NAME = {str(card): card for card in POKER}
CASCADE = Deck(BY_NAME[name] for name in ["Q♦", "5♦", "5♠", "J♣", "K♦", "3♠", "J♦"])
decks = st.builds(lambda cards, n: Deck(cards[:n]), st.permutations(POKER), st.integers(1, 52))


def test_a_cascade_takes_the_leftmost_match_each_time():
    game = impossible.play(CASCADE)
    mounts = game.to_frame().query("action == 'mount'")
    assert list(mounts.matched) == ["K♦ J♦", "5♠ 3♠", "J♣ J♦", "5♦ J♦", "Q♦ J♦"]
    assert list(mounts.by) == ["suit", "suit", "value", "suit", "suit"]
    assert str(game.piles) == "((Q♦, 5♦, 5♠, J♣, K♦, 3♠), (J♦,))"
    assert "J♣ and J♦ match by value: mount 3♠" in str(game)
    assert game.won()
    assert len(impossible.play(CASCADE, cascade="rightmost").piles) == 5


def test_dealing_from_the_bottom():
    assert impossible.play(CASCADE[::-1], first="bottom") == impossible.play(CASCADE)


@given(decks)
def test_no_card_is_lost_and_no_match_is_left(deck):
    game = impossible.play(deck)
    for step in game.steps:
        on_table = [card for pile in step.piles for card in pile]
        assert on_table == list(deck[: len(deck) - step.cards_left])
    assert not any(map(impossible.match, game.tops, game.tops[2:]))


@given(decks, st.permutations(range(1, 14)), st.permutations(SUITS))
def test_renaming_suits_and_values_changes_nothing(deck, values, suits):
    renamed = Deck(Card(values[c.value - 1], suits[SUITS.index(c.suit)]) for c in deck)
    before, after = (impossible.play(cards).steps for cards in (deck, renamed))
    assert [(s.action, s.position, s.by) for s in before] == [
        (s.action, s.position, s.by) for s in after
    ]


def assert_kernel_is_plain(deck, seed, games):
    run = impossible.simulate(len(games), deck, seed, first_game=games.start)
    plain = pd.Series(
        {game: len(impossible.play(deck.shuffled(seed, game)).piles) for game in games}
    )
    assert run.results().to_dict() == plain.to_dict()
    assert run.counts.to_dict() == plain.value_counts().to_dict()


@pytest.mark.parametrize("name", NAMED_DECKS)
def test_kernel_equals_plain_engine_on_named_decks(name):
    assert_kernel_is_plain(Deck.named(name), 2**64 - 1, range(10**15, 10**15 + 260))


@pytest.mark.slow
@pytest.mark.parametrize("suits", range(1, 5))
def test_kernel_equals_plain_engine_on_small_decks(suits):
    for values in range(1, 14):
        assert_kernel_is_plain(Deck.small(values, suits), values, range(20))


@pytest.mark.slow
@given(decks, st.integers(0, 2**64 - 1))
def test_kernel_equals_plain_engine_on_any_cards(deck, seed):
    assert_kernel_is_plain(deck, seed, range(8))


@pytest.mark.slow
@pytest.mark.parametrize("deck", [POKER, Deck.spanish(48), Deck.piquet()], ids=len)
def test_histogram_agrees_with_a_separate_program(deck):
    reference = pd.read_csv(Path(__file__).parent / "reference/impossible_simulated.csv")
    theirs = reference[reference.cards == len(deck)].set_index("piles").games
    both = pd.concat([theirs, impossible.simulate(5e6, deck, seed=1).counts], axis=1).fillna(0)
    both = both.groupby(lambda piles: min(piles, len(deck) - 5)).sum()
    assert stats.chi2_contingency(both).pvalue > 1e-4


def test_counts_do_not_depend_on_workers():
    runs = [impossible.simulate(300_001, seed=5, workers=count) for count in (1, 2, 7)]
    with ThreadPoolExecutor(3) as pool:
        runs.append(impossible.simulate(300_001, seed=5, executor=pool))
    assert runs[0].games == 300_001
    assert all(run.counts.equals(runs[0].counts) for run in runs)


def test_any_game_can_be_rebuilt():
    run = impossible.simulate(50_000)
    assert impossible.simulate(50_000, seed=run.seed).counts.equals(run.counts)
    run = impossible.simulate(50_000, seed=1)
    winners = run.examples(piles=2, limit=1000)
    assert len(set(winners)) == run.counts[2]
    assert all(impossible.play(deck).won() for deck in winners)
    assert run.examples(piles=1) == []


@pytest.mark.slow
def test_memory_does_not_grow_with_games(monkeypatch):
    monkeypatch.setattr(workers, "LARGEST_CHUNK", 50_000)
    impossible.simulate(1000)
    tracemalloc.start()
    impossible.simulate(1e7, workers=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2e6  # under a fifth of a byte a game


def test_a_long_run_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PROGRESS_SECONDS", 0)
    impossible.simulate(1e4, progress=False)
    assert not capsys.readouterr().err
    impossible.simulate(1e4)
    assert "games" in capsys.readouterr().err


@pytest.mark.slow
def test_an_interrupt_stops_a_run_and_python_lives_on(interrupted):
    assert interrupted("impossible.simulate(1e15)", "impossible.simulate(10).games") == "10"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: impossible.simulate(0), "games must be a whole number from 1 to .*, not 0"),
        (lambda: impossible.simulate(-5), "not -5"),
        (lambda: impossible.simulate(2.5), "not 2.5"),
        (lambda: impossible.simulate(float("nan")), "not nan"),
        (lambda: impossible.simulate("100"), "not '100'"),
        (lambda: impossible.simulate(9, seed=2**64), "18,446,744,073,709,551,615, not"),
        (lambda: impossible.simulate(9, workers=0), "workers .* not 0"),
        (lambda: impossible.simulate(9, deck="poker"), re.escape("Deck.poker(), not 'poker'")),
        (lambda: impossible.simulate(9, POKER[:0]), "no cards"),
        (lambda: impossible.simulate(9, shuffle=3), r"riffle\(3\), or a function .*, not 3"),
        (lambda: impossible.simulate(9).win_rate(1), "objective .* at least 2, not 1"),
        (lambda: impossible.play(POKER, first="middle"), "'top', 'bottom', not 'middle'"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_both_cascade_orders_equal_the_plain_engine():
    deck = Deck.piquet()
    table = cascade.compare(200, deck, seed=3).stack()
    plain = pd.Series(
        tuple(
            len(impossible.play(deck.shuffled(3, game), cascade=order).piles)
            for order in ("leftmost", "rightmost")
        )
        for game in range(200)
    )
    assert table[table > 0].to_dict() == plain.value_counts().to_dict()


def test_verdicts_are_computed(monkeypatch):
    run = impossible.simulate(1e6, seed=1)
    table = article.verdicts(run)
    assert list(table.published) == ["0.111%", "0.61%", "1.51%", "2.73%"]
    assert set(table.verdict) == {"agrees"}
    assert article.conclusion(run).startswith("4 of the 4 rates agree.")
    few = impossible.simulate(100, seed=1)
    assert set(article.verdicts(few).verdict) == {"too few games"}
    assert "too few" in article.conclusion(few)
    wrong = {**article.published(), 2: type(run.win_rate())(1300, 10**6)}
    monkeypatch.setattr(article, "published", lambda: wrong)
    assert list(article.verdicts(run).verdict) == ["differs", "agrees", "agrees", "agrees"]


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ({"deck": Deck.piquet()}, "piquet"),
        ({"deck": POKER.packs(2)}, "2-pack poker"),
        ({"rules": impossible.Rules("colour")}, "colour"),
        ({"shuffle": riffle(7)}, "7 riffles"),
        ({"pins": {1: "QH"}}, "Q♥ at 1"),
    ],
)
def test_only_the_articles_game_is_held_to_its_rates(setting, named):
    run = impossible.simulate(10, **setting)
    assert named in repr(run)
    assert named in run.setting
    with pytest.raises(ValueError, match=named):
        article.verdicts(run)
