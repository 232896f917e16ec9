"""Best play, computed over every case. docs/maintainers/janine.md explains the method.

`recursion` is the plain solver. `sweep` is the fast one: it drives `kernel` from a `plan`,
in the order of a `layout`. `solution` and `best` turn their worths into odds and into moves.
"""

from solitaire_lab.janine.solver.solution import Solution, solve

__all__ = ["Solution", "solve"]
