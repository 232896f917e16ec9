"""The sheet as it was read, in the shape that sheet_view.js draws."""

from typing import Any

from solitaire_lab._common.messages import shortened
from solitaire_lab._tables.rows import letter_of
from solitaire_lab.classroom.pooling.draft import Draft
from solitaire_lab.classroom.pooling.reading.counting import Reading

MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 300, 200, 30  # on show


def sheet_facts(draft: Draft) -> dict[str, Any]:
    rows, reading = draft.sheet.rows, draft.reading
    width = max(at + 1 for row in rows for at, cell in enumerate(row.cells) if cell)
    places = range(min(width, MOST_COLUMNS))
    shown = rows if len(rows) <= MOST_ROWS else [*rows[: MOST_ROWS - 50], *rows[-50:]]
    marks = reading.marks if reading else {}
    counted = {row for (row, _), mark in marks.items() if mark != "problem"}
    uses = draft.uses()
    return {
        "letters": [letter_of(at) for at in places],
        "uses": [uses.get(letter_of(at), "") for at in places] if len(rows) > 1 else [],
        "cut": len(rows) > MOST_ROWS or width > MOST_COLUMNS,
        "proposal": _proposal(draft, reading, {row.number for row in shown}) if reading else None,
        "rows": [
            {
                "number": row.number,
                "cells": [shortened(row[at], LONGEST_CELL) for at in places],
                "marks": [marks.get((row.number, at), "") for at in places],
                "checked": row.number in counted,
                "countable": reading is not None and row.number in reading.countable,
            }
            for row in shown
        ],
    }


def _proposal(draft: Draft, reading: Reading, shown: set[int]) -> dict[str, Any] | None:
    ends = {reading.first, reading.last}
    offered = (shown & reading.countable) | ends
    students = {e.row.number: e.name or e.cell for e in reversed(reading.entries)}
    if not (draft.is_sheet and students.keys() & offered):
        return None
    return {
        "columns": [str(column) for column in reading.counts],
        "students": [
            [n, shortened(students[n], LONGEST_CELL)] for n in sorted(offered & {*students})
        ],
        "first": reading.first,
        "last": reading.last,
        "agreed": draft.agreed,
    }
