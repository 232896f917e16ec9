"""What Dask costs: a run on a local cluster beside the same run on threads."""

import time
from functools import partial

from benchmarks import median_rates, rate
from solitaire_lab import impossible
from solitaire_lab.runs.pools import REMOTE_SECONDS
from solitaire_lab.runs.workers import in_chunks, worker_count

RUN_SECONDS = 20

# As docs/long-runs.md advises: Dask watches itself many times a second, with or without tasks.
LESS_MONITORING = {
    "distributed.admin.tick.interval": "1s",
    "distributed.worker.memory.monitor-interval": "1s",
    "distributed.worker.profile.enabled": False,
}


def waiting(games: range) -> float:
    """A stand-in whose time is known, so that all the rest is overhead."""
    time.sleep(seconds := len(games) / 1e5)
    return seconds


def main() -> None:
    try:
        import dask
        from distributed import LocalCluster
    except ImportError:
        print('Dask is not installed: pip install ".[dask]"')
        return
    cores, here = worker_count(None), "127.0.0.1"
    simulate = partial(impossible.simulate, seed=1, progress=False)
    simulate(1e6)
    games = RUN_SECONDS * rate(1e7 * cores, simulate)
    dask.config.set(LESS_MONITORING)
    cluster = LocalCluster(
        n_workers=cores,
        threads_per_worker=1,
        host=here,
        dashboard_address=f"{here}:0",
        worker_dashboard_address=f"{here}:0",
    )
    with cluster, cluster.get_client() as client:
        client.run(simulate, 1000)  # the workers load numba once
        print(f"{cores} workers, tasks of {REMOTE_SECONDS:g} s, runs of about {RUN_SECONDS} s")

        started = time.perf_counter()
        chunks = in_chunks(waiting, [range(10**5 * RUN_SECONDS * cores)], None, client, False)
        busy = sum(seconds for _, seconds in chunks) / cores
        print(f"workers without a task: {1 - busy / (time.perf_counter() - started):.1%}")

        contenders = {"threads": simulate, "Dask": partial(simulate, executor=client)}
        rates = median_rates({k: partial(rate, games, v) for k, v in contenders.items()}, rounds=3)
    for name, speed in rates.items():
        print(f"{name:<10}{speed:>14,.0f} games/s")
    print(f"time on Dask over time on threads: {rates['threads'] / rates['Dask'] - 1:+.1%}")
