"""Text as rows of cells, also where a space or a colon parts a name from its count."""

import re
from itertools import groupby

from solitaire_lab._tables.rows import Row, delimiter_of, rows_of
from solitaire_lab.classroom.pooling.reading.cells import is_number, is_words, numbers_in

MOST_CELLS = 1_000_000

_LIST_MARK = re.compile(r"(?<!\S)(\d{1,3}[.)]|[-–•*] ) ?(?=[^\W\d])")  # as in "1. Ana 12"
# The end of "12, 25 and 7", but not of a title such as "Periods 2, 3 and 5".
_LAST_ITEM = re.compile(r"(?m)((?:\A\D+: |^)[\d, ]*\d, \d\d?),? (?:and|&|et|y|и) (?=\d+\.?\s*\Z)")
# A colon or the like, but not that of 10:15.
_COLON = re.compile(r"(?<!\d) ?: ?|:(?!\d) ?| ?= ?| [-–—] | : ?|： ?|(?<=[^\W\d])-(?=\d+$)")


def rows_in(text: str) -> tuple[list[Row], bool]:
    """The rows that are not blank, and whether they were typed."""
    text = re.sub(r"\A\[([\d\s,.-]*)\]\s*\Z", r"\1", text.lstrip(" "))
    text = _LAST_ITEM.sub(r"\1, ", text)
    rows = rows_of(text, ";" if _has_decimal_commas(text) else delimiter_of(text))
    if len(rows) * max((len(row.cells) for row in rows), default=0) > MOST_CELLS:
        raise ValueError(f"the sheet is over the limit of {MOST_CELLS:,} cells")
    typed = _is_typed(rows)
    for row in rows:
        if typed or re.fullmatch(r"\D+\d*: \d+", row[0]):
            row.cells[:] = [part for cell in row.cells for part in parts(cell)]
    return rows, typed


def _has_decimal_commas(text: str) -> bool:
    """Whether this is one column, in which 7,5 is a slip rather than two counts."""
    lines = [line.strip() for line in text.split("\n")]
    commas = [line for line in lines if "," in line]
    plain = numbers_in(line for line in lines if "," not in line)
    decimal = r"\d+,\d+" if len(plain) >= len(commas) else r"\d+,0+"
    return bool(commas) and all(re.fullmatch(decimal, line) for line in commas)


def _is_typed(rows: list[Row]) -> bool:
    """Whether most counts share a cell with a name, as in "Ana 9, 22" but not "Desk 1, 22"."""
    # The "1." before a name is no count.
    tabled = [r for r in rows if r.filled[1:] and numbers_in(x for x in r.cells if x[-1:] != ".")]
    firsts = [parts(row[0]) for row in tabled]
    names = {first[0] for first in firsts if len(first) > 1 and is_number(first[-1])}
    own_names = len(names) if len(names) > 1 or len(rows) == 1 else 0
    width = len(tabled[0].cells) if tabled else 0  # a heading such as "Game 1" is as wide
    others = [row for row in rows if len(row.cells) != width and not numbers_in(row.cells[1:])]
    typed = own_names + sum(bool(re.search(r"\d", "".join(row.cells))) for row in others)
    return typed > len(tabled) - own_names


def parts(cell: str) -> list[str]:
    """A typed line such as "1. José Luis 25" or "Table 2: 9, 12" as cells."""
    if len(cell) < 3 or is_number(cell) or re.search(r"\d{4}.*\d:\d\d", cell[:40]):
        return [cell]
    cell = re.sub(r"^(\D+\d+):(?=\d+$)", r"\1: ", cell)  # "Student 1:20" is no time
    *labels, rest = _COLON.split(_LIST_MARK.sub("", cell) if _LIST_MARK.match(cell) else cell)
    if len(labels) == 1 and is_words(labels[0]):
        return [f"{labels[0]}:", *parts(rest)]
    line = re.sub(r"^(\d+)\)", r"\1", " ".join([*labels, rest]))
    words = re.split(
        r"[,;]? (?!(?:piles?|montones|tas)\b|[^()]{0,40}\))", line
    )  # but not inside brackets
    last = [words.pop()] if re.search(r"\d", words[-1]) else []  # a count, even if mistyped
    runs = [list(run) if numbers else [" ".join(run)] for numbers, run in groupby(words, is_number)]
    return [part for run in runs for part in run] + last
