import csv
import io

import numpy as np
import pytest

from solitaire_lab._tables.spreadsheet import csv_text


def read(text):
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "\t=1", "\r=1", "＝1"])
def test_a_formula_stays_text(text):
    assert read(csv_text([[text]])) == [["'" + text]]


def test_numbers_and_plain_text_are_kept():
    rows = [[-1, 0.5, 10**15 - 1, None], ['a, "b"\nc', "Q♠", "1 = 1"]]
    assert read(csv_text(rows)) == [["-1", "0.5", "9" * 15, ""], rows[1]]


@pytest.mark.parametrize("seed", [10**15, 2**64 - 1, np.uint64(2**64 - 1)])
def test_a_number_that_a_spreadsheet_would_round_becomes_text(seed):
    assert read(csv_text([[seed]])) == [[f"'{seed}"]]
