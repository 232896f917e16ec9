"""One class in the record: its phones, games and votes. A change made twice counts once."""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any

from solitaire_lab import janine
from solitaire_lab._common import checks
from solitaire_lab._tables.spreadsheet import csv_text
from solitaire_lab.classroom.live.games import Line, Settings
from solitaire_lab.web import class_page
from solitaire_lab.web.traces import Facts

MOST_PUPILS = 500
MOST_TYPED = 500  # results that the teacher adds
ROUNDS_APART = 1000  # phone 7 has deal 7, and then deal 1007


class Refusal(ValueError):
    """Its text is a key, which the page words in its own language."""


class Register:
    """It keeps nothing that can change, so a change that the disk refuses leaves no trace."""

    def __init__(self, db: sqlite3.Connection, code: str) -> None:
        self.db, self.code = db, code
        self.settings = Settings.from_json(self.row["settings"])
        self.game = self.settings.game

    def sql(self, statement: str, **values: object) -> sqlite3.Cursor:
        """Run a statement, in which `:code` is this class."""
        return self.db.execute(statement, {"code": self.code, **values})

    @property
    def row(self) -> Any:
        return self.sql("SELECT * FROM classes WHERE code = :code").fetchone()

    def count(self, table: str, where: str = "1") -> int:
        query = f"SELECT count(*) FROM {table} WHERE code = :code AND {where}"
        return int(self.sql(query).fetchone()[0])

    @property
    def counted(self) -> int:
        """How many results count."""
        return self.count("games", "result IS NOT NULL AND NOT removed")

    def phone(self, name: str) -> Any:
        """Its row, or None if it has not joined."""
        query = "SELECT * FROM phones WHERE code = :code AND name = :name"
        return self.sql(query, name=name).fetchone()

    def join(self, name: str) -> None:
        if (joined := self.count("phones")) >= MOST_PUPILS:
            raise Refusal("full")
        row = "(:code, :name, :number, NULL)"
        self.sql(f"INSERT OR IGNORE INTO phones VALUES {row}", name=name, number=joined + 1)

    def game_of(self, phone: int, round: int) -> Facts:
        """As far as the phone of this number has sent it."""
        deal = phone + ROUNDS_APART * (checks.whole("round", round, 1, self.row["round"]) - 1)
        query = "SELECT moves, result, removed FROM games WHERE code = :code AND id = :deal"
        moves, result, removed = self.sql(query, deal=deal).fetchone() or ("[]", None, False)
        return {"deal": deal, "moves": json.loads(moves), "result": result, "removed": removed == 1}

    def play(self, phone: int, round: int, line: Line) -> int | None:
        """Replay a phone's moves, and keep them if they go on from those kept. Gives the result."""
        kept = self.game_of(phone, round)
        deal, line = kept["deal"], [sorted(move) for move in line]
        try:
            result = self.game.replay(self.settings.deck.shuffled(self.settings.seed, deal), line)
        except janine.IllegalMove:
            raise Refusal("illegal") from None
        if any(move != earlier for move, earlier in zip(line, kept["moves"], strict=False)):
            raise Refusal("takenBack")
        if kept["result"] is None and (result is not None or len(line) > len(kept["moves"])):
            # No spreadsheet takes JSON for a number or a date.
            moves = json.dumps([list(map(int, move)) for move in line], separators=(",", ":"))
            self._keep("REPLACE", str(deal), round, deal, moves, result)
        return result

    def add(self, id: str, round: int, results: Iterable[float]) -> None:
        """Count results that the teacher typed."""
        round = checks.whole("round", round, 1, self.row["round"])
        for place, typed in enumerate(results):
            result = checks.whole("result", typed, *self.game.results)
            self._keep("IGNORE", f"{id}.{place}", round, None, None, result)
        if self.count("games", "deal IS NULL AND NOT removed") > MOST_TYPED:
            raise Refusal("tooMany")

    def _keep(self, if_there: str, *game: object) -> None:
        into = "games (code, id, round, deal, moves, result) VALUES (?, ?, ?, ?, ?, ?)"
        self.db.execute(f"INSERT OR {if_there} INTO {into}", [self.code, *game])

    def mark(self, ids: Iterable[str], removed: bool) -> None:
        """Stop counting results, or count them again."""
        where = "code = :code AND id = :id AND result IS NOT NULL"
        for id in ids:
            self.sql(f"UPDATE games SET removed = :to WHERE {where}", id=str(id), to=removed)

    def set(self, column: str, value: object) -> None:
        """Change the class's `round`, `voting` or `language`."""
        self.sql(f"UPDATE classes SET {column} = :value WHERE code = :code", value=value)

    def vote(self, name: str, move: list[int]) -> None:
        if sorted(move) not in [choice["move"] for choice in class_page.vote()["moves"]]:
            raise Refusal("illegal")
        if self.phone(name)["vote"] is None:
            if not self.row["voting"]:
                raise Refusal("closed")
            change = "UPDATE phones SET vote = :vote WHERE code = :code AND name = :name"
            self.sql(change, name=name, vote=json.dumps(sorted(map(int, move))))

    def votes(self) -> list[Facts]:
        query = "SELECT vote, count(*) FROM phones WHERE code = :code GROUP BY vote"
        return [{"move": json.loads(vote), "count": n} for vote, n in self.sql(query) if vote]

    def results(self) -> list[Facts]:
        """In their order of arrival, with the removed ones."""
        query = "SELECT * FROM games WHERE code = :code AND result IS NOT NULL ORDER BY arrival"
        return [dict(game, removed=game["removed"] == 1) for game in self.sql(query)]

    def csv(self) -> bytes:
        """The results that count."""
        settings, columns = self.settings, self.game.columns
        shared = {"seed": settings.seed, "variant": settings.variant, "deck": settings.deck.name}
        games = [game | shared | {"piles": game["result"]} for game in self.results()]
        rows = [[game[column] for column in columns] for game in games if not game["removed"]]
        return csv_text([columns, *rows]).encode()
