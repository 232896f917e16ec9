"""Each cell that could be a count is counted, or set aside, or listed as a problem."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import zip_longest

from solitaire_lab._common.messages import Argument, Message, shortened
from solitaire_lab._tables.rows import Row
from solitaire_lab.classroom.pooling.reading import columns
from solitaire_lab.classroom.pooling.reading.cells import (
    is_absence,
    is_label,
    is_number,
    is_words,
    number_in,
)
from solitaire_lab.classroom.pooling.reading.entries import (
    Entry,
    of_column,
    of_list,
    proposed_class,
)
from solitaire_lab.classroom.pooling.reading.sheet import Sheet

MOST_GAMES = 1_000_000


@dataclass(frozen=True)
class Choices:
    """What the teacher has settled: the arguments of `pool`, and the form's ends of the class."""

    column: object = None
    tally: object = None
    include: Collection[int] = ()
    exclude: Collection[int] = ()
    ends: tuple[int, int] | None = None


class Reading:
    """What a sheet gives, and why not the rest. Raises a ValueError if the columns are unclear."""

    def __init__(self, sheet: Sheet, cards: int, choices: Choices) -> None:
        self.counted: list[tuple[Entry, int]] = []  # each with its number of games
        self.problems: list[str] = []
        self.notes: list[str] = []
        self.marks: dict[tuple[int, int], str] = {}  # "counted", "repeated" or "problem"
        self.countable: set[int] = set()  # the rows that count, or would if they were included
        self.counts: list[columns.Column] = []  # none in a list
        self.tally: list[columns.Column] = []
        self._sheet, self._cards, self._choices = sheet, cards, choices
        free = choices.column is None and choices.tally is None
        listed = not sheet.rows or (free and sheet.is_list())
        self.entries = list(of_list(sheet)) if listed else self._table()
        proposed = proposed_class(self.entries, sheet)
        self.first, self.last = choices.ends or proposed
        results = [e.row.number for e in self.entries if not e.labelled and self._could_count(e)]
        self._results = range(min(results, default=0), max(results, default=10**9))
        for entry in self.entries:
            self._count(entry)
        if sum(games for _, games in self.counted) > MOST_GAMES:
            raise ValueError(f"the results are over the limit of {MOST_GAMES:,} games")
        self._repeated_names()
        self.notes += [f"Column {c} is taken as the games with each result." for c in self.tally]
        if choices.column is None and not self.tally and any(c.heading for c in self.counts):
            self.notes.append(f"The counts are taken from “{shortened(self.counts[0].heading)}”.")
        last = max([0, *choices.include, *choices.exclude])
        if last > (sheet.rows[-1].number if sheet.rows else 0):
            self.problems.append(f"Row {last} is chosen, but the sheet ends above it.")

    def _table(self) -> list[Entry]:
        """From each row, an entry for each column of counts."""
        every, choices = columns.columns_of(self._sheet), self._choices
        if choices.tally is not None:
            self.tally = columns.named("tally", choices.tally, every)
        if choices.column is None:
            counts, others = columns.propose([c for c in every if c not in self.tally], self._cards)
            self.counts, self.tally = [counts], self.tally or columns.tally_of(counts, every)
            others = [c for c in others if c.heading or c.is_full or c.place != counts.place + 1]
            if others and not self.tally:
                asked = columns.question([counts, *others])
                self.problems.append(Message(f"Only {counts.letter} is counted, but ", asked, "."))
        else:
            self.counts = columns.named("column", choices.column, every)
        tally = self.tally
        if tally and (len(self.counts) not in (1, len(tally)) or {*tally} & {*self.counts}):
            raise ValueError("a tally takes a column of counts, and others that say how many")
        alone = len(self.counts) == 1 and not tally
        blocks = [
            of_column(self._sheet, every, counts or self.counts[0], games, alone)
            for counts, games in zip_longest(self.counts, tally)
        ]
        return [entry for row in zip(*blocks, strict=True) for entry in row]

    def _could_count(self, entry: Entry) -> bool:
        piles = number_in(entry.cell) or 0
        return piles % 1 == 0 and 2 <= piles <= self._cards

    def _count(self, entry: Entry) -> None:
        row, where = entry.row, f"Row {entry.row.number}"
        where += f", item {entry.column + 1}" if row[1] and not (entry.name or self.counts) else ""
        where += f" ({shortened(entry.name)})" if entry.name else ""
        games, problem = number_in(entry.games), ""
        whole_games = games is not None and games % 1 == 0 and games > 0
        if self._could_count(entry) and whole_games:
            self.countable.add(row.number)
        included = row.number in self._choices.include or row.number in self._sheet.certain
        aside, doubt = ("", "") if included else self._standing(entry)
        if row.number in self._choices.exclude:
            self.notes.append(f"Row {row.number} is left out by choice: {_shown(row)}")
        elif aside:
            self.notes.append(f"Row {row.number} {aside}: {_shown(row)}")
        elif is_absence(entry.cell) and not (self.tally and games):
            self.notes.append(f"{where} has no count.")
        elif games == 0 or is_absence(entry.games):
            return
        elif not whole_games:
            problem = f"{where}: “{shortened(entry.games)}” is not a number of games."
        elif number_in(entry.cell) is None:
            problem = f"{where}: “{shortened(entry.cell)}” is not a count, such as 12."
        elif not self._could_count(entry):
            rule = f"A game ends with a whole number of piles from 2 to {self._cards}."
            problem = f"{where}: {entry.cell} is impossible. {rule}"
        elif doubt:
            fact = f"Row {row.number} {doubt}: {_shown(row)}."
            problem = Message(f"{fact} To count it, use ", Argument("include", [row.number]), ".")
        else:
            self.counted.append((entry, int(games or 0)))
            self.marks[row.number, entry.column] = "counted"
        if problem:
            self.problems.append(problem)
            self.marks[row.number, entry.column] = "problem"

    def _standing(self, entry: Entry) -> tuple[str, str]:
        """Why it is surely no result, or else why it may be none."""
        row, heading, agreed = entry.row, self._sheet.heading, self._choices.ends is not None
        inside = self.first <= row.number <= self.last
        if row.cells == heading.cells:
            return "is taken as a heading", ""
        if agreed and row.number in (self.first, self.last):
            return "", ""
        if row.number < heading.number and not inside:
            like_count = len(entry.cell) <= 3 and any(map(str.isdecimal, entry.cell))
            title = agreed or not like_count or any(map(is_label, row.cells))
            return "is above the heading" if title else "", "is above the heading"
        if entry.labelled:
            among = row.number in self._results and (inside or not agreed)
            summary = "" if among and entry.cell else "is a summary or a setting"
            return summary, "has a label, but stands among the students"
        if inside:
            return "", entry.doubt
        if row.number > self.last:
            place, kind = "is below the last student", "summary"
        else:
            place, kind = "is above the first student", "title"
        remark = not entry.name and is_words(entry.cell) and (kind == "title" or not self.last)
        settled = remark or (agreed and is_number(entry.cell))
        return place if settled else "", f"{place}, and may be a {kind}"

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
