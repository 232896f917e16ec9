"""The rules in plain Python. This engine makes the traces, and the kernel is tested against it."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from solitaire_lab._common import checks
from solitaire_lab.cards import Card, Deck

Pile = tuple[Card, ...]  # from the bottom card to the top card


def match(a: Card, b: Card) -> Literal["suit", "value"] | None:
    """What two cards share, if anything."""
    if a.suit == b.suit:
        return "suit"
    return "value" if a.value == b.value else None


def checked_objective(objective: object) -> int:
    """An objective is the most piles that still win. Two piles can never become one."""
    return checks.whole("objective", objective, 2)


@dataclass(frozen=True, slots=True)
class Step:
    """One deal or one mount, and the row of piles after it."""

    action: Literal["deal", "mount"]
    card: Card  # the card dealt, or the top of the pile that moved
    position: int  # the pile that card now tops, counted from 0
    piles: tuple[Pile, ...]
    cards_left: int
    matched: tuple[Card, Card] | None = None
    by: Literal["suit", "value"] | None = None

    @property
    def tops(self) -> tuple[Card, ...]:
        return tuple(pile[-1] for pile in self.piles)

    def __str__(self) -> str:
        event = f"deal {self.card}"
        if self.matched:
            left, right = self.matched
            event = f"{left} and {right} match by {self.by}: mount {self.card}"
        return f"{event:<38} | {' '.join(map(str, self.tops))}"


@dataclass(frozen=True, repr=False)
class Game:
    """A finished game. `len(game.piles)` is its result, and `print(game)` shows every step."""

    deck: Deck  # in the order dealt
    piles: tuple[Pile, ...]
    steps: tuple[Step, ...]

    @property
    def tops(self) -> tuple[Card, ...]:
        return tuple(pile[-1] for pile in self.piles)

    def won(self, objective: int = 2) -> bool:
        """Whether at most `objective` piles remain."""
        return len(self.piles) <= checked_objective(objective)

    def to_frame(self) -> pd.DataFrame:
        """One row for each step."""
        rows = [
            (
                step.action,
                str(step.card),
                " ".join(map(str, step.matched or ())),
                step.by or "",
                len(step.piles),
                step.cards_left,
                " ".join(map(str, step.tops)),
            )
            for step in self.steps
        ]
        columns = ["action", "card", "matched", "by", "piles", "cards left", "tops"]
        return pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="step"), columns)

    def __repr__(self) -> str:
        tops = " ".join(map(str, self.tops))
        return f"<Game of {len(self.deck)} cards, ending in {len(self.piles)} piles: {tops}>"

    def __str__(self) -> str:
        lines = [f"{number:>3}. {step}" for number, step in enumerate(self.steps, 1)]
        return "\n".join([*lines, f"Piles at the end: {len(self.piles)}"])


def play(deck: Deck, *, first: str = "top", cascade: str = "leftmost") -> Game:
    """Play a deck in the order given.

    `first="bottom"` deals from the end of the list, as the article's program does.
    `cascade="rightmost"` breaks the rule that the leftmost match goes first, to see what it does.
    """
    checks.instance("deck", deck, Deck, "Deck.poker().shuffled(1)")
    if checks.one_of("first", first, ("top", "bottom")) == "bottom":
        deck = deck.from_bottom()
    pick = (
        min if checks.one_of("cascade", cascade, ("leftmost", "rightmost")) == "leftmost" else max
    )

    piles: list[Pile] = []
    steps: list[Step] = []
    for dealt, card in enumerate(deck, 1):
        left = len(deck) - dealt
        piles.append((card,))
        steps.append(Step("deal", card, len(piles) - 1, tuple(piles), left))
        while matches := [
            i for i in range(len(piles) - 2) if match(piles[i][-1], piles[i + 2][-1])
        ]:
            i = pick(matches)
            pair = piles[i][-1], piles[i + 2][-1]
            piles[i : i + 2] = [piles[i] + piles[i + 1]]
            steps.append(Step("mount", piles[i][-1], i, tuple(piles), left, pair, match(*pair)))
    return Game(deck, tuple(piles), tuple(steps))
