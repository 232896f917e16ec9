"""CSV text that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from numbers import Number

FORMULA_STARTS = tuple("=+-@＝＋－＠")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front.

    Lines end in CRLF, so write the text with `newline=""`.
    """
    text = io.StringIO()
    # Quoted text stays one cell even where a spreadsheet splits at semicolons or tabs.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if value is None or isinstance(value, Number):
        return value
    text = str(value)
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(FORMULA_STARTS)
    return "'" * risky + text
