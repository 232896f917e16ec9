"""A class's results beside the true distribution."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from solitaire_lab import plots
from solitaire_lab._common import checks
from solitaire_lab._common.messages import Argument, Message, message_of, worded
from solitaire_lab._common.numerals import fixed, percent, significant_percent
from solitaire_lab._common.plurals import counted
from solitaire_lab._tables import decoding
from solitaire_lab._tables.spreadsheet import csv_text
from solitaire_lab.cards import POKER, Deck, checked_pack
from solitaire_lab.classroom.kit.kit import OBJECTIVE
from solitaire_lab.classroom.long_run import long_run
from solitaire_lab.classroom.pooling.reading.cells import number_in
from solitaire_lab.classroom.pooling.reading.counting import Reading
from solitaire_lab.classroom.pooling.reading.sources import sheet_of
from solitaire_lab.stats import Estimate, Mean, interval

MOST_LISTED = 12  # problems or notes on show
GROUP = 5  # piles to a bar: a class is too small for a bar each

_READ_AS_WESTERN = Message(
    "The file is not Unicode, and was read as Western (cp1252). If its letters come out wrong, ",
    *("name its code page, as in ", Argument("encoding", "cp1251"), "."),
)


@dataclass(frozen=True, eq=False, repr=False)
class Pooled:
    """A class's results, as `pool` returns them, with the `deck` and the `objective` it was given.

    `table` has a row for each game, with the columns `row` (of the sheet), `name` and `piles`.
    `problems` are what to look at: typos, doubtful rows and columns, all left out, and repeated
    names. `notes` list what was set aside without doubt: titles, summaries and absences.

    >>> from solitaire_lab.classroom import pool
    >>> pool("Ana 9, Ben 24").table
       row name  piles
    0    1  Ana      9
    1    1  Ben     24
    """

    table: pd.DataFrame
    problems: tuple[str, ...]
    notes: tuple[str, ...]
    deck: Deck
    objective: int

    @property
    def counts(self) -> pd.Series[int]:
        """Games by final piles."""
        if self.table.empty:
            raise ValueError(" ".join(["there are no counts to pool.", *self.problems[:5]]))
        return self.table.piles.value_counts().sort_index().rename("games")

    def win_rate(self) -> Estimate:
        """The share of the class's games that were won, with its 95% interval."""
        return Estimate(int(self.counts.loc[: self.objective].sum()), len(self.table))

    def mean(self) -> Mean:
        """The class's mean number of piles, with its 95% interval."""
        return Mean.of(self.counts).cut_to(2, len(self.deck))

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """The class's shares, with their 95% intervals, over the true distribution.

        It draws on `ax` and returns it. `style` is for the class's dots, as in `Axes.errorbar`.
        """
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
        plots.caption(ax, f"The Impossible Solitaire, {self.deck.name} deck")
        words = "The class's results as dots, over bars for the true distribution of piles."
        return plots.describe(ax, f"{words} {_findings(self)[0]}")

    def to_csv(self) -> str:
        """Names and counts, as text that `pool` reads and that no spreadsheet runs as formulas."""
        return csv_text([("name", "piles"), *zip(self.table.name, self.table.piles, strict=True)])

    def __repr__(self) -> str:
        return "\n".join([*_some(self.problems), *_findings(self), *_some(self.notes)])

    def _repr_html_(self) -> str:
        read = (self.table.name + " " + self.table.piles.astype(str))[:1000]
        counts = f"<summary>The counts, as read</summary>{escape(', '.join(read.str.strip()))}"
        return report_html(self, f"<details>{counts}</details>" if len(read) else "")


def report_html(
    pooled: Pooled, more: str = "", spell: Callable[[Argument], str] = str, findings: bool = True
) -> str:
    """The problems in bold, the findings, the HTML `more`, and the notes in small print.

    `spell` words the arguments that problems name.
    """

    def paragraph(role: str, look: str, lines: list[str]) -> str:
        text = "<br>".join(escape(worded(line, spell)) for line in lines)
        return f'<p role="{role}" style="{look}">{text}</p>' if lines else ""

    problems = paragraph("alert", "font-weight:bold", _some(pooled.problems))
    found = paragraph("status", "", _findings(pooled) if findings else [])
    notes = paragraph("note", "opacity:.8;font-size:90%", _some(pooled.notes))
    # MathJax would take a name between dollar signs for a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{problems}{found}{more}{notes}</div>'


def _some(lines: tuple[str, ...]) -> list[str]:
    more = len(lines) - MOST_LISTED
    return [*lines[:MOST_LISTED], f"And {more:,} more."] if more > 1 else list(lines)


