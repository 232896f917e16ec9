"""What values and suits are called. Words and symbols hold everywhere; letters, in one notation."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from solitaire_lab.cards.card import SPANISH_SUITS, SUITS, Card

Rank = int | str  # a number, or a face, whose value depends on the suit

_FACES = {"jack": 11, "queen": 12, "king": 13}
_SPANISH_FACES = {"jack": 10, "knight": 11, "king": 12}
_SAME = str.maketrans(
    {"♤": "♠", "♧": "♣", "♢": "♦", "◆": "♦", "◊": "♦", "♡": "♥", "❤": "♥", "œ": "oe"}
)


def fold(word: str) -> str:
    """`word` without case, accents, emoji selectors or invisible marks."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word).casefold().translate(_SAME)
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Me", "Cf"))


def _names(words: str) -> list[str]:
    return [fold(word) for word in words.split()]


_RANK_NAMES: dict[Rank, str] = {
    1: "ace one as un uno туз",
    2: "two deuce deux dos двойка два",
    3: "three trois tres тройка три",
    4: "four quatre cuatro четвёрка четыре",
    5: "five cinq cinco пятёрка пять",
    6: "six seis шестёрка шесть",
    7: "seven sept siete семёрка семь",
    8: "eight huit ocho восьмёрка восемь",
    9: "nine neuf nueve девятка девять",
    10: "ten dix diez десятка десять",
    11: "eleven once",
    12: "twelve doce",
    13: "thirteen",
    "jack": "jack knave valet sota jota валет",
    "knight": "knight cavalier caballo",
    "queen": "queen dame reina dama дама",
    "king": "king roi rey король",
}
_SUIT_NAMES = {
    "Spades": "♠ spades spade pique piques picas pica пик пики пика пикей "
    "пиковый пиковая вини виней",
    "Clubs": "♣ clubs club trèfle trèfles tréboles trébol треф трефы трефа трефей "
    "трефовый трефовая крести крестей крестовый крестовая",
    "Diamonds": "♦ diamonds diamond carreau carreaux diamantes diamante бубен бубны бубна буби "
    "бубей бубён бубновый бубновая",
    "Hearts": "♥ hearts heart cœur cœurs corazones corazón червей черви червы черва черв "
    "червовый червовая червонный червонная",
    "oros": "oros oro coins deniers denier",
    "copas": "copas copa cups coupes coupe",
    "espadas": "espadas espada swords épées épée",
    "bastos": "bastos basto bâtons bâton",
}
RANK_WORDS = {word: rank for rank, words in _RANK_NAMES.items() for word in _names(words)}
SUIT_WORDS = {word: suit for suit, words in _SUIT_NAMES.items() for word in _names(words)}
JOKERS = frozenset(_names("joker jokers comodín джокер"))

_HEADING_NAMES = {
    "value": "value values rank ranks face valeur rang hauteur valor достоинство значение ранг",
    "suit": "suit suits suite couleur enseigne palo масть",
    "card": "card cards carte cartes carta cartas naipe naipes карта карты code name deck",
    "number": "number numéro номер",
    "position": "position pos order no nr n ordre posición orden позиция порядок",
}
HEADINGS = {word: role for role, words in _HEADING_NAMES.items() for word in _names(words)}
_LINKS = _names("of in the de du dans en le la el в")
FILLERS = frozenset([*_names("of de the le la l el and et y и"), *HEADINGS]) - {"n"}


@lru_cache(256)
def role(heading: str) -> str | None:
    """What a column or a key holds: "Card value" is a value, and "Position in deck" a position."""
    if heading.strip() == "#":
        return "position"
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*\)", " ", heading[:60])
    words = re.findall(r"\w+", fold(spaced).replace("_", " "))
    roles = {HEADINGS.get(word) for word in words if word not in _LINKS}
    if len(roles) > 1:
        roles.discard("card")
    return roles.pop() if len(roles) == 1 else None


