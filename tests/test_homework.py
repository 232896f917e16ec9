"""The assignments' own cells, run in this process for many students."""

import os
import unicodedata
from fractions import Fraction
from math import sqrt

import pytest
from homework_course import SOURCE, Notebook, Shell, cells_of, passes

from solitaire_lab import impossible
from solitaire_lab.classroom import Homework, seed_for
from solitaire_lab.classroom.homework import answers
from solitaire_lab.classroom.homework.seeds import digest_of

# Each question is tried for 200 students, or fewer if it is slow. After changing one of those,
# run these tests with SOLITAIRE_LAB_STUDENTS=200.
STUDENTS = int(os.environ.get("SOLITAIRE_LAB_STUDENTS", "0"))
FEWER = {
    ("1_counting", "q5"): 20,
    ("2_rare_events", "q4"): 50,
    ("2_rare_events", "q5"): 20,
    ("3_decisions", "q1"): 20,
    ("3_decisions", "q3"): 10,
    ("3_decisions", "q5"): 3,
}


@pytest.mark.parametrize(
    ("student", "assignment", "seed"),
    [
        ("ana.ruiz", "week 1", 2683915407),
        ("ana.ruiz", "week 2", 2899320594),
        ("Zoé Weiß", "été", 151480925),
    ],
)
def test_seeds_are_frozen(student, assignment, seed):
    assert seed_for(student, assignment) == seed


def test_a_seed_ignores_case_outer_spaces_and_the_encoding_of_accents():
    names = ["Zoé Weiß", " ZOÉ WEISS\t", "zoé weiss\xa0", unicodedata.normalize("NFD", "Zoé Weiß")]
    assert len({seed_for(name, word) for name in names for word in ("été", " ÉTÉ")}) == 1
    assert seed_for("Zoe", "a") != seed_for("Zoé", "a")
    assert seed_for("ab", "c") != seed_for("a", "bc")


def test_a_seed_needs_two_names():
    with pytest.raises(ValueError, match="student must not be blank"):
        seed_for(" ", "week 1")
    with pytest.raises(TypeError, match="assignment must be a str"):
        seed_for("ana.ruiz", 1)


@pytest.fixture
def shell(monkeypatch):
    shell = Shell()
    monkeypatch.setattr(answers, "get_ipython", lambda: shell)
    return shell


@pytest.mark.parametrize(
    ("right", "good", "bad"),
    [
        (
            Fraction(15, 51),
            ["15/51", "5 / 17", "0.294", "0,2941", "29.4 %", "29%", '".294"  # I think', "2.94e-1"],
            ["15/52", "16/51", "0.3", "29.4", "", "1/0", "hits / 51", "{chance}", "$chance"],
        ),
        (0.125, ["0.13", "0.12", "1/8"], ["0.1", "0.127"]),
        (-1.2345, ["-1.23", "−1.2"], ["1.23"]),
        (0.0, ["0", "0.00"], ["0.001"]),
        (1069, ["1069", "1,069", "1 069"], ["1070", "1.069", "wins"]),
    ],
)
def test_numbers_are_read_as_students_write_them(shell, right, good, bad):
    for text in good + bad:
        yours = Homework("word")
        shell.magic(f"it = {text}")
        assert passes(yours.mark, it=right) == (text in good), text


def test_one_digit_draws_a_warning(shell, capsys):
    yours = Homework("word")
    for text in "0.3", "0.300", "30%", "1/3":
        shell.magic(f"it = {text}")
        yours.number("it")
    assert (
        capsys.readouterr().out == "Unless it is exactly 0.3, give it three significant digits.\n"
    )


def test_each_check_warns_of_a_name_that_is_not_on_the_list(shell, capsys):
    yours = Homework("word", f"{digest_of('Ana.Ruiz')} {digest_of('ben')}")
    for name, warnings in ("ana.riuz", 2), ("ANA.RUIZ", 0):
        shell.magic(f"student = {name}")
        yours.check_name()
        yours.check(lambda: None)
        assert capsys.readouterr().err.count("not on the class list") == warnings


def written(answers, form):
    """The answers, with each chance in this form."""
    return {n: form(a) if isinstance(a, float | Fraction) else a for n, a in answers.items()}


def as_fraction(number):
    return Fraction(number).limit_denominator(10**6)


def rounded(digits):
    return lambda number: f"{float(number):.{digits}g}"


def normal_interval(yours, right):
    rate = right["wins"] / yours.sample
    margin = 1.96 * sqrt(rate * (1 - rate) / yours.sample)
    return {"low": rate - margin, "high": rate + margin}


