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
        *((WESTERN, page) for page in ("cp1252", "mac-roman", "utf-8-sig", "utf-16-be", "utf-32")),
        *((CYRILLIC, page) for page in ("cp1251", "utf-8", "utf-16")),
    ],
)
def test_the_usual_encodings_need_no_name(names, encoding):
    text = "Name;Piles\n" + "".join(f"{name};12\n" for name in names)
    assert texts(text.encode(encoding)) == {"": text}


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


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in parts.items():
            archive.writestr(name, contents)
    return file.getvalue()


def rewritten(book, change):
    with zipfile.ZipFile(io.BytesIO(saved(book))) as archive:
        return zipped({name: change(archive.read(name).decode()) for name in archive.namelist()})


def ods(rows):
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    table = f'<table:table table:name="Class">{rows}</table:table>'
    content = f"<office:document-content>{table}</office:document-content>"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


NINE = '<table:table-cell office:value-type="float" office:value="9"/>'


def test_an_open_document_is_read():
    assert texts(ods(f"<table:table-row>{NINE}</table:table-row>")) == {"Class": "9\t\n"}


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: xml.replace(
            "schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"
        ),
        lambda xml: xml.replace("<fill><patternFill /></fill>", "<fill/>"),
    ],
    ids=["strict", "empty fill"],
)
def test_styles_and_dialects_make_no_difference(change):
    book = openpyxl.Workbook()
    book.active.append(["Ana", 9])
    book.active["A1048576"].number_format = "0.0"
    book.create_sheet("Blank")["A1"] = " "
    assert texts(rewritten(book, change)) == {"Sheet": "Ana\t9\t\n"}


@pytest.mark.parametrize("corners", [["XFD99"], ["CA1048576"], ["XFD1048576"], ["Z20000"] * 2])
def test_the_limit_on_cells_covers_a_whole_workbook(corners):
    book = openpyxl.Workbook()
    for corner in corners:
        sheet = book.create_sheet()
        sheet["A1"] = sheet[corner] = 9
    with pytest.raises(ValueError, match="1,000,000 cells"):
        texts(saved(book))


def test_a_workbook_that_is_small_only_on_the_disk_is_refused():
    wide = NINE.replace("/>", ' table:number-columns-repeated="90"/>')
    repeated = f'<table:table-row table:number-rows-repeated="1000000">{wide}</table:table-row>'
    for data in (zipped({"xl/sharedStrings.xml": " " * 10_000_001}), ods(repeated)):
        with pytest.raises(ValueError, match="over the limit"):
            texts(data)


def test_a_reader_that_cannot_be_imported_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    (tmp_path / "python_calamine.py").write_text("raise ImportError('no such symbol')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(ChildProcessError, match=r"install python-calamine.*no such symbol"):
        texts(saved(openpyxl.Workbook()))


def test_an_error_cell_is_empty_as_the_manual_says():
    book = openpyxl.Workbook()
    book.active.append(["Ana", "#N/A", 9])
    assert texts(saved(book)) == {"Sheet": "Ana\t\t9\t\n"}


def test_a_zipped_file_is_to_be_unzipped():
    with pytest.raises(ValueError, match="unzip it"):
        texts(zipped({"Responses.csv": "Name,Piles"}))
