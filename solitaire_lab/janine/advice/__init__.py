"""Each move's chance of winning, and a review of a finished game."""

from solitaire_lab.janine.advice.hints import advise
from solitaire_lab.janine.advice.reviews import Review, review

__all__ = ["Review", "advise", "review"]
