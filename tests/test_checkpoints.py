import errno
import json
import os
import random
import signal
import subprocess
import sys
import time
import types
from collections import deque
from functools import partial
from pathlib import Path

import pytest

from solitaire_lab import Deck, impossible, janine, load, runs, simulate
from solitaire_lab._common.fingerprint import fingerprint
from solitaire_lab.runs import saving

SMALL = Deck.small(9, 2)
SAVED = Path(__file__).parent / "saved_runs"
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.json"


def test_resuming_plays_only_what_is_missing(path, monkeypatch):
    seed = impossible.simulate(1000, first_game=500, checkpoint=path).seed
    whole = impossible.simulate(2000, seed=seed)
    played, tally = [], impossible.simulation.Experiment.tally
    monkeypatch.setattr(
        impossible.simulation.Experiment,
        "tally",
        lambda self, games: played.extend(games) or tally(self, games),
    )
    assert impossible.simulate(2000, checkpoint=path) == load(path) == whole
    assert impossible.simulate(2000, checkpoint=path) == whole
    assert sorted(played) == [*range(500), *range(1500, 2000)]


def test_an_extension_has_checkpoints_too(path):
    run = impossible.simulate(100, seed=1)
    run.extend(50, checkpoint=path)
    assert run.extend(200, checkpoint=path) == load(path) == impossible.simulate(300, seed=1)


@pytest.mark.parametrize(
    ("simulate", "reason"),
    [
        (partial(impossible.simulate, 200, seed=2), r"seed \(1 and 2\)"),
        (partial(impossible.simulate, 99, first_game=50), "games 0 to 49, which were not asked"),
        (partial(janine.simulate, 200, seed=1), "Janine primes"),
    ],
)
def test_another_runs_checkpoint_is_refused_and_kept(simulate, reason, path):
    run = impossible.simulate(100, seed=1, checkpoint=path)
    with pytest.raises(ValueError, match=f"cannot resume from .*{reason}"):
        simulate(checkpoint=path)
    assert load(path) == run


def test_a_bad_path_is_found_at_the_start(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"cannot save the run.*absent"):
        impossible.simulate(1e15, checkpoint=tmp_path / "absent" / "run.json")


def test_a_full_disk_leaves_the_last_checkpoint(path, monkeypatch):
    saves = []

    def fill_up(_):
        saves.append(None)
        if len(saves) > 2:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(runs.checkpoints, "CHECKPOINT_SECONDS", -1)
        patch.setattr(runs.checkpoints, "PLAY_PER_SAVE", 0)
        patch.setattr(os, "fsync", fill_up)
        with pytest.raises(OSError, match="cannot save the run: No space"):
            impossible.simulate(1e5, seed=1, checkpoint=path)
    assert list(path.parent.iterdir()) == [path]
    assert 1 < load(path).games < 1e5
    assert impossible.simulate(1e5, seed=1, checkpoint=path) == impossible.simulate(1e5, seed=1)


