"""The cells that stand where a count could, in a list or in one column of a table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from solitaire_lab._tables.rows import Row
from solitaire_lab.classroom.reading.layout import Layout
from solitaire_lab.classroom.reading.sheet import parts
from solitaire_lab.classroom.reading.words import Role, is_label, is_number, is_words, role


@dataclass
class Entry:
    """A cell that stands where a count could."""

    row: int
    column: int
    name: str
    cell: str
    figures: tuple[bool, ...] = ()  # which of the sheet's other numbers its row has
    untidy: bool = False  # it lacks a cell that most rows have, or differs by a colon
    labelled: bool = False  # with a word such as "Total"
    after_gap: bool = False
    summary: bool = False  # by the signs that `rows` weighs
    aside: str = ""  # why it is surely no result
    doubt: str = ""  # why it may be none


def of_list(layout: Layout) -> Iterator[Entry]:
    """Every item. In a row that starts with words, words name the count after them."""
    for row in layout.rows.values():
        first = row.filled[0]
        named = is_words(first) and (len(row.filled) > 1 or not layout.body)
        setting = is_label(first) and role(first) not in (Role.PILES, Role.RESULT)
        for at, cell in enumerate([*row.cells, ""]):
            name = row[at - 1].rstrip(":") if named and is_words(row[at - 1]) else ""
            if role(name) is Role.PILES or is_number(row[at + 1]):
                name = ""  # a caption, as in "Table 2: 9, 12"
            count = "" if named and is_words(cell) else cell
            if name or count:
                labelled = (setting and len(row.filled) < 5) or role(name) is Role.SUMMARY
                yield Entry(row.number, at, name, count, labelled=labelled)


def of_column(
    layout: Layout, place: int, names: list[int], figures: list[int], alone: bool
) -> Iterator[Entry]:
    """One from each row. `names` and `figures` are the places of the names and of all numbers.

    Beside a column that is pooled `alone`, the other numbers give each row its shape.
    """
    own = [at for at in figures if at < place or (at > place and is_words(layout.heading[at]))]
    # What nearly every row has before its count, such as a timestamp or a class.
    usual = [
        at for at in range(place) if 4 * sum(not row[at] for row in layout.body) < len(layout.body)
    ]
    own, usual = (own, usual) if alone else ([], [])
    colons = 2 * sum(row[0].endswith(":") for row in layout.body) > len(layout.body)
    firsts = Counter(row.filled[0] for row in layout.body)
    for row in layout.rows.values():
        name = " ".join(filter(None, (row[at] for at in names)))
        numbers = tuple(is_number(row[at]) for at in own)
        untidy = row[0].endswith(":") != colons or not all(row[at] for at in usual)
        entry = Entry(row.number, place, name.rstrip(":"), row[place], numbers, untidy)
        entry = _typed_in(row, layout, len(own)) or entry
        if _overflows(row, place, layout.heading, figures):
            entry.doubt = "has more cells than the others"
        # A word that starts most rows, as in "Deal 3 19", labels none of them.
        if firsts[row.filled[0]] < max(len(layout.body) / 2, 2):
            entry.labelled = is_label(entry.name or row.filled[0])
        yield entry


def _typed_in(row: Row, layout: Layout, figures: int) -> Entry | None:
    """A line such as "Cy 7" among pasted cells. It is a late result if it comes right below."""
    if len(row.cells) > 1 or row.number < layout.body[0].number or is_number(row[0]):
        return None
    *words, cell = parts(row[0])
    name = " ".join(words).rstrip(":")
    if not cell[-1:].isdecimal() or (name and layout.body[0][0].startswith(name)):
        return None  # a name such as "Student 7", without a count
    late = row.number > layout.body[-1].number and row.number - 1 in layout.rows
    doubt = "" if late and len(words) == 1 else "is unlike the other rows"
    return Entry(row.number, 0, name, cell, (True,) * figures, doubt=doubt)


def _overflows(row: Row, place: int, heading: Row, figures: list[int]) -> bool:
    """Whether a stray number may be the real count, or part of it, as in "Ben,7,5"."""
    after = [at for at in range(place + 1, len(row.cells)) if is_number(row[at])]
    if not after or not all(row.cells[place : after[0]]) or after[0] in figures:
        return False  # past an empty cell, it belongs to something else
    return not heading[after[0]] or len(row.cells) > len(heading.cells)
