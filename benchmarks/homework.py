"""How long nbgrader takes to mark a class. SOLITAIRE_LAB_STUDENTS sets its size."""

import contextlib
import io
import os
import tempfile
import time
from pathlib import Path

import pandas as pd

from solitaire_lab import cli
from tests.homework_course import done_by, hand_in, nbgrader

ASSIGNMENT = "3_decisions"  # the slowest to mark
STUDENTS = int(os.environ.get("SOLITAIRE_LAB_STUDENTS", "80"))
AUTOMATIC_MARKS = 17


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        course = Path(folder)
        with contextlib.redirect_stdout(io.StringIO()):
            cli.main(["homework", folder])
            nbgrader(course, "generate_assignment", ASSIGNMENT)
            for student in (f"student{number}" for number in range(STUDENTS)):
                hand_in(done_by(student, course, ASSIGNMENT), student, course, ASSIGNMENT)
        start, before = time.perf_counter(), os.times()
        nbgrader(course, "autograde", ASSIGNMENT)
        seconds, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])
        nbgrader(course, "export")
        full = (pd.read_csv(course / "grades.csv")["score"] == AUTOMATIC_MARKS).sum()
    print(f"{STUDENTS} right submissions of {ASSIGNMENT}; {full} got every automatic mark")
    print(f"marked in {seconds / 60:.1f} minutes, with {cpu / STUDENTS:.1f} s of CPU for each")
