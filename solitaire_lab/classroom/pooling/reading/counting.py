"""Each cell that could be a count is counted, or set aside, or listed as a problem."""

from collections.abc import Collection
from itertools import zip_longest

from solitaire_lab._common.messages import Argument, Message, shortened
from solitaire_lab._tables.rows import Row
from solitaire_lab.classroom.pooling.reading import columns
from solitaire_lab.classroom.pooling.reading.cells import is_absence, number_in
from solitaire_lab.classroom.pooling.reading.entries import Entry, of_column, of_list
from solitaire_lab.classroom.pooling.reading.sheet import Sheet
from solitaire_lab.classroom.pooling.reading.students import set_apart

MOST_GAMES = 1_000_000


class Reading:
    """What a sheet gives, and why not the rest. Raises a ValueError if the columns are unclear."""

    def __init__(
        self,
        sheet: Sheet,
        cards: int,
        column: object,
        tally: object,
        include: Collection[int],
        exclude: Collection[int],
    ) -> None:
        self.counted: list[tuple[Entry, int]] = []  # each with its number of games
        self.problems: list[str] = []
        self.notes: list[str] = []
        self.marks: dict[tuple[int, int], str] = {}  # "counted", "repeated" or "problem"
        self.ticks: dict[int, bool] = {}  # for each row that could count, whether all of it does
        self.counts: list[columns.Column] = []  # none in a list
        self.tally: list[columns.Column] = []
        self._sheet, self._cards, self._include, self._exclude = sheet, cards, include, exclude
        listed = not sheet.rows or (column is None and tally is None and sheet.is_list())
        entries = list(of_list(sheet)) if listed else self._table(column, tally)
        set_apart(entries, sheet)
        for entry in entries:
            self._count(entry)
        if sum(games for _, games in self.counted) > MOST_GAMES:
            raise ValueError(f"the results are over the limit of {MOST_GAMES:,} games")
        self._repeated_names()
        self.notes += [f"Column {c} is taken as the games with each result." for c in self.tally]
        if column is None and not self.tally and any(c.heading for c in self.counts):
            self.notes.append(f"The counts are taken from “{shortened(self.counts[0].heading)}”.")
        last = max([0, *include, *exclude])
        if last > (sheet.rows[-1].number if sheet.rows else 0):
            self.problems.append(f"Row {last} is chosen, but the sheet ends above it.")

    def _table(self, column: object, tally: object) -> list[Entry]:
        """From each row, an entry for each column of counts."""
        every = columns.columns_of(self._sheet)
        if tally is not None:
            self.tally = columns.named("tally", tally, every)
        if column is None:
            counts, others = columns.propose([c for c in every if c not in self.tally], self._cards)
            self.counts, self.tally = [counts], self.tally or columns.tally_of(counts, every)
            others = [c for c in others if c.heading or c.is_full or c.place != counts.place + 1]
            if others and not self.tally:
                asked = columns.question([counts, *others])
                self.problems.append(Message(f"Only {counts.letter} is counted, but ", asked, "."))
        else:
            self.counts = columns.named("column", column, every)
        paired = len(self.counts) in (1, len(self.tally)) and not {*self.tally} & {*self.counts}
        if self.tally and not paired:
            raise ValueError("a tally takes a column of counts, and others that say how many")
        alone = len(self.counts) == 1 and not self.tally
        blocks = [
            of_column(self._sheet, every, counts or self.counts[0], games, alone)
            for counts, games in zip_longest(self.counts, self.tally)
        ]
        return [entry for row in zip(*blocks, strict=True) for entry in row]

    def _count(self, entry: Entry) -> None:
        row, where = entry.row, f"Row {entry.row.number}"
        where += f", item {entry.column + 1}" if row[1] and not (entry.name or self.counts) else ""
        where += f" ({shortened(entry.name)})" if entry.name else ""
        piles, games, problem = number_in(entry.cell), number_in(entry.games), ""
        possible = piles is not None and piles % 1 == 0 and 2 <= piles <= self._cards
        whole_games = games is not None and games % 1 == 0 and games > 0
        included = row.number in self._include or row.number in self._sheet.certain
        if row.number in self._exclude:
            self.notes.append(f"Row {row.number} is left out by choice: {_shown(row)}")
        elif entry.aside and not included:
            self.notes.append(f"Row {row.number} {entry.aside}: {_shown(row)}")
        elif is_absence(entry.cell) and not (self.tally and games):
            self.notes.append(f"{where} has no count.")
        elif games == 0 or is_absence(entry.games):
            return
        elif not whole_games:
            problem = f"{where}: “{shortened(entry.games)}” is not a number of games."
        elif piles is None:
            problem = f"{where}: “{shortened(entry.cell)}” is not a count, such as 12."
        elif not possible:
            rule = f"A game ends with a whole number of piles from 2 to {self._cards}."
            problem = f"{where}: {entry.cell} is impossible. {rule}"
        elif entry.doubt and not included:
            fact = f"Row {row.number} {entry.doubt}: {_shown(row)}."
            problem = Message(f"{fact} To count it, use ", Argument("include", [row.number]), ".")
        else:
            self.counted.append((entry, int(games or 0)))
            self.marks[entry.place] = "counted"
        if problem:
            self.problems.append(problem)
            self.marks[entry.place] = "problem"
        if possible and whole_games:
            counted = self.marks.get(entry.place) == "counted"
            self.ticks[row.number] = self.ticks.get(row.number, True) and counted

    def _repeated_names(self) -> None:
        by_name: dict[str, list[Entry]] = {}
        for entry, _ in self.counted:
            by_name.setdefault(entry.name.casefold(), []).append(entry)
        if len(self.counts) < 2 and len(self.counted) > 2 * len(by_name) > 2:
            return  # everyone has played several games
        for name, entries in by_name.items():
            found = sorted({entry.row.number for entry in entries})
            times = len(found) if self.counts else len(entries)  # several columns share a name
            if name and times > 1 and found[-1] not in self._include:
                self.marks |= {entry.place: "repeated" for entry in entries}
                where = f"Row{'s' if found[1:] else ''} {', '.join(map(str, found[:10]))}"
                fact = f"{where}: {shortened(entries[0].name)} is repeated, and counted each time."
                remedy = Message(" To leave a row out, use ", Argument("exclude", found[:1]), ".")
                excludable = len(found) > 1 and len(self.counts) < 2
                self.problems.append(Message(fact, remedy if excludable else ""))


def _shown(row: Row) -> str:
    return shortened(", ".join(cell.rstrip(":") for cell in row.cells[:50] if cell))
