"""The built-in players. Tests of one player run together, so that its tables are built once."""

import _thread
import time
import zlib
from functools import cache
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from solitaire_lab import Card, Deck, janine, stored
from solitaire_lab._compiled import kernel
from solitaire_lab.cards import ALL_SUITS, NAMED_DECKS
from solitaire_lab.janine import STRATEGIES, Game, Rules, example
from solitaire_lab.janine.graph import graph_of, kinds_of
from solitaire_lab.janine.players import built_in, planning, worths
from solitaire_lab.janine.players.index_cards import CARDS, MADE_FOR_PRIMES
from solitaire_lab.janine.players.worths_kernel import worth_ahead
from solitaire_lab.janine.strategies import players_for

POKER = Deck.poker()
VARIANTS = [Rules.variant(number) for number in range(5)]
FIBONACCI = Rules(sums={2, 3, 5, 8, 13, 21})
OTHERS = [Rules(piles=5), Rules((1, 2, 3), 2, True), Rules((1,), 1, True), Rules((2, 4), 4)]
RELATIVES = [
    Rules(sums={2, 3, 5, 8, 13, 21}, points={1: 14}),
    Rules((1, 2), 2, True, sums={4, 9}, points={3: 0, 5: 1000}),
    Rules((1, 2, 3, 4), sums=range(60)),
    Rules(sums={100}),
]
REFERENCE = Path(__file__).parent / "reference"
SIMULATED = pd.read_csv(REFERENCE / "janine_simulated.csv")

# Saved runs name their player. If these differ, mend the code and never the numbers.
FROZEN = {
    "random": ([5005, 7174, 1353, 1540, 3644], 115758389),
    "spare": ([4992, 7092, 1352, 1522, 3176], 3188080226),
    "thumb": ([1238, 7036, 959, 1498, 501], 3802423446),
    "table": ([1256, 6710, 960, 1428, 371], 3433289472),
    "counting": ([1216, 6830, 951, 1426, 344], 3756902368),
    "foresight": ([1134, 6480, 876, 1406, 340], 1000163484),
    "pairs": ([2139, 7174, 1039, 1540, 2022], 1839478294),
    "careful": ([1950, 7092, 1018, 1522, 1958], 617423082),
    "partners": ([3182, 6830, 1107, 1430, 2152], 3192095163),
}
SLOW = "table", "counting", "foresight"


@pytest.fixture(
    scope="module",
    params=[pytest.param(s, marks=[pytest.mark.slow] if s in SLOW else []) for s in STRATEGIES],
)
def strategy(request):
    return request.param


def name_of(rules):
    return rules.name


def decisions(game):
    """Each state of a game at which a move was made, and that move."""
    state = Game(game.deck, game.rules)
    while state.moves:
        move = game.steps[len(state.steps)].move
        yield state, move
        state = state.move(move)


def assert_kernel_equals_plain_engine(strategy, rules, deck, games):
    run = janine.simulate(games, strategy, rules, deck, seed=2**64 - 1, first_game=10**12)
    assert run.results().to_dict() == {game: run.replay(game).result for game in run.ranges[0]}


def test_choices_are_frozen(strategy):
    runs = [janine.simulate(200, strategy, rules, seed=1) for rules in VARIANTS]
    moves = [step.move for run in runs for game in range(12) for step in run.replay(game).steps]
    totals = [int(run.results().sum()) for run in runs]
    assert (totals, zlib.crc32(repr(moves).encode())) == FROZEN[strategy]


def test_only_foresight_depends_on_the_order_of_unseen_cards(strategy):
    changed = 0
    for rules in VARIANTS:
        game = janine.play(POKER.shuffled(2), strategy, rules)
        for state, move in list(decisions(game))[::2]:
            seen, step = 52 - state.cards_left, len(state.steps)
            reordered = Deck([*game.deck[:seen], *game.deck[seen:].shuffled(step)])
            steps = janine.play(reordered, strategy, rules).steps
            changed += step >= len(steps) or steps[step].move != move
    assert bool(changed) == (strategy == "foresight")


def test_counts_do_not_depend_on_workers(strategy):
    games = 300 if strategy in ("counting", "foresight") else 20_001
    one, many = (janine.simulate(games, strategy, seed=4, workers=count) for count in (1, 5))
    assert one.counts.equals(many.counts)


def test_kernel_equals_plain_engine_in_the_variants(strategy):
    for rules in VARIANTS:
        assert_kernel_equals_plain_engine(strategy, rules, POKER, 15)


def test_kernel_equals_plain_engine_with_other_rules(strategy):
    for rules in OTHERS + RELATIVES:
        if strategy in players_for(rules):
            assert_kernel_equals_plain_engine(strategy, rules, Deck.small(6, 3), 15)


