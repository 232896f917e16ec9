"""The facts of Janine hints and reviews. js/table/notes.js words them."""

from solitaire_lab import janine
from solitaire_lab.janine.rules import covers
from solitaire_lab.web import traces
from solitaire_lab.web.traces import Facts


def hint(game: janine.Game, objective: int | None) -> Facts:
    """Each legal move with its chance of winning, best first, and how those were found."""
    advice = janine.advise(game, objective)
    rows = [
        {
            "move": [int(pile) for pile in row["move"]],
            **{column: float(row[column]) for column in ("chance", "low", "high")},
            "marked": rank == 0,
        }
        for rank, row in enumerate(advice.to_dict("records"))
    ]
    return {"kind": "chances", **advice.attrs["facts"], "rows": rows}


def review(found: janine.Review) -> Facts:
    """Each step at which there was a choice, and the moves that would have won a lost deal."""
    game = found.game
    rows = [
        {
            "step": int(step),
            "best": _piles_of(str(move["best"]), game, int(step)),
            "chance": float(move["chance"]),
            "bestChance": float(move["best chance"]),
            "exact": move["kind"] == "exact",
            "marked": bool(step == found.costliest),
        }
        for step, move in zip(found.moves.index, found.moves.to_dict("records"), strict=True)
    ]
    won = game.won(found.objective)
    winning = None if won or not found.winning_line else traces.moves_made(found.winning_line)
    return {"kind": "review", "rows": rows, "won": won, "winning": winning}


def _piles_of(written: str, game: janine.Game, step: int) -> list[int]:
    """The move that a review writes as a sum. Moves with the same sum are equally good."""
    before = janine.Game(game.deck, game.rules, game.steps[:step])
    tops = before.steps[-1].tops
    sums = {covers([tops[pile] for pile in move], game.rules): move for move in before.moves}
    return list(sums[written])
