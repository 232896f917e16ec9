"""The facts of a run, and when two sets of them belong together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from solitaire_lab.runs import changes, game_ranges
from solitaire_lab.runs.experiment import Experiment
from solitaire_lab.runs.functions import MissingFunction, saved_function
from solitaire_lab.runs.game_ranges import Ranges
from solitaire_lab.runs.kept import Kept, chosen
from solitaire_lab.shuffle import OwnShuffle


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
    fingerprint: str = ""  # of its Python functions
    kept: Kept = field(default=(), compare=False)

    @property
    def games(self) -> int:
        """The number of games."""
        return sum(map(len, self.ranges))

    @property
    def lacks_functions(self) -> bool:
        """Whether it came from a file, which holds only the names of Python functions."""
        return any(isinstance(f, MissingFunction) for f in self.experiment.functions())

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
        from_one_file = self.lacks_functions != other.lacks_functions
        if from_one_file and changes.between(self.fingerprint, other.fingerprint):
            changes.note_first_release(theirs if self.lacks_functions else mine)
        if how := changes.between(self.fingerprint, other.fingerprint):
            return f"the runs' Python {mine.roles.replace(' or ', 's or ')}s differ {how}"
        return ""


def different_deals(mine: Experiment, theirs: Experiment) -> str:
    """Why the two deal a game of one number differently, if they do."""
    for name in ("deck", "seed", "shuffle", "pins"):
        one, other = getattr(mine, name, None), getattr(theirs, name, None)
        if isinstance(one, OwnShuffle) and isinstance(other, OwnShuffle):
            one, other = one.name, other.name  # as in a file; fingerprints tell namesakes apart
        if one != other:
            return _difference(name, one, other)
    return ""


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
