"""Runs of Janine primes: Python players, ways to deal, saving, and comparing."""

import pickle
import traceback
from functools import partial

import pandas as pd
import pytest
from scipy import stats

import solitaire_lab
from solitaire_lab import Card, Deck, janine, plots
from solitaire_lab.janine import Game, Rules, best_games
from solitaire_lab.janine.players.index_cards import CARDS
from solitaire_lab.shuffle import riffle
from solitaire_lab.stats import paired_interval

POKER, SMALL = Deck.poker(), Deck.small(8, 2)
FIBONACCI = Rules(sums={2, 3, 5, 8, 13, 21}, points={1: 14})


def test_foresight_is_always_labelled_as_a_bound():
    run = janine.simulate(10, "foresight")
    tables = [janine.compare(s, 10) for s in (["foresight"], {"oracle": "foresight"})]
    assert all("bound" in str(shown) for shown in [run, run.win_rate(), run.mean(), *tables])


def test_a_sweep_marks_foresight_as_a_bound():
    players = {"strategy": ["table", "foresight"]}
    table = solitaire_lab.sweep(janine.simulate, players, games=10, deck=SMALL, seed=1)
    assert table.kind.tolist() == ["estimate", "bound"]


def test_a_chart_of_deck_sizes_takes_rows_that_name_no_rules():
    rows = {"rules": ["standard", None], "values": [12, 13], "suits": 4, "chance": [0.57, 0.73]}
    assert plots.deck_sizes(pd.DataFrame(rows)).get_title("left").endswith("standard, best play")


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


def plain_thumb(tops, unseen, moves):
    return CARDS["thumb"].shortlist(tops, unseen.total(), moves)[0]


@pytest.mark.parametrize("variant", range(5))
def test_a_python_player_gets_the_results_of_its_compiled_twin(variant):
    rules = Rules.variant(variant)
    plain, compiled = (janine.simulate(20, s, rules, seed=1) for s in (plain_thumb, "thumb"))
    assert plain.results().equals(compiled.results())
    assert plain.replay(3) == compiled.replay(3)


@pytest.mark.parametrize("rules", [Rules.variant(2), Rules.variant(4), FIBONACCI], ids=repr)
def test_a_python_player_is_shown_what_the_plain_engine_shows_and_cannot_spoil_it(rules):
    shown = []

    def vandal(tops, unseen, moves):
        shown.append((tops, [*unseen.items()], [*moves]))
        choice = list(reversed(moves.pop()))
        unseen.clear()
        return choice

    played = janine.play(POKER.packs(2).shuffled(5), vandal, rules)
    game = Game(played.deck, rules)
    for position in shown:
        assert position == (game.tops, [*game.unseen.items()], game.moves)
        game = game.move(game.moves[-1])
    assert (game, game.moves, played.player) == (played, [], "vandal")


def assert_the_table_is_that_of_the_replays(run):
    games = {number: run.replay(number) for games in run.ranges for number in games}
    assert run.to_frame().to_dict("index") == {
        number: {
            "result": game.result,
            "moves": sum(step.action == "cover" for step in game.steps),
            "last tops": game.tops,
        }
        for number, game in games.items()
    }
    assert run.to_frame(3).equals(run.to_frame()[:3])


@pytest.mark.parametrize("rules", [*map(Rules.variant, range(5)), Rules(piles=5)], ids=repr)
@pytest.mark.parametrize("player", ["random", "table", "counting", "foresight", plain_thumb])
def test_to_frame_has_each_games_ending(player, rules):
    play = partial(janine.simulate, 6, player, rules, SMALL, seed=1)
    assert_the_table_is_that_of_the_replays(play().merge(play(first_game=2**60)))


@pytest.mark.slow
@pytest.mark.parametrize("variant", [0, 2])
def test_to_frame_of_best_play(variant):
    run = janine.simulate(20, "best", Rules.variant(variant), Deck.small(6, 2), seed=1)
    assert_the_table_is_that_of_the_replays(run)


