"""Spreading game numbers over workers, in chunks short enough to interrupt."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from solitaire_lab._common import checks
from solitaire_lab.runs.pools import GONE, Crew
from solitaire_lab.runs.pools import Pool as Pool

T = TypeVar("T")

LARGEST_CHUNK = 1 << 22
PROGRESS_SECONDS = 2.0
WAIT_SECONDS = 0.1  # on Windows a wait without a time-out cannot be interrupted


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

            bar = tqdm(
                total=total, initial=done, unit=unit, unit_scale=True, leave=False, mininterval=0.5
            )

    try:
        yield advance
    finally:
        if bar is not None:
            bar.close()


def pieces(games: range) -> Iterator[range]:
    """Consecutive parts, each small enough to hold in memory."""
    return (games[start : start + LARGEST_CHUNK] for start in range(0, len(games), LARGEST_CHUNK))


def _timed(task: Callable[[range], T], games: range) -> tuple[T, float]:
    started = time.perf_counter()
    return task(games), time.perf_counter() - started


def in_chunks(
    task: Callable[[range], T],
    ranges: Iterable[range],
    workers: int | None = None,
    executor: Pool | None = None,
    progress: bool = True,
    largest: int | None = None,
) -> Generator[tuple[range, T], None, None]:
    """Yield (games, task(games)) for consecutive chunks of the ranges, in order.

    Chunks are sized by the time they take, so one rule serves kernels and Python players.
    Close the generator to cancel what is queued.
    """
    largest = largest or LARGEST_CHUNK
    todo = deque(games for games in ranges if games)
    unsent, count = sum(map(len, todo)), worker_count(workers)
    flying: deque[tuple[range, Future[tuple[T, float]]]] = deque()
    with ExitStack() as stack:
        if executor is None:
            executor = ThreadPoolExecutor(count)
            stack.callback(executor.shutdown, wait=False)
        crew = Crew(executor, None if workers is None else count, count)
        task = crew.portable(task)
        stack.enter_context(crew.connected())
        stack.callback(lambda: [future.cancel() for _, future in flying])
        advance = stack.enter_context(progress_bar(unsent, " games", progress))
        size = 1
        while todo or flying:
            # Two tasks a worker keep it busy; more may be done, waiting behind a slow one.
            # The first chunk goes alone: it may compile the kernel.
            busy = [future for _, future in flying if not future.done()]
            most = 2 * crew.size
            while todo and len(busy) < most and len(flying) < (4 * most if size > 1 else 1):
                # The last chunks shrink, so that the workers finish together.
                length = min(size, max(size // 8, unsent // (2 * most), 1))
                games, rest = todo[0][:length], todo.popleft()[length:]
                if rest:
                    todo.appendleft(rest)
                unsent -= len(games)
                busy.append(crew.executor.submit(_timed, task, games))
                flying.append((games, busy[-1]))
            if not flying[0][1].done():
                wait(busy, WAIT_SECONDS, FIRST_COMPLETED)
            while flying and flying[0][1].done():
                games, future = flying.popleft()
                if future.cancelled():
                    raise ConnectionError(GONE)
                result, seconds = future.result()
                fitting = int(len(games) * crew.task_seconds / max(seconds, 1e-6))
                size = max(2, min(fitting, 16 * max(len(games), size // 16), largest))
                advance(len(games))
                yield games, result


def wait_for(future: Future[T]) -> T:
    """The future's result, by a wait that can be interrupted."""
    while not future.done():
        wait([future], WAIT_SECONDS)
    return future.result()