def test_kernel_equals_plain_engine_with_other_decks(strategy):
    eight_suits = Deck(Card(value, suit) for suit in ALL_SUITS for value in (1, 2, 3, 4))
    piquet_packs = Deck.piquet().packs(2)
    for deck in [*map(Deck.named, NAMED_DECKS), Deck.small(1, 4), eight_suits, piquet_packs]:
        assert_kernel_equals_plain_engine(strategy, VARIANTS[0], deck, 5)


@pytest.mark.parametrize("name", ["careful", "foresight"])
def test_the_largest_deck(name):
    deck = Deck([*POKER, *Deck.spanish()]).packs(4)
    assert_kernel_equals_plain_engine(name, VARIANTS[1], deck, 5)
    assert janine.simulate(20, name, VARIANTS[1], deck, seed=1).mean().value > 255


@pytest.mark.parametrize("name", ["random", "foresight"])
def test_more_piles_than_a_kernel_holds_are_refused(name):
    never = Rules(piles=2, grows=True, sums={100})
    assert janine.play(POKER.packs(2)[:62], name, never).result == 62
    with pytest.raises(ValueError, match="more than 62 piles"):
        janine.play(POKER.packs(2)[:63], name, never)


@pytest.mark.slow
@pytest.mark.parametrize("row", [*SIMULATED.itertuples()], ids=lambda r: f"{r.rules} {r.player}")
def test_rates_agree_with_a_separate_program(row):
    (rules,) = [rules for rules in VARIANTS if rules.name == row.rules]
    games = 2e4 if row.player == "foresight" else 1e5 if rules.grows else 1e6
    run = janine.simulate(games, row.player, rules, seed=1)
    ours = run.mean() if row.quantity == "mean piles" else run.win_rate(4 if rules.grows else None)
    error = np.hypot((ours.high - ours.low) / 3.92, row.standard_error)
    assert abs(ours.value - row.value) < 4 * error


@pytest.mark.slow
@pytest.mark.parametrize("row", [*pd.read_csv(REFERENCE / "janine_relatives.csv").itertuples()])
def test_relatives_agree_with_a_separate_program(row):
    sums = None if row.sums == "primes" else map(int, row.sums.split())
    points = {11: 10, 12: 10, 13: 10} if row.points == "faces count 10" else {}
    rules, deck = Rules(sums=sums, points=points), POKER.packs(row.packs)
    ours, theirs = (
        janine.simulate(1e6, row.player, rules, deck, seed=1).win_rate(),
        row.wins / row.games,
    )
    assert abs(ours.value - theirs) <= 4 * np.sqrt(theirs * (1 - theirs) * (1e-6 + 1 / row.games))


@pytest.mark.slow
def test_the_planning_players_learn_other_sums():
    table = janine.compare(["careful", "table", "counting"], 3000, FIBONACCI, seed=1)
    assert (table["difference low"][1:] > 0).all()


@pytest.mark.parametrize("name", MADE_FOR_PRIMES)
@pytest.mark.parametrize("rules", [FIBONACCI, Rules(points={1: 14})], ids=name_of)
def test_a_player_made_for_primes_says_so(name, rules):
    for call in (
        lambda: janine.play(POKER, name, rules),
        lambda: janine.simulate(10, name, rules),
        lambda: janine.compare(["pairs", name], 10, rules),
    ):
        with pytest.raises(ValueError, match=f"{name} player is made for prime.*'careful'"):
            call()


def test_counting_refuses_at_once_tables_that_cannot_fit(monkeypatch):
    monkeypatch.setattr(planning, "free_memory", lambda: 2**29)
    with pytest.raises(ValueError, match=r"counting player needs about .* 0\.5 GiB is free"):
        janine.simulate(10, "counting", Rules((1, 2, 3), piles=8), POKER.packs(4))


@pytest.mark.slow
def test_building_tables_stops_when_the_run_is_interrupted(monkeypatch):
    looks, look = [], worths.stop_if_cancelled

    def interrupt_at_the_first_look():
        looks.append(time.monotonic())
        if len(looks) == 1:
            _thread.interrupt_main()
            time.sleep(1)  # for the run to notice
        look()

    monkeypatch.setattr(worths, "stop_if_cancelled", interrupt_at_the_first_look)
    with pytest.raises(KeyboardInterrupt):
        janine.simulate(10, "table", Rules(piles=3), Deck.small(7, 3))
    time.sleep(1.5)
    assert len(looks) == 1  # unstopped, it looks once for each card


@pytest.mark.slow
def test_an_interrupt_stops_a_run_and_python_lives_on(interrupted):
    assert interrupted("janine.simulate(1e15, 'counting')", "janine.simulate(10).games") == "10"


@kernel
def looking_ahead(tables, node, left, unseen):
    return worth_ahead(tables, node, left, unseen)


