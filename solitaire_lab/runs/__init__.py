"""Runs of numbered games: playing them on workers, counting them and saving them.

This package knows no game. Each game describes itself with an `Experiment`.
"""

from solitaire_lab._common.files import File
from solitaire_lab.runs.checkpoints import seed_or_new
from solitaire_lab.runs.experiment import Experiment, results_in_chunks
from solitaire_lab.runs.functions import MissingFunction, restored_function, saved_function
from solitaire_lab.runs.game_ranges import game_range
from solitaire_lab.runs.pools import Pool
from solitaire_lab.runs.run import Run

__all__ = [
    "Experiment",
    "File",
    "MissingFunction",
    "Pool",
    "Run",
    "game_range",
    "restored_function",
    "results_in_chunks",
    "saved_function",
    "seed_or_new",
]
