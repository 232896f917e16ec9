"""A laboratory for two card games: the Impossible Solitaire and Janine primes."""

from solitaire_lab import impossible, janine
from solitaire_lab._version import __version__
from solitaire_lab.cards import Card, Deck, DeckError
from solitaire_lab.runs.any_game import simulate
from solitaire_lab.runs.arrays import deals
from solitaire_lab.runs.comparing import compare
from solitaire_lab.runs.run import load
from solitaire_lab.runs.saving import RunFileError
from solitaire_lab.runs.sweeping import sweep
from solitaire_lab.shuffle import luck_for, riffle
from solitaire_lab.stats import Estimate

__all__ = [
    "Card",
    "Deck",
    "DeckError",
    "Estimate",
    "RunFileError",
    "__version__",
    "compare",
    "deals",
    "impossible",
    "janine",
    "load",
    "luck_for",
    "riffle",
    "simulate",
    "sweep",
]
