"""One self-contained page that replays games without Python or a network."""

import html
import json
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from solitaire_lab import impossible, janine
from solitaire_lab._common import checks
from solitaire_lab.impossible.rules import checked_objective
from solitaire_lab.janine.rules import checked_objective as checked_janine_objective
from solitaire_lab.web import bundle, traces

Game = impossible.Game | janine.Game

PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{styles}</style>
</head>
<body>
<noscript>This page needs JavaScript. Open it in a browser, not in a preview.</noscript>
<main class="sl-page sl-themed"></main>
<script type="application/json" id="deals">{deals}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def export(
    games: Game | Iterable[Game] | Mapping[Any, Game],
    path: str | PathLike[str],
    title: str = "",
    *,
    predict: bool = False,
    objective: int | None = None,
) -> Path:
    """Write a page that replays a game, a sequence of games, or a mapping of label -> game.

    With `predict=True` the deals open without giving their endings away. `objective` is the most
    piles that win: 2 by default in the Impossible Solitaire, and none in Janine's growing variants.
    """
    contents = page_of(games, title, predict, objective)
    Path(path).write_bytes(contents)
    return Path(path)


def page_of(games: object, title: str, predict: bool, objective: int | None) -> bytes:
    """The page that `export` writes."""
    checks.instance("title", title, str, "'Lesson 3'")
    checks.instance("predict", predict, bool, "True")
    deals = [
        _deal(number, label, game, objective, title)
        for number, (label, game) in enumerate(_labelled(games))
    ]
    data = json.dumps({"deals": deals, "predict": predict}, separators=(",", ":"))
    page = PAGE.format(
        title=html.escape(title or deals[0]["trace"]["title"]),
        styles=bundle.styles(*bundle.TABLE_STYLES, "page.css"),
        deals=data.replace("<", "\\u003c"),  # so that no text can close the script element
        script=bundle.script("page.js"),
    )
    return page.encode("utf-8", "replace")


def _labelled(games: object) -> list[tuple[str, object]]:
    if isinstance(games, Mapping):
        labelled = [(str(label), game) for label, game in games.items()]
    elif isinstance(games, Iterable) and not isinstance(games, str):
        labelled = [(f"Deal {number}", game) for number, game in enumerate(games, 1)]
    else:
        labelled = [("", games)]
    if not labelled:
        raise ValueError("games must hold at least one game")
    return labelled


def _deal(
    number: int, label: str, game: object, objective: int | None, title: str
) -> dict[str, Any]:
    if isinstance(game, impossible.Game):
        most = checked_objective(2 if objective is None else objective)
        trace = traces.of_impossible(game, most, title, label)
    elif isinstance(game, janine.Game):
        applies = game.rules.grows and objective is not None
        goal = checked_janine_objective(game.rules, objective) if applies else None
        trace = traces.of_janine(game, goal, title, label)
    else:
        raise TypeError(
            "each game must be an impossible.Game or a janine.Game, such as "
            f"impossible.play(deck), not {game!r:.80}"
        )
    result = trace["frames"][-1].get("verdict", "Unfinished")
    return {"label": label, "result": result, "trace": trace | {"id": number, "start": 0}}
