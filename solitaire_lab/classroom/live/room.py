"""What a running server knows beside its record, and what it tells the projector and the phones."""

import asyncio
import json
import sqlite3
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from solitaire_lab.classroom.live import copies
from solitaire_lab.classroom.live.games import Settings
from solitaire_lab.classroom.live.record import Record
from solitaire_lab.classroom.live.register import Register
from solitaire_lab.web.traces import Facts

SPELL_SECONDS = 10  # over which requests are counted
COPY_SECONDS = 1

_PLAYERS = ThreadPoolExecutor(1)  # foresight takes seconds to compile, and no answer waits for it


@cache
def _rivals(settings: Settings, deal: int) -> dict[str, Future[int]]:
    """The other players' results on a deal, which start to be worked out when first asked for."""
    deck, players = settings.deck.shuffled(settings.seed, deal), settings.game.players
    return {name: _PLAYERS.submit(lambda p: p(deck).result, play) for name, play in players.items()}


@dataclass
class Room:
    """What all requests share."""

    record: Record
    origins: list[str]  # the pupils' addresses, less the code
    warn: Callable[[str], None]
    fresh: str = ""  # the open class's code, unless it was resumed or reopened
    files: dict[str, Path | None] = field(default_factory=dict)  # of the classes being copied
    unsaved: bool = False  # whether the last change could not be written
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
        _rivals(self.open.settings, 1)  # it compiles before the pupils come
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
    rivals = _rivals(settings, game["deal"]) if game["deal"] else {}
    known = {name: it.result() for name, it in rivals.items() if it.done() and not it.exception()}
    own = {key: game[key] for key in ("id", "round", "deal", "result", "removed")}
    return own | {"card": None, "foresight": None} | known
