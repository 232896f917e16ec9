"""Whatever a teacher hands over, as rows of cells."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._tables import decoding
from solitaire_lab._tables.rows import Row, delimiter_of, rows_of
from solitaire_lab.classroom.reading.words import is_number, is_words

MOST_CELLS = 1_000_000

_LIST_NUMBER = re.compile(r"(?<!\S)\d{1,3}[.)] ?(?=[^\W\d])")  # as in "1. Ana 12"
_COLON = re.compile(r"(?<!\d) ?: ?|:(?!\d) ?| ?= ?| [-–—] | : ?")  # but not that of 10:15


@dataclass(frozen=True)
class Sheet:
    """The rows that are not blank."""

    rows: list[Row]
    typed: bool  # its lines were parted at spaces too
    certain: Collection[int] = ()  # the rows that a program gave as bare numbers


def sheet_of(results: object, name: str | None = None) -> Sheet:
    """The cells of anything that `pool` takes. `name` picks a sheet of a workbook."""
    if isinstance(results, PathLike):
        results = decoding.contents(results)
    if isinstance(results, str) and results.lower().endswith((".csv", ".tsv", ".txt", ".xlsx")):
        raise ValueError(f"to read a file, pass pathlib.Path({results!r:.80}) rather than its name")
    if isinstance(results, str | bytes):
        return _of_text(_chosen(results, name))
    if isinstance(results, pd.Series) and _has_labels(results):
        results = _with_labels(results)
    if isinstance(results, pd.DataFrame):
        labelled = any(results.index.names) or results.index.inferred_type == "string"
        headed = not isinstance(results.columns, pd.RangeIndex)
        return sheet_of(results.to_csv(index=labelled, header=headed, sep="\t"))
    if isinstance(results, Mapping):
        heading = [("Piles", "Games")] if isinstance(results, Counter) else []
        results = [*heading, *results.items()]
    if not isinstance(results, Iterable):
        raise TypeError(f"results must be text, a Path or a list of counts, not {results!r:.80}")
    lines = [_line(item) for item in results]
    counts = {number for number, line in enumerate(lines, 1) if is_number(line)}
    return replace(sheet_of("\n".join(lines)), certain=counts)


def _line(item: Any) -> str:
    if isinstance(item, tuple | list | np.ndarray):
        return "\t".join(map(_line, item))
    return "" if pd.api.types.is_scalar(item) and pd.isna(item) else str(item)


def _chosen(data: str | bytes, name: str | None) -> str:
    texts = decoding.texts(data)
    if not decoding.is_workbook(data) or (name is None and len(texts) == 1):
        return next(iter(texts.values()))
    if name not in texts:
        listed = ", ".join(f"“{sheet}”" for sheet in texts)
        raise ValueError(Message(f"the workbook has {listed}; choose one with ", Argument("sheet")))
    return texts[name]


def _has_labels(series: "pd.Series[Any]") -> bool:
    if series.index.equals(pd.RangeIndex(len(series))):
        return False
    counted = series.name in ("count", "proportion")  # as `value_counts` names its result
    return counted or any(series.index.names) or series.index.inferred_type == "string"


def _with_labels(series: "pd.Series[Any]") -> pd.DataFrame:
    table = series.rename("Value").reset_index()
    # A column called "count" that has lost some rows looks much the same, but starts at row 0.
    if series.index.name == "piles" or (series.name == "count" and 0 not in series.index):
        return table.set_axis([*table.columns[:-2], "Piles", "Games"], axis="columns")
    return table


def _of_text(text: str) -> Sheet:
    if re.fullmatch(r"\[[\d\s,.-]*\]", text.strip()):
        text = text.replace("[", "").replace("]", "")
    delimiter = delimiter_of(text)
    rows = rows_of(text, ";" if delimiter == "," and _has_decimal_commas(text) else delimiter)
    if len(rows) * max((len(row.cells) for row in rows), default=0) > MOST_CELLS:
        raise ValueError(f"the sheet is over the limit of {MOST_CELLS:,} cells")
    if not _is_typed(rows):
        return Sheet(rows, typed=False)
    parted = [Row(row.number, [p for cell in row.cells for p in parts(cell)]) for row in rows]
    return Sheet(parted, typed=True)


def _has_decimal_commas(text: str) -> bool:
    """Whether this is one column, in which 7,5 is a slip rather than two counts."""
    lines = [line.strip() for line in text.split("\n")]
    cells = [line for line in lines if "," in line]
    plain = sum(is_number(line) and "," not in line for line in lines)
    decimals = all(re.fullmatch(r"\d+,\d+", cell) for cell in cells)
    return decimals and (plain >= len(cells) or all(re.search(",0+$", cell) for cell in cells))


def _is_typed(rows: list[Row]) -> bool:
    """Whether most counts share a cell with a name, as in "Ana 9, 22" but not "Desk 1, 22"."""
    tabled = [parts(row[0]) for row in rows if row.filled[1:] and any(map(is_number, row.cells))]
    names = {first[0] for first in tabled if len(first) > 1 and is_number(first[-1])}
    digits = sum(bool(re.search(r"\d", "".join(row.cells))) for row in rows)
    named = sum(any(map(is_words, first)) for first in tabled) - len(names)
    headed = any(row.filled[1:] and not re.search(r"\d", row[0]) for row in rows) and named > 1
    return not headed and 2 * (len(tabled) - len(names)) < digits


def parts(cell: str) -> list[str]:
    """A typed line such as "1. José Luis 25" or "Table 2: 9, 12" as cells."""
    if len(cell) < 3 or is_number(cell):
        return [cell]
    if _LIST_NUMBER.match(cell):
        cell = _LIST_NUMBER.sub("", cell)
    *labels, rest = _COLON.split(cell)
    if len(labels) == 1 and is_words(labels[0]):
        return [f"{labels[0]}:", *parts(rest)]
    line = re.sub(r"^(\d+)\)", r"\1", " ".join([*labels, rest]))
    words = re.split(r"[,;]? (?!piles?\b|[^()]{0,40}\))", line)  # but not inside brackets
    last = [words.pop()] if re.search(r"\d", words[-1]) else []  # a count, even if mistyped
    runs = [list(run) if numbers else [" ".join(run)] for numbers, run in groupby(words, is_number)]
    return [part for run in runs for part in run] + last
