"""Finding room for a sweep, in memory or in a scratch file, or refusing at once."""

import mmap
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np

from solitaire_lab._common.machine import free_memory
from solitaire_lab._common.messages import Argument, Message

Folder = str | os.PathLike[str]

SPARE_DISK = 2**28  # bytes left free, so that the file does not stop other programs
CACHE_LINE = 64


class TooLarge(ValueError):
    """A computation that this machine cannot hold.

    The message is the `problem`, and then what can be done instead. Where memory is short, `needed`
    and `free` are bytes.
    """

    def __init__(
        self, problem: str, instead: str = "", needed: float | None = None, free: int | None = None
    ) -> None:
        super().__init__(Message(problem, " ", instead) if instead else problem)
        self.problem, self.needed, self.free = problem, needed, free


def gibibytes(size: float) -> str:
    return f"{size / 2**30:,.1f} GiB"


def require(needed: float, what: str, instead: str) -> None:
    if needed > (free := free_memory()):
        lack = f"needs about {gibibytes(needed)} of memory, and {gibibytes(free)} is free"
        raise TooLarge(f"{what} {lack}.", instead, needed, free)


def checked_folder(scratch: Folder | None) -> Path | None:
    if scratch is None:
        return None
    if not isinstance(scratch, str | os.PathLike):
        raise TypeError(f"scratch must be a folder, such as '.', not {scratch!r:.80}")
    if not (folder := Path(scratch).expanduser()).is_dir():
        raise ValueError(
            Message(Argument("scratch"), f" must be an existing folder, not {scratch}")
        )
    return folder


def require_disk(needed: int, folder: Path, what: str) -> None:
    if needed + SPARE_DISK > (free := shutil.disk_usage(folder).free):
        raise TooLarge(
            f"{what} needs about {gibibytes(needed + SPARE_DISK)} of disk, and {folder} has "
            f"{gibibytes(free)} free.",
            "Make room there, or choose another scratch folder.",
        )


def overflow(sizes: Sequence[int], other: int) -> set[int]:
    """Which of these arrays go to a file, if `other` bytes must stay in memory too."""
    free, filed = free_memory() - other, set[int]()
    if sum(sizes) > free:
        # The largest go first, until most of the memory is left to cache the file.
        for index in sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True):
            if sum(size for i, size in enumerate(sizes) if i not in filed) > free / 4:
                filed.add(index)
    return filed


@contextmanager
def zeroed(size: int, folder: Path | None) -> Iterator[int]:
    """The address of `size` zero bytes: in memory, or mapped from a file in `folder`."""
    if folder is None:
        try:
            numbers = np.zeros(size + CACHE_LINE, np.uint8)
        except MemoryError:  # by a limit that `free_memory` cannot see
            problem = f"the system refused the {gibibytes(size)} of memory that this solve needs."
            raise TooLarge(problem, "Try a smaller deck or objective.", size) from None
        yield numbers.ctypes.data + -numbers.ctypes.data % CACHE_LINE
        return
    with ExitStack() as stack:
        try:
            # The system itself deletes this file when it closes, even if the process is killed.
            file = stack.enter_context(tempfile.TemporaryFile(prefix="solitaire-lab-", dir=folder))
            _reserve(file, size)
            mapped = stack.enter_context(mmap.mmap(file.fileno(), size))
        except OSError as error:
            message = f"cannot make a scratch file of {gibibytes(size)}: {error.strerror}"
            raise OSError(error.errno, message, os.fspath(folder)) from None
        with suppress(AttributeError, OSError):  # where it exists, it makes for far fewer faults
            mapped.madvise(mmap.MADV_HUGEPAGE)
        yield np.frombuffer(mapped, np.uint8).ctypes.data


def _reserve(file: BinaryIO, size: int) -> None:
    """Take the room now if the system can: a disk that fills under a mapping ends the process."""
    if hasattr(os, "posix_fallocate"):
        os.posix_fallocate(file.fileno(), 0, size)
    else:
        file.truncate(size)
