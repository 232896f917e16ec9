"""The relatives of the Impossible Solitaire: other rules, more packs and suits, and riffles."""

import math
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count, permutations
from multiprocessing import get_context
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaire_lab import Card, Deck, Estimate, impossible, janine, load
from solitaire_lab.impossible import Rules
from solitaire_lab.impossible.rules import ACTIONS, MATCHES
from solitaire_lab.shuffle import riffle
from solitaire_lab.stats import agreement

POKER = Deck.poker()
EIGHT_SUITS = Deck([*POKER, *Deck.spanish()])
ACCORDION = Rules(distances=(1, 3), action="jump")
MARRIAGE = Rules(distances=(2, 3), action="discard")
REFERENCE = pd.read_csv(Path(__file__).parent / "reference/impossible_relatives.csv", dtype=str)


def rising(left, right):
    return 0 < right.value - left.value <= 4


def cards(text):
    return Deck.parse(text, partial=True)


@st.composite
def any_rules(draw):
    action = draw(st.sampled_from(ACTIONS))
    nearest = 2 if action == "discard" else 1
    distances = draw(st.sets(st.integers(nearest, 5), min_size=1, max_size=3))
    return Rules(draw(st.sampled_from([*MATCHES, rising])), distances, action)


def any_deck(most):
    packs = st.sampled_from([POKER, Deck.small(4, 4).packs(2), EIGHT_SUITS])
    return st.builds(
        lambda deck, seed, size: deck.shuffled(seed)[:size],
        packs,
        st.integers(0, 1000),
        st.integers(1, most),
    )


def final_tops(deck, rules, pick=min):
    """The rules once more, word for word as docs/rules.md has them, and on the tops alone."""
    row = []
    for card in deck:
        row.append(card)
        while pairs := [
            (j - d, j)
            for j in range(len(row))
            for d in rules.distances
            if d <= j and rules.matches(row[j - d], row[j])
        ]:
            j = pick(j for _, j in pairs)
            i = min(i for i, right in pairs if right == j)
            if rules.action == "mount":
                del row[i]
            elif rules.action == "jump":
                row[i] = row.pop(j)
            else:
                del row[i + 1 : j]
    return tuple(row)


@pytest.mark.parametrize(
    ("rules", "piles", "event"),
    [
        (Rules(distances=3), "((A♠, 2♥), (3♦,), (4♠,))", "by suit: mount 2♥"),
        (Rules(distances=3, action="jump"), "((A♠, 4♠), (2♥,), (3♦,))", "by suit: jump 4♠"),
        (MARRIAGE, "((2♥, 3♦, A♠), (4♠,))", "by suit: discard 2 piles"),
        (Rules("colour", 3), "((A♠, 2♥), (3♦,), (4♠,))", "by colour: mount 2♥"),
        (Rules(rising, 3), "((A♠, 2♥), (3♦,), (4♠,))", "match: mount 2♥"),
    ],
)
def test_what_each_action_moves(rules, piles, event):
    game = impossible.play(cards("AS 2H 3D 4S"), rules=rules)
    move = game.steps[-1]
    assert str(game.piles) == piles
    assert (move.action, move.pair, move.position) == (rules.action, (0, 3), 0)
    assert move.event.startswith("A♠ and 4♠ match")
    assert move.event.endswith(event)
    assert rules.name in repr(game)


def test_the_greatest_distance_goes_first():
    game = impossible.play(cards("AS 2H 4D 4S"), rules=ACCORDION)
    assert [step.pair for step in game.steps if step.pair] == [(0, 3)]


def test_a_function_gets_the_left_card_first():
    rules = Rules(rising)
    assert impossible.play(cards("AS 9H 2D"), rules=rules).won()
    assert not impossible.play(cards("2D 9H AS"), rules=rules).won()


@pytest.mark.slow
@given(any_deck(30), any_rules())
def test_the_plain_engine_follows_the_written_rules(deck, rules):
    for cascade, pick in [("leftmost", min), ("rightmost", max)]:
        game = impossible.play(deck, cascade=cascade, rules=rules)
        assert game.tops == final_tops(deck, rules, pick)
        assert Counter(card for pile in game.piles for card in pile) == Counter(deck)


