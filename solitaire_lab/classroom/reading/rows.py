"""Which rows belong to the class, and which are titles, settings or summaries."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from statistics import fmean, median
from unicodedata import normalize

from solitaire_lab.classroom.reading.entries import Entry
from solitaire_lab.classroom.reading.layout import NO_HEADING, Layout
from solitaire_lab.classroom.reading.words import (
    FEW,
    Role,
    is_absence,
    is_number,
    number_in,
    role,
    roles,
)

LONGEST_SUMMARY = 12  # in rows
PATTERN = 5  # it takes so many names to show a habit, such as alphabetical order
# A sign that a row is no student's weighs more the more seldom a student's row shows it.
COMMON, RARE, ODD, ENOUGH = 1, 2, 3, 4


def set_apart(entries: list[Entry], layout: Layout, objective: int, tally: bool) -> None:
    """Give an `aside` or a `doubt` to the entries that may be no results."""
    filled = [entry for entry in _below_headings(entries, layout) if not is_absence(entry.cell)]
    for before, entry in pairwise(filled):
        entry.after_gap = any(n not in layout.rows for n in range(before.row, entry.row))
    labelled = [at for at, entry in enumerate(filled) if entry.labelled]
    if not tally:
        for start in sorted({*labelled[:50], *range(len(filled))[-LONGEST_SUMMARY:]}):
            if not filled[start].summary:
                _summary(filled, start, objective)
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
    labels = {Role.SUMMARY, Role.SETTING}
    shapes = [(bool(e.name), bool(roles(e.name) & labels), e.figures, e.untidy) for e in entries]
    usual = Counter(shapes).most_common(1)[0][0]
    first, end = shapes.index(usual), len(shapes) - shapes[::-1].index(usual)
    within, apart = set(shapes[first:end]), False
    for at, entry in enumerate(entries):
        apart = entries[first].after_gap if at < first else at >= end and (apart or entry.after_gap)
        if shapes[at] not in within and (at >= end or not headed):
            sure = (apart or entry.summary) and shapes[at][:-1] != usual[:-1]  # not just untidy
            entry.aside = "is unlike the class" if sure else ""
            entry.doubt = "is unlike the other rows"
    top, *rest = entries[:100]
    if not headed and len(rest) > 2:
        names = [entry.name for entry in rest if not entry.doubt]
        alone = rest[0].after_gap and not any(entry.after_gap for entry in rest[1:])
        if alone or _oddities(top.name, names) or _breaks_order(names, [top.name, *names]):
            top.doubt = "may be a title"


def _summary(entries: list[Entry], start: int, objective: int) -> None:
    """The rows from `start` to the next gap, if the signs that they are no students add up."""
    first, rest = entries[start], entries[start + 1 : start + LONGEST_SUMMARY]
    rows = [first, *takewhile(lambda entry: not entry.after_gap, rest)]
    students = [e for e in entries[:start] if not e.labelled and not e.summary]
    above, names = _numbers(students), [entry.name for entry in students[-100:]]
    if len(above) < 2 or any(
        _sums_up(entry, above + _numbers(rows[:at])) and not _sums_up(entry, above)
        for at, entry in enumerate(rows)
    ):
        return  # a total that takes these rows in shows that they are of the class
    # Min and Max are also people's names, so the number has to agree.
    extremes = [("min", min(above)), ("max", max(above))]
    labels = [e.labelled or (e.name.casefold(), number_in(e.cell)) in extremes for e in rows]
    signs = [
        0 if label else sign
        for label, sign in zip(labels, _signs(rows, above, objective), strict=True)
    ]
    if odd := _oddities(first.name, names):
        signs[0] = max(signs[0], 0) + ODD * odd
    apart = first.after_gap and 2 * sum(entry.after_gap for entry in students) < start - 1
    added = [entry.name for entry in rows if not entry.labelled]
    astray = len(added) < 3 and _breaks_order(names, names + added)  # more may be a second group
    weight = sum(signs) + ODD * (apart + astray) + ENOUGH * labels[0] + RARE * any(labels)
    weight -= sum(not entry.labelled for entry in rest[len(rows) - 1 :])  # a summary comes last
    if weight >= ENOUGH and (apart or labels[0] or signs[0] > 0):
        for at, entry in enumerate(rows):
            entry.summary, entry.doubt = True, "may be a summary of the rows above it"
            if (labels[at] or signs[at] > 0) and any(labels[: at + 1]) and len(rows) > 1:
                entry.aside = "is a summary"


def _signs(rows: list[Entry], above: list[float], objective: int) -> Iterator[int]:
    """The weight of each row's number, as a figure worked out from the counts above."""
    games, winners = len(above), sum(count <= objective for count in above)
    figures = {
        RARE: [*{min(above), max(above)}, winners],
        COMMON: [games, int(fmean(above) + 0.5), *range(FEW + 1)],
        0: [games - winners, median(above), max(above) - min(above), *range(2 * FEW)],
    }
    for entry in rows:
        number = number_in(entry.cell)
        unmatched = -RARE if number is not None else 0  # a typo is no sign either way
        weight = next((weight for weight in figures if number in figures[weight]), unmatched)
        if weight > 0 and number is not None:
            figures[weight].remove(number)  # a summary gives each figure once
        yield ENOUGH if _sums_up(entry, above) else weight if games > 2 else min(weight, 0)


def _numbers(entries: list[Entry]) -> list[float]:
    return [number for entry in entries if (number := number_in(entry.cell)) is not None]


def _sums_up(entry: Entry, counts: list[float]) -> bool:
    """Whether it is their total, or their mean with its decimals."""
    number = number_in(entry.cell) or 0
    return number == sum(counts) or (
        not entry.cell.isdecimal() and abs(number - fmean(counts)) < 0.06
    )


def _oddities(name: str, others: list[str]) -> int:
    """In how many ways a name is written as no other is: "ABSENT", "Off sick today"."""

    def habits(name: str) -> list[bool]:
        words = name.split()
        # The small words of a name, such as "de los", are short.
        prose = not name.islower() and any(x.islower() and len(x) > 3 for x in words[1:])
        style = (
            [len(words) == 1, name.isupper() and len(name) > 3] if len(others) >= PATTERN else []
        )
        return [prose, prose and len(words) > 2, *style]

    by_habit = zip(*map(habits, [name, *others]), strict=True)
    return sum(own and not any(rest) for own, *rest in by_habit)


def _breaks_order(names: list[str], more: list[str]) -> bool:
    """Whether `names` are in alphabetical order, and hardly by chance, but `more` are not."""
    few, many = ([normalize("NFKD", name.casefold()) for name in some] for some in (names, more))
    return len(set(few)) >= PATTERN and few == sorted(few) and many != sorted(many)
