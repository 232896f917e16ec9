"""Janine primes: cover primes and prime sums until the deck runs out."""

from solitaire_lab.janine.rules import Game, IllegalMove, Move, Position, Rules, Step, is_prime
from solitaire_lab.janine.simulation import Run, simulate
from solitaire_lab.janine.strategies import STRATEGIES, PlayerError, play

__all__ = [
    "STRATEGIES",
    "Game",
    "IllegalMove",
    "Move",
    "PlayerError",
    "Position",
    "Rules",
    "Run",
    "Step",
    "is_prime",
    "play",
    "simulate",
]
