"""Refusing at once what will not fit."""

from pathlib import Path

import psutil


class TooLarge(ValueError):
    """A computation that this machine cannot hold. The message says what can be done instead."""


def available() -> int:
    """The bytes that this process can still take, inside its container if it has one."""
    free = int(psutil.virtual_memory().available)
    try:
        limit = int(Path("/sys/fs/cgroup/memory.max").read_text())
    except (OSError, ValueError):  # no container, or no limit
        return free
    return min(free, limit - int(psutil.Process().memory_info().rss))


def require(needed: float, what: str, instead: str) -> None:
    if needed > (free := available()):
        raise TooLarge(
            f"{what} needs about {needed / 2**30:,.1f} GiB of memory, "
            f"and {free / 2**30:,.1f} GiB is free. {instead}"
        )
