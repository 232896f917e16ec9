"""A class's pile counts, from a typed list or from the cells of a spreadsheet."""

import re
from dataclasses import dataclass, field

from solitaire_lab.classroom.cells import Row, number_in, rows_of

NAMED = re.compile(r"(.*[^\s:=–—-])( ?[:=] ?| [-–—] | )(-?\d\S*(?: piles?)?)")
# Headings of the column of counts, the surest first.
COUNT_HEADINGS = (
    re.compile(r"\b(piles?|montones|pilas|tas|paquets|стоп\w+)\b", re.IGNORECASE),
    re.compile(r"\b(r[eé]sult\w*|scores?|counts?|результат\w*)\b", re.IGNORECASE),
)
NAME_HEADING = re.compile(r"name|student|pupil|nombre|alumn|\bnom\b|élève|имя", re.IGNORECASE)
# A column headed "Game" holds deal numbers, but one headed "Game 1" holds counts.
OTHER_HEADING = re.compile(r"guess|predict|expect|^#$|^(deal|game|id|no|age)\b(?! ?#?\d)", re.I)
TALLY_HEADING = re.compile(
    r"(number of |how many )?(games|students|pupils|people|times)|how many|count|freq\w*|tally"
    r"|effectifs?|fréquence|frecuencia|частота",
    re.IGNORECASE,
)
MOST_IN_TALLY = 1000  # games with one result
TITLE = re.compile("year|class|grade|form|period|group|lesson|date", re.IGNORECASE)  # as in Year 12
SUMMARY = re.compile(
    r"((grand|class) )?(total|sum|average|avg|mean|median[ae]?|mode|count|minimum|maximum"
    r"|moyenne|somme|médiane|promedio|media|итого|всего|сумма|среднее|медиана)s?( piles)?:?",
    re.IGNORECASE,
)


@dataclass
class Reading:
    """Every row that is not blank ends up in one of these."""

    cards: int
    results: list[tuple[int, str, int]] = field(default_factory=list)  # row, name, piles
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, row: int, name: str, cell: str, item: int | None = None) -> None:
        where = f"Row {row}" + (f", item {item}" if item else "")
        where += f" ({_short(name)})" if name else ""
        piles = number_in(cell)
        if SUMMARY.fullmatch(name):
            self.notes.append(f"{where} is a summary, and is left out.")
        elif TITLE.fullmatch(name):
            self.notes.append(f"Row {row} is taken as a heading: {name} {_short(cell)}")
        elif not cell:
            self.notes.append(f"{where} has no count.")
        elif piles is None:
            self.problems.append(f"{where}: “{_short(cell)}” is not a count, such as 12.")
        elif piles != int(piles) or not 2 <= piles <= self.cards:
            self.problems.append(
                f"{where}: {cell} is impossible. A game ends with a whole number of piles "
                f"from 2 to {self.cards}."
            )
        else:
            self.results.append((row, name, int(piles)))

    def add_tally(self, row: int, cell: str, games: str) -> None:
        times = number_in(games or "0")
        if SUMMARY.fullmatch(cell):
            self.add(row, cell, games)
        elif times is None or times != int(times) or not 0 <= times <= MOST_IN_TALLY:
            self.problems.append(
                f"Row {row}: “{_short(games)}” is not a number of games up to {MOST_IN_TALLY:,}."
            )
        elif times:
            before = len(self.results)
            self.add(row, "", cell)
            self.results[before:] *= int(times)


def read(data: str | bytes, cards: int, column: str | int | None = None) -> Reading:
    """Raises a ValueError only if it cannot tell where the counts are."""
    rows, reading = rows_of(data), Reading(cards)
    if len(rows) == 1 and column is None:
        rows = _in_pairs(rows[0])
    start = _first_result(rows)
    above, body = rows[:start], rows[start:]
    heading = above[-1] if above else Row(0, [])
    for row in above:
        reading.notes.append(
            f"Row {row.number} is taken as a heading: {_short(', '.join(row.filled))}"
        )
    if not body:
        return reading
    if column is None and len(heading.filled) < 2 and _is_list(body):
        _read_list(reading, body)
    else:
        _read_table(reading, heading, body, column)
    return reading


def _read_list(reading: Reading, body: list[Row]) -> None:
    for row in body:
        items = [item for cell in row.filled for item in _items(cell)]
        for place, item in enumerate(items, 1):
            reading.add(row.number, *_name_and_count(item), place if len(items) > 1 else None)


def _read_table(reading: Reading, heading: Row, body: list[Row], column: str | int | None) -> None:
    counts = _count_column(heading, body, column)
    if column is None and (tally := _tally_column(heading, body, counts)) is not None:
        reading.notes.append(f"“{heading[tally]}” is taken as the games with each result.")
        for row in body:
            reading.add_tally(row.number, row[counts], row[tally])
        return
    if column is None and heading[counts] and any(row.numbers > 1 for row in body):
        reading.notes.append(f"The counts are taken from “{_short(heading[counts])}”.")
    names = _name_columns(heading, body, counts)
    for row in body:
        if len(row.cells) == 1:  # typed under a pasted table
            reading.add(row.number, *_name_and_count(row[0]))
        elif len(row.filled) > max(len(heading.cells), len(body[0].cells)) and row.numbers > 1:
            reading.problems.append(
                f"Row {row.number} has more cells than the first: {_short(', '.join(row.filled))}"
            )
        else:
            reading.add(row.number, " ".join(filter(None, (row[i] for i in names))), row[counts])


def _short(text: str) -> str:
    return text if len(text) <= 50 else f"{text[:49]}…"


