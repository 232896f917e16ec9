"""The projector's page and the pupils', for `solitaire-lab class` and for the site alike."""

import html
import json
from functools import cache

from solitaire_lab import stored
from solitaire_lab.cards import NAMED_DECKS, POKER, Deck
from solitaire_lab.janine import Rules, example
from solitaire_lab.janine.rules import covers
from solitaire_lab.stats import Estimate
from solitaire_lab.web import traces
from solitaire_lab.web.assets import built
from solitaire_lab.web.catalogue import AUTO, page_speaker, unstarted
from solitaire_lab.web.traces import Facts

INDEX_CARDS = ("thumb", "partners", "thumb", "partners", "thumb")  # by variant
PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self' file:;
 style-src 'self' file: 'unsafe-inline'; img-src data:; connect-src 'self'">
<link rel="icon" href="data:,">
<title>{title}</title>
<link rel="stylesheet" href="{folder}class.css">
<script src="{folder}class.js" defer></script>
</head>
<body class="class-page sl-themed">
{unstarted}
<main data-class="{settings}"></main>
</body>
</html>
"""


def page(settings: Facts, folder: str = "") -> str:
    """A page that js/class/main.js fills. `folder` is where it finds the `assets`."""
    say = page_speaker(settings.get("language", AUTO))
    return PAGE.format(
        language=say.language,
        title=html.escape(say(f"title.{settings.get('game', 'impossible')}")),
        folder=folder,
        settings=html.escape(json.dumps(settings)),
        unstarted=unstarted(say.language),
    )


def settings(deck: Deck, seed: int, objective: int | None) -> Facts:
    """What a class plays."""
    is_named = deck.name in NAMED_DECKS and deck == Deck.named(deck.name)
    cards = deck.name if is_named else traces.cards_of(deck)
    return {"deck": cards, "deckName": deck.name, "seed": str(seed), "objective": objective}


def figures() -> dict[str, dict[int, Facts]]:
    """What is stored of Janine primes, by deck, variant and player: win rates, or mean piles."""
    found: dict[str, dict[int, Facts]] = {name: {} for name in NAMED_DECKS}
    players = stored.table("janine_players").set_index(["rules", "player"]).to_dict("index")
    files = "janine_best_play", "janine_variant_4", "janine_variant_4_poker"
    solved = [row for file in files for row in stored.table(file).to_dict("records")]
    for variant, card in enumerate(INDEX_CARDS):
        rules = Rules.variant(variant)
        for row in solved:
            if row["rules"] == rules.name and row["deck"] in found and not rules.grows:
                chance, error = row["chance"], row["error bound"]
                best = _figure("exact", chance, chance - error, chance + error)
                found[row["deck"]][variant] = {"best": best}
        full = found[POKER.name].setdefault(variant, {})
        if rules.grows:
            full["best"] = _figure("bounds", None, *stored.least_mean_piles(variant))
        for key, player in {"random": "random", "card": card}.items():
            row = players[rules.name, player]
            rate = Estimate(row["wins"], row["games"])
            mean = row["mean piles"], row["mean low"], row["mean high"]
            values = mean if rules.grows else (rate.value, rate.low, rate.high)
            full[key] = _figure("estimate", *values)
    return found


def _figure(kind: str, value: float | None, low: float, high: float) -> Facts:
    return {"kind": kind, "value": value, "low": round(low, 9), "high": round(high, 9)}


@cache
def vote() -> Facts:
    """The post's position, the cards that have gone, and each move's exact chance."""
    game = example.before_the_blunder()
    tops, chances = game.steps[-1].tops, stored.table("janine_blunder").set_index("covers").chance
    return {
        "tops": traces.cards_of(tops),
        "gone": traces.cards_of(card for step in game.steps for card in step.covered),
        "left": game.cards_left,
        "moves": [
            {"move": list(move), "chance": float(chances[covers([tops[pile] for pile in move])])}
            for move in game.moves
        ],
    }


@cache
def assets() -> dict[str, str]:
    """The script and the styles, by file name."""
    return {name: built(name) for name in ("class.js", "class.css")}
