"""Decks as text that reads back as the same deck."""

import json
from collections.abc import Sequence

from solitaire_lab._common import checks
from solitaire_lab.cards.card import SPANISH_SUITS, SUITS, Card, DeckError
from solitaire_lab.cards.notation.verdict import whole_packs
from solitaire_lab.cards.notation.vocabulary import NOTATIONS

FORMS = ("text", "csv", "json")
_FACES = {1: "as", 11: "jota", 12: "reina", 13: "rey"}  # the poker deck in Spanish
_SUITS = dict(zip(SUITS, ["picas", "tréboles", "diamantes", "corazones"], strict=True))


def to_text(deck: Sequence[Card], notation: str | None, form: str) -> str:
    """The text of `Deck.to_text`. A deck that is not a usual one gets a note that says so."""
    checks.one_of("form", form, FORMS, DeckError)
    if notation is not None:
        notation = checks.one_of("notation", str(notation).lower(), tuple(NOTATIONS), DeckError)
    if not deck:
        raise DeckError("the deck has no cards to write")
    cards = [_spelled(card, notation) for card in deck]
    note = ""
    if whole_packs(deck) != 1:
        kind = "partial deck" if len(set(deck)) == len(deck) else "deck with repeats,"
        note = f"{kind} of {len(deck)} {'card' if len(deck) == 1 else 'cards'}"
        note += f", {notation} notation" if notation else ""
    if form == "json":
        return json.dumps({"note": note, "cards": cards} if note else cards, ensure_ascii=False)
    lines = [f"# {note}"] if note else []
    if form == "csv":
        lines += ["position,card", *(f"{n},{card}" for n, card in enumerate(cards, 1))]
    else:
        lines.append((", " if notation == "spanish" else " ").join(cards))
    return "\n".join(lines)


def _spelled(card: Card, notation: str | None) -> str:
    if notation == "spanish" and card.suit in SPANISH_SUITS:
        return card.name
    if notation == "spanish":
        return f"{_FACES.get(card.value, card.value)} de {_SUITS[card.suit]}"
    return NOTATIONS[notation].spell(card) if notation else str(card)
