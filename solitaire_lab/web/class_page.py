"""The projector's page and the pupils', for `solitaire-lab class` and for the site alike."""

import html
import json
from functools import cache

from solitaire_lab.cards import NAMED_DECKS, Deck
from solitaire_lab.web import traces
from solitaire_lab.web.assets import built
from solitaire_lab.web.catalogue import AUTO, page_speaker
from solitaire_lab.web.traces import Facts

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
<main data-class="{settings}"><noscript>{noscript}</noscript></main>
</body>
</html>
"""


def page(settings: Facts, folder: str = "") -> str:
    """A page that js/class/main.js fills. `folder` is where it finds the `assets`."""
    say = page_speaker(settings.get("language", AUTO))
    return PAGE.format(
        language=say.language,
        title=html.escape(say("title.impossible")),
        folder=folder,
        settings=html.escape(json.dumps(settings)),
        noscript=html.escape(say("page.noScript")),
    )


def settings(deck: Deck, seed: int, objective: int) -> Facts:
    """What a class plays."""
    is_named = deck.name in NAMED_DECKS and deck == Deck.named(deck.name)
    cards = deck.name if is_named else traces.cards_of(deck)
    return {"deck": cards, "deckName": deck.name, "seed": str(seed), "objective": objective}


@cache
def assets() -> dict[str, str]:
    """The script and the styles, by file name."""
    return {name: built(name) for name in ("class.js", "class.css")}
