import pickle
import zlib
from functools import cache
from pathlib import Path

import numba
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from solitaire_lab import Deck, janine, stored
from solitaire_lab.cards import NAMED_DECKS
from solitaire_lab.janine import STRATEGIES, Game, Rules, example
from solitaire_lab.janine.graph import graph_of, kinds_of
from solitaire_lab.janine.players import built_in as players
from solitaire_lab.janine.players.worths_kernel import worth_ahead
from solitaire_lab.janine.solver.recursion import Recursion
from solitaire_lab.janine.solver.solution import move_worths
from solitaire_lab.janine.strategies import CARD, thumb
from solitaire_lab.stats import paired_interval

POKER = Deck.poker()
HONEST = STRATEGIES[:-1]
VARIANTS = [Rules.variant(number) for number in range(5)]
OTHERS = [Rules(piles=5), Rules((1, 2, 3), 2, True), Rules((1,), 1, True), Rules((2, 4), 4)]
REFERENCE = pd.read_csv(Path(__file__).parent / "reference/janine_simulated.csv")


def name_of(rules):
    return rules.name


def decisions(game):
    """Each state of a game at which a move was made, and that move."""
    state = Game(game.deck, game.rules)
    while state.moves:
        move = game.steps[len(state.steps)].move
        yield state, move
        state = state.move(move)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("rules", VARIANTS + OTHERS, ids=name_of)
def test_kernel_equals_plain_engine(rules, strategy):
    deck = POKER if rules in VARIANTS else Deck.small(9, 3)
    run = janine.simulate(25, strategy, rules, deck, seed=2**64 - 1, first_game=10**12)
    assert run.results().to_dict() == {game: run.replay(game).result for game in run.ranges[0]}


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("deck", [*map(Deck.named, NAMED_DECKS), Deck.small(1, 4)], ids=len)
def test_every_deck(deck, strategy):
    run = janine.simulate(10, strategy, deck=deck, seed=1)
    assert run.results().tolist() == [run.replay(game).result for game in range(10)]


# Saved runs name their player. If this fails, mend the code and never these numbers.
@pytest.mark.parametrize(
    ("strategy", "totals", "checksum"),
    [
        ("random", [5005, 7174, 1353, 1540, 3644], 115758389),
        ("spare", [4992, 7092, 1352, 1522, 3176], 3188080226),
        ("thumb", [1238, 7036, 959, 1498, 501], 3802423446),
        ("table", [1256, 6710, 960, 1428, 371], 3433289472),
        ("counting", [1216, 6830, 951, 1426, 344], 3756902368),
        ("foresight", [1134, 6480, 876, 1406, 340], 1000163484),
    ],
)
def test_choices_are_frozen(strategy, totals, checksum):
    runs = [janine.simulate(200, strategy, rules, seed=1) for rules in VARIANTS]
    assert [run.results().sum() for run in runs] == totals
    moves = [step.move for run in runs for game in range(12) for step in run.replay(game).steps]
    assert zlib.crc32(repr(moves).encode()) == checksum


@pytest.mark.parametrize("strategy", ["random", "table", "counting"])
def test_counts_do_not_depend_on_workers(strategy):
    games = 300 if strategy == "counting" else 50_001
    one, many = (janine.simulate(games, strategy, seed=4, workers=count) for count in (1, 5))
    assert one.counts.equals(many.counts)


@pytest.mark.parametrize("row", [*REFERENCE.itertuples()], ids=lambda r: f"{r.rules} {r.player}")
def test_rates_agree_with_a_separate_program(row):
    (rules,) = [rules for rules in VARIANTS if rules.name == row.rules]
    games = 2e4 if row.player == "foresight" else 2e5 if rules.grows else 1e6
    run = janine.simulate(games, row.player, rules, seed=1)
    ours = run.mean() if row.quantity == "mean piles" else run.win_rate(4 if rules.grows else None)
    error = np.hypot((ours.high - ours.low) / 3.92, row.standard_error)
    assert abs(ours.value - row.value) < 4 * error


def test_an_interrupt_stops_a_run_and_python_lives_on(interrupted):
    assert interrupted("janine.simulate(1e15, 'counting')", "janine.simulate(10).games") == "10"


@numba.njit
def looking_ahead(tables, node, left, unseen):
    return worth_ahead(tables, node, left, unseen)


@pytest.mark.parametrize("rules", [VARIANTS[0], VARIANTS[4]], ids=name_of)
def test_looking_ahead_is_exact_when_it_reaches_the_last_card(rules):
    values = tuple(sorted(card.value for card in POKER))
    player = players._player("counting", rules, values, CARD)
    graph, chances = graph_of(rules, kinds_of(rules, values), 4), set()
    for number in range(90):
        game = Game(POKER.shuffled(1, number)[: 6 + number % 3], rules)
        left, hidden = game.cards_left, game.position.unseen
        unseen = np.bincount(player.kind_of[list(hidden)], minlength=13)
        exact = move_worths(Recursion(rules, game.tops + hidden, 4), game.tops, hidden)
        for move in (move for move in game.moves if left - len(move) <= 1):
            node = graph.node([top for pile, top in enumerate(game.tops) if pile not in move], 4)
            chances.add(exact[move])
            assert looking_ahead(player.tables, node, left, unseen) == pytest.approx(exact[move])
    assert len(chances) > 2


