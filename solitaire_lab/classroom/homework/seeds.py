"""Each student's seed. Frozen: a student and a marker may have different releases."""

import hashlib
from unicodedata import normalize

from solitaire_lab._common import checks


def seed_for(student: str, assignment: str) -> int:
    """A student's own seed for an assignment, below 2**32, and the same in every release.

    Letter case, outer spaces and how an accent is encoded make no difference.

    >>> from solitaire_lab.classroom import seed_for
    >>> seed_for("ana.ruiz", "week 1") == seed_for(" Ana.Ruiz", "Week 1")
    True
    """
    text = f"{_plain('student', student)}\0{_plain('assignment', assignment)}"
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:4], "big")


def _plain(argument: str, text: str) -> str:
    if not checks.instance(argument, text, str, '"ana.ruiz" or "week 1"').strip():
        raise ValueError(checks.about(argument, "must not be blank"))
    return normalize("NFD", normalize("NFD", text.strip()).casefold())


def digest_of(student: str) -> str:
    """What stands for a student on the class list that everyone is sent."""
    return f"{seed_for(student, 'class list'):08x}"
