"""Still pictures of a card table. Each draws on `ax=` or a new figure, and returns the Axes."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from solitaire_lab import impossible, janine
from solitaire_lab._common import checks
from solitaire_lab.cards import Card, artwork
from solitaire_lab.janine.rules import sum_text
from solitaire_lab.plots.style import describe
from solitaire_lab.web.catalogue import ENGLISH, Speaker

__all__ = ["draw", "draw_cards"]

FELT, RIM, PAPER, EDGE, GLOW = "#17603f", "#0e4129", "#fffdf7", "#8d9490", "#ffc53d"
WIDTH, HEIGHT = 100, 140  # of a card; y points down, as in the artwork
ACROSS, DOWN, MARGIN = 124, 200, 30  # from card to card, from row to row, round the felt
ROW = 13  # cards
UNDER = 26  # the room for the depths, under the last row
INCHES = 0.0054  # for one unit
USUAL_RULES = (impossible.Rules(), janine.Rules())  # which a picture need not name


def draw(
    game: impossible.Game | janine.Game,
    step: int | None = None,
    ax: Axes | None = None,
    language: str = ENGLISH,
) -> Axes:
    """The table at one step of a game.

    The match or the move that comes next is highlighted, and each pile's depth is under it.

    Parameters
    ----------
    game : impossible.Game or janine.Game
        A game under any rules.
    step : int, optional
        The picture shows the table after `game.steps[step]`. By default, the last step.
    language : str
        Of the caption and the cards' letters. Only English names any unusual rules.

    Examples
    --------
    >>> from solitaire_lab import pictures
    >>> game = impossible.play(Deck.parse("3S 8C JS", partial=True))
    >>> print(pictures.draw(game, step=2).get_title("left"))
    3 piles, 0 cards left
    3♠ and J♠ match by suit: mount 8♣
    """
    if not isinstance(game, impossible.Game | janine.Game):
        raise TypeError(f"game must be an impossible.Game or a janine.Game, not {game!r:.80}")
    count = len(game.steps)
    if not count:
        raise ValueError("a game of no cards has no step to draw")
    step = checks.whole("step", -1 if step is None else step, -count, count - 1) % count
    say, now = Speaker(language), game.steps[step]
    if isinstance(game, impossible.Game):
        highlight, news = _impossible_news(say, game, step)
    else:
        highlight, news = _janine_news(say, game, step)
    rules = "" if game.rules in USUAL_RULES or language != ENGLISH else f"Rules: {game.rules.name}"
    piles = say("picture.piles", count=len(now.piles))
    state = say("picture.state", piles=piles, count=now.cards_left)
    caption = "\n".join(line for line in (rules, state, news) if line)
    ax = _table(say, now.tops, [len(pile) for pile in now.piles], highlight, caption, ax)
    words = say("picture.table", caption=caption.replace("\n", ". "), tops=_listed(say, *now.tops))
    return describe(ax, words)


def draw_cards(
    cards: Iterable[Card],
    highlight: Iterable[int] = (),
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A row of cards, 13 to a line.

    `highlight` holds the positions to pick out, counted from 0.
    """
    row = [checks.instance("each card", card, Card, "Card(12, 'Spades')") for card in cards]
    if not row:
        raise ValueError("cards must hold at least one card")
    places = [checks.whole("a position to highlight", i, 0, len(row) - 1) for i in highlight]
    say = Speaker()
    words = f"{say('count.cards', count=len(row))}: {_listed(say, *row)}."
    if places:
        words += f" Highlighted: {_listed(say, *(row[place] for place in places))}."
    ax = _table(say, row, None, places, title, ax)
    return describe(ax, f"{title}. {words}" if title else words)


def _listed(say: Speaker, *cards: Card) -> str:
    return " ".join(str(card).replace(artwork.index(card), say.index(card), 1) for card in cards)


def _impossible_news(say: Speaker, game: impossible.Game, step: int) -> tuple[Sequence[int], str]:
    if step + 1 == len(game.steps):
        return (), ""
    tops, coming = game.steps[step].tops, game.steps[step + 1]
    if not coming.pair:  # a line of foresight may decline a match
        return (), say("picture.declined" if game.rules.next_match(tops) else "picture.noMatch")
    first, last = coming.pair
    cards = {"left": _listed(say, tops[first]), "right": _listed(say, tops[last])}
    trait = say(f"match.{coming.by}") if coming.by else ""
    reason = say("picture.matchBy" if trait else "reason.own", trait=trait, **cards)
    buried = say("picture.piles", count=last - first - 1)
    moved = buried if coming.action == "discard" else _listed(say, coming.card)
    action = say(f"action.{coming.action}")
    return coming.pair, say("picture.match", reason=reason, action=action, moved=moved)


