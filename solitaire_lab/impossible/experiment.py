"""Numbered games of the Impossible Solitaire, and the choice of a kernel to play them.

The kernels are imported where they are used, so that numba loads only when it is needed.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._common.plurals import counted
from solitaire_lab.impossible import tables
from solitaire_lab.impossible.rules import STANDARD, Rules, checked_rules
from solitaire_lab.runs.functions import MissingFunction, restored_function, saved_function
from solitaire_lab.runs.pinned import PinnedExperiment, restored_pins
from solitaire_lab.runs.workers import pieces
from solitaire_lab.stats import Estimate

if TYPE_CHECKING:
    from solitaire_lab._compiled.deals import Orders
    from solitaire_lab.impossible._kernels.general import General
    from solitaire_lab.impossible._kernels.vector import Outcome, Vector

Counts = NDArray[np.integer[Any]]

SLICE = 8192  # games whose orders are held at once


@dataclass(frozen=True)
class Experiment(PinnedExperiment):
    """A deck, a seed, a shuffle, rules and pins: they fix the result of each numbered game."""

    name = "impossible"
    title = "the Impossible Solitaire"
    function_role = "match"

    rules: Rules = STANDARD

    def __post_init__(self) -> None:
        super().__post_init__()
        checked_rules(self.rules)
        if callable(self.rules.match) and not isinstance(self.rules.match, MissingFunction):
            _ = self.matches  # a faulty function fails here, and not later on a worker

    def results(self, games: range) -> Counts:
        if outcome := self._dealt_and_played(games):
            return outcome.piles()
        return self.measured(self.piles, games)

    def tally(self, games: range) -> NDArray[np.int64] | Mapping[int, int]:
        outcome = self._dealt_and_played(games)
        return outcome.tally() if outcome else super().tally(games)

    def walks(self, games: range) -> Counts:
        """The piles after each card, by [game, card]."""
        return self.measured(self.general.walks, games)

    def facts(self, games: range) -> Counts:
        """The rows of `Run.to_frame`."""
        return self.measured(self.general.facts, games)

    def measured(
        self, measure: Callable[[Orders], Counts], games: range, at_once: int = SLICE
    ) -> Counts:
        """A number or a row for each game, which `measure` gives from a slice of their orders."""
        return np.concatenate([measure(self._orders(some)) for some in pieces(games, at_once)])

    def piles(self, orders: Orders) -> Counts:
        """The final piles of each order, from the fastest kernel that can play it."""
        return self._vector.play(orders).piles() if self._vector else self.general.piles(orders)

    @cached_property
    def matches(self) -> tables.Matches:
        """Whether cards match, by their places in the deck."""
        return tables.matches(self.deck, self.rules)

    @cached_property
    def general(self) -> General:
        """The general kernel, set up for these rules."""
        from solitaire_lab.impossible._kernels.general import General

        return General(self.deck, self.rules, self.matches)

    @cached_property
    def _vector(self) -> Vector | None:
        from solitaire_lab.impossible._kernels.vector import Vector

        return Vector(self.deck, self.rules) if Vector.takes(self.deck, self.rules) else None

    def _orders(self, games: range) -> Orders:
        return self.dealt(np.arange(len(self.deck), dtype=np.int16), games)

    def _dealt_and_played(self, games: range) -> Outcome | None:
        """The games, if the vector kernel can shuffle for itself, which is fastest."""
        from solitaire_lab._compiled.deals import MOST_IN_BLOCK

        if self._vector is None or self.pins or self.shuffle or len(self.deck) > MOST_IN_BLOCK:
            return None
        return self._vector.deal_and_play(self.seed, games)

    @property
    def limits(self) -> tuple[int, int]:
        return min(self.rules.fewest_piles, len(self.deck)), len(self.deck)

    @property
    def default_objective(self) -> int:
        return self.rules.fewest_piles

    def most_to_win(self, objective: int | None) -> int:
        most = super().most_to_win(objective)
        return most if objective is None else self.rules.objective(most)

    @property
    def heading(self) -> str:
        changes = "; ".join(self.changes())
        return f"Impossible Solitaire ({changes})" if changes else "Impossible Solitaire"

    def headline(self, rate: Estimate) -> str:
        """The rate for the default objective, to follow a title that names the setting."""
        goal = "" if self.rules == STANDARD else f"{counted(self.default_objective, 'pile')} in "
        return f"{goal}{replace(rate, label='')}"

    def changes(self) -> list[str]:
        rules = [] if self.rules == STANDARD else [self.rules.name]
        return rules + super().changes()

    def saved_form(self) -> dict[str, Any]:
        form: dict[str, Any] = {}
        if self.rules != STANDARD:
            form["rules"] = {
                "match": saved_function(self.rules.match),
                "distances": list(self.rules.distances),
                "action": self.rules.action,
            }
        return form | self.saved_pins()

    @classmethod
    def from_saved_form(cls, form: dict[str, Any], **common: Any) -> Self:
        saved = form.get("rules", asdict(STANDARD))
        rules = Rules(restored_function(saved["match"]), saved["distances"], saved["action"])
        return cls(**common, rules=rules, pins=restored_pins(form, common["deck"]))

    def functions(self) -> tuple[Callable[..., Any], ...]:
        return tuple(filter(callable, [self.rules.match, self.own_shuffle]))

    @property
    def in_python(self) -> bool:
        # A match is asked once about each pair, and a kernel plays from the table.
        return self.own_shuffle is not None
