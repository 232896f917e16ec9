"""What the user sees of long work: a progress bar, and a few lines if they stop it."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

PROGRESS_SECONDS = 2.0
FEW = 1000  # tqdm would write 3 of 20 as "3.00/20.0"
FEW_FORMAT = "{l_bar}{bar}| {n:.0f}/{total}{unit} [{elapsed}<{remaining}]"

Advance = Callable[[float], None]

_outer: ContextVar[Advance | None] = ContextVar("outer", default=None)


@contextmanager
def progress_bar(total: int, unit: str, show: bool) -> Iterator[Advance]:
    """Yield `advance(n)`. A bar appears only once the work proves long, and goes when it ends."""
    outer, due = _outer.get(), time.perf_counter() + PROGRESS_SECONDS
    done: float = 0
    bar: Any = None

    def advance(amount: float) -> None:
        nonlocal done, bar
        done = min(done + amount, total)
        if outer is not None:
            outer(amount / total)
        elif bar is not None:
            bar.update(done - bar.n)
        elif show and time.perf_counter() > due:
            bar = _new_bar(total, done, unit)

    try:
        with stopping_briefly("Stopped."):
            yield advance
    finally:
        if bar is not None:
            bar.close()


@contextmanager
def one_step(advance: Advance) -> Iterator[None]:
    """Work that is one step of a bar. Any bars inside it move that one and do not show."""
    left = 1.0

    def within(share: float) -> None:
        nonlocal left
        share = min(share, left)
        left -= share
        advance(share)

    token = _outer.set(within)
    try:
        yield
    finally:
        _outer.reset(token)
    advance(left)


@contextmanager
def stopping_briefly(words: str) -> Iterator[None]:
    """If the user stops the block, a notebook shows `words` in place of a long traceback."""
    try:
        yield
    except KeyboardInterrupt as stop:
        lines = f"KeyboardInterrupt: {words}".splitlines()
        stop._render_traceback_ = lines.copy  # type: ignore[attr-defined]  # IPython looks for it
        raise


def _new_bar(total: int, done: float, unit: str) -> Any:
    from tqdm import tqdm

    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    in_notebook: dict[str, Any] = {}
    if hasattr(shell, "kernel"):
        in_notebook = {"file": _CellLine(), "ncols": 80}
    return tqdm(
        total=total,
        initial=done,
        unit=unit,
        unit_scale=True,
        bar_format=None if total >= FEW else FEW_FORMAT,
        leave=False,
        mininterval=0.5,
        miniters=0,
        **in_notebook,
    )


class _CellLine:
    """A line of a cell's output, which tqdm rewrites and at last blanks.

    It is no widget, since a closed widget shows as an error when the notebook is opened again.
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        from IPython.display import DisplayHandle

        self._handle: Any = DisplayHandle()  # type: ignore[no-untyped-call]
        self._handle.display({"text/plain": ""}, raw=True)  # type: ignore[no-untyped-call]

    def write(self, text: str) -> None:
        if text:
            self._handle.update({"text/plain": text.strip()}, raw=True)

    def flush(self) -> None:
        pass
