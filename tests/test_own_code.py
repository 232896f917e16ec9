"""A reader's functions: their luck, their memos, and what is said when they have changed."""

import random
import shutil
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from solitaire_lab import Deck, compare, impossible, janine, load, luck_for, simulate
from solitaire_lab._common import fingerprint
from solitaire_lab.runs import changes

SMALL = Deck.small(9, 2)
SAVED = Path(__file__).parent / "saved_runs"


@pytest.fixture(autouse=True)
def new_session(monkeypatch):
    def restart():
        monkeypatch.setattr(changes, "_fingerprints", {})
        monkeypatch.setattr(changes, "_latest", {})

    restart()
    return restart


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.json"


def cell(source):
    exec(source, notebook := {"__name__": "__main__"})
    return notebook


def die(deck, luck):
    return luck.randrange(6)


def gambler(tops, unseen, moves, *, luck):
    return luck.choice(moves)


@pytest.mark.parametrize(
    "play",
    [partial(simulate, die), partial(janine.simulate, strategy=gambler)],
    ids=["game", "player"],
)
def test_code_that_draws_from_its_luck_replays_pairs_and_resumes(play, path):
    play = partial(play, deck=SMALL, seed=1)
    run = play(40, checkpoint=path)
    assert play(60, checkpoint=path) == run.merge(play(20, first_game=40)) == play(60, workers=2)
    assert run.results().value_counts().to_dict() == run.counts.to_dict()
    assert compare(run, play(40), mean=True).value == 0


def test_one_game_is_played_again_with_its_luck():
    results = simulate(die, 20, SMALL, seed=1).results().tolist()
    assert results == [die(SMALL, luck_for(1, game)) for game in range(20)]
    run = janine.simulate(10, gambler, seed=1)
    games = [janine.play(run.deck.shuffled(1, n), gambler, seed=1, game=n) for n in range(10)]
    assert [game.tops for game in games] == run.to_frame()["last tops"].tolist()
    assert games[3] == run.replay(3) != janine.play(games[3].deck, gambler, seed=2, game=3)


@pytest.mark.parametrize("shuffle", [None, lambda cards, luck: luck.sample(cards, 4)])
def test_luck_is_independent_of_the_deal(shuffle):
    def top_and_draw(deck, luck):
        return 4 * (deck[0].value - 1) + int(4 * luck.random())

    counts = simulate(top_and_draw, 1600, Deck.small(4, 1), seed=1, shuffle=shuffle).counts
    assert len(counts) == 16
    assert ((counts - 100) ** 2 / 100).sum() < 37.7  # the 99.9% point of chi-squared


def test_luck_is_frozen():
    # A saved run of a game that names its luck could not resume if this changed.
    assert luck_for(1, 7).getrandbits(64) == 0x1B574AF8F2E102F6


def test_a_setting_that_is_called_luck_is_left_alone():
    assert simulate(lambda deck, luck=3: luck, 5).counts.to_dict() == {3: 5}
    assert simulate(partial(lambda deck, luck: luck, luck=2), 5).counts.to_dict() == {2: 5}


def test_the_lines_that_replay_a_mistake_bring_its_luck():
    def game(deck, luck):
        return 1 // luck.randrange(50)

    def player(tops, unseen, moves, luck):
        return moves[0] if luck.randrange(200) else ()

    with pytest.raises(ZeroDivisionError) as caught:
        simulate(game, 1000, SMALL, seed=1)
    line = caught.value.__notes__[0].partition("replay it: ")[2]
    with pytest.raises(ZeroDivisionError):
        eval(line, {"game": game, "deck": SMALL, "luck_for": luck_for})
    with pytest.raises(janine.PlayerError) as caught:
        janine.simulate(1000, player, seed=1)
    with pytest.raises(janine.PlayerError) as again:
        exec(str(caught.value).partition("\n")[2], {"player": player})
    assert again.value.game == caught.value.game


def test_other_random_numbers_are_pointed_to_luck():
    run = simulate(lambda deck: random.getrandbits(8), 30, SMALL, seed=1)
    for replay in run.results, partial(compare, run, run):
        with pytest.raises(ValueError, match="an argument called `luck`"):
            replay()
    with pytest.warns(UserWarning, match="an argument called `luck`"):
        run.extend(1)
    rng = np.random.default_rng(1)
    with pytest.raises(ValueError, match=r"changes `rng` each time .* `luck`"):
        simulate(lambda deck: rng.integers(6), 30, SMALL).extend(1)


@pytest.mark.parametrize(
    ("play", "replay"),
    [
        (impossible.simulate, lambda run: run.results()),
        (impossible.simulate, lambda run: run.walks()),
        (impossible.simulate, lambda run: run.to_frame(5)),
        (impossible.simulate, lambda run: run.decks_with(run.counts.index[0])),
        (impossible.simulate, lambda run: compare(run, run)),
        (janine.simulate, lambda run: run.to_frame(5)),
        (janine.simulate, lambda run: run.replay(0)),
    ],
)
def test_every_replay_refuses_a_shuffle_that_has_changed_unseen(play, replay, monkeypatch):
    def cut(cards, luck):
        place = luck.randrange(sys.most_cut)  # a fingerprint does not look into a library
        return cards[place:] + cards[:place]

    monkeypatch.setattr(sys, "most_cut", 5, raising=False)
    run = play(30, deck=Deck.poker().shuffled(1), seed=1, shuffle=cut)
    replay(run)
    sys.most_cut = 50
    with pytest.raises(ValueError, match="cannot replay"):
        replay(run)


