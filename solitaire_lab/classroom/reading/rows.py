"""Which rows belong to the class, and which are titles, settings or summaries."""

import math
import re
from collections import Counter
from itertools import pairwise, takewhile
from statistics import fmean, median

from solitaire_lab.classroom.reading.entries import Entry
from solitaire_lab.classroom.reading.layout import NO_HEADING, Layout
from solitaire_lab.classroom.reading.words import (
    Role,
    is_absence,
    is_number,
    number_in,
    role,
    roles,
)

LONGEST_SUMMARY = 12  # in rows


def set_apart(entries: list[Entry], layout: Layout, objective: int, tally: bool) -> None:
    """Give an `aside` or a `doubt` to the entries that may be no results."""
    below = _below_headings(entries, layout)
    filled = [entry for entry in below if not is_absence(entry.cell)]
    for before, entry in pairwise(filled):
        entry.after_gap = any(n not in layout.rows for n in range(before.row, entry.row))
    labelled = [at for at, entry in enumerate(filled) if entry.labelled]
    if not tally:
        for start in sorted({*labelled[:50], *range(len(filled))[-LONGEST_SUMMARY:]}):
            if not filled[start].summary:
                _summary(filled, start, len(below) - len(filled), objective)
        if rest := [entry for entry in filled if not entry.labelled and not entry.aside]:
            _unlike(rest, headed=layout.heading is not NO_HEADING)
    for at in labelled:
        filled[at].aside = "is a summary or a setting"


def _below_headings(entries: list[Entry], layout: Layout) -> list[Entry]:
    """The entries that are left when titles and headings are set aside."""
    heading, headed = layout.heading, layout.heading is not NO_HEADING
    top = heading.number + 1 if headed or not layout.body else layout.body[0].number
    guessed = headed and not any(map(role, heading.cells))  # so it could be a student's typo
    below, other = [], 0
    for entry in entries:
        typo = not headed and re.fullmatch(r"(?=.*\d).{1,4}", entry.cell)  # such as "l4"
        if entry.row < top and guessed and is_number(entry.cell) and not entry.labelled:
            entry.doubt = f"is above row {heading.number}, which is taken as the heading"
        elif entry.row < top and not typo:
            entry.aside = "is taken as a heading"
        elif layout.heads_again(layout.rows[entry.row]):
            entry.aside = "is taken as a heading"
            same = entry.cell == heading[entry.column] or role(entry.cell) is Role.PILES
            other = 0 if same else entry.row
        else:
            if other:
                entry.doubt = f"is below row {other}, which may head another table"
            below.append(entry)
    return below


def _unlike(entries: list[Entry], headed: bool) -> None:
    """Rows at either end of the block whose shape is not found within it."""
    shapes = [(bool(entry.name), _is_remark(entry.name), entry.figures) for entry in entries]
    usual = Counter(shapes).most_common(1)[0][0]
    first, end = shapes.index(usual), len(shapes) - shapes[::-1].index(usual)
    within, apart = set(shapes[first:end]), False
    for at, entry in enumerate(entries):
        apart = entries[first].after_gap if at < first else at >= end and (apart or entry.after_gap)
        if shapes[at] not in within and (at >= end or not headed):
            entry.aside = "is unlike the class" if apart or entry.summary else ""
            entry.doubt = "is unlike the other rows"
    gaps = [at for at, entry in enumerate(entries) if entry.after_gap]
    if not headed and gaps == [1] and len(entries) > 3:
        entries[0].doubt = "may be a title"


def _is_remark(name: str) -> bool:
    """Whether it reads like "Average for today" or "We played on March", rather than a name."""
    # The small words of a name, such as "de los", are short.
    prose = not name.islower() and any(x.islower() and len(x) > 4 for x in name.split()[1:-1])
    return prose or bool(roles(name) & {Role.SUMMARY, Role.SETTING})


def _summary(entries: list[Entry], start: int, absent: int, objective: int) -> None:
    """The rows from `start` to the next gap, if their numbers are worked out from those above."""
    first, rest = entries[start], entries[start + 1 : start + LONGEST_SUMMARY]
    rows = [first, *takewhile(lambda entry: not entry.after_gap, rest)]
    counts = (number_in(e.cell) for e in entries[:start] if not e.labelled and not e.aside)
    above = [count for count in counts if count is not None]
    if len(above) < 2:
        return
    signs = _signs(rows, above, absent, objective)
    labels = [entry.labelled or _is_extreme(entry, above) for entry in rows]
    apart = first.after_gap and 2 * sum(entry.after_gap for entry in entries[:start]) < start - 1
    opened = apart or labels[0] or number_in(first.cell) == sum(above)
    # A student's count is often the least so far, say, so without a gap it takes two signs.
    twice = signs[0] == 1 and 1 in signs[1:] and 2 * sum(signs) > len(rows) + sum(labels)
    followed = len(rest) >= len(rows) and not labels[0]  # by more rows, as summaries seldom are
    if (opened and 2 * sum(signs) >= len(rows) + (1 if followed else 0)) or (
        twice and len(above) > 2
    ):
        for at, entry in enumerate(rows):
            entry.summary, entry.doubt = True, "may be a summary of the rows above it"
            if signs[at] and any(labels[: at + 1]) and sum(signs) >= 2:
                entry.aside = "is a summary"


def _is_extreme(entry: Entry, above: list[float]) -> bool:
    """Min and Max are also people's names, so the number has to agree."""
    extremes = {"min": min(above), "max": max(above)}
    return (entry.name.casefold(), number_in(entry.cell)) in extremes.items()


def _signs(rows: list[Entry], above: list[float], absent: int, objective: int) -> list[float]:
    """How much each row looks like a summary: 1 if a student's count seldom would, or 1/2, or 0."""
    games, winners, mean = len(above), sum(number <= objective for number in above), fmean(above)
    rare = [*{min(above), max(above)}, sum(above), winners, absent]
    common = {games, games + absent, games - winners, median(above), int(mean), math.ceil(mean)}
    signs: list[float] = []
    for entry in rows:
        number = number_in(entry.cell)
        if entry.labelled or (number and not entry.cell.isdecimal() and abs(number - mean) < 0.1):
            signs.append(1)
        elif number in rare:
            rare.remove(number)
            signs.append(1)
        else:
            signs.append(0.5 if number in common else 0)
    return signs
