"""Reading a class's results, and showing them."""

import csv
import io
import random
import re
from collections import Counter
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sheets import dressed, plain

from solitaire_lab import Deck, Estimate, stored
from solitaire_lab._common.messages import arguments_of
from solitaire_lab.classroom import pool

SAVED = Path(__file__).parent / "saved_sheets"
NAMES, PILES = ["Ana", "José Luis", "Cy"], [12, 25, 7]
SHEET = "Name,Piles\nAna,12\nJosé Luis,25\nCy,7\n"


@pytest.mark.parametrize(
    "results",
    [
        "12, 25, 7",
        "12,25,7,",
        "12, 25, and 7",
        "Piles: 12, 25 and 7.",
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
        "Ana-12\nJosé Luis-25\nCy-7",
        "Ana：12\nJosé Luis：25\nCy：7",
        "Ana, 12, José Luis, 25, Cy, 7",
        "Name\tPiles\nAna\t12\nJosé Luis\t25\nCy 7",
        "Piles,Student\n12,Ana\n25,José Luis\n7,Cy",
        "Who,How many\nAna,12\nJosé Luis,25\nCy,7",
        "First name,Surname,Piles\nAna,,12\nJosé,Luis,25\nCy,,7",
        "Name,Deal,Predicted piles,Piles,Note\nAna,1,9,12,\nJosé Luis,2,9,25,late\nCy,3,9,7,",
        "Nombre;Montones\nAna;12,0\nJosé Luis;25,0\nCy;7,0",
        dict(zip(NAMES, PILES, strict=True)),
        list(zip(NAMES, PILES, strict=True)),
        pd.Series(PILES, index=NAMES),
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
    with pytest.raises(ValueError, match=r"save it as \.xlsx or \.csv"):
        pool(b"PK\x03\x04")
    with pytest.raises(ValueError, match="column must be a heading or a number from 1 to 2"):
        pool(path, column="marks")


@pytest.mark.slow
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


def lines(text):
    """A sheet written on one line, with * for a class whose piles are 19, 24 and 8."""
    return text.replace("*", "Ana,19/Ben,24/Cy,8").replace("/", "\n")


@pytest.mark.parametrize(
    "text",
    [
        "Solitaire,Period,3//Name,Deal,Piles/Ana,1,19/Ben,2,24/Cy,3,8",
        "Year 9 Set 2/Ana 19/Ben 24/Cy 8",
        "Name,Piles/*/Winners,1/Absent,2/Min piles,8",
        "Best, Ana: 19/Chen, Ben: 24/Li, Cy: 8",
        "Grade 6 Section 4/Ana 19/Ben 24/Cy 8",
        "Name:,Mrs Smith/Date:,3 March//Student,Final/*",
        "Solitaire results,Mrs Smith//19/24/8",
        "Count/19/24/8",
        "Nombre;Ficha;N.º de montones/Ana;4;19/Ben;14;24/Cy;9;8",
        "Schüler;Runde;Stapel/Ana;1;19/Ben;1;24/Cy;1;8",
        "Class A/Name,Piles/Ana,19//Class B/Name,Piles/Ben,24/Cy,8",
        "Name,Piles/Dee,absent/Ana,19//Ben,24/Eve,-//Cy,8",
        "Name,Piles/Ana,19/Ben,24/María de los Ángeles Ruiz,8",
        "Name,Piles/Victoria,19/Mark Best,24/Victoire,8",
        "Name,Piles/Dev,19/Ben,24/Victoria Best,8",
        "Year 9/Periods: 2, 3 and 5/19, 24, 8",
        "Ana 19/Ben 24/Dee absent/Cy 8/Won: 6",
        "Student,ID,Piles/,,Manual Posting/Points Possible,,52.00/Ana,401,19/Ben,402,24/Cy,407,8",
        "Nombre;Reparto;¿Cuántos montones quedan?/Ana;4;19,0/Ben;9;24,0/Cy;7;8,0/Ganadas;;2",
        "Prénom;Donne;Nombre de tas/Ana;4;19/Ben;9;24/Cy;7;8/Taux de victoire;;33,3 %",
        "Piles,/19,/24,/8,/17,Average",
        "19,/24,/8,/17,Average",
        "Deal,Piles,Verdict/3,19,/7,24,/2,8,won",
        "Result,Piles/lost,19/lost,24/won,8",
        "deal,piles/3,19/7,24/2,8",
        "Name,Worksheet,No. of piles/Ana,4,19/Ben,7,24/Cy,9,8",
        "Schüler;Blatt;ID;Stapel/Ana;2;1004;19/Ben;3;1007;24/Cy;1;1009;8",
        "Ana (deal 4) 19/Ben (deal 7) 24/Cy (deal 9) 8",
        "Student 1,19/Student 2,24/Student 3,8/Student 4",
        "| Name | Piles |/|---|---|/| Ana | 19 |/| Ben | 24 |/| Cy | 8 |",
        "Name,Piles/*//Expected,25",
        "Aluno,Montes/*/Média,17",
        "名前,山/太郎,19/花子,24/李,8",
    ],
)
def test_what_is_no_result_is_set_aside(text):
    pooled = pool(lines(text))
    assert (pooled.table.piles.tolist(), pooled.problems) == ([19, 24, 8], ())


def test_summaries_under_a_whole_class_are_listed_and_not_counted():
    piles = [6, 7, 8, 9, 10, 10, *range(11, 32)]
    students = "".join(f"Pupil {n},{count}\n" for n, count in enumerate(piles, 1))
    pooled = pool(f"Name,Piles\n{students}Winners,6\nAbsent,2\nMinimum,6")
    assert pooled.win_rate() == Estimate(6, 27)
    assert "Fewest piles: 6, by Pupil 1." in repr(pooled)
    assert [note[:6] for note in pooled.notes[1:4]] == ["Row 29", "Row 30", "Row 31"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Name,Piles/*/,43", [5]),
        ("Raum,8/Seed,417//Name,Piles/*", [1]),
        ("No,Name,Piles/1,Ana,19/2,Ben,24/3,Cy,8/Razem,,51", [5]),
        ("Name,Piles/*//Abwesend,2/Tiefster,8/Höchster,24", [6, 7, 8]),
        ("Name,Piles/*/Min,8/Max,24", [5, 6]),
        ("Name,Piles/*/Average,17/Max,24", [6]),
        ("Name,Piles/*/Max,24/,51", [5, 6]),
        ("19/24/8//17/6", [5, 6]),
        ("Deal,Piles/3,19/7,24/2,8/Max,24/Min,8", [5, 6]),
        ("Name,Piles/*//Durchschnitt,17", [6]),
        ("Name,Piles/*//Statistic,Value/Streuung,16", [7]),
        ("Name,Piles/*//Piles,Students/8,2/19,3", [7, 8]),
        ("Raum,12/Schüler,Stapel/*", [1]),
        ("Klasse,9//*", [1]),
        ("Name,Piles/Dee 12/*", [2]),
        ("Name,Piles/Ana,19/12/Ben,24/Cy,8", [3]),
        ("First,Last,Piles/Ana,Li,19/Dee,12/Ben,Wu,24/Cy,Ho,8", [3]),
    ],
)
def test_a_doubtful_row_is_left_out_until_it_is_included(text, rows):
    pooled = pool(lines(text))
    assert pooled.table.piles.tolist() == [19, 24, 8]
    asked = [argument for problem in pooled.problems for argument in arguments_of(problem)]
    assert asked == [("include", [row]) for row in rows]
    assert set(pool(lines(text), include=rows).table.row) == {*pooled.table.row, *rows}


CLASS = [14, 6, 22, 10, 8, 18, 26, 12]  # their mean is 14.5
REGISTER = ["Ana", "Ben", "Chloé", "Élodie", "Gus", "Noor", "Tom", "Zoë"]
MIXED = ["Noor", "Ana", "Zoë", "Gus", "Ben", "Tom", "Chloé", "Élodie"]
IN_FULL = [f"{name} Ruiz" for name in MIXED]


def around(text, names, row="{},{}"):
    """A sheet written on one line, with * for the rows of `CLASS`."""
    return lines(text.replace("*", "/".join(map(row.format, names, CLASS))))


@pytest.mark.parametrize(
    "label",
    [
        *("Played", "Won", "Lost", "Winners (10 or fewer)", "Won with at most 10 piles"),
        *("Partidas jugadas", "Ganadas", "Perdidas", "N.º de ganadores", "Number of students"),
        *("Parties jouées", "Gagnées", "Perdues", "Nombre de gagnants", "Class average"),
    ],
)
def test_a_label_is_a_note_at_either_end_and_a_problem_among_the_students(label):
    for text in (f"Name,Piles/*/{label},6", f"{label},6/*"):
        pooled = pool(around(text, MIXED))
        assert (pooled.table.piles.tolist(), pooled.problems) == (CLASS, ())
        assert any(label in note for note in pooled.notes)
    pooled = pool(around(f"Name,Piles/Al,9/{label},6/*", MIXED))
    assert pooled.table.piles.tolist() == [9, *CLASS]
    assert arguments_of(*pooled.problems) == [("include", [3])]


SUMMARIES = """Avg|Avg.|Highest|Lowest|Range|Std dev|St. Dev|STDEV.S|Standard deviation|Variance
    Count|COUNTA|Std error|Quartile 1|1st quartile|IQR|Max score|Most common|Average of the class
    Prom.|Desv. típica|DESVEST|Varianza|Rango|Recuento|Valor máximo|Error típico|Mínimo
    Écart-type|ECARTYPE|Étendue|Le plus élevé|Plus bas|Nombre|Effectif|Médiane|Taux de victoire"""


@pytest.mark.parametrize("label", re.split(r"\||\n *", SUMMARIES))
def test_no_usual_summary_is_counted(label):
    pooled = pool(around(f"Name,Piles/*/{label},6", MIXED))
    assert (pooled.table.piles.tolist(), pooled.problems) == (CLASS, ())


@pytest.mark.parametrize("name", ["Max", "Min", "Best", "Máximo", "Moy.", "Gagné", "S.D.", "N"])
def test_a_label_that_is_also_a_name_is_a_student_among_them_and_a_problem_at_either_end(name):
    pooled = pool(around(f"Name,Piles/Al,9/{name},6/*", MIXED))
    assert (pooled.table.piles.tolist(), pooled.problems) == ([9, 6, *CLASS], ())
    for text, row in [("Name,Piles/{},6/*", 2), ("*/{},6", 9), ("*/{},6/Total,122", 9)]:
        pooled = pool(around(text.format(name), MIXED))
        assert pooled.table.piles.tolist() == CLASS
        assert arguments_of(*pooled.problems) == [("include", [row])]


def test_the_summaries_between_two_classes_are_not_counted():
    pooled = pool(around("Name,Piles/*/Average,14.5/Min,6/Max,26//*", MIXED))
    assert pooled.table.piles.tolist() == CLASS * 2


def test_a_last_result_may_be_the_total_of_the_others():
    pooled = pool("Name,Piles\nAna,9\nBen,12\nCy,21")
    assert (pooled.table.piles.tolist(), pooled.problems) == ([9, 12, 21], ())


@pytest.mark.parametrize(
    "text", ["12, 25, 7/9, 30, 14", "12 25 7/9 30 14", "12, 25, 7, 9/30, 300, 14"]
)
def test_three_counts_typed_to_a_line_are_no_columns(text):
    assert pool(lines(text)).table.piles.tolist() == [12, 25, 7, 9, 30, 14]


@pytest.mark.parametrize(
    "text", ["Name,Piles/*/Fay,2O/Average,14.5", "Name,Piles/*//Fay,2O", "Fay,2O/Name,Piles/*"]
)
def test_a_typo_is_a_problem_wherever_it_stands(text):
    pooled = pool(around(text, MIXED))
    assert pooled.table.piles.tolist() == CLASS
    assert "(Fay): “2O” is not a count" in "".join(pooled.problems)


def test_an_unlisted_label_that_touches_the_class_is_counted_and_named():
    assert "run from Noor to Sieger." in repr(pool(around("Name,Piles/*/Sieger,3", MIXED)))


def test_a_heading_of_piles_and_a_guess_is_a_question_and_deals_are_never_pooled():
    text = lines("Name,Which deal did you play?,Piles left not your guess/Ana,4,14/Ben,18,10")
    with pytest.raises(ValueError, match=r"column C .* may not hold the counts"):
        pool(text)
    with pytest.raises(ValueError, match="may not hold the counts"):
        pool("Deal\n4\n12\n7")


@pytest.mark.parametrize(
    ("text", "more"),
    [
        (around("Name,Piles/*/Bob,19/Al,25", REGISTER), [19, 25]),
        (around("Name,Piles/*//Al,9/Bo,6/Cy,5/Di,6/Ed,7/Flo,8", REGISTER), [9, 6, 5, 6, 7, 8]),
        (around("Name,Piles/*", MIXED, "{},{}/"), []),
        (around("Name,Piles/*/Al,6/Average,13.6", MIXED), [6]),
        (around("Name,Piles/*/Al,26/Total,142", MIXED), [26]),
        (around("Name,Piles/*/Al,4/Bo,21/Cy,26", MIXED), [4, 21, 26]),
        (around("Name,Piles/*/Sukarno,19", IN_FULL), [19]),
        (around("Name,Piles/*", MIXED).upper(), []),
        (around("Roll,Piles/*", [1, 2, 4, 7, 8, 9, 11, 12]), []),
        (around("Roll,Piles/*", range(101, 109)), []),
        (around("Roll,Piles/*", [12, 3, 27, 8, 5, 19, 2, 30]), []),
        (around("Piles,Deal/*", range(11, 19), "{1},{0}"), []),
        (around("Name,Piles,Fun/*", MIXED, "{},{},4").replace(",4", ",2", 3), []),
    ],
    ids=lambda value: value[:14] + value[-14:] if isinstance(value, str) else "",
)
def test_an_ordinary_class_is_not_questioned(text, more):
    pooled = pool(text)
    assert (pooled.table.piles.tolist(), pooled.problems) == (CLASS + more, ())


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("No,Name,Piles", "{2},{0},{1}"),
        ("ID,Name,Piles", "10{2}7,{0},{1}"),
        ("Zeit,Wer,Stapel", "2026-03-04 10:1{2},{0},{1}"),
    ],
)
@pytest.mark.parametrize("gap", [1, len(CLASS) - 1])
def test_a_blank_row_casts_no_doubt_on_a_student_with_a_key(heading, row, gap):
    piles = [*CLASS[:-1], min(CLASS)]  # the last could be the least of the others
    rows = list(map(row.format, MIXED, piles, range(1, 9)))
    pooled = pool("\n".join([heading, *rows[:gap], "", *rows[gap:]]))
    assert (pooled.table.piles.tolist(), pooled.problems) == (piles, ())


