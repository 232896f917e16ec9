"""The sentences of every screen, from messages/. js/common/speaker.js says them in a browser."""

import html
import json
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale, numbers

from solitaire_lab._common import checks
from solitaire_lab.cards import SPANISH_SUITS, SUITS, Card

MESSAGES = Path(__file__).parent / "messages"
ENGLISH = "en"
AUTO = "auto"  # for a page: the language of the reader's browser
# By suit, the values that have a word. The catalogue has each under "rank." and "letter.".
RANKS = {suit: {1: "ace", 11: "jack", 12: "queen", 13: "king"} for suit in SUITS}
RANKS |= {suit: {1: "as", 10: "sota", 11: "caballo", 12: "rey"} for suit in SPANISH_SUITS}
UNSTARTED = """<aside class="sl-unstarted"><style>@keyframes sl-late { from { opacity: 0 } }
.sl-unstarted { padding: 0 1em; font-family: sans-serif; animation: sl-late 2s step-end }</style>"""

Catalogue = dict[str, str | dict[str, str]]  # a message, or its plural forms


@cache
def catalogues() -> dict[str, Catalogue]:
    """Each language's messages, from a file such as es.json."""
    return {path.stem: json.loads(path.read_bytes()) for path in sorted(MESSAGES.glob("*.json"))}


def page_speaker(language: str) -> "Speaker":
    """The speaker of what a page says before its script runs. `language` may be "auto"."""
    checks.one_of("language", language, (*catalogues(), AUTO))
    return Speaker(ENGLISH if language == AUTO else language)


def unstarted(language: str) -> str:
    """A page's notice, as HTML, which js/common/started.js takes away before it shows.

    With no script the reader's language is unknown, so the others follow that of the page.
    """
    languages = sorted(catalogues(), key=lambda other: other != language)
    lines = (f'<p lang="{it}">{html.escape(Speaker(it)("page.noScript"))}</p>' for it in languages)
    return UNSTARTED + "".join(lines) + "</aside>"


class Speaker:
    """Says messages in one language. What it returns is plain text, to be escaped in a page."""

    def __init__(self, language: str = ENGLISH) -> None:
        self.language = checks.one_of("language", language, tuple(catalogues()))
        self._messages = catalogues()[ENGLISH] | catalogues()[language]
        self._locale = Locale.parse(self._messages["locale"], sep="-")  # type: ignore[arg-type]

    def __call__(self, key: str, /, **facts: str | float) -> str:
        """The message with its {places} filled. The fact `count` chooses among plural forms."""
        message = self._messages[key]
        if isinstance(message, dict):
            message = message.get(self._locale.plural_form(float(facts["count"])), message["other"])
        texts = {name: x if isinstance(x, str) else self.number(x) for name, x in facts.items()}
        return message.format_map(texts)

    def number(self, number: float) -> str:
        """With the language's separators."""
        return numbers.format_decimal(number, locale=self._locale, decimal_quantization=False)

    def index(self, card: Card) -> str:
        """What is printed in a card's corner. Spanish courts show their numbers."""
        return str(self._messages.get(f"letter.{RANKS[card.suit].get(card.value)}", card.value))

    def card(self, card: dict[str, Any]) -> dict[str, Any]:
        """A card's facts, with its name and the `index` in its corner."""
        value, rank = card["value"], RANKS[card["suit"]].get(card["value"])
        name = self(f"card.{card['suit']}", rank=self(f"rank.{rank}") if rank else value)
        return card | {"index": self.index(Card(value, card["suit"])), "name": name}
