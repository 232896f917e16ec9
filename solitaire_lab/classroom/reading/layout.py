"""How a sheet is laid out: where its heading row is, and whether it is a list or a table."""

import re
from collections.abc import Iterable

from solitaire_lab._tables.rows import Row
from solitaire_lab.classroom.reading.words import (
    Role,
    is_absence,
    is_number,
    is_words,
    number_in,
    role,
)

NO_HEADING = Row(0, [])


class Layout:
    """A sheet's rows by number, its heading, and its body: the rows below that have a number."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = {row.number: row for row in rows}
        self.heading = heading_of(rows)
        below = [row for row in rows if row.number > self.heading.number]
        self.body = [row for row in below if any(map(is_number, row.cells))]

    def heads_again(self, row: Row) -> bool:
        """Whether a row below the heading is a heading too."""
        if row.cells == self.heading.cells or any(map(is_number, row.cells)):
            return row.cells == self.heading.cells
        within = any(first.number < row.number for first in self.body[:1])
        opens = within and row.number - 1 not in self.rows
        return _names_the_piles(row) or (opens and _could_head(row))


def heading_of(rows: list[Row]) -> Row:
    """The row of words that stands over the block of results."""
    numeric = [row for row in rows if any(map(is_number, row.cells))]
    found, narrow = NO_HEADING, 2 * sum(len(row.filled) == 1 for row in numeric) >= len(numeric)
    for before, row in zip([NO_HEADING, *rows], rows, strict=False):
        if numeric and row.number >= numeric[-1].number:
            break
        if _names_the_piles(row) and (narrow or len(row.filled) > 1):
            return row
        # A student without a count looks much the same, but has many others above.
        above = sum(one.number < row.number for one in numeric[:9])
        on_top = above <= min(len(numeric) - above, 5)
        opens = row.number > before.number + 1 or len(row.filled) > len(before.filled)
        better = found is NO_HEADING or not above or (opens and not _names_the_students(found))
        if _could_head(row) and (on_top or _names_the_students(row)) and better:
            found = row
    return found


def _names_the_piles(row: Row) -> bool:
    """Whether a row has a heading such as "Piles", and not as the label of a number."""
    if len(row.filled) == 1:
        return role(row.filled[0]) in (Role.PILES, Role.RESULT)
    return any(role(x) is Role.PILES and not is_number(row[i + 1]) for i, x in enumerate(row.cells))


def _names_the_students(row: Row) -> bool:
    return Role.NAME in map(role, row.cells)


def _could_head(row: Row) -> bool:
    """Whether a row could be headings, rather than a result, an absence or a typo."""
    if len(row.filled) < 2 or any(map(is_absence, row.filled)):
        return False
    if any(map(is_number, row.cells)):  # those of games, as in "Name, 1, 2, 3"
        return role(row[0]) is Role.NAME and is_numbering(row.cells, 2)
    typos = [cell for cell in row.cells if re.search(r"\d", cell) and not is_words(cell)]
    return not typos or _names_the_students(row)


def is_list(rows: list[Row], typed: bool) -> bool:
    """Whether every number in these rows is a result."""
    return _is_named_list([row.filled for row in rows], typed) or _is_bare_list(rows)


def _is_named_list(rows: list[list[str]], typed: bool) -> bool:
    """As "Ana 12, Ben 7" is. One pair to a row is a table, even under "Year 9 Set 2"."""
    pairs = [[row[at - 1] for at, cell in enumerate(row) if is_number(cell)] for row in rows]
    names = [name for row in pairs for name in row]
    titled = len(pairs) > 2 and len(pairs[0]) == 2
    several = any(len(row) > 1 for row in (pairs[1:] if titled else pairs))
    own = len(rows) == 1 or (typed and len(set(names)) == len(names))
    return several and own and all(map(is_words, names + [row[0] for row in rows]))


def _is_bare_list(rows: list[Row]) -> bool:
    """As "12, 7, 30" is, perhaps after a caption such as "Piles:"."""
    cells = [row.filled for row in rows]
    if len({re.sub(r"\d", "", row[0]) for row in cells if row[0].endswith(":")}) == 1:
        cells = [row[1:] if row[0].endswith(":") else row for row in cells]
    if len(cells) == 1:
        return not is_words(cells[0][0])
    named = 2 * sum(not all(map(is_number, row)) for row in cells) > len(cells)
    numbered = is_numbering(cells[0], 3) or is_numbering((row[0] for row in cells), 2)
    strangers = sum(not 0 < (number_in(x) or 0) < 100 for row in cells for x in row if row[1:])
    # A narrow block of numbers may well be deal numbers beside counts, or a tally.
    paired = 2 * sum(len(row) == 2 for row in cells) > len(cells)
    block = 1 < max(map(len, cells)) <= 3 and len({len(row.cells) for row in rows}) == 1
    return not (named or numbered or strangers > 1 or paired or block)


def is_numbering(cells: Iterable[str], least: int) -> bool:
    """Whether the numbers are 1 to n, or 0 to n, in any order. No game ends with one pile."""
    numbers = sorted(number for number in map(number_in, cells) if number is not None)
    runs = [list(range(start, start + len(numbers))) for start in (0, 1)]
    return len(numbers) >= least and numbers in runs
