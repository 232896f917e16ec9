"""Spreading game numbers over workers, in chunks short enough to interrupt."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from solitaire_lab import checks

T = TypeVar("T")
Pool = Executor

CHUNK_SECONDS = 0.05
LARGEST_CHUNK = 1 << 22
PROGRESS_SECONDS = 2.0


def worker_count(workers: int | None) -> int:
    """`workers`, checked; by default, the cores that this process may use."""
    if workers is not None:
        return checks.whole("workers", workers, 1, 4096)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def progress_bar(total: int, unit: str, show: bool) -> Iterator[Callable[[int], None]]:
    """Yield `advance(n)`. A bar appears only once the work proves long, and goes when it ends."""
    due = time.perf_counter() + PROGRESS_SECONDS
    done, bar = 0, None

    def advance(amount: int) -> None:
        nonlocal done, bar
        done += amount
        if bar is not None:
            bar.update(amount)
        elif show and time.perf_counter() > due:
            from tqdm.auto import tqdm

            bar = tqdm(total=total, initial=done, unit=unit, unit_scale=True, leave=False)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.close()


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
        advance = stack.enter_context(progress_bar(sum(map(len, todo)), " games", progress))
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
            advance(len(games))
            yield games, result


def wait_for(future: Future[T]) -> T:
    """The future's result. On Windows a wait without a time-out cannot be interrupted."""
    while True:
        try:
            future.exception(timeout=0.1)
        except TimeoutError:
            continue
        return future.result()
