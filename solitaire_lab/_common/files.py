"""Writing files whole or not at all. Every file that the package writes goes through here."""

import errno
import glob
import os
import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

File = str | os.PathLike[str]
F = TypeVar("F", bound=File)

# On Windows a virus scanner or a backup program may hold a file open for a moment.
RETRY_SECONDS = (0.01, 0.03, 0.1, 0.3, 1.0)


def write(path: File, content: str | bytes, encoding: str = "utf-8", new: bool = False) -> None:
    """Make or replace a file. After a kill or a full disk, what was there is as it was.

    Line ends are written as they are given. An OSError names `path`. Of two processes that write
    one `new` file, one gets a FileExistsError.
    """
    write_all({path: content}, encoding, new)


def write_all(
    contents: Mapping[F, str | bytes], encoding: str = "utf-8", new: bool = False
) -> None:
    """Write several files, none of which appears until all of them are on the disk."""
    with ExitStack() as stack:
        for path, content in contents.items():
            target = Path(path).expanduser()
            data = content.encode(encoding) if isinstance(content, str) else content
            with _naming(path):
                if target.is_char_device() or target.is_fifo():  # such as /dev/stdout
                    target.write_bytes(data)
                else:
                    draft = stack.enter_context(_draft(path, new))
                    draft.write_bytes(data)
                    _flush(draft)


def drafts_of(path: File) -> list[Path]:
    """The hidden files that killed writes of `path` have left beside it."""
    target = Path(path).expanduser().resolve()
    start, end = map(glob.escape, _ends_of_draft(target))
    return sorted(target.parent.glob(start + "[0-9a-f]" * 8 + end))


def _ends_of_draft(target: Path) -> tuple[str, str]:
    return f".{target.stem[:40]}.", f".tmp{target.suffix[:10]}"


@contextmanager
def _draft(path: File, new: bool) -> Iterator[Path]:
    target = Path(path).expanduser().resolve()  # a link stays a link
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), os.fspath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    start, end = _ends_of_draft(target)
    draft = target.with_name(start + secrets.token_hex(4) + end)
    try:
        yield draft
        with suppress(OSError):
            shutil.copymode(target, draft)
        with _naming(path):
            (_put_in_free_place if new else _put_in_place)(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _flush(draft: Path) -> None:
    """Some file systems report a full disk only now."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())


def _put_in_free_place(draft: Path, target: Path) -> None:
    try:
        os.link(draft, target)  # unlike a rename, it fails if the name is taken
    except OSError:  # so does this, and it serves on drives that have no links
        target.touch(exist_ok=False)
        _put_in_place(draft, target)


def _put_in_place(draft: Path, target: Path) -> None:
    for seconds in RETRY_SECONDS:
        try:
            return os.replace(draft, target)
        except PermissionError:
            time.sleep(seconds)
    os.replace(draft, target)


@contextmanager
def _naming(path: File) -> Iterator[None]:
    """Errors speak of the user's file, not of its draft."""
    try:
        yield
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
