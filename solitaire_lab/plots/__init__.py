"""Charts. Each takes `ax=`, returns it, and passes other keywords to matplotlib."""

from solitaire_lab.plots.janine import deck_sizes, ladder, piles_by_player, prime_pairs, survival
from solitaire_lab.plots.runs import convergence, piles_histogram, repeats, wins_by_objective
from solitaire_lab.plots.style import BLUE, GREEN, GREY, ORANGE
from solitaire_lab.plots.style import COLOURS as COLOURS
from solitaire_lab.plots.style import PERCENT as PERCENT
from solitaire_lab.plots.style import axes as axes

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "ORANGE",
    "convergence",
    "deck_sizes",
    "ladder",
    "piles_by_player",
    "piles_histogram",
    "prime_pairs",
    "repeats",
    "survival",
    "wins_by_objective",
]
