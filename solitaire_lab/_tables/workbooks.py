"""The sheets of a workbook, as the tab-separated text that copying their cells gives.

calamine sets memory aside for a sheet's whole rectangle before it tells the size, and aborts if
there is too little. So this file runs as a program of its own, with little memory and time.
"""

import csv
import io
import json
import subprocess
import sys
import zipfile
from contextlib import suppress

ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how the files start
MOST_UNPACKED_BYTES = 10_000_000
MOST_CELLS = 1_000_000
MOST_MEMORY, MOST_SECONDS = 300_000_000, 30

_TOO_LARGE = (
    f"the workbook is over the limit of {MOST_CELLS:,} cells or 10 MB unpacked; "
    "look for a stray value far from the table, or save the one sheet as .csv"
)
_UNREADABLE = "this is no workbook, or it is locked or damaged; save it as .xlsx or .csv"


def sheets(data: bytes) -> dict[str, str]:
    """Each visible sheet that is not empty, by name. A formula gives its saved value."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if any(name.lower().endswith((".csv", ".xlsx")) for name in archive.namelist()[:1]):
            raise ValueError("this is a zip archive; unzip it, and use the file inside")
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise ValueError(_TOO_LARGE)
    program = [sys.executable, "-P", __file__]
    try:
        done = subprocess.run(program, input=data, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise ValueError(_TOO_LARGE) from None
    cause = done.stderr.decode(errors="replace")
    if not done.stdout:
        advice = "the workbook reader did not start; install python-calamine again, or use a .csv"
        raise ChildProcessError(f"{advice} ({''.join(cause.splitlines()[-1:])})")
    if done.returncode:
        too_large = any(sign in cause.lower() for sign in ("memory", "exceed"))
        raise ValueError(_TOO_LARGE if too_large else _UNREADABLE) from RuntimeError(cause)
    return json.loads(done.stdout) or {"": ""}


def _read(data: bytes) -> dict[str, str]:
    from python_calamine import SheetVisibleEnum, load_workbook

    print(flush=True)  # any failure from here on is the file's
    book, found, cells = load_workbook(io.BytesIO(data)), {}, 0
    for name in (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible):
        sheet = book.get_sheet_by_name(name)
        last_row, last_column = sheet.end or (-1, -1)
        cells += (last_row + 1) * (last_column + 1)
        if cells > MOST_CELLS:
            raise MemoryError
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        # The last tab marks even one column as tab-separated.
        writer.writerows([*map(_text, row), ""] for row in sheet.to_python(skip_empty_area=False))
        found[name] = text.getvalue()
        if sum(map(len, found.values())) > MOST_UNPACKED_BYTES:
            raise MemoryError
    return {name: text for name, text in found.items() if text.strip()}


def _text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else " ".join(str(cell).split())


if __name__ == "__main__":
    if sys.platform == "linux":  # no other system enforces it
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    json.dump(_read(sys.stdin.buffer.read()), sys.stdout)
