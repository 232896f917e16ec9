"""Janine hints and reviews, worded for frontend/notes.js."""

from __future__ import annotations

from typing import Any

from solitaire_lab import janine
from solitaire_lab.janine.rules import covers

Notes = dict[str, Any]


def _percent(chance: float) -> str:
    """One decimal, but a chance is never rounded to impossible or to certain."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "under 0.1%" if chance < 0.001 else "over 99.9%" if chance > 0.999 else f"{chance:.1%}"


def hint(game: janine.Game, objective: int | None) -> Notes:
    """Each legal move with its chance of winning, best first."""
    rows: list[Notes] = []
    for advice in janine.advise(game, objective).to_dict("records"):
        move = [int(pile) for pile in advice["move"]]
        interval = f"{_percent(advice['low'])} to {_percent(advice['high'])}"
        estimate = f"estimate, 95% interval {interval}"
        cells = [
            covers([game.steps[-1].tops[pile] for pile in move]),
            " ".join(str(pile + 1) for pile in move),
            _percent(advice["chance"]),
            "exact, with best play" if advice["kind"] == "exact" else estimate,
        ]
        rows.append({"cells": cells, "move": move, "marked": not rows})
    return {
        "heading": "Hint.",
        "text": (
            "The chance of winning after each move, without knowing the order of the deck. "
            "An estimate is for the player “table” playing on; best play does a little better."
        ),
        "columns": ["Move", "Piles", "Chance", "Kind"],
        "rows": rows,
    }


def review(found: janine.Review) -> Notes:
    """The review's sentences, and its choices. Picking one shows the table just before it."""
    rows = [
        {
            "cells": [
                f"Step {step}",
                *(str(move[column]) for column in ("tops", "played", "best")),
                *(_percent(move[column]) for column in ("chance", "best chance")),
                move["kind"],
            ],
            "step": int(step) - 1,
            "marked": bool(step == found.costliest),
        }
        for step, move in zip(found.moves.index, found.moves.to_dict("records"), strict=True)
    ]
    return {
        "heading": "Review.",
        "text": str(found),
        "columns": ["Go before", "Tops", "Played", "Best", "Chance", "Best chance", "Kind"],
        "rows": rows,
        "winnable": found.winnable and not found.game.won(found.objective),
    }
