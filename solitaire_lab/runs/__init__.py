"""Runs of numbered games: playing them on workers, counting them and saving them."""

from solitaire_lab.runs.run import Experiment, File, Run, game_range, seed_or_new

__all__ = ["Experiment", "File", "Run", "game_range", "seed_or_new"]
