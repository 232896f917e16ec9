"""Where tasks run: on threads of our own, on the user's executor, or on a Dask cluster."""

import math
import pickle
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, Protocol, TypeVar, runtime_checkable

T = TypeVar("T")

THREAD_SECONDS = 0.05  # short enough to interrupt
REMOTE_SECONDS = 2.0  # Dask spends about a hundredth of a second on each task
MOST_TASKS_A_SECOND = 25  # that one scheduler is asked to handle
RECOUNT_SECONDS = 5.0
GONE = "the executor or the cluster has stopped, or cannot be reached"


@runtime_checkable
class DaskClient(Protocol):
    """The part of `dask.distributed.Client` that is used. Dask itself is optional."""

    def get_executor(self, **kwargs: Any) -> Any: ...
    def nthreads(self) -> Any: ...


Pool = Executor | DaskClient


class Crew:
    """An executor, how many tasks it runs at once, and how long each should take."""

    def __init__(self, pool: Pool, workers: int | None, cores: int) -> None:
        if not isinstance(pool, Pool):
            raise TypeError(
                "executor must be a Dask Client or a concurrent.futures executor, "
                f"such as Client(address) or ProcessPoolExecutor(), not {pool!r:.80}"
            )
        self.executor: Executor = (
            pool if isinstance(pool, Executor) else pool.get_executor(pure=False)
        )
        self.in_process = isinstance(pool, ThreadPoolExecutor)
        # Executors have no public size.
        self._size: int = workers or getattr(pool, "_max_workers", None) or cores
        client = getattr(self.executor, "_client", None)
        self._client = client if isinstance(client, DaskClient) else None
        self._recount = math.inf if workers else 0.0

    @property
    def size(self) -> int:
        """A cluster may grow or shrink, so it is asked again now and then."""
        if self._client is not None and time.monotonic() > self._recount:
            threads = sum(self._client.nthreads().values())
            if not threads and not self._recount:
                warnings.warn("the Dask cluster has no workers yet; waiting for one", stacklevel=2)
            self._size, self._recount = max(threads, 1), time.monotonic() + RECOUNT_SECONDS
        return self._size

    @property
    def task_seconds(self) -> float:
        if self.in_process:
            return THREAD_SECONDS
        return max(REMOTE_SECONDS, self._size / MOST_TASKS_A_SECOND)

    @contextmanager
    def connected(self) -> Iterator[None]:
        """A Dask client that lost its scheduler fails in many ways. They all become one."""
        try:
            yield
        except Exception as error:
            if getattr(self._client, "status", "running") == "running":
                raise
            raise ConnectionError(GONE) from error

    def portable(self, task: Callable[[range], T]) -> Callable[[range], T]:
        """`task`, in a form that reaches the workers even if it was defined in a notebook."""
        if self.in_process:
            return task
        import cloudpickle

        try:
            return partial(_unpack_and_run, cloudpickle.dumps(task))
        except (TypeError, pickle.PicklingError) as error:
            raise TypeError(f"the player cannot be sent to other processes: {error}") from error


def _unpack_and_run(task: bytes, games: range) -> Any:
    return pickle.loads(task)(games)
