"""Finding the heading row, and the columns of counts, of names and of a tally."""

import re
from collections.abc import Iterable
from itertools import pairwise

from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._tables.rows import Row, letter_of
from solitaire_lab.classroom.reading import words
from solitaire_lab.classroom.reading.words import Role, is_number, is_words, number_in, role

MOST_COLUMNS = 1000
NO_HEADING = Row(0, [])


class Column:
    """The cells under one heading, in the rows that have a number."""

    def __init__(self, place: int, heading: str, cells: list[str]) -> None:
        self.place, self.heading, self.cells, self.role = place, heading, cells, role(heading)
        self.numbers = [number for number in map(number_in, cells) if number is not None]
        self.is_full = 2 * len(self.numbers) > len(cells)
        self.is_worded = 2 * sum(map(is_words, cells)) > sum(map(bool, cells))

    def __str__(self) -> str:
        return letter_of(self.place) + (f" (“{self.heading[:40]}”)" if self.heading else "")


def columns_of(heading: Row, rows: list[Row]) -> list[Column]:
    """Every column. In rows such as "Deal 3 piles 19", the word before a number heads it."""
    columns, width = [], max(len(row.cells) for row in [heading, *rows])
    if width > MOST_COLUMNS:
        raise ValueError(f"the table is over the limit of {MOST_COLUMNS:,} columns")
    for at in range(width):
        repeated = len(rows) > 1 and all(row[at - 1] == rows[0][at - 1] for row in rows)
        word = rows[0][at - 1] if repeated and heading is NO_HEADING else heading[at]
        columns.append(Column(at, word, [row[at] for row in rows]))
    return columns


def is_numbering(cells: Iterable[str], least: int) -> bool:
    """Whether the numbers are 1 to n, or 0 to n, in any order. No game ends with one pile."""
    numbers = sorted(number for number in map(number_in, cells) if number is not None)
    runs = [list(range(start, start + len(numbers))) for start in (0, 1)]
    return len(numbers) >= least and numbers in runs


def heading_of(rows: list[Row]) -> Row:
    """The row of words that stands over the block of results."""
    counted = [row for row in rows if any(map(is_number, row.cells))]
    found = NO_HEADING
    for before, row in zip([NO_HEADING, *rows], rows, strict=False):
        if counted and row.number >= counted[-1].number:
            break
        if names_the_piles(row) and (row.filled[1:] or not all(r.filled[1:] for r in counted)):
            return row
        # A student without a count looks much the same, but has many others above.
        above = sum(one.number < row.number for one in counted[:9])
        on_top = above <= min(len(counted) - above, 5)
        opens = row.number > before.number + 1 or len(row.filled) > len(before.filled)
        better = found is NO_HEADING or not above or (opens and not _names_the_students(found))
        if could_head(row) and (on_top or _names_the_students(row)) and better:
            found = row
    return found


def names_the_piles(row: Row) -> bool:
    """Whether a row has a heading such as "Piles", and not as the label of a number."""
    if len(row.filled) == 1:
        return role(row.filled[0]) in (Role.PILES, Role.RESULT)
    return any(role(x) is Role.PILES and not is_number(row[i + 1]) for i, x in enumerate(row.cells))


def _names_the_students(row: Row) -> bool:
    return Role.NAME in map(role, row.cells)


def could_head(row: Row) -> bool:
    """Whether a row could be headings, rather than a result, an absence or a typo."""
    if len(row.filled) < 2 or words.is_absence(row.filled[-1]):
        return False
    if any(map(is_number, row.cells)):  # those of games, as in "Name, 1, 2, 3"
        return role(row[0]) is Role.NAME and is_numbering(row.cells, 2)
    typos = [cell for cell in row.cells if re.search(r"\d", cell) and not is_words(cell)]
    return not typos or _names_the_students(row)


def is_list(rows: list[Row], typed: bool) -> bool:
    """Whether every number is a result, as in "12, 7, 30" or "Ana 12, Ben 7"."""
    cells = [row.filled for row in rows]
    pairs = [[row[at - 1] for at in range(len(row)) if is_number(row[at])] for row in cells]
    names = [name for row in pairs for name in row]
    if all(map(is_words, names + [row[0] for row in cells])):
        # One pair to a row is a table, even under a title such as "Year 9 Set 2".
        titled = len(pairs) > 2 and len(pairs[0]) == 2
        several = any(len(row) > 1 for row in (pairs[1:] if titled else pairs))
        if several and (len(cells) == 1 or (typed and len(set(names)) == len(names))):
            return True
    if len({re.sub(r"\d", "", row[0]) for row in cells if row[0].endswith(":")}) == 1:
        cells = [row[1:] if row[0].endswith(":") else row for row in cells]  # as in "Piles: 9, 12"
    if len(cells) == 1:
        return not is_words(cells[0][0])
    named = 2 * sum(not all(map(is_number, row)) for row in cells) > len(cells)
    numbered = is_numbering(cells[0], 3) or is_numbering((row[0] for row in cells), 2)
    odd = sum(not 0 < (number_in(cell) or 0) < 100 for row in cells for cell in row if row[1:])
    # A narrow block of numbers may well be deal numbers beside counts, or a tally.
    paired = 2 * sum(len(row) == 2 for row in cells) > len(cells)
    loose = max(map(len, cells)) > 3 or len({len(row.cells) for row in rows}) > 1
    return not (named or numbered or odd > 1 or paired) and (loose or max(map(len, cells)) == 1)


