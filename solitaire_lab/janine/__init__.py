"""Janine primes: cover primes and prime sums until the deck runs out."""

from solitaire_lab.janine import example
from solitaire_lab.janine.advice import Review, advise, review
from solitaire_lab.janine.comparison import compare
from solitaire_lab.janine.players.index_cards import IndexCard
from solitaire_lab.janine.rules import Game, IllegalMove, Move, Position, Rules, Step, is_prime
from solitaire_lab.janine.simulation import Run, simulate
from solitaire_lab.janine.solver.best import Best
from solitaire_lab.janine.solver.memory import TooLarge
from solitaire_lab.janine.solver.solution import Solution, solve
from solitaire_lab.janine.strategies import STRATEGIES, PlayerError, play

__all__ = [
    "STRATEGIES",
    "Best",
    "Game",
    "IllegalMove",
    "IndexCard",
    "Move",
    "PlayerError",
    "Position",
    "Review",
    "Rules",
    "Run",
    "Solution",
    "Step",
    "TooLarge",
    "advise",
    "compare",
    "example",
    "is_prime",
    "play",
    "review",
    "simulate",
    "solve",
]