def test_a_class_sorted_by_its_piles_keeps_its_winners():
    piles = [31, 26, 22, 18, 14, 10, 4, 3]
    text = "\n".join(["Name,Piles", *map("{},{}".format, MIXED, piles)])
    assert (pool(text).table.piles.tolist(), pool(text).problems) == (piles, ())
    for summary in ("Minimum,3", "\nSieger,3"):
        assert pool(f"{text}\n{summary}").table.piles.tolist() == piles


def test_an_average_of_other_figures_is_no_key():
    rows = [f"{name},{n},{300 + n}" for name, n in zip(MIXED, CLASS, strict=True)]
    pooled = pool("\n".join(["Name,Piles,Sekunden", *rows, "", "Schnitt,15,315"]))
    assert (pooled.table.piles.tolist(), len(pooled.problems)) == (CLASS, 1)


@pytest.mark.parametrize(
    "text", ["19,24,8,12/3,2,5,2", "1,2,3,4/19,24,8,12", "Stapel,19,24,8,12/Anzahl,1,2,3,1"]
)
def test_a_tally_or_a_numbering_across_the_page_is_a_question(text):
    with pytest.raises(ValueError, match="could each hold the counts"):
        pool(lines(text))


def test_what_only_looks_like_a_table_across_the_page():
    assert pool("1,3,2,9\n2,16,7,24", column=4).table.piles.tolist() == [9, 24]
    assert len(pool("5, 6, 8, 9\n12, 19, 24, 30").table) == 8


