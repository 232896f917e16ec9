"""One self-contained page of deals to step through and to play, without Python or a network.

A deal is stored as its order of cards and its moves, and the browser's engine plays it again.
What many deals share, their cards and rules, is stored once as a *setting*.
"""

import base64
import html
import json
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from solitaire_lab import impossible, janine
from solitaire_lab._common import checks, files
from solitaire_lab.cards import Card
from solitaire_lab.janine.rules import checked_objective
from solitaire_lab.web import assets, traces
from solitaire_lab.web.catalogue import ENGLISH, page_speaker, unstarted
from solitaire_lab.web.traces import Facts

Game = impossible.Game | janine.Game

PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:;
 worker-src blob:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{styles}</style>
</head>
<body>
{unstarted}
<main class="sl-page sl-themed"></main>
<script type="application/json" id="deals">{deals}</script>
<script type="module">{script}</script>
</body>
</html>
"""
# By these a page of any release is known.
OPENING, MARK = b"<!doctype html>", b'<script type="application/json" id="deals">'
MOST_BYTES_BEFORE_MARK = 1_000_000


class Setting(NamedTuple):
    """What deals may share."""

    rules: impossible.Rules | janine.Rules
    kinds: tuple[Card, ...]  # the different cards, of which there are at most 100
    objective: int | None
    player: str | None


def export(
    games: Game | Iterable[Game] | Mapping[Any, Game],
    path: str | PathLike[str],
    title: str = "",
    *,
    predict: bool = False,
    objective: int | None = None,
    language: str = ENGLISH,
) -> Path:
    """Write one page that opens offline, steps through games, and lets Janine deals be played.

    The file is written whole or not at all. It may replace an earlier page, and nothing else.

    Parameters
    ----------
    games : impossible.Game, janine.Game, a sequence of them, or a mapping of label to game
        A Janine game may be unfinished: `janine.Game(deck)` is a fresh deal to play.
    path : str or Path
        Where to write. It is returned as a Path.
    title : str
        The heading on the felt. By default, the game's name.
    predict : bool
        Whether the deals open without giving their endings away.
    objective : int, optional
        The most piles that win. By default it is the fewest that the Impossible Solitaire's rules
        allow, and Janine's growing variants have none.
    language : str
        What the page opens in: "en", "es" or "fr", or "auto" for that of the reader's browser.

    Examples
    --------
    >>> from solitaire_lab.widgets import export
    >>> decks = [Deck.poker().shuffled(417, game) for game in range(3)]
    >>> export(map(impossible.play, decks), "lesson.html", predict=True).name
    'lesson.html'
    >>> export(map(janine.Game, decks), "to_play.html").name
    'to_play.html'
    """
    target = Path(path).expanduser()
    if target.is_file() and not _replaceable(target):
        raise FileExistsError(
            f"{target} is not an exported page, so it was left as it is; choose another name"
        )
    files.write(target, page_of(games, title, predict, objective, language))
    return target


def _replaceable(file: Path) -> bool:
    with file.open("rb") as opened:
        start = opened.read(MOST_BYTES_BEFORE_MARK)
    return not start or (start.startswith(OPENING) and MARK in start)


def page_of(
    games: object,
    title: str,
    predict: bool,
    objective: int | None,
    language: str = ENGLISH,
    untitled: str = "Solitaire Lab",
) -> bytes:
    """The page that `export` writes. With no title, a link's preview calls it `untitled`."""
    say = page_speaker(language)
    checks.instance("title", title, str, "'Lesson 3'")
    checks.instance("predict", predict, bool, "True")
    numbers: dict[Setting, int] = {}
    deals = []
    for label, game in _labelled(games):
        setting = _setting(game, objective)
        number = numbers.setdefault(setting, len(numbers))
        deals.append({"setting": number, **label, **_deal(game, setting)})
    settings = [_facts(setting) for setting in numbers]
    data = {"title": title, "predict": predict, "language": language}
    data |= {"settings": settings, "deals": deals}
    page = PAGE.format(
        language=say.language,
        unstarted=unstarted(say.language),
        title=html.escape(title or untitled),
        styles=assets.built("page.css"),
        # No text can close the script element without a "<".
        deals=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=assets.built("page.js"),
    )
    return page.encode("utf-8", "replace")


def _labelled(games: object) -> Iterable[tuple[Facts, Game]]:
    """Each game after its label. One that has no label goes by its number."""
    labelled: list[tuple[Facts, object]]
    if isinstance(games, Mapping):
        labelled = [({"label": str(label)}, game) for label, game in games.items()]
    elif isinstance(games, Iterable) and not isinstance(games, str):
        labelled = [({}, game) for game in games]
    else:
        labelled = [({"label": ""}, games)]
    if not labelled:
        raise ValueError("games must hold at least one game")
    for label, game in labelled:
        if not isinstance(game, Game):
            raise TypeError(
                "each game must be an impossible.Game or a janine.Game, such as "
                f"impossible.play(deck), not {game!r:.80}"
            )
        yield label, game


def _setting(game: Game, objective: int | None) -> Setting:
    kinds = tuple(sorted(set(game.deck), key=lambda card: (card.suit, card.value)))
    if isinstance(game, impossible.Game):
        return Setting(game.rules, kinds, game.rules.objective(objective), None)
    applies = game.rules.grows and objective is not None
    most = checked_objective(game.rules, objective) if applies else None
    return Setting(game.rules, kinds, most, game.player)


def _facts(setting: Setting) -> Facts:
    return traces.game_and_rules(setting.rules, setting.kinds) | {
        "kinds": traces.cards_of(setting.kinds),
        "objective": setting.objective,
        "player": setting.player,
    }


def _deal(game: Game, setting: Setting) -> Facts:
    """The order of the cards, the result for the menu, and whatever the engine cannot work out."""
    codes = {card: code for code, card in enumerate(setting.kinds)}
    deal: Facts = {"order": base64.b64encode(bytes(codes[card] for card in game.deck)).decode()}
    if isinstance(game, janine.Game):
        deal["result"] = None if game.moves else game.result
    else:
        deal["result"] = len(game.piles)
        if game.steps == impossible.play(game.deck, rules=game.rules).steps:
            return deal
    return deal | {"moves": " ".join("+".join(map(str, move)) for move in traces.moves_made(game))}
