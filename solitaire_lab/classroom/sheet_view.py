"""The pooling form's own widgets: the sheet as it was read, and a button to upload one."""

from pathlib import Path

import anywidget
import traitlets

from solitaire_lab._common.messages import shortened
from solitaire_lab._tables.decoding import MOST_BYTES
from solitaire_lab._tables.rows import Row, letter_of
from solitaire_lab.classroom.reading.cells import is_number
from solitaire_lab.classroom.reading.counting import Marks

MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 300, 60, 30  # on show


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class Upload(anywidget.AnyWidget):
    """Sends a message whose buffer is the file, or enough of it to be refused."""

    _esm = _source("upload.js")
    most_bytes = traitlets.Int(MOST_BYTES).tag(sync=True)


class SheetView(anywidget.AnyWidget):
    """Sends {"uses": one for each column}, or {"row": its number, "counted": true or false}."""

    _esm = _source("sheet_view.js")
    _css = _source("sheet_view.css")
    sheet = traitlets.Dict().tag(sync=True)

    def show(self, rows: list[Row], marks: Marks, uses: dict[int, str]) -> None:
        """`uses` says which columns are the "counts", a "tally", or still "unsure"."""
        if not rows:
            self.sheet = {}
            return
        width = max(at + 1 for row in rows for at, cell in enumerate(row.cells) if cell)
        places = range(min(width, MOST_COLUMNS))
        counted = {row for (row, _), mark in marks.items() if mark != "problem"}
        marked = {row for row, _ in marks}
        cut = len(rows) > MOST_ROWS or width > MOST_COLUMNS
        self.sheet = {
            "letters": [letter_of(at) for at in places],
            "uses": [uses.get(at, "") for at in places] if len(rows) > 1 else [],
            "more": "All is read, but only the start is shown." if cut else "",
            "rows": [
                {
                    "number": row.number,
                    "cells": [shortened(row[at], LONGEST_CELL) for at in places],
                    "marks": [marks.get((row.number, at), "") for at in places],
                    "checked": row.number in counted,
                    "choosable": row.number in marked or any(map(is_number, row.cells)),
                }
                for row in rows[:MOST_ROWS]
            ],
        }
