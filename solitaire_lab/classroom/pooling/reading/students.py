"""Which entries are the students, by the heading, the gaps and the labels."""

from itertools import chain, pairwise, takewhile

from solitaire_lab.classroom.pooling.reading.cells import is_absence, is_words
from solitaire_lab.classroom.pooling.reading.entries import Entry
from solitaire_lab.classroom.pooling.reading.labels import is_also_name, is_label
from solitaire_lab.classroom.pooling.reading.sheet import Sheet, could_head

LONGEST_SUMMARY = 5  # in rows


def set_apart(entries: list[Entry], sheet: Sheet) -> None:
    """Give an `aside` to each entry that is no student, and a `doubt` to each that may be none."""
    heading = sheet.heading
    blocks = _blocks([entry for entry in entries if entry.row.number > heading.number], sheet)
    named = 2 * sum(entry.name != "" for entry in chain(*blocks)) > sum(map(len, blocks))
    for end in [*blocks, *map(reversed, blocks)]:
        for entry in takewhile(lambda e: is_also_name(e.caption) or (named and not e.name), end):
            entry.doubt = entry.doubt or "may be a student or a summary"
    students = _class(blocks, may_have_title=named and not heading.number)
    for entry in entries:
        above = not students or entry.place < students[0].place
        below = not above and entry.place > students[-1].place
        if entry.row.cells == heading.cells:
            entry.aside = "is taken as a heading"
        elif entry.row.number < heading.number:
            like_count = len(entry.cell) <= 3 and any(map(str.isdecimal, entry.cell))
            entry.doubt = "is above the heading"
            entry.aside = (
                "" if like_count and not any(map(is_label, entry.row.cells)) else entry.doubt
            )
        elif entry.labelled and (above or below or not entry.cell):
            entry.aside = "is a summary or a setting"
        elif entry.labelled:
            entry.doubt = "has a label, but stands among the students"
        elif above and _is_remark(entry):
            entry.aside = "is above the first student"
        elif above:
            entry.doubt = "is above the first student, and may be a title"
        elif below:
            entry.doubt = "is below the last student, and may be a summary"


def _blocks(entries: list[Entry], sheet: Sheet) -> list[list[Entry]]:
    """The runs of results between labels and gaps, as far as the heading of another table."""
    blocks: list[list[Entry]] = [[]]
    named = any(entry.name and not entry.labelled for entry in entries)
    for above, entry in pairwise([*entries[:1], *entries]):
        row, gap = entry.row, entry.row.number > above.row.number + 1
        keyed = entry.column and row[0] and not is_words(row[0])  # by a time or an ID
        if entry.labelled or row.cells == sheet.heading.cells:
            blocks.append([])
            continue
        if gap and blocks[-1] and row.filled[1:] and entry.cell and could_head(row):
            break
        if gap and not keyed:
            blocks.append([])
        if not is_absence(entry.cell) and not (named and _is_remark(entry)):
            blocks[-1].append(entry)
    return [block for block in blocks if block]


def _class(blocks: list[list[Entry]], may_have_title: bool) -> list[Entry]:
    """The blocks but for short ones at the end, and perhaps at the start."""
    enough = min(max(map(len, blocks), default=0), LONGEST_SUMMARY + 1)
    long = [at for at, block in enumerate(blocks) if len(block) >= enough] or [0]
    if len(blocks) == 2 and enough <= LONGEST_SUMMARY:
        long = long[:1]
    return list(chain(*blocks[long[0] if may_have_title else 0 : long[-1] + 1]))


def _is_remark(entry: Entry) -> bool:
    return not entry.name and is_words(entry.cell)
