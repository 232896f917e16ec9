"""Python functions among a run's settings. A file holds a function's name, and never its code."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

from solitaire_lab._common.messages import name_of

PREFIX = "python:"


@dataclass(frozen=True)
class MissingFunction:
    """What a loaded run has in place of a Python function."""

    name: str

    @property
    def __name__(self) -> str:
        return self.name

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise ValueError(f"a file holds only the name of the Python function {self.name}")


def saved_function(setting: str | Callable[..., Any]) -> str:
    """A setting that is a name or a function, as text: a function becomes "python:NAME"."""
    return PREFIX + name_of(setting) if callable(setting) else setting


def restored_function(text: str) -> str | MissingFunction:
    """The reverse of `saved_function`, as far as that is possible."""
    return MissingFunction(text.removeprefix(PREFIX)) if text.startswith(PREFIX) else text