# For each question on a student's own numbers: what its usual mistakes change in the right answers.
MISTAKES = {
    ("1_counting", "q1"): lambda yours, right: [
        {"tops": impossible.play(yours.deal, cascade="rightmost").tops},
    ],
    ("1_counting", "q2"): lambda yours, right: [
        {"either": right["either"] + Fraction(2, 52 - len(yours.seen))},  # two cards counted twice
        {"mount": right["mount"] + Fraction(1, 52 - len(yours.seen))},  # the top itself counted
        {"mount": right["mount"] * (52 - len(yours.seen)) / 52},
    ],
    ("1_counting", "q5"): lambda yours, right: [{"order": yours.unseen}, {"chance": 0}],
    ("2_rare_events", "q1"): lambda yours, right: [
        {"top": 0},  # the normal interval
        {"top": 3 / yours.games},
        {"top": 1 - 0.05 ** (1 / yours.games)},
        {"some": yours.games / yours.one_in},
        {"needed": right["needed"] - 1},
    ],
    ("2_rare_events", "q4"): lambda yours, right: [normal_interval(yours, right)],
    ("2_rare_events", "q5"): lambda yours, right: [
        {"reader": (yours.claim - right["million"]) / sqrt(right["million"])},
    ],
    ("3_decisions", "q1"): lambda yours, right: [
        {"single": right["pair"], "pair": right["single"]},
    ],
    ("3_decisions", "q3"): lambda yours, right: [{"best": (right["best"] + right["worst"]) / 2}],
    ("3_decisions", "q5"): lambda yours, right: [{"both": right["both"] + 1}],
}


@pytest.mark.slow
@pytest.mark.parametrize(("assignment", "question"), MISTAKES)
def test_own_numbers_are_marked_fairly(assignment, question):
    notebook, check = Notebook(assignment), f"{question}_own"
    yours, friends, hidden = notebook.yours, {}, {}
    yours.mark = lambda **right: hidden.update(right) or Homework.mark(yours, **right)
    for student in range(STUDENTS or FEWER.get((assignment, question), 200)):
        right = notebook.solve(f"student{student}", question)
        notebook.type(**written(right, as_fraction))
        assert notebook.passes(check), (student, right)
        for digits in 2, 3:
            notebook.type(**written(right, rounded(digits)))
            assert passes(yours.mark, **hidden), (student, right)
            if written(right, float) != written(right, str):  # there is something to round
                assert notebook.passes(check, hidden=False), (student, right)
        for change in filter(None, [friends, *MISTAKES[assignment, question](yours, right)]):
            notebook.type(**right | change)
            assert not (passes(yours.mark, **hidden) and notebook.passes(check)), (student, change)
        friends = right


def test_the_manuals_question_marks_itself():
    page = (SOURCE.parents[1] / "docs" / "homework.md").read_text("utf-8")
    question = page.split("```python")[1].split("```")[0]
    notebook = Notebook("2_rare_events")
    notebook.run(question)
    notebook.type(chance="15/52")
    assert not passes(notebook.run, question[question.index("@yours.check") :])


def test_every_question_on_own_numbers_is_tried():
    assignments = [folder.name for folder in SOURCE.iterdir()]
    own = {(a, name[:2]) for a in assignments for name in cells_of(a) if name.endswith("_own")}
    assert own == set(MISTAKES)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("assignment", "question", "right", "wrong"),
    [
        ("1_counting", "q3", "found[0]", "found[-1]"),  # the rightmost match first
        ("1_counting", "q3", "while found", "if found"),
        ("1_counting", "q3", "tops[found[0]]", "tops[found[0] + 1]"),
        ("1_counting", "q4", "[*row, *order]", "order"),
        ("2_rare_events", "q2", "<= objective", "== objective"),
        ("2_rare_events", "q2", "range(games)", "range(1, games + 1)"),
        ("2_rare_events", "q3", "solve(wins - 1,", "solve(wins,"),
        ("2_rare_events", "q3", "range(50)", "range(20)"),
        (
            "2_rare_events",
            "q3",
            "return low, high",
            "p = wins / games; return [p + z * sqrt(p * (1 - p) / games) for z in (-2, 2)]",
        ),
        ("3_decisions", "q2", "return max(", "return min("),
        ("3_decisions", "q2", "default=0", "default=1"),
        ("3_decisions", "q4", "key=points", "key=len"),
        ("3_decisions", "q4", "max(moves, key=points)", "__import__('random').choice(moves)"),
    ],
)
def test_a_visible_check_catches_mistaken_code(assignment, question, right, wrong):
    notebook = Notebook(assignment)
    assert right in notebook.cells[f"{question}_answer"]
    notebook.run(notebook.cells[f"{question}_answer"].replace(right, wrong))
    assert not notebook.passes(f"{question}_code", hidden=False)
