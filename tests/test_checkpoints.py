import errno
import json
import os
import signal
import subprocess
import sys
import time
from collections import deque
from functools import partial
from pathlib import Path

import pytest

from solitaire_lab import Deck, impossible, janine, load, runs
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
        (partial(impossible.simulate, 50, seed=1), "games 50 to 99, which were not asked for"),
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
        patch.setattr(runs.run, "CHECKPOINT_SECONDS", -1)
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
import signal, sys
from solitaire_lab import cli, runs
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
runs.run.CHECKPOINT_SECONDS = 0  # so that the signal may well land in a save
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
