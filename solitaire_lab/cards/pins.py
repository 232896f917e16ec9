"""Cards, suits and values fixed at positions, and the tables for dealing fairly around them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import comb, perm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._common import checks
from solitaire_lab.cards.card import Card
from solitaire_lab.cards.deck import Deck, checked_deck
from solitaire_lab.cards.notation import vocabulary

Pin = Card | str | int  # once checked: a card, a suit or a value
Ints = NDArray[np.int64]

END = -1  # closes a list of places in a table
# One pack stays within both limits, whatever its pins.
MOST_SETS = 10_000
MOST_WEIGHTS = 4_000_000


class Tables(NamedTuple):
    """What dealing around pins needs. A card goes by its place in the deck.

    Value pins and suit pins compete for cards. So a set of cards is first drawn for each pinned
    value, weighted by the ways that it leaves to fill the other pins. A state counts, in one digit
    for each pinned suit, the cards that those sets have taken.
    """

    candidates: Ints  # [position]: the cards that fit its pin; none if it has no pin
    by_value: NDArray[np.bool_]  # [position]: whether its pin is a value
    sets: Ints  # [v, i]: the i-th set of cards that could fill the v-th pinned value
    steps: Ints  # [v, i]: what that set adds to the state
    ways: NDArray[np.float64]  # [v, state]: to fill the values from v on, and then the suits


class Pins:
    """Pins that can all hold at once. It is false if there are none.

    After a uniform shuffle, every order that obeys them is equally likely to be dealt.
    """

    def __init__(self, deck: Deck, pins: Mapping[int, Pin] | None = None) -> None:
        self.deck = checked_deck(deck)
        self.pins = _checked(deck, {} if pins is None else pins)
        self.tables = self._tables()

    @property
    def name(self) -> str:
        """The pins in words, such as "Q♥ at 1, value 7 at 52"."""
        return ", ".join(f"{_named(pin)} at {position}" for position, pin in self.pins.items())

    def saved_form(self) -> list[dict[str, Any]]:
        """The pins as JSON values. `restored` is the reverse."""
        return [{"position": position, **_saved(pin)} for position, pin in self.pins.items()]

    def __bool__(self) -> bool:
        return bool(self.pins)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pins) and (self.deck, self.pins) == (other.deck, other.pins)

    def __hash__(self) -> int:
        return hash((self.deck, *self.pins.items()))

    def __repr__(self) -> str:
        return f"<Pins: {self.name or 'none'}>"

    def _tables(self) -> Tables:
        needs = Counter(self.pins.values())
        free = dict(enumerate(self.deck))  # the cards that no card pin has claimed
        fitting: dict[Pin, list[int]] = {}
        for pin in sorted(needs, key=lambda pin: not isinstance(pin, Card)):
            fitting[pin] = [place for place, card in free.items() if _fits(card, pin)]
            if needs[pin] > len(fitting[pin]):
                raise ValueError(
                    f"the pins contradict each other: positions {self._positions(pin)} need "
                    f"{needs[pin]} of {_named(pin)}, but only {len(fitting[pin])} can be had"
                )
            if isinstance(pin, Card):
                fitting[pin] = fitting[pin][: needs[pin]]
                free = {place: card for place, card in free.items() if place not in fitting[pin]}

        sets, steps, ways = self._value_tables(fitting, needs)
        if not ways[0, 0]:
            kinds = [pin for pin in needs if not isinstance(pin, Card)]
            listed = "; ".join(f"{_named(pin)} at {self._positions(pin)}" for pin in kinds)
            raise ValueError(
                "the pins contradict each other: "
                f"the values take cards that the suits need ({listed})"
            )
        pins = [self.pins.get(position) for position in range(1, len(self.deck) + 1)]
        candidates = _table([fitting[pin] if pin else [] for pin in pins])
        return Tables(
            candidates, np.array([isinstance(pin, int) for pin in pins]), sets, steps, ways
        )

    def _value_tables(
        self, fitting: dict[Pin, list[int]], needs: Counter[Pin]
    ) -> tuple[Ints, Ints, NDArray[np.float64]]:
        values = sorted(pin for pin in needs if isinstance(pin, int))
        suits = [suit for suit in self.deck.suits if suit in needs]
        base = 1 + sum(min(needs[value], self.deck.copies) for value in values)
        counts = [comb(len(fitting[value]), needs[value]) for value in values]
        if sum(counts) > MOST_SETS or sum(counts) * base ** len(suits) > MOST_WEIGHTS:
            raise ValueError(
                f"there are too many ways to fill these pins from the {self.deck.name} deck: "
                "pin fewer values, or pin cards in their place"
            )
        digits = {suit: base**digit for digit, suit in enumerate(suits)}
        states = np.arange(base ** len(suits))
        ways = np.zeros((len(values) + 1, len(states)))
        ways[-1] = 1
        for suit, digit in digits.items():
            have = len(fitting[suit])
            fillings = [perm(max(have - taken, 0), needs[suit]) for taken in range(base)]
            scale = 2 ** fillings[0].bit_length()  # it averts overflow, and rounds nothing
            ways[-1] *= np.array([count / scale for count in fillings])[states // digit % base]

        shape = len(values), max(counts, default=0)
        sets = np.full((*shape, max(needs.values(), default=0) + 1), END, np.int64)
        steps = np.zeros(shape, np.int64)
        for v, value in reversed(list(enumerate(values))):
            for i, places in enumerate(combinations(fitting[value], needs[value])):
                sets[v, i, : len(places)] = places
                steps[v, i] = step = sum(digits.get(self.deck[place].suit, 0) for place in places)
                ways[v, : len(states) - step] += ways[v + 1, step:]
        return sets, steps, ways

    def _positions(self, pin: Pin) -> str:
        return ", ".join(str(position) for position, other in self.pins.items() if other == pin)


def restored(form: Iterable[Mapping[str, Any]]) -> dict[int, Pin]:
    """The pins that `Pins.saved_form` describes."""
    return {entry["position"]: _restored(entry.get("value"), entry.get("suit")) for entry in form}


def _saved(pin: Pin) -> dict[str, Any]:
    if isinstance(pin, Card):
        return {"value": pin.value, "suit": pin.suit}
    return {"value" if isinstance(pin, int) else "suit": pin}


def _restored(value: Any, suit: Any) -> Pin:
    return Card(value, suit) if value and suit else value or suit


def _table(lists: Sequence[Sequence[int]]) -> Ints:
    width = max(map(len, lists)) + 1
    return np.array([[*row] + [END] * (width - len(row)) for row in lists], np.int64)


def _fits(card: Card, pin: Pin) -> bool:
    return pin in (card, card.suit, card.value)


def _named(pin: Pin) -> str:
    return f"value {pin}" if isinstance(pin, int) else str(pin)


def _checked(deck: Deck, pins: Mapping[int, Pin]) -> dict[int, Pin]:
    """The pins by rising position, counted from 1."""
    if not isinstance(pins, Mapping):
        raise TypeError(f"pins must be a dict such as {{1: 'Q♠', -1: 'Hearts'}}, not {pins!r:.80}")
    result: dict[int, Pin] = {}
    for given, written in pins.items():
        position = checks.whole("a pin's position", given, -len(deck), len(deck))
        if position == 0:
            raise ValueError("a pin's position counts from 1, the first card dealt, and is not 0")
        position %= len(deck) + 1
        pin = _meaning(deck, written)
        if not any(_fits(card, pin) for card in deck):
            raise ValueError(f"position {given} is pinned to {_named(pin)}, which the deck lacks")
        if result.setdefault(position, pin) != pin:
            raise ValueError(
                f"the pins contradict each other: position {position} is pinned twice, "
                f"to {_named(result[position])} and to {_named(pin)}"
            )
    return dict(sorted(result.items()))


def _meaning(deck: Deck, pin: object) -> Pin:
    if isinstance(pin, Card):
        return pin
    if not isinstance(pin, str):
        return checks.whole("a pinned value", pin, 1, 13)
    word = vocabulary.fold(pin.strip())
    if word in vocabulary.SUIT_WORDS:
        return vocabulary.SUIT_WORDS[word]
    english = vocabulary.NOTATIONS["english"]
    rank = None if word == "as" else english.rank(word)  # "AS" is the ace of spades
    cards = [vocabulary.card(rank, suit) for suit in deck.suits] if rank else []
    values = sorted({card.value for card in cards if card})
    if len(values) > 1:  # a king is 13, and a rey 12
        raise ValueError(
            f"in this deck the pin {pin!r} could be {values[0]} or {values[1]}: give the number"
        )
    if values:
        return values[0]
    try:
        (card,) = Deck.parse(pin, "english", partial=True)
    except ValueError:
        raise ValueError(
            f"a pin must be a card, a suit or a value, such as 'QS', 'Hearts' or 7, not {pin!r:.80}"
        ) from None
    return card
