"""Choosing among the readings of a text, or saying all that is wrong with the closest."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mode
from typing import NamedTuple

from solitaire_lab._common import checks
from solitaire_lab._common.messages import Argument, Message, message_of
from solitaire_lab._common.plurals import counted
from solitaire_lab._tables import decoding
from solitaire_lab.cards.card import USUAL_CARDS, Card, DeckError
from solitaire_lab.cards.notation import words
from solitaire_lab.cards.notation.layouts import layouts
from solitaire_lab.cards.notation.reading import Reading, quoted, read
from solitaire_lab.cards.notation.vocabulary import NOTATIONS, fold

# What `writing` puts above a deck that is not a usual one, so that it reads back without options.
_DECLARED = re.compile(
    r"(?:partial deck of|deck with (?P<repeats>repeats), of) (?P<size>\d{1,4}) cards?"
    rf"(?:, (?P<notation>{'|'.join(NOTATIONS)}) notation)?"
)
_PARTIAL = Message("if the deck is meant to be incomplete, use ", Argument("partial", True))
_REPEATS = Message("if cards are meant to repeat, use ", Argument("repeats", True))
_WHICH = Message("say what the letters mean with ", Argument("notation"))


class Judged(NamedTuple):
    reading: Reading
    problems: list[str]


def parse(
    data: str | bytes,
    notation: str | None,
    first: str,
    partial: bool,
    repeats: bool,
    encoding: str | None,
) -> tuple[Card, ...]:
    """The cards that `data` lists. The arguments are those of `Deck.parse`."""
    if not isinstance(data, str | bytes):
        raise TypeError(f"text must be a str or bytes, such as 'Q♠ 10♥', not {data!r:.80}")
    checks.one_of("first", first, ("top", "bottom"), DeckError)
    if notation is not None:
        notation = checks.one_of("notation", str(notation).lower(), tuple(NOTATIONS), DeckError)
    judged = _all_judged(data, encoding, notation, partial, repeats)
    fitting = [reading for reading, problems in judged if not problems]
    if not fitting:
        closest, problems = min(judged, key=lambda one: _distance(one.reading))
        alike = {one.notation for one, _ in judged if one.cards == closest.cards}
        report = _report(closest, problems, lettered=len(alike) < len(NOTATIONS))
        unread = not closest.cards or len(closest.cards) < len(closest.places)
        is_text_file = isinstance(data, bytes) and not decoding.is_workbook(data)
        if unread and is_text_file and not (encoding or data.isascii()):
            advice = "\n- if the file's letters come out wrong, name its code page, as in "
            report = Message(report, advice, Argument("encoding", "cp866"))
        raise DeckError(report)
    # Only English letters often put the suit first: "KD" is a king, not "carreau, dame".
    usual = [
        one
        for one in fitting
        if one.notation.name == "english" or not any(item.turned for _, item in one.places)
    ]
    decks: dict[tuple[Card, ...], Reading] = {}
    for reading in usual or fitting:
        decks.setdefault(tuple(reading.cards), reading)
    if len(decks) > 1:
        raise DeckError(_ambiguity(list(decks.values())))
    (deck,) = decks
    return deck if first == "top" else deck[::-1]


def _all_judged(
    data: str | bytes, encoding: str | None, notation: str | None, partial: bool, repeats: bool
) -> list[Judged]:
    """The readings of a text, or of the one sheet that holds cards."""
    try:
        texts = decoding.texts(data, encoding)
    except ValueError as error:
        raise DeckError(message_of(error)) from None
    judged = {
        name: list(_judged(text, name if len(texts) > 1 else "", notation, partial, repeats))
        for name, text in texts.items()
    }
    cards = {name: max(len(one.reading.cards) for one in judged[name]) for name in judged}
    sheets = [name for name in cards if 2 * cards[name] > max(cards.values())]
    if len(sheets) > 1:
        listed = ", ".join(map(quoted, sheets))
        raise DeckError(f"several sheets hold cards ({listed}); save the one you mean as .csv")
    return judged[max(cards, key=lambda name: cards[name])]


def _judged(
    text: str, origin: str, notation: str | None, partial: bool, repeats: bool
) -> Iterator[Judged]:
    """Every reading of one text, with its problems."""
    declared = _DECLARED.search(text[:200])
    size = int(declared["size"]) if declared else None
    if declared:
        notation, repeats = notation or declared["notation"], repeats or bool(declared["repeats"])
    for where, layout in layouts(text).items():
        lines, source = words.split(layout), ", ".join(filter(None, [origin, where]))
        for letters in [NOTATIONS[notation]] if notation else NOTATIONS.values():
            for suit_first in (False, True):
                reading = read(lines, letters, suit_first, source)
                if not notation and "k" in letters.suits and _has_bare_king(reading):
                    doubt = "K may be a king without its suit: give each card a suit, or "
                    reading.doubts.append(Message(doubt, _WHICH))
                any_cards = partial or size == len(reading.places)
                yield Judged(reading, _problems(reading, any_cards, repeats))


def _has_bare_king(reading: Reading) -> bool:
    """Whether it is like "♠ A K 7", where nothing but the K suggests a language with a suit K."""
    text = fold("".join(item.text for _, item in reading.places))
    return "k" in text and bool(re.search("[♠♣♦♥]", text)) and not re.search(r"[^\W\dak]", text)


def whole_packs(cards: Sequence[Card]) -> int:
    """How many times over these are the cards of a usual deck. If they are not, 0."""
    copies = Counter(cards)
    usual = any(copies.keys() == set(deck) for deck in USUAL_CARDS.values())
    return len(cards) // len(copies) if usual and len(set(copies.values())) == 1 else 0


def _distance(reading: Reading) -> tuple[int, int]:
    """How far a reading is from being right."""
    distinct = len(set(reading.cards))
    return len(reading.places) - 2 * distinct + len(reading.faults), len(reading.doubts)


def _problems(reading: Reading, partial: bool, repeats: bool) -> list[str]:
    problems = []
    positions: dict[Card, list[int]] = {}
    for position, (line, item) in enumerate(reading.places, 1):
        if item.card:
            positions.setdefault(item.card, []).append(position)
        else:
            where = f" (line {line.number})" if line.number not in (None, position, 1) else ""
            problems.append(f"unreadable: {quoted(item.text)} at position {position}{where}")
    if not positions:
        return ["no cards found; write them as in 'QS 10H', 'Q♠ 10♥' or 'rey de oros'", *problems]
    packs = whole_packs(reading.cards)
    repeated = {card: places for card, places in positions.items() if len(places) > 1}
    if packs > 1 and not repeats:
        problems += [f"each card is there {packs} times", _REPEATS]
    elif repeated and not repeats:
        problems += [f"duplicate: {_at(card, repeated[card], reading)}" for card in repeated]
        problems += [_REPEATS] if partial or 2 * len(repeated) > len(positions) else []
    problems += reading.faults
    if packs or (not repeats and whole_packs(list(positions))):
        return problems
    problems += reading.doubts
    if partial:
        return problems
    problems += _gaps(positions, reading) + (_uneven(positions, reading) if repeats else [])
    if len(reading.cards) == len(reading.places) and (repeats or not repeated):
        problems.append(_PARTIAL)
    return problems


def _uneven(positions: dict[Card, list[int]], reading: Reading) -> list[str]:
    """The cards of several packs that are there more often than most, or less."""
    packs = mode(map(len, positions.values()))
    return [
        f"not {counted(packs, 'time')}, as the others are: {_at(card, places, reading)}"
        for card, places in positions.items()
        if len(places) != packs
    ]


def _at(card: Card, places: list[int], reading: Reading) -> str:
    *others, last = places
    where = f"positions {', '.join(map(str, others))} and {last}" if others else f"position {last}"
    return f"{_shown(card, reading)} at {where}"


def _gaps(positions: dict[Card, list[int]], reading: Reading) -> list[str]:
    """How the cards differ from the nearest whole deck. A tenth of them may be strangers to it."""

    def remoteness(name: str) -> tuple[int, int]:
        deck = set(USUAL_CARDS[name])
        strangers = len(positions.keys() - deck)
        return max(strangers - len(positions) // 10, 0), len(deck ^ positions.keys())

    name = min(USUAL_CARDS, key=remoteness)
    deck = USUAL_CARDS[name]
    gaps = [
        f"not in the {name} deck: {_at(card, places, reading)}"
        for card, places in positions.items()
        if card not in deck
    ]
    if missing := [_shown(card, reading) for card in deck if card not in positions]:
        gaps.append(f"missing from the {name} deck of {len(deck)}: {', '.join(missing)}")
    return gaps


def _shown(card: Card, reading: Reading) -> str:
    """A card as it prints, after its letters: "KD (K♦)"."""
    letters = reading.notation.spell(card)
    return letters if letters == str(card) else f"{letters} ({card})"


def _report(reading: Reading, problems: list[str], lettered: bool) -> str:
    if not reading.cards:
        return "\n- ".join(problems[:11])
    if len(problems) > 200:  # no list of cards has so many
        problems = [*problems[:10], f"and {len(problems) - 10:,} more"]
    how = [f"read in {reading.notation.name} notation" if lettered else "", reading.source]
    aside = f" ({'; '.join(filter(None, how))})" if any(how) else ""
    bullets = (Message("\n- ", problem) for problem in problems)
    return Message(f"this is not a deck{aside}:", *bullets)


def _ambiguity(readings: list[Reading]) -> str:
    rows = zip(*(reading.cards for reading in readings), strict=False)
    at = next((i for i, cards in enumerate(rows) if len(set(cards)) > 1), 0)
    lines = [
        f"{', '.join(filter(None, [f'in {one.notation.name} notation', one.source]))}: "
        f"card {at + 1} of {len(one.cards)} is the {one.cards[at].name}"
        for one in readings
    ]
    problem = "\n- ".join([f"the text is ambiguous: it has {len(lines)} readings", *lines])
    if len({reading.source for reading in readings}) == 1:
        return Message(f"{problem}\n- ", _WHICH)
    return f"{problem}\n- keep one column of cards, or one each of values and suits"