@pytest.mark.slow
@given(any_deck(40), any_rules(), st.sampled_from([None, riffle(2)]))
def test_both_kernels_play_any_rules_as_the_plain_engine_does(deck, rules, shuffle):
    run = impossible.simulate(10, deck, 1, rules=rules, shuffle=shuffle)
    dealt = [deck.shuffled(1, game, shuffle) for game in range(10)]
    games = [impossible.play(order, rules=rules) for order in dealt]
    piles = [len(game.piles) for game in games]
    assert run.results().tolist() == piles
    assert run.counts.to_dict() == Counter(piles)

    general, measured = run.experiment.general, run.experiment.measured
    assert measured(general.piles, range(10)).tolist() == piles
    assert measured(general.chains, range(10)).tolist() == [*map(impossible.chain_length, games)]
    assert measured(general.rightmost_piles, range(10)).tolist() == [
        len(impossible.play(order, cascade="rightmost", rules=rules).piles) for order in dealt
    ]


@pytest.mark.parametrize("match", MATCHES)
@pytest.mark.parametrize(
    "moves", [((2,), "mount"), ((1,), "mount"), ((1, 3), "jump"), ((2, 5), "discard")]
)
def test_the_kernels_agree_over_many_blocks(match, moves):
    experiment = impossible.simulate(1, seed=2, rules=Rules(match, *moves)).experiment
    games = range(5, 3000)
    general = experiment.measured(experiment.general.piles, games).tolist()
    assert experiment.results(games).tolist() == general
    assert experiment.measured(experiment.piles, games).tolist() == general


@pytest.mark.slow
@pytest.mark.parametrize("match", ["suit or value", "colour or value", "value"])
@pytest.mark.parametrize(
    "deck", [POKER.packs(2), POKER.packs(4), EIGHT_SUITS, EIGHT_SUITS.packs(4)], ids=len
)
def test_large_decks(deck, match):
    rules = Rules(match)
    plain = [len(impossible.play(deck.shuffled(1, n), rules=rules).piles) for n in range(4)]
    run = impossible.simulate(4, deck, 1, rules=rules)
    assert run.results().tolist() == plain
    assert run.counts.to_dict() == Counter(plain)


@pytest.mark.parametrize("match", ["suit", rising])
@pytest.mark.parametrize("action", ACTIONS)
def test_a_distance_longer_than_the_deck_never_matches(match, action):
    run = impossible.simulate(5, rules=Rules(match, (52, 10**30), action))
    assert run.counts.to_dict() == {52: 5}


@pytest.mark.parametrize("row", REFERENCE.to_dict("records"), ids=lambda row: row["mean piles"])
def test_relatives_agree_with_a_separate_program(row):
    rules = Rules(row["match"], [*map(int, row["distances"].split())], row["action"])
    shuffle = riffle(int(row["riffles"])) if row["riffles"] != "0" else None
    deck = POKER.packs(int(row["packs"]))
    run = impossible.simulate(300_000, deck, seed=1, rules=rules, shuffle=shuffle)
    theirs = Estimate(int(row["at most 2 piles"]), int(row["games"]))
    if theirs.wins:
        assert abs(agreement(run.win_rate(2), theirs)[0]) < 4
    else:
        assert run.win_rate(2).wins == 0
    error = float(row["standard deviation"]) * math.sqrt(1 / run.games + 1 / theirs.games)
    assert float(run.mean()) == pytest.approx(float(row["mean piles"]), abs=4 * error)


@pytest.mark.parametrize(
    ("rules", "fewest"),
    [(Rules(), 2), (Rules(distances=(4, 3)), 3), (ACCORDION, 1), (Rules("suit", 5, "discard"), 2)],
)
def test_the_default_objective_is_the_fewest_piles_that_can_be_reached(rules, fewest):
    deck = Deck.small(5, 2)
    run = impossible.simulate(2000, deck, seed=1, rules=rules)
    assert run.counts.index.min() == fewest
    assert run.win_rate() == run.win_rate(fewest)
    found = impossible.find(deck=deck, seed=1, rules=rules).deck
    assert run.examples(limit=1) == [found]
    assert impossible.play(found, rules=rules).won()


@pytest.mark.slow
@given(any_deck(5), any_rules())
def test_exact_agrees_with_brute_force(deck, rules):
    brute = Counter(len(final_tops(order, rules)) for order in permutations(deck))
    assert impossible.exact(deck, rules=rules).to_dict() == brute


