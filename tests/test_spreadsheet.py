import csv
import io

import pytest

from solitaire_lab._tables.spreadsheet import csv_text


def read(text):
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "\t=1", "\r=1", "＝1"])
def test_a_formula_stays_text(text):
    assert read(csv_text([[text]])) == [["'" + text]]


def test_numbers_and_plain_text_are_kept():
    rows = [[-1, 0.5, 2**64 - 1, None], ['a, "b"\nc', "Q♠", "1 = 1"]]
    assert read(csv_text(rows)) == [["-1", "0.5", str(2**64 - 1), ""], rows[1]]
