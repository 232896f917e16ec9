"""The facts of a run, and when two sets of them belong together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from solitaire_lab._common.fingerprint import fingerprint
from solitaire_lab._common.first_release import FirstReleaseWalk
from solitaire_lab.runs import game_ranges
from solitaire_lab.runs.experiment import Experiment
from solitaire_lab.runs.functions import MissingFunction, saved_function
from solitaire_lab.runs.game_ranges import Ranges
from solitaire_lab.runs.kept import Kept, chosen
from solitaire_lab.shuffle import OwnShuffle

CHANGES = "in code, in the values that the code uses, or in the version of Python"


class Part(NamedTuple):
    """Some games to add to a record."""

    ranges: Ranges
    counts: Mapping[int, int]
    kept: Kept = ()


@dataclass(frozen=True)
class Record:
    """Which games of an experiment were played, and how many ended with each result."""

    experiment: Experiment
    ranges: Ranges = ()
    tally: tuple[tuple[int, int], ...] = ()  # (result, games), rising
    fingerprint: str = ""  # of its Python functions, before they played
    older_fingerprint: str = field(default="", compare=False)  # the same, as format 1 has it
    kept: Kept = field(default=(), compare=False)

    @classmethod
    def empty(cls, experiment: Experiment) -> Self:
        """No games yet, and the experiment's functions as they are now."""
        functions = experiment.functions()
        older = "".join(map(FirstReleaseWalk.of, functions))
        return cls(experiment, (), (), fingerprint_of(experiment), older)

    @property
    def games(self) -> int:
        """The number of games."""
        return sum(map(len, self.ranges))

    @property
    def lacks_functions(self) -> bool:
        """Whether it came from a file, which holds only the names of Python functions."""
        return any(isinstance(f, MissingFunction) for f in self.experiment.functions())

    @property
    def is_current(self) -> bool:
        """Whether it has Python functions, and they look as they did before they played."""
        return bool(self.fingerprint) and fingerprint_of(self.experiment) == self.fingerprint

    def plus(self, *parts: Part) -> Self:
        """These games and some more."""
        total, ranges, kept = Counter(dict(self.tally)), [*self.ranges], [*self.kept]
        for part in parts:
            total.update(part.counts)
            ranges += part.ranges
            kept += part.kept
        tally = tuple(sorted((+total).items()))
        return replace(self, ranges=game_ranges.union(ranges), tally=tally, kept=chosen(kept))

    def mismatch(self, other: Record) -> str:
        """Why the two are not of one experiment, if they are not."""
        mine, theirs = self.experiment, other.experiment
        if mine.name != theirs.name:
            return f"one run is of {mine.title} and the other of {theirs.title}"
        if reason := different_deals(mine, theirs):
            return reason
        if _plain(mine.saved_form()) != _plain(theirs.saved_form()):
            return _different_settings(mine.settings(), theirs.settings())
        if not (self._answers_to(other.fingerprint) or other._answers_to(self.fingerprint)):
            return f"the runs' Python {mine.roles.replace(' or ', 's or ')}s differ {CHANGES}"
        return ""

    def _answers_to(self, digest: str) -> bool:
        return digest == self.fingerprint or bool(digest and digest == self.older_fingerprint)


def different_deals(mine: Experiment, theirs: Experiment) -> str:
    """Why the two deal a game of one number differently, if they do."""
    for name in ("deck", "seed", "shuffle", "pins"):
        one, other = getattr(mine, name, None), getattr(theirs, name, None)
        if isinstance(one, OwnShuffle) and isinstance(other, OwnShuffle):
            one, other = one.name, other.name  # as in a file; fingerprints tell namesakes apart
        if one != other:
            return _difference(name, one, other)
    return ""


def fingerprint_of(experiment: Experiment) -> str:
    """What the experiment's Python functions do as of now. It is empty if there are none."""
    return "".join(map(fingerprint, experiment.functions()))


def _plain(value: Any) -> Any:
    """As it would come back from JSON, which has no tuples."""
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _different_settings(mine: dict[str, Any], theirs: dict[str, Any]) -> str:
    for name, value in mine.items():
        if _shown(name, value) != _shown(name, theirs.get(name)):
            return _difference(name, value, theirs.get(name))
    return "the runs differ in their settings"


def _difference(name: str, mine: object, theirs: object) -> str:
    a, b = _shown(name, mine), _shown(name, theirs)
    how = f"{a} and {b}" if a != b else f"both {a}, but not card for card"
    return f"the runs differ in their {name} ({how})"


def _shown(name: str, value: object) -> str:
    if value is None:
        return "uniform" if name == "shuffle" else "none"
    return saved_function(value) if callable(value) else str(getattr(value, "name", value))
