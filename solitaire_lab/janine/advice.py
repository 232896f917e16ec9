"""Each move's chance of winning, and a review of a finished game."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from solitaire_lab._common import checks
from solitaire_lab.cards import labels_for, value_label
from solitaire_lab.janine.graph import node_count
from solitaire_lab.janine.rules import Game, Move, Position, checked_objective, sum_text
from solitaire_lab.janine.solver.recursion import after
from solitaire_lab.janine.solver.sweep import Sweep
from solitaire_lab.janine.strategies import play
from solitaire_lab.runs.workers import worker_count
from solitaire_lab.stats import Estimate

# The largest problems that are solved while one waits. They take in every standard endgame of 18.
QUICK_WORK, QUICK_NODES = 8_000_000, 15_000
ROUNDING = 1e-6


def _rollouts(position: Position, most: int, seed: int) -> dict[Move, Estimate]:
    """Make each move on the same shuffles of the unseen cards, and let `table` play on."""
    from solitaire_lab._compiled.deals import deal  # numba loads only when it is needed
    from solitaire_lab.janine.players import built_in as players

    rules, tops = position.rules, position.tops
    games = range(40_000 if players.has_book("table", rules) else 4_000)
    decks, estimates = deal(np.array(position.unseen), seed, games), {}
    # The player has the tables of the full deck, so that one set serves a whole game.
    values = tuple(sorted([*{*tops, *position.unseen}] * 4))
    for move in position.moves:
        kept = np.array([top for pile, top in enumerate(tops) if pile not in move], np.int8)
        rows = np.hstack([np.tile(kept, (len(games), 1)), decks])
        results = players.results("table", rules, values, rows, len(tops), seed, 0)
        estimates[move] = Estimate(int((results <= most * rules.grows).sum()), len(games))
    return estimates


def advise(
    position: Position | Game,
    objective: int | None = None,
    *,
    exact: bool | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Each legal move's chance of winning, best first.

    Late in a game the chance is that of best play, and its `kind` is "exact". Earlier it is an
    "estimate", with a 95% interval, of how the `table` player would fare after the move; best play
    does a little better. `exact=True` or `False` overrides that choice, however long it takes.
    """
    label: Callable[[int], str] = value_label
    if isinstance(position, Game):
        label, position = labels_for(position.deck[0]), position.position
    checks.instance("position", position, Position, "game.position")
    rules, tops, unseen = position.rules, position.tops, position.unseen
    most = min(checked_objective(rules, objective), len(tops) + len(unseen))
    seed = checks.whole("seed", seed, 0, checks.LARGEST)

    odds: dict[Move, tuple[float, float, float, str]]
    if not position.moves or len(tops) > most:
        odds = dict.fromkeys(position.moves, (0.0, 0.0, 0.0, "exact"))
    else:
        sweep = Sweep(rules, tops + unseen, most, "float32", worker_count(None))
        quick = sweep.work <= QUICK_WORK and node_count(rules, sweep.kinds, most) <= QUICK_NODES
        if quick if exact is None else exact:
            spots = [after(move, tops, unseen) for move in position.moves]
            worths = dict(zip(position.moves, sweep.worths(spots, "exact advice"), strict=True))
            odds = {move: (float(p), float(p), float(p), "exact") for move, p in worths.items()}
        else:
            estimates = _rollouts(position, most, seed)
            odds = {move: (e.value, e.low, e.high, "estimate") for move, e in estimates.items()}
    rows = [(move, sum_text([tops[pile] for pile in move], label), *odds[move]) for move in odds]
    table = pd.DataFrame(rows, columns=["move", "covers", "chance", "low", "high", "kind"])
    return table.sort_values("chance", ascending=False, kind="stable", ignore_index=True)


@dataclass(frozen=True, eq=False, repr=False)
class Review:
    """A finished game, judged by what the player could know, and then with hindsight."""

    game: Game
    objective: int | None
    moves: pd.DataFrame  # each move at which there was a choice, by step number
    winning_line: Game | None  # by foresight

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
            step = self.moves.loc[self.costliest]
            how = "exact" if step["kind"] == "exact" else "estimated, with table playing on"
            cost = (
                f"Step {self.costliest} cost most: on {step['tops']}, covering {step['played']} "
                f"left a chance of {step['chance']:.1%}, and {step['best']} would have left "
                f"{step['best chance']:.1%} ({how})."
            )
        if self.game.won(self.objective):
            return f"The game was won. {cost}"
        hindsight = "No line of play wins this deal."
        if self.winnable:
            hindsight = "Knowing the order of the cards, the deal could have been won."
        return f"The game was lost. {cost} {hindsight}"


def review(game: Game, objective: int | None = None) -> Review:
    """Which move of a finished game cost most, and whether the deal could have been won."""
    checks.instance("game", game, Game, "janine.play(deck)")
    checked_objective(game.rules, objective)
    if game.moves:
        raise ValueError(f"a review would give the deal away: {game.cards_left} cards are unplayed")

    rows, state = {}, Game(game.deck, game.rules)
    while state.moves:
        move = game.steps[len(state.steps)].move
        if len(state.moves) > 1:
            advice = advise(state, objective)
            best, played = advice.iloc[0], advice.iloc[advice.move.tolist().index(move)]
            if played["chance"] > best["chance"] - ROUNDING:
                best = played
            rows[len(state.steps)] = (
                " ".join(map(labels_for(game.deck[0]), state.tops)),
                *(row[column] for column in ("covers", "chance") for row in (played, best)),
                best["chance"] - played["chance"],
                played["kind"],
            )
        state = state.move(move)
    columns = ["tops", "played", "best", "chance", "best chance", "cost", "kind"]
    moves = pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="step"), columns)
    line = game if game.won(objective) else play(game.deck, "foresight", game.rules)
    return Review(game, objective, moves, line if line.won(objective) else None)
