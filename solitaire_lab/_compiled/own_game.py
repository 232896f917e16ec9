"""A user's numba function of a deal's values and suits, and the loop that hands it deals."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.experimental import jitclass
from numba.extending import as_numba_type
from numba.np.numpy_support import as_dtype
from numpy.typing import NDArray

from solitaire_lab._compiled.call_tree import CallTree
from solitaire_lab._compiled.deals import Bytes
from solitaire_lab._compiled.generator import advance, key_of, start, u64
from solitaire_lab.shuffle import GAMES_LUCK, names_luck


@jitclass({"a": numba.uint64, "b": numba.uint64, "c": numba.uint64, "count": numba.int64})
class Luck:
    """Some methods of `shuffle.Luck`. They give the same numbers."""

    def __init__(self, key: np.uint64, game: np.uint64) -> None:
        self.a, self.b, self.c = start(key, game)
        self.count = 0

    def _word(self) -> Any:
        self.count += 1
        word, self.a, self.b, self.c = advance(self.a, self.b, self.c, self.count)
        return word

    def random(self) -> Any:
        return (self._word() >> u64(11)) * 2.0**-53

    def randrange(self, stop: int) -> Any:
        if stop < 1:
            raise ValueError("empty range for randrange()")
        bits, drawn = 1, stop
        while bits < stop:
            bits = 2 * bits + 1
        while drawn >= stop:
            drawn = int(np.int64(self._word() & u64(bits)))
        return drawn

    def randint(self, least: int, most: int) -> Any:
        return least + self.randrange(most - least + 1)

    def choice(self, items: Any) -> Any:
        return items[self.randrange(len(items))]


@dataclass(frozen=True)
class OwnGame:
    """A copy of the user's function. It travels as Python, and is compiled once in each process."""

    jitted: Any = field(compare=False)
    key: object

    @classmethod
    def of(cls, jitted: Any) -> OwnGame:
        """The game of a `numba.njit` function, compiled now so that a fault shows at once."""
        try:
            tree = CallTree(jitted)
            game = cls(tree.root, tree.key)
            returned = _compiled(game).returned
        except Exception as error:  # numba raises many kinds
            call = f"{jitted.__name__}(values, suits)"
            raise TypeError(f"numba cannot compile {call} for two arrays: {_gist(error)}") from None
        if not isinstance(returned, numba.types.Number | numba.types.Boolean):
            problem = f"must return a whole number on every path, not {returned}"
            raise TypeError(f"{jitted.__name__} {problem}")
        return game

    def results(self, codes: Bytes, seed: int, games: range) -> NDArray[Any]:
        """The result of each deal. A row of `codes` is one, as `card_codes` numbers its cards."""
        play, cards, returned = _compiled(self)
        results, playing = np.empty(len(codes), as_dtype(returned)), np.zeros(1, np.int64)
        values, suits = (np.empty(codes.shape[1], as_dtype(array.dtype)) for array in cards)
        try:
            play(
                codes, values, suits, key_of(seed ^ GAMES_LUCK), u64(games.start), playing, results
            )
        except Exception as error:
            [row] = playing
            luck = f", luck=luck_for({seed}, {games[row]})" if names_luck(self.jitted) else ""
            error.add_note(
                f"This was in game {games[row]} of seed {seed}. To replay it in plain Python: "
                f"{self.jitted.__name__}.py_func(np.array({(codes[row] & 15).tolist()}), "
                f"np.array({(codes[row] >> 4).tolist()}){luck})"
            )
            raise
        return results


class _Loop(NamedTuple):
    play: Any
    cards: tuple[Any, ...]  # numba's types, of the two arrays
    returned: Any  # and of a result


@lru_cache(maxsize=64)
def _compiled(own: OwnGame) -> _Loop:
    game, lucky = own.jitted, names_luck(own.jitted)
    # Unless the game declares others, they are so wide that they overflow no more than ints do.
    cards = game.signatures[0][:2] if game.signatures else (numba.int64[::1],) * 2
    named = {"luck": as_numba_type(Luck)} if lucky else {}
    returned = numba.typeof(game).get_call_type(game.typingctx, cards, named).return_type

    def play(codes, values, suits, key, first, playing, results):  # type: ignore[no-untyped-def]
        for row in range(len(codes)):
            for place in range(len(values)):
                values[place], suits[place] = codes[row, place] & 15, codes[row, place] >> 4
            playing[0] = row
            if lucky:  # a constant, so numba compiles only one branch
                results[row] = game(values, suits, luck=Luck(key, first + u64(row)))
            else:
                results[row] = game(values, suits)

    return _Loop(numba.njit(nogil=True)(play), cards, returned)


def _gist(error: Exception) -> str:
    """The first complaint in numba's long report, and the line of code that it points at."""
    report = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    lines = [line.strip() for line in report.splitlines() if line.strip()]
    said = [line for line in lines if not line.startswith("Failed in")]
    gist = " ".join(said[: 2 if said[0].endswith(":") else 1]) if said else repr(error)
    marked = re.search(r"(.+)\n *\^", report)
    return f"{gist:.300}" + (f"\nin the line: {marked[1].strip()}" if marked else "")
