"""A table's columns, those that an argument names, and those that name the students."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import median

from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._tables.rows import letter_of
from solitaire_lab.classroom.reading import cells
from solitaire_lab.classroom.reading.cells import FEW, NAME, mentions, says
from solitaire_lab.classroom.reading.sheet import Sheet

MOST_COLUMNS = 1000


class Column:
    """The cells under one heading, in the rows that have a number."""

    def __init__(self, place: int, heading: str, values: list[str]) -> None:
        self.place, self.letter, self.heading, self.cells = place, letter_of(place), heading, values
        self.numbers = cells.numbers_in(values)
        self.middle = median(self.numbers or [0])
        self.variety = len({cell for cell in values if cell and "@" not in cell})
        self.is_full = 2 * len(self.numbers) > len(values)
        self.is_worded = 2 * sum(map(cells.is_words, values)) > sum(map(bool, values))
        self.is_detail = says(heading, cells.DETAIL, cells.REMARK, NAME)
        self.is_detail |= mentions(heading, cells.GUESS)
        self.is_run = {high - low for low, high in pairwise(sorted(self.numbers))} == {1}
        self.is_numbering = self.is_run and min(self.numbers) < 2  # no game ends with one pile

    def is_low(self, cards: int) -> bool:
        """Whether its numbers are too low for results, as ratings and minutes are."""
        # The share of games that end with at most n piles is up to about 1.5 n / cards.
        chance = min(1.5 * max(self.numbers) / cards, 1) ** len(self.numbers)
        return self.middle <= FEW or chance < 0.005

    def is_key(self) -> bool:
        """Whether it tells the rows apart without names, as times, IDs and a register do."""
        varied = 2 * self.variety > len(self.cells) + 1
        figures = self.numbers and not self.is_run and self.middle < 1000  # a summary has these too
        return varied and not self.is_worded and not figures

    def is_one_each(self) -> bool:
        """Whether it has a name or a time on every row, rather than lists of who had a result."""
        lists = len({"," in cell for cell in self.cells}) > 1
        return all(self.cells) and not lists and (self.is_worded or ":" in self.cells[0])

    def __str__(self) -> str:
        return self.letter + (f" (“{self.heading[:40]}”)" if self.heading else "")


def columns_of(sheet: Sheet) -> list[Column]:
    width, columns = max(len(row.cells) for row in [sheet.heading, *sheet.body]), []
    if width > MOST_COLUMNS:
        raise ValueError(f"the table is over the limit of {MOST_COLUMNS:,} columns")
    for place in range(width):
        heading = sheet.heading[place] if sheet.headed or not sheet.body[0].filled[1:] else ""
        before = {row[place - 1] for row in sheet.body} if sheet.typed else set()
        if len(before) == 1 < len(sheet.body):
            heading = heading or before.pop()  # as in rows such as "Deal 3 piles 19"
        columns.append(Column(place, heading, [row[place] for row in sheet.body]))
    return columns


def named(argument: str, wanted: object, columns: list[Column]) -> list[Column]:
    """The columns that an argument names: by heading, by number from 1, or by letter."""
    if isinstance(wanted, Iterable) and not isinstance(wanted, str):
        return list(dict.fromkeys(c for one in wanted for c in named(argument, one, columns)))
    text = str(wanted).strip().casefold()
    headed = [c for c in columns if isinstance(wanted, str) and c.heading.casefold() == text != ""]
    placed = [c for c in columns if text in (str(c.place + 1), c.letter.lower())]
    if not headed and not placed:
        allowed = f"a heading or a number from 1 to {len(columns)}, or a letter"
        raise ValueError(Message(Argument(argument), f" must be {allowed}, not {wanted!r:.80}"))
    return headed or placed


def names_for(counts: Column, columns: list[Column]) -> list[Column]:
    """The columns that name the students of a column of counts. A timestamp never does."""
    names = [c for c in columns if mentions(c.heading, NAME) and c is not counts]
    names = [c for c in names if c.is_worded] or [c for c in names if c.is_detail]
    if not names:
        names = [c for c in columns if c is not counts and _could_name(c, counts)]
        if any(c.heading for c in names):
            return [max(names, key=lambda c: c.variety)]
    left = [c for c in names if c.place < counts.place]
    # Of blocks side by side, the nearest.
    near = [c for c in left if not any(b.is_full for b in columns[c.place : left[-1].place])]
    return near or [c for c in names if c.heading] or names[:1]


def _could_name(column: Column, counts: Column) -> bool:
    rows = len(column.cells)
    varied = 2 * column.variety > rows + 1
    filled = 4 * column.cells.count("") < rows
    remarks = says(column.heading, cells.REMARK) or column.variety == 1 < rows - 1
    return column.is_worded and not remarks and (varied or (filled and column.place < counts.place))
