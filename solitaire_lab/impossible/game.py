"""One game, played by the plain rules, with a record of every step."""

from dataclasses import dataclass

import pandas as pd

from solitaire_lab._common import checks
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import Card, Deck
from solitaire_lab.impossible.rules import STANDARD, Pile, Rules, checked_rules


def tops_of(piles: tuple[Pile, ...]) -> tuple[Card, ...]:
    """The top card of each pile."""
    return tuple([pile[-1] for pile in piles])


@dataclass(frozen=True, slots=True)
class Step:
    """One deal or one move, and the row of `piles` after it. `game.steps` holds them.

    The `action` is "deal", "mount", "jump" or "discard". `card` is the card dealt, or the top of
    the pile that grew, and it now tops the pile at `position`, counted from 0. A move also has the
    two tops that `matched`, the `pair` of piles that they were on, and what they matched `by`:
    "suit", "colour" or "value", or None where the match is a function.
    """

    action: str
    card: Card
    position: int
    piles: tuple[Pile, ...]
    cards_left: int
    matched: tuple[Card, Card] | None = None
    by: str | None = None
    pair: tuple[int, int] | None = None

    @property
    def tops(self) -> tuple[Card, ...]:
        """The top cards after the step, from left to right."""
        return tops_of(self.piles)

    @property
    def event(self) -> str:
        """What happened, in words."""
        if not (self.matched and self.pair):
            return f"deal {self.card}"
        (left, right), (i, j) = self.matched, self.pair
        moved = counted(j - i - 1, "pile") if self.action == "discard" else self.card
        reason = f" by {self.by}" if self.by else ""
        return f"{left} and {right} match{reason}: {self.action} {moved}"

    def __str__(self) -> str:
        return f"{self.event:<38} | {' '.join(map(str, self.tops))}"


@dataclass(frozen=True, repr=False)
class Game:
    """A finished game, from `play`. Its result is `len(game.piles)`; `print` shows every step.

    `deck` is in the order dealt, and each pile runs from its bottom card to its top.
    """

    deck: Deck
    piles: tuple[Pile, ...]
    steps: tuple[Step, ...]
    rules: Rules = STANDARD

    @property
    def tops(self) -> tuple[Card, ...]:
        """The top cards at the end, from left to right."""
        return tops_of(self.piles)

    def won(self, objective: int | None = None) -> bool:
        """Whether at most `objective` piles remain; by default, the fewest that the rules allow."""
        return len(self.piles) <= self.rules.objective(objective)

    def to_frame(self) -> pd.DataFrame:
        """A table with one row for each step."""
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
        cards, piles = counted(len(self.deck), "card"), counted(len(self.piles), "pile")
        tops = " ".join(map(str, self.tops))
        return f"<Game of {cards}{self._other_rules()}, ending in {piles}: {tops}>"

    def __str__(self) -> str:
        lines = [f"{number:>3}. {step}" for number, step in enumerate(self.steps, 1)]
        return "\n".join([*lines, f"Piles at the end{self._other_rules()}: {len(self.piles)}"])

    def _other_rules(self) -> str:
        return "" if self.rules == STANDARD else f" ({self.rules.name})"


def play(
    deck: Deck, *, first: str = "top", cascade: str = "leftmost", rules: Rules = STANDARD
) -> Game:
    """Play a deck in the order given.

    Parameters
    ----------
    deck : Deck
        Such as `Deck.poker().shuffled(1)`.
    first : {"top", "bottom"}
        "bottom" deals from the end of the list, as the article's program does.
    cascade : {"leftmost", "rightmost"}
        "rightmost" breaks the rule that the leftmost match goes first, to see what it does.
    rules : Rules
        The standard game, or a relative.

    Examples
    --------
    >>> impossible.play(Deck.parse("QD 5D 5S JC KD 3S JD", partial=True))
    <Game of 7 cards, ending in 2 piles: 3♠ J♦>
    """
    checks.instance("deck", deck, Deck, "Deck.poker().shuffled(1)")
    checked_rules(rules)
    if checks.one_of("first", first, ("top", "bottom")) == "bottom":
        deck = deck.from_bottom()
    rightmost = checks.one_of("cascade", cascade, ("leftmost", "rightmost")) == "rightmost"

    piles: tuple[Pile, ...] = ()
    steps: list[Step] = []
    for dealt, card in enumerate(deck, 1):
        left = len(deck) - dealt
        piles = (*piles, (card,))
        changed = len(piles) - 1  # the piles before this one have no match among them
        steps.append(Step("deal", card, changed, piles, left))
        while pair := rules.next_match(tops_of(piles), rightmost=rightmost, start=changed):
            i, j = pair
            changed = min(changed, i)
            matched = piles[i][-1], piles[j][-1]
            piles = rules.moved(piles, i, j)
            by = rules.shared(*matched)
            steps.append(Step(rules.action, piles[i][-1], i, piles, left, matched, by, pair))
    return Game(deck, piles, tuple(steps), rules)