MEMO = """
MEMO, SCALE = {}, 1
def game(deck):
    key = tuple(deck[:4])
    if key not in MEMO:
        MEMO[key] = SCALE * sum(card.value for card in key) % 3
    return MEMO[key]
"""


def test_a_memo_goes_on(path, new_session):
    def plain(games):
        return simulate(cell(MEMO)["game"], games, SMALL, seed=1)

    play = partial(simulate, cell(MEMO)["game"], deck=SMALL, seed=1)
    run = play(50, checkpoint=path)
    longer, precise = run.extend(10).extend(10), run.refine(0.2)
    merged, resumed = run.merge(play(20, first_game=50)), play(80, checkpoint=path)
    assert len(run.results()) == 50
    new_session()
    assert simulate(cell(MEMO)["game"], 90, SMALL, checkpoint=path).games == 90
    expected = [plain(70), plain(70), plain(80), plain(precise.games)]
    assert [r.counts.to_dict() for r in (longer, merged, resumed, precise)] == [
        r.counts.to_dict() for r in expected
    ]


@pytest.mark.parametrize(
    ("edit", "name"),
    [("SCALE = 2", "SCALE"), ("MEMO[0] = 0", "MEMO"), ("MEMO[next(iter(MEMO))] += 1", "MEMO")],
)
def test_a_value_that_the_user_changed_is_named(edit, name, path):
    notebook = cell(MEMO)
    play = partial(simulate, notebook["game"], deck=SMALL, seed=1, checkpoint=path)
    run = play(30)
    exec(edit, notebook)
    for go_on in partial(run.extend, 1), run.refine, run.results, partial(play, 40):
        with pytest.raises(ValueError, match=f" in `{name}`. Put back .*functools.cache"):
            go_on()


def test_a_function_that_counts_its_games_is_not_taken_for_a_memo(path):
    source = "SEEN = {}\ndef f(deck): SEEN[0] = SEEN.get(0, 0) + 1; return int(SEEN[0] > 1000)"
    play = partial(simulate, cell(source)["f"], deck=SMALL, seed=1)
    run = play(30, checkpoint=path)
    assert run.results().equals(run.results())
    for mix in (
        lambda: run.extend(1),
        lambda: play(40, checkpoint=path),
        lambda: run.merge(play(5, first_game=30)),
    ):
        with pytest.raises(ValueError, match="changes `SEEN` each time that it plays"):
            mix()


def test_a_large_table_is_walked_once_and_an_edit_to_it_is_seen(monkeypatch):
    table, hashed = {n: n + 0.5 for n in range(3000)}, []
    real = fingerprint._hashed
    monkeypatch.setattr(fingerprint, "_hashed", lambda data: hashed.append(None) or real(data))
    run = simulate(lambda deck: int(table[deck[0].value]), 10, SMALL).extend(10)
    assert len(run.results()) == 20
    assert 3000 < len(hashed) < 4000
    table[2999] = 0
    with pytest.raises(ValueError, match="has changed in `table`"):
        run.extend(1)


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="a fingerprint holds for one Python")
@pytest.mark.parametrize(
    "name", ["table", "memo", pytest.param("compiled", marks=pytest.mark.slow)]
)
def test_a_checkpoint_of_format_3_resumes_with_its_function(name, path):
    play = partial(simulate, cell((SAVED / "functions.txt").read_text("utf-8"))[name], deck=SMALL)
    shutil.copyfile(SAVED / f"format3_{name}.json", path)
    assert play(90, checkpoint=path) == play(90, seed=7)


@pytest.mark.parametrize("then", ["refine(0.1, checkpoint=path)", "extend(50, checkpoint=path)"])
def test_a_line_that_takes_its_checkpoint_further_can_be_run_again(then, path):
    line = f"impossible.simulate(100, SMALL, checkpoint=path).{then}"
    names = {"impossible": impossible, "SMALL": SMALL, "path": path}
    first, saved = eval(line.replace("SMALL", "SMALL, 1"), names), path.read_bytes()
    assert eval(line, names) == first == load(path)
    assert impossible.simulate(10, SMALL, checkpoint=path) == impossible.simulate(10, SMALL, 1)
    assert path.read_bytes() == saved


@pytest.mark.parametrize(
    ("play", "least", "most"),
    [
        (impossible.simulate, 2, 52),
        (partial(impossible.simulate, rules=impossible.Rules(distances=3)), 3, 52),
        (partial(impossible.simulate, deck=Deck.small(1, 1)), 1, 1),
        (impossible.simulate_swap, 2, 52),
        (janine.simulate, 0, 48),
        (partial(janine.simulate, rules=janine.Rules.variant(2)), 2, 52),
    ],
)
def test_the_interval_of_a_mean_holds_only_what_the_game_allows(play, least, most):
    run = play(1, seed=1)  # one game says nothing of the spread
    assert (run.mean().low, run.mean().high) == (least, most)
    for other in run, play(1, seed=2):
        difference = compare(run, other, mean=True)
        assert (difference.low, difference.high) == (least - most, most - least)


def test_sums_for_each_size_of_move_are_refused():
    with pytest.raises(ValueError, match=r"sums must be one set.* not a dict"):
        janine.Rules(sizes=(2, 3), sums={2: {11}, 3: {700}})