@pytest.mark.parametrize("heading", ["Piles,Boys,Girls", "Piles,Students,Students"])
def test_a_tally_in_several_columns_is_added_up(heading):
    text = lines(f"{heading}/9,2,1/24,3,/61,1,1")
    with pytest.raises(ValueError, match="choose it with tally"):
        pool(text)
    pooled = pool(text, tally=["B", "C"])
    assert (pooled.counts.to_dict(), len(pooled.problems)) == ({9: 3, 24: 3}, 1)


def test_tallies_side_by_side_keep_their_own_counts():
    text = lines("Piles,Students,,Piles,Students/9,2,,30,1/24,3,,31,2")
    pooled = pool(text, column="Piles", tally="Students")
    assert pooled.counts.to_dict() == {9: 2, 24: 3, 30: 1, 31: 2}
    with pytest.raises(ValueError, match="a tally takes a column of counts"):
        pool(text, column="Piles", tally="B")


def test_a_tally_beside_its_expected_numbers_is_still_one():
    assert pool(lines("Piles,Students,Expected/9,2,1.5/24,3,3.1")).table.piles.tolist() == TALLY


def test_a_total_is_not_counted_although_a_student_missed_a_game():
    with pytest.raises(ValueError, match="could each hold the counts"):
        pool(lines("Name,Go 1,Go 2,Piles/Ana,9,12,21/Ben,24,13,37/Cy,8,,8"))


