"""The sheet as it was read, in the shape that js/hosts/sheet_view.js draws."""

from typing import Any

from solitaire_lab._common.messages import shortened
from solitaire_lab._common.plurals import counted
from solitaire_lab._tables.rows import letter_of
from solitaire_lab.classroom.pooling.draft import Draft
from solitaire_lab.classroom.pooling.reading.counting import Reading

MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 300, 200, 30  # on show
QUOTED = 3  # results from each end of the class, in the question


def sheet_facts(draft: Draft) -> dict[str, Any]:
    rows, reading = draft.sheet.rows, draft.reading
    width = max(at + 1 for row in rows for at, cell in enumerate(row.cells) if cell)
    places = range(min(width, MOST_COLUMNS))
    shown = rows if len(rows) <= MOST_ROWS else [*rows[: MOST_ROWS - 50], *rows[-50:]]
    marks, ticks = (reading.marks, reading.ticks) if reading else ({}, {})
    uses = draft.uses()
    return {
        "letters": [letter_of(at) for at in places],
        "uses": [uses.get(letter_of(at), "") for at in places] if len(rows) > 1 else [],
        "cut": len(rows) > MOST_ROWS or width > MOST_COLUMNS,
        "question": _question(reading) if reading and not draft.is_settled else [],
        "digest": draft.digest,
        "rows": [
            {
                "number": row.number,
                "cells": [shortened(row[at], LONGEST_CELL) for at in places],
                "marks": [marks.get((row.number, at), "") for at in places],
                "ticked": ticks.get(row.number),
            }
            for row in shown
        ],
    }


def _question(reading: Reading) -> list[str]:
    """How many are counted, from which columns, and who is first and last."""
    games = sum(games for _, games in reading.counted)
    who = {e.name or (e.row.number if reading.counts else e.place) for e, _ in reading.counted}
    students = games if reading.tally else len(who)
    summary = counted(students, "student") + (f" with {games:,} games" if games > students else "")
    source = f", from column {' and '.join(map(str, reading.counts))}" if reading.counts else ""
    results = [
        f"{shortened(entry.name, LONGEST_CELL)} {entry.cell}{f' × {n}' if n > 1 else ''}".strip()
        for entry, n in reading.counted
    ]
    first, last = results[:QUOTED], results[QUOTED:][-QUOTED:]
    ends = (
        [f"First: {', '.join(first)}", f"Last: {', '.join(last)}"] if last else [", ".join(first)]
    )
    return [f"Count {summary}{source}?", *ends] if games else []
