"""Which rows belong to the class, and which are titles, headings or summaries."""

from collections.abc import Iterator
from itertools import groupby
from statistics import fmean, median, quantiles

from solitaire_lab.classroom.reading.cells import FEW, is_absence, number_in, numbers_in, plain
from solitaire_lab.classroom.reading.entries import Entry
from solitaire_lab.classroom.reading.sheet import LONGEST_TITLE, Sheet, could_head, names_columns

LONGEST_SUMMARY, LARGEST_CLASS = 12, 300  # in rows
PATTERN = 5  # it takes so many names to show a habit, such as alphabetical order
POSSIBLE = range(2, 53)  # with one pack
SUMMARY = "is a summary or a setting"
# Each point roughly doubles the odds that rows are a summary rather than students.
UNMATCHED, COMMON, RARE, ODD, DOUBTFUL, BEGUN, SURE = -4, 1, 3, 5, 6, 8, 14


def tables(entries: list[Entry], sheet: Sheet) -> list[list[Entry]]:
    """The entries under each copy of the heading. The others get an `aside` or a `doubt`."""
    heading, found, other = sheet.heading, [list[Entry]()], ""
    opening = (row for row in sheet.rows if row.number - 1 not in sheet.blanks_above)
    headings = {row.number for row in opening if could_head(row)}
    for entry in entries:
        row = entry.row
        if row.number <= heading.number:
            apart = entry.block < sheet.blanks_above[heading.number]
            if apart or names_columns(heading) or entry.labelled or not entry.cell.isdecimal():
                entry.aside = "is taken as a heading"
            entry.doubt = f"is above row {heading.number}, which is taken as the heading"
        elif row.cells == heading.cells or (found[0] and row.number in headings):
            entry.aside = "is taken as a heading"
            same = entry.cell == heading[entry.column]
            other = "" if same else f"is under “{entry.cell[:40]}” in row {row.number}"
            found.append([])
        elif entry.labelled and entry.cell:
            entry.aside = SUMMARY
            found[-1].append(entry)
        elif other:
            entry.doubt = f"{other}, which may head another table"
        elif not is_absence(entry.cell):
            found[-1].append(entry)
    return found


def doubt_titles(table: list[Entry], headed: bool) -> None:
    """The first rows, if they are unlike the rest or stand alone."""
    table = _students(table[:LARGEST_CLASS])
    if table[3:] and table[0].name and _counts(table[:1]) == [sum(_counts(table[1:]))]:
        table[0].doubt = "may be the total of the rows below it"
    if headed:  # it takes more: a gradebook's "Points Possible" lacks several cells
        if table[2:] and len(_own_blanks(table[0], table[1:])) > 1:
            table[0].doubt = "is unlike the other rows"
        return
    for end in range(1, min(len(table) - 1, LONGEST_TITLE + 1)):
        top, rest = table[:end], table[end:]
        alone = top[0].block < rest[0].block == rest[-1].block
        # "Klasse 9 Gruppe 2" has two numbers, over rows that have one each.
        crowded = end > 1 and len({entry.row.number for entry in rest}) == len(rest)
        first_row = top[0].row is top[-1].row and top[0].name and len(rest) > 2
        apart = first_row and (crowded or _stands_apart(top[0], rest, alone, table))
        if apart or all(_oddities(entry, rest) for entry in top):
            for entry in top:
                entry.doubt = "may be a title"


def doubt_summaries(table: list[Entry], objective: int) -> None:
    """The last rows before each gap, if the signs that they are no students weigh enough."""
    table, end = table[-LARGEST_CLASS:], 0
    nameless = not any(entry.name for entry in table)
    for _, block in groupby(table, lambda entry: entry.block):
        first, end = end, end + len(list(block))
        # A summary comes last, so the students further down count against it.
        below = min(len(_students(table[end:])), ODD)
        starts = [at for at in range(first, end)[-LONGEST_SUMMARY:] if not table[at].aside]
        if nameless:  # no labels, so one figure or a block of them
            starts = [at for at in starts if at in (first, end - 1)]
        signs = {at: list(_signs(table[:at], table[at:end], objective)) for at in starts}
        starts = [at for at in starts if sum(signs[at]) >= DOUBTFUL + below]
        # With nothing in its place or looks to show it, every number has to fit.
        if starts := [at for at in starts if signs[at][0] or min(signs[at]) >= 0]:
            heaviest = max(starts, key=lambda at: sum(signs[at]))
            # Rows above the heaviest start join it only if they weigh enough by themselves.
            own = {at: sum(signs[at][: heaviest - at + 1]) for at in starts if at < heaviest}
            start = next((at for at in own if own[at] >= DOUBTFUL), heaviest)
            _set_apart(table[start:end], signs[start], last=not below)