def test_a_tally_of_names_is_not_counted_a_row_at_a_time():
    with pytest.raises(ValueError, match="how many games had each result"):
        pool(lines("Piles,Who/6,Ana Ben/8,/10,Cy/12,Dee Eve"))


TALLY, TWICE = [9, 9, 24, 24, 24], [9, 12, 24, 13]


@pytest.mark.parametrize(
    ("text", "settled", "piles"),
    [
        ("Row Labels,Count of Piles/9,2/24,3/Grand Total,5", {"tally": 2}, TALLY),
        ("Kids,Piles/2,9/3,24", {"tally": "A"}, TALLY),
        ("Anzahl,Stapel/2,9/0,10/3,24", {"tally": "anzahl"}, TALLY),
        ("Name,Estimated piles,Actual/Ana,4,19/Ben,7,24", {"column": "Actual"}, [19, 24]),
        ("Outcome,Piles,Students/Win,9,2/Loss,24,3", {"tally": "C"}, TALLY),
        ("9: 2/24: 3", {"column": 1, "tally": 2}, TALLY),
        ("2,/3,/9,2/10,/11,", {"tally": "B"}, [9, 9]),
        ("Élève;Piles prévues;Résultat/Ana;4;19/Ben;7;24", {"column": "résultat"}, [19, 24]),
        ("Name,Go 1,Go 2,Best piles/Ana,9,12,9/Ben,24,13,13", {"column": [2, 3]}, TWICE),
        ("Ana: 9, 12/Ben: 24, 13", {"column": [2, 3]}, TWICE),
        ("Name,1,2/Ana,9,12/Ben,24,13", {"column": [2, 3]}, TWICE),
        ("Name,Go 1,Go 2,Piles/Ana,9,12,21/Ben,24,13,37", {"column": ["Go 1", "Go 2"]}, TWICE),
        ("Name,Piles,,Name,Piles/Ana,9,,Cy,12/Ben,24,,Dee,13", {"column": "Piles"}, TWICE),
        ("Piles,Second go/9,12/24,13", {"column": [1, 2]}, TWICE),
        ("Piles,Class/9,2/24,3", {"tally": "Class"}, TALLY),
        ("Score,f,Cumulative/9,2,2/24,3,5", {"column": "A", "tally": "B"}, TALLY),
        ("Name,Left,Biggest pile/Ana,19,12/Ben,24,9", {"column": "Left"}, [19, 24]),
        ("Piles,Class/8,1/9,2/24,3", {"tally": "B"}, [8, *TALLY]),
        ("Piles,Kids/8,2/9,2/24,2", {"tally": "B"}, [8, 8, 9, 9, 24, 24]),
        ("Stapel,Class/9,2/24,3", {"tally": "Class"}, TALLY),
        ("Class,Piles/0,8/2,9/0,10/3,24", {"tally": "Class"}, TALLY),
        ("Piles,Kids,Verdict/9,2,win/10,0,win/24,3,loss", {"tally": "Kids"}, TALLY),
        ("1,15,4,19/2,16,7,24", {"column": "D"}, [19, 24]),
    ],
)
def test_a_question_names_the_argument_that_settles_it(text, settled, piles):
    with pytest.raises(ValueError, match="hold the counts") as raised:
        pool(lines(text))
    assert settled.keys() <= {argument.name for argument in arguments_of(raised.value)}
    pooled = pool(lines(text), **settled)
    assert (pooled.table.piles.tolist(), pooled.problems) == (piles, ())


