"""The sheets of an .xlsx workbook, as the tab-separated text that copying their cells gives."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable

import openpyxl

MOST_UNPACKED_BYTES = 10_000_000
MOST_CELLS = 500_000


class _TooLarge(ValueError):
    pass


def sheets(data: bytes) -> dict[str, str]:
    """Each visible sheet that is not empty, by name. A formula gives its saved value."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise _TooLarge("the workbook unpacks to over the limit of 10 MB")
        with warnings.catch_warnings(action="ignore"):  # about styles and drawings
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            found = {}
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs state them wrongly
                    found[sheet.title] = _text(sheet.iter_rows(values_only=True))
    except _TooLarge:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise ValueError(
            "this is not an .xlsx workbook, or it is damaged; save it as .xlsx or .csv"
        ) from error
    return {name: text for name, text in found.items() if text.strip()} or {"": ""}


def _text(rows: Iterable[tuple[object, ...]]) -> str:
    text, cells, scanned = io.StringIO(), 0, 0
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for padded in rows:
        # A formatted cell far from the rest pads the sheet, so empty ends have a looser limit.
        row = padded[: max((at + 1 for at, x in enumerate(padded) if x is not None), default=0)]
        cells, scanned = cells + len(row), scanned + len(padded) + 1
        if max(cells, scanned / 10) > MOST_CELLS or text.tell() > MOST_UNPACKED_BYTES:
            raise _TooLarge(f"a sheet is over the limit of {MOST_CELLS:,} cells or 10 MB")
        # The last tab marks even one column as tab-separated.
        writer.writerow(
            [*("" if cell is None else " ".join(str(cell).split()) for cell in row), ""]
        )
    return text.getvalue().rstrip("\n") + "\n"
