"""A class in format 1: its results in the CSV, and the rest in `NAME.class.json`. Both are left."""

import json
import warnings
from pathlib import Path

from solitaire_lab._common import checks
from solitaire_lab._tables import decoding
from solitaire_lab._tables.rows import Row, delimiter_of, rows_of
from solitaire_lab.cards import Deck
from solitaire_lab.classroom.live.games import Settings
from solitaire_lab.classroom.live.record import Record
from solitaire_lab.classroom.live.register import Register
from solitaire_lab.web.traces import EVERY_CARD


def migrate(record: Record, objective: int, language: str) -> None:
    """Bring in such a class, if there is one. Format 1 kept no objective and no language."""
    out = record.out
    file = out.with_name(f"{out.name}.class.json")
    if not file.exists():
        return
    try:
        roll, cards = json.loads(file.read_bytes()), {str(card): card for card in EVERY_CARD}
        deck = Deck(cards[name] for name in roll["cards"].split())
        settings = Settings(deck, roll["seed"], min(objective, len(deck)), None)
        register = record.new(settings, language, roll["code"], roll["secret"])
        for phone in roll["phones"]:
            register.join(phone)
    except (ValueError, TypeError, KeyError):
        raise FileExistsError(f"{file} is damaged, and was left; choose another --out") from None
    problem = _bring_results(out, register)
    # A result that was removed and then restored is in both files.
    for deal in set(roll["removed"]) - {game["deal"] for game in register.results()}:
        register.play(deal, 1, [])
        register.mark([deal], removed=True)
    if problem:
        advice = f"stop now, mend or put back the file, delete {record.file.name} and start again"
        warnings.warn(f"{out} {problem}; to count more, {advice}", stacklevel=1)


def _bring_results(out: Path, register: Register) -> str:
    """Count each row that can be read. Gives what was wrong, if anything."""
    try:
        text = next(iter(decoding.texts(decoding.contents(out)).values()))
        rows = iter(rows_of(text, delimiter_of(text)))
        names = ([cell.lower() for cell in row.cells] for row in rows)
        heading = next(cells for cells in names if {"deal", "piles"} <= set(cells))
    except (FileNotFoundError, ValueError, StopIteration):
        return "is missing, or has no columns deal and piles"
    columns = heading.index("deal"), heading.index("piles")
    faulty = ", ".join(str(row.number) for row in rows if not _bring(row, *columns, register))
    rule = "a deal counts with the piles that it really gives, and other such rows do not count"
    return faulty and f"has no result of this class in row {faulty} ({rule})"


def _bring(row: Row, deal: int, piles: int, register: Register) -> bool:
    """Count a row, and say whether it was right. Some programs save 9 as 9.0."""
    try:
        if row[deal]:
            number = checks.whole("deal", float(row[deal]), 1, register.count("phones"))
            return register.play(number, 1, []) == float(row[piles])
        register.add(f"row-{row.number}", 1, [float(row[piles])])
    except ValueError:
        return False
    return True
