"""Spreading game numbers over workers, in chunks short enough to interrupt."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any, TypeVar

from solitaire_lab import checks

T = TypeVar("T")

CHUNK_SECONDS = 0.05
LARGEST_CHUNK = 1 << 22


def worker_count(workers: int | None) -> int:
    """`workers`, checked; by default, the cores that this process may use."""
    if workers is not None:
        return checks.whole("workers", workers, 1, 4096)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def progress_bar(total: int, unit: str, show: bool) -> Any:
    """A bar on stderr that appears after two seconds and leaves nothing behind."""
    from tqdm import tqdm

    return tqdm(total=total, unit=unit, unit_scale=True, delay=2, leave=False, disable=not show)


def _timed(task: Callable[[range], T], games: range) -> tuple[T, float]:
    started = time.perf_counter()
    return task(games), time.perf_counter() - started


def in_chunks(
    task: Callable[[range], T],
    ranges: Iterable[range],
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Generator[tuple[range, T], None, None]:
    """Yield (games, task(games)) for consecutive chunks of the ranges, in order.

    Chunks grow until they take CHUNK_SECONDS, so one rule serves kernels and Python players.
    Close the generator to cancel what is queued.
    """
    todo = deque(games for games in ranges if games)
    count = worker_count(workers)
    flying: deque[tuple[range, Future[tuple[T, float]]]] = deque()
    with ExitStack() as stack:
        if executor is None:
            executor = ThreadPoolExecutor(count)
            stack.callback(executor.shutdown, wait=False)
        stack.callback(lambda: [future.cancel() for _, future in flying])
        bar = stack.enter_context(progress_bar(sum(map(len, todo)), " games", progress))
        size = 1
        while todo or flying:
            # The first chunk goes alone: it may compile the kernel.
            while todo and len(flying) < (2 * count if size > 1 else 1):
                games, rest = todo[0][:size], todo.popleft()[size:]
                if rest:
                    todo.appendleft(rest)
                flying.append((games, executor.submit(_timed, task, games)))
            games, future = flying[0]
            result, seconds = wait_for(future)
            flying.popleft()
            fitting = int(len(games) * CHUNK_SECONDS / max(seconds, 1e-6))
            size = max(2, min(fitting, 16 * len(games), LARGEST_CHUNK))
            bar.update(len(games))
            yield games, result


def wait_for(future: Future[T]) -> T:
    """The future's result. On Windows a wait without a time-out cannot be interrupted."""
    while True:
        try:
            future.exception(timeout=0.1)
        except TimeoutError:
            continue
        return future.result()