@pytest.mark.parametrize(
    ("text", "letters", "piles"),
    [
        ("Name,Piles,Game 2/Ana,9,12/Ben,24,13", ["B", "C"], TWICE),
        ("Name,Piles,,Rematch/Ana,9,,12/Ben,24,,13", ["B", "D"], TWICE),
        ("Name,Piles/Ana,9,12/Ben,24,13", ["B", "C"], TWICE),
        ("Name,Piles,Again/Ana,9,12/Ben,24,", ["B", "C"], [9, 12, 24]),
        ("Name,Stapel,Bemerkung/Ana,9,/Ben,24,", ["B", "C"], [9, 24]),
    ],
)
def test_a_later_column_that_may_hold_results_is_a_problem(text, letters, piles):
    pooled = pool(lines(text))
    assert pooled.table.piles.tolist() == [9, 24]
    assert ("column", letters) in arguments_of(pooled.problems[-1])
    assert pool(lines(text), column=letters).table.piles.tolist() == piles
    assert not any("could each hold" in one for one in pool(lines(text), column="B").problems)


def test_a_short_second_block_is_not_lost():
    (problem,) = pool(lines("Ana,19,,Dee,17/Ben,24/Cy,8")).problems
    assert ("column", ["B", "E"]) in arguments_of(problem)


