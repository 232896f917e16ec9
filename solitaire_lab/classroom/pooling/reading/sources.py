"""Whatever a teacher hands over, as a sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._tables import decoding
from solitaire_lab.classroom.pooling.reading.cells import is_number
from solitaire_lab.classroom.pooling.reading.sheet import FEW, Sheet

_FILES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


def sheet_of(results: object, name: str | None = None, encoding: str | None = None) -> Sheet:
    """The cells of text, a file's bytes or a collection. `name` picks a sheet of a workbook."""
    if isinstance(results, str) and results[-5:].lower().endswith(_FILES):
        raise ValueError(f"to read a file, pass pathlib.Path({results!r:.80}) rather than its name")
    if isinstance(results, str | bytes):
        return _chosen(decoding.texts(results, encoding), name)
    if not isinstance(results, Iterable):
        raise TypeError(f"results must be text, a Path or a list of counts, not {results!r:.80}")
    text, size = [], 0
    for piece in chain.from_iterable(chain(_cells(row), "\n") for row in _rows(results)):
        decoding.check_size(size := size + len(piece))
        text.append(piece)
    lines = "".join(text).split("\n")
    counts = {number for number, line in enumerate(lines, 1) if is_number(line)}
    return Sheet("\n".join(lines), certain=counts)


def _chosen(texts: dict[str, str], name: str | None) -> Sheet:
    if name in list(texts) or "" in texts:
        return Sheet(texts.get(name or "", texts.get("", "")))
    sheets = [sheet for sheet in map(Sheet, texts.values()) if sheet.body or len(texts) == 1]
    if name is not None or len(sheets) != 1:
        listed = ", ".join(f"“{sheet}”" for sheet in texts)
        raise ValueError(Message(f"the workbook has {listed}; choose one with ", Argument("sheet")))
    return sheets[0]


def _rows(results: Iterable[Any]) -> Iterable[Any]:
    if isinstance(results, pd.DataFrame | pd.Series):
        decoding.check_size(results.size)
    if isinstance(results, pd.DataFrame) and list(results.columns) == ["count"]:
        results = results["count"]
    if isinstance(results, pd.Series):
        results = _with_index(results)
    if isinstance(results, pd.DataFrame):
        labelled = any(results.index.names) or results.index.inferred_type == "string"
        heading = [*(results.index.names if labelled else ()), *results.columns]
        headings = [] if isinstance(results.columns, pd.RangeIndex) else [heading]
        return chain(headings, results.itertuples(index=labelled, name=None))
    if isinstance(results, Mapping):
        return chain([("Piles", "Games")] if isinstance(results, Counter) else [], results.items())
    return results


def _cells(row: Any) -> Iterator[str]:
    """A piece at a time, so that a huge row is refused before it is written out."""
    if isinstance(row, tuple | list | np.ndarray):
        for at, cell in enumerate(row):
            yield from chain("\t" if at else "", _cells(cell))
    elif not (pd.api.types.is_scalar(row) and pd.isna(row)):
        yield str(row)


def _with_index(series: "pd.Series[Any]") -> "pd.Series[Any] | pd.DataFrame":
    """A table of its index and its values, unless the index only numbers the rows."""
    index, table = series.index, series.rename("Value").reset_index()
    if index.equals(pd.RangeIndex(len(series))):
        return series
    # `value_counts` calls its result "count", but a column of results may be called that too.
    telling = any(index.names) or pd.to_numeric(series, errors="coerce").median() <= FEW
    counted = series.name == "count" and (telling or series.is_monotonic_decreasing)
    if index.name == "piles" or (counted and 0 not in index):
        return table.set_axis([*table.columns[:-2], "Piles", "Games"], axis="columns")
    unclear = series.name == "count" and not isinstance(index, pd.RangeIndex)
    return table if telling or unclear or index.inferred_type == "string" else series