def card(rank: Rank, suit: str) -> Card | None:
    """The card, if there is one: hearts have no knight, and oros have no queen."""
    faces = _SPANISH_FACES if suit in SPANISH_SUITS else _FACES
    value = faces.get(rank, 0) if isinstance(rank, str) else rank
    return Card(value, suit) if 1 <= value <= faces["king"] else None


def number(word: str) -> int | None:
    """The whole number that `word` is, if it is one."""
    return int(word) if re.fullmatch(r"[0-9]{1,9}", word) else None


def glyph(character: str) -> Card | None:
    """The card that a character of Unicode's Playing Cards block shows."""
    row, column = divmod(ord(character) - 0x1F0A0, 16)
    ranks: list[Rank] = [*range(11), "jack", "knight", "queen", "king", 0]
    suits = ("Spades", "Hearts", "Diamonds", "Clubs")
    return card(ranks[column], suits[row]) if 0 <= row < 4 else None


@dataclass(frozen=True, eq=False)
class Notation:
    """One language's letters. The first letter given for a rank or a suit is the one written."""

    name: str
    rank_letters: dict[Rank, str]
    suit_letters: dict[str, str]

    @cached_property
    def ranks(self) -> dict[str, Rank]:
        return RANK_WORDS | {x: r for r, xs in self.rank_letters.items() for x in _names(xs)}

    @cached_property
    def suits(self) -> dict[str, str]:
        return SUIT_WORDS | {x: s for s, xs in self.suit_letters.items() for x in _names(xs)}

    def rank(self, word: str) -> Rank | None:
        """The rank that a number, a letter or a word names."""
        return number(word) if word.isdecimal() else self.ranks.get(word)

    def joined(self, word: str, suit_first: bool) -> list[Card]:
        """The cards of a word such as "qs", "queenofspades" or "5♦2♠"; none if any part is not."""
        cards, at = [], 0
        while at < len(word):
            found = _card_pattern(self, suit_first).match(word, at)
            one = found and card(self.rank(found["rank"]) or 0, self.suits[found["suit"]])
            if not found or not one:
                return []
            cards.append(one)
            at = found.end()
        return cards

    def spell(self, one: Card) -> str:
        """A card in this notation's letters, or as it prints if its suit has none."""
        if one.suit not in self.suit_letters:
            return str(one)
        written = (xs for rank, xs in self.rank_letters.items() if card(rank, one.suit) == one)
        return next(written, str(one.value)).split()[0] + self.suit_letters[one.suit].split()[0]


@cache
def _card_pattern(notation: Notation, suit_first: bool) -> re.Pattern[str]:
    rank = f"(?P<rank>[0-9]+|{'|'.join(sorted(notation.ranks, key=len, reverse=True))})"
    suit = f"(?P<suit>{'|'.join(sorted(notation.suits, key=len, reverse=True))})"
    return re.compile(suit + rank if suit_first else f"{rank}(?:of|de)?{suit}")


NOTATIONS = {
    notation.name: notation
    for notation in [
        Notation(
            "english",
            {1: "A", 10: "10 T", "jack": "J", "queen": "Q", "king": "K"},
            dict(zip(SUITS, "SCDH", strict=True)),
        ),
        Notation(
            "french",
            {1: "A", "jack": "V", "queen": "D", "king": "R"},
            dict(zip(SUITS, ["P Pi", "T Tr", "K Ca", "C Co"], strict=True)),
        ),
        Notation(  # each Cyrillic letter is followed by the Latin one that looks the same
            "russian",
            {1: "Т T", 10: "10 Х X", "jack": "В B", "queen": "Д", "king": "К K"},
            dict(zip(SUITS, ["п", "к k т", "б", "ч"], strict=True)),
        ),
        Notation(
            "spanish",
            {1: "1 A", "jack": "10 S", "knight": "11 C", "king": "12 R"},
            dict(zip(SPANISH_SUITS, "OCEB", strict=True)),
        ),
    ]
}
