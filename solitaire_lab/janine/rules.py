"""The rules in plain Python. This engine makes the traces, and kernels are tested against it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import pandas as pd

from solitaire_lab._common import checks
from solitaire_lab.cards import Card, Deck, labels_for, value_label

Move = tuple[int, ...]  # the piles to cover, counted from 0, left to right
Pile = tuple[Card, ...]  # from the bottom card to the top card

MOST_PILES = 8  # at the start
SIZE_NAMES = {1: "singles", 2: "pairs", 3: "triples", 4: "fours"}


class IllegalMove(ValueError):
    """A move that the rules refuse. The message is the reason."""


def is_prime(n: int) -> bool:
    return n > 1 and all(n % divisor for divisor in range(2, n))


@dataclass(frozen=True)
class Rules:
    """How many cards a move may cover, the starting piles, and whether a block opens a pile."""

    sizes: tuple[int, ...] = (1, 2)
    piles: int = 4
    grows: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.sizes, Iterable) or not (given := tuple(self.sizes)):
            raise ValueError(f"sizes must list the move sizes, such as (1, 2), not {self.sizes!r}")
        sizes = {checks.whole("a move size", size, 1, max(SIZE_NAMES)) for size in given}
        object.__setattr__(self, "sizes", tuple(sorted(sizes)))
        object.__setattr__(self, "piles", checks.whole("piles", self.piles, 1, MOST_PILES))
        checks.instance("grows", self.grows, bool, "True")

    @classmethod
    def variant(cls, number: int) -> Rules:
        """The post's variants 1 to 4; 0 is the standard game."""
        return _VARIANTS[checks.whole("variant", number, 0, len(_VARIANTS) - 1)]

    @property
    def name(self) -> str:
        """The name of a preset, such as "variant 1", or else a description."""
        if self in _VARIANTS:
            return f"variant {number}" if (number := _VARIANTS.index(self)) else "standard"
        return f"{self._moves_named()} on {self.piles} {'growing ' * self.grows}piles"

    def _moves_named(self) -> str:
        return " and ".join(SIZE_NAMES[size] for size in self.sizes)

    def moves(self, tops: Sequence[int], cards_left: int) -> list[Move]:
        """The legal moves on tops with these values: small moves first, then left to right."""
        return [
            move
            for size in self.sizes
            if size <= cards_left
            for move in combinations(range(len(tops)), size)
            if is_prime(sum(tops[pile] for pile in move))
        ]


STANDARD = Rules()
_VARIANTS = (
    STANDARD,
    Rules(sizes=(2,)),
    Rules(piles=2, grows=True),
    Rules(sizes=(2,), piles=2, grows=True),
    Rules(sizes=(1, 2, 3)),
)


def checked_rules(rules: object, deck: Deck) -> Rules:
    """`rules`, if the deck can start their piles."""
    rules = checks.instance("rules", rules, Rules, "Rules.variant(1)")
    if len(deck) < rules.piles:
        raise ValueError(f"{rules.piles} piles need at least {rules.piles} cards, not {len(deck)}")
    return rules


@dataclass(frozen=True)
class Position:
    """What an honest player knows: the values on top, and those unseen, in rising order."""

    tops: tuple[int, ...]
    unseen: tuple[int, ...]
    rules: Rules = STANDARD

    def __post_init__(self) -> None:
        checks.instance("rules", self.rules, Rules, "Rules.variant(1)")
        given = Counter(self.unseen).elements()  # values, or counts by value
        unseen = sorted(checks.whole("an unseen value", value, 1, 13) for value in given)
        tops = tuple(checks.whole("a top value", value, 1, 13) for value in self.tops)
        if len(tops) < self.rules.piles or (len(tops) > self.rules.piles and not self.rules.grows):
            raise ValueError(f"these rules need {self.rules.piles} tops, not {len(tops)}")
        value, copies = Counter([*tops, *unseen]).most_common(1)[0]
        if copies > 4:
            raise ValueError(f"a deck has at most 4 cards of value {value}, not {copies}")
        object.__setattr__(self, "tops", tops)
        object.__setattr__(self, "unseen", tuple(unseen))

    @property
    def moves(self) -> list[Move]:
        return self.rules.moves(self.tops, len(self.unseen))


def sum_text(values: Sequence[int], label: Callable[[int], str] = value_label) -> str:
    """Values as "Q + A = 13", or a single one as "7"."""
    terms = " + ".join(map(label, values))
    return f"{terms} = {sum(values)}" if terms != str(sum(values)) else terms


def covers(cards: Sequence[Card]) -> str:
    """The sum of a move on these cards, with the values as their deck writes them."""
    return sum_text([card.value for card in cards], labels_for(cards[0]))


