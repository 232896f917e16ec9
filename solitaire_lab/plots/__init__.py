"""Charts. Each draws on `ax=` or a new figure, fits its size, and returns the Axes.

Other keywords go to matplotlib, for the chart's main bars or lines.
"""

from solitaire_lab.plots.impossible import walks
from solitaire_lab.plots.janine import deck_sizes, ladder, piles_by_player, prime_pairs, survival
from solitaire_lab.plots.runs import convergence, piles_histogram, repeats, wins_by_objective
from solitaire_lab.plots.style import BLUE, GREEN, GREY, ORANGE, PERCENT, axes, caption, describe

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "ORANGE",
    "PERCENT",
    "axes",
    "caption",
    "convergence",
    "deck_sizes",
    "describe",
    "ladder",
    "piles_by_player",
    "piles_histogram",
    "prime_pairs",
    "repeats",
    "survival",
    "walks",
    "wins_by_objective",
]
