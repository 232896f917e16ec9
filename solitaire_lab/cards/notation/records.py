"""The texts and the records in JSON that stand for cards."""

import json
import re
from typing import Any

from solitaire_lab.cards.card import DeckError
from solitaire_lab.cards.notation.vocabulary import role

DEEPEST = 20


def entries(source: str, lines_above: int) -> list[Any] | None:
    """The entries of JSON, JSON Lines or a Python literal. None if it is best read as text."""
    try:
        try:
            data = _values(source)
        except json.JSONDecodeError as error:
            data = _values(_as_json(source), error)
    except json.JSONDecodeError as error:
        if not re.search(r"""\{\s*["'][^"']*["']\s*:""", source):
            return None  # a plain list needs no JSON reader
        line = error.lineno + lines_above
        raise DeckError(f"the JSON is broken on line {line}: {error.msg}") from None
    return _listed(data)


def check_nesting(text: str) -> None:
    """Refuse brackets deep enough to exhaust the JSON reader's stack."""
    depth = 0
    for bracket in re.finditer(r"[][{}()]", text):
        depth = depth + 1 if bracket[0] in "[{(" else max(depth - 1, 0)
        if depth > DEEPEST:
            raise DeckError(f"brackets are nested over {DEEPEST} deep; a deck is a list of cards")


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


def _listed(data: Any) -> list[Any]:
    """The texts and the records that stand for cards, without what wraps them."""
    if isinstance(data, list):
        if len(data) in (2, 3) and all(isinstance(item, str) for item in data):
            return [", ".join(data)]  # perhaps one card, as [5, "Diamonds"]
        return [entry for item in data for entry in _listed(item)]
    if not isinstance(data, dict):
        return [plain(data)]
    nested = {key: value for key, value in data.items() if isinstance(value, list | dict) and value}
    if data and all(key.isdecimal() for key in data):
        return [
            f"{key}. {entry}" if isinstance(entry, str) else {"position": key, **entry}
            for key, value in data.items()
            for entry in _listed(value)
        ]
    if {"value", "suit"} <= {role(key) for key in nested}:
        return _transposed({key: column for key, column in nested.items() if role(key)})
    named = [key for key in nested if role(key) == "card"]
    if not named and (not nested or "suit" in map(role, data)):
        return [data]
    if len(named or nested) > 1:
        keys = ", ".join(repr(key[:40]) for key in (named or list(nested))[:10])
        raise DeckError(f"the JSON has several lists ({keys}); keep one, under the key 'cards'")
    return _listed(nested[(named or list(nested))[0]])


def _transposed(columns: dict[str, Any]) -> list[Any]:
    """Records from columns, as pandas saves a table."""
    records: dict[Any, dict[str, Any]] = {}
    for key, column in columns.items():
        for row, cell in column.items() if isinstance(column, dict) else enumerate(column):
            records.setdefault(row, {})[key] = cell
    return list(records.values())


def plain(value: Any) -> str:
    """A value that is text, or else "?", which is reported as unreadable."""
    return value if isinstance(value, str) else "?"