@posix_only
def test_a_write_cut_short_by_the_system_leaves_the_last_checkpoint(path):
    import resource

    run = impossible.simulate(100, seed=1, checkpoint=path)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, limits[1]))
    try:
        with pytest.raises(OSError, match="cannot save the run"):
            impossible.simulate(200, seed=1, checkpoint=path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (load(path), list(path.parent.iterdir())) == (run, [path])


COMMAND = """
import sys
from solitaire_lab import cli, runs
runs.checkpoints.CHECKPOINT_SECONDS = 0  # so that the signal may well land in a save
runs.checkpoints.PLAY_PER_SAVE = 0
sys.exit(cli.main())
"""


@posix_only
@pytest.mark.parametrize(
    ("game", "stop", "status"),
    [(impossible, "SIGKILL", -9), (janine, "SIGINT", 130), (impossible, "SIGTERM", 130)],
)
@pytest.mark.slow
def test_a_stopped_process_resumes_to_the_counts_of_an_unbroken_run(game, stop, status, path):
    name = game.__name__.split(".")[-1]
    options = ["simulate", name, "--games=1e15", "--seed=3", "--workers=1", f"--checkpoint={path}"]
    with subprocess.Popen([sys.executable, "-c", COMMAND, *options]) as process:
        try:
            while not path.exists() or load(path).games < 10_000:  # never half written
                assert process.poll() is None
                time.sleep(0.01)
            process.send_signal(getattr(signal, stop))
            assert process.wait(300) == status
        finally:
            process.kill()
    games = load(path).games + 100_000
    assert game.simulate(games, seed=3, checkpoint=path) == game.simulate(games, seed=3)


PLAYER = """
from functools import cache
import numpy as np

WEIGHTS = np.array([1, 2])
NAMES = {"a", "b", "c"}

class Scorer:
    bonus = 0
    def score(self, move):
        return WEIGHTS[len(move) - 1] + self.bonus

@cache
def score(move):
    return Scorer().score(move) * ("a" in NAMES)

def player(tops, unseen, moves):
    return max(moves, key=lambda move: score(move))
"""


def defined(source=PLAYER):
    exec(source, notebook := {"__name__": "__main__"})
    return notebook["player"]


@pytest.mark.slow
def test_a_python_player_resumes_in_another_process(path):
    start = "from solitaire_lab import Deck, janine\n"
    start += f"janine.simulate(50, player, deck=Deck.small(9, 2), seed=1, checkpoint={str(path)!r})"
    subprocess.run([sys.executable, "-c", f"# a comment\n{PLAYER}{start}"], check=True)
    simulate = partial(janine.simulate, strategy=defined(), deck=SMALL, seed=1)
    saved, whole = load(path), simulate(100)
    assert saved.merge(simulate(50, first_game=50)) == whole
    assert simulate(100, checkpoint=path) == simulate(50).extend(50) == whole
    with pytest.raises(ValueError, match="holds only the name of its Python player"):
        saved.extend(50)


@pytest.mark.parametrize(
    ("old", "new"),
    [("max(", "min("), ("[1, 2]", "[2, 1]"), ("bonus = 0", "bonus = 1"), ('"a", ', "")],
)
def test_a_changed_python_player_is_refused(old, new, path):
    simulate = partial(janine.simulate, deck=SMALL, seed=1)
    run, changed = simulate(10, defined(), checkpoint=path), defined(PLAYER.replace(old, new))
    with pytest.raises(ValueError, match="Python players differ"):
        simulate(20, changed, checkpoint=path)
    with pytest.raises(ValueError, match="Python players differ"):
        run.merge(simulate(10, changed, first_game=10))


def test_a_player_whose_values_changed_is_not_extended():
    player = defined()
    run = janine.simulate(10, player, deck=SMALL)
    player.__globals__["WEIGHTS"][0] = 5
    with pytest.raises(ValueError, match="the Python player has changed"):
        run.extend(10)


@pytest.mark.parametrize(
    "make",
    [
        lambda n: lambda: n,
        lambda n: lambda k=n: k,
        lambda n: partial(max, n),
        lambda n: deque([n]).__contains__,
        lambda n: type("Player", (), {"__call__": lambda self: n})(),
    ],
)
def test_fingerprints_follow_every_kind_of_callable(make):
    assert fingerprint(make(1)) == fingerprint(make(1)) != fingerprint(make(2))


def players(before=""):
    source = before + (SAVED / "players.txt").read_text("utf-8")
    exec(compile(source, "<cell>", "exec"), notebook := {"__name__": "__main__"})
    return notebook["PLAYERS"]


@pytest.mark.parametrize("name", players())
def test_moving_a_player_down_its_cell_changes_nothing(name):
    assert fingerprint(players()[name]) == fingerprint(players("\n" * 300)[name])


@pytest.mark.parametrize("name", players())
def test_a_checkpoint_of_the_first_release_resumes(name, path):
    released = json.loads((SAVED / "fingerprints.json").read_text("utf-8"))
    if (python := "{}.{}".format(*sys.version_info)) not in released:
        pytest.skip("a fingerprint holds for one version of Python")
    simulate = partial(janine.simulate, strategy=players()[name], deck=SMALL, seed=7)
    document = {"kind": saving.KIND, "format": 1} | simulate(5).described()
    del document[saving.KEPT]
    document["player_fingerprint"] = released[python][name]
    path.write_text(json.dumps(document | {"checksum": saving.checksum(document)}))
    assert load(path).merge(simulate(5, first_game=5)) == simulate(10)
    assert simulate(10, checkpoint=path) == simulate(10)


@pytest.mark.parametrize(
    ("checkpoint", "advice"),
    [(None, 'With checkpoint="run.json"'), ("mine.json", 'with checkpoint="mine.json", resumes')],
)
def test_a_notebook_shows_a_few_lines_after_stop(checkpoint, advice, tmp_path, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.chdir(tmp_path)
    with pytest.raises(KeyboardInterrupt) as caught:
        janine.simulate(10, stop, checkpoint=checkpoint)
    lines = caught.value._render_traceback_()
    assert len(lines) <= 3
    assert advice in lines[-1]


def imports_its_score(deck):
    from mygame import score

    return score(deck)


@pytest.fixture
def mygame(monkeypatch):
    module = types.ModuleType("mygame")
    module.score = lambda deck: deck[0].value
    monkeypatch.setitem(sys.modules, "mygame", module)
    return module


def test_a_change_that_the_fingerprint_misses_is_seen_in_the_kept_games(mygame, path):
    play = partial(simulate, imports_its_score, deck=SMALL, seed=1)
    run = play(100, checkpoint=path)
    assert play(200, checkpoint=path) == run.extend(100)
    mygame.score = lambda deck: deck[1].value
    for mix in (
        lambda: play(300, checkpoint=path),
        lambda: play(200, checkpoint=path),
        lambda: run.extend(10),
        lambda: run.refine(objective=3),
        lambda: load(path).merge(play(10, first_game=200)),
    ):
        with pytest.raises(ValueError, match=r"game \d+ gave \d before and gives \d now"):
            mix()
    with pytest.raises(ValueError, match="cannot replay"):
        run.results(5)
    with pytest.raises(FileExistsError):
        play(5000).save(path)
    assert load(path).games == 200


def test_a_change_to_a_rare_result_alone_is_seen(mygame, path):
    play = partial(simulate, imports_its_score, deck=SMALL, seed=1, checkpoint=path)
    rare = SMALL.shuffled(1, 700)
    mygame.score = lambda deck: int(deck != rare)
    play(1000)
    mygame.score = lambda deck: 1
    with pytest.raises(ValueError, match="game 700 gave 0 before and gives 1 now"):
        play(2000)


def test_keeping_games_plays_none_twice():
    dealt = []
    simulate(lambda deck: dealt.append(deck) or 0, 100, SMALL, seed=1)
    assert dealt == [SMALL.shuffled(1, game) for game in range(100)]


def test_a_function_with_luck_of_its_own_resumes_with_a_warning(mygame, path):
    luck = random.Random(1)
    mygame.score = lambda deck: luck.randrange(10)
    simulate(imports_its_score, 50, SMALL, checkpoint=path)
    with pytest.warns(UserWarning, match="gives other results each time"):
        assert simulate(imports_its_score, 80, SMALL, checkpoint=path).games == 80


def test_a_checkpoint_of_format_2_resumes_and_keeps_games_from_then_on(mygame, path):
    play = partial(simulate, imports_its_score, deck=SMALL, seed=1)
    document = {"kind": saving.KIND, "format": 2} | play(50).described()
    del document[saving.KEPT]
    path.write_text(json.dumps(document | {"checksum": saving.checksum(document)}))
    assert play(90, checkpoint=path) == play(90)
    assert "50" in json.loads(path.read_text())[saving.KEPT]


@pytest.mark.parametrize("rivals_seed", [1, 2])
def test_a_file_that_appears_during_a_save_is_not_replaced(rivals_seed, path, monkeypatch):
    run, rival = impossible.simulate(100, seed=1), impossible.simulate(50, seed=rivals_seed)

    def rival_saves_first(_):
        monkeypatch.undo()
        rival.save(path)

    monkeypatch.setattr(os, "fsync", rival_saves_first)
    if rivals_seed == 1:  # an earlier part of the same run
        run.save(path)
        assert load(path) == run
    else:
        with pytest.raises(FileExistsError, match="differ in their seed"):
            run.save(path)
        assert load(path) == rival
    assert list(path.parent.iterdir()) == [path]


def test_a_long_tally_is_sorted_seldom_and_loads_whole(path, monkeypatch):
    sorted_so_far, plus = [], runs.record.Record.plus
    monkeypatch.setattr(runs.workers.Pace, "size_near_end", lambda *_: 1)
    monkeypatch.setattr(
        runs.record.Record,
        "plus",
        lambda self, *parts: sorted_so_far.append(len(self.tally)) or plus(self, *parts),
    )
    run = simulate(lambda deck: int("".join(str(card.value) for card in deck)), 500, SMALL, seed=1)
    assert len(run.counts) == 500
    assert sum(sorted_so_far) < 3 * 500
    monkeypatch.setattr(saving, "FIRST_BYTES", 1000)
    run.save(path)
    assert load(path).counts.equals(run.counts)
