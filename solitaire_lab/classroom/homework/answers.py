"""A student's typed answers: reading, checking and marking them."""

import math
import os
import sys
from collections.abc import Callable, Sequence
from fractions import Fraction
from numbers import Integral, Real
from pathlib import Path
from typing import Any, TypeVar

from IPython.core.getipython import get_ipython
from IPython.core.magic import no_var_expand

from solitaire_lab.cards import Card, Deck, DeckError
from solitaire_lab.classroom.homework.seeds import digest_of, seed_for

T = TypeVar("T")


class NotYet(AssertionError):
    """What is wrong with an answer. Jupyter shows it with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"Not yet: {self}"]


class Homework:
    """One student's numbers and answers, in an assignment's notebook. See docs/homework.md.

    Answers are typed after `%answer`, which runs no code. So a copied notebook keeps its writer's
    answers, whatever name is put on it. `word` chooses everyone's numbers.
    """

    def __init__(self, word: str, class_list: str = "") -> None:
        self._word, self._class_list = word, class_list.split()
        self.marking = os.environ.get("NBGRADER_EXECUTION") == "autograde"
        # nbgrader marks a notebook in the folder autograded/STUDENT/ASSIGNMENT.
        self._sender = Path.cwd().parent.name if self.marking else ""
        self._answers = {"student": self._sender}
        if shell := get_ipython():
            shell.register_magic_function(self._type, "line", "answer")

    @no_var_expand
    def _type(self, line: str) -> None:
        """Give an answer, as in `%answer chance = 15/51`."""
        name, equals, text = line.partition("#")[0].partition("=")
        if not equals:
            raise NotYet(f"keep the = sign, as in %answer chance = 15/51, not %answer {line}")
        if text := text.strip().strip("\"'"):
            self._answers[name.strip()] = text

    def model(self, **answers: object) -> None:
        """Give computed answers, in the lecturer's copy."""
        self._answers |= {name: str(answer) for name, answer in answers.items()}

    def _text(self, name: str) -> str:
        if not self._answers.get(name, "").strip():
            raise NotYet(f'type your answer after "%answer {name} =", and run that cell.')
        return self._answers[name]

    @property
    def seed(self) -> int:
        """The seed of the student whose name was typed."""
        return seed_for(self._text("student"), self._word)

    def pick(self, name: str, options: Sequence[T]) -> T:
        """This student's option. Picks with different names are independent."""
        return options[seed_for(str(self.seed), name) % len(options)]

    def count(self, name: str) -> int:
        """An answer that is a whole number, such as 1069 or 1,069."""
        text = self._text(name)
        if not (digits := "".join(text.replace(",", "").split())).isdecimal():
            raise NotYet(f"{name} must be a whole number, typed in digits, not {text}")
        return int(digits)

    def number(self, name: str) -> float:
        """An answer such as 15/51, 0.294, 0,294 or 29.4%."""
        text = self._text(name)
        plain = "".join(text.split()).replace(",", ".").replace("−", "-")
        try:
            number = float(Fraction(plain.removesuffix("%")) / (100 if "%" in plain else 1))
        except (ValueError, ArithmeticError):
            raise NotYet(f"{name} must be a number like 15/51 or 0.294, not {text}") from None
        if len(plain.strip("-0.%")) == 1 and not plain.rstrip("%").endswith("0"):
            print(f"Unless {name} is exactly {text}, give it three significant digits.")
        return number

    def cards(self, name: str) -> list[Card]:
        """An answer such as QS 10H."""
        text = self._text(name)
        try:
            return list(Deck.parse(text, "english", partial=True))
        except DeckError:
            raise NotYet(f"{name} must be different cards, like QS 10H AD, not {text}") from None

    def check_name(self) -> None:
        """Say whose numbers these are, and warn of a name that is not on the class list."""
        student = self._text("student")
        if self.marking or digest_of(student) in self._class_list:
            print(f"These numbers are for {student}.")
        elif self._class_list:
            advice = "Correct it and run all cells again. If it is right, tell your lecturer."
            print(f'The name "{student}" is not on the class list. {advice}', file=sys.stderr)
        else:
            print(f'These numbers are for "{student}". They earn marks only if that is your id.')

    def check(self, test: Callable[[], None]) -> None:
        """Run a question's test: a function, so that its variables cannot replace a student's."""
        try:
            test()
        except AssertionError as error:
            raise NotYet(error) from None
        print("This check finds nothing wrong.")
        if self._class_list and digest_of(self._text("student")) not in self._class_list:
            self.check_name()

    def mark(self, **right: Any) -> None:
        """Fail unless all these answers are right, and the numbers are those of their sender.

        An int must be met exactly, a float or a Fraction after rounding, a list of cards in its
        order, and a set of cards in any order.
        """
        for name, answer in right.items():
            if not self._is_right(name, answer):
                raise NotYet(f"{name} should be {answer}, not {self._text(name)}")
        if self.marking and seed_for(self._sender, self._word) != self.seed:
            student = self._text("student")
            raise NotYet(f"these answers are right for {student}, but {self._sender} sent them.")

    def _is_right(self, name: str, right: Any) -> bool:
        if isinstance(right, Integral):
            return self.count(name) == int(right)
        if isinstance(right, Real):
            return rounds_to(float(right), self.number(name))
        cards = self.cards(name)
        return set(cards) == right if isinstance(right, set) else cards == list(right)


def rounds_to(right: float, given: float) -> bool:
    """Whether `given` is within 1 in the third significant digit, or is `right` rounded to two."""
    unit = 10.0 ** (math.floor(math.log10(abs(right))) - 2) if right else 0
    units = 5 if given == float(f"{given:.2g}") else 1
    return abs(given - right) <= units * unit * (1 + 1e-9)
