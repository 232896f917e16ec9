"""The game in plain Python. Kernels and the browser's engine are tested against it.

Read `plain` for the rules themselves. `game` keeps the steps of one game, `referee` says why a move
is refused, and `settings` checks and names a set of rules.
"""

from solitaire_lab.janine.rules.game import Game, Position, Step
from solitaire_lab.janine.rules.plain import STANDARD, Move, Rules, is_prime
from solitaire_lab.janine.rules.referee import (
    IllegalMove,
    checked_move,
    checked_objective,
    checked_rules,
    covers,
    sum_text,
)
from solitaire_lab.janine.rules.settings import KING

__all__ = [
    "KING",
    "STANDARD",
    "VARIANT_KEYS",
    "Game",
    "IllegalMove",
    "Move",
    "Position",
    "Rules",
    "Step",
    "checked_move",
    "checked_objective",
    "checked_rules",
    "covers",
    "is_prime",
    "sum_text",
]

# What data/ files each of the post's games under. `Rules.name` is for readers, and may change.
VARIANT_KEYS = {STANDARD: "standard"} | {Rules.variant(n): f"variant {n}" for n in (1, 2, 3, 4)}
