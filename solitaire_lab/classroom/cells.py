"""Typed or pasted text as rows of cells."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from solitaire_lab._tables import decoding

NUMBER = re.compile(r"'?([-+]?\d{1,30}(?:[.,]\d{0,30})?)(?: ?piles?)?", re.IGNORECASE)
LIST_NUMBER = re.compile(r"\d{1,3}([.)] ?| )(?=[^\W\d])(?!piles?\b)", re.IGNORECASE)
NAME_AND_NUMBER = re.compile(r"([^\W\d]\D{0,60} \d+)(?: |$)")


@dataclass(frozen=True)
class Row:
    number: int  # as an editor or a spreadsheet shows it
    cells: list[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def numbers(self) -> int:
        return sum(number_in(cell) is not None for cell in self.cells)


def number_in(cell: str) -> Decimal | None:
    found = NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).replace("−", "-"))
    return Decimal(found[1].replace(",", ".")) if found else None


def rows_of(data: str | bytes) -> list[Row]:
    """The rows that are not blank."""
    rows = _unnumbered(_rows(_text(data)))
    # Among other rows, "Table 3 Ana 12" is more likely one student than two.
    return [_parted(row, least=2 if len(rows) == 1 else 3) for row in rows]


def _text(data: str | bytes) -> str:
    return next(iter(decoding.texts(data).values()))


def _rows(text: str) -> list[Row]:
    if re.fullmatch(r"\[[\d\s,.-]*\]", text.strip()):
        text = text.replace("[", "").replace("]", "")
    lines = re.sub(r'"[^"]*"', "", text).split("\n")
    weights = {"\t": 2, ";": 1, "|": 1, ",": 1}  # names and titles hold commas, but seldom tabs
    delimiter = max(weights, key=lambda mark: weights[mark] * sum(mark in line for line in lines))
    if delimiter == "," and _has_decimal_commas(lines):
        delimiter = ";"
    try:
        table = list(
            csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        )
    except csv.Error:  # a stray quotation mark must not swallow the rows below it
        table = [line.split(delimiter) for line in text.split("\n")]
    rows = [Row(n, [" ".join(cell.split()) for cell in cells]) for n, cells in enumerate(table, 1)]
    return [row for row in rows if row.filled]


def _has_decimal_commas(lines: list[str]) -> bool:
    """Whether this is one column, in which 7,5 is a slip rather than two counts."""
    cells = [line.strip() for line in lines if "," in line]
    plain = sum(number_in(line.strip()) is not None and "," not in line for line in lines)
    if not all(re.fullmatch(r"\d+,\d+", cell) for cell in cells):
        return False
    return plain >= len(cells) or all(re.search(",0+$", cell) for cell in cells)


def _unnumbered(rows: list[Row]) -> list[Row]:
    """Without the numbers of a list such as "1. Ana 9", which would pass for counts."""
    found = [LIST_NUMBER.match(row[0]) if len(row.filled) == 1 else None for row in rows]
    numbers = [int(match[0].rstrip(".) ")) for match in found if match]
    counts_up = len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return [
        Row(row.number, [row[0][match.end() :], *row.cells[1:]])
        if match and (counts_up or match[1] != " " or numbers[0] == 1)
        else row
        for row, match in zip(rows, found, strict=True)
    ]


def _parted(row: Row, least: int) -> Row:
    """A row such as "Ana 9 Ben 12 Cy 24", with a cell for each student."""
    students = NAME_AND_NUMBER.findall(row[0]) if len(row.cells) == 1 else []
    whole = len(students) >= least and " ".join(students) == row[0]
    return Row(row.number, students) if whole else row
