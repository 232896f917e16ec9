"""A running class: which phone has which deal, and the results so far. It outlives a kill.

The results file is the only record of the results. What else is needed to resume, the teacher's
secret included, is in a file beside it, so that the results can be handed on.
"""

import json
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from solitaire_lab import impossible
from solitaire_lab._common import checks, files
from solitaire_lab._tables import decoding
from solitaire_lab._tables.rows import delimiter_of, rows_of
from solitaire_lab._tables.spreadsheet import csv_text
from solitaire_lab.cards import Deck, checked_pack
from solitaire_lab.runs import seed_or_new

MOST_PUPILS = 500
MOST_TYPED = 500  # results that the teacher adds
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # they spell no word, and none looks like another
CODE_LENGTH = 6


class Refusal(ValueError):
    """Its text is a key, which the page words in its own language."""


class Result(NamedTuple):
    """One game. A result that the teacher typed has no deal."""

    deal: int | None
    piles: int


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass(frozen=True)
class Roll:
    """All that is kept of a class but its results."""

    seed: int
    cards: str
    code: str = field(default_factory=_new_code)
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    phones: list[str] = field(default_factory=list)  # the first has deal 1
    removed: list[int] = field(default_factory=list)  # deals that no phone can send again
    format: int = 1


class Register:
    """The class whose results are in `out`, or a new one. A change is on disk before it counts."""

    def __init__(self, out: Path, deck: Deck, seed: int | None = None) -> None:
        self.out, self.deck = out, checked_pack(deck, "a class")
        self._roll_file = out.with_name(f"{out.name}.class.json")
        self.results: list[Result] = []
        self.resumed = out.exists() and out.stat().st_size > 0
        if self.resumed:
            self._resume(seed)
        else:
            self.roll = Roll(seed_or_new(seed), str(deck))
            self._roll_file.touch(mode=0o600)
            self._keep_roll(self.roll)
            self._keep_results([])

    def _resume(self, seed: int | None) -> None:
        advice = "so it was left as it is; choose another --out"
        try:
            self.roll = Roll(**json.loads(self._roll_file.read_bytes()))
        except (FileNotFoundError, TypeError, ValueError):
            problem = f"{self.out} has no readable {self._roll_file.name} beside it"
            raise FileExistsError(f"{problem}, {advice}") from None
        if self.roll.cards != str(self.deck):
            raise FileExistsError(f"{self.out} is of a class with another deck, {advice}")
        if seed not in (None, self.roll.seed):
            raise FileExistsError(f"{self.out} is of a class with seed {self.roll.seed}, {advice}")
        try:
            self.results = [self._checked(result) for result in _results_in(self.out)]
        except ValueError:
            raise FileExistsError(f"{self.out} was changed by another program, {advice}") from None

    def join(self, phone: str) -> int:
        """The phone's deal, which is the same however often it asks."""
        if phone not in self.roll.phones:
            if len(self.roll.phones) >= MOST_PUPILS:
                raise Refusal("full")
            self._keep_roll(replace(self.roll, phones=[*self.roll.phones, phone]))
        return self.roll.phones.index(phone) + 1

    def report(self, phone: str, piles: int) -> None:
        """Count a phone's result, once."""
        if phone not in self.roll.phones:
            raise Refusal("stranger")
        result = self._checked(Result(self.join(phone), piles))
        if result not in self.results and result.deal not in self.roll.removed:
            self._keep_results([*self.results, result])

    def add(self, results: Sequence[Result]) -> None:
        """Count results that the teacher typed, or that were removed by mistake."""
        kept = list(self.results)
        for result in map(self._checked, results):
            if result.deal is None or result not in kept:
                kept.append(result)
        if sum(result.deal is None for result in kept) > MOST_TYPED:
            raise Refusal("tooMany")
        self._keep_results(kept)

    def remove(self, results: Sequence[Result]) -> None:
        """Stop counting results."""
        kept = list(self.results)
        for result in results:
            if result in kept:
                kept.remove(result)
        if deals := {deal for deal, _ in set(self.results) - set(kept) if deal}:
            self._keep_roll(replace(self.roll, removed=sorted({*self.roll.removed, *deals})))
        self._keep_results(kept)

    def _checked(self, result: Result) -> Result:
        piles = checks.whole("piles", result.piles, 2, len(self.deck))
        if result.deal is None:
            return Result(None, piles)
        deal = checks.whole("deal", result.deal, 1, len(self.roll.phones))
        if piles != len(impossible.play(self.deck.shuffled(self.roll.seed, deal)).piles):
            raise Refusal("wrongResult")
        return Result(deal, piles)

    def _keep_roll(self, roll: Roll) -> None:
        self._check_unchanged()
        files.write(self._roll_file, json.dumps(asdict(roll)))
        self.roll = roll

    def _keep_results(self, results: list[Result]) -> None:
        self._check_unchanged()
        files.write(self.out, _csv(results))
        self.results = results

    def _check_unchanged(self) -> None:
        """Writing over a spreadsheet's edit, or over a second server's results, would lose them."""
        if not self.out.exists() or self.out.read_bytes() in (b"", _csv(self.results)):
            return
        with suppress(ValueError):
            if _results_in(self.out) == self.results:
                return
        raise FileExistsError(f"{self.out} was changed by another program; move it away")


def _results_in(file: Path) -> list[Result]:
    """A spreadsheet may have saved it again. Anything more in it is a ValueError."""
    (text,) = decoding.texts(decoding.contents(file)).values()
    heading, *rows = rows_of(text, delimiter_of(text))
    results = [Result(int(row[0]) if row[0] else None, int(row[1])) for row in rows]
    deals = [deal for deal, _ in results if deal]
    has_more = any(any(row.cells[2:]) for row in rows) or len(deals) > len(set(deals))
    if has_more or tuple(heading.filled) != Result._fields:
        raise ValueError("not a class's results")
    return results


def _csv(results: Sequence[Result]) -> bytes:
    return csv_text([Result._fields, *results]).encode()