def test_the_columns_passed_over_and_the_ends_of_the_class_are_named():
    pooled = pool(lines("Name,First go,Piles,Game/Ana,9,12,4/Ben,24,13,7"))
    assert pooled.notes[-1].endswith("from “Piles”.")
    assert "“First go”" in pooled.problems[0]
    assert "The counted rows run from Maths to Cy." in repr(pool(lines("Maths,9/*")))


@pytest.mark.parametrize(
    "text",
    [
        "Name,Piles,Minutes/Ana,19,6/Ben,24,9/Cy,8,12",
        "Name,Sheet,How many piles were left?/Ana,12,19/Ben,30,24/Cy,7,8",
        "Name,Sheet,Piles (2-52)/Ana,12,19/Ben,30,24/Cy,7,8",
        "Schüler;#;Total piles/Ana;1;19/Ben;2;24/Cy;3;8",
        "Schüler;Stapel;Email/Ana;19;a@x.org/Ben;24;b@x.org/Cy;8;c@x.org",
        "Count,Who,Age/19,Ana,14/24,Ben,14/8,Cy,14",
        "Piles,Won?/19,no/24,no/8,yes",
        "Student 1:19/Student 2:24/Student 3:8",
        "Name Piles/1 Ana 19/2 Ben 24/3 Cy 8",
        "Results: 19, 24/8",
        "Name,Total/*",
        "Name,Sheet,Total piles/Ana,12,19/Ben,30,24/Cy,7,8",
        "Name,Piles,Time taken/Ana,19,5/Ben,24,5/Cy,8,4",
    ],
)
def test_details_beside_the_counts_raise_no_question(text):
    pooled = pool(lines(text))
    assert (pooled.table.piles.tolist(), pooled.problems) == ([19, 24, 8], ())


def test_several_games_each_in_rows_are_no_repeats():
    pooled = pool(lines("Name,Piles/Ana,19/Ana,24/Ana,8/Ben,12/Ben,30/Ben,15"))
    assert (len(pooled.table), pooled.problems) == (6, ())


@pytest.mark.parametrize(
    "tally",
    [
        "Piles,No. of students\n2,0\n9,2\n24,3",
        "Montones;Alumnos\n9;2\n24;3",
        "Tas;Effectif\n9;2\n24;3",
        "Piles,Count of Name\n9,2\n24,3\nGrand Total,5",
        pd.Series(TALLY).value_counts(),
        pd.Series(TALLY).value_counts().sort_index().to_frame(),
        pd.DataFrame({"Stapel": TALLY}).value_counts(),
        Counter(TALLY),
    ],
    ids=["zeros", "es", "fr", "pivot", "series", "to_frame", "frame", "counter"],
)
def test_tallies(tally):
    assert sorted(pool(tally).table.piles) == TALLY