def clumsy(tops, unseen, moves, mistake=(9,)):
    if tops[0] != tops[1]:
        return moves[0]
    return 1 / 0 if mistake == "raise" else mistake


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("raise", "failed on tops .*ZeroDivisionError"),
        ((9,), r"illegal move .*It returned \(9,\), but a pile must be"),
        (None, "returned nothing on tops .*it needs a `return`"),
        ((True,), r"It returned \(True,\)"),
        ((), r"It returned \(\), but these rules allow singles and pairs"),
    ],
)
def test_a_players_mistake_says_what_it_returned(mistake, message):
    with pytest.raises(janine.PlayerError, match=message) as caught:
        janine.simulate(1000, partial(clumsy, mistake=mistake), seed=7)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.returned == (None if mistake == "raise" else mistake)
    assert error.game.deck == POKER.shuffled(error.seed, error.number)
    assert error.game.tops[0] == error.game.tops[1]
    assert error.reason in str(error)


sloppy = lambda tops, unseen, moves: clumsy(tops, unseen, moves)  # noqa: E731


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"strategy": sloppy},
        {"rules": Rules.variant(2), "deck": Deck.spanish(40)},
        {"rules": FIBONACCI, "deck": POKER.from_bottom()},
        {"deck": Deck.small(5, 3), "shuffle": riffle(2)},
        {"pins": {1: "7H", 2: 7}},
        {"deck": Deck([*POKER, *Deck.spanish()]).packs(2)},
    ],
    ids=lambda settings: " ".join(settings),
)
def test_the_lines_in_the_message_replay_the_mistake_as_written(settings):
    with pytest.raises(janine.PlayerError) as caught:
        janine.simulate(1000, **{"strategy": clumsy, "seed": 7, **settings})
    with pytest.raises(janine.PlayerError) as again:
        exec(str(caught.value).partition("\n")[2], {"clumsy": clumsy, "sloppy": sloppy})
    assert again.value.game == caught.value.game


def test_the_lines_replay_the_moves_of_a_player_that_has_no_name():
    rules = Rules.variant(2)
    with pytest.raises(janine.PlayerError) as caught:
        janine.simulate(9, lambda _, unseen, moves: moves[0] if unseen[13] else (), rules, seed=7)
    imports, call = str(caught.value).splitlines()[1:]
    exec(imports, names := {})
    assert eval(call, names) == caught.value.game
    assert ".move(" in call


def test_replaying_refuses_a_changed_or_missing_player(tmp_path):
    choice = [0]
    run = janine.simulate(20, lambda tops, unseen, moves: moves[choice[0]], seed=1)
    run.save(tmp_path / "run.json")
    choice[0] = -1
    with pytest.raises(ValueError, match="has changed"):
        run.replay(0)
    loaded = solitaire_lab.load(tmp_path / "run.json")
    assert loaded.strategy == "python:<lambda>"
    with pytest.raises(ValueError, match="only the name"):
        loaded.replay(0)


@pytest.mark.parametrize("player", ["thumb", plain_thumb])
def test_riffles_and_pins_deal_the_games(player):
    riffled = janine.simulate(20, player, seed=1, shuffle=riffle(2))
    decks = [POKER.shuffled(1, game, shuffle=riffle(2)) for game in range(20)]
    assert riffled.results().tolist() == [janine.play(deck, "thumb").result for deck in decks]

    pinned = janine.simulate(20, player, seed=1, pins={1: "QH", 2: 6, -1: "Clubs"})
    games = [pinned.replay(game) for game in range(20)]
    assert pinned.results().tolist() == [game.result for game in games]
    fixed = {(game.deck[0], game.deck[1].value, game.deck[-1].suit) for game in games}
    assert fixed == {(Card(12, "Hearts"), 6, "Clubs")}
    assert len({game.deck for game in games}) == 20


