"""One reading of a text: its cards in one notation, with titles and numbering set aside."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from itertools import groupby, pairwise

from solitaire_lab._common.messages import shortened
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
_DASH = re.compile(r"\s*+(?:[-‐-―−~→:]|-+>|--)\s*+")
WHOLE_SIZES = {len(cards) for cards in USUAL_CARDS.values()}


@dataclass
class Reading:
    """What a text says in one notation, and what is wrong with that."""

    notation: Notation
    source: str  # the sheet and the columns, where there was a choice
    places: list[tuple[Line, Item]] = field(default_factory=list)  # one for each position
    faults: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # only a whole deck dispels these

    @property
    def cards(self) -> list[Card]:
        """Those that could be read."""
        return [item.card for _, item in self.places if item.card]


def read(
    lines: list[tuple[Line, list[Word]]], notation: Notation, suit_first: bool, source: str
) -> Reading:
    """The cards of `lines`, without the titles above them and the remarks below."""
    lines = [(line, _without_caption(line, words, notation)) for line, words in lines]
    rows = [
        (line, list(lexer.items(line.text, words, notation, suit_first))) for line, words in lines
    ]
    body = [i for i, row in enumerate(rows) if row[0].entry or not _is_prose(*row, notation)]
    start, stop = (body[0], body[-1] + 1) if body else (0, len(rows))
    hints = [i for i in range(start) if i < start - 10 or _hints(lines[i][1])]
    doubtful = [*hints, *range(stop, len(rows))]
    reading = _placed(rows[start:stop], Reading(notation, source))
    lacking = not reading.places or all(len(reading.places) % size for size in WHOLE_SIZES)
    if doubtful and lacking:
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
    reading.doubts += _ranges(rows[start:stop])
    reading.faults += _other_orders(reading)
    return reading


def _ranges(rows: list[Row]) -> Iterator[str]:
    """Doubts about "AS-5S" and "AS 2S ... KS", which stand for more cards than they name."""
    for line, items in rows:
        dashed = [False, *(bool(_DASH.fullmatch(item.after)) for item in items[:-1]), False]
        for at, item in enumerate(items):
            # A dash between just two cards is no separator, if a suit or a value runs between them.
            pair = dashed[at + 1] and not dashed[at] and not dashed[at + 2]
            ends = [one.card for one in items[at : at + 2] if pair and one.card]
            runs = len(ends) == 2 and (
                ends[0].suit == ends[1].suit or ends[0].value == ends[1].value
            )
            if runs or (item.card and lexer.ELLIPSIS.search(item.after)):
                yield f"{quoted(line.text.strip())} may be a range of cards: write out each one"
                break


def _other_orders(reading: Reading) -> Iterator[str]:
    """Faults for columns that number the cards in another order than that of the lines."""
    columns: dict[str, dict[int, Card]] = {}
    for line, item in reading.places:
        for heading, place in line.beside:
            if item.card:
                columns.setdefault(heading, {})[place] = item.card
    for heading, cards in columns.items():
        places = sorted(cards)
        numbering = places[0] <= 1 and places[-1] - places[0] + 1 == len(cards) == len(
            reading.cards
        )
        if numbering and places != list(cards) and not _is_sorted([cards[n] for n in places]):
            yield (
                f"the column {quoted(heading)} numbers the cards in another order than the lines: "
                "sort the cards by it, or remove it"
            )


def _is_sorted(cards: list[Card]) -> bool:
    """Whether they are in runs of one suit or of one value, as a column of identifiers has them."""
    for kinds in ([card.suit for card in cards], [card.value for card in cards]):
        if len(list(groupby(kinds))) == len(set(kinds)) < len(cards):
            return True
    return False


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
    """A user's text, short enough for a message."""
    return repr(shortened(text, 40))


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
