"""The reader that decks and results share."""

import io
import zipfile

import openpyxl
import pytest

from solitaire_lab._tables.decoding import texts
from solitaire_lab._tables.rows import delimiter_of, letter_of, rows_of

WESTERN = ["José", "María", "Raúl", "Björn", "Zoë O’Brien", "Núñez", "Élodie", "François", "Søren"]
CYRILLIC = ["Анна;Борис", "Юля;Яна", "Пётр;Илья", "Ольга;Вера"]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *((WESTERN, page) for page in ("cp1252", "mac-roman", "utf-16-be")),
        *((CYRILLIC, page) for page in ("cp1251", "mac-cyrillic", "koi8-r", "cp866")),
    ],
)
def test_a_name_or_two_are_enough_to_tell_the_code_page(names, encoding):
    for name in names:
        text = f"Name;Piles\n{name};12\n"
        assert next(iter(texts(text.encode(encoding)).values())) == text


def test_rows_are_numbered_as_in_a_spreadsheet_and_as_in_an_editor():
    text = 'Smith, A;"two\nlines"\n;\n---;---\n Li ;9'
    rows = rows_of(text, delimiter_of(text))
    assert [(row.number, row.line, row.cells) for row in rows] == [
        (1, 1, ["Smith, A", "two lines"]),
        (4, 5, ["Li", "9"]),
    ]


def test_a_stray_quotation_mark_spoils_one_row_only():
    rows = rows_of('"Ana,12\n"Li, Bo",7', ",")
    assert [row.cells for row in rows] == [['"Ana', "12"], ["Li, Bo", "7"]]


def test_column_letters():
    assert [letter_of(at) for at in (0, 25, 26, 701, 702)] == ["A", "Z", "AA", "ZZ", "AAA"]


def test_hidden_and_empty_sheets_are_left_out():
    book = openpyxl.Workbook()
    book.create_sheet("Monday")["B2"] = "Smith,\nAna"
    hidden = book.create_sheet("Lists")
    hidden["A1"], hidden.sheet_state = 5, "hidden"
    ((name, text),) = texts(saved(book)).items()
    assert name == "Monday"
    assert [(row.number, row[1]) for row in rows_of(text, delimiter_of(text))] == [
        (2, "Smith, Ana")
    ]


def test_a_workbook_that_is_small_only_on_the_disk_is_refused():
    book = openpyxl.Workbook()
    for row in range(1, 40):
        book.active.cell(row, 16_000, 9)
    with pytest.raises(ValueError, match="500,000 cells"):
        texts(saved(book))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 10_000_001)
    with pytest.raises(ValueError, match="10 MB"):
        texts(file.getvalue())
