"""The memory and the cores that this process may use, inside its container if it has one.

JupyterHub, Binder and batch systems set limits with Linux control groups, of version 1 or 2.
A group is bound by its own limits and by those of every group above it.
"""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import psutil

PROC = Path("/proc/self")
SPARE_ADDRESSES = 300 * 2**20  # under a ulimit, for the compiler and the threads yet to start


class _MemoryFiles(NamedTuple):
    limit: str
    used: str
    file_cache: tuple[str, ...]  # lines of memory.stat: it counts as used, but gives way


_MEMORY_FILES = (
    _MemoryFiles("memory.max", "memory.current", ("active_file", "inactive_file")),
    _MemoryFiles(
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        ("total_active_file", "total_inactive_file"),
    ),
)


def free_memory() -> int:
    """The bytes that this process can still take."""
    free = [int(psutil.virtual_memory().available), *_room_under_ulimit()]
    for group in _groups("memory"):
        for files in _MEMORY_FILES:
            if (limit := _number(group / files.limit)) is not None:
                free.append(limit - _memory_used(group, files))
    return max(min(free), 0)


def cores() -> int:
    """The cores that this process can keep busy. A quota of 1.5 cores counts as 2."""
    if hasattr(os, "sched_getaffinity"):
        allowed = len(os.sched_getaffinity(0))
    else:
        allowed = os.cpu_count() or 1
    return min([allowed, *(math.ceil(quota) for quota in _cpu_quotas())])


def peak_memory(children: bool = False) -> int:
    """The most bytes that this process has held; with `children`, or any that it has run."""
    if sys.platform == "win32":
        return int(psutil.Process().memory_info().peak_wset)
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    whose = [resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN] if children else [resource.RUSAGE_SELF]
    return max(resource.getrusage(who).ru_maxrss for who in whose) * unit


def _room_under_ulimit() -> Iterator[int]:
    """What `ulimit -v` and `ulimit -d` leave. Only Linux keeps to them."""
    if sys.platform == "linux":
        process = psutil.Process()
        used = process.memory_info()
        for kind, size in (psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data):
            if (limit := process.rlimit(kind)[0]) != psutil.RLIM_INFINITY:
                yield limit - size - SPARE_ADDRESSES


def _memory_used(group: Path, files: _MemoryFiles) -> int:
    used = _number(group / files.used)
    if used is None:
        return int(psutil.Process().memory_info().rss)
    for line in _text(group / "memory.stat").splitlines():
        name, _, amount = line.partition(" ")
        if name in files.file_cache:
            used -= int(amount)
    return max(used, 0)


def _cpu_quotas() -> Iterator[float]:
    for group in _groups("cpu"):
        version_1 = [_text(group / "cpu.cfs_quota_us"), _text(group / "cpu.cfs_period_us")]
        with suppress(ValueError):  # no file, or "max"
            quota, period = map(int, _text(group / "cpu.max").split() or version_1)
            if quota > 0 and period > 0:
                yield quota / period


def _groups(controller: str) -> Iterator[Path]:
    """The folders of this process's group and of those above it, as far as they can be seen."""
    own = {}  # by the kind of file system that shows it
    for line in _text(PROC / "cgroup").splitlines():
        _, controllers, group = line.split(":", 2)
        if not controllers:
            own["cgroup2"] = PurePosixPath(group)
        elif controller in controllers.split(","):
            own["cgroup"] = PurePosixPath(group)
    for line in _text(PROC / "mountinfo").splitlines():
        mount, _, file_system = line.partition(" - ")
        kind, *_, options = file_system.split(" ")
        if kind in own and (kind == "cgroup2" or controller in options.split(",")):
            _id, _parent, _device, top_group, folder, *_ = mount.split()
            seen = own[kind].is_relative_to(top_group)
            below = own[kind].relative_to(top_group) if seen else PurePosixPath()
            yield from (Path(folder, level) for level in (below, *below.parents))


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8", "replace").strip()
    except OSError:
        return ""


def _number(path: Path) -> int | None:
    text = _text(path)
    return int(text) if text.isdecimal() else None
