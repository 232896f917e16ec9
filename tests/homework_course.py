"""Doing the homework as a student would, and running nbgrader as a lecturer would."""

import os
import re
import subprocess
import sys
import sysconfig
from functools import cache
from unittest.mock import patch

import nbformat
from IPython.core.inputtransformer2 import TransformerManager

from solitaire_lab.classroom.homework import answers
from solitaire_lab.classroom.homework.answers import NotYet
from solitaire_lab.cli.homework import COURSE

SOURCE = COURSE / "source"


class Shell:
    """As much of IPython as `%answer` needs."""

    def register_magic_function(self, function, kind, name):
        self.magic = function

    def run_line_magic(self, name, line):
        self.magic(line)


def passes(test, *args, **kwargs):
    try:
        test(*args, **kwargs)
    except NotYet:
        return False
    return True


@cache
def cells_of(assignment):
    notebook = nbformat.read(SOURCE / assignment / f"{assignment}.ipynb", 4)
    return {cell.id: cell.source for cell in notebook.cells if cell.cell_type == "code"}


@cache
def compiled(source):
    return compile(TransformerManager().transform_cell(source), "<cell>", "exec")


class Notebook:
    """An assignment in which the lecturer's functions are defined."""

    def __init__(self, assignment):
        self.cells, self.shell = cells_of(assignment), Shell()
        self.names = {"get_ipython": lambda: self.shell, "display": lambda _: None}
        for name, source in self.cells.items():
            code_answer = name.endswith("_answer") and f"{name[:2]}_code" in self.cells
            if code_answer or name in ("setup", "student", "q1_numbers") or name.endswith("_given"):
                self.run(source)
        self.yours = self.names["yours"]

    def run(self, source):
        with patch.object(answers, "get_ipython", lambda: self.shell):
            exec(compiled(source), self.names)

    def passes(self, check, hidden=True):
        source = self.cells[check]
        return passes(self.run, source if hidden else source.split("### BEGIN HIDDEN")[0])

    def type(self, **typed):
        for name, text in typed.items():
            self.shell.magic(f"{name} = {text}")

    def solve(self, student, question):
        """The model's answers for this student."""
        self.type(student=student)
        found = {}
        self.yours.model = found.update
        self.run(self.cells.get(f"{question}_numbers", ""))
        self.run(self.cells[f"{question}_answer"])
        return found


def nbgrader(course, *arguments):
    """Run a command with settings of its own, and give its log."""
    private = dict.fromkeys(["JUPYTER_CONFIG_DIR", "IPYTHONDIR"], str(course / ".home"))
    # Each submission imports everything again, so keep bytecode, as an ordinary install does.
    private |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(course / ".bytecode")}
    # nbgrader runs `alembic` by its name, as if the environment were activated.
    private["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    command = [sys.executable, "-m", "nbgrader", *arguments]
    done = subprocess.run(
        command, cwd=course, env=os.environ | private, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stderr


def done_by(student, course, assignment):
    """The students' copy, with right code and this student's right answers."""
    released = nbformat.read(course / "release" / assignment / f"{assignment}.ipynb", 4)
    cells, solved = {cell.id: cell for cell in released.cells}, Notebook(assignment)
    cells["student"].source += f" {student}"
    cells["q6_written"].source = "Here is what I think."
    for question in "q1", "q2", "q3", "q4", "q5":
        cell = cells[f"{question}_answer"]
        if f"{question}_code" in cells:
            cell.source = re.sub(r" *### .*\n?", "", solved.cells[cell.id])
        else:
            for name, answer in solved.solve(student, question).items():
                cell.source = cell.source.replace(f" {name} =", f" {name} = {answer}")
    return released


def hand_in(notebook, student, course, assignment):
    folder = course / "submitted" / student / assignment
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / f"{assignment}.ipynb")
