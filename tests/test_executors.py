import multiprocessing
import threading
import time
from concurrent.futures import (
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from unittest.mock import Mock

import psutil
import pytest

from solitaire_lab import Deck, cli, impossible, janine, load
from solitaire_lab.runs import pools, workers
from solitaire_lab.runs.record import Record

SMALL = Deck.small(9, 2)


def local_cluster(**options):
    distributed = pytest.importorskip("distributed")
    here = "127.0.0.1"
    return distributed.LocalCluster(
        host=here,
        protocol="tcp",
        scheduler_port=0,
        dashboard_address=f"{here}:0",
        worker_dashboard_address=f"{here}:0",
        threads_per_worker=1,
        **options,
    )


@pytest.fixture(scope="module")
def client():
    with local_cluster(n_workers=2) as cluster, cluster.get_client() as client:
        yield client


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture(params=["client", "processes"])
def pool(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("game", [impossible, janine])
@pytest.mark.slow
def test_counts_are_those_of_a_local_run(game, pool):
    assert game.simulate(100_001, seed=1, executor=pool) == game.simulate(100_001, seed=1)


@pytest.mark.slow
def test_a_notebooks_player_reaches_the_workers(pool):
    source = "LAST = -1\ndef player(tops, unseen, moves): return moves[LAST]"
    exec(source, notebook := {"__name__": "__main__"})
    options = {"strategy": notebook["player"], "deck": SMALL, "seed": 1}
    assert janine.simulate(200, executor=pool, **options) == janine.simulate(200, **options)


@pytest.mark.slow
def test_a_players_error_comes_back_with_its_game(pool):
    with pytest.raises(janine.PlayerError, match="ZeroDivisionError") as caught:
        janine.simulate(200, lambda *_: 1 / 0, deck=SMALL, seed=5, executor=pool)
    assert caught.value.seed == 5


@pytest.mark.slow
def test_the_command_line_reaches_a_scheduler(client, capsys):
    command = ["simulate", "impossible", "--games=1e4", "--seed=1"]
    with pytest.importorskip("distributed").get_task_stream(client) as stream:
        assert cli.main([*command, "--scheduler", client.scheduler.address]) == 0
    assert stream.data
    assert str(impossible.simulate(1e4, seed=1).win_rate()) in capsys.readouterr().out


def after(games, event, monkeypatch):
    """Make `event` happen once, when a run has counted so many games."""
    plus, pending = Record.plus, [event]

    def counted(run, *more):
        if run.games >= games and pending:
            pending.pop()()
        return plus(run, *more)

    monkeypatch.setattr(Record, "plus", counted)
    return pending


@pytest.mark.slow
def test_a_worker_killed_in_mid_run_changes_no_count(client, monkeypatch):
    expected = impossible.simulate(2e7, seed=1)
    victim = psutil.Process(next(iter(client.run(lambda: psutil.Process().pid).values())))
    monkeypatch.setattr(pools, "REMOTE_SECONDS", 0.02)
    pending = after(2e6, victim.kill, monkeypatch)
    # Dask calls a dead worker for this long if it holds a result. The default is 30 s.
    with pytest.importorskip("dask").config.set({"distributed.comm.timeouts.connect": "5s"}):
        assert impossible.simulate(2e7, seed=1, executor=client) == expected
    assert not pending
    victim.wait(300)


@pytest.mark.slow
def test_losing_the_scheduler_is_an_error_and_the_checkpoint_resumes(tmp_path, monkeypatch):
    path = tmp_path / "run.json"
    with local_cluster(n_workers=1, processes=False) as cluster:
        after(1000, cluster.close, monkeypatch)
        with cluster.get_client() as client, pytest.raises(ConnectionError, match="has stopped"):
            impossible.simulate(1e15, seed=1, executor=client, checkpoint=path)
    with pytest.raises(ConnectionError, match="has stopped"):
        impossible.simulate(10, executor=client)
    games = load(path).games + 1000
    assert impossible.simulate(games, checkpoint=path) == impossible.simulate(games, seed=1)


@pytest.mark.slow
def test_an_empty_cluster_is_waited_for(monkeypatch):
    with local_cluster(n_workers=0, processes=False) as cluster, cluster.get_client() as client:
        warn = Mock(side_effect=lambda *_, **__: cluster.scale(1))
        monkeypatch.setattr(pools, "warnings", Mock(warn=warn))
        assert impossible.simulate(100, seed=1, executor=client).games == 100
    assert "no workers yet" in warn.call_args.args[0]


@pytest.mark.parametrize(("stalls", "most"), [(lambda n: n > 1, 2 * 3), (lambda n: n == 2, 8 * 3)])
def test_tasks_in_flight_are_bounded_and_an_interrupt_cancels_them(stalls, most, monkeypatch):
    futures = []

    class Stalling(Executor):
        def submit(self, function, *args):
            futures.append(future := Future())
            if not stalls(len(futures)):
                future.set_result(function(*args))
            return future

    monkeypatch.setattr(workers, "wait", Mock(side_effect=[None] * 100 + [KeyboardInterrupt]))
    with pytest.raises(KeyboardInterrupt):
        list(workers.in_chunks(len, [range(10**15)], workers=3, executor=Stalling()))
    assert len(futures) == 1 + most
    assert futures[1].cancelled()
    assert all(future.done() for future in futures)


def test_bad_executors_and_players():
    with pytest.raises(TypeError, match=r"executor must be a Dask Client .* not 'tcp"):
        impossible.simulate(10, executor="tcp://127.0.0.1:8786")
    lock = threading.Lock()

    def player(tops, unseen, moves):
        with lock:
            return moves[0]

    with ThreadPoolExecutor(2) as threads:
        assert janine.simulate(10, player, executor=threads).games == 10
    with pytest.raises(TypeError, match=r"the player cannot be sent .*lock"):
        janine.simulate(10, player, executor=Executor())


def test_a_running_task_hears_that_nobody_waits_for_it():
    started, stopped = threading.Event(), threading.Event()

    def task(games):
        try:
            while games.start:  # all but the first go on for ever
                started.set()
                workers.stop_if_cancelled()
                time.sleep(0.001)
        except CancelledError:
            stopped.set()

    chunks = workers.in_chunks(task, [range(100)], workers=1)
    next(chunks)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workers, "wait", lambda *_: started.wait(60) and interrupt())
        with pytest.raises(KeyboardInterrupt):
            next(chunks)
    assert stopped.wait(60)


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("fixed", "each", "least", "most"),
    [(0, 1e-6, 49_000, 51_000), (0.2, 1e-6, 500_000, 700_000), (0, 1.0, 1, 4)],
    ids=["a kernel", "a large fixed cost", "slow games"],
)
def test_chunks_settle_at_a_fitting_size(fixed, each, least, most):
    pace = workers.Pace(seconds=0.05)
    pace.took(1, 10.0)  # it compiled
    for _ in range(20):
        pace.took(pace.size, fixed + each * pace.size)
    assert least <= pace.size <= most
