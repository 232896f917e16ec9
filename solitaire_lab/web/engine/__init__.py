"""The JavaScript engine: the numbered shuffles and both games' rules, for pages with no kernel.

Python is the reference, and tests/browser/test_engine.py compares the two. The decks, variants and
index cards are not written again in JavaScript: they come from here.
"""

from functools import cache
from typing import Any

from solitaire_lab import impossible, janine
from solitaire_lab.cards import NAMED_DECKS, artwork
from solitaire_lab.impossible.rules import MATCHES
from solitaire_lab.janine.players.index_cards import CARDS, MADE_FOR_PRIMES
from solitaire_lab.web import traces

VARIANTS = 5


@cache
def constants() -> dict[str, Any]:
    """What `bundle` defines for the scripts that name it.

    Examples
    --------
    >>> from solitaire_lab.web import engine
    >>> len(engine.constants()["DECKS"]["piquet"])
    32
    """
    decks = {name: make() for name, make in NAMED_DECKS.items()}
    return {
        "SUITS": artwork.SUITS,
        "COLOURS": {card.suit: card.colour for deck in decks.values() for card in deck},
        "DECKS": {name: traces.cards_of(deck) for name, deck in decks.items()},
        "IMPOSSIBLE": traces.impossible_rules(impossible.Rules()),
        "MATCHES": list(MATCHES),
        "MATCH_TRAITS": MATCHES,
        "INDEX_CARDS": {name: card._asdict() for name, card in CARDS.items()},
        "MADE_FOR_PRIMES": MADE_FOR_PRIMES,
        "VARIANTS": [traces.janine_rules(janine.Rules.variant(n)) for n in range(VARIANTS)],
    }
