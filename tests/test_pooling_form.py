"""The pooling form, without a browser."""

import io
import re

import openpyxl
import pytest

from solitaire_lab.classroom import PoolBox
from solitaire_lab.classroom.pooling.box import CODE_PAGES

pytestmark = pytest.mark.slow

CLASS = "Name,Piles\nAna,19\nBen,24\nCy,8\nFay,2O\nSieger,6"


def shows_figures(box):
    assert not (box._sheet["question"] and "Won with" in box._answer.value)
    return "Won with" in box._answer.value


def agree(box):
    box._pool(agree=box._sheet["digest"])


def upload(box, data):
    box._receive(None, {}, [memoryview(data)])


def ticks(box):
    return [row["ticked"] for row in box._sheet["rows"]]


def test_a_sheet_gives_no_figure_until_it_is_agreed():
    box = PoolBox(CLASS)
    assert ticks(box) == [None, True, True, True, None, True]
    assert "“2O” is not a count" in box._answer.value
    box._pool(tick=[6, False])
    assert box._sheet["question"] == [
        "Count 3 students, from column B (“Piles”)?",
        "Ana 19, Ben 24, Cy 8",
    ]
    assert not shows_figures(box)
    agree(box)
    assert "1 of 3 games" in box._answer.value
    assert "“2O” is not a count" in box._answer.value
    box._pool(tick=[6, True])
    assert "2 of 4 games" in box._answer.value


def test_only_an_edit_that_alters_what_is_counted_asks_again():
    box = PoolBox(CLASS)
    agree(box)
    box._results.value = f"Our results\n\n{CLASS}\nAverage,14"
    box._objective.value = "12"
    assert shows_figures(box)
    for text in (CLASS.replace("Cy,8", "Cy,18"), CLASS, f"{CLASS}\nGus,12"):
        box._results.value = text
        assert not shows_figures(box)
        agree(box)


def test_a_late_yes_agrees_to_nothing_unseen():
    box = PoolBox(CLASS)
    seen = box._sheet["digest"]
    box._results.value += "\nGus,12"
    box._pool(agree=seen)
    assert not shows_figures(box)


def test_a_roster_that_is_finished_later_is_counted_to_its_end():
    def roster(piles):
        return "Name,Piles\n" + "\n".join(f"Pupil {n},{p}" for n, p in enumerate(piles, 1))

    box = PoolBox(roster([12] * 19 + [""] * 11))
    assert box._sheet["question"][0].startswith("Count 19 students")
    agree(box)
    box._results.value = roster([12] * 26 + [300, 7, 8, 9])
    assert box._sheet["question"] == [
        "Count 29 students, from column B (“Piles”)?",
        "First: Pupil 1 12, Pupil 2 12, Pupil 3 12",
        "Last: Pupil 28 7, Pupil 29 8, Pupil 30 9",
    ]
    assert "300 is impossible" in box._answer.value
    agree(box)
    assert "3 of 29 games" in box._answer.value


def test_choosing_a_column_agrees_to_nothing():
    box = PoolBox("Name,Piles,Again\nAna,9,12\nBen,24,13")
    assert box._sheet["uses"] == ["", "counts", "unsure"]
    box._pool(uses=["", "counts", ""])
    assert (box._sheet["uses"], box.pooled.problems) == (["", "counts", ""], ())
    assert not shows_figures(box)
    agree(box)
    box._pool(uses=["", "counts", "counts"])
    assert box._sheet["question"][0].startswith("Count 2 students with 4 games")
    box._results.value = "Piles,Boys,Girls\n9,2,1\n24,3,0"
    assert box._sheet["uses"] == ["unsure"] * 3
    box._pool(uses=["", "tally", "tally"])
    assert box._sheet["uses"] == ["counts", "tally", "tally"]
    assert box._sheet["question"][0].startswith("Count 6 students,")


