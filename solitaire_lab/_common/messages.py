"""Messages that know which arguments they name.

Python calls an argument `first_game`, the command line `--first-game` and a form "First game". A
message keeps the argument as a fact, so that each of them can word it in its own way.
"""

from collections.abc import Callable
from typing import NamedTuple, Self


class Argument(NamedTuple):
    """An argument by its name in Python, with a value if the message advises one."""

    name: str
    value: object = None

    def __str__(self) -> str:
        if self.value is None:
            return self.name
        value = f'"{self.value}"' if isinstance(self.value, str) else self.value
        return f"{self.name}={value}"


class Message(str):
    """Text made of words, `Argument`s and other messages. It reads as Python would have it."""

    parts: tuple[str | Argument, ...]

    def __new__(cls, *parts: str | Argument) -> Self:
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = tuple(inner for part in parts for inner in _parts(part))
        return message


def message_of(source: object) -> str:
    """What an exception or a warning says, as the `Message` that it was given if it was."""
    if isinstance(source, BaseException) and source.args and source.args[0] == str(source):
        source = source.args[0]
    return source if isinstance(source, Message) else str(source)


def arguments_of(source: object) -> list[Argument]:
    """The arguments that an exception or a message names."""
    return [part for part in _parts(message_of(source)) if isinstance(part, Argument)]


def worded(source: object, spell: Callable[[Argument], str]) -> str:
    """What an exception or a message says, with each argument as `spell` gives it."""
    parts = _parts(message_of(source))
    return "".join(spell(part) if isinstance(part, Argument) else part for part in parts)


def shortened(text: str, longest: int = 50) -> str:
    """A user's text, cut to a length that suits a message."""
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def name_of(function: object) -> str:
    """What to call a function, or an object that can be called."""
    return str(getattr(function, "__name__", type(function).__name__))


def _parts(part: str | Argument) -> tuple[str | Argument, ...]:
    return part.parts if isinstance(part, Message) else (part,)
