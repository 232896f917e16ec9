"""Finding the cards in JSON, in a table with a header, or in plain lines."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from solitaire_lab._tables.rows import DELIMITERS, Row, rows_of
from solitaire_lab.cards.card import DeckError
from solitaire_lab.cards.notation import records
from solitaire_lab.cards.notation.vocabulary import number, role

MOST_LINES = 2000


class Line(NamedTuple):
    text: str
    number: int | None = None  # in the file; JSON entries have none
    entry: bool = False  # known to be meant as cards, so never a title
    beside: tuple[tuple[str, int], ...] = ()  # the heading and the number of each other column


class Choice(NamedTuple):
    """The columns that spell a card, and those that may number it."""

    card: list[int]
    numbers: list[int]


Layouts = dict[str, list[Line]]  # by a description, for when two of them fit


def layouts(text: str) -> Layouts:
    """The ways to take lines of cards from `text`, the likeliest first."""
    records.check_nesting(text)
    lines = _lines(text)
    if len(lines) > MOST_LINES:
        raise DeckError(f"the text has {len(lines):,} lines, far too many for a deck")
    return _json(text) or _table(text, lines)


def _lines(text: str) -> list[Line]:
    return [Line(line, n) for n, line in enumerate(text.split("\n"), 1) if line.strip(" \t,;")]


def _choices(header: list[str]) -> Iterator[Choice]:
    roles = [role(heading) for heading in header]

    def having(*wanted: str) -> list[int]:
        return [i for i, found in enumerate(roles) if found in wanted]

    values = having("value") or having("number") or having("card")
    pairs = [[value, suit] for value in values[:3] for suit in having("suit")[:3]]
    for card in pairs + [[i] for i in having("card")[:3]]:
        numbers = having("position") or having("number", "card")
        yield Choice(card, [i for i in numbers if i not in card])


def _entry(line: Line, row: Row, header: list[str], choice: Choice) -> Line:
    """The chosen cells as plain text. An empty one shows as "?", so that it is reported."""
    cells = [_whole(row[i]) for i in range(len(header))]
    labels = [f"{cells[i]}." for i in choice.numbers if cells[i].isdecimal()]
    text = " ".join(labels[:1] + ([cells[i] or "?" for i in choice.card] or ["?"]))
    beside = tuple(
        (heading, found)
        for heading, cell in zip(header, cells, strict=True)
        if not labels and role(heading) is None and (found := number(cell)) is not None
    )
    return line._replace(text=text, beside=beside)


def _whole(cell: str) -> str:
    """A spreadsheet's "10.0" or "1e+01" as "10"."""
    if not re.fullmatch(r"[0-9]{1,4}([.,][0-9]{1,20})?([eE][-+]?[0-9]{1,2})?", cell):
        return cell
    value = float(cell.replace(",", "."))
    return str(int(value)) if value.is_integer() else f"{cell}?"


def _table(text: str, lines: list[Line]) -> Layouts:
    """The layouts of a table with a header, or else the lines as they are."""
    headers = [
        (at, delimiter, row.cells)
        for at, line in enumerate(lines[:-1][:50])
        for delimiter in [*DELIMITERS, " "]
        for row in rows_of(line.text[:2000].rstrip(" "), delimiter)
        if _is_header(row.cells, delimiter)
    ]
    if not headers:
        return {"": lines}
    at, delimiter, header = max(headers, key=lambda found: "suit" in map(role, found[2]))
    below = {line.number: line for line in lines[at + 1 :]}
    table = [row for row in rows_of(text, delimiter) if row.line in below and row.cells != header]
    rows = [(below[row.line]._replace(entry=row is not table[-1]), row) for row in table]
    if side_by_side := _stacked(header, rows):
        header, rows = side_by_side
    found = {
        " and ".join(f"column {header[i]!r}" for i in choice.card): lines[:at]
        + [_line_of(line, row, header, choice) for line, row in rows]
        for choice in _choices(header)
    }
    # "Cards, top first" may be a title after all.
    return found if side_by_side or "suit" in map(role, header) else found | {"": lines}


def _is_header(cells: list[str], delimiter: str) -> bool:
    if not 1 < len(cells) <= 100 or not any(_choices(cells)):
        return False
    roles = [role(cell) for cell in cells]
    return delimiter != " " or (all(roles) and "suit" in roles)


def _line_of(line: Line, row: Row, header: list[str], choice: Choice) -> Line:
    """A row's card. A row of another shape stays whole, so that nothing in it is lost."""
    filled = any(row[i] for i in choice.card)
    if not filled or len(row.cells) <= max(choice.card) or any(row.cells[len(header) :]):
        return line._replace(entry=False)
    return _entry(line, row, header, choice)


def _stacked(
    header: list[str], rows: list[tuple[Line, Row]]
) -> tuple[list[str], list[tuple[Line, Row]]] | None:
    """Blocks that stand side by side under the same headings, as one block in numbered order."""
    known = [cell.casefold() for cell in header if role(cell)]
    if not any(known.count(header[i].casefold()) > 1 for i in next(_choices(header)).card):
        return None
    first = next(cell.casefold() for cell in header if known.count(cell.casefold()) > 1)
    starts = [i for i, cell in enumerate(header) if cell.casefold() == first]
    width = starts[1] - starts[0]
    blocks = [header[start : start + width] for start in starts]
    alike = len({" ".join(block).strip().casefold() for block in blocks}) == 1
    numbers = [i for choice in _choices(blocks[0]) for i in choice.numbers]
    parts = [
        (line._replace(entry=True), part)
        for line, row in rows
        for start in starts
        if (part := Row(row.number, row.cells[start : start + width])).filled
    ]
    places = [number(_whole(part[numbers[0]])) if numbers else None for _, part in parts]
    by_place = {place: part for place, part in zip(places, parts, strict=True) if place is not None}
    if not alike or len(by_place) < len(parts):
        raise DeckError(
            "the cards stand in blocks side by side, so their order is unclear: give each card "
            "a number of its own, or put the blocks one below the other"
        )
    return blocks[0], [by_place[place] for place in sorted(by_place)]


def _json(text: str) -> Layouts:
    """JSON, JSON Lines or a Python literal, perhaps under a title."""
    opening = re.search(r"""[\[{]\s*["'\[{]""", text)
    if not opening:
        return {}
    title = text[: opening.start()]
    entries = records.entries(text[opening.start() :], title.count("\n"))
    if entries is None:
        return {}
    if len(entries) > MOST_LINES:
        raise DeckError(f"the JSON has {len(entries):,} entries, far too many for a deck")
    every_key = (key for entry in entries if isinstance(entry, dict) for key in entry)
    keys = sorted(dict.fromkeys(every_key), key=lambda key: role(key) is None)[:100]

    def line_of(entry: Any, choice: Choice) -> Line:
        if not isinstance(entry, dict):
            return Line(entry, entry=True)
        row = Row(0, [records.plain(entry.get(key, "")).strip() for key in keys])
        return _entry(Line("", entry=True), row, keys, choice)

    return {
        " and ".join(f"key {keys[i]!r}" for i in choice.card): _lines(title)
        + [line_of(entry, choice) for entry in entries]
        for choice in list(_choices(keys)) or [Choice([], [])]
    }