def test_the_index_card_is_the_best_that_the_search_found():
    search = stored.table("janine_thumb_search")
    assert search.iloc[search.wins.argmax(), :16].tolist() == [*CARD.covered, *CARD[1:]]


def test_random_chooses_uniformly_among_sets_of_piles():
    deck = next(d for g in range(99) if len(Game(d := POKER.shuffled(1, g)).moves) == 5)[:6]
    picks = pd.Series(janine.play(deck, "random", game=g).steps[1].move for g in range(1500))
    assert picks.nunique() == 5
    assert stats.chisquare(picks.value_counts()).pvalue > 1e-4


@pytest.mark.parametrize("rules", VARIANTS, ids=name_of)
def test_spare_leaves_a_spare_move_when_it_can(rules):
    for number in range(30):
        for state, move in decisions(janine.play(POKER.shuffled(1, number), "spare", rules)):
            keeping = [
                one
                for one in state.moves
                for other in state.moves
                if not set(one) & set(other) and len(one + other) <= state.cards_left
            ]
            assert move in (keeping or state.moves)


def test_spare_does_not_make_the_posts_blunder():
    game = example.before_the_blunder()
    deck = Deck([*game.steps[-1].tops, *game.deck[14:]])
    moves = {janine.play(deck, "spare", game=number).steps[1].move for number in range(60)}
    assert example.ADVICE in moves
    assert example.BLUNDER not in moves


@pytest.mark.parametrize("rules", VARIANTS, ids=name_of)
def test_the_compiled_rule_of_thumb_is_the_plain_one(rules):
    plain, compiled = (janine.simulate(60, s, rules, seed=1) for s in (thumb, "thumb"))
    assert plain.results().equals(compiled.results())


@pytest.mark.parametrize("strategy", [*HONEST, thumb])
@pytest.mark.parametrize("rules", VARIANTS, ids=name_of)
def test_no_honest_choice_depends_on_the_order_of_unseen_cards(rules, strategy):
    for number in range(3):
        game = janine.play(POKER.shuffled(2, number), strategy, rules)
        for state, move in list(decisions(game))[::2]:
            seen, step = 52 - state.cards_left, len(state.steps)
            reordered = Deck([*game.deck[:seen], *game.deck[seen:].shuffled(step)])
            assert janine.play(reordered, strategy, rules).steps[step].move == move


@pytest.mark.parametrize("rules", VARIANTS + OTHERS, ids=name_of)
def test_foresight_finds_the_best_line(rules):
    @cache
    def best(game):
        return min((best(game.move(move)) for move in game.moves), default=game.result)

    for number in range(12):
        deck = POKER.shuffled(3, number)[:10]
        assert janine.play(deck, "foresight", rules).result == best(Game(deck, rules))


def test_foresight_is_always_labelled_as_a_bound():
    run = janine.simulate(10, "foresight")
    tables = [janine.compare(s, 10) for s in (["foresight"], {"oracle": "foresight"})]
    assert all("bound" in str(shown) for shown in [run, run.win_rate(), run.mean(), *tables])


def test_your_own_player_sees_no_order():
    seen = []

    def first(tops, unseen, moves):
        seen.append((tops, unseen, moves))
        return moves[0]

    run = janine.simulate(5, first, seed=1)
    start = Game(POKER.shuffled(1, 0))
    assert seen[0] == (start.tops, start.unseen, start.moves)
    assert all(list(unseen) == sorted(unseen) for _, unseen, _ in seen)
    assert "first player" in repr(run)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [(lambda: 1 / 0, "failed .*ZeroDivisionError"), (lambda: (9,), "made an illegal move")],
)
def test_a_players_mistake_names_the_game(mistake, message):
    def player(tops, unseen, moves):
        return mistake() if tops[:2] == (13, 13) else moves[0]

    with pytest.raises(janine.PlayerError, match=message) as caught:
        janine.simulate(1000, player, seed=7)
    error = pickle.loads(pickle.dumps(caught.value))
    assert f"shuffled(seed=7, game={error.number})" in str(error)
    with pytest.raises(janine.PlayerError) as again:
        janine.play(POKER.shuffled(error.seed, error.number), player)
    assert again.value.game == error.game


def test_compare_pairs_the_games():
    table = janine.compare(["thumb", "table", "foresight"], 2000, seed=1)
    a, b = (janine.simulate(2000, s, seed=1).results() == 0 for s in ("thumb", "table"))
    row = table.loc["table"]
    assert (row.wins, row.better, row.worse) == (b.sum(), (b & ~a).sum(), (a & ~b).sum())
    assert row.disagreements == list(a.index[a != b][:5])
    paired = stats.ttest_rel(b * 1, a * 1).confidence_interval()
    assert (row["difference low"], row["difference high"]) == pytest.approx(paired, abs=3e-4)
    assert table.worse["foresight (bound)"] == 0


def test_compare_counts_piles_where_they_grow():
    rules = Rules.variant(2)
    row = janine.compare(["table", "random"], 500, rules, seed=1, baseline=1).loc["table"]
    a, b = (janine.simulate(500, s, rules, seed=1).results() for s in ("random", "table"))
    assert (row["mean piles"], row.better) == (pytest.approx(b.mean()), (b < a).sum())
    paired = stats.ttest_rel(b, a).confidence_interval()
    assert (row["difference low"], row["difference high"]) == pytest.approx(paired)


def test_a_paired_interval_has_width_when_no_game_differs():
    low, high = paired_interval(0, 0, 100)
    assert low < -0.02 < 0.02 < high
