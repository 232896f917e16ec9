"""Choosing the column of counts and its tally, or asking."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from solitaire_lab._common.messages import Argument, Message
from solitaire_lab.classroom.reading import cells
from solitaire_lab.classroom.reading.cells import FEW, NAME, PILES, RESULT, TALLY, mentions, says
from solitaire_lab.classroom.reading.columns import Column


class Chosen(NamedTuple):
    counts: list[Column]
    tally: list[Column]
    further: list[Column]  # not counted, but they may hold results too


def choose(columns: list[Column], cards: int, find_tally: bool) -> Chosen:
    """The one column of counts, and its tally if it has one. Asks if it is unsure."""
    rivals, outranked = _possible(columns, cards), list[Column]()
    said = [c for c in columns if mentions(c.heading, PILES) and not (c.is_detail or c.is_worded)]
    # Beside names, "Count" heads the results; without them, a tally.
    result = f"{RESULT}|count" if any(c.is_worded for c in columns) else RESULT
    said = said or [c for c in rivals if says(c.heading, result)]
    if len(said) == 1:
        others = [c for c in rivals if c not in said and not (c.heading and c.is_low(cards))]
        rivals, outranked = (said, others) if _breaks_tie(said[0], others) else (said + others, [])
    if not rivals:
        advice = "put one count, such as 12, beside each name, or choose a column with "
        raise ValueError(Message(f"no column holds pile counts; {advice}", Argument("column")))
    counts = rivals[0]
    tallies = [c for c in columns if find_tally and _may_tally(c, counts, columns)]
    sure = [c for c in tallies if says(c.heading, TALLY, NAME) and not c.is_detail]
    sure = [c for c in sure if c.numbers] or sure[:1]  # a frequency rather than its strokes
    if said == [counts] and len(sure) == 1:
        return Chosen([counts], sure, [])
    if rivals[1:] or tallies:
        raise ValueError(question({*rivals, *tallies}, may_be_tally=bool(tallies)))
    # Guesses and deals are written before the piles, but a "Score" may be something else.
    before = [c for c in outranked if c.place < counts.place and c.heading]
    before = [] if mentions(counts.heading, PILES) else before
    return Chosen([counts], [], before + _later(counts, columns, outranked, bool(said), cards))


def _later(
    counts: Column, columns: list[Column], outranked: list[Column], said: bool, cards: int
) -> list[Column]:
    """The columns after the counts that may hold a second game or block, or results to come."""
    found = []
    for left, column in pairwise(columns[columns.index(counts) :]):
        few = not column.heading and not column.is_full and 2 <= column.middle <= cards
        to_come = column.heading and not (said or column.is_detail or any(column.cells))
        if (column in outranked or few or to_come) and not _labels_summaries(left, counts):
            found.append(column)
    return found


def _labels_summaries(column: Column, counts: Column) -> bool:
    """Whether it stands apart from the counts, with labels such as "Mean" rather than names."""
    apart = column.place > counts.place + 1 and not says(column.heading, NAME)
    return apart and any(map(cells.is_label, [column.heading, *column.cells]))


def _possible(columns: list[Column], cards: int) -> list[Column]:
    """Those that could be results. Failing that, any numbers, so that their faults are shown."""
    numeric = [c for c in columns if c.is_full or (c.numbers and cells.is_words(c.heading))]
    numeric = [c for c in numeric if not c.is_detail and not c.is_numbering]
    if any(says(c.heading, PILES, RESULT) and c.is_worded for c in columns[:1]):  # "Result, Count"
        numeric = [c for c in numeric if not says(c.heading, TALLY)]
    if columns[2:] and any(c.is_worded for c in columns):  # a register may start at any number
        numeric = [c for c in numeric if not (c.place == 0 and c.is_run and c.numbers[2:])]
    unlabelled = [c for c in numeric if not says(c.heading, cells.LABEL, "no|#")]
    numeric = unlabelled or [c for c in numeric if c.variety > 1 and not c.is_low(cards)]
    return [c for c in numeric if 2 <= c.middle <= cards] or numeric


def _breaks_tie(said: Column, others: list[Column]) -> bool:
    """Whether a heading leaves no doubt: "Piles left" anywhere, or "N.º de montones" last."""
    also = "game" if others[1:] else "game|total"  # a total needs two columns to add
    exact = says(said.heading, PILES, also) or says(said.heading, RESULT, "count")
    number_of = re.search(rf"\b\w{{2,3}} ({PILES})$", cells.plain(said.heading))
    last = number_of is not None and all(c.place < said.place for c in others)
    shared = any(not c.heading and abs(c.place - said.place) == 1 for c in others)
    rows = zip(said.cells, *(c.cells for c in others), strict=True)
    sums = [cells.number_in(cell) == sum(cells.numbers_in(rest)) for cell, *rest in rows]
    total = len(others) > 1 and 2 * sum(sums) > len(sums)
    summary = mentions(said.heading, f"{cells.LABEL}|{TALLY}")  # as "Best piles" is
    return (exact or (last and not summary)) and not shared and not total


def _may_tally(games: Column, counts: Column, columns: list[Column]) -> bool:
    """Whether one of the two could say how many had each result in the other."""
    piles, rows, after = counts.numbers, len(counts.cells), games.place - counts.place
    who = games.is_worded and says(games.heading, NAME)
    if games is counts or (games.is_detail and not who):
        return False
    if counts.middle <= FEW and not mentions(counts.heading, PILES) and games.variety == rows > 1:
        return not games.is_worded  # the other way about
    if any(says(c.heading, cells.DETAIL) and c.variety > 1 for c in columns):
        return False  # a deal or an age is one student's
    owners = (c for c in columns if not c.is_full and 2 * c.variety > rows)
    for owner in owners:  # a name or a time makes each row someone's own
        if owner.place < counts.place or (mentions(owner.heading, NAME) and owner.is_one_each()):
            return False
    if not games.numbers:  # strokes, or who had each result, or nothing yet
        beside = after == 1 and games.heading != "" and not games.is_one_each()
        return beside and piles == sorted(set(piles))
    # A short tally may have 1, 2 and 3 by chance, but hardly in that order before the piles.
    listing = after < 0 and rows > 2 and games.numbers == sorted(games.numbers)
    if (games.is_numbering and (listing or rows > 5)) or (after > 1 and not games.is_full):
        return False
    ordered = sorted(set(piles)) in (piles, piles[::-1]) and games.middle < 100
    few = games.middle <= FEW and not games.is_numbering and not says(games.heading, cells.LABEL)
    return ordered or (few and len(set(piles)) == len(piles)) or says(games.heading, TALLY)


def question(rivals: Iterable[Column], may_be_tally: bool) -> Message:
    rivals = sorted(rivals, key=lambda c: c.place)[:12]
    # The tally has the smallest numbers, or else strokes.
    games = min(rivals[::-1], key=lambda c: (mentions(c.heading, PILES), c.middle or FEW)).letter
    tally = [f". If {games} says how many games had each result, use ", Argument("tally", games)]
    parts = [c for c in rivals if not says(c.heading, cells.LABEL)]  # a total would count twice
    few = [c.letter for c in parts if c.numbers and c.middle <= FEW]
    if few[1:]:
        tally += ["; to add up several columns, use ", Argument("tally", few)]
    return Message(
        f"columns {' and '.join(map(str, rivals))} could each hold the counts. Choose one with ",
        Argument("column"),
        ", or pool them all with ",
        Argument("column", [c.letter for c in rivals]),
        *(tally if may_be_tally else ()),
    )
