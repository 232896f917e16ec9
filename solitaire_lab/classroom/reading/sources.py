"""Whatever a teacher hands over, as a sheet."""

from collections import Counter
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._tables import decoding
from solitaire_lab.classroom.reading.cells import FEW, is_number
from solitaire_lab.classroom.reading.sheet import Sheet


def sheet_of(results: object, name: str | None = None) -> Sheet:
    """The cells of anything that `pool` takes. `name` picks a sheet of a workbook."""
    if isinstance(results, PathLike):
        results = decoding.contents(results)
    if isinstance(results, str) and results.lower().endswith((".csv", ".tsv", ".txt", ".xlsx")):
        raise ValueError(f"to read a file, pass pathlib.Path({results!r:.80}) rather than its name")
    if isinstance(results, str | bytes):
        return Sheet(_chosen(results, name))
    if isinstance(results, pd.DataFrame) and list(results.columns) == ["count"]:
        results = results["count"] if _has_labels(results["count"]) else results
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
    return Sheet(_chosen("\n".join(lines), None), certain=counts)


def _line(item: Any) -> str:
    if isinstance(item, tuple | list | np.ndarray):
        return "\t".join(map(_line, item))
    return "" if pd.api.types.is_scalar(item) and pd.isna(item) else str(item)


def _chosen(data: str | bytes, name: str | None) -> str:
    texts = decoding.texts(data)
    if not decoding.is_workbook(data) or (name is None and len(texts) == 1):
        return next(iter(texts.values()))
    if name is None or name not in list(texts):
        listed = ", ".join(f"“{sheet}”" for sheet in texts)
        raise ValueError(Message(f"the workbook has {listed}; choose one with ", Argument("sheet")))
    return texts[name]


def _has_labels(series: "pd.Series[Any]") -> bool:
    """Whether its index says more than which rows are left of a longer column."""
    if series.index.equals(pd.RangeIndex(len(series))):
        return False
    counted = series.name in ("count", "proportion") and not isinstance(series.index, pd.RangeIndex)
    named = any(series.index.names) or series.index.inferred_type == "string"
    return counted or named or _are_few(series)


def _with_labels(series: "pd.Series[Any]") -> pd.DataFrame:
    table = series.rename("Value").reset_index()
    # `value_counts` calls its result "count", but a column of results may be called that too.
    like_a_tally = any(series.index.names) or _are_few(series) or series.is_monotonic_decreasing
    counted = series.name == "count" and like_a_tally and 0 not in series.index
    if counted or series.index.name == "piles":
        return table.set_axis([*table.columns[:-2], "Piles", "Games"], axis="columns")
    return table


def _are_few(series: "pd.Series[Any]") -> bool:
    return bool(pd.to_numeric(series, errors="coerce").median() <= FEW)
