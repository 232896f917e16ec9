"""The Impossible Solitaire: no choices, and about one win in a thousand."""

from solitaire_lab.impossible.rules import Game, Step, match, play
from solitaire_lab.impossible.simulation import Run, simulate

__all__ = ["Game", "Run", "Step", "match", "play", "simulate"]
