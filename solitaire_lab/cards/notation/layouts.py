"""Finding the cards in JSON, in a table with a header, or in plain lines."""

import csv
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from solitaire_lab.cards.card import DeckError
from solitaire_lab.cards.notation.decoding import check_nesting
from solitaire_lab.cards.notation.vocabulary import HEADINGS, fold

MOST_LINES = 2000


class Line(NamedTuple):
    text: str
    number: int | None = None  # in the file; JSON entries have none
    entry: bool = False  # known to be meant as cards, so never a title


Layouts = dict[str, list[Line]]  # by a description, for when two of them fit


def layouts(text: str) -> Layouts:
    """The ways to take lines of cards from `text`, the likeliest first."""
    text = text.replace("\ufeff", "").replace("\r\r\n", "\n")
    lines = [Line(line, n) for n, line in enumerate(text.splitlines(), 1) if line.strip(" \t,;")]
    if len(lines) > MOST_LINES:
        raise DeckError(f"the text has {len(lines):,} lines, far too many for a deck")
    return _json(text) or _table(lines)


def _role(heading: str) -> str | None:
    """What a column or a key holds: "Card value" is a value, and "#" a position."""
    if heading.strip() == "#":
        return "position"
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*\)", " ", heading[:60])
    roles = {HEADINGS.get(word) for word in re.findall(r"\w+", fold(spaced).replace("_", " "))}
    if len(roles) > 1:
        roles.discard("card")
    return roles.pop() if len(roles) == 1 else None


def _columns(header: list[str]) -> Iterator[tuple[list[int], list[int]]]:
    """Each set of columns that could spell a card, with the columns that could number it."""
    roles = [_role(heading) for heading in header]

    def having(*wanted: str) -> list[int]:
        return [i for i, role in enumerate(roles) if role in wanted]

    values = having("value") or having("number") or having("card")
    choices = [[value, suit] for value in values[:3] for suit in having("suit")[:3]]
    for choice in choices + [[i] for i in having("card")[:3]]:
        numbers = having("position") or having("number", "card")
        yield choice, [i for i in numbers if i not in choice]


def _row(cells: list[str], choice: list[int], numbers: list[int]) -> str:
    """The chosen cells as plain text. An empty one shows as "?", so that it is reported."""

    def cell(i: int) -> str:
        text = cells[i].strip() if i < len(cells) else ""
        if re.fullmatch(r"[0-9]{1,4}([.,][0-9]{1,20})?([eE][-+]?[0-9]{1,2})?", text):
            value = float(text.replace(",", "."))
            return str(int(value)) if value.is_integer() else f"{text}?"
        return text

    label = [f"{cell(i)}." for i in numbers if cell(i).isdecimal()]
    return " ".join(label[:1] + ([cell(i) or "?" for i in choice] or ["?"]))


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        row = line.strip() if delimiter == " " else line
        return next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:  # a cell beyond the csv module's limit
        return [line]


def _table(lines: list[Line]) -> Layouts:
    """The layouts of a table with a header, or else the lines as they are."""
    headers = [
        (at, delimiter, header)
        for at, line in enumerate(lines[:-1][:50])
        for delimiter in "\t;,| "
        if len(line.text) < 2000 and _is_header(header := _cells(line.text, delimiter), delimiter)
    ]
    if not headers:
        return {"": lines}
    at, delimiter, header = max(headers, key=lambda found: "suit" in map(_role, found[2]))
    rows = _rows(lines[at + 1 :], delimiter, header)
    found = {
        " and ".join(f"column {header[i]!r}" for i in choice): lines[:at]
        + [_entry(*row, len(header), choice, numbers) for row in rows]
        for choice, numbers in _columns(header)
    }
    # "Cards, top first" may be a title after all.
    return found if "suit" in map(_role, header) else found | {"": lines}


def _is_header(cells: list[str], delimiter: str) -> bool:
    if not 1 < len(cells) <= 100 or not any(_columns(cells)):
        return False
    roles = [_role(cell) for cell in cells]
    return delimiter != " " or (all(roles) and "suit" in roles)


def _rows(lines: list[Line], delimiter: str, header: list[str]) -> list[tuple[Line, list[str]]]:
    """The rows with their cells. Rules, empty rows and repeats of the header are left out."""
    rows, at = [], 0
    while at < len(lines):
        line, end = lines[at], at + 1
        if line.text.count('"') % 2 and f'{delimiter}"' in delimiter + line.text:
            # A quoted note runs over several lines.
            closing = (i for i in range(end, len(lines)) if '"' in lines[i].text)
            end = next(closing, at) + 1
        cells = _cells(" ".join(part.text for part in lines[at:end]), delimiter)
        if cells != header and re.search(r'[^-\s,;:|"=+]', line.text):
            rows.append((line._replace(entry=end < len(lines)), cells))  # the last may be a total
        at = end
    return rows