def _findings(pooled: Pooled) -> list[str]:
    if pooled.table.empty:
        return ["No counts yet."]
    truth, ours = long_run(pooled.deck), pooled.win_rate()
    rate = truth.win_rate(pooled.objective).value
    verdict = "The interval covers it."
    if not ours.low <= rate <= ours.high:
        verdict = (
            "The interval misses it, as up to 1 in 20 do by chance. Slips in play are another "
            "cause, and so is reporting only good games."
        )
    lines = [
        f"Won with at most {pooled.objective} piles: {ours.wins:,} of "
        f"{counted(ours.games, 'game')}, or {percent(ours.value, 1)} "
        f"(95% interval {percent(ours.low, 1)} to {percent(ours.high, 1)}).",
        f"In {truth.games:,} simulated games with the {pooled.deck.name} deck: "
        f"{significant_percent(rate)}. {verdict}",
    ]
    if len(pooled.counts) > 1:
        mean = pooled.mean()
        lines.append(
            f"Average piles: {fixed(mean.value, 1)} (95% interval {fixed(mean.low, 1)} to "
            f"{fixed(mean.high, 1)}); simulated: {fixed(truth.mean().value, 1)}."
        )
    fewest = pooled.table[pooled.table.piles == pooled.table.piles.min()]
    if names := [name for name in dict.fromkeys(fewest.name) if name]:
        who = ", ".join(names[:10]) + (" and others" if len(names) > 10 else "")
        lines.append(f"Fewest piles: {fewest.piles.min()}, by {who}.")
    # A title or a summary that looks just like a student would stand at either end.
    first, last = pooled.table.name.iloc[[0, -1]]
    if first and last and first != last:
        lines.append(f"The counted rows run from {first} to {last}.")
    return lines


def pool(
    results: str | bytes | PathLike[str] | Iterable[object],
    deck: Deck = POKER,
    objective: int = OBJECTIVE,
    *,
    column: str | int | Iterable[str | int] | None = None,
    tally: str | int | Iterable[str | int] | None = None,
    include: int | Iterable[int] = (),
    exclude: int | Iterable[int] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> Pooled:
    """Pool a class's pile counts, and set them beside the true distribution.

    Titles, summaries and absences are set aside and listed in `notes`. A typo or a doubtful row is
    left out and listed in `problems`. If it is unclear which column holds the counts, a ValueError
    names the argument that settles it.

    Parameters
    ----------
    results : str, bytes, Path, list, dict, Series or DataFrame
        Typed or pasted text, or a text file or a workbook, of at most 1 MB. A `Counter` and the
        result of `value_counts()` are tallies.
    deck : Deck
        The cards that the class played with: all or part of one pack.
    objective : int
        The most piles that win.
    column : str or int, or a list of them, optional
        The counts, by heading, by number from 1, or by letter. Several columns are pooled.
    tally : str or int, or a list of them, optional
        The column that says how many games had each result. Several are added up, or go with as
        many columns of counts.
    include, exclude : int or list of int
        Rows to count in spite of a doubt, and rows to leave out, numbered as in the spreadsheet.
    sheet : str, optional
        Which sheet to read, if a workbook has several.
    encoding : str, optional
        That of a text file in neither Unicode nor cp1252, such as "cp1251" or "mac-roman".

    Examples
    --------
    >>> from solitaire_lab.classroom import pool
    >>> pool("Name,Piles\\nAna,9\\nBen,24\\nTotal,33").table.piles.tolist()
    [9, 24]
    >>> pool("Ana: 9, 22\\nBen: 8, 31", column=["B", "C"]).win_rate().wins
    2
    >>> pool("Stapel,Anzahl\\n9,2\\n24,3", tally="Anzahl").counts.to_dict()
    {9: 2, 24: 3}
    """
    objective = checks.whole("objective", objective, 2, len(checked_pack(deck, "pooling")))
    rows = _rows("include", include), _rows("exclude", exclude)
    data = decoding.contents(results) if isinstance(results, PathLike) else results
    read_as = encoding or decoding.detected(data, decoding.FOR_SHEETS)
    guessed = not encoding and not decoding.is_unicode(read_as)
    cells = sheet_of(data, sheet, read_as)
    try:
        reading = Reading(cells, len(deck), column, tally, *rows)
    except ValueError as error:
        if guessed:
            raise ValueError(Message(message_of(error), ". ", _READ_AS_WESTERN)) from None
        raise
    if guessed:
        reading.notes.insert(0, _READ_AS_WESTERN)
    return pooled_from(reading, deck, objective)


def _rows(argument: str, rows: int | Iterable[int]) -> set[int]:
    given = rows if isinstance(rows, Iterable) and not isinstance(rows, str) else [rows]
    return {checks.whole(argument, row, 1, decoding.MOST_BYTES) for row in given}


def pooled_from(reading: Reading, deck: Deck, objective: int) -> Pooled:
    """What a reading counted, with a row for each game."""
    cells = [(entry.row.number, entry.name, number_in(entry.cell)) for entry, _ in reading.counted]
    kinds = {"row": int, "name": str, "piles": int}
    table = pd.DataFrame(cells, columns=list(kinds)).astype(kinds)
    table = table.loc[table.index.repeat([games for _, games in reading.counted])]
    problems, notes = (tuple(dict.fromkeys(said)) for said in (reading.problems, reading.notes))
    return Pooled(table.reset_index(drop=True), problems, notes, deck, objective)