def exact_chance(rules, kept, drawn, unseen):
    """By trying every order, where at most one card is left after the draw."""
    orders = [*permutations(unseen)]
    won = (len(order) == drawn or rules.moves([*kept, *order[:drawn]], 1) for order in orders)
    return sum(map(bool, won)) / len(orders)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [VARIANTS[0], VARIANTS[4]], ids=name_of)
def test_looking_ahead_is_exact_when_it_reaches_the_last_card(rules):
    values = tuple(sorted(card.value for card in POKER))
    player = built_in.prepared("counting", rules, values)
    graph, chances = graph_of(rules, kinds_of(rules, values), 4), set()
    for number in range(90):
        game = Game(POKER.shuffled(1, number)[: 6 + number % 3], rules)
        left, hidden = game.cards_left, game.position.unseen
        unseen = np.bincount(player.kind_of[list(hidden)], minlength=13)
        for move in (move for move in game.moves if left - len(move) <= 1):
            kept = [top for pile, top in enumerate(game.tops) if pile not in move]
            chances.add(exact := exact_chance(rules, kept, len(move), hidden))
            ahead = looking_ahead(player.tables, graph.node(kept, 4), left, unseen)
            assert ahead == pytest.approx(exact)
    assert len(chances) > 2


@pytest.mark.parametrize("name", MADE_FOR_PRIMES)
def test_an_index_card_is_the_best_that_its_search_found(name):
    search, card = stored.table(f"janine_{name}_search"), CARDS[name]
    best = search.loc[search.wins.idxmax(), "1":"evens"]
    assert best.tolist() == [*card.covered, card.spare, card.twins, card.evens]


def test_the_card_for_pairs_beats_the_other_simple_players_on_new_deals():
    players = ["partners", "spare", "thumb"]
    table = janine.compare(players, 100_000, VARIANTS[1], seed=1)
    assert (table["difference high"][1:] < 0).all()


@pytest.mark.parametrize("name", CARDS)
def test_a_compiled_card_chooses_from_the_plain_shortlist(name):
    for rules in [*VARIANTS, OTHERS[0]]:
        for number in range(4):
            for state, move in decisions(janine.play(POKER.shuffled(1, number), name, rules)):
                assert move in CARDS[name].shortlist(state.tops, state.cards_left, state.moves)


@pytest.mark.slow
def test_random_chooses_uniformly_among_sets_of_piles():
    deck = next(d for g in range(99) if len(Game(d := POKER.shuffled(1, g)).moves) == 5)[:6]
    picks = pd.Series(janine.play(deck, "random", game=g).steps[1].move for g in range(1500))
    assert picks.nunique() == 5
    assert stats.chisquare(picks.value_counts()).pvalue > 1e-4


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("random", {(0,), (1,), (0, 1), (0, 3), (1, 2)}),
        ("spare", {(0,), (1,), (0, 3), (1, 2)}),
        ("pairs", {(0, 1), (0, 3), (1, 2)}),
        ("careful", {(0, 3), (1, 2)}),
        ("thumb", {(1,)}),  # 3 for the two, and 2 each for the spare moves 5 and 5 + Q
    ],
)
def test_what_each_simple_player_does_where_the_post_blunders(name, moves):
    game = example.before_the_blunder()
    deck = Deck([*game.steps[-1].tops, *game.deck[14:18]])
    assert {janine.play(deck, name, game=number).steps[1].move for number in range(60)} == moves


def test_careful_takes_a_pair_even_where_only_a_single_leaves_a_spare_move():
    tops = 5, 2, 4, 10
    moves = VARIANTS[0].moves(tops, 20)
    assert CARDS["careful"].shortlist(tops, 20, moves) == [(0, 1)]
    assert CARDS["spare"].shortlist(tops, 20, moves) == [(0,), (1,)]


@pytest.mark.parametrize("rules", VARIANTS + OTHERS + RELATIVES[:2], ids=name_of)
def test_foresight_finds_the_best_line(rules):
    @cache
    def best(game):
        return min((best(game.move(move)) for move in game.moves), default=game.result)

    for number in range(8):
        deck = POKER.shuffled(3, number)[:10]
        assert janine.play(deck, "foresight", rules).result == best(Game(deck, rules))


def test_slow_tables_give_notice_before_they_are_made(monkeypatch, capsys):
    def stop(*_):
        raise InterruptedError

    monkeypatch.setattr(planning, "graph_of", stop)
    monkeypatch.setattr(planning, "free_memory", lambda: 2**31)
    with pytest.raises(InterruptedError):
        janine.play(Deck.poker(), "counting", Rules((1, 2, 3), piles=8))
    assert "roughly 20 seconds and about 0.9 GiB" in capsys.readouterr().err