def test_a_tally_whose_games_happen_to_run_from_0_to_3():
    assert pool(lines("Students,Piles/2,8/0,9/3,19/1,24")).counts.to_dict() == {8: 2, 19: 3, 24: 1}


@pytest.mark.parametrize(
    "tally",
    [pd.Series(Counter(TALLY)), lines('Piles,Names/8,Ana/19,"Ben, Cy"')],
    ids=["series", "names"],
)
def test_the_games_of_a_tally_are_never_taken_for_piles(tally):
    with pytest.raises(ValueError, match="column"):
        pool(tally)


def test_the_empty_rows_of_a_tally_are_no_games_and_its_stray_games_are_reported():
    assert pool(lines("Piles,Students/2,/3,/4,")).table.empty
    pooled = pool(lines("Piles,Students/9,2/,3/24,II"))
    assert (pooled.table.piles.tolist(), len(pooled.problems)) == ([9, 9], 2)


def test_what_only_looks_like_a_tally_or_a_summary():
    assert pool('"deal","piles"\r\n"",5\r\n3,7\r\n"",12').table.piles.tolist() == [5, 7, 12]
    assert pool([5, 7, 12, None, 12]).table.piles.tolist() == [5, 7, 12, 12]
    assert pool(pd.Series([9, 24], name="count")).table.piles.tolist() == [9, 24]
    assert pool(pd.Series([7, 8, 9, 24], name="count").iloc[2:]).table.piles.tolist() == [9, 24]
    with pytest.raises(ValueError, match="may not hold the counts"):
        pool(lines("6-10,2/21-25,3"))
    with pytest.raises(ValueError, match="no column holds"):
        pool(lines("6-10,2/21-25,3"), tally="B")
    with pytest.raises(ValueError, match="no column holds"):
        pool(lines("1,Ana,/2,Ben,/3,Cy,"))


def test_a_tally_of_the_only_column_leaves_no_counts():
    with pytest.raises(ValueError, match="no column holds"):
        pool("9\n24", tally=1)


def test_blocks_side_by_side_keep_their_own_names():
    pooled = pool(lines("Name,Piles,,Name,Piles/Ana,9,,Cy,12/Ben,24"), column=["B", "E"])
    assert pooled.table.name.tolist() == ["Ana", "Cy", "Ben"]


@pytest.mark.parametrize("heading", ["Timestamp,Name,Piles", "Zeit,Wer,Stapel", ""])
def test_a_repeated_name_is_pointed_out_and_a_timestamp_is_no_name(heading):
    text = lines(f"{heading}/4 Mar 10:15 AM,Ana,9/4 Mar 10:16 AM,ana,9/4 Mar 10:17 AM,Ben,24")
    pooled = pool(text)
    assert pooled.table.name.tolist() == ["Ana", "ana", "Ben"]
    assert [problem[:26] for problem in pooled.problems] == ["Rows 2, 3: Ana is repeated"]
    again = pool(text, exclude=2)
    assert (again.table.row.tolist(), again.problems) == ([3, 4], ())


@pytest.mark.parametrize(
    "text",
    [
        "Ana,l4/Ben,24",
        "Ana l4/Ben 24",
        "l4/24",
        "Ben 24/Ana14",
        "Ana,twelve/Ben,24",
        "Ben,24/Ana.14",
    ],
)
def test_a_typo_is_never_taken_for_a_heading_or_a_name(text):
    pooled = pool(lines(text))
    assert (pooled.table.piles.tolist(), len(pooled.problems)) == ([24], 1)


@pytest.mark.slow
def test_a_dressed_class_gives_its_counts_or_a_question():
    read = 0
    for seed in range(400):
        data, encoding, students = dressed(random.Random(seed))
        try:
            pooled = pool(data, encoding=encoding)
        except ValueError as error:
            questions, counted = [error], []
        else:
            questions, counted = pooled.problems, pooled.table.piles.tolist()
        right = [piles for _, piles in students]
        assert Counter(counted) <= Counter(right), seed
        assert counted == right or any(map(arguments_of, questions)), seed
        read += counted == right
    assert read > 300


@pytest.mark.slow
def test_a_plain_class_is_never_questioned():
    for seed in range(400):
        text, piles = plain(random.Random(seed))
        pooled = pool(text)
        assert (pooled.table.piles.tolist(), pooled.problems) == (piles, ()), seed


