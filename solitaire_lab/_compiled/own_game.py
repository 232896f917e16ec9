"""A user's numba function of a deal's values and suits, and the loop that hands it deals."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from solitaire_lab._common.fingerprint import fingerprint
from solitaire_lab._compiled.deals import Bytes

CARDS = numba.int64[::1]  # wide, so that a game's arithmetic on arrays overflows no more than ints
KEPT_OPTIONS = ("boundscheck", "error_model", "fastmath")


@dataclass(frozen=True)
class OwnGame:
    """It travels to the workers as Python, and is compiled once in each process.

    The user's own compiled copy is not called: it may have frozen a global that has changed since.
    """

    jitted: Any = field(compare=False)
    digest: str
    options: tuple[tuple[str, Any], ...]

    @classmethod
    def of(cls, jitted: Any) -> OwnGame:
        """The game of a `numba.njit` function, compiled now so that a fault shows at once."""
        options = {"boundscheck": True}  # or a stray index would give wrong counts, or a crash
        for name in KEPT_OPTIONS:
            if (value := jitted.targetoptions.get(name)) is not None:
                options[name] = value
        game = cls(jitted, fingerprint(jitted.py_func), tuple(options.items()))
        _compiled(game)
        return game

    def results(self, codes: Bytes, seed: int, games: range) -> NDArray[Any]:
        """The result of each deal. A row of `codes` is one, as `card_codes` numbers its cards."""
        play, kind = _compiled(self)
        results, playing = np.empty(len(codes), kind), np.zeros(1, np.int64)
        values, suits = np.empty((2, codes.shape[1]), np.int64)
        try:
            play(codes, values, suits, playing, results)
        except Exception as error:
            [row] = playing
            error.add_note(
                f"This was in game {games[row]} of seed {seed}. To replay it in plain Python: "
                f"{self.jitted.__name__}.py_func(np.array({(codes[row] & 15).tolist()}), "
                f"np.array({(codes[row] >> 4).tolist()}))"
            )
            raise
        return results


@lru_cache(maxsize=64)
def _compiled(own: OwnGame) -> tuple[Any, np.dtype[Any]]:
    """The loop over deals, and the type of its results."""
    name = own.jitted.__name__
    try:
        game = numba.njit((CARDS, CARDS), **dict(own.options))(own.jitted.py_func)
    except Exception as error:  # numba raises many kinds
        raise TypeError(
            f"numba cannot compile {name}(values, suits) for two arrays of int64: {_gist(error)}"
        ) from None
    returned = game.nopython_signatures[0].return_type
    if not isinstance(returned, numba.types.Number | numba.types.Boolean):
        raise TypeError(f"{name} must return a whole number on every path, not {returned}")

    def play(codes: Any, values: Any, suits: Any, playing: Any, results: Any) -> None:
        for row in range(len(codes)):
            for place in range(len(values)):
                values[place], suits[place] = codes[row, place] & 15, codes[row, place] >> 4
            playing[0] = row
            results[row] = game(values, suits)

    return numba.njit(nogil=True)(play), numba.np.numpy_support.as_dtype(returned)


def _gist(error: Exception) -> str:
    """The first complaint in numba's long report, and the line of code that it points at."""
    report = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    lines = [line.strip() for line in report.splitlines() if line.strip()]
    said = [line for line in lines if not line.startswith("Failed in")]
    gist = " ".join(said[: 2 if said[0].endswith(":") else 1]) if said else repr(error)
    marked = re.search(r"(.+)\n *\^", report)
    return f"{gist:.300}" + (f"\nin the line: {marked[1].strip()}" if marked else "")
