"""Adding games a few or a million at a time, and watching the estimate settle."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from solitaire_lab.runs import seed_or_new
from solitaire_lab.web.catalogue import ENGLISH, Speaker
from solitaire_lab.web.traces import Facts
from solitaire_lab.widgets.app import App
from solitaire_lab.widgets.host import Host

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Explorer(App):
    """Choose a game, add games to its run, and pick a bar of the histogram to watch a deal.

    Without a `seed`, one is drawn and shown. `language` is "en", "es" or "fr".

    >>> from solitaire_lab.widgets import Explorer
    >>> Explorer(seed=1).counts.empty
    True
    """

    def __init__(self, *, seed: int | None = None, language: str = ENGLISH) -> None:
        first = {"kind": "explorer", "seed": str(seed_or_new(seed)), "objective": 2, "chunks": []}
        super().__init__(first, Host(Speaker(language)))

    @property
    def counts(self) -> pd.Series[int]:
        """Games by result so far: the counts of `simulate` with the same choices."""
        state = self._state
        totals = state["chunks"][-1]["totals"] if state["chunks"] else []
        played = {result: games for result, games in enumerate(totals) if games}
        counts = pd.Series(played, name="games", dtype="int64")
        return counts.rename_axis("piles" if state["objective"] else "cards left")

    def _settings(self) -> Facts:
        """With no seed, so that each reader of the site gets games of their own."""
        return {name: self._first[name] for name in ("kind", "language")}

    def _still(self) -> Axes | None:
        """What the first settings lead to, from the stored run: a new explorer has no games."""
        from solitaire_lab import plots, stored  # matplotlib is slow to load

        in_english = self._language == ENGLISH  # as the charts are
        return plots.piles_histogram(stored.run("impossible_poker"), 2) if in_english else None
