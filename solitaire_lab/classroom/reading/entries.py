"""The cells that stand where a count could, in a list or in one column of a table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median_low

from solitaire_lab._tables.rows import Row
from solitaire_lab.classroom.reading.cells import GUESS, is_label, is_number, is_words, mentions
from solitaire_lab.classroom.reading.sheet import Sheet, is_setting
from solitaire_lab.classroom.reading.typed import parts


@dataclass
class Entry:
    row: Row
    block: int  # how many blank rows are above it
    column: int
    name: str
    cell: str
    labelled: bool  # with a word such as "Total"
    keyed: bool = False  # with a time, an ID or a place in a register
    games: str = "1"  # in a tally, the cell that says how many
    blanks: set[int] = field(default_factory=set)  # the cells before it that most rows fill
    aside: str = ""  # why it is surely no result
    doubt: str = ""  # why it may be none

    @cached_property
    def habits(self) -> set[str]:
        """How it is written, in ways that set a label apart from names."""
        words = self.name.split()
        # The small words of a name, such as "de los", are short.
        prose = not self.name.islower() and any(x.islower() and len(x) > 3 for x in words[1:])
        habits = {
            "named" if words else "nameless": True,
            "keyed" if self.keyed else "no key": True,
            "colon" if self.row[0].endswith(":") else "no colon": True,
            "one word": len(words) == 1,
            "capitals": self.name.isupper() and sum(map(str.isalpha, self.name)) > 3,
            "prose": prose,
            "sentence": prose and len(words) > 2,
        }
        return {habit for habit, shown in habits.items() if shown}


def of_list(sheet: Sheet) -> Iterator[Entry]:
    """Every item. In a row that starts with words, words name the count after them."""
    for row in sheet.rows:
        named = is_words(row.filled[0]) and (
            len(row.filled) > 1 or not (sheet.body or _ends(row[0]))
        )
        title = is_setting(row) and any(row.number < first.number for first in sheet.body[:1])
        aside = title or mentions(row[0], GUESS)
        for at, cell in enumerate([*row.cells, ""]):
            # A caption, as in "Table 2: 9, 12", names nobody.
            is_name = named and is_words(row[at - 1]) and not is_number(row[at + 1])
            name = row[at - 1].rstrip(":") if is_name else ""
            count = "" if named and is_words(cell) else cell
            if name or count:
                block = sheet.blanks_above[row.number]
                keyed = row.number in sheet.marked or _ends(name)
                labelled = aside or is_label(name)
                yield Entry(row, block, at, name, count, labelled, keyed)


def of_column(
    sheet: Sheet, column: int, names: list[int], keys: list[int], alone: bool
) -> Iterator[Entry]:
    """One from each row. Beside a column that is pooled `alone`, the other cells are telling."""
    body, firsts = sheet.body, Counter(row.filled[0] for row in sheet.body)
    width = max(len(sheet.heading.cells), median_low(len(row.cells) for row in body))
    filled = [at for at in range(column) if 3 * sum(not row[at] for row in body) <= len(body)]
    plain = [at for at in range(column + 2) if 2 * sum(_ends(row[at]) for row in body) < len(body)]
    top = sheet.heading.number if sheet.headed else body[0].number
    for row in sheet.rows:
        name = " ".join(filter(None, (row[at] for at in names))).rstrip(":")
        entry = Entry(row, sheet.blanks_above[row.number], column, name, row[column], False)
        if alone:
            entry.blanks = {at for at in filled if not row[at]}
            if len(row.cells) > width and (sheet.typed or is_number(row[column + 1])):
                entry.doubt = "has more cells than the others"  # as "Ben,7,5" has
            lacks_count = not entry.cell and row.number > top
            if lacks_count and (strays := [at for at in plain if _ends(row[at])]):
                _take_stray(entry, strays[-1], late=row.number > body[-1].number)
        has_key = any(row[at] and not is_words(row[at]) for at in keys)
        entry.keyed = has_key or row.number in sheet.marked or _ends(entry.name)
        # A word that starts most rows, as in "Deal 3 19", labels none of them.
        usual = 2 * firsts[row.filled[0]] > len(body) > 1
        entry.labelled = is_label(entry.name or row.filled[0]) and not usual
        yield entry


def _ends(cell: str) -> bool:
    """Whether it ends as a count does."""
    return cell[-1:].isdecimal()


def _take_stray(entry: Entry, place: int, late: bool) -> None:
    """A count out of place is no absence. Below a pasted table, "Cy 7" is a late result."""
    *words, entry.cell = parts(entry.row[place])
    entry.column, entry.blanks = place, set()
    entry.name = (" ".join(words) or entry.name.removesuffix(entry.row[place])).strip(" :")
    entry.doubt = "" if late and len(words) == 1 else "has a number out of place"
