"""Every chart can be read from a journal's column up to a slide, on white or black."""

import io
from functools import cache
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb

from solitaire_lab import Deck, Estimate, impossible, janine, plots, stored
from solitaire_lab.classroom import charts

COLUMN, SLIDE = (3.4, 2.4), (13.33, 7.5)
PUBLISHED = Estimate(1110, 10**6)


@cache
def run():
    return impossible.simulate(1e6, seed=1, progress=False)


@cache
def players(rules=None):
    names = ("random", "spare", "pairs", "thumb")
    return [janine.simulate(300, name, rules or janine.Rules(), seed=1) for name in names]


def walks(ax):
    games = [impossible.play(Deck.poker().shuffled(1, number)) for number in range(10)]
    return plots.walks(games, games[:2], ax)


def sizes():
    return stored.table("janine_deck_sizes").query("rules == 'standard'")


CHARTS = {
    "piles_histogram": lambda ax: plots.piles_histogram(stored.run("impossible_poker"), ax=ax),
    "piles_histogram, log": lambda ax: plots.piles_histogram(run(), log=True, ax=ax),
    "wins_by_objective": lambda ax: plots.wins_by_objective(run(), None, {2: 0.00111}, ax),
    "convergence": lambda ax: plots.convergence(run(), published=0.00111, ax=ax),
    "repeats": lambda ax: plots.repeats(pd.Series(range(980, 1160)), PUBLISHED, ax),
    "walks": walks,
    "ladder": lambda ax: plots.ladder(stored.ladder(), ax),
    "survival": lambda ax: plots.survival(players(), ax),
    "piles_by_player": lambda ax: plots.piles_by_player(players(janine.Rules.variant(2)), ax),
    "deck_sizes": lambda ax: plots.deck_sizes(sizes(), ax),
    "prime_pairs": lambda ax: plots.prime_pairs(ax=ax),
    "at_least_one": lambda ax: charts.at_least_one(0.001, ax),
    "waits": lambda ax: charts.waits(np.arange(1, 90) ** 2, ax),
    "intervals": lambda ax: charts.intervals(
        [Estimate(k, 10**5) for k in range(80, 130)], 1e-3, ax
    ),
    "averages": lambda ax: charts.averages({"perfect shuffle": [20, 21], "2 riffles": [12]}, ax),
}
each_chart = pytest.mark.parametrize("name", CHARTS)


def words(ax):
    """Every text that is drawn."""
    ticks = [
        label
        for axis in (ax.xaxis, ax.yaxis)
        for place, label in zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=True)
        if min(axis.get_view_interval()) <= place <= max(axis.get_view_interval())
    ]
    own = [child for child in ax.get_children() if isinstance(child, plt.Text)]
    legend = ax.get_legend().texts if ax.get_legend() else []
    return [t for t in (*ticks, *own, *legend, ax.xaxis.label, ax.yaxis.label) if t.get_text()]


def faults(ax, smallest):
    ax.figure.draw_without_rendering()
    boxes = {text: text.get_window_extent().padded(-0.5) for text in words(ax)}
    page = ax.figure.bbox
    return [
        *(f"{t} is cut" for t, b in boxes.items() if page.count_contains(b.corners()) < 4),
        *(f"{t} is small" for t in boxes if t.get_fontsize() < smallest),
        *(f"{a} is on {b}" for a, b in combinations(boxes, 2) if boxes[a].overlaps(boxes[b])),
    ]


def test_every_chart_is_tried():
    helpers = {"axes", "caption", "describe"}
    assert {name for name in plots.__all__ if name.islower()} - helpers <= CHARTS.keys()


@pytest.mark.slow
@each_chart
def test_a_chart_drawn_in_a_column_can_be_read_and_has_no_type_3_font(name):
    plt.rcParams["pdf.fonttype"] = 3  # as a change of style leaves it
    ax = CHARTS[name](plt.subplots(figsize=COLUMN)[1])
    assert faults(ax, smallest=6) == []
    ax.figure.savefig(pdf := io.BytesIO(), format="pdf")
    assert b"/FontFile2" in pdf.getvalue()
    assert b"/Type3" not in pdf.getvalue()


@pytest.mark.slow
@each_chart
def test_a_chart_can_be_resized_and_follows_a_dark_style(name):
    with plt.style.context("dark_background"):
        ax = CHARTS[name](None)
        assert faults(ax, smallest=9) == []
        for size, smallest in [(COLUMN, 6), ((5, 3), 8), (SLIDE, 16)]:
            ax.figure.set_size_inches(size)
            assert faults(ax, smallest) == []
    on_cells = ax.texts if name == "prime_pairs" else []
    colours = [part.get_color() for part in (*words(ax), *ax.lines) if part not in on_cells]
    assert min(max(to_rgb(colour)) for colour in colours) > 0.5


def test_the_users_font_size_margins_and_legend_are_kept():
    with plt.rc_context({"font.size": 8}):
        figure, ax = plt.subplots(figsize=COLUMN)
        figure.subplots_adjust(left=0.3)
        charts.at_least_one(0.1, ax)
    assert (ax.xaxis.label.get_fontsize(), figure.subplotpars.left) == (8, 0.3)

    ax = charts.at_least_one(0.1)
    own = ax.legend(["mine"])
    ax.figure.set_size_inches(COLUMN)
    ax.figure.draw_without_rendering()
    assert ax.get_legend() is own
