"""The cells that stand where a count could."""

from collections.abc import Iterator
from dataclasses import dataclass

from solitaire_lab._tables.rows import Row
from solitaire_lab.classroom.pooling.reading import cells
from solitaire_lab.classroom.pooling.reading.cells import is_number, is_words
from solitaire_lab.classroom.pooling.reading.columns import Column, names_for
from solitaire_lab.classroom.pooling.reading.labels import is_label
from solitaire_lab.classroom.pooling.reading.sheet import Sheet
from solitaire_lab.classroom.pooling.reading.typed import parts


@dataclass
class Entry:
    row: Row
    column: int
    name: str
    cell: str
    caption: str = ""  # the name, or else a word beside the cell, such as "Total"
    labelled: bool = False
    games: str = "1"  # in a tally, the cell that says how many
    aside: str = ""  # why it is no result
    doubt: str = ""  # why it may be none

    @property
    def place(self) -> tuple[int, int]:
        return self.row.number, self.column


def of_list(sheet: Sheet) -> Iterator[Entry]:
    """Every item. In a row that starts with words, words name the count after them."""
    for row in sheet.rows:
        *words, last = row[0].split() or [""]
        if words and not row[1] and cells.is_absence(last):
            yield Entry(row, 0, " ".join(words), last)
            continue
        named = is_words(row.filled[0]) and len(row.filled) > 1
        labelled = (is_label(row[0]) or cells.mentions_guess(row[0])) and is_number(row[1])
        for at, cell in enumerate([*row.cells, ""]):
            # A caption, as in "Table 2: 9, 12", names nobody.
            is_name = named and is_words(row[at - 1]) and not is_number(row[at + 1])
            name = row[at - 1].rstrip(":") if is_name else ""
            count = "" if named and is_words(cell) and not name else cell
            if name or count:
                yield Entry(row, at, name, count, name, labelled or is_label(name))


def of_column(
    sheet: Sheet, columns: list[Column], counts: Column, games: Column | None, alone: bool
) -> Iterator[Entry]:
    """One from each row. Beside a column that is pooled `alone`, a stray number is a slip."""
    names, at = [] if games else names_for(counts, columns), counts.place
    tidy = [c for c in columns[: at + 2] if 2 * sum(map(_ends, c.cells)) < len(c.cells)]
    # Beside a result, "won" may be its verdict.
    margins = [c.place for c in columns if (c.place <= at or not c.heading) and not c.is_labels]
    spill = any(c.place == at + 1 and not c.heading for c in tidy)
    for row in sheet.rows:
        name = " ".join(filter(None, (row[c.place] for c in names))).rstrip(":")
        entry = Entry(row, at, name, row[at])
        entry.games = row[games.place] if games else "1"
        strays = [c.place for c in tidy if alone and _ends(row[c.place])]
        if strays and not entry.cell and row.number > sheet.heading.number:
            *words, entry.cell = parts(row[strays[-1]])
            entry.column, entry.name = strays[-1], " ".join(words).strip(" :") or name
            # Below a pasted table, "Cy 7" is a late result.
            late = len(words) == 1 and row.number > sheet.body[-1].number
            entry.doubt = "" if late else "has a number out of place"
        elif alone and spill and is_number(row[at + 1]):
            entry.doubt = "has more cells than the others"  # as "Ben,7,5" has
        beside = [] if games and is_number(entry.cell) else [row[place] for place in margins]
        entry.caption = entry.name or next(filter(is_words, beside), "")
        entry.labelled = is_label(entry.caption)
        yield entry


def _ends(cell: str) -> bool:
    """Whether it ends as a count does."""
    return cell[-1:].isdecimal()
