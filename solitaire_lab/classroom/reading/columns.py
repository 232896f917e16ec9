"""Finding the columns of counts, of names and of a tally."""

import re
from collections.abc import Iterable
from itertools import pairwise
from statistics import median

from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._tables.rows import Row, letter_of
from solitaire_lab.classroom.reading import words
from solitaire_lab.classroom.reading.layout import NO_HEADING, is_numbering
from solitaire_lab.classroom.reading.words import FEW, Role, is_number, is_words, number_in, role

MOST_COLUMNS = 1000


class Column:
    """The cells under one heading, in the rows that have a number."""

    def __init__(self, place: int, heading: str, cells: list[str]) -> None:
        self.place, self.heading, self.cells, self.role = place, heading, cells, role(heading)
        self.numbers = [number for number in map(number_in, cells) if number is not None]
        self.is_full = 2 * len(self.numbers) > len(cells)
        self.is_constant = len(cells) > 2 and len(set(cells)) == 1
        self.is_each_own = len(set(filter(None, cells))) == len(cells)
        self.is_worded = 2 * sum(map(is_words, cells)) > sum(map(bool, cells))

    def could_be_piles(self, cards: int) -> bool:
        """Whether a game could end with any of its numbers."""
        return any(2 <= number <= cards for number in self.numbers)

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
    strokes = [c for c in columns if not c.numbers and not c.is_worded]  # or nothing yet
    tallies = [c for c in others or strokes if c.role is Role.GAMES and not owned]
    if len(said) == len(tallies) == 1:
        return said[0], tallies[0]
    if len(said) == 1:
        others = _contenders(said[0], others, cards)
    rivals = said + others or [c for c in numeric if not c.could_be_piles(cards)]  # to report them
    if len(rivals) == 1 and rivals[0].role is None:  # it may be guesses, with the results to come
        later = [c for c in columns if c.place > rivals[0].place and c.heading]
        rivals += [c for c in later if c.role is None and not any(c.cells)]
    if len(rivals) == 1 and not any(c.place < rivals[0].place or c.is_each_own for c in names):
        rivals += [c for c in columns if _may_tally(c, rivals[0])]
    rivals.sort(key=lambda c: c.place)
    ranges = sum(bool(re.fullmatch(r"\d+ ?[-–] ?\d+", cell)) for cell in columns[0].cells)
    if not rivals or ranges > 1:  # beside "6–10" stands a number of games
        advice = "put one count, such as 12, beside each name, or choose a column with "
        raise ValueError(Message(f"no column holds pile counts; {advice}", Argument("column")))
    if len(rivals) > 1:
        raise ValueError(_question(rivals, may_be_tally=not owned))
    return rivals[0], None


def _question(rivals: list[Column], may_be_tally: bool) -> Message:
    letters = [letter_of(c.place) for c in rivals[:12]]
    listed = " and ".join(map(str, rivals[:12]))
    games = letter_of(min(reversed(rivals[:12]), key=lambda c: c.role is Role.PILES).place)
    tally = Message(
        f". If {games} says how many games had each result, use ", Argument("tally", games)
    )
    return Message(
        f"columns {listed} could each hold the counts. Choose one with ",
        Argument("column"),
        ", or pool them all with ",
        Argument("column", letters),
        tally if may_be_tally else "",
    )


def _competes(column: Column, columns: list[Column], owned: bool, cards: int) -> bool:
    """Whether a column could be results or a tally, rather than stray figures or numbering."""
    if not column.heading and not column.is_full and (owned or column.place > 1):
        return False
    if (owned or column.place == 0) and column.heading.casefold() in ("#", "no", "no."):
        return False
    if owned:
        rising = all(later == earlier + 1 for earlier, later in pairwise(column.numbers))
        listing = rising and column.place == 0 and len(column.numbers) > 2
        return column.could_be_piles(cards) and not (listing or is_numbering(column.cells, 2))
    # A short tally may run 1, 2, 3 by chance, but then the piles beside it are in order.
    beside = [c.numbers for c in columns if c.place > column.place and c.is_full]
    by_chance = not beside or (column.role is Role.GAMES and beside[0] == sorted(beside[0]))
    identifiers = min(column.numbers) >= 1000 and column.role is not Role.GAMES
    return not identifiers and not is_numbering(column.cells, 6 if by_chance else 3)


def _contenders(said: Column, others: list[Column], cards: int) -> list[Column]:
    """The other columns, if in spite of its heading `said` may not hold all the results."""
    sums = [sum(row) for row in zip(*(c.numbers for c in others), strict=False)]
    a_total = len(others) > 1 and sums == said.numbers
    also_piles = any(Role.PILES in words.roles(c.heading) for c in others)
    # Further games are written after the first, whatever their heading.
    after = [c for c in others if c.place > said.place and not c.is_constant]
    after = [
        c for c in after if c.place == said.place + 1 or (c.is_full and not is_number(c.heading))
    ]
    runs_on = any(not c.heading or FEW < median(c.numbers) <= cards for c in after)
    return others if a_total or also_piles or runs_on else []


def _may_tally(column: Column, counts: Column) -> bool:
    """Whether a column could say how many had each count, whatever its heading."""
    piles, games = counts.numbers, column.numbers
    if len(set(piles)) < len(piles) or column.role in (Role.GUESS, Role.REMARK):
        return False
    if not games:  # strokes, or a list of who had each count, or nothing yet
        who = len(piles) > 3 and piles == sorted(piles) and not all(column.cells)
        marks = who if column.is_worded else not re.search(r"\d", "".join(column.cells))
        return marks and bool(column.heading) and column.place == counts.place + 1
    after, setting = column.place > counts.place, column.role is Role.SETTING
    numbering = min(games) >= 100 or is_numbering(column.cells, 6 if after else 3)
    if column is counts or numbering or (setting and column.is_constant):
        return False
    in_order = sorted(piles) in (piles, piles[::-1]) or games == sorted(games, reverse=True)
    if after:
        return (bool(column.heading) or column.is_full) and (in_order or column.role is None)
    roll = games == sorted(set(games)) and (len(games) > 2 or games[0] == 1)  # even with gaps
    return in_order and not roll and (len(games) > 3 or not setting)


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
