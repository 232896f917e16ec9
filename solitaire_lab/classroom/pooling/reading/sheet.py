"""How a sheet is laid out: which row is its heading, and whether it is a list or a table."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise, takewhile, zip_longest
from statistics import median_high, median_low

from solitaire_lab._tables.rows import Row
from solitaire_lab.classroom.pooling.reading import cells
from solitaire_lab.classroom.pooling.reading.cells import is_number, is_words, numbers_in
from solitaire_lab.classroom.pooling.reading.labels import is_label
from solitaire_lab.classroom.pooling.reading.typed import rows_in

LONGEST_TITLE = 10  # in rows that have a number
FEW = 4  # a game seldom ends with so few piles, but a tally often has so few games


class Sheet:
    """The rows that are not blank. The body is those below the heading that have a number."""

    def __init__(self, text: str, certain: Collection[int] = ()) -> None:
        self.certain = certain  # the rows that a program gave as bare numbers
        self.rows, self.typed = rows_in(text)
        self._spaced = bool(re.search(r"\d[,;]? +\d", text))  # as no spreadsheet parts its cells
        numeric = [row for row in self.rows if numbers_in(row.cells) and not names_columns(row)]
        self.heading = self._heading(numeric)
        self.body = [row for row in numeric if row.number > self.heading.number]

    def _heading(self, numeric: list[Row]) -> Row:
        """A row of words over the numbers: one that names a column, or else the widest."""
        top, headings = numeric[:LONGEST_TITLE], []
        for row in takewhile(lambda row: not top or row.number < top[-1].number, self.rows):
            below = [one for one in top if one.number > row.number]
            places = [at for at, cell in enumerate(row.cells) if cell]
            over_numbers = any(is_number(one[at]) for one in below for at in places)
            # Among the numbers, or in small letters, a lone word is more likely a slip.
            slip = len(places) == 1 and (below != top or row.filled[0].islower())
            if (over_numbers or not top) and (names_columns(row) or (could_head(row) and not slip)):
                headings.append(row)
        return max(headings, key=lambda r: (names_columns(r), len(r.filled)), default=Row(0, []))

    def is_bare(self) -> bool:
        """Whether it is numbers alone, with no blank row or cell among them."""
        gap = any(below.number > row.number + 1 for row, below in pairwise(self.rows))
        lines = ("\t".join(row.cells).strip() for row in self.rows)
        return not gap and all(is_number(cell) for line in lines for cell in line.split("\t"))

    def is_list(self) -> bool:
        """Whether every number is a result, as in "12, 7, 30" or "Ana 12, Ben 7"."""
        title = self.heading[0]
        if self.heading.filled[1:] or cells.mentions_guess(title) or cells.says(title, cells.DEAL):
            return False
        rows = [row.filled for row in self.body if not is_label(row[0])] or [[""]]
        names = [name for row in rows for name, cell in pairwise(row) if is_number(cell)]
        numbered = any(is_number(row[0]) and any(map(is_words, row)) for row in rows)
        if all(map(is_words, names)) and not numbered:
            one_line = len(rows) == 1 and len(rows[0]) > 2
            return one_line or (self.typed and len(set(names)) == len(names))
        rows = [row[1:] if row[0].endswith(":") else row for row in rows]  # without captions
        if len(rows) == 1:
            return not is_words(rows[0][0])
        # A narrow block may well be deal numbers beside counts, or a tally.
        wide = max(map(len, rows)) > (2 if self._spaced else 3)
        ragged = len({len(row.cells) for row in self.body}) > 1
        records = sum(len(row) == 2 or not all(map(is_number, row)) for row in rows)
        lines = map(numbers_in, [*rows, *zip_longest(*rows, fillvalue="")])
        odd = any(_unlike_counts(line) for line in lines if line[1:])
        return (wide or ragged) and 2 * records <= len(rows) and not odd


def _unlike_counts(numbers: list[float]) -> bool:
    return is_numbering(numbers) or median_high(numbers) <= FEW or median_low(numbers) >= 100


def is_numbering(numbers: Sequence[float]) -> bool:
    """Whether they count up from 0 or 1, in any order. No game ends with one pile."""
    steps = {high - low for low, high in pairwise(sorted(numbers))}
    return steps == {1} and min(numbers) < 2


def names_columns(row: Row) -> bool:
    """Whether a row has a heading such as "Piles". In "Piles: 12" the word labels a number."""
    words = list(takewhile(lambda cell: not is_number(cell), row.cells))
    if len(words) < len(row.cells) and not is_numbering(numbers_in(row.cells)):
        words = words[:-1]
    return any(
        cells.says(word, cells.NAME) or cells.says(word, cells.PILES)
        for word in words
        if not word.endswith(":")
    )


def could_head(row: Row) -> bool:
    """Whether a row is all words, and unlike a student with a note: "Dee, twelve"."""
    noted = row.filled[-1].islower() and not row.filled[0].islower()
    worded = all(is_words(cell) and not cells.is_absence(cell) for cell in row.filled)
    return worded and (not noted or len(row.filled) > 2)
