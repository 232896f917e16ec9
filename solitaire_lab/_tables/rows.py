"""Delimited text as rows of cells."""

import csv
import io
import re
from dataclasses import dataclass

# A comma comes last, and a tab counts double: names and titles hold commas, but seldom tabs.
DELIMITERS = {"\t": 2, ";": 1, "|": 1, ",": 1}


@dataclass(frozen=True)
class Row:
    """A row that is not blank. Cells past its end are empty."""

    number: int  # as a spreadsheet shows it
    cells: list[str]
    line: int = 0  # as an editor shows it: a quoted cell may run over several

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if 0 <= column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]


def delimiter_of(text: str) -> str:
    """The delimiter that most lines have, outside quotes."""
    lines = re.sub(r'"[^"]*"', "", text).split("\n")
    return max(DELIMITERS, key=lambda mark: DELIMITERS[mark] * sum(mark in line for line in lines))


def rows_of(text: str, delimiter: str) -> list[Row]:
    """The rows of `text`, without blank ones and rules such as `|---|---|`."""
    try:
        rows = _rows(text, delimiter)
    except csv.Error:  # a stray quotation mark must not swallow the rows below it
        lines = enumerate(text.split("\n"), 1)
        rows = [Row(number, _cells(line, delimiter), number) for number, line in lines]
    return [row for row in rows if "".join(row.cells).strip("-–—_=+:| ")]


def _rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = [], 1
    for number, cells in enumerate(reader, 1):
        rows.append(Row(number, [" ".join(cell.split()) for cell in cells], line))
        line = reader.line_num + 1
    return rows


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return _rows(line or " ", delimiter)[0].cells
    except csv.Error:
        return [" ".join(cell.split()) for cell in line.split(delimiter)]


def letter_of(column: int) -> str:
    """A spreadsheet's name for the column at this place from 0: A to Z, then AA."""
    earlier, last = divmod(column, 26)
    return (letter_of(earlier - 1) if earlier else "") + chr(ord("A") + last)
