"""What a running server knows beside its record, and what it tells the projector and the phones."""

import asyncio
import json
import sqlite3
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from solitaire_lab.classroom.live import copies, rivals
from solitaire_lab.classroom.live.games import Settings
from solitaire_lab.classroom.live.record import Record
from solitaire_lab.classroom.live.register import Register
from solitaire_lab.web.traces import Facts

SPELL_SECONDS = 10  # over which requests are counted
COPY_SECONDS = 1
MISTAKES = ValueError, TypeError, KeyError, OverflowError, RecursionError  # of a request's body


@dataclass
class Room:
    """What all requests share."""

    record: Record
    origins: list[str]  # the pupils' addresses, less the code
    warn: Callable[[str], None]
    fresh: str = ""  # the open class's code, unless it was resumed or reopened
    files: dict[str, Path | None] = field(default_factory=dict)  # of the classes being copied
    unsaved: bool = False  # whether the last change could not be written
    _changes: dict[asyncio.Future[None], Callable[[], None]] = field(default_factory=dict)
    _spell: int = 0
    _requests: Counter[str | None] = field(default_factory=Counter)

    @property
    def open(self) -> Register:
        return self.record[self.record.teacher["open"]]

    def admits(self, sender: str | None, most: int) -> bool:
        """Count a request, and say whether its sender is within the limit."""
        spell = int(time.monotonic() / SPELL_SECONDS)
        if spell != self._spell:
            self._spell, self._requests = spell, Counter()
        self._requests[sender] += 1
        return self._requests[sender] <= most

    async def change(self, action: Callable[[], None]) -> None:
        """Do all of `action` and have it on the disk, or do none of it and raise its error."""
        loop = asyncio.get_running_loop()
        if not self._changes:
            loop.call_soon(self._save)
        self._changes[done := loop.create_future()] = action
        await done

    def _save(self) -> None:
        """Changes that came together share one wait for the disk, so a slow one keeps up."""
        db, changes, self._changes = self.record.db, self._changes, {}
        before, errors = db.total_changes, dict[asyncio.Future[None], Exception]()
        try:
            with db:
                db.execute("BEGIN")
                for done, action in changes.items():
                    db.execute("SAVEPOINT one")
                    try:
                        action()
                    except MISTAKES as error:
                        errors[done] = error
                        db.execute("ROLLBACK TO one")
            self.unsaved &= bool(errors) or db.total_changes == before
        except Exception as error:  # every request must get its answer
            if not self.unsaved:
                self.warn(f"cannot save to {self.record.file} ({error}); phones keep trying")
            self.unsaved, errors = True, dict.fromkeys(changes, error)
        for done in changes:
            if done in errors:
                done.set_exception(errors[done])
            else:
                done.set_result(None)

    def copy_of(self, register: Register) -> Path | None:
        """Where a class is copied to. Once asked for, its copy is kept up to date."""
        return self.files.setdefault(register.code, copies.usual_file(self.record.out, register))

    async def update_copies(self) -> None:
        self.copy_of(self.open)
        for code, before in list(self.files.items()):
            if code in self.record.codes:
                self.files[code] = file = await copies.update(self.record.out, self.record[code])
                if file != before:
                    news = f"is now {file}" if file else "cannot be written"
                    self.warn(f"the CSV copy {news}; the class itself is in {self.record.file}")

    async def keep_copying(self) -> None:
        rivals.results(self.open.settings, 1)  # they compile before the pupils come
        while True:
            await asyncio.sleep(COPY_SECONDS)
            with suppress(sqlite3.Error):  # a failing disk must not end the class
                await self.update_copies()

    def _phase(self, register: Register) -> Facts:
        row = register.row
        return {"round": row["round"], "voting": row["voting"] == 1}

    def for_phone(self, register: Register, name: str) -> Facts:
        phone, phase = register.phone(name), self._phase(register)
        return phase | {
            "open": register.code == self.record.teacher["open"],
            "vote": json.loads(phone["vote"] or "null"),
            "games": [register.game_of(phone["number"], n + 1) for n in range(phase["round"])],
        }

    def for_teacher(self, register: Register) -> Facts:
        phase, file = self._phase(register), self.copy_of(register)
        beside = file not in (None, copies.usual_file(self.record.out, register))
        return phase | {
            "open": self.record.teacher["open"],
            "classes": [_listed(self.record[code]) for code in self.record.codes],
            "resumed": register.code != self.fresh,
            "joined": register.count("phones"),
            "playing": register.count("games", f"result IS NULL AND round = {phase['round']}"),
            "results": [_shown(game, register.settings) for game in register.results()],
            "votes": register.votes(),
            "unsaved": self.unsaved,
            "copy": {"file": file and file.name, "beside": beside},
        }


def _listed(register: Register) -> Facts:
    facts = {"code": register.code, "made": register.row["made"], "count": register.counted}
    return facts | register.settings.facts()


def _shown(game: Facts, settings: Settings) -> Facts:
    own = {key: game[key] for key in ("id", "round", "deal", "result", "removed")}
    return own | {"card": None, "foresight": None} | rivals.results(settings, game["deal"])
