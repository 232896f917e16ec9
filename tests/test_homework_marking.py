"""A course from end to end, with the real nbgrader."""

import copy
import re

import nbformat
import pandas as pd
import pytest
from homework_course import SOURCE, cells_of, done_by, hand_in, nbgrader
from nbclient import NotebookClient

from solitaire_lab.cli import main
from solitaire_lab.site.pages import SHELVES

ASSIGNMENTS = ["1_counting", "2_rare_events", "3_decisions"]
OWN, CODE = 9, 8  # marks

pytestmark = pytest.mark.xdist_group("homework")  # the course is made once


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    assert main(["homework", str(course)]) == 0
    (course / "students.csv").write_text("id\nana.ruiz\nBen\ncopier\nrenamer\n")
    nbgrader(course, "db", "student", "import", "students.csv")
    nbgrader(course, "generate_assignment", "*")
    return course


def released(course, assignment):
    return nbformat.read(course / "release" / assignment / f"{assignment}.ipynb", 4)


def edited(notebook, **changes):
    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        if cell.id in changes:
            old, new = changes[cell.id]
            assert old in cell.source
            cell.source = cell.source.replace(old, new)
    return notebook


def test_a_second_course_replaces_no_file(tmp_path, capsys):
    assert main(["homework", str(tmp_path)]) == 0
    changed = tmp_path / "source/1_counting/1_counting.ipynb"
    changed.write_text("mine")
    assert main(["homework", str(tmp_path)]) == 0
    assert changed.read_text() == "mine"
    assert "Kept your source/1_counting/1_counting.ipynb" in capsys.readouterr().out


def test_the_site_takes_nothing_from_the_course():
    top = SOURCE.parents[1]
    paths = [path for shelf in SHELVES for pattern in shelf.patterns for path in top.glob(pattern)]
    assert paths
    assert not [path for path in paths if path.is_relative_to(SOURCE)]


@pytest.mark.slow
def test_the_copy_of_the_notebooks_holds_no_solution(tmp_path):
    assert main(["notebooks", str(tmp_path)]) == 0
    assert not [p for p in tmp_path.rglob("*.ipynb") if b"BEGIN SOLUTION" in p.read_bytes()]


@pytest.mark.slow
@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_a_students_copy_holds_no_solution_and_no_name(course, assignment):
    cells = {cell.id: cell for cell in released(course, assignment).cells}
    for name, source in cells_of(assignment).items():
        for secret in re.findall(r"### BEGIN.*?\n(.*?)### END", source, re.DOTALL):
            lines = {line.strip() for line in secret.splitlines()} - {""}
            assert not lines & {line.strip() for line in cells[name].source.splitlines()}
    assert cells["q6_written"].source == "YOUR ANSWER HERE"
    assert not [cell for cell in cells.values() if cell.get("outputs") or "ruiz" in cell.source]


@pytest.mark.slow
def test_a_students_copy_runs_and_checks_itself_without_nbgrader(course):
    notebook = edited(released(course, "1_counting"), student=("=", "= ana.riuz"))
    notebook.cells.insert(
        0, nbformat.v4.new_code_cell("import sys; sys.modules['nbgrader'] = None")
    )
    NotebookClient(notebook, timeout=300).execute()
    outputs = {cell.id: cell.get("outputs") for cell in notebook.cells}
    assert '"ana.riuz" is not on the class list' in outputs["name"][0].text
    checks = [output for name, output in outputs.items() if name.endswith(("_own", "_code"))]
    assert [[out.traceback[0][:8] for out in check] for check in checks] == [["Not yet:"]] * 5


@pytest.mark.slow
def test_right_mistaken_and_copied_work_get_their_marks(course):
    first, *others = ASSIGNMENTS
    anas = done_by("Ana.Ruiz", course, first)
    bens = edited(
        done_by("ben", course, first),
        q1_answer=("tops =", "tops = AS"),
        q3_answer=("found[0]", "found[-1]"),
        # Neither a widget nor a warning may cost a mark.
        q4_answer=("    return", "    __import__('warnings').warn('careful')\n    return"),
        q2_answer=("# YOUR ANSWER HERE", "display(widgets.Stepper(seed=1))"),
    )
    bens = edited(bens, q4_answer=("play([*row, *order], impossible.match)", "right(row, order)"))
    right = "def right(row, order): return impossible.play(Deck([*row, *order])).tops"
    bens.cells.insert(0, nbformat.v4.new_code_cell(right))
    renamed = edited(anas, student=("Ana.Ruiz", "renamer"))
    for student, work in {
        "ana.ruiz": anas,
        "Ben": bens,
        "copier": anas,
        "renamer": renamed,
    }.items():
        hand_in(work, student, course, first)
    for assignment in others:
        hand_in(done_by("ben", course, assignment), "Ben", course, assignment)

    nbgrader(course, "autograde", "*")
    nbgrader(course, "export")

    grades = pd.read_csv(course / "grades.csv").set_index(["assignment", "student_id"])
    assert set(grades["max_score"]) == {20}
    assert grades["score"][first].to_dict() == {
        "ana.ruiz": OWN + CODE,
        "Ben": OWN + CODE - 3 - 5,
        "copier": CODE,
        "renamer": CODE,
    }
    assert [grades["score"][assignment, "Ben"] for assignment in others] == [OWN + CODE] * 2
