"""Choosing among the readings of a text, or saying all that is wrong with the closest."""

import re
from collections.abc import Iterator, Sequence

from solitaire_lab._common import checks
from solitaire_lab.cards.card import USUAL_CARDS, Card, DeckError
from solitaire_lab.cards.notation import decoding, words
from solitaire_lab.cards.notation.layouts import layouts
from solitaire_lab.cards.notation.reading import Reading, quoted, read
from solitaire_lab.cards.notation.vocabulary import NOTATIONS, fold

# What `writing` puts above an incomplete deck, so that it reads back without options.
_DECLARED = re.compile(
    rf"partial deck of (\d{{1,3}}) cards?(?:, ({'|'.join(NOTATIONS)}) notation)?"
)


def parse(data: str | bytes, notation: str | None, first: str, partial: bool) -> tuple[Card, ...]:
    if not isinstance(data, str | bytes):
        raise TypeError(f"text must be a str or bytes, such as 'Q♠ 10♥', not {data!r:.80}")
    checks.one_of("first", first, ("top", "bottom"), DeckError)
    if notation is not None:
        notation = checks.one_of("notation", str(notation).lower(), tuple(NOTATIONS), DeckError)
    judged = list(_judged(data, notation, partial))
    fitting = [reading for reading, problems in judged if not problems]
    if not fitting:
        closest, problems = min(judged, key=lambda pair: _distance(pair[0]))
        alike = {one.notation for one, _ in judged if one.cards == closest.cards}
        raise DeckError(_report(closest, problems, lettered=len(alike) < len(NOTATIONS)))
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


def _judged(
    data: str | bytes, notation: str | None, partial: bool
) -> Iterator[tuple[Reading, list[str]]]:
    """Every reading, with its problems."""
    texts = decoding.texts(data)
    refusals = []
    for text, encoding in texts.items():
        declared = _DECLARED.search(text[:200])
        name = notation or (declared and declared[2])
        try:
            decoding.check_nesting(text)
            choices = {where: words.split(lines) for where, lines in layouts(text).items()}
        except DeckError as refusal:
            refusals.append(refusal)
            continue
        for where, lines in choices.items():
            source = ", ".join(filter(None, [encoding if len(texts) > 1 else "", where]))
            for letters in [NOTATIONS[name]] if name else NOTATIONS.values():
                for suit_first in (False, True):
                    reading = read(lines, letters, suit_first, source)
                    if not name and "k" in letters.suits and _has_bare_king(reading):
                        reading.doubts.append(
                            "K may be a king without its suit: give each card a suit, "
                            "or say what K is with notation="
                        )
                    as_declared = bool(declared and int(declared[1]) == len(reading.places))
                    yield reading, _problems(reading, partial or as_declared)
    if len(refusals) == len(texts):
        raise refusals[0]


def _has_bare_king(reading: Reading) -> bool:
    """Whether it is like "♠ A K 7", where nothing but the K suggests a language with a suit K."""
    text = fold("".join(item.text for _, item in reading.places))
    return "k" in text and bool(re.search("[♠♣♦♥]", text)) and not re.search(r"[^\W\dak]", text)


def is_whole(cards: Sequence[Card]) -> bool:
    """Whether these are the cards of one of the usual decks."""
    return any(len(cards) == len(deck) and set(cards) == set(deck) for deck in USUAL_CARDS.values())


def _distance(reading: Reading) -> tuple[int, int]:
    """How far a reading is from being right."""
    distinct = len(set(reading.cards))
    return len(reading.places) - 2 * distinct + len(reading.faults), len(reading.doubts)


def _problems(reading: Reading, partial: bool) -> list[str]:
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
    for card, places in positions.items():
        if len(places) > 1:
            listed = f"{', '.join(map(str, places[:-1]))} and {places[-1]}"
            problems.append(f"duplicate: {_shown(card, reading)} at positions {listed}")
    problems += reading.faults
    if is_whole(list(positions)):
        return problems
    return problems + reading.doubts + ([] if partial else _gaps(positions, reading))


def _gaps(positions: dict[Card, list[int]], reading: Reading) -> list[str]:
    """How the cards differ from the nearest whole deck. A tenth of them may be strangers to it."""

    def remoteness(name: str) -> tuple[int, int]:
        deck = set(USUAL_CARDS[name])
        strangers = len(positions.keys() - deck)
        return max(strangers - len(positions) // 10, 0), len(deck ^ positions.keys())

    name = min(USUAL_CARDS, key=remoteness)
    deck = USUAL_CARDS[name]
    gaps = [
        f"not in the {name} deck: {_shown(card, reading)} at position {places[0]}"
        for card, places in positions.items()
        if card not in deck
    ]
    if missing := [_shown(card, reading) for card in deck if card not in positions]:
        gaps.append(f"missing from the {name} deck of {len(deck)}: {', '.join(missing)}")
    if len(positions) == len(reading.places):
        gaps.append("if the deck is meant to be incomplete, allow that with partial=True")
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
    how = [f"read in {reading.notation.name} notation" * lettered, reading.source]
    aside = f" ({'; '.join(filter(None, how))})" * any(how)
    return "\n- ".join([f"this is not a deck{aside}:", *problems])


def _ambiguity(readings: list[Reading]) -> str:
    rows = zip(*(reading.cards for reading in readings), strict=False)
    at = next((i for i, cards in enumerate(rows) if len(set(cards)) > 1), 0)
    lines = [
        f"{', '.join(filter(None, [f'notation={one.notation.name!r}', one.source]))}: "
        f"card {at + 1} of {len(one.cards)} is the {one.cards[at].name}"
        for one in readings
    ]
    fix = "Say which with notation="
    if len({reading.source for reading in readings}) > 1:
        fix = "Save it as UTF-8, with one column of cards or one each of values and suits"
    return (
        "\n- ".join([f"the text is ambiguous: it has {len(lines)} readings", *lines]) + f"\n{fix}"
    )
