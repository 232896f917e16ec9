"""Spreading game numbers over workers, in chunks short enough to interrupt."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from contextvars import ContextVar
from typing import TypeVar

from solitaire_lab._common import checks, machine
from solitaire_lab.runs.pools import GONE, Crew, Pool
from solitaire_lab.runs.progress import progress_bar

T = TypeVar("T")

LARGEST_CHUNK = 1 << 22
MOST_GROWTH = 16  # from one chunk to the next, since a short timing proves little
OVERHEADS = 4  # a chunk takes at least so many times what the quickest one took
BUSY_PER_WORKER = 2  # tasks: one that runs, and one to start on at once
SENT_PER_WORKER = 8  # with those that are done, but wait for a slower one before them
WAIT_SECONDS = 0.1  # on Windows a wait without a time-out cannot be interrupted

_cancelled: ContextVar[threading.Event | None] = ContextVar("cancelled", default=None)


def worker_count(workers: int | None) -> int:
    """`workers`, checked; by default, the cores that this process may use."""
    return machine.cores() if workers is None else checks.whole("workers", workers, 1, 4096)


def stop_if_cancelled() -> None:
    """Call this now and then in a task's long work. It raises once nobody waits for the task."""
    cancelled = _cancelled.get()
    if cancelled is not None and cancelled.is_set():
        raise CancelledError


def pieces(games: range, size: int | None = None) -> Iterator[range]:
    """Consecutive parts of `size` games; by default, as many as are easy to hold in memory."""
    size = size or LARGEST_CHUNK
    for start in range(0, len(games), size):
        stop_if_cancelled()
        yield games[start : start + size]


class Pace:
    """The size of the next chunk, learnt from the last, so that each takes about `seconds`.

    One rule serves kernels that play millions of games a second and Python that plays hundreds.
    """

    def __init__(self, seconds: float, largest: int | None = None) -> None:
        self.seconds = seconds
        self.largest = largest or LARGEST_CHUNK
        self.size = 1
        self._chunks = 0
        self._quickest = math.inf

    def took(self, games: int, seconds: float) -> None:
        """Learn from a chunk of so many games."""
        seconds = max(seconds, 1e-6)
        aim = self.seconds
        if self._chunks:  # the first may have compiled a kernel
            # If each chunk has a large fixed cost, small ones would do little but repeat it.
            self._quickest = min(self._quickest, seconds)
            aim = max(aim, OVERHEADS * self._quickest)
        self._chunks += 1
        fitting = int(games * aim / seconds)
        trusted = max(MOST_GROWTH * games, self.size)
        self.size = min(fitting, trusted, self.largest) or 1

    def size_near_end(self, unsent: int, workers: int) -> int:
        """`size`, but less for the last chunks, so that the workers finish together."""
        share = unsent // (2 * BUSY_PER_WORKER * workers)
        worth_sending = self.size // 8 or 1
        return self.size if share >= self.size else max(share, worth_sending)


def in_chunks(
    task: Callable[[range], T],
    ranges: Iterable[range],
    workers: int | None = None,
    executor: Pool | None = None,
    progress: bool = True,
    largest: int | None = None,
    unit: str = " games",
) -> Generator[tuple[range, T], None, None]:
    """Yield (games, task(games)) for consecutive chunks of the ranges, in order.

    Close the generator to cancel what is queued, and to tell running tasks to stop.
    """
    todo = deque(games for games in ranges if games)
    unsent, count = sum(map(len, todo)), worker_count(workers)
    sent: deque[tuple[range, Future[tuple[T, float]]]] = deque()
    with ExitStack() as stack:
        if executor is None:
            executor = ThreadPoolExecutor(count)
            stack.callback(executor.shutdown, wait=False)
        crew = Crew(executor, None if workers is None else count, count)
        task, pace = crew.portable(task), Pace(crew.task_seconds, largest)
        stack.enter_context(crew.connected())
        cancelled = None  # an Event cannot reach another process
        if crew.in_process:
            cancelled = threading.Event()
            stack.callback(cancelled.set)
        stack.callback(lambda: [future.cancel() for _, future in sent])
        advance = stack.enter_context(progress_bar(unsent, unit, progress))
        most_sent = 1  # the first chunk goes alone: it may compile the kernel
        while todo or sent:
            busy = [future for _, future in sent if not future.done()]
            while todo and len(busy) < BUSY_PER_WORKER * crew.size and len(sent) < most_sent:
                games = _take(todo, pace.size_near_end(unsent, crew.size))
                unsent -= len(games)
                busy.append(crew.executor.submit(_timed, task, games, cancelled))
                sent.append((games, busy[-1]))
            _, oldest = sent[0]
            if not oldest.done():
                wait(busy, WAIT_SECONDS, FIRST_COMPLETED)
                continue
            games, _ = sent.popleft()
            if oldest.cancelled():
                raise ConnectionError(GONE)
            result, seconds = oldest.result()
            most_sent, pace.seconds = SENT_PER_WORKER * crew.size, crew.task_seconds
            pace.took(len(games), seconds)
            advance(len(games))
            yield games, result


def _take(todo: deque[range], size: int) -> range:
    """Remove up to so many games from the front."""
    games = todo.popleft()
    if rest := games[size:]:
        todo.appendleft(rest)
    return games[:size]


def _timed(
    task: Callable[[range], T], games: range, cancelled: threading.Event | None
) -> tuple[T, float]:
    started, token = time.perf_counter(), _cancelled.set(cancelled)
    try:
        return task(games), time.perf_counter() - started
    finally:
        _cancelled.reset(token)


def wait_for(future: Future[T]) -> T:
    """The future's result, by a wait that can be interrupted."""
    while not future.done():
        wait([future], WAIT_SECONDS)
    return future.result()
