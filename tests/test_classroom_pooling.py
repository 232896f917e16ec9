"""Reading a class's results, and showing them."""

import csv
import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaire_lab import Deck, Estimate, stored
from solitaire_lab.classroom import PoolBox, pool

NAMES, PILES = ["Ana", "José Luis", "Cy"], [12, 25, 7]
SHEET = "Name,Piles\nAna,12\nJosé Luis,25\nCy,7\n"


@pytest.mark.parametrize(
    "results",
    [
        "12, 25, 7",
        "12,25,7,",
        "12 25 7",
        "12;25;7",
        "12\t25\t7",
        "[12, 25, 7]",
        "12, 25\n7",
        "12 25\n7",
        "Piles: 12, 25, 7",
        "Piles: 12 25 7",
        "Piles\n12\n\n25\n7\n",
        "Year 12\nPiles\n12\n25\n7",
        "Year 12\n12\n25\n7",
        "12.0\r25.0\r7.0",
        "12,0\n25,0\n7,0",
        "１２\n25 piles\n'7",
        "Students,Piles\n1,12\n2,25\n3,7",
        "Deal,Piles\n1,12\n2,25\n3,7",
        [12, None, 25.0, "7"],
        pd.Series([12, None, 25, 7]),
    ],
    ids=repr,
)
def test_lists(results):
    pooled = pool(results)
    assert (pooled.table.piles.tolist(), pooled.problems) == (PILES, ())


