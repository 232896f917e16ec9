"""The Impossible Solitaire: no choices, and about one win in a thousand."""

from solitaire_lab.impossible import article, backwards, cascade
from solitaire_lab.impossible.decks.construction import five_to_two
from solitaire_lab.impossible.decks.designs import by_suit, by_value, families
from solitaire_lab.impossible.decks.enumeration import exact
from solitaire_lab.impossible.decks.search import chain_length, find, longest_chain
from solitaire_lab.impossible.decks.swap import best_swap, simulate_swap
from solitaire_lab.impossible.game import Game, Step, play
from solitaire_lab.impossible.rules import Rules, match
from solitaire_lab.impossible.simulation import Run, simulate

__all__ = [
    "Game",
    "Rules",
    "Run",
    "Step",
    "article",
    "backwards",
    "best_swap",
    "by_suit",
    "by_value",
    "cascade",
    "chain_length",
    "exact",
    "families",
    "find",
    "five_to_two",
    "longest_chain",
    "match",
    "play",
    "simulate",
    "simulate_swap",
]
