"""Janine primes: cover primes and prime sums until the deck runs out."""

from solitaire_lab.janine.rules import Game, IllegalMove, Move, Position, Rules, Step, is_prime

__all__ = ["Game", "IllegalMove", "Move", "Position", "Rules", "Step", "is_prime"]
