"""Each cell that could be a count is counted, or set aside, or listed as a problem."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._tables.rows import Row
from solitaire_lab.classroom.reading.columns import (
    Column,
    columns_of,
    counts_and_tally,
    named,
    names_for,
)
from solitaire_lab.classroom.reading.entries import Entry, of_column, of_list
from solitaire_lab.classroom.reading.layout import Layout, is_list
from solitaire_lab.classroom.reading.rows import set_apart
from solitaire_lab.classroom.reading.sheet import Sheet
from solitaire_lab.classroom.reading.words import is_absence, number_in

MOST_GAMES = 1_000_000

Marks = dict[tuple[int, int], Literal["counted", "repeated", "problem"]]  # by row and column


@dataclass(frozen=True)
class Choices:
    """The arguments of `pool` that settle how a sheet is read."""

    column: object = None
    tally: object = None
    include: Collection[int] = ()
    exclude: Collection[int] = ()


class Reading:
    """What a sheet gives, and why not the rest. Raises a ValueError if the columns are unclear."""

    def __init__(self, sheet: Sheet, cards: int, objective: int, choices: Choices) -> None:
        self.counted: list[tuple[Entry, int]] = []  # each with its number of games
        self.problems: list[str] = []
        self.notes: list[str] = []
        self.marks: Marks = {}
        self.counts: list[Column] = []  # none in a list
        self.tally: Column | None = None
        self._cards, self._choices = cards, choices
        self._layout = layout = Layout(sheet.rows)
        free = choices.column is None and choices.tally is None and len(layout.heading.filled) < 2
        listed = not layout.body or (free and is_list(layout.body, sheet.typed))
        blocks = [list(of_list(layout))] if listed else self._table()
        if len(sheet.certain) < len(sheet.rows):
            for entries in blocks:
                set_apart(entries, layout, objective, tally=self.tally is not None)
        by_cell = {(entry.row, entry.column): entry for entries in blocks for entry in entries}
        for _, entry in sorted(by_cell.items()):
            if entry.row in choices.exclude:
                entry.aside = "is left out by choice"
            elif entry.row in choices.include or entry.row in sheet.certain:
                entry.aside = entry.doubt = ""
            self._count(entry, listed)
        if sum(games for _, games in self.counted) > MOST_GAMES:
            raise ValueError(f"the results are over the limit of {MOST_GAMES:,} games")
        self._repeated_names(listed)
        if self.tally:
            self.notes.append(f"Column {self.tally} is taken as the games with each result.")
        elif choices.column is None and self.counts and self.counts[0].heading:
            self.notes.append(f"The counts are taken from “{_short(self.counts[0].heading)}”.")

    def _table(self) -> list[list[Entry]]:
        """For each column of counts, an entry from each row."""
        columns, choices = columns_of(self._layout.heading, self._layout.body), self._choices
        tallies = [] if choices.tally is None else named("tally", choices.tally, columns)
        self.tally = tallies[0] if tallies else None
        if choices.column is not None:
            self.counts = named("column", choices.column, columns)
        else:
            rest = [column for column in columns if column is not self.tally]
            counts, tally = counts_and_tally(rest, self._cards)
            self.counts, self.tally = [counts], self.tally or tally
        if self.tally and (len(self.counts) > 1 or tallies[1:] or self.tally in self.counts):
            raise ValueError("a tally takes one column of counts, and another that says how many")
        figures = [c.place for c in columns if c.is_full or c in (*self.counts, self.tally)]
        blocks, alone = [], len(self.counts) == 1
        for counts in self.counts:
            names = [] if self.tally else [c.place for c in names_for(counts, columns)]
            blocks.append(list(of_column(self._layout, counts.place, names, figures, alone)))
        return blocks

    def _count(self, entry: Entry, listed: bool) -> None:
        row, where = self._layout.rows[entry.row], f"Row {entry.row}"
        where += f", item {entry.column + 1}" if listed and row[1] and not entry.name else ""
        where += f" ({_short(entry.name)})" if entry.name else ""
        times = row[self.tally.place] if self.tally else "1"
        piles, games, problem = number_in(entry.cell), number_in(times), ""
        if entry.aside:
            self.notes.append(f"Row {row.number} {entry.aside}: {_shown(row)}")
        elif is_absence(entry.cell) and not (self.tally and games):
            self.notes.append(f"{where} has no count.")
        elif games == 0 or is_absence(times):
            return
        elif games is None or games % 1 or games < 0:
            problem = f"{where}: “{_short(times)}” is not a number of games."
        elif piles is None:
            problem = f"{where}: “{_short(entry.cell)}” is not a count, such as 12."
        elif piles % 1 or not 2 <= piles <= self._cards:
            problem = (
                f"{where}: {entry.cell} is impossible. A game ends with a whole number of piles "
                f"from 2 to {self._cards}."
            )
        elif entry.doubt:
            fact = f"Row {row.number} {entry.doubt}: {_shown(row)}."
            problem = Message(f"{fact} To count it, use ", Argument("include", [row.number]), ".")
        else:
            self.counted.append((entry, int(games)))
            self.marks[entry.row, entry.column] = "counted"
        if problem:
            self.problems.append(problem)
            self.marks[entry.row, entry.column] = "problem"

    def _repeated_names(self, listed: bool) -> None:
        by_name: dict[str, list[Entry]] = {}
        for entry, _ in self.counted:
            by_name.setdefault(entry.name.casefold(), []).append(entry)
        for name, entries in by_name.items():
            rows = sorted({entry.row for entry in entries})
            times = len(entries) if listed else len(rows)  # several columns share a row's name
            if name and times > 1 and rows[-1] not in self._choices.include:
                self.marks |= {(entry.row, entry.column): "repeated" for entry in entries}
                where = f"Rows {', '.join(map(str, rows[:10]))}" if rows[1:] else f"Row {rows[0]}"
                fact = f"{where}: {_short(entries[0].name)} is repeated, and counted each time."
                remedy = Message(" To leave a row out, use ", Argument("exclude", rows[:1]), ".")
                self.problems.append(Message(fact, remedy if rows[1:] else ""))


def _shown(row: Row) -> str:
    return _short(", ".join(cell.rstrip(":") for cell in row.cells[:50] if cell))


def _short(text: str) -> str:
    return text if len(text) <= 50 else f"{text[:49]}…"
