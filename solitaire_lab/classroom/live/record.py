"""The record: one SQLite file that holds a teacher's classes, and that one server holds.

Make each change inside `with record.db:`, which puts all of it on the disk or none.
"""

import secrets
import sqlite3
import time
from pathlib import Path
from typing import Any

from solitaire_lab.classroom.live.games import Settings
from solitaire_lab.classroom.live.register import Register

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # they spell no word, and none looks like another
CODE_LENGTH = 6
FORMAT = 2  # 1 is in migration.py
TABLES = f"""
BEGIN;
CREATE TABLE teacher (secret TEXT, open TEXT, options TEXT);
CREATE TABLE classes (
    number INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT UNIQUE, made INTEGER, settings TEXT,
    language TEXT, round INTEGER DEFAULT 1, voting INTEGER DEFAULT 0);
CREATE TABLE phones (
    code TEXT REFERENCES classes (code) ON DELETE CASCADE, name TEXT, number INTEGER, vote TEXT,
    UNIQUE (code, name));
CREATE TABLE games (
    arrival INTEGER PRIMARY KEY, code TEXT REFERENCES classes (code) ON DELETE CASCADE, id TEXT,
    round INTEGER, deal INTEGER, moves TEXT, result INTEGER, removed INTEGER DEFAULT 0,
    UNIQUE (code, id));
CREATE TABLE copies (
    code TEXT REFERENCES classes (code) ON DELETE CASCADE, digest TEXT, UNIQUE (code, digest));
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Record:
    """The classes whose results are copied to `out`."""

    def __init__(self, out: Path) -> None:
        if out.exists() and not out.is_file():
            raise FileExistsError(f"{out} is not a file; choose another --out")
        self.out, self.file = out, out.resolve().with_name(f"{out.resolve().name}.class.sqlite")
        self.file.touch(mode=0o600)  # it holds the secret
        self.db = sqlite3.connect(self.file, timeout=0, check_same_thread=False)
        self.db.row_factory = sqlite3.Row
        try:
            self._take()
        except sqlite3.Error as error:
            self.db.close()
            held = getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY"
            problem = "a class is running on it already" if held else error
            raise FileExistsError(
                f"cannot use {self.file} ({problem}), so it was left as it is; choose another --out"
            ) from None

    def _take(self) -> None:
        """The lock lasts until the record is closed or its process ends."""
        self.db.executescript(
            "PRAGMA foreign_keys = ON; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT"
        )
        (version,) = self.db.execute("PRAGMA user_version").fetchone()
        if version == 0:
            self.db.executescript(TABLES)
        elif version != FORMAT:
            raise sqlite3.DatabaseError("a later release wrote it")

    def close(self) -> None:
        self.db.close()

    @property
    def teacher(self) -> Any:
        """The `secret`, the `open` class's code and the last command's `options`; at first None."""
        return self.db.execute("SELECT * FROM teacher").fetchone()

    @property
    def codes(self) -> list[str]:
        """Of every class, the oldest first."""
        return [code for (code,) in self.db.execute("SELECT code FROM classes ORDER BY number")]

    def __getitem__(self, code: str) -> Register:
        return Register(self.db, code)

    def new(self, settings: Settings, language: str, code: str = "", secret: str = "") -> Register:
        """Make a class and open it. A `secret` is for a record's first class."""
        if not self.teacher:
            secret = secret or secrets.token_urlsafe(16)
            self.db.execute("INSERT INTO teacher (secret) VALUES (?)", [secret])
        code = code or "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self.db.execute(
            "INSERT INTO classes (code, made, settings, language) VALUES (?, ?, ?, ?)",
            [code, int(time.time()), settings.to_json(), language],
        )
        self.open(code)
        return self[code]

    def open(self, code: str) -> None:
        self.db.execute("UPDATE teacher SET open = ?", [code])

    def delete(self, code: str) -> None:
        self.db.execute("DELETE FROM classes WHERE code = ?", [code])