def test_a_choice_follows_its_row_through_an_edit_and_ends_with_the_sheet():
    box = PoolBox("Wer,Tipp,Stapel\nAna,3,12\nBen,4,25")
    assert "“piles” in its menu" in box._message.value
    assert "=" not in re.sub("<.*?>", "", box._message.value)
    assert (box.pooled, box._answer.value) == (None, "")
    box._pool(uses=["", "", "counts"])
    box._pool(tick=[3, False])
    box._results.value = "Wer,Tipp,Stapel\nCy,5,7\nAna,3,12\nBen,4,25"
    assert box.pooled.table.name.tolist() == ["Cy", "Ana"]
    box._results.value = "Name,Piles,Guess\nDee,9,30\nEve,8,30\nFay,7,30"
    assert box.pooled.table.piles.tolist() == [9, 8, 7]


def test_a_tick_stays_with_one_of_two_equal_rows_and_is_never_carried_unasked():
    box = PoolBox("12\n9\n12")
    box._pool(tick=[3, False])
    assert "1 of 2 games" in box._answer.value
    box._results.value = "30\n12\n12\n7"
    assert ticks(box) == [True, True, False, True]
    assert not shows_figures(box)


@pytest.mark.parametrize(
    ("text", "row"), [("Name,Piles\nAna,19\nBen 24\nCy,8", 3), ("Ana 19, Ben 24, Max 8", 1)]
)
def test_a_count_in_doubt_has_a_box_that_counts_it(text, row):
    box = PoolBox(text)
    assert ticks(box)[row - 1] is False
    box._pool(tick=[row, True])
    assert box.pooled.table.piles.tolist() == [19, 24, 8]


@pytest.mark.parametrize("text", ["12, 25, 7", "\n12\n25\n7\n\n", "12, 25, 7\n9, 30, 14", "9 300"])
def test_bare_counts_need_no_question(text):
    assert shows_figures(PoolBox(text))


@pytest.mark.parametrize(
    "text", ["12\n" * 30 + "\n21\n6", "12\t25\t7\t\t15", "Ana 12, Ben 7", "Piles\n12", "9, 12, l4"]
)
def test_all_else_is_a_question(text):
    box = PoolBox(text)
    assert box._sheet["question"]
    assert not shows_figures(box)


def test_the_form_opens_the_sheet_with_counts_and_each_sheet_keeps_its_mends():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Exported from Table 2"])
    sheet = book.create_sheet("Friday")
    for row in CLASS.split():
        sheet.append(row.split(","))
    book.save(file)
    box = PoolBox()
    upload(box, file.getvalue())
    assert box._sheets.value == "Friday"
    box._pool(tick=[6, False])
    box._results.value = box._results.value.replace("2O", "20")
    agree(box)
    box._sheets.value = "Sheet"
    box._sheets.value = "Friday"
    assert box.pooled.table.piles.tolist() == [19, 24, 8, 20]
    assert not shows_figures(box)


@pytest.mark.parametrize(("name", "page"), [("Анна", "cp1251"), ("Hélène", "mac-roman")])
def test_a_file_that_is_not_unicode_has_a_menu_of_code_pages(name, page):
    box = PoolBox()
    upload(box, f"Nom;Tas\n{name};9".encode(page))
    assert (box._code_page.layout.display, box._code_page.value) == (None, "cp1252")
    assert ("the menu of code pages" in box._message.value) == (page == "mac-roman")
    box._code_page.value = page
    assert (box.pooled.table.name.tolist(), box._message.value) == ([name], "")
    upload(box, "Nom;Tas\nLéa;9".encode("cp1252"))
    assert box.pooled.table.name.tolist() == ["Léa"]
    box._results.value += "\nBen;12"
    assert box._code_page.layout.display == "none"
    upload(box, f"Nom;Tas\n{name};9".encode())
    assert (box.pooled.table.name.tolist(), box._code_page.layout.display) == ([name], "none")


def test_every_code_page_on_the_menu_exists():
    assert {b"Ana,9".decode(page) for page in CODE_PAGES.values()} == {"Ana,9"}
