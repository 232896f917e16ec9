"""The worksheets, the rules and the answer key, as pages that fit both A4 and Letter paper.

Their text and layout are in kit.html.j2, which the site's kit maker fills too.
"""

from collections.abc import Mapping
from html import escape
from pathlib import Path

import jinja2

from solitaire_lab import impossible
from solitaire_lab.cards import NAMED_DECKS, SPANISH_SUITS, SUITS, Card, Deck, artwork
from solitaire_lab.cards.deck import in_usual_order
from solitaire_lab.web import assets, traces
from solitaire_lab.web.catalogue import Speaker
from solitaire_lab.web.traces import Facts

PAGES = ("worksheets", "rules", "answer_key")
LINES = 4  # of cards on a worksheet. The key gives the piles after each, to find a slip quickly.
# A short deal that ends with a chain in which the order of mounts matters.
EXAMPLE = "Q♦ 5♦ 5♠ J♣ 7♦ 3♠ J♦"


def stationery() -> Facts:
    """What every kit is made from, here and in a browser."""
    return {
        "template": Path(__file__).with_name("kit.html.j2").read_text(encoding="utf-8"),
        "styles": assets.built("print.css"),
        "pages": PAGES,
        "lines": LINES,
        "examples": {suits[0]: _example(suits) for suits in (SUITS, SPANISH_SUITS)},
    }


def pages(
    games: Mapping[int, impossible.Game],
    deck: Deck,
    seed: int,
    objective: int,
    title: str,
    say: Speaker,
) -> dict[str, str]:
    """The three pages, by file name."""
    blank = stationery()
    places, width = range(len(deck)), -(-len(deck) // LINES)
    facts = {
        "say": say,
        "named": say.card,
        "language": say.language,
        "styles": blank["styles"],
        "suits": artwork.SUITS,
        "example": _example(SPANISH_SUITS if deck.suits[0] in SPANISH_SUITS else SUITS),
        "title": escape(title),
        "deck": _deck_text(deck, say),
        "seed": str(seed),
        "objective": objective,
        "lines": [places[start : start + width] for start in places[::width]],
        "games": [_played(number, game) for number, game in games.items()],
        "winners": [number for number, game in games.items() if game.won(objective)],
    }
    template = jinja2.Template(
        blank["template"], trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    return {f"{page}.html": template.render(facts, page=page) + "\n" for page in PAGES}


def _deck_text(deck: Deck, say: Speaker) -> str:
    text = say("deck.sized", count=len(deck))
    if deck.name in NAMED_DECKS:
        text = say("deck.named", name=say(f"deck.{deck.name}"))
    return text if in_usual_order(deck) else say("deck.reordered", deck=text)


def _played(number: int, game: impossible.Game) -> Facts:
    """`piles` has the count after each card, once its mounts are made."""
    piles = {step.cards_left: len(step.piles) for step in game.steps}
    cards, tops = traces.cards_of(game.deck), traces.cards_of(game.tops)
    return {"number": number, "cards": cards, "tops": tops, "piles": list(piles.values())}


def _example(suits: tuple[str, ...]) -> list[Facts]:
    """The row of tops at each step of the chain, as the engine plays it."""
    cards = Deck.parse(EXAMPLE, "english", partial=True)
    deck = Deck(Card(card.value, suits[SUITS.index(card.suit)]) for card in cards)
    steps = impossible.play(deck).steps[len(deck) - 1 :]
    return [
        {
            "tops": traces.cards_of(now.tops),
            "pair": coming.pair if coming else (),
            "by": coming and coming.by,
            "another": sum(map(bool, map(impossible.match, now.tops, now.tops[2:]))) > 1,
        }
        for now, coming in zip(steps, [*steps[1:], None], strict=True)
    ]