def test_a_dead_opening_pinned_always_loses():
    run = janine.simulate(100, "foresight", pins={1: 4, 2: 6, 3: 8, 4: 10})
    assert run.counts.to_dict() == {48: 100}


NEW_SETTINGS = {
    "rules": Rules((1, 2), 2, True, sums={3, 5, 8, 13}, points={1: 0}),
    "deck": Deck.piquet().packs(2),
    "shuffle": riffle(3),
    "pins": {1: 7},
    "objective": 20,
}


def test_every_new_setting_is_saved_and_resumed(tmp_path):
    simulate = partial(janine.simulate, strategy="careful", seed=1, **NEW_SETTINGS)
    first = simulate(50, checkpoint=tmp_path / "run.json")
    loaded = solitaire_lab.load(tmp_path / "run.json")
    assert (loaded, loaded.replay(7), loaded.pins) == (first, first.replay(7), {1: 7})
    assert loaded.win_rate() == first.win_rate(20)
    assert simulate(80, checkpoint=tmp_path / "run.json") == loaded.extend(30) == simulate(80)


@pytest.mark.parametrize(
    "change",
    [
        {"rules": Rules((1, 2), 2, True, sums={3, 5, 8, 13})},
        {"rules": Rules((1, 2), 2, True, sums={3, 5, 8}, points={1: 0})},
        {"shuffle": None},
        {"pins": None},
        {"objective": None},
    ],
)
def test_runs_with_other_settings_do_not_merge(change):
    one = janine.simulate(5, seed=1, **NEW_SETTINGS)
    with pytest.raises(ValueError, match="cannot merge"):
        one.merge(janine.simulate(5, seed=1, first_game=5, **NEW_SETTINGS | change))


def test_results_tables_and_charts_name_deck_rules_and_player():
    setting = {"rules": Rules.variant(1), "deck": Deck.piquet(), "shuffle": riffle(3), "seed": 1}
    run, table = janine.simulate(50, "spare", **setting), janine.compare("spare", 50, **setting)
    charts = plots.survival([run]), plots.ladder(table)
    shown = [run, run.win_rate(), run.mean(), table[["rate"]], *(ax.get_label() for ax in charts)]
    for text in map(str, shown):
        assert [w for w in ("variant 1", "piquet", "3 riffles", "spare") if w not in text] == []


def test_a_legend_says_what_sets_its_runs_apart():
    runs = [janine.simulate(50, "pairs", Rules.variant(number), seed=1) for number in (0, 1)]
    legend = plots.survival(runs).get_legend()
    assert [text.get_text() for text in legend.texts] == ["pairs, standard", "pairs, variant 1"]


def test_a_chart_knows_a_bound_by_its_kind_and_not_by_its_name():
    table = janine.compare({"seer": "foresight", "(bound) (exact)": "pairs"}, 20, seed=1)
    bars = plots.ladder(table.rename(index={"seer (bound)": "seer"})).patches
    assert [bar.get_hatch() for bar in bars] == ["//", None]


@pytest.mark.parametrize("games", [1, 2])
def test_compare_cuts_a_mean_to_what_is_possible_as_a_run_does(games):
    rules = Rules.variant(2)
    row = janine.compare(["thumb", "random"], games, rules, seed=1).loc["random"]
    mean = janine.simulate(games, "random", rules, seed=1).mean()
    assert (row.low, row.high) == (mean.low, mean.high)
    assert 2 <= row.low <= row.high <= 52
    assert -50 <= row["difference low"] <= row["difference high"] <= 50


@pytest.mark.slow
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
    row = janine.compare(["thumb", "random"], 500, rules, seed=1, baseline=1).loc["thumb"]
    a, b = (janine.simulate(500, s, rules, seed=1).results() for s in ("random", "thumb"))
    assert (row["mean piles"], row.better) == (pytest.approx(b.mean()), (b < a).sum())
    paired = stats.ttest_rel(b, a).confidence_interval()
    assert (row["difference low"], row["difference high"]) == pytest.approx(paired)