def named(argument: str, wanted: object, columns: list[Column]) -> list[Column]:
    """The columns that an argument names: by heading, by number from 1, or by letter."""
    if isinstance(wanted, Iterable) and not isinstance(wanted, str):
        return list(dict.fromkeys(c for one in wanted for c in named(argument, one, columns)))
    text = str(wanted).strip().casefold()
    headed = [c for c in columns if isinstance(wanted, str) and c.heading.casefold() == text != ""]
    placed = [c for c in columns if text in (str(c.place + 1), letter_of(c.place).lower())]
    if not headed and not placed:
        allowed = f"a heading or a number from 1 to {len(columns)}, or a letter"
        raise ValueError(Message(Argument(argument), f" must be {allowed}, not {wanted!r:.80}"))
    return headed or placed


def counts_and_tally(columns: list[Column], cards: int) -> tuple[Column, Column | None]:
    """The column of results, and that of their games if it is a tally. Asks if it is unsure."""
    said = [c for c in columns if c.role is Role.PILES]
    said = said or [c for c in columns if c.role is Role.RESULT and c.numbers]
    names = [c for c in columns if c.is_worded]
    # Where each row is someone's own, there is no tally.
    owned = any(not said or c.place < said[0].place or c.role is Role.NAME for c in names)
    numeric = [c for c in columns if c.numbers and c.role not in words.NOT_COUNTS]
    others = [c for c in numeric if c not in said and _competes(c, columns, owned, cards)]
    strokes = [c for c in columns if any(c.cells) and not c.numbers and not c.is_worded]
    tallies = [c for c in others or strokes if c.role is Role.GAMES and not owned]
    if len(said) == len(tallies) == 1:
        return said[0], tallies[0]
    if len(said) == 1 and not _contested(said[0], others, owned):
        return said[0], None
    rivals = [c for c in columns if c in said or c in others] or numeric
    if len(rivals) == 1 and rivals[0].role is None:  # it may be guesses, with the results to come
        after = columns[columns.index(rivals[0]) + 1 :]
        rivals += [c for c in after[:1] if c.heading and c.role is None and not any(c.cells)]
    ranges = sum(bool(re.fullmatch(r"\d+ ?[-–] ?\d+", cell)) for cell in columns[0].cells)
    if not rivals or ranges > 1:  # beside "6–10" stands a number of games
        advice = "put one count, such as 12, beside each name, or choose a column with "
        raise ValueError(Message(f"no column holds pile counts; {advice}", Argument("column")))
    if len(rivals) == 1:
        return rivals[0], None
    letters = [letter_of(c.place) for c in rivals[:12]]
    listed = " and ".join(map(str, rivals[:12]))
    tally = Message(
        f". If {letters[-1]} says how many games had each result, use ",
        Argument("tally", letters[-1]),
    )
    raise ValueError(
        Message(
            f"columns {listed} could each hold the counts. Choose one with ",
            Argument("column"),
            ", or pool them all with ",
            Argument("column", letters),
            "" if owned else tally,
        )
    )


def _competes(column: Column, columns: list[Column], owned: bool, cards: int) -> bool:
    """Whether a column could be results or a tally, rather than stray figures or numbering."""
    if not column.heading and not column.is_full:
        return False
    if (owned or column.place == 0) and column.heading.casefold() in ("#", "no", "no."):
        return False
    if owned:
        rising = all(later == earlier + 1 for earlier, later in pairwise(column.numbers))
        numbering = is_numbering(column.cells, 2) or (
            rising and column.place == 0 and len(column.numbers) > 2
        )
        return not numbering and any(2 <= number <= cards for number in column.numbers)
    # A short tally may run 1, 2, 3 by chance, but then the piles beside it are in order.
    beside = [c.numbers for c in columns if c.place > column.place and c.is_full]
    short = not beside or (column.role is Role.GAMES and beside[0] == sorted(beside[0]))
    return not is_numbering(column.cells, 6 if short else 3) and (
        column.role is Role.GAMES or min(column.numbers) < 1000
    )


def _contested(said: Column, others: list[Column], owned: bool) -> bool:
    """Whether, in spite of its heading, a column may not hold all the results and only them."""
    sums = [sum(row) for row in zip(*(c.numbers for c in others), strict=False)]
    return (
        any(Role.PILES in words.roles(c.heading) for c in others)
        or any(c.place == said.place + 1 and not c.heading for c in others)
        or any(c.role is Role.GAMES and len(set(c.numbers)) > 1 for c in others)
        or (len(others) > 1 and sums == said.numbers)
        or (bool(others) and not owned and len(set(said.numbers)) == len(said.numbers))
    )


def names_for(counts: Column, columns: list[Column]) -> list[Column]:
    """The columns that name the students of a column of counts. A timestamp never does."""
    worded = [c for c in columns if c.is_worded and not all(map(words.is_label, c.cells))]
    worded = [c for c in worded if c is not counts]
    headed = [c for c in worded if c.role is Role.NAME]
    headed = headed or [c for c in columns if c.role is Role.NAME and c is not counts]
    if not headed and any(c.heading for c in worded):
        best = max(worded, key=lambda c: len({cell for cell in c.cells if "@" not in cell}))
        return [best] if best.place < counts.place or len(set(best.cells)) > 2 else []
    left = [c for c in headed or worded if c.place < counts.place]
    # Of blocks side by side, the nearest.
    near = [c for c in left if not any(b.is_full for b in columns[c.place : left[-1].place])]
    return near or headed or worded[:1]