def test_a_workbook_and_clipboard_text_from_libreoffice():
    for saved in (SAVED / "class.xlsx", SAVED / "clipboard.txt"):
        pooled = pool(saved, include=10, exclude=13)  # the student Max, and the summary Min
        assert pooled.table.name.tolist() == ["Ana", "José Luis", "Борис", "Zoë O’Neil", "Max"]
        assert (pooled.table.piles.tolist(), pooled.problems) == ([19, 24, 8, 31, 10], ())
        assert pooled.table.row.tolist() == [4, 5, 7, 9, 10]


def test_a_formatted_cell_far_away_does_not_swell_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Name", "Piles"], *zip(NAMES, PILES, strict=True)]:
        book.active.append(row)
    book.active["XFD1"].number_format = "0.0"
    book.save(tmp_path / "wide.xlsx")
    assert pool(tmp_path / "wide.xlsx").table.piles.tolist() == PILES


def test_a_sheet_without_numbers_is_passed_over(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    book.create_sheet("Friday").append(["Ben", 24])
    book.save(tmp_path / "two.xlsx")
    assert pool(tmp_path / "two.xlsx").table.piles.tolist() == [24]


def test_a_code_page_can_be_named_and_an_error_says_so():
    data = "Имя;Первая;Стопки\nАнна;9;12\nБорис;8;7".encode("koi8-r")
    with pytest.raises(ValueError, match='encoding="cp1251"'):
        pool(data)
    assert pool(data, encoding="koi8-r").table.name.tolist() == ["Анна", "Борис"]
    for wrong in ("klingon", "utf-8"):
        with pytest.raises(ValueError, match="encoding"):
            pool(data, encoding=wrong)


FRENCH = "Léa Théo Chloé Noé Zoé Inès Maël Anaïs Jérôme François Jules Alice Paul Hugo Emma Louis"


@pytest.mark.slow
def test_french_names_in_a_plain_csv_come_out_right_and_the_code_page_is_named():
    for seed in range(30):
        names = random.Random(seed).sample(FRENCH.split(), 8)
        text = "Nom;Tas\r\n" + "".join(f"{name};12\r\n" for name in names)
        pooled = pool(text.encode("cp1252"))
        assert pooled.table.name.tolist() == names
        assert "read as Western (cp1252)" in pooled.notes[0]
    assert not any("cp1252" in note for note in pool(text.encode()).notes)


def test_the_interval_of_the_mean_is_cut_to_what_the_game_allows():
    mean = pool([10, 30], Deck.spanish(40)).mean()
    assert (mean.value, mean.low, mean.high) == (20, 2, 40)


def test_a_chosen_row_past_the_end_is_pointed_out():
    assert pool(SHEET, exclude=99).problems == ("Row 99 is chosen, but the sheet ends above it.",)


def test_a_workbook_of_several_sheets_needs_a_choice(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Ana", 9])
    book.create_sheet("Friday").append(["Ben", 24])
    book.save(tmp_path / "two.xlsx")
    with pytest.raises(ValueError, match="“Sheet”, “Friday”; choose one with sheet"):
        pool(tmp_path / "two.xlsx")
    assert pool(tmp_path / "two.xlsx", sheet="Friday").table.piles.tolist() == [24]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("results", "limit"),
    [
        ("Piles,Students\n" + "9,1000\n" * 1001, "1,000,000 games"),
        ("9\n" * 500_001, "1 MB"),
        (range(10**10), "1 MB"),
        ([np.broadcast_to(9, 10**10)], "1 MB"),
        (pd.DataFrame({"name": ["x" * 10**5] * 10**4}, dtype=object), "1 MB"),
        ("a," * 2000 + "\n9" * 2000, "1,000,000 cells"),
    ],
    ids=["games", "bytes", "range", "array", "frame", "cells"],
)
def test_size_limits(results, limit):
    with pytest.raises(ValueError, match=f"over the limit of {limit}"):
        pool(results)


def test_a_half_rounds_up_and_the_deck_is_named():
    pooled = pool([5] + [20] * 15)
    assert "1 of 16 games, or 6.3%" in repr(pooled)
    assert "poker deck" in repr(pooled)
    assert "poker deck" in pooled.plot().get_title("left")
