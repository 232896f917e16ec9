"""The facts of Janine hints and reviews. frontend/words.js words them."""

from solitaire_lab import janine
from solitaire_lab.web.traces import Facts


def hint(game: janine.Game, objective: int | None) -> Facts:
    """Each legal move with its chance of winning, best first, and what `advise` says of them."""
    advice = janine.advise(game, objective)
    rows = [
        {
            "move": [int(pile) for pile in row["move"]],
            **{column: float(row[column]) for column in ("chance", "low", "high")},
            "exact": row["kind"] == "exact",
            "marked": rank == 0,
        }
        for rank, row in enumerate(advice.to_dict("records"))
    ]
    return {"kind": "chances", "about": advice.attrs.get("about"), "rows": rows}


def review(found: janine.Review) -> Facts:
    """The review's summary, and each step at which there was a choice."""
    rows = [
        {
            "step": int(step),
            **{column: str(move[column]) for column in ("tops", "played", "best")},
            "chance": float(move["chance"]),
            "bestChance": float(move["best chance"]),
            "exact": move["kind"] == "exact",
            "marked": bool(step == found.costliest),
        }
        for step, move in zip(found.moves.index, found.moves.to_dict("records"), strict=True)
    ]
    winnable = found.winnable and not found.game.won(found.objective)
    return {"kind": "review", "summary": str(found), "rows": rows, "winnable": winnable}
