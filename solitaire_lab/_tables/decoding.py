"""From a user's file to its text, refusing at once what is too large or is no table."""

import re
from os import PathLike
from pathlib import Path

from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._tables import workbooks

MOST_BYTES = 1_000_000
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
UNICODE += ["utf-32", "utf-32-le", "utf-32-be"]
# Given a second code page, the detector garbles one French class in five. In a deck, a wrong guess
# is an error and not a misread.
FOR_SHEETS = [*UNICODE, "cp1252"]
FOR_DECKS = [*FOR_SHEETS, "cp1251", "mac-roman"]

_DOCUMENTS = (b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")


def contents(path: str | PathLike[str]) -> bytes:
    """A file's bytes. Of a file that is too large, just enough for `texts` to refuse it."""
    with Path(path).expanduser().open("rb") as file:
        return file.read(MOST_BYTES + 1)


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError("the input is over the limit of 1 MB")


def is_workbook(data: object) -> bool:
    return isinstance(data, bytes) and data.startswith((workbooks.ZIP, workbooks.XLS))


def detected(data: object, candidates: list[str]) -> str:
    """The likeliest encoding of a text file's bytes. All else is Unicode."""
    if not isinstance(data, bytes) or is_workbook(data):
        return "utf-8"
    import chardet  # slow to import

    found = chardet.detect(data, include_encodings=candidates, max_bytes=MOST_BYTES)
    return found["encoding"] or "utf-8"


def is_unicode(encoding: str) -> bool:
    return encoding.lower() in UNICODE


def texts(data: str | bytes, encoding: str | None = None) -> dict[str, str]:
    """A workbook's sheets by name, or else one text under "". Lines end in a line feed."""
    check_size(len(data))
    if isinstance(data, str):
        check_size(len(data.encode(errors="replace")))
        found = {"": data}
    elif data.startswith(_DOCUMENTS):
        raise ValueError("this is a document or a picture; save the table as .xlsx or .csv")
    elif is_workbook(data):
        found = workbooks.sheets(data)
    else:
        found = {"": _decoded(data, encoding or detected(data, FOR_DECKS))}
    return {
        name: re.sub("[\ufeff\u200b\x1a]", "", re.sub("\r{1,2}\n|\r|\u2028", "\n", text))
        for name, text in found.items()
    }


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        problem = f' must name an encoding, such as "utf-8" or "cp866", not {encoding!r:.80}'
        raise ValueError(Message(Argument("encoding"), problem)) from None
    except UnicodeError:
        problem = f"the file is not text in {encoding}; choose another code page with "
        raise ValueError(Message(problem, Argument("encoding"))) from None
