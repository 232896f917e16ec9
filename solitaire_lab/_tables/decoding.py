"""From a user's file to its text, refusing at once what is too large or is no table."""

import codecs
import re
from contextlib import suppress
from os import PathLike
from pathlib import Path

MOST_BYTES = 1_000_000
ZIP = b"PK\x03\x04"

_MARKS = {  # UTF-32 comes first: its mark starts like that of UTF-16
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WIDE = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_CODE_PAGES = ("cp1252", "cp1251", "mac-roman", "cp850", "koi8-r", "cp866", "mac-cyrillic")
_DOCUMENTS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")

_CAPITAL = "[A-ZÀ-ÖØ-ÝŒŠŽ]"
# A Mac's ú and ö are Windows's œ and š, which stand beside other letters.
_SMALL = "(?:[a-zß-öø-ý]|œ(?=[ui])|(?<=[aeiou])[šž]|(?<![aeiou])[šž](?=[aeiou]))"
_LATIN = re.compile(f"(?=.*[A-Za-z])(?:(?:Ma?c|{_CAPITAL}|[a-z]){_SMALL}*|{_CAPITAL}+)")
_CYRILLIC = re.compile("(?![ЪЫЬъыь])(?:[А-ЯЁЄІЇ]?[а-яёєії]+|[А-ЯЁЄІЇ]+)")
# Between words: ASCII but for its letters, and an apostrophe as in O’Brien or Ben’s.
_BETWEEN = re.compile(r"[\0-@\[-`{-\x7f]+|’(?=[A-Z]|s\b)|(?<=\b[dlDL])’|(?<!\w)[–—№«»“”](?!\w)")


def contents(path: str | PathLike[str]) -> bytes:
    """A file's bytes. Of a file that is too large, just enough for `texts` to refuse it."""
    with Path(path).expanduser().open("rb") as file:
        return file.read(MOST_BYTES + 1)


def is_workbook(data: str | bytes) -> bool:
    """Whether `texts` gives sheets, rather than guesses at one text."""
    return isinstance(data, bytes) and data.startswith(ZIP)


def texts(data: str | bytes) -> dict[str, str]:
    """A workbook's sheets by name, or else the texts that `data` may be, by encoding.

    The likeliest encoding is first. Lines end in a line feed.
    """
    if len(data) > MOST_BYTES or (
        isinstance(data, str) and len(data.encode(errors="replace")) > MOST_BYTES
    ):
        raise ValueError("the input is over the limit of 1 MB")
    if isinstance(data, str):
        found = {"": data}
    elif is_workbook(data):
        from solitaire_lab._tables import workbooks  # openpyxl is slow to import

        found = workbooks.sheets(data)
    elif data.startswith(_DOCUMENTS):
        raise ValueError(
            "this is a document, a picture, or an old or locked workbook; save it as .xlsx or .csv"
        )
    else:
        found = _decodings(data)
    return {
        name: re.sub("[\ufeff\u200b\x1a]", "", re.sub("\r{1,2}\n|\r|\u2028", "\n", text))
        for name, text in found.items()
    }


def _decodings(data: bytes) -> dict[str, str]:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return {encoding: data.decode(encoding, "replace")}
    found = _decoded(data, _WIDE if b"\0" in data else ("utf-8",))
    found = found or _decoded(data.removeprefix(codecs.BOM_UTF8), _CODE_PAGES)
    return {found[text]: text for text in sorted(found, key=_misspelt)}


def _decoded(data: bytes, encodings: tuple[str, ...]) -> dict[str, str]:
    found: dict[str, str] = {}
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            found.setdefault(data.decode(encoding), encoding)
    return found


def _misspelt(text: str) -> int:
    """How many letters are in words that mix alphabets, cases or signs, as "JosŽ" and "аННА" do.

    A few names are too short for the statistics that encoding detectors use.
    """
    words = _BETWEEN.split(text[:20_000])
    odd = [w for w in words if not (w.isascii() or _LATIN.fullmatch(w) or _CYRILLIC.fullmatch(w))]
    return text.count("\0") + sum(not letter.isascii() for word in odd for letter in word)
