"""How a sheet is laid out: which row is its heading, and whether it is a list or a table."""

from collections.abc import Collection
from itertools import dropwhile, pairwise, takewhile
from statistics import median

from solitaire_lab._tables.rows import Row
from solitaire_lab.classroom.reading import cells
from solitaire_lab.classroom.reading.cells import FEW, is_number, is_words, numbers_in
from solitaire_lab.classroom.reading.typed import rows_in

LONGEST_TITLE = 5  # in rows that have a number


class Sheet:
    """The rows that are not blank. The body is those below the heading that have a number."""

    def __init__(self, text: str, certain: Collection[int] = ()) -> None:
        self.certain = certain  # the rows that a program gave as bare numbers
        self.rows, self.typed, self.marked = rows_in(text)
        self.blanks_above = {row.number: row.number - at for at, row in enumerate(self.rows, 1)}
        numeric = [row for row in self.rows if numbers_in(row.cells) and not names_columns(row)]
        numeric = list(dropwhile(is_setting, numeric)) or numeric
        self.heading = _heading(self.rows, numeric, self.typed)
        self.headed = _fits(self.heading, numeric, self.typed)  # else it is a title, or a lone word
        self.body = [row for row in numeric if row.number > self.heading.number]

    def is_list(self) -> bool:
        """Whether every number is a result, as in "12, 7, 30" or "Ana 12, Ben 7"."""
        rows = [row.filled for row in self.body]
        names = [name for row in rows for name, cell in pairwise(row) if is_number(cell)]
        numbered = any(is_number(row[0]) and any(map(is_words, row)) for row in rows)
        if all(map(is_words, names)) and not numbered:
            one_line = len(rows) == 1 and len(rows[0]) > 2
            return one_line or (self.typed and len(set(names)) == len(names))
        rows = [row[1:] if row[0].endswith(":") else row for row in rows]  # without captions
        if len(rows) == 1:
            words = [cell for cell in rows[0] if is_words(cell) and not cells.is_absence(cell)]
            return not is_words(rows[0][0]) and len(words) <= max(1, len(rows[0]) // 4)
        # A narrow block may well be deal numbers beside counts, or a tally.
        ragged = len({len(row.cells) for row in self.body}) > 1 or max(map(len, rows)) > 3
        records = sum(len(row) == 2 or not all(map(is_number, row)) for row in rows)
        impossible = sum(not 1 < number < 100 for row in rows for number in numbers_in(row))
        numbered = [row[0] for row in rows[:2]] == ["1", "2"]
        return ragged and 2 * records <= len(rows) and impossible < 2 and not numbered

    def rows_across(self) -> Collection[int]:
        """Those of a table laid across the page, in which a row is a tally or a numbering."""
        lines = {row.number: numbers_in(row.cells) for row in self.rows if is_number(row[2])}
        if self.headed or not 1 < len(lines) <= 3 or min(map(len, lines.values())) <= len(lines):
            return ()
        low = [_is_tally_or_numbering(line) for line in lines.values()]
        return lines if any(low) and not all(low) else ()


def _is_tally_or_numbering(line: list[float]) -> bool:
    return (median(line) <= FEW and max(line) <= 3 * FEW) or line == [*range(1, len(line) + 1)]


def is_setting(row: Row) -> bool:
    """Whether it starts as "Year 9" does."""
    return cells.is_label(row[0]) and is_number(row[1])


def names_columns(row: Row) -> bool:
    """Whether a row has a heading such as "Piles". In "Piles: 12" the word labels a number."""
    words = list(takewhile(lambda cell: not is_number(cell), row.cells))
    words = words[:-1] if len(words) < len(row.cells) else words
    return any(
        cells.says(word, cells.RESULT, cells.NAME) or cells.mentions(word, cells.PILES)
        for word in words
        if not word.endswith(":")
    )


def _is_worded(row: Row) -> bool:
    return all(is_words(cell) and not cells.is_absence(cell) for cell in row.filled)


def could_head(row: Row) -> bool:
    """Whether a row could head several columns, unlike a student with a note: "Dee, krank"."""
    capitalised = _is_worded(row) and not any(map(str.islower, row.cells))
    return len(row.filled) > 1 and (capitalised or names_columns(row))


def _fits(row: Row, numeric: list[Row], typed: bool) -> bool:
    """Whether a row has several cells, and columns below them."""
    narrow = typed or not any(one.cells[1:] for one in numeric)
    return len(row.filled) > 1 and (names_columns(row) or not narrow)


def _heading(rows: list[Row], numeric: list[Row], typed: bool) -> Row:
    """The last of the likeliest headings that have most of the numbers below them."""
    top = [row.number for row in numeric[: max(LONGEST_TITLE, len(numeric) // 2) + 1]] or [2]
    best, most = Row(0, []), (False, False, 0)
    for row in takewhile(lambda row: row.number < top[-1], rows):
        wide, named = could_head(row) and _fits(row, numeric[:9], typed), names_columns(row)
        if most[:2] == (True, True) and row.number in top:
            break  # the class has begun
        likeness = (wide, named, len(row.filled) if wide else 0)
        noted = row.filled[-1].islower() and not row.filled[0].islower()  # as "Ana, twelve" is
        possible = wide or named or (row.number < top[0] and _is_worded(row) and not noted)
        if possible and likeness >= most and row.cells != best.cells:
            best, most = row, likeness
    return best
