"""From bytes to text, refusing at once what cannot be a deck."""

import codecs
import re
from contextlib import suppress

from solitaire_lab.cards.card import DeckError

MOST_BYTES = 1_000_000
DEEPEST = 20

_MARKS = {  # UTF-32 comes first: its mark starts like that of UTF-16
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WIDE = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
# A deck is too short for a statistical guess, but only the right code page spells cards.
_CODE_PAGES = ("cp1252", "cp1251", "mac-roman", "cp850", "koi8-r", "cp866", "mac-cyrillic")
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")


def texts(data: str | bytes) -> dict[str, str]:
    """The different texts that `data` may be, each with the name of its encoding."""
    if len(data) > MOST_BYTES or (
        isinstance(data, str) and len(data.encode(errors="replace")) > MOST_BYTES
    ):
        raise DeckError("the input is over 1 MB, far too long for a deck")
    if isinstance(data, str):
        return {data: ""}
    if data.startswith(_DOCUMENTS):
        raise DeckError("this is a workbook, document or picture; save it as text, CSV or JSON")
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return {data.decode(encoding, "replace"): encoding}
    found = _decoded(data, _WIDE if b"\0" in data else ("utf-8",))
    return found or _decoded(data.removeprefix(codecs.BOM_UTF8), _CODE_PAGES)


def _decoded(data: bytes, encodings: tuple[str, ...]) -> dict[str, str]:
    found: dict[str, str] = {}
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            found.setdefault(data.decode(encoding), encoding)
    return found


def check_nesting(text: str) -> None:
    """Refuse brackets deep enough to exhaust the JSON reader's stack."""
    depth = 0
    for bracket in re.finditer(r"[][{}()]", text):
        depth = depth + 1 if bracket[0] in "[{(" else max(depth - 1, 0)
        if depth > DEEPEST:
            raise DeckError(f"brackets are nested over {DEEPEST} deep; a deck is a list of cards")
