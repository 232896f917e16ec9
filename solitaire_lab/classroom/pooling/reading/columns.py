"""A table's columns: which holds the counts, which their tally, and which the names."""

from collections.abc import Iterable
from statistics import median

from solitaire_lab._common.messages import Argument, Message, shortened
from solitaire_lab._tables.rows import letter_of
from solitaire_lab.classroom.pooling.reading import cells
from solitaire_lab.classroom.pooling.reading.cells import DEAL, NAME, PILES, TALLY, mentions, says
from solitaire_lab.classroom.pooling.reading.labels import is_label
from solitaire_lab.classroom.pooling.reading.sheet import FEW, Sheet, is_numbering

MOST_COLUMNS = 1000


class Column:
    """The cells under one heading, in the rows that have a number."""

    def __init__(self, place: int, heading: str, values: list[str]) -> None:
        self.place, self.letter, self.heading, self.cells = place, letter_of(place), heading, values
        self.numbers = cells.numbers_in(values)
        self.middle = median(self.numbers or [0])
        self.is_full = 2 * len(self.numbers) > len(values)
        labels = list(filter(is_label, values))  # "won" or "lost" may stand on every row
        self.is_labels = 2 * len(labels) > len(values) and len(set(labels)) < len(labels)
        words = [cell for cell in values if cells.is_words(cell) and "@" not in cell]
        self.is_worded = 2 * len(words) > sum(map(bool, values)) and not self.is_labels
        self.variety = len(set(words))
        self.is_guess = cells.mentions_guess(heading)
        detail = says(heading, f"{cells.DETAIL} {NAME}") or mentions(heading, DEAL)
        self.is_detail = (detail or self.is_guess) and not mentions(heading, PILES)

    def __str__(self) -> str:
        return self.letter + (f" (“{shortened(self.heading, 40)}”)" if self.heading else "")


def columns_of(sheet: Sheet) -> list[Column]:
    width = max(len(row.cells) for row in [sheet.heading, *sheet.body])
    if width > MOST_COLUMNS:
        raise ValueError(f"the table is over the limit of {MOST_COLUMNS:,} columns")
    return [Column(at, sheet.heading[at], [row[at] for row in sheet.body]) for at in range(width)]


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


def propose(columns: list[Column], cards: int) -> tuple[Column, list[Column]]:
    """The column of counts, and others that may hold results too. Asks unless it is plain."""
    numeric = [c for c in columns if c.numbers and not c.is_worded and not is_numbering(c.numbers)]
    possible = [c for c in numeric if not c.is_detail]
    possible = [c for c in possible if 2 <= c.middle <= cards] or possible
    plain = [c for c in columns if says(c.heading, PILES) and not c.is_guess]
    filled = [c for c in possible if c.is_full or c.heading]
    likely = plain or filled or possible or numeric
    if not likely:
        advice = "put one count, such as 12, beside each name, or choose a column with "
        raise ValueError(Message(f"no column holds pile counts; {advice}", Argument("column")))
    counts = likely[0]
    others = [c for c in possible if c is not counts and not c.is_guess and FEW < c.middle <= cards]
    rows = zip(counts.cells, *(c.cells for c in others), strict=True)
    sums = sum(cells.number_in(cell) == sum(cells.numbers_in(rest)) for cell, *rest in rows)
    is_total = len(others) > 1 and 2 * sums > len(counts.cells)
    too_low = not plain and counts.middle <= FEW and len(counts.numbers) > 1 and columns[1:]
    if likely[1:] or counts.is_guess or counts.is_detail or is_total or too_low:
        rivals = {*likely, *others}
        raise ValueError(question(rivals, any(_beside(one, columns) for one in rivals)))
    # Before the game, the guesses are the only numbers.
    empty = [c for c in columns[counts.place :] if c.heading and not (c.is_detail or any(c.cells))]
    return counts, others + (empty if counts.place and not plain else [])


def tally_of(counts: Column, columns: list[Column]) -> list[Column]:
    """The column that says how many games had each result, if any. Asks unless it is plain."""
    beside = _beside(counts, columns)
    said = [c for c in beside if says(c.heading, TALLY, NAME) or says(c.heading, "many")]
    said = [c for c in said if c.numbers] or [c for c in said if not c.is_worded][:1]
    worded = any(c.is_worded for c in columns[: counts.place])
    if len(said) == 1 and says(counts.heading, PILES) and not worded:
        return said
    if beside:
        raise ValueError(question({counts, *beside}, like_a_tally=True))
    return []


def _beside(counts: Column, columns: list[Column]) -> list[Column]:
    """Those that could be its tally, which has each result once, and no names or deals."""
    piles, before = counts.numbers, columns[: counts.place]
    says_tally = any(c.numbers and c is not counts and says(c.heading, TALLY) for c in columns)
    in_order = sorted(piles) in (piles, piles[::-1])
    names = [c for c in (before if in_order or says_tally else columns) if c.is_worded]
    owned = any(mentions(c.heading, NAME) or not says_tally for c in names)
    owned |= any(mentions(c.heading, f"{DEAL} id roll seat") for c in columns)
    if owned or (len(set(piles)) < len(piles) and not says_tally):
        return []
    found = []
    for column in (c for c in columns if c is not counts and not c.is_guess):
        games = column.numbers
        register = column in before and games[2:] and games == [*range(1, len(games) + 1)]
        figures = games and not register and (column.middle < 100 or says(column.heading, TALLY))
        # Beside results in rising order may be strokes, or who had each, or nothing yet.
        next_one = column.place == counts.place + 1 and column.heading
        if figures or (next_one and not games and piles[1:] and in_order):
            found.append(column)
    return found


def question(rivals: Iterable[Column], like_a_tally: bool = False) -> Message:
    rivals = sorted(rivals, key=lambda c: c.place)[:12]
    letters = [c.letter for c in rivals]
    asked = Message(
        f"columns {' and '.join(map(str, rivals))} could each hold the counts. Choose one with ",
        *(Argument("column"), ", or pool them all with ", Argument("column", letters)),
    )
    if len(rivals) == 1:
        doubt = f"column {rivals[0]} may not hold the counts. If it does, choose it with "
        asked = Message(doubt, Argument("column", letters))
    advice = ". If one says how many games had each result, choose it with "
    return Message(asked, advice, Argument("tally")) if like_a_tally else asked


def names_for(counts: Column, columns: list[Column]) -> list[Column]:
    """Those headed as names, or else the most varied words. Of blocks side by side, its own."""
    others = [c for c in columns if c is not counts and not mentions(c.heading, PILES)]
    names = [c for c in others if mentions(c.heading, NAME) and c.is_worded]
    names = names or [c for c in others if says(c.heading, NAME) and not c.is_full]
    if not names:
        rows = len(counts.cells)
        names = [c for c in others if c.is_worded and not c.is_detail]
        names = [
            c
            for c in names
            if 2 * c.variety > rows + 1 or (c.place < counts.place and c.variety > (rows > 2))
        ]
        if any(c.heading for c in names):
            return [max(names, key=lambda c: c.variety)]
    left = [c for c in names if c.place < counts.place]
    near = [c for c in left if not any(b.is_full for b in columns[c.place : left[-1].place])]
    return near or [c for c in names if c.heading] or names[:1]