@dataclass(frozen=True, slots=True)
class Step:
    """The start, a move, or the opening of a new pile; and the piles after it."""

    action: Literal["start", "cover", "open"]
    move: Move  # the piles that got a card
    covered: tuple[Card, ...]
    dealt: tuple[Card, ...]
    piles: tuple[Pile, ...]
    cards_left: int

    @property
    def tops(self) -> tuple[Card, ...]:
        return tuple(pile[-1] for pile in self.piles)

    def __str__(self) -> str:
        event: str = "no move: open a pile" if self.action == "open" else self.action
        if self.covered:
            event += " " + covers(self.covered)
        return f"{event:<24} | {' '.join(map(str, self.tops))} | {self.cards_left} left"


@dataclass(frozen=True, repr=False)
class Game:
    """A game at some point of play. It is immutable: `move` returns the game after the move."""

    deck: Deck
    rules: Rules = STANDARD
    steps: tuple[Step, ...] = ()

    def __post_init__(self) -> None:
        if not self.steps:
            checks.instance("deck", self.deck, Deck, "Deck.poker().shuffled(1)")
            count = checked_rules(self.rules, self.deck).piles
            dealt = tuple(self.deck)[:count]
            piles = tuple((card,) for card in dealt)
            start = Step("start", tuple(range(count)), (), dealt, piles, len(self.deck) - count)
            object.__setattr__(self, "steps", self._with_openings(start))

    @property
    def piles(self) -> tuple[Pile, ...]:
        return self.steps[-1].piles

    @property
    def tops(self) -> tuple[int, ...]:
        """The values on top of the piles."""
        return tuple(pile[-1].value for pile in self.piles)

    @property
    def cards_left(self) -> int:
        return self.steps[-1].cards_left

    @property
    def unseen(self) -> Counter[int]:
        """The cards left by value. It is sorted, so that it says nothing of their order."""
        rest = tuple(self.deck)[len(self.deck) - self.cards_left :]
        return Counter(sorted(card.value for card in rest))

    @property
    def position(self) -> Position:
        return Position(self.tops, tuple(self.unseen.elements()), self.rules)

    @property
    def moves(self) -> list[Move]:
        """The legal moves. The game is over when there are none."""
        return self.rules.moves(self.tops, self.cards_left)

    @property
    def result(self) -> int:
        """The piles used where piles grow, and otherwise the cards left. Smaller is better."""
        return len(self.piles) if self.rules.grows else self.cards_left

    def won(self, objective: int | None = None) -> bool:
        """Whether the deck is empty; where piles grow, with at most `objective` piles."""
        most = checked_objective(self.rules, objective)
        return self.cards_left == 0 and len(self.piles) <= most

    def move(self, move: Iterable[int]) -> Game:
        """Cover these piles with the next cards, left pile first, or raise `IllegalMove`."""
        chosen = self._legal(move)
        first = len(self.deck) - self.cards_left
        dealt = tuple(self.deck[first + i] for i in range(len(chosen)))
        piles = list(self.piles)
        covered = tuple(piles[pile][-1] for pile in chosen)
        for pile, card in zip(chosen, dealt, strict=True):
            piles[pile] += (card,)
        step = Step("cover", chosen, covered, dealt, tuple(piles), self.cards_left - len(dealt))
        return replace(self, steps=self.steps + self._with_openings(step))

    def _legal(self, move: Iterable[int]) -> Move:
        if not isinstance(move, Iterable):
            raise IllegalMove(f"a move is a tuple of piles, such as (0, 2) or (1,), not {move!r}")
        tops = self.tops
        chosen = sorted(checks.whole("a pile", i, 0, len(tops) - 1, IllegalMove) for i in move)
        values = [tops[pile] for pile in chosen]
        if not self.cards_left:
            raise IllegalMove("the deck is empty, so the game is over")
        if len(set(chosen)) < len(chosen):
            raise IllegalMove(f"a move covers each pile once, but {tuple(chosen)} repeats one")
        if len(chosen) not in self.rules.sizes:
            size = SIZE_NAMES.get(len(chosen), f"{len(chosen)} cards")
            raise IllegalMove(f"these rules allow {self.rules._moves_named()}, not {size}")
        if not is_prime(sum(values)):
            raise IllegalMove(f"{sum_text(values, labels_for(self.deck[0]))} is not prime")
        if len(chosen) > self.cards_left:
            raise IllegalMove(f"it takes {len(chosen)} cards, and the deck has {self.cards_left}")
        return tuple(chosen)

    def _with_openings(self, step: Step) -> tuple[Step, ...]:
        """The step, and then the piles that must open because there is no move."""
        left, tops = step.cards_left, [card.value for card in step.tops]
        if not self.rules.grows or not left or self.rules.moves(tops, left):
            return (step,)
        card = self.deck[-left]
        opening = Step("open", (len(tops),), (), (card,), (*step.piles, (card,)), left - 1)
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


def checked_objective(rules: Rules, objective: object) -> int:
    """The most piles that still win."""
    if not rules.grows:
        if objective is not None:
            raise ValueError(
                f"objective={objective!r} applies only where piles grow (variants 2 and 3)"
            )
        return rules.piles
    if objective is None:
        raise ValueError(
            f"piles grow in {rules.name}, so say how many still win, such as objective=4"
        )
    return checks.whole("objective", objective, rules.piles)
