"""Each cell that could be a count is counted, or set aside, or listed as a problem."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._tables.rows import Row
from solitaire_lab.classroom.reading import columns as find
from solitaire_lab.classroom.reading.columns import NO_HEADING, Column
from solitaire_lab.classroom.reading.rows import Entry, set_apart
from solitaire_lab.classroom.reading.sheet import Sheet, parts
from solitaire_lab.classroom.reading.words import (
    Role,
    is_absence,
    is_label,
    is_number,
    is_words,
    number_in,
    role,
)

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
        self._rows = {row.number: row for row in sheet.rows}
        self._heading = find.heading_of(sheet.rows)
        below = [row for row in sheet.rows if row.number > self._heading.number]
        self._results = [row for row in below if any(map(is_number, row.cells))]
        free = choices.column is None and choices.tally is None and len(self._heading.filled) < 2
        listed = not self._results or (free and find.is_list(self._results, sheet.typed))
        blocks = [list(self._items())] if listed else self._table()
        for entries in blocks if len(sheet.certain) < len(sheet.rows) else []:
            self._sort_out(entries, objective)
        for entry in sorted((e for block in blocks for e in block), key=lambda e: e.row):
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

    def _items(self) -> Iterator[Entry]:
        """Those of a list. In a row that starts with words, words name the count after them."""
        for row in self._rows.values():
            named = is_words(row.filled[0]) and (len(row.filled) > 1 or not self._results)
            setting = is_label(row.filled[0]) and role(row.filled[0]) not in (
                Role.PILES,
                Role.RESULT,
            )
            for at, cell in enumerate([*row.cells, ""]):
                name = row[at - 1].rstrip(":") if named and is_words(row[at - 1]) else ""
                if role(name) is Role.PILES or is_number(row[at + 1]):
                    name = ""  # a caption, as in "Table 2: 9, 12"
                cell = "" if named and is_words(cell) else cell
                if name or cell:
                    labelled = (setting and len(row.filled) < 5) or role(name) is Role.SUMMARY
                    yield Entry(row.number, at, name, cell, labelled=labelled)

    def _table(self) -> list[list[Entry]]:
        """For each column of counts, an entry from each row."""
        columns, choices = find.columns_of(self._heading, self._results), self._choices
        tallies = [] if choices.tally is None else find.named("tally", choices.tally, columns)
        self.tally = tallies[0] if tallies else None
        if choices.column is not None:
            self.counts = find.named("column", choices.column, columns)
        else:
            rest = [column for column in columns if column is not self.tally]
            counts, tally = find.counts_and_tally(rest, self._cards)
            self.counts, self.tally = [counts], self.tally or tally
        if self.tally and (len(self.counts) > 1 or tallies[1:] or self.tally in self.counts):
            raise ValueError("a tally takes one column of counts, and another that says how many")
        return [list(self._cells(counts, columns)) for counts in self.counts]

    def _cells(self, counts: Column, columns: list[Column]) -> Iterator[Entry]:
        names = [] if self.tally else find.names_for(counts, columns)
        figures = [c.place for c in columns if c.is_full and c not in self.counts]
        own = [at for at in figures if at < counts.place or is_words(self._heading[at])]
        firsts = Counter(row.filled[0] for row in self._results)
        for row in self._rows.values():
            name = " ".join(filter(None, (row[c.place] for c in names))).rstrip(":")
            shape = tuple(is_number(row[at]) for at in own)
            entry = self._typed_in(row, len(own)) if counts is self.counts[0] else None
            entry = entry or Entry(row.number, counts.place, name, row[counts.place], shape)
            if self._choices.column is None and self._overflows(row, counts.place, figures):
                entry.doubt = "has more cells than the others"
            # A word that starts most rows, as in "Deal 3 19", labels none of them.
            if firsts[row.filled[0]] < max(len(self._results) / 2, 2):
                entry.labelled = is_label(entry.name or row.filled[0])
            yield entry

    def _typed_in(self, row: Row, figures: int) -> Entry | None:
        """A line such as "Cy 7" among pasted cells. It is a late result if it comes right below."""
        if len(row.cells) > 1 or row.number < self._results[0].number or is_number(row[0]):
            return None
        *words, cell = parts(row[0])
        name, before = " ".join(words).rstrip(":"), self._rows.get(row.number - 1)
        if not cell[-1:].isdecimal() or (name and self._results[0][0].startswith(name)):
            return None  # a name such as "Student 7", without a count
        late = before and row.number > self._results[-1].number and len(words) == 1
        doubt = "" if late else "is unlike the other rows"
        return Entry(row.number, 0, name, cell, (True,) * figures, doubt=doubt)

    def _overflows(self, row: Row, place: int, figures: list[int]) -> bool:
        """Whether a stray number may be the real count, or part of it, as in "Ben,7,5"."""
        after = [at for at in range(place + 1, len(row.cells)) if is_number(row[at])]
        if not after or not all(row.cells[place : after[0]]) or after[0] in figures:
            return False  # past an empty cell, it belongs to something else
        return not self._heading[after[0]] or len(row.cells) > len(self._heading.cells)

    def _sort_out(self, entries: list[Entry], objective: int) -> None:
        """Set aside titles and headings, and then whatever else is not of the class."""
        headed = self._heading is not NO_HEADING
        top = self._heading.number + 1 if headed else min([r.number for r in self._results] or [0])
        guessed = headed and not any(map(role, self._heading.cells))
        filled: list[Entry] = []
        other = absent = 0
        for entry in entries:
            row = self._rows[entry.row]
            typo = not headed and re.fullmatch(r"(?=.*\d).{1,4}", entry.cell)
            again = row.number >= top and self._heads(row)
            if row.number < top and guessed and is_number(entry.cell) and not entry.labelled:
                entry.doubt = f"is above row {top - 1}, which is taken as the heading"
            elif (row.number < top and not typo) or again:
                entry.aside = "is taken as a heading"
                same = entry.cell == self._heading[entry.column] or role(entry.cell) is Role.PILES
                other = row.number if again and not same else 0
            elif is_absence(entry.cell):
                absent += 1
            else:
                between = range(filled[-1].row + 1, row.number) if filled else ()
                entry.after_gap = any(number not in self._rows for number in between)
                if other:
                    entry.doubt = f"is below row {other}, which may head another table"
                filled.append(entry)
        if not self.tally:
            set_apart(filled, absent, objective, headed)
        for entry in filled:
            entry.aside = "is a summary or a setting" if entry.labelled else entry.aside

    def _heads(self, row: Row) -> bool:
        """Whether a row below the heading is a heading too."""
        if row.cells == self._heading.cells or any(map(is_number, row.cells)):
            return row.cells == self._heading.cells
        within = any(result.number < row.number for result in self._results[:1])
        opens = within and row.number - 1 not in self._rows
        return find.names_the_piles(row) or (opens and find.could_head(row))

    def _count(self, entry: Entry, listed: bool) -> None:
        row, where = self._rows[entry.row], f"Row {entry.row}"
        where += f", item {entry.column + 1}" if listed and row[1] and not entry.name else ""
        where += f" ({_short(entry.name)})" if entry.name else ""
        times = row[self.tally.place] if self.tally else "1"
        piles, games, problem = number_in(entry.cell), number_in(times), ""
        if entry.aside:
            self.notes.append(f"Row {row.number} {entry.aside}: {_shown(row)}")
        elif is_absence(entry.cell):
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
            if (
                name
                and len(entries if listed else rows) > 1
                and rows[-1] not in self._choices.include
            ):
                self.marks |= {(entry.row, entry.column): "repeated" for entry in entries}
                where = f"Rows {', '.join(map(str, rows[:10]))}" if rows[1:] else f"Row {rows[0]}"
                fact = f"{where}: {_short(entries[0].name)} is repeated, and counted each time."
                remedy = Message(" To leave a row out, use ", Argument("exclude", rows[:1]), ".")
                self.problems.append(Message(fact, remedy if rows[1:] else ""))


def _shown(row: Row) -> str:
    return _short(", ".join(cell.rstrip(":") for cell in row.cells[:50] if cell))


def _short(text: str) -> str:
    return text if len(text) <= 50 else f"{text[:49]}…"