def test_a_paired_interval_has_width_when_no_game_differs():
    low, high = paired_interval(0, 0, 100)
    assert low < -0.02 < 0.02 < high


@pytest.fixture
def sweeps(monkeypatch):
    """The number of deals in each call to the solver."""
    sizes, play_out = [], best_games.play_out

    def counted(best, rules, values, decks, *rest, **options):
        sizes.append(len(decks))
        return play_out(best, rules, values, decks, *rest, **options)

    best_games.forget()
    monkeypatch.setattr(best_games, "play_out", counted)
    return sizes


@pytest.mark.slow
def test_one_sweep_serves_a_run_of_best_play_and_its_replays(sweeps):
    run = janine.simulate(3000, "best", deck=SMALL, seed=1)
    assert run.results()[7] == run.replay(7).result
    assert janine.play(SMALL.shuffled(1, 7), "best") == run.replay(7)
    assert (sweeps, run.strategy) == ([3000], "best")
    rate = run.win_rate()
    assert abs(rate.value - janine.solve(deck=SMALL).win) < rate.high - rate.low

    best_games.forget()
    table = janine.compare(["pairs", "best"], 3000, deck=SMALL, seed=1)
    assert (sweeps, table.wins["best"]) == ([3000, 3000], rate.wins)
    assert table["difference low"]["best"] > 0


@pytest.mark.slow
def test_best_play_aims_at_the_objective_and_saves_it(tmp_path, sweeps):
    rules, deck = Rules.variant(2), Deck.small(6, 2)
    best = janine.Best("uint16", scratch=tmp_path)
    run = janine.simulate(200, best, rules, deck, seed=1, objective=3)
    run.save(tmp_path / "run.json")
    loaded = solitaire_lab.load(tmp_path / "run.json")
    assert (loaded, loaded.strategy, loaded.objective) == (run, janine.Best("uint16"), 3)
    assert "best play in uint16 for at most 3 piles" in repr(loaded)
    assert "least mean piles" in repr(janine.simulate(200, "best", rules, deck, seed=1))
    assert sweeps == [200, 200]  # one goal's games are not taken for another's


def test_best_play_refuses_at_once_what_is_too_large():
    with pytest.raises(janine.TooLarge, match="objective"):
        janine.simulate(10, "best", Rules.variant(2))


def divides_by_zero(tops, unseen, moves):
    return moves[1 // 0]


@pytest.mark.parametrize("player", [divides_by_zero, lambda *_: (0, 0)])
@pytest.mark.parametrize(
    "call",
    [
        partial(janine.play, POKER),
        partial(janine.simulate, 5, seed=1),
        partial(janine.compare, games=5, seed=1),
    ],
    ids=["play", "simulate", "compare"],
)
def test_a_faulty_players_message_is_not_buried(call, player):
    with pytest.raises(janine.PlayerError) as caught:
        call(player)
    in_a_script = "".join(traceback.format_exception(caught.value))
    in_a_notebook = "\n".join(caught.value._render_traceback_())
    assert in_a_script.count("\n") < 25
    assert "solitaire_lab/" not in in_a_notebook
    assert in_a_notebook.endswith(str(caught.value))
    assert ("1 // 0" in in_a_notebook) == (player is divides_by_zero)


@pytest.mark.slow
def test_watching_best_play_reports_progress_and_can_be_cancelled(capsys):
    deck, shares = Deck.small(13, 2).shuffled(1), []

    def cancel(share):
        raise InterruptedError

    best_games.forget()
    with pytest.raises(InterruptedError):
        janine.play(deck, "best", progress=cancel)
    assert not janine.play(deck, "best", progress=shares.append).moves
    assert shares == sorted(shares)
    assert shares[0] < 0.5
    assert shares[-1] == pytest.approx(1)
    assert capsys.readouterr().err == ""
