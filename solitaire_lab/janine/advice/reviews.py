"""Which move of a finished game cost most."""

import math
from dataclasses import dataclass

import pandas as pd

from solitaire_lab._common import checks
from solitaire_lab._common.numerals import percent
from solitaire_lab.cards import labels_for
from solitaire_lab.janine.advice import hints
from solitaire_lab.janine.rules import Game, Position, checked_objective, sum_text
from solitaire_lab.janine.solver import memory
from solitaire_lab.janine.solver.sweep import Sweep
from solitaire_lab.janine.strategies import play

ROUNDING = 1e-6
COLUMNS = ["tops", "played", "best", "chance", "best chance", "cost", "kind"]


def _told_apart(less: float, more: float) -> tuple[str, str]:
    """Two chances, with the decimals that it takes to show that they differ."""
    places = max(1, math.ceil(-math.log10(100 * (more - less))))
    return percent(less, places), percent(more, places)


@dataclass(frozen=True, eq=False, repr=False)
class Review:
    """A finished game, judged by what the player could know, and then with hindsight.

    `moves` is a DataFrame, by step, of each move at which there was a choice: the chance after it
    and after the best move, the cost of the difference, and the `kind` of these figures.
    `winning_line` is a game that wins this deal, found by looking at the order of the cards.
    """

    game: Game
    objective: int | None
    moves: pd.DataFrame
    winning_line: Game | None

    @property
    def winnable(self) -> bool:
        """Whether any line of play wins this deal."""
        return self.winning_line is not None

    @property
    def costliest(self) -> int | None:
        """The step that gave up the most chance, if any did."""
        cost = self.moves.cost
        return int(cost.index[int(cost.argmax())]) if (cost > 0).any() else None

    def __repr__(self) -> str:
        cost = "No move was found to lower the chance of winning."
        if self.costliest is not None:
            step = self.moves.to_dict("index")[self.costliest]
            played, best = _told_apart(step["chance"], step["best chance"])
            cost = (
                f"Step {self.costliest} cost most: on {step['tops']}, covering {step['played']} "
                f"left a chance of {played}, and {step['best']} would have left "
                f"{best} ({step['kind']})."
            )
        if self.game.won(self.objective):
            return f"The game was won. {cost} {hints.ASSUMED}"
        hindsight = "No line of play wins this deal."
        if self.winnable:
            hindsight = "Knowing the order of the cards, the deal could have been won."
        return f"The game was lost. {cost} {hindsight} {hints.ASSUMED}"


def _choices(game: Game) -> dict[int, Position]:
    """By the number of the step that followed, each position with more than one move."""
    choices, state = {}, Game(game.deck, game.rules)
    while state.moves:
        if len(state.moves) > 1:
            choices[len(state.steps)] = state.position
        state = state.move(game.steps[len(state.steps)].move)
    return choices


def _hints(
    positions: list[Position], most: int, exact: bool, precision: str, scratch: memory.Folder | None
) -> list[hints.Hint]:
    """A hint for each position of one game. Once one is solved, that sweep serves all the rest."""
    alive = [position for position in positions if len(position.tops) <= most]
    found = []
    for number, position in enumerate(alive):
        if exact or hints.is_quick(position, most):
            values = position.tops + position.unseen
            sweep = Sweep(position.rules, values, most, precision, scratch=scratch)
            found += hints.solved_hints(sweep, alive[number:], "this game")
            break
        found.append(hints.stored_hint(position, most) or hints.estimated_hint(position, most, 0))
    lost = positions[len(alive) :]
    return found + [hints.exact_hint(dict.fromkeys(position.moves, 0.0)) for position in lost]


def review(
    game: Game,
    objective: int | None = None,
    *,
    exact: bool = False,
    precision: str = "float32",
    scratch: memory.Folder | None = None,
) -> Review:
    """Which move of a finished game cost most, and whether the deal could have been won.

    Moves are judged by `advise`, whose arguments these are, and so those in the first half of a
    game by estimates. `exact` judges every move exactly, which takes about as long as `solve`.
    Like `advise`, it takes every order of the unseen cards to be equally likely.
    """
    checks.instance("game", game, Game, "janine.play(deck)")
    most = min(checked_objective(game.rules, objective), len(game.deck))
    if game.moves:
        raise ValueError(f"a review would give the deal away: {game.cards_left} cards are unplayed")

    choices, label, rows = _choices(game), labels_for(game.deck[0]), {}
    found = _hints(list(choices.values()), most, exact, precision, scratch)
    for (step, position), hint in zip(choices.items(), found, strict=True):
        chances = {move: odds.chance for move, odds in hint.odds.items()}
        played, best = game.steps[step].move, max(chances, key=chances.__getitem__)
        if chances[played] > chances[best] - ROUNDING:
            best = played
        rows[step] = {
            "tops": " ".join(map(label, position.tops)),
            "played": sum_text([position.tops[pile] for pile in played], label, game.rules),
            "best": sum_text([position.tops[pile] for pile in best], label, game.rules),
            "chance": chances[played],
            "best chance": chances[best],
            "cost": chances[best] - chances[played],
            "kind": hint.kind,
        }
    moves = pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="step"), COLUMNS)
    line = game if game.won(objective) else play(game.deck, "foresight", game.rules)
    return Review(game, objective, moves, line if line.won(objective) else None)
