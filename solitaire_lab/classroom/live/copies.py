"""The CSV files that people open. They are copies, and nothing done to them reaches a class.

A file is replaced only if its digest shows that it is as the server left it.
"""

import asyncio
import sqlite3
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from solitaire_lab._common import files
from solitaire_lab.classroom.live.register import Register

MOST_COPIES = 100  # of one class, each edited in turn


def usual_file(out: Path, register: Register) -> Path:
    """The first class is copied to `out`, and each later one beside it."""
    number = register.row["number"]
    return out if number == 1 else out.with_stem(f"{out.stem}-class{number}")


async def update(out: Path, register: Register) -> Path | None:
    """Bring a class's copy up to date, on a thread. Gives its file, or None if there is none."""
    usual, csv = usual_file(out, register), register.csv()
    with suppress(OSError, sqlite3.Error):
        with register.db:  # first, so that the file is still known after a kill
            register.sql("INSERT OR IGNORE INTO copies VALUES (:code, :new)", new=_digest(csv))
        own = {digest for (digest,) in register.sql("SELECT digest FROM copies WHERE code = :code")}
        file, in_use = await asyncio.to_thread(_write, usual, csv, own)
        with register.db:
            for old in own - in_use:
                register.sql("DELETE FROM copies WHERE code = :code AND digest = :old", old=old)
        return file
    return None


def _write(usual: Path, csv: bytes, own: set[str]) -> tuple[Path | None, set[str]]:
    """Update every unedited copy, or else start one. Gives the first, and the digests in use."""
    first, in_use = None, {_digest(csv)}
    for number in range(1, MOST_COPIES):
        file = usual if number == 1 else usual.with_stem(f"{usual.stem}-copy{number}")
        if first and not file.exists():
            break
        found = None
        try:
            found = _digest(file.read_bytes()) if file.exists() else None
            if found is None:
                files.write(file, csv, new=True)
            elif found not in own:
                continue
            elif found != _digest(csv):
                file.open("rb+").close()  # this fails at once while Excel has the file
                files.write(file, csv)
            first = first or file
        except PermissionError:
            in_use.add(found or "")
    return first, in_use


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