@pytest.mark.slow
@pytest.mark.parametrize("match", [*MATCHES, rising])
@pytest.mark.parametrize("deck", [Deck.small(2, 3), Deck.small(3, 1).packs(2)], ids=str)
def test_exact_uses_only_the_renamings_that_the_match_allows(deck, match):
    rules = Rules(match)
    brute = Counter(len(final_tops(order, rules)) for order in permutations(deck))
    assert impossible.exact(deck, rules=rules).to_dict() == brute


@pytest.mark.parametrize(
    "setting",
    [
        {"rules": ACCORDION},
        {"rules": Rules(rising)},
        {"shuffle": riffle(3)},
        {"pins": {1: "QH", 2: "Clubs", -1: 7}},
        {"deck": EIGHT_SUITS.packs(2), "rules": MARRIAGE, "shuffle": riffle(9), "pins": {5: "AS"}},
    ],
    ids=" ".join,
)
def test_runs_save_and_resume(setting, tmp_path):
    path = tmp_path / "run.json"
    first = impossible.simulate(100, seed=1, checkpoint=path, **setting)
    assert repr(load(path)) == repr(first)
    resumed = impossible.simulate(300, checkpoint=path, **setting)
    assert resumed.counts.equals(impossible.simulate(300, seed=1, **setting).counts)
    with pytest.raises(ValueError, match=r"cannot resume.*differ in their"):
        impossible.simulate(400, checkpoint=path)


def test_a_changed_or_missing_match_is_not_replayed(tmp_path):
    gap = [1]
    run = impossible.simulate(9, rules=Rules(lambda a, b: abs(a.value - b.value) <= gap[0]))
    run.save(tmp_path / "run.json")
    gap[0] = 2
    with pytest.raises(ValueError, match="match has changed"):
        run.results()
    with pytest.raises(ValueError, match="only the name"):
        load(tmp_path / "run.json").extend(1)


@pytest.mark.slow
def test_a_match_written_in_a_cell_reaches_other_processes():
    setting = {"seed": 1, "rules": Rules(lambda a, b: a.value < b.value), "pins": {1: "QH"}}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        there = impossible.simulate(500, executor=pool, **setting)
    assert there.counts.equals(impossible.simulate(500, **setting).counts)


def test_rules_are_values():
    assert {Rules(distances=[3, 1, 3.0], action="jump"), ACCORDION} == {ACCORDION}
    assert Rules(distances=2) == Rules()
    assert Rules(rising, (1, 2, 4)).name == "rising, distances 1, 2 and 4, mount"


def fickle():
    calls = count()
    return lambda left, right: next(calls) % 7 == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Rules("rank"), "'colour or value' or a function of two cards, not 'rank'"),
        (lambda: Rules(["suit"]), r"not \['suit'\]"),
        (lambda: Rules(distances=(0,)), "distances must be a whole number of at least 1, not 0"),
        (lambda: Rules(distances="2"), "not '2'"),
        (lambda: Rules(distances=()), "at least one distance"),
        (lambda: Rules(action="slide"), "'discard', not 'slide'"),
        (lambda: Rules(distances=(1, 2), action="discard"), "no pile lies between neighbours"),
        (lambda: impossible.play(POKER, rules="colour"), r"impossible\.Rules\('colour'\)"),
        (lambda: impossible.simulate(9, rules=janine.Rules()), r"must be impossible\.Rules"),
        (lambda: impossible.find(2, rules=Rules(distances=3)), "from 3 to 52, not 2"),
        (lambda: impossible.simulate(9, rules=Rules(fickle())), "two answers for the same cards"),
        (lambda: impossible.simulate(9, rules=Rules(lambda a, b: None)), "None for every pair"),
        (lambda: impossible.exact(POKER.packs(4)), "208 cards have far too many orders"),
    ],
)
def test_bad_rules(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize(
    "use",
    [
        lambda rules: impossible.play(Deck.small(3, 1), rules=rules),
        lambda rules: impossible.simulate(9, rules=rules),
        lambda rules: impossible.find(rules=rules),
        lambda rules: impossible.exact(Deck.small(3, 1), rules=rules),
    ],
)
def test_a_match_that_raises_is_named_with_its_cards(use):
    def divides(left, right):
        return left.value % (right.value - 3) == 0

    with pytest.raises(ValueError, match=r"divides\(A♠, 3♠\) raised ZeroDivisionError"):
        use(Rules(divides))
    with pytest.raises(ValueError, match="takes the left card and the right one"):
        use(Rules(lambda card: card == Card(1, "Spades")))
