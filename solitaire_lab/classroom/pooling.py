"""A class's results beside the true distribution."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from solitaire_lab import impossible, plots, stored
from solitaire_lab._common import checks
from solitaire_lab._common.plurals import counted
from solitaire_lab._tables.spreadsheet import csv_text
from solitaire_lab.cards import POKER, Deck, checked_deck
from solitaire_lab.cards.notation.decoding import MOST_BYTES
from solitaire_lab.classroom import reading
from solitaire_lab.classroom.kit import OBJECTIVE
from solitaire_lab.stats import Estimate, Mean, interval

GROUP = 5  # piles to a bar: a class is too small for a bar each


@lru_cache(maxsize=8)
def long_run(deck: Deck) -> impossible.Run:
    """So many games that, beside a class, they stand for the truth."""
    if set(deck) != set(POKER):
        return impossible.simulate(2_000_000, deck, seed=1, progress=False)
    run: impossible.Run = stored.run("impossible_poker")
    return run


@dataclass(frozen=True, eq=False, repr=False)
class Pooled:
    """The result of `pool`. What was left out is in `problems` and `notes`, by row."""

    table: pd.DataFrame  # columns row, name and piles
    problems: tuple[str, ...]  # counts that cannot be right
    notes: tuple[str, ...]  # headings, and names without a count
    deck: Deck
    objective: int

    @property
    def counts(self) -> pd.Series[int]:
        """Games by final piles."""
        if self.table.empty:
            raise ValueError(" ".join(["there are no counts to pool.", *self.problems[:5]]))
        return self.table.piles.value_counts().sort_index().rename("games")

    def win_rate(self) -> Estimate:
        return Estimate(int(self.counts.loc[: self.objective].sum()), len(self.table))

    def mean(self) -> Mean:
        return Mean.of(self.counts)

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """The class's shares, with their 95% intervals, over the true distribution."""
        truth, games, cards = long_run(self.deck), len(self.table), len(self.deck)
        ends = [*range(self.objective % GROUP or GROUP, cards, GROUP), cards]
        ends = [end for end in ends if end >= 2]
        groups = list(zip([2, *(end + 1 for end in ends)], ends, strict=False))
        true, seen = (
            np.array([counts.loc[first:last].sum() for first, last in groups])
            for counts in (truth.counts, self.counts)
        )
        ax = plots.axes(ax, "Piles at the end", "Share of games")
        labels = [f"{first}–{last}" if first < last else str(last) for first, last in groups]
        ax.bar(
            labels, true / truth.games, color="#a9cfe8", label=f"{truth.games:,} simulated games"
        )
        errors = np.abs(np.array(interval(seen, games)) - seen / games)
        label = f"our {counted(games, 'game')}, with 95% intervals"
        style = {"fmt": "o", "color": "#D55E00", "capsize": 4, "label": label, **style}
        ax.errorbar(range(len(groups)), seen / games, errors, clip_on=False, **style)
        ax.set_ylim(bottom=0)
        ax.yaxis.set_major_formatter(plots.PERCENT)
        ax.legend(frameon=False, ncols=2, loc="lower left", bbox_to_anchor=(0, 1))
        return ax

    def to_csv(self) -> str:
        """Names and counts, as text that `pool` reads and that no spreadsheet runs as formulas."""
        return csv_text([("name", "piles"), *zip(self.table.name, self.table.piles, strict=True)])

    def _findings(self) -> list[str]:
        if self.table.empty:
            return ["No counts yet."]
        truth, ours = long_run(self.deck), self.win_rate()
        rate = truth.win_rate(self.objective).value
        verdict = "The interval covers it."
        if not ours.low <= rate <= ours.high:
            verdict = (
                "The interval misses it, as up to 1 in 20 do by chance. Slips in play are another "
                "cause, and so is reporting only good games."
            )
        lines = [
            f"Won with at most {self.objective} piles: {ours.wins:,} of "
            f"{counted(ours.games, 'game')}, or {ours.value:.1%} "
            f"(95% interval {ours.low:.1%} to {ours.high:.1%}).",
            f"In {truth.games:,} simulated games: {100 * rate:.3g}%. {verdict}",
        ]
        if len(self.counts) > 1:
            mean = self.mean()
            lines.append(
                f"Average piles: {mean.value:.1f} (95% interval {max(mean.low, 2):.1f} to "
                f"{min(mean.high, len(self.deck)):.1f}); simulated: {truth.mean().value:.1f}."
            )
        fewest = self.table[self.table.piles == self.table.piles.min()]
        if names := [name for name in fewest.name if name]:
            who = ", ".join(names[:10]) + " and others" * (len(names) > 10)
            lines.append(f"Fewest piles: {fewest.piles.min()}, by {who}.")
        return lines

    def _parts(self) -> dict[str, list[str]]:
        """What to say, by its role on a page."""
        problems = [f"Left out. {problem}" for problem in self.problems]
        return {"alert": problems, "status": self._findings(), "note": list(self.notes)}

    def __repr__(self) -> str:
        return "\n".join(line for lines in self._parts().values() for line in lines)

    def _repr_html_(self) -> str:
        looks = {"alert": "font-weight:bold", "status": "", "note": "opacity:.75;font-size:90%"}
        paragraphs = "".join(
            f'<p role="{role}" style="{looks[role]}">{"<br>".join(map(escape, lines))}</p>'
            for role, lines in self._parts().items()
            if lines
        )
        if len(self.table):
            read = self.table.name + " " + self.table.piles.astype(str)
            paragraphs += (
                "<details><summary>The counts, as read</summary>"
                f"{escape(', '.join(read.str.strip()))}</details>"
            )
        # MathJax would take a name between dollar signs for a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{paragraphs}</div>'


def pool(
    results: str | bytes | PathLike[str] | Iterable[object],
    deck: Deck = POKER,
    objective: int = OBJECTIVE,
    *,
    column: str | int | None = None,
) -> Pooled:
    """Pool pile counts: typed or pasted text, a `Path` to a text or CSV file, or a list.

    Text may have names, headings and blanks, or be a tally. Where several columns could hold
    the counts, `column` picks one, by its heading or its number from 1.
    """
    objective = checks.whole("objective", objective, 2, len(checked_deck(deck)))
    found = reading.read(_data(results), len(deck), column)
    table = pd.DataFrame(found.results, columns=["row", "name", "piles"])
    return Pooled(table, tuple(found.problems), tuple(found.notes), deck, objective)


def _data(results: object) -> str | bytes:
    if isinstance(results, str) and results.lower().endswith((".csv", ".tsv", ".txt", ".xlsx")):
        raise ValueError(f"to read a file, pass pathlib.Path({results!r:.80}) rather than its name")
    if isinstance(results, str | bytes):
        return results
    if isinstance(results, PathLike):
        with Path(results).expanduser().open("rb") as file:
            return file.read(MOST_BYTES + 1)
    if isinstance(results, pd.Series) and results.index.name == "piles":  # a tally, as in `counts`
        results = results.rename("tally").reset_index()
    if isinstance(results, pd.DataFrame):
        return results.to_csv(index=False, sep="\t")
    if isinstance(results, dict):
        return "\n".join(f"{name}\t{'' if n is None else n}" for name, n in results.items())
    if not isinstance(results, Iterable):
        raise TypeError(f"results must be text, a Path or a list of counts, not {results!r:.80}")
    counts = pd.Series(list(results), dtype=object)
    return "\n".join(map(str, counts.where(counts.notna(), "")))