def _set_apart(summary: list[Entry], signs: list[int], last: bool) -> None:
    """Quietly if every row bears it out, and the first is no student who happens to fit."""
    sure = last and sum(signs) >= SURE and min(signs) >= 0 and signs[0] > 0 and signs[1] >= RARE
    for entry in summary:
        entry.doubt = "may be a summary of the rows above it"
        if sure or number_in(entry.cell) not in POSSIBLE:
            entry.aside = SUMMARY


def _signs(before: list[Entry], rows: list[Entry], objective: int) -> Iterator[int]:
    """The weight of the first row's place and looks, and then of each row's number."""
    students = _students(before)
    if counts := _counts(students):
        spaced = 2 * len({entry.block for entry in students}) > len(students) + 1
        gap = rows[0].block > before[-1].block and not spaced
        apart = _stands_apart(rows[0], students, gap, [*students, rows[0]])
        begun = before[-1] is not students[-1]  # the row above is a summary already
        looks = ODD * (apart + _oddities(rows[0], students)) + (BEGUN if begun else 0)
        yield looks
        # A class sorted by its piles ends with the least or the most, so they tell nothing.
        piles = counts + numbers_in(entry.cell for entry in rows)
        ranked = not looks and len(set(piles)) > PATTERN and sorted(piles) in (piles, piles[::-1])
        yield from _fits(rows, counts, {} if ranked else _figures(counts, objective, gap or begun))


def _fits(rows: list[Entry], counts: list[float], figures: dict[int, list[float]]) -> Iterator[int]:
    """The weight of each row's number, as a figure worked out from the counts above."""
    extremes = {"min": min(counts), "max": max(counts)}  # also people's names
    for at, entry in enumerate(rows):
        number, more = number_in(entry.cell), _counts(rows[:at])
        sums_up = _sums_up(entry, counts) and (len(counts) > 2 or not more)
        if more and _sums_up(entry, counts + more):
            yield 0 if sums_up else -SURE  # it takes them for students
        elif sums_up or number == extremes.get(entry.name.lower(), -1):
            yield DOUBTFUL
        elif entry.aside or number is None or number % 1:
            yield 0
        else:
            weight = next((weight for weight in figures if number in figures[weight]), UNMATCHED)
            if weight > 0:
                figures[weight].remove(number)  # a summary gives each figure once
            yield weight if len(counts) > 1 else min(weight, 0)


def _figures(counts: list[float], objective: int, apart: bool) -> dict[int, list[float]]:
    """What a summary might say of these counts, by weight."""
    games, winners = len(counts), sum(count <= objective for count in counts)
    figures = {
        RARE: [*{min(counts), max(counts), fmean(counts)}, winners, *range(FEW + 1)],
        COMMON: [games, int(fmean(counts) + 0.5), median(counts), objective],
        -COMMON: [*range(2 * FEW)],
    }
    # So many students would fit one of these that they tell only in rows that stand apart.
    low, _, high = quantiles(counts, method="inclusive") if games > PATTERN else (0, 0, 0)
    others = [games - winners, max(counts) - min(counts), low, high, high - low]
    figures[COMMON if apart and games > 2 else -COMMON] += others
    return figures


def _counts(entries: list[Entry]) -> list[float]:
    numbers = numbers_in(entry.cell for entry in _students(entries))
    return [number for number in numbers if number in POSSIBLE]


def _students(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if not entry.aside and not entry.doubt]


def _oddities(entry: Entry, others: list[Entry]) -> int:
    """In how many ways a row is written as none of the others is. Its form counts double."""
    habits = entry.habits.difference(*(other.habits for other in others))
    if len(others) < PATTERN:
        habits -= {"one word", "capitals"}
    blanks = len(others) > 1 and _own_blanks(entry, others)
    return len(habits) + ("colon" in habits) + (2 if blanks else 0)


def _own_blanks(entry: Entry, others: list[Entry]) -> set[int]:
    return entry.blanks.difference(*(other.blanks for other in others))


def _sums_up(entry: Entry, counts: list[float]) -> bool:
    """Whether it is their total, or their mean. Of a few counts, a whole mean is too often luck."""
    number = number_in(entry.cell) or 0
    if entry.cell.isdecimal():
        could_label = entry.name != "" and not entry.keyed
        mean = could_label and number == fmean(counts) and len(set(counts)) > 7
    else:
        mean = abs(number - fmean(counts)) < 0.06 and not entry.cell[-1:].isalpha()
    return len(counts) > 1 and (mean or number == sum(counts))


def _stands_apart(entry: Entry, others: list[Entry], gap: bool, together: list[Entry]) -> bool:
    """By a gap, or by breaking alphabetical order. A key like the others' outweighs both."""

    def ordered(names: list[str]) -> bool:
        return names in (sorted(names, key=plain), sorted(names))  # some programs put É after Z

    few, many = [one.name for one in others], [one.name for one in together]
    misplaced = len(set(few)) > PATTERN and ordered(few) and not ordered(many)
    return (gap or misplaced) and not (entry.keyed and others[-1].keyed)