def _in_pairs(row: Row) -> list[Row]:
    """One row such as "Ana, 12, Ben, 7" as a row for each name."""
    cells = row.filled
    if len(cells) < 4 or [number_in(c) is None for c in cells] != [True, False] * (len(cells) // 2):
        return [row]
    return [Row(row.number, cells[i : i + 2]) for i in range(0, len(cells), 2)]


def _first_result(rows: list[Row]) -> int:
    """The place of the first row below the title and the headings."""
    first = next((i for i, row in enumerate(rows) if row.numbers), len(rows))
    for pattern in COUNT_HEADINGS:
        for place in reversed(range(first)):
            cells = rows[place].filled
            wide = len(cells) > 1 or all(len(row.filled) == 1 for row in rows)
            if wide and any(
                pattern.search(cell) and not _items_hold_counts(cell) for cell in cells
            ):
                return place + 1
    if first < len(rows) and len(rows[first].filled) > max(1, rows[first].numbers):
        wide_rows = [i for i in range(first) if len(rows[i].filled) > 1]
        if wide_rows:
            return wide_rows[0] + 1
    return int(bool(rows) and first > 0 and not any(map(_items_hold_counts, rows[0].filled)))


def _items(cell: str) -> list[str]:
    """A cell, or the counts in it if spaces part them."""
    words = re.split(r"[;,]? ", re.sub(r"^\D+: (?=\d+ \d)", "", cell))
    numbers = sum(number_in(word) is not None for word in words)
    return words if numbers > 1 and number_in(words[0]) is not None else [cell]


def _name_and_count(item: str) -> tuple[str, str]:
    named = NAMED.fullmatch(item) if len(item) < 200 and number_in(item) is None else None
    if named and not (named[1][-1].isdigit() and named[2] == " "):  # "Ben 2 5" may mean 25
        return named[1], named[3]
    return "", item


def _items_hold_counts(cell: str) -> bool:
    return any(number_in(_name_and_count(item)[1]) is not None for item in _items(cell))


def _is_list(body: list[Row]) -> bool:
    """Whether each cell is a result of its own, as in "12, 7, 30" or "Ana 12, Ben 7"."""
    widths = {len(row.filled) for row in body}
    if widths == {1} and len({row.cells.index(row.filled[0]) for row in body}) == 1:
        pairs = [len(_items(row.filled[0])) == 2 for row in body]
        if len(body) > 1 and all(pairs):
            raise ValueError(
                "each row holds two numbers. If one is a deal number, part them with a comma and "
                "add the heading “Deal, Piles”; if both are counts, put them all on one row"
            )
        return True
    if any(row.numbers and not _items_hold_counts(row.filled[0]) for row in body):
        return False  # a name, and then a number
    if len(body) == 1:
        return True
    # A narrow block of numbers may well be deal numbers beside counts.
    return max(widths) > 3 or (len({len(row.cells) for row in body}) > 1 and not _paired(body))


def _paired(body: list[Row]) -> bool:
    return sum(len(row.cells) == 2 for row in body) > len(body) / 2


def _count_column(heading: Row, body: list[Row], column: str | int | None) -> int:
    columns = range(max(len(row.cells) for row in [heading, *body]))
    if column is not None:
        for i in columns:
            if str(column).strip().casefold() in (heading[i].casefold() or None, str(i + 1)):
                return i
        raise ValueError(
            f"column must be a heading or a number from 1 to {len(columns)}, not {column!r:.80}"
        )
    allowed = [i for i in columns if not OTHER_HEADING.search(heading[i])]
    numeric = [i for i in columns if any(number_in(row[i]) is not None for row in body)]
    choices = [i for i in numeric if i in allowed]
    if len(heading.filled) > 1:
        headed = ([i for i in allowed if words.search(heading[i])] for words in COUNT_HEADINGS)
        choices = next(filter(None, headed), choices)
    if len(choices) > 1 and not heading.cells:  # a stray cell makes no column
        choices = [
            i for i in choices if 2 * sum(bool(row[i]) for row in body) > len(body)
        ] or choices
    if len(choices) == 1:
        return choices[0]
    if not choices:
        raise ValueError("no column holds pile counts; put a count, such as 12, beside each name")
    listed = " and ".join(
        f"{i + 1}" + f" ({_short(heading[i])})" * bool(heading[i]) for i in choices[:8]
    )
    raise ValueError(
        f"columns {listed} could each hold the counts. Head only the right one “Piles”, "
        "or choose it with column="
    )


def _tally_column(heading: Row, body: list[Row], counts: int) -> int | None:
    """In a table such as "Piles, Students", the column that says how many."""
    others = [i for i, cell in enumerate(heading.cells) if cell and i != counts]
    tallies = [i for i in others if TALLY_HEADING.fullmatch(heading[i])]
    if len(tallies) != 1 or not COUNT_HEADINGS[0].search(heading[counts]):
        return None
    (tally,) = tallies
    if any(i < counts or NAME_HEADING.search(heading[i]) for i in others if i != tally):
        return None  # each row is someone's own
    numbers = [number_in(row[tally]) for row in body if row[tally]]
    names = 2 * numbers.count(None) > len(numbers)
    numbering = len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
    plural = heading[tally].casefold() in ("games", "students", "pupils", "people")
    return None if names or (numbering and plural) else tally


def _name_columns(heading: Row, body: list[Row], counts: int) -> list[int]:
    others = [i for i in range(max(len(row.cells) for row in body)) if i != counts]
    worded = [i for i in others if any(row[i] and number_in(row[i]) is None for row in body)]
    headed = [i for i in others if NAME_HEADING.search(heading[i])]
    if headed:
        return [i for i in headed if i in worded] or headed
    return worded[:1] if heading.cells else [i for i in worded if i < counts] or worded[:1]