def _janine_news(say: Speaker, game: janine.Game, step: int) -> tuple[Sequence[int], str]:
    if step + 1 == len(game.steps):
        if game.moves or game.rules.grows:
            return (), ""
        return (), say("picture.lost" if game.cards_left else "verdict.won")
    coming = game.steps[step + 1]
    if coming.action == "open":
        return (), say("picture.open")
    letters = {card.value: say.index(card) for card in coming.covered}
    move = sum_text([card.value for card in coming.covered], letters.__getitem__, game.rules)
    return coming.move, say("picture.cover", move=move)


def _table(
    say: Speaker,
    cards: Sequence[Card],
    depths: Sequence[int] | None,
    highlight: Sequence[int],
    title: str | None,
    ax: Axes | None,
) -> Axes:
    down = DOWN if depths else HEIGHT + ACROSS - WIDTH
    columns = max(min(len(cards), ROW), 4 if depths else 1)
    width = (columns - 1) * ACROSS + WIDTH + 2 * MARGIN
    height = (math.ceil(len(cards) / ROW) - 1) * down + HEIGHT + 2 * MARGIN
    height += UNDER if depths else 0
    if ax is None:
        above = 0.1 + 0.22 * len(title.splitlines()) if title else 0
        figure = plt.figure(figsize=(width * INCHES, height * INCHES + above))
        ax = figure.add_axes((0, 0, 1, height * INCHES / figure.get_figheight()))
    ax.set(xlim=(0, width), ylim=(height, 0), aspect="equal", anchor="W")
    ax.set_axis_off()
    if title:
        ax.set_title(title, loc="left", fontsize=10.5, parse_math=False)
    _box(ax, 3, 3, width - 6, height - 6, 22, facecolor=FELT, edgecolor=RIM, linewidth=1.5)
    for place, card in enumerate(cards):
        x, y = MARGIN + place % ROW * ACROSS, MARGIN + place // ROW * down
        if place in highlight:
            _box(ax, x - 9, y - 9, WIDTH + 18, HEIGHT + 18, 17, facecolor=GLOW, linewidth=0)
        if depths:
            _write(ax, str(depths[place]), x + WIDTH / 2, y + HEIGHT + 37, 24, "#d9eee2")
        _pile(ax, card, say.index(card), depths[place] if depths else 1, x, y)
    return ax


def _pile(ax: Axes, top: Card, index: str, depth: int, x: float, y: float) -> None:
    for under in reversed(range(min(depth, 3))):
        shift = 3 * under
        _box(ax, x + shift, y + shift, WIDTH, HEIGHT, 10, facecolor=PAPER, edgecolor=EDGE, lw=0.5)
    _write(ax, index, x + WIDTH / 2, y + 50, 50, artwork.ink(top.suit))
    place = Affine2D().scale(0.64).translate(x + WIDTH / 2, y + 96)
    for outline, colour in artwork.SUITS[top.suit]:
        ax.add_artist(PathPatch(place.transform_path(_path(outline)), color=colour, linewidth=0))


def _box(
    ax: Axes, x: float, y: float, width: float, height: float, corner: float, **style: Any
) -> None:
    ax.add_artist(
        FancyBboxPatch((x, y), width, height, f"round,pad=0,rounding_size={corner}", **style)
    )


def _write(ax: Axes, text: str, middle: float, baseline: float, size: float, colour: str) -> None:
    """Text as a shape, so that it shrinks with the cards in a small Axes."""
    letters = TextPath((0, 0), text, size, FontProperties(family="DejaVu Sans", weight="bold"))
    edges = letters.get_extents()
    place = Affine2D().scale(1, -1).translate(middle - (edges.x0 + edges.x1) / 2, baseline)
    ax.add_artist(PathPatch(place.transform_path(letters), color=colour, linewidth=0))


@cache
def _path(outline: str) -> Path:
    kinds = {"M": Path.MOVETO, "L": Path.LINETO, "C": Path.CURVE4, "Z": Path.CLOSEPOLY}
    points, codes = [], []
    for command, numbers in re.findall(r"([MLCZ])([^MLCZ]*)", outline):
        for pair in numbers.split() or ["0,0"]:
            points.append([float(number) for number in pair.split(",")])
            codes.append(kinds[command])
    return Path(points, codes)
