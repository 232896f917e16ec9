"""Runs of numbered games: playing them on workers, counting them and saving them.

This package knows no game. Each game describes itself with an `Experiment`.
"""

from solitaire_lab._common.files import File as File
from solitaire_lab.runs.checkpoints import seed_or_new as seed_or_new
from solitaire_lab.runs.experiment import Experiment
from solitaire_lab.runs.game_ranges import game_range as game_range
from solitaire_lab.runs.pools import Pool as Pool
from solitaire_lab.runs.run import Run

__all__ = ["Experiment", "Run"]
