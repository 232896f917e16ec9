"""`homework`: a course folder for nbgrader."""

from argparse import Namespace

from solitaire_lab._common import data
from solitaire_lab.cli import copies
from solitaire_lab.cli.report import Report

COURSE = data.FOLDER.with_name("homework")


def write_course(args: Namespace) -> Report:
    """Copy the assignments and nbgrader's settings, and keep any file that is there."""
    return copies.copy_all(
        copies.files_in(COURSE),
        args,
        "Its source folder holds the solutions. To make the students' copies, go there and run:",
        "  nbgrader db student import students.csv    (your class list, with a column named id)",
        "  nbgrader generate_assignment 1_counting",
    )
