"""The cells that stand where a count could, and which of them are the class."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from solitaire_lab._tables.rows import Row
from solitaire_lab.classroom.pooling.reading import cells
from solitaire_lab.classroom.pooling.reading.cells import is_label, is_number, is_words
from solitaire_lab.classroom.pooling.reading.columns import Column, names_for
from solitaire_lab.classroom.pooling.reading.sheet import Sheet, could_head
from solitaire_lab.classroom.pooling.reading.typed import parts

LONGEST_SUMMARY = 5  # in rows


@dataclass
class Entry:
    row: Row
    column: int
    name: str
    cell: str
    labelled: bool  # with a word such as "Total"
    games: str = "1"  # in a tally, the cell that says how many
    doubt: str = ""  # why it may be no result, wherever it stands


def of_list(sheet: Sheet) -> Iterator[Entry]:
    """Every item. In a row that starts with words, words name the count after them."""
    for row in sheet.rows:
        *words, last = row[0].split() or [""]
        if words and not row[1] and cells.is_absence(last):
            yield Entry(row, 0, " ".join(words), last, labelled=False)
            continue
        named = is_words(row.filled[0]) and len(row.filled) > 1
        caption = (is_label(row[0]) or cells.mentions_guess(row[0])) and is_number(row[1])
        for at, cell in enumerate([*row.cells, ""]):
            # A caption, as in "Table 2: 9, 12", names nobody.
            is_name = named and is_words(row[at - 1]) and not is_number(row[at + 1])
            name = row[at - 1].rstrip(":") if is_name else ""
            count = "" if named and is_words(cell) and not name else cell
            if name or count:
                yield Entry(row, at, name, count, caption or is_label(name))


def of_column(
    sheet: Sheet, columns: list[Column], counts: Column, games: Column | None, alone: bool
) -> Iterator[Entry]:
    """One from each row. Beside a column that is pooled `alone`, a stray number is a slip."""
    names, at = [] if games else names_for(counts, columns), counts.place
    tidy = [c for c in columns[: at + 2] if 2 * sum(map(_ends, c.cells)) < len(c.cells)]
    spill = any(c.place == at + 1 and not c.heading for c in tidy)
    for row in sheet.rows:
        name = " ".join(filter(None, (row[c.place] for c in names))).rstrip(":")
        entry = Entry(row, at, name, row[at], labelled=False)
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
        # Beside a result, "won" may be its verdict.
        verdict = columns[0].is_labels or (games is not None and is_number(entry.cell))
        entry.labelled = (
            is_label(entry.name) if entry.name else is_label(row.filled[0]) and not verdict
        )
        yield entry


def _ends(cell: str) -> bool:
    """Whether it ends as a count does."""
    return cell[-1:].isdecimal()


def proposed_class(entries: list[Entry], sheet: Sheet) -> tuple[int, int]:
    """The rows of the first and the last student, by the heading, the gaps and the labels."""
    blocks = _blocks([entry for entry in entries if entry.row.number > sheet.heading.number], sheet)
    if not blocks:
        return 0, 0
    enough = min(max(map(len, blocks)), LONGEST_SUMMARY + 1)
    long = [block for block in blocks if len(block) >= enough]
    if len(blocks) == 2 and enough <= LONGEST_SUMMARY:
        long = long[:1]
    start = blocks[0] if sheet.heading.number else long[0]
    students = [e for block in blocks for e in block if e.row.number <= long[-1][-1].row.number]
    mostly_named = 2 * sum(entry.name != "" for entry in students) > len(students)
    while mostly_named and not students[-1].name and students[-1].row is not start[0].row:
        students.pop()
    *above, last = students
    counts = cells.numbers_in(entry.cell for entry in above)
    if mostly_named and counts[1:] and cells.number_in(last.cell) == sum(counts):
        last = above[-1]
    return start[0].row.number, last.row.number


def _blocks(entries: list[Entry], sheet: Sheet) -> list[list[Entry]]:
    """The runs of results between labels and gaps, as far as the heading of another table."""
    blocks: list[list[Entry]] = [[]]
    named = any(entry.name and not entry.labelled for entry in entries)  # else a gap is an absence
    for above, entry in pairwise([*entries[:1], *entries]):
        row, gap = entry.row, entry.row.number > above.row.number + 1
        entry.labelled |= above.labelled and cells.says(entry.name, cells.ALSO_NAMES)
        repeats_heading = row.cells == sheet.heading.cells
        if (
            gap
            and blocks[-1]
            and row.filled[1:]
            and entry.cell
            and could_head(row)
            and not repeats_heading
        ):
            break
        keyed = (
            entry.name and entry.column and row[0] and not is_words(row[0])
        )  # by a time or an ID
        if (gap and named and not keyed) or entry.labelled:
            blocks.append([])
        remark = named and not entry.name and is_words(entry.cell)
        if not (entry.labelled or repeats_heading or remark or cells.is_absence(entry.cell)):
            blocks[-1].append(entry)
    return [block for block in blocks if block]
