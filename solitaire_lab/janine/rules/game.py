"""One game with its steps, and what a player knows of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import pandas as pd

from solitaire_lab._common import checks
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab.cards import Card, Deck, labels_for
from solitaire_lab.janine.rules.plain import STANDARD, Move, Pile, Rules, cover, must_open
from solitaire_lab.janine.rules.referee import (
    checked_move,
    checked_objective,
    checked_rules,
    covers,
)
from solitaire_lab.janine.rules.settings import KING


@dataclass(frozen=True)
class Position:
    """What an honest player knows: the values on top, and those `unseen` in the deck.

    `unseen` may also count them, as in `{6: 2, 12: 1}`. It is kept in rising order. `copies` is the
    most cards of one value that the whole deck has: 8 for two packs.
    """

    tops: tuple[int, ...]
    unseen: tuple[int, ...]
    rules: Rules = STANDARD
    copies: int = 4

    def __post_init__(self) -> None:
        checks.instance("rules", self.rules, Rules, "Rules.variant(1)")
        unseen = Counter[int]()  # counted before it is listed, since a count may be huge
        for value in self.unseen:
            count = self.unseen[value] if isinstance(self.unseen, Mapping) else 1
            unseen[checks.whole("an unseen value", value, 1, KING)] += count
        tops = tuple(checks.whole("a top value", value, 1, KING) for value in self.tops)
        if len(tops) < self.rules.piles or (len(tops) > self.rules.piles and not self.rules.grows):
            raise ValueError(f"these rules need {self.rules.piles} tops, not {len(tops)}")
        value, copies = (Counter(tops) + unseen).most_common(1)[0]
        if copies > checks.whole("copies", self.copies, 1):
            fault = f"a deck has at most {self.copies} cards of value {value}, not {copies}"
            raise ValueError(Message(fault, "; for a larger deck, give ", Argument("copies")))
        object.__setattr__(self, "tops", tops)
        object.__setattr__(self, "unseen", tuple(sorted(unseen.elements())))

    @property
    def moves(self) -> list[Move]:
        """The legal moves."""
        return self.rules.moves(self.tops, len(self.unseen))


@dataclass(frozen=True, slots=True)
class Step:
    """The start, a move, or the opening of a new pile. A `Game` makes its own steps."""

    action: Literal["start", "cover", "open"]
    move: Move  # the piles that got a card
    covered: tuple[Card, ...]  # the cards that were buried
    dealt: tuple[Card, ...]  # those that now lie on them
    piles: tuple[Pile, ...]  # after the step
    cards_left: int
    rules: Rules = field(default=STANDARD, repr=False, compare=False)

    @property
    def tops(self) -> tuple[Card, ...]:
        """The top card of each pile."""
        return tuple(pile[-1] for pile in self.piles)

    def __str__(self) -> str:
        event: str = "no move: open a pile" if self.action == "open" else self.action
        if self.covered:
            event += " " + covers(self.covered, self.rules)
        return f"{event:<24} | {' '.join(map(str, self.tops))} | {self.cards_left} left"


@dataclass(frozen=True, repr=False)
class Game:
    """A game at some point of play. It is immutable: `move` returns the game after the move.

    The `deck` is dealt as it is, not shuffled. Leave out `steps` to start a game. `player` is only
    a label, which `play` sets.

    >>> game = janine.Game(Deck.parse("10S QS AC 7D 9S 9H", partial=True))
    >>> game.tops, game.move((1, 2)).won()
    ((10, 12, 1, 7), True)
    """

    deck: Deck
    rules: Rules = STANDARD
    steps: tuple[Step, ...] = ()
    player: str | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if not self.steps:
            checks.instance("deck", self.deck, Deck, "Deck.poker().shuffled(1)")
            count = checked_rules(self.rules, self.deck).piles
            dealt = tuple(self.deck)[:count]
            piles = tuple((card,) for card in dealt)
            left = len(self.deck) - count
            start = Step("start", tuple(range(count)), (), dealt, piles, left, self.rules)
            object.__setattr__(self, "steps", self._with_openings(start))

    @property
    def piles(self) -> tuple[Pile, ...]:
        """Each pile, from its bottom card to its top card."""
        return self.steps[-1].piles

    @property
    def tops(self) -> tuple[int, ...]:
        """The values on top of the piles."""
        return tuple(pile[-1].value for pile in self.piles)

    @property
    def cards_left(self) -> int:
        """How many cards are still to be dealt."""
        return self.steps[-1].cards_left

    @property
    def unseen(self) -> Counter[int]:
        """The cards left by value. It is sorted, so that it says nothing of their order."""
        rest = tuple(self.deck)[len(self.deck) - self.cards_left :]
        return Counter(sorted(card.value for card in rest))

    @property
    def position(self) -> Position:
        """What an honest player knows now."""
        copies = max(Position.copies, *Counter(card.value for card in self.deck).values())
        return Position(self.tops, tuple(self.unseen.elements()), self.rules, copies)

    @property
    def moves(self) -> list[Move]:
        """The legal moves. The game is over when there are none."""
        return self.rules.moves(self.tops, self.cards_left)

    @property
    def result(self) -> int:
        """The piles used where piles grow, and otherwise the cards left. Smaller is better."""
        return len(self.piles) if self.rules.grows else self.cards_left

    def won(self, objective: int | None = None) -> bool:
        """Whether the deck is empty; and where piles grow, on at most `objective` of them."""
        most = checked_objective(self.rules, objective)
        return self.cards_left == 0 and len(self.piles) <= most

    def move(self, move: Iterable[int]) -> Game:
        """The game after covering these piles, counted from 0; or else `IllegalMove`."""
        label = labels_for(self.deck[0])
        chosen = checked_move(move, self.tops, self.cards_left, self.rules, label)
        first = len(self.deck) - self.cards_left
        dealt = tuple(self.deck[first + i] for i in range(len(chosen)))
        covered = tuple(self.piles[pile][-1] for pile in chosen)
        piles, left = cover(self.piles, chosen, dealt), self.cards_left - len(dealt)
        step = Step("cover", chosen, covered, dealt, piles, left, self.rules)
        return replace(self, steps=self.steps + self._with_openings(step), player=None)

    def _with_openings(self, step: Step) -> tuple[Step, ...]:
        """The step, and then the piles that must open because there is no move."""
        left, tops = step.cards_left, [card.value for card in step.tops]
        if not must_open(self.rules, tops, left):
            return (step,)
        card = self.deck[-left]
        piles = (*step.piles, (card,))
        opening = Step("open", (len(tops),), (), (card,), piles, left - 1, self.rules)
        return (step, *self._with_openings(opening))

    def to_frame(self) -> pd.DataFrame:
        """One row for each step."""
        rows = [
            (
                step.action,
                step.move,
                *(" ".join(map(str, cards)) for cards in (step.covered, step.dealt, step.tops)),
                step.cards_left,
            )
            for step in self.steps
        ]
        columns = ["action", "move", "covered", "dealt", "tops", "cards left"]
        return pd.DataFrame(rows, columns=columns).rename_axis("step")

    def _state(self) -> str:
        if self.moves:
            return f"in play with {self.cards_left} left"
        if self.rules.grows:
            return f"finished with {len(self.piles)} piles"
        return f"lost with {self.cards_left} left" if self.cards_left else "won"

    def __repr__(self) -> str:
        tops = " ".join(map(str, self.steps[-1].tops))
        return f"<Janine primes, {self.rules.name}, {self._state()}: {tops}>"

    def __str__(self) -> str:
        lines = [f"{number:>3}. {step}" for number, step in enumerate(self.steps)]
        return "\n".join([*lines, self._state().capitalize()])
