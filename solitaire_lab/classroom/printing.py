"""The worksheets, the rules and the answer key, as pages that fit both A4 and Letter paper."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from html import escape
from importlib.resources import files

from solitaire_lab import impossible
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import SPANISH_SUITS, SUITS, Card, Deck, artwork

Games = Mapping[int, impossible.Game]

LINES = 4  # of cards on a worksheet. The key gives the piles after each, to find a slip quickly.
# A short deal that ends with a chain in which the order of mounts matters.
EXAMPLE = "Q♦ 5♦ 5♠ J♣ 7♦ 3♠ J♦"

PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{styles}</style>
</head>
<body>
<main>
<svg class="suits" aria-hidden="true">{suits}</svg>
<p class="advice">To print, press Ctrl+P (⌘P on a Mac). {advice}</p>
{body}
</main>
</body>
</html>
"""

WORKSHEET = """<section class="sheet">
<header><h1>{title}</h1><strong class="number">Deal {number}</strong></header>
<p class="name">Name <span class="blank long"></span></p>
<p><b>Predict first.</b> I expect to end with <span class="blank"></span> piles. You win with at
most {objective}. I expect <span class="blank"></span> of our class to win.</p>
<h2>Play with a pencil</h2>
<ol>
<li>Take the cards one at a time, in order. Cover the later ones with a sheet of paper.</li>
<li>Two cards <b>match</b> if they share a suit or a value. When two matching cards have exactly one
card between them, <b>cross out the left one</b>. Crossed-out cards no longer count.</li>
<li>That may make new matches. Always take the one <b>furthest left</b>, and go on to the next card
only when there is none.</li>
<li>The lines form one long row. Each card not crossed out is the top of a pile. At the end of each
line, count all the piles so far.</li>
</ol>
{lines}
<p class="result">I ended with <span class="box"></span> piles.</p>
<h2>When the class has pooled its results</h2>
<p><span class="blank"></span> of our <span class="blank"></span> games were won, which is
<span class="blank"></span> %. The 95% interval is <span class="blank"></span> % to
<span class="blank"></span> %.</p>
<p>Would another class, with other deals, get the same? What would make the interval narrower?</p>
<p><span class="blank full"></span><span class="blank full"></span></p>
<footer>{source}, game {number}</footer>
</section>"""

RULES = """<section class="sheet">
<header><h1>The Impossible Solitaire: the rules</h1></header>
<p>Deal the cards face up, one at a time. Each starts a new pile at the right end of a row.
Only the top cards count.</p>
<ol>
<li>Two cards <b>match</b> when they share a suit or a value.</li>
<li>When two piles match and exactly one pile lies between them, <b>mount</b>: put the middle pile
on top of the left one, and close the gap. On a worksheet, cross out the left card.</li>
<li>A mount can make new matches. Always take the one <b>furthest left</b>. Deal again only when
there is none.</li>
<li>When the deck is empty, count the piles. Today you <b>win with at most {objective}</b>.
The fewest possible is 2.</li>
</ol>
<h2>An example</h2>
<p>The first six cards make no match. The seventh sets off a chain.</p>
<table class="example">{example}</table>
<h2>Easy slips</h2>
<ul>
<li>Neighbours never mount, however well they match.</li>
<li>It is the middle pile that moves. The right-hand card of the match stays where it is.</li>
<li>Colour does not count. After every mount, look again from the left.</li>
</ul>
</section>"""

KEY = """<section class="sheet key">
<header><h1>{title}</h1><strong class="number">Answer key</strong></header>
<p>{source}. Won with at most {objective} piles: <b>{winners}</b>.</p>
<p>If a result differs, find the first line of the worksheet whose count differs.</p>
<table>
<thead><tr><th rowspan="2">Deal</th><th colspan="{lines}">Piles after card</th>
<th rowspan="2">Result</th><th rowspan="2">Top cards at the end</th></tr><tr>{ends}</tr></thead>
<tbody>{rows}</tbody>
</table>
</section>"""


