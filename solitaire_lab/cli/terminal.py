"""Text for terminals, files and shells of every kind."""

import codecs
import io
import shlex
import sys
from argparse import Namespace

from solitaire_lab._common.messages import Argument, worded

PLAIN = {"♠": "S", "♣": "C", "♦": "D", "♥": "H", "→": "->", "–": "-", "−": "-", "·": "-", "×": "x"}
SPECIAL_IN_QUOTES = set('"$`\\!')  # to a POSIX shell


def say(message: object, args: Namespace) -> None:
    """One line on stderr, with the arguments that the message names as this command's options."""

    def option(argument: Argument) -> str:
        if argument.name not in args:
            return str(argument)
        flag = "--" + argument.name.replace("_", "-")
        takes_none = argument.value is None or argument.value is True
        return flag if takes_none else f"{flag} {quoted(str(argument.value))}"

    line = ""
    for part in filter(None, map(str.strip, worded(message, option).splitlines())):
        gap = " " if not line or line.endswith((":", ".")) else "; "
        line += gap + part.removeprefix("- ")
    print(f"solitaire-lab:{line}", file=sys.stderr)


def quoted(word: str) -> str:
    """As one word of a command. cmd.exe knows only double quotes, and other shells take them."""
    if sys.platform != "win32" and SPECIAL_IN_QUOTES & set(word):
        return shlex.quote(word)
    unslashed = word.replace("\\", "/")
    return word if shlex.quote(unslashed) == unslashed else f'"{word}"'


def spell_out_suits() -> None:
    """Where the output's encoding has no suit symbols, as cp1252 has not, 6♠ is written 6S."""
    codecs.register_error(__name__, _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=__name__)


def _plainly(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    escaped = character.encode("ascii", "backslashreplace").decode()
    return PLAIN.get(character, escaped), error.start + 1