def _entry(line: Line, cells: list[str], width: int, choice: list[int], numbers: list[int]) -> Line:
    """A row's card. A row of another shape stays whole, so that nothing in it is lost."""
    filled = any(cell.strip() for i, cell in enumerate(cells) if i in choice)
    if not filled or len(cells) <= max(choice) or "".join(cells[width:]).strip():
        return line._replace(entry=False)
    return line._replace(text=_row(cells, choice, numbers))


def _json(text: str) -> Layouts:
    """JSON, JSON Lines or a Python literal, perhaps under a title."""
    opening = re.search(r"""[\[{]\s*["'\[{]""", text)
    if not opening:
        return {}
    title, source = text[: opening.start()], text[opening.start() :]
    try:
        try:
            data = _values(source)
        except json.JSONDecodeError as error:
            data = _values(_as_json(source), error)
    except json.JSONDecodeError as error:
        if not re.search(r"""\{\s*["'][^"']*["']\s*:""", source):
            return {}  # a plain list needs no JSON reader
        line = error.lineno + title.count("\n")
        raise DeckError(f"the JSON is broken on line {line}: {error.msg}") from None
    before = [Line(line, n) for n, line in enumerate(title.splitlines(), 1) if line.strip()]
    entries = _entries(data)
    if len(entries) > MOST_LINES:
        raise DeckError(f"the JSON has {len(entries):,} entries, far too many for a deck")
    records = [entry for entry in entries if isinstance(entry, dict)]
    keys = list(dict.fromkeys(key for record in records for key in record if _role(key)))

    def line_of(entry: Any, choice: list[int], numbers: list[int]) -> Line:
        if isinstance(entry, dict):
            entry = _row([_plain(entry.get(key, "")) for key in keys], choice, numbers)
        return Line(entry, entry=True)

    return {
        " and ".join(f"key {keys[i]!r}" for i in choice): before
        + [line_of(entry, choice, numbers) for entry in entries]
        for choice, numbers in list(_columns(keys)) or [([], [])]
    }


def _as_json(source: str) -> str:
    """A Python or JavaScript literal, with JSON's quotes and no trailing commas or comments."""
    strings = r""""(?:[^"\\\n]|\\.)*+"?|'((?:[^'\\\n]|\\.)*+)'?"""
    words = {"None": "null", "True": "true", "False": "false"}

    def mend(found: re.Match[str]) -> str:
        if found[1] is not None:
            return json.dumps(found[1])
        return found[0] if found[0][0] == '"' else words.get(found[0], "")

    return re.sub(strings + r"|,(?=\s*+[]}])|//.*|None|True|False", mend, source)


def _values(source: str, earlier: json.JSONDecodeError | None = None) -> list[Any]:
    """Every JSON value in `source`. Numbers stay text."""
    # Closing brackets inside strings could hide the depth.
    check_nesting(re.sub(r'(?s)"(?:[^"\\]|\\.)*+"?', "", source))
    decoder = json.JSONDecoder(object_pairs_hook=_record, parse_int=str, parse_float=str)
    values, at = [], 0
    try:
        while start := re.compile(r"[^\s,;`\0\x1a]").search(source, at):
            value, at = decoder.raw_decode(source, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise earlier or error from None
    return values


def _record(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if record.setdefault(key, value) != value:
            raise DeckError(f"a JSON object gives the key {key[:40]!r} twice")
    return record


def _entries(data: Any, depth: int = 0) -> list[Any]:
    """The texts and the records that stand for cards, without what wraps them."""
    if depth > 20:
        raise DeckError("the JSON is nested too deep; a deck is a list of cards")
    if isinstance(data, list):
        if len(data) in (2, 3) and all(isinstance(item, str) for item in data):
            return [", ".join(data)]  # perhaps one card, as [5, "Diamonds"]
        return [entry for item in data for entry in _entries(item, depth + 1)]
    if not isinstance(data, dict):
        return [_plain(data)]
    nested = {key: value for key, value in data.items() if isinstance(value, list | dict) and value}
    if data and all(key.isdecimal() for key in data):
        return [
            f"{key}. {entry}" if isinstance(entry, str) else {"position": key, **entry}
            for key, value in data.items()
            for entry in _entries(value, depth + 1)
        ]
    if {"value", "suit"} <= {_role(key) for key in nested}:
        return _transposed({key: column for key, column in nested.items() if _role(key)})
    named = [key for key in nested if _role(key) == "card"]
    if not named and (not nested or "suit" in map(_role, data)):
        return [data]
    if len(named or nested) > 1:
        keys = ", ".join(repr(key[:40]) for key in (named or list(nested))[:10])
        raise DeckError(f"the JSON has several lists ({keys}); keep one, under the key 'cards'")
    return _entries(nested[(named or list(nested))[0]], depth + 1)


def _transposed(columns: dict[str, Any]) -> list[Any]:
    """Records from columns, as pandas saves a table."""
    records: dict[Any, dict[str, Any]] = {}
    for key, column in columns.items():
        for row, cell in column.items() if isinstance(column, dict) else enumerate(column):
            records.setdefault(row, {})[key] = cell
    return list(records.values())


def _plain(value: Any) -> str:
    return value if isinstance(value, str) else "?"