@dataclass(frozen=True)
class About:
    """What all the pages of a kit share."""

    title: str
    deck: Deck
    seed: int
    objective: int

    @property
    def words(self) -> dict[str, object]:
        """What goes into the pages' templates, as HTML."""
        source = f"{self.deck.name.capitalize()} deck, seed {self.seed}"
        return {"title": escape(self.title), "source": source, "objective": self.objective}

    @property
    def lines(self) -> list[range]:
        """The positions in the deck of each line's cards."""
        places, width = range(len(self.deck)), -(-len(self.deck) // LINES)
        return [places[start : start + width] for start in places[::width]]


def worksheets(games: Games, about: About) -> str:
    """A page for each deal. It depends on the order of the cards alone, never on the play."""
    sheets = [
        WORKSHEET.format(number=number, lines=_lines(game.deck, about), **about.words)
        for number, game in games.items()
    ]
    return _page(f"{about.title}: worksheets", "Print on one side only.", "\n".join(sheets))


def rules(about: About) -> str:
    """One page, with an example that the engine plays."""
    example = Deck.parse(EXAMPLE, "english", partial=True)
    if about.deck.suits[0] in SPANISH_SUITS:
        spanish = dict(zip(SUITS, SPANISH_SUITS, strict=True))
        example = Deck(Card(card.value, spanish[card.suit]) for card in example)
    steps, rows = impossible.play(example).steps[len(example) - 1 :], []
    for now, coming in zip(steps, [*steps[1:], None], strict=True):
        marked, news = [], "No match is left. Deal the next card."
        if coming and coming.matched:
            marked = [coming.position, coming.position + 2]
            left, right, middle = (_chip(card) for card in (*coming.matched, coming.card))
            news = f"{left} and {right} share a {coming.by}. Put {middle} on {left}."
            if sum(map(bool, map(impossible.match, now.tops, now.tops[2:]))) > 1:
                news += " Another match, further right, must wait."
        rows.append(f"<tr><td>{_cards(now.tops, marked)}</td><td>{news}</td></tr>")
    return _page(f"{about.title}: rules", "", RULES.format(example="".join(rows), **about.words))


def answer_key(games: Games, about: About) -> str:
    """Each deal's result, and its piles after each line of the worksheet."""
    rows, ends = [], [line.stop for line in about.lines]
    for number, game in games.items():
        piles = {len(game.deck) - step.cards_left: len(step.piles) for step in game.steps}
        result = f"{len(game.piles)} (won)" if game.won(about.objective) else str(len(game.piles))
        rows.append(
            f"<tr><th>{number}</th>{''.join(f'<td>{piles[end]}</td>' for end in ends)}"
            f'<th>{result}</th><td class="tops">{" ".join(map(_chip, game.tops))}</td></tr>'
        )
    won = [str(number) for number, game in games.items() if game.won(about.objective)]
    which = f" ({'deals' if len(won) > 1 else 'deal'} {', '.join(won)})" if won else ""
    body = KEY.format(
        winners=f"{len(won)} of {counted(len(games), 'game')}{which}",
        lines=len(ends),
        ends="".join(f"<th>{end}</th>" for end in ends),
        rows="\n".join(rows),
        **about.words,
    )
    return _page(f"{about.title}: answer key", "This page is for the teacher only.", body)


def _lines(deck: Deck, about: About) -> str:
    lines = []
    for line in about.lines:
        places = "".join(f"<div><small>{i + 1}</small>{_card(deck[i])}</div>" for i in line)
        tally = '<div class="tally"><small>piles</small><span class="box"></span></div>'
        lines.append(f'<div class="line">{places}{tally}</div>')
    return "\n".join(lines)


def _card(card: Card, kind: str = "card") -> str:
    return (
        f'<span class="{kind}" role="img" aria-label="{card.name}" '
        f'style="color:{artwork.ink(card.suit)}">'
        f'{artwork.index(card)}<svg><use href="#{card.suit}"/></svg></span>'
    )


def _chip(card: Card) -> str:
    return _card(card, "chip")


def _cards(cards: Iterable[Card], marked: Collection[int]) -> str:
    return "".join(
        _card(card, "card marked" if i in marked else "card") for i, card in enumerate(cards)
    )


def _page(title: str, advice: str, body: str) -> str:
    suits = "".join(
        f'<symbol id="{suit}" viewBox="-52 -52 104 104">'
        + "".join(f'<path d="{outline}" fill="{colour}"/>' for outline, colour in drawing)
        + "</symbol>"
        for suit, drawing in artwork.SUITS.items()
    )
    styles = (files("solitaire_lab.classroom") / "print.css").read_text(encoding="utf-8")
    return PAGE.format(title=escape(title), styles=styles, suits=suits, advice=advice, body=body)
