"""Cutting lines into words, and words into cards."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solitaire_lab.cards.card import Card, DeckError
from solitaire_lab.cards.notation import vocabulary
from solitaire_lab.cards.notation.layouts import Line
from solitaire_lab.cards.notation.vocabulary import FILLERS, Notation, fold

MOST_WORDS = 2000
LONGEST_WORD = 1000  # a whole deck may be typed without a space

ELLIPSIS = re.compile(r"\. ?\.|[…⋯⋮]")

_SEPARATORS = r"""\s\0\x1a,;:.|/\\_*+=&#!~`'"()\[\]{}<>\-‐-―−‘-‟«»‹›•·…→°№、，；"""
_GLYPHS = "\U0001f0a0-\U0001f0ff"
_WORD = re.compile(rf"[{_GLYPHS}]|[0-9]++\.0++(?!\w)|[^{_SEPARATORS}{_GLYPHS}]+")
_NUMBER = re.compile(r"([0-9]+)(?:st|nd|rd|th|\.0+)")
_ELIDED = re.compile(r"d['’][eé]p", re.IGNORECASE)  # the "de" of "roi d'épées" is no diamond
_COMMENT = re.compile(r"(?<!\S)(?:#|//)\s(?!\d)(?=.{0,40}?[^\W\d]{3}).*")
_RANGE = re.compile(r"^(\s*+\d++)\s*+[-–]\s*+\d++\s*+:")  # "1-13:" before a row of cards


class Word(NamedTuple):
    folded: str
    start: int
    end: int


class Item(NamedTuple):
    """A card, or something that stands where one could."""

    text: str
    card: Card | None = None
    number: int | None = None  # a bare number, which may be numbering
    turned: bool = False  # one word, with its suit first
    after: str = ""  # what parts it from the next word of the line


def split(lines: list[Line]) -> list[tuple[Line, list[Word]]]:
    """Each line that has words, without its comment."""
    result, count = [], 0
    for line in lines:
        text = _RANGE.sub(r"\1:", line.text if line.entry else _COMMENT.sub("", line.text))
        words = []
        for found in _WORD.finditer(text):
            count += 1
            if count > MOST_WORDS:
                raise DeckError(f"the text has over {MOST_WORDS:,} words, far too many for a deck")
            word = fold(found[0]) if len(found[0]) <= LONGEST_WORD else "?"
            if word and word not in FILLERS and not _ELIDED.match(text, found.start()):
                plain = _NUMBER.fullmatch(word)
                words.append(Word(plain[1] if plain else word, *found.span()))
        if words:
            result.append((line._replace(text=text), words))
        elif result and ELLIPSIS.search(text):  # it stands for cards, so it must not be lost
            above, its_words = result.pop()
            result.append((above._replace(text=f"{above.text} …"), its_words))
    return result


def items(text: str, words: list[Word], notation: Notation, suit_first: bool) -> Iterator[Item]:
    """What the words of one line say. `suit_first` settles "D 5 S 2", and "тК" against "Тк"."""
    at = 0
    while at < len(words):
        word = words[at]
        written = text[word.start : word.end]
        pair = _pair(text, words[at : at + 2], notation, suit_first)
        cards = [] if pair and pair.card else _joined(written, word.folded, notation, suit_first)
        if pair and not cards:
            found, at = [pair], at + 2
        else:
            found, at = cards or [Item(written, number=vocabulary.number(word.folded))], at + 1
        yield from found[:-1]
        end = words[at].start if at < len(words) else len(text)
        yield found[-1]._replace(after=text[words[at - 1].end : end])


def _joined(written: str, word: str, notation: Notation, suit_first: bool) -> list[Item]:
    if len(word) == 1:
        glyph = vocabulary.glyph(word)
        return [Item(written, glyph)] if glyph else []
    for turned in (suit_first, not suit_first):
        cards = notation.joined(word, turned)
        # "AsKd" is two cards, but "Casa" and "acts" are words.
        if len(cards) == 1 or (cards and not (word.isalpha() and written[1:].islower())):
            return [Item(written, card, turned=turned) for card in cards]
    return []


def _pair(text: str, words: list[Word], notation: Notation, suit_first: bool) -> Item | None:
    """Two words as one card, or as one failed attempt at a card, such as "14 of Hearts"."""
    if len(words) < 2:
        return None
    a, b = words
    written = text[a.start : b.end]
    before, after = text[max(a.start - 3, 0) : a.start].strip(), text[b.end : b.end + 3].strip()
    alone = before[-1:] in ",;" and after[:1] in ",;" and not re.search("[,;]", written)
    for turned in (suit_first, not suit_first) if alone else (suit_first,):
        rank, suit = (b, a) if turned else (a, b)
        value = notation.rank(rank.folded)
        if value is not None and suit.folded in notation.suits:
            return Item(written, vocabulary.card(value, notation.suits[suit.folded]))

    def unknown(word: Word) -> bool:
        known = notation.rank(word.folded) is not None or word.folded in notation.suits
        return not known and not _joined(word.folded, word.folded, notation, suit_first)

    rank, suit = (b, a) if suit_first else (a, b)
    bad_rank = unknown(rank) and suit.folded in notation.suits
    bad_suit = notation.rank(rank.folded) and unknown(suit) and not re.search(r"\d", suit.folded)
    numbered = re.search(r"[.):]", text[a.end : b.start])
    return Item(written) if (bad_rank or bad_suit) and not numbered else None