@pytest.mark.parametrize(
    "results",
    [
        SHEET,
        SHEET.partition("\n")[2],
        *(SHEET.replace(",", mark) for mark in ["\t", ";", " | ", ", ", ": ", " ", " - "]),
        *(SHEET.encode(code) for code in ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"]),
        f"Year 12 results,\n,\n{SHEET},\nDee,\nAverage,14.7\nTotal,44",
        SHEET.replace("José ", "José\t"),
        f"sep=,\n{SHEET}",
        "Ana 12, José Luis 25, Cy 7",
        "Ana 12 José Luis 25 Cy 7",
        "1. Ana 12\n2. José Luis 25\n3. Cy 7",
        "1 Ana 12\n2 José Luis 25\n3 Cy 7",
        "Name\tAge\tGame 1\nAna\t15\t12\nJosé Luis\t16\t25\nCy\t15\t7",
        "Students,Piles\nAna,12\nJosé Luis,25\nCy,7\nCount,3\nTotal piles,44",
        "Name,Piles,Games\nAna,12,2\nJosé Luis,25,2\nCy,7,2",
        "Nom;Tas\nAna;12\nJosé Luis;25\nCy;7\nMoyenne;14\nИтого;44",
        "Ana, 12, José Luis, 25, Cy, 7",
        "Name\tPiles\nAna\t12\nJosé Luis\t25\nCy 7",
        "Piles,Student\n12,Ana\n25,José Luis\n7,Cy",
        "Who,How many\nAna,12\nJosé Luis,25\nCy,7",
        "First name,Surname,Piles\nAna,,12\nJosé,Luis,25\nCy,,7",
        "Name,Deal,Predicted piles,Piles,Note\nAna,1,9,12,\nJosé Luis,2,9,25,late\nCy,3,9,7,",
        "Nombre;Montones\nAna;12,0\nJosé Luis;25,0\nCy;7,0",
        dict(zip(NAMES, PILES, strict=True)),
        pd.DataFrame({"name": NAMES, "piles": PILES}),
    ],
    ids=repr,
)
def test_names_and_counts(results):
    pooled = pool(results)
    assert (pooled.table.name.tolist(), pooled.table.piles.tolist()) == (NAMES, PILES)
    assert pooled.problems == ()


@pytest.mark.parametrize("bad", ["1", "0", "53", "-4", "7.5", "1O", "twelve", "12?", "9" * 5000])
@pytest.mark.parametrize("layout", ["Name\tPiles\n\nAna\t{}\nBen\t9", "Piles\n\n{}\n9"])
def test_a_bad_count_is_pointed_out_by_row_and_the_rest_are_pooled(bad, layout):
    pooled = pool(layout.format(bad))
    (problem,) = pooled.problems
    assert problem.startswith("Row 3")
    assert bad[:20] in problem
    assert pooled.table.piles.tolist() == [9]
    assert problem in repr(pooled)


def test_slips_are_not_read_as_counts():
    assert pool("12\n7,5\n9").problems[0].startswith("Row 2: 7,5 is impossible")
    assert pool("12, 60, 9").problems[0].startswith("Row 1, item 2: 60 is impossible")
    assert pool("Ana,12\nBen,7,5\nCy,9").problems[0].startswith("Row 2 has more cells")
    assert pool("Ana 12\nBen 3 7\nCy 9").problems[0].startswith("Row 2")
    assert pool('"Ana,12\nBen,7\nCy,9').table.piles.tolist() == [12, 7, 9]
    assert "from 2 to 40" in pool("41", Deck.spanish(40)).problems[0]
    assert pool("Ana,12\nBen,").notes == ("Row 2 (Ben) has no count.",)


@pytest.mark.parametrize(
    "text", ["Ana,3,12\nBen,4,25", "3\t12\n4\t25", "Name,First,Second\nAna,3,12\nBen,4,25"]
)
def test_two_columns_of_numbers_need_a_choice(text):
    with pytest.raises(ValueError, match="could each hold the counts"):
        pool(text)
    last = len(text.splitlines()[0].replace("\t", ",").split(","))
    assert pool(text, column=last).table.piles.tolist() == [12, 25]


def test_several_games_for_each_student_need_a_choice():
    text = "Name\tGame 1\tGame 2\tTotal\nAna\t9\t12\t21\nBen\t7\t20\t27"
    with pytest.raises(ValueError, match="could each hold the counts"):
        pool(text)
    assert pool(text, column="game 2").table.piles.tolist() == [12, 20]
    assert "taken from “Piles”" in pool("Deal,Piles\n3,9\n4,12").notes[-1]


@pytest.mark.parametrize("heading", ["Students", "Count", "Frequency", "How many"])
def test_a_tally_counts_each_game(heading):
    pooled = pool(f"Piles\t{heading}\n9\t3\n10\t0\n11\t\n12\t2\n61\t4\n24\tsome\nTotal\t9")
    assert pooled.counts.to_dict() == {9: 3, 12: 2}
    assert [problem[:5] for problem in pooled.problems] == ["Row 6", "Row 7"]
    assert all(pool(again).counts.equals(pooled.counts) for again in tallies(pooled.counts))


def tallies(counts):
    return counts, counts.to_csv(), counts.reset_index().assign(share=0.5)


def test_files(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text(SHEET, "utf-16")
    assert pool(path, column="piles").table.row.tolist() == [2, 3, 4]
    with pytest.raises(ValueError, match=r"pathlib\.Path"):
        pool("class.csv")
    with pytest.raises(ValueError, match="save them as CSV"):
        pool(b"PK\x03\x04")
    with pytest.raises(ValueError, match="column must be a heading or a number from 1 to 2"):
        pool(path, column="marks")


@given(st.text(alphabet='12 ,;\t\n"a:.-', max_size=30))
def test_any_text_is_pooled_or_refused_in_words(text):
    try:
        outcome = all(2 <= piles <= 52 for piles in pool(text).table.piles)
    except ValueError as error:
        outcome = "column" in str(error) or "row" in str(error)
    assert outcome


def test_names_stay_text():
    names = ["=1+1", "<img src=x onerror=alert(1)>", 'Smith, "Al"', "@me", "007", "NA"]
    pooled = pool("Name\tPiles\n" + "".join(f"{name}\t5\n" for name in names) + "<b>\t<i>")
    assert pooled.table.name.tolist() == names
    assert not any(tag in pooled._repr_html_() for tag in ("<img", "<b>", "<i>"))
    written = [row[0] for row in csv.reader(io.StringIO(pooled.to_csv()))][1:]
    assert written == ["'=1+1", *names[1:3], "'@me", *names[4:]]
    assert pool(pooled.to_csv()).table.piles.tolist() == [5] * 6


@pytest.mark.parametrize("objective", [2, 6, 10])
def test_the_chart_shows_the_class_over_the_truth(objective):
    pooled = pool([2, 12, 25, 52], objective=objective)
    ax = pooled.plot()
    assert pooled.win_rate() == Estimate(1, 4)
    assert sum(bar.get_height() for bar in ax.patches) == pytest.approx(1)
    assert sum(ax.containers[1][0].get_ydata()) == 1
    ends = [int(label.get_text().split("–")[-1]) for label in ax.get_xticklabels()]
    winning = sum(bar.get_height() for bar in ax.patches[: ends.index(objective) + 1])
    assert winning == pytest.approx(stored.run("impossible_poker").win_rate(objective).value)


def test_the_summary_says_whether_the_interval_covers_the_truth():
    assert "covers it" in repr(pool([20] * 27 + [5] * 3))
    assert "misses it" in repr(pool([5] * 30))
    assert repr(pool("")) == "No counts yet."
    with pytest.raises(ValueError, match=r"no counts to pool\. Row 1"):
        pool("99").win_rate()


def test_the_box_follows_its_text_and_keeps_it():
    box = PoolBox("12 25")
    assert box.pooled.table.piles.tolist() == [12, 25]
    box._results.value = "Ana,3,12\nBen,4,25"
    assert "in the Column field" in box._message.value
    assert (box.pooled, box._answer.value) == (None, "")
    box._column.value = "3"
    assert (box.pooled.table.name.tolist(), box._message.value) == (["Ana", "Ben"], "")
