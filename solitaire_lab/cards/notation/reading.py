"""One reading of a text: its cards in one notation, with titles and numbering set aside."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from solitaire_lab.cards.card import USUAL_CARDS, Card
from solitaire_lab.cards.notation import words as lexer
from solitaire_lab.cards.notation.layouts import Line
from solitaire_lab.cards.notation.vocabulary import (
    JOKERS,
    NOTATIONS,
    RANK_WORDS,
    SUIT_WORDS,
    Notation,
    fold,
)
from solitaire_lab.cards.notation.words import Item, Word

Row = tuple[Line, list[Item]]
_LONG_WORD = re.compile(r"[^\W\d]{3,}")
# A comment mark, and not the "#" of "#1: QS".
_MARK = re.compile(r"(?<!\S)(?:#|//)(?=\s*+[^\s\d]|\s*+\d++(?:[^\s\d.):]| of | de ))")
WHOLE_SIZES = {len(cards) for cards in USUAL_CARDS.values()}


@dataclass
class Reading:
    notation: Notation
    source: str  # the encoding and the columns, where there was a choice
    places: list[tuple[Line, Item]] = field(default_factory=list)  # one for each position
    faults: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # only a whole deck dispels these

    @property
    def cards(self) -> list[Card]:
        return [item.card for _, item in self.places if item.card]


def read(
    lines: list[tuple[Line, list[Word]]], notation: Notation, suit_first: bool, source: str
) -> Reading:
    lines = [(line, _without_caption(line, words, notation)) for line, words in lines]
    rows = [
        (line, list(lexer.items(line.text, words, notation, suit_first))) for line, words in lines
    ]
    body = [i for i, row in enumerate(rows) if row[0].entry or not _is_prose(*row, notation)]
    start, stop = (body[0], body[-1] + 1) if body else (0, len(rows))
    hints = [i for i in range(start) if i < start - 10 or _hints(lines[i][1])]
    doubtful = [*hints, *range(stop, len(rows))]
    reading = _placed(rows[start:stop], Reading(notation, source))
    if doubtful and len(reading.places) not in WHOLE_SIZES:
        # Cards are lacking, so a short line at either end is more likely one of them, mistyped.
        start -= start - 1 in doubtful and len(rows[start - 1][1]) <= 2
        stop += stop in doubtful and len(rows[stop][1]) <= 2
        reading = _placed(rows[start:stop], Reading(notation, source))
    reading.doubts += [
        f"line {rows[i][0].number}, {quoted(rows[i][0].text.strip())}, is neither cards nor a title"
        for i in doubtful
        if not start <= i < stop
    ]
    reading.doubts += _commented(rows[start:stop], len(reading.places))
    return reading


def _commented(rows: list[Row], cards: int) -> list[str]:
    """Doubts about a "#" before some cards only: it is no separator, and may mean "left out"."""
    marked = [line for line, _ in rows if _MARK.search(line.text) and not line.entry]
    leading = sum(bool(_MARK.match(line.text.lstrip())) for line in marked)
    inner = sum(len(_MARK.findall(line.text)) for line in marked) - leading
    if leading in (0, len(rows)) and (inner == 0 or inner >= cards - len(rows)):
        return []
    return [
        f"line {line.number}, {quoted(line.text.strip())}, may comment cards out: "
        "remove the cards or the mark"
        for line in marked
    ]


def _placed(rows: list[Row], reading: Reading) -> Reading:
    numbering = _numbering(rows, reading)
    reading.places = [
        (line, item)
        for i, (line, items) in enumerate(rows)
        for j, item in enumerate(items)
        if (i, j) not in numbering
    ]
    return reading


def quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:39] + "…")


def _is_prose(line: Line, items: list[Item], notation: Notation) -> bool:
    """Whether a line could be a title: a date, or at least as many other words as cards."""
    cards = sum(item.card is not None for item in items)
    others = [fold(item.text[:40]) for item in items if not item.card and item.number is None]
    if len(others) < cards or JOKERS.intersection(others):
        return False
    if not cards and (len(items) > 1 or not others):
        return True
    return any(
        word not in notation.ranks and word not in notation.suits
        for word in _LONG_WORD.findall(" ".join(others) if cards else fold(line.text[:200]))
    )


@lru_cache(64)
def _hints_at_card(*words: str) -> bool:
    """Whether a title could be a mistyped card in any notation, as "Fiev of Diamonds" is."""
    for notation in NOTATIONS.values():
        first = notation.rank(words[0])
        if len(words) <= 3 and first and (isinstance(first, str) or first <= 13):
            return True
        if len(words) == 2 and words[1] in notation.suits:
            return True
        if len(words) == 1 == len(words[0]) - 1 and (
            notation.rank(words[0][0]) or words[0][1] in notation.suits
        ):
            return True
    return len(words) > 20 or any(
        (word in RANK_WORDS and len(words) <= 3)
        or not (word.isalpha() or word.isdecimal())
        or any(name in word for name in SUIT_WORDS if len(name) > 4)
        or get_close_matches(word[:20], SUIT_WORDS, 1, 0.8)
        or any(one.joined(word, False) or one.joined(word, True) for one in NOTATIONS.values())
        for word in words
    )


def _hints(words: list[Word]) -> bool:
    return _hints_at_card(*(word.folded for word in words))


def _without_caption(line: Line, words: list[Word], notation: Notation) -> list[Word]:
    """The words after "My deck:", "Row 1:" or "order =", if the line starts so."""
    mark = re.search("[:=]", line.text[:100])
    caption = [word for word in words if mark and word.end <= mark.start()]
    rest = words[len(caption) :]
    if not mark or not caption or line.entry:
        return words
    if not (rest and _hints(rest[:3])) and not any(
        item.card
        for suit_first in (False, True)
        for item in lexer.items(line.text, rest[:4], notation, suit_first)
    ):
        return words
    if all(word.folded.isdecimal() for word in caption):  # numbering, or the size in a repr
        return rest if line.text.startswith("<Deck of") else words
    named = _LONG_WORD.search(line.text, 0, mark.start())
    return rest if named and not _hints(caption) else words


def _numbering(rows: list[Row], reading: Reading) -> set[tuple[int, int]]:
    """Where the numbers are that count cards or lines. A stray one is a card without its suit."""
    leading, before, after = [], [], []
    cards = 0
    for i, (_, items) in enumerate(rows):
        bare = [item.number is not None for item in items]
        cards += bare.count(False)
        for j in (j for j, is_bare in enumerate(bare) if is_bare and len(items) > 1):
            if j == 0:
                leading.append((i, j))
            if j == 0 or bare[j + 1 : j + 2] == [False]:
                before.append((i, j))
            if j > 0 and not bare[j - 1]:
                after.append((i, j))
    schemes = [(before, cards), (after, cards), (leading, len(rows))]
    for places, expected in sorted(schemes, key=lambda scheme: -len(scheme[0])):
        numbers = [rows[i][1][j].number or 0 for i, j in places]
        if 4 * len(places) <= 3 * expected or not numbers or (len(places) < 3 and numbers[0] > 1):
            continue
        if places is after and min(numbers) > 1:
            continue
        if len(places) < expected or (len(places) == 1 and cards > 1):
            reading.doubts.append("only some of the cards are numbered")
        for earlier, later in pairwise(numbers):
            if later < earlier and (later != numbers[0] or later > 1):
                reading.faults.append(
                    f"the numbering goes back from {earlier} to {later}, so the order is unclear: "
                    "sort the cards by their numbers, or remove the numbers"
                )
                break
        return set(places)
    return set()
