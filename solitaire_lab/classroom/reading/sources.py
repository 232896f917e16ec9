"""Whatever a teacher hands over, as a sheet."""

from collections import Counter
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._tables import decoding
from solitaire_lab.classroom.reading.cells import is_number
from solitaire_lab.classroom.reading.sheet import Sheet


def sheet_of(results: object, name: str | None = None) -> Sheet:
    """The cells of anything that `pool` takes. `name` picks a sheet of a workbook."""
    if isinstance(results, PathLike):
        results = decoding.contents(results)
    if isinstance(results, str) and results.lower().endswith((".csv", ".tsv", ".txt", ".xlsx")):
        raise ValueError(f"to read a file, pass pathlib.Path({results!r:.80}) rather than its name")
    if isinstance(results, str | bytes):
        return Sheet(_chosen(results, name))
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
