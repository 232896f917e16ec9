"""Each cell that could be a count is counted, or set aside, or listed as a problem."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from solitaire_lab._common.messages import Argument, Message, shortened
from solitaire_lab._tables.rows import Row
from solitaire_lab.classroom.reading import choosing, columns, rows
from solitaire_lab.classroom.reading.cells import is_absence, number_in
from solitaire_lab.classroom.reading.entries import Entry, of_column, of_list
from solitaire_lab.classroom.reading.sheet import Sheet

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
        self.counts: list[columns.Column] = []  # none in a list
        self.tally: list[columns.Column] = []
        self._others: list[columns.Column] = []  # of numbers, passed over
        self._further: list[columns.Column] = []  # those that may hold results too
        self._sheet, self._cards, self._choices = sheet, cards, choices
        free = choices.column is None and choices.tally is None and not sheet.headed
        listed = not sheet.body or (free and sheet.is_list())
        blocks = [list(of_list(sheet))] if listed else self._table()
        for table in (table for entries in blocks for table in rows.tables(entries, sheet)):
            one_to_a_row = 2 * len({entry.row.number for entry in table}) > len(table)
            if one_to_a_row and not self.tally:
                rows.doubt_titles(table, sheet.headed)
                rows.doubt_summaries(table, objective)
        across = () if len(self.counts) == 1 else sheet.rows_across()
        for entry in sorted((e for entries in blocks for e in entries), key=lambda e: e.row.number):
            if entry.row.number in across:
                entry.doubt = "may be part of a tally or a table that has to be pasted transposed"
            self._count(entry)
        if sum(games for _, games in self.counted) > MOST_GAMES:
            raise ValueError(f"the results are over the limit of {MOST_GAMES:,} games")
        self._repeated_names()
        self._tell_columns()
        last = max([0, *choices.include, *choices.exclude])
        if last > (sheet.rows[-1].number if sheet.rows else 0):
            self.problems.append(f"Row {last} is chosen, but the sheet ends above it.")

    def _tell_columns(self) -> None:
        if self._further:
            asked = choosing.question(self.counts + self._further, may_be_tally=False)
            only = f"Only {self.counts[0].letter} is counted, but "
            self.problems.append(Message(only, asked, "."))
        self.notes += [f"Column {c} is taken as the games with each result." for c in self.tally]
        if self._choices.column is None and not self.tally and any(c.heading for c in self.counts):
            taken, *left = (f"“{shortened(c.heading)}”" for c in self.counts + self._others[:6])
            rather = f", and not from {' or '.join(left)}" if left else ""
            self.notes.append(f"The counts are taken from {taken}{rather}.")

    def _table(self) -> list[list[Entry]]:
        """For each column of counts, an entry from each row."""
        every, choices = columns.columns_of(self._sheet), self._choices
        tally = [] if choices.tally is None else columns.named("tally", choices.tally, every)
        if choices.column is None:
            chosen = choosing.choose([c for c in every if c not in tally], self._cards, not tally)
            self.counts, tally = chosen.counts, tally or chosen.tally
            self._others = [c for c in every if c.is_full and c.heading and c not in self.counts]
            self._further = [] if tally else chosen.further
        else:
            self.counts = columns.named("column", choices.column, every)
        if tally and (len(self.counts) not in (1, len(tally)) or {*tally} & {*self.counts}):
            raise ValueError("a tally takes a column of counts, and others that say how many")
        self.tally, blocks, alone = tally, [], not self.counts[1:] and not tally[1:]
        keys = [c.place for c in every if c.is_key() and c not in self.counts]
        for counts, games in zip_longest(self.counts, tally):
            counts = counts or self.counts[0]
            names = [] if games else [c.place for c in columns.names_for(counts, every)]
            blocks.append(list(of_column(self._sheet, counts.place, names, keys, alone)))
            for entry in blocks[-1]:
                entry.games = entry.row[games.place] if games else "1"
        return blocks

    def _count(self, entry: Entry) -> None:
        row, where = entry.row, f"Row {entry.row.number}"
        where += f", item {entry.column + 1}" if row[1] and not (entry.name or self.counts) else ""
        where += f" ({shortened(entry.name)})" if entry.name else ""
        piles, games, problem = number_in(entry.cell), number_in(entry.games), ""
        included = row.number in self._choices.include or row.number in self._sheet.certain
        if row.number in self._choices.exclude:
            self.notes.append(f"Row {row.number} is left out by choice: {_shown(row)}")
        elif entry.aside and not included:
            self.notes.append(f"Row {row.number} {entry.aside}: {_shown(row)}")
        elif is_absence(entry.cell) and not (self.tally and games):
            self.notes.append(f"{where} has no count.")
        elif games == 0 or is_absence(entry.games):
            return
        elif games is None or games % 1 or games < 0:
            problem = f"{where}: “{shortened(entry.games)}” is not a number of games."
        elif piles is None:
            problem = f"{where}: “{shortened(entry.cell)}” is not a count, such as 12."
        elif piles % 1 or not 2 <= piles <= self._cards:
            rule = f"A game ends with a whole number of piles from 2 to {self._cards}."
            problem = f"{where}: {entry.cell} is impossible. {rule}"
        elif entry.doubt and not included:
            fact = f"Row {row.number} {entry.doubt}: {_shown(row)}."
            problem = Message(f"{fact} To count it, use ", Argument("include", [row.number]), ".")
        else:
            self.counted.append((entry, int(games)))
            self.marks[row.number, entry.column] = "counted"
        if problem:
            self.problems.append(problem)
            self.marks[row.number, entry.column] = "problem"

    def _repeated_names(self) -> None:
        by_name: dict[str, list[Entry]] = {}
        for entry, _ in self.counted:
            by_name.setdefault(entry.name.casefold(), []).append(entry)
        if len(self.counts) < 2 and len(self.counted) > 2 * len(by_name) > 2:
            return  # everyone has played several games
        for name, entries in by_name.items():
            found = sorted({entry.row.number for entry in entries})
            times = len(found) if self.counts else len(entries)  # several columns share a name
            if name and times > 1 and found[-1] not in self._choices.include:
                self.marks |= {(entry.row.number, entry.column): "repeated" for entry in entries}
                where = f"Row{'s' if found[1:] else ''} {', '.join(map(str, found[:10]))}"
                fact = f"{where}: {shortened(entries[0].name)} is repeated, and counted each time."
                remedy = Message(" To leave a row out, use ", Argument("exclude", found[:1]), ".")
                excludable = len(found) > 1 and len(self.counts) < 2
                self.problems.append(Message(fact, remedy if excludable else ""))


def _shown(row: Row) -> str:
    return shortened(", ".join(cell.rstrip(":") for cell in row.cells[:50] if cell))
