"""CSV text that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from numbers import Integral, Number

FORMULA_STARTS = tuple("=+-@＝＋－＠")
LARGEST_EXACT = 10**15 - 1  # a spreadsheet keeps 15 digits, even of a number in quotes


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV. What a spreadsheet would run or round gets an apostrophe in front.

    That is text like a formula, and a whole number of over 15 digits, such as a seed.
    Lines end in CRLF, so write the text with `newline=""`.
    """
    text = io.StringIO()
    # Quoted text stays one cell even where a spreadsheet splits at semicolons or tabs.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, Integral) and abs(int(value)) > LARGEST_EXACT:
        return f"'{value}"
    if value is None or isinstance(value, Number):
        return value
    text = str(value)
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(FORMULA_STARTS)
    return f"'{text}" if risky else text
