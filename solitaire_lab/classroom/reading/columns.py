"""Which columns hold the counts, the names and a tally."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._tables.rows import letter_of
from solitaire_lab.classroom.reading import cells
from solitaire_lab.classroom.reading.cells import FEW, NAME, PILES, RESULT, TALLY, mentions, says
from solitaire_lab.classroom.reading.sheet import Sheet

MOST_COLUMNS = 1000


class Column:
    """The cells under one heading, in the rows that have a number."""

    def __init__(self, place: int, heading: str, values: list[str]) -> None:
        self.place, self.letter, self.heading, self.cells = place, letter_of(place), heading, values
        self.numbers = cells.numbers_in(values)
        self.middle = median(self.numbers or [0])
        self.variety = len({cell for cell in values if cell and "@" not in cell})
        self.is_full = 2 * len(self.numbers) > len(values)
        self.is_worded = 2 * sum(map(cells.is_words, values)) > sum(map(bool, values))
        self.is_detail = says(heading, cells.DETAIL, cells.REMARK, NAME)
        self.is_detail |= mentions(heading, cells.GUESS)
        self.is_run = {high - low for low, high in pairwise(sorted(self.numbers))} == {1}
        self.is_numbering = self.is_run and min(self.numbers) < 2  # no game ends with one pile

    def is_low(self, cards: int) -> bool:
        """Whether its numbers are too low for results, as ratings and minutes are."""
        return self.middle <= FEW or (len(self.numbers) > 7 and max(self.numbers) < cards / 3)

    def __str__(self) -> str:
        return self.letter + (f" (“{self.heading[:40]}”)" if self.heading else "")


class Chosen(NamedTuple):
    counts: list[Column]
    tally: list[Column]
    further: list[Column]  # not counted, but they may hold results too


def columns_of(sheet: Sheet) -> list[Column]:
    width, columns = max(len(row.cells) for row in [sheet.heading, *sheet.body]), []
    if width > MOST_COLUMNS:
        raise ValueError(f"the table is over the limit of {MOST_COLUMNS:,} columns")
    for place in range(width):
        heading = sheet.heading[place] if sheet.headed or not sheet.body[0].filled[1:] else ""
        before = {row[place - 1] for row in sheet.body}
        if sheet.typed and len(before) == 1 < len(sheet.body):
            heading = heading or before.pop()  # as in rows such as "Deal 3 piles 19"
        columns.append(Column(place, heading, [row[place] for row in sheet.body]))
    return columns


def named(argument: str, wanted: object, columns: list[Column]) -> list[Column]:
    """The columns that an argument names: by heading, by number from 1, or by letter."""
    if isinstance(wanted, Iterable) and not isinstance(wanted, str):
        return list(dict.fromkeys(c for one in wanted for c in named(argument, one, columns)))
    text = str(wanted).strip().casefold()
    headed = [c for c in columns if isinstance(wanted, str) and c.heading.casefold() == text != ""]
    placed = [c for c in columns if text in (str(c.place + 1), c.letter.lower())]
    if not headed and not placed:
        allowed = f"a heading or a number from 1 to {len(columns)}, or a letter"
        raise ValueError(Message(Argument(argument), f" must be {allowed}, not {wanted!r:.80}"))
    return headed or placed


def choose(columns: list[Column], cards: int) -> Chosen:
    """The one column of counts, and its tally if it has one. Asks if it is unsure."""
    rivals, further = _possible(columns, cards), []
    said = [c for c in columns if mentions(c.heading, PILES) and not (c.is_detail or c.is_worded)]
    # Beside names, "Count" heads the results; without them, a tally.
    result = f"{RESULT}|count" if any(c.is_worded for c in columns) else RESULT
    said = said or [c for c in rivals if says(c.heading, result)]
    if len(said) == 1:
        others = [c for c in rivals if c not in said and not (c.heading and c.is_low(cards))]
        if _breaks_tie(said[0], others):
            # Guesses and deals are written before the result, and further games after it.
            further, others = [c for c in others if c.place > said[0].place], []
        rivals = said + others
    if not rivals:
        advice = "put one count, such as 12, beside each name, or choose a column with "
        raise ValueError(Message(f"no column holds pile counts; {advice}", Argument("column")))
    counts = rivals[0]
    tallies = [c for c in columns if c is not counts and _may_tally(c, counts, columns)]
    if said == [counts] and (sure := [c for c in tallies if says(c.heading, TALLY, NAME)]):
        return Chosen([counts], [max(sure, key=lambda c: c.is_full)], [])
    if rivals[1:] or tallies:
        raise ValueError(question({*rivals, *tallies}, may_be_tally=bool(tallies)))
    if not said:  # they may be guesses, with the results to come
        later = [c for c in columns if c.place > counts.place and not c.is_detail]
        further = [c for c in later if c.heading and not any(c.cells)]
    return Chosen([counts], [], further)


def _possible(columns: list[Column], cards: int) -> list[Column]:
    """Those that could be results. Failing that, any numbers, so that their faults are shown."""
    numeric = [c for c in columns if c.is_full or (c.numbers and cells.is_words(c.heading))]
    numeric = [c for c in numeric if not c.is_detail and not says(c.heading, cells.LABEL, "no|#")]
    register = any(c.is_worded for c in columns) and len(columns[0].numbers) > 2
    numeric = [c for c in numeric if not (register and c.is_run and c.place == 0 and columns[2:])]
    numeric = [c for c in numeric if not c.is_numbering]
    return [c for c in numeric if 2 <= c.middle <= cards] or numeric


def _breaks_tie(said: Column, others: list[Column]) -> bool:
    """Whether a heading leaves no doubt: "Piles left" anywhere, or "N.º de montones" last."""
    plain = says(said.heading, PILES, "game") or says(said.heading, RESULT, "count")
    last = says(said.heading.split()[-1], PILES) and all(c.place < said.place for c in others)
    shared = any(not c.heading and abs(c.place - said.place) == 1 for c in others)
    sums = [sum(row) for row in zip(*(c.numbers for c in others), strict=False)]
    total = len(others) > 1 and sums == said.numbers
    summary = mentions(said.heading, f"{cells.LABEL}|{TALLY}")  # as "Best piles" is
    return (plain or (last and not summary)) and not shared and not total


def _may_tally(games: Column, counts: Column, columns: list[Column]) -> bool:
    """Whether one of the two could say how many had each result in the other."""
    piles, rows, after = counts.numbers, len(counts.cells), games.place - counts.place
    if games.is_detail:
        return False
    if counts.middle <= FEW and not mentions(counts.heading, PILES) and games.variety == rows > 1:
        return not games.is_worded  # the other way about
    owners = (c for c in columns if not c.is_full and 2 * c.variety > rows)
    if any(c.place < counts.place or mentions(c.heading, NAME) for c in owners):
        return False  # a name or a time makes each row someone's own
    if not games.numbers:  # strokes, or who had each result, or nothing yet
        one_each = all(games.cells) and (games.is_worded or ":" in games.cells[0])
        return after == 1 and games.heading != "" and piles == sorted(set(piles)) and not one_each
    if (games.is_numbering and rows > (2 if after < 0 else 5)) or (after > 1 and not games.is_full):
        return False
    ordered = sorted(set(piles)) in (piles, piles[::-1]) and games.middle < 100
    few = games.middle <= FEW and not games.is_numbering and not says(games.heading, cells.LABEL)
    return ordered or (few and len(set(piles)) == len(piles)) or says(games.heading, TALLY)


def question(rivals: Iterable[Column], may_be_tally: bool) -> Message:
    rivals = sorted(rivals, key=lambda c: c.place)[:12]
    games = min(reversed(rivals), key=lambda c: (mentions(c.heading, PILES), c.middle > FEW)).letter
    tally = f". If {games} says how many games had each result, use ", Argument("tally", games)
    return Message(
        f"columns {' and '.join(map(str, rivals))} could each hold the counts. Choose one with ",
        Argument("column"),
        ", or pool them all with ",
        Argument("column", [c.letter for c in rivals]),
        *(tally if may_be_tally else ()),
    )


def names_for(counts: Column, columns: list[Column]) -> list[Column]:
    """The columns that name the students of a column of counts. A timestamp never does."""
    names = [c for c in columns if mentions(c.heading, NAME) and c is not counts]
    names = [c for c in names if c.is_worded] or [c for c in names if c.is_detail]
    if not names:
        names = [c for c in columns if c is not counts and _could_name(c, counts)]
        if any(c.heading for c in names):
            return [max(names, key=lambda c: c.variety)]
    left = [c for c in names if c.place < counts.place]
    # Of blocks side by side, the nearest.
    near = [c for c in left if not any(b.is_full for b in columns[c.place : left[-1].place])]
    return near or [c for c in names if c.heading] or names[:1]


def _could_name(column: Column, counts: Column) -> bool:
    rows = len(column.cells)
    varied = 2 * column.variety > rows + 1
    filled = 4 * column.cells.count("") < rows
    remarks = says(column.heading, cells.REMARK) or column.variety == 1 < rows - 1
    return column.is_worded and not remarks and (varied or (filled and column.place < counts.place))
