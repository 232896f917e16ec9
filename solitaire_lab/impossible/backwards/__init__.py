"""The Impossible Solitaire, read from its last card to its first.

No card is affected by those dealt before it, so a loss is known at the first card that finds no
match. Every function takes `rules=`, for any match with mounts at distance 2.
"""

from solitaire_lab.impossible.backwards.counting import exact_chance
from solitaire_lab.impossible.backwards.lines import foresight, play_line, winning_line
from solitaire_lab.impossible.backwards.plain import piles
from solitaire_lab.impossible.backwards.sampling import win_chance, winning_decks

__all__ = [
    "exact_chance",
    "foresight",
    "piles",
    "play_line",
    "win_chance",
    "winning_decks",
    "winning_line",
]
