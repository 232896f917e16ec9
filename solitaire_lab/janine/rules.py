"""The rules in plain Python. This engine makes the traces, and kernels are tested against it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Literal

import pandas as pd

from solitaire_lab._common import checks
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab.cards import Card, Deck, labels_for, value_label

Move = tuple[int, ...]  # the piles to cover, counted from 0, left to right
Pile = tuple[Card, ...]  # from the bottom card to the top card
Points = Mapping[int, int] | tuple[tuple[int, int], ...]  # a value, and what it counts

KING = 13  # the highest value
SIZE_NAMES = {1: "singles", 2: "pairs", 3: "triples", 4: "fours"}
MOST_STARTING_PILES = 8
MOST_POINTS = 1000
MOST_SUMS_NAMED = 12


class IllegalMove(ValueError):
    """A move that the rules refuse. The message is the reason.

    Examples
    --------
    >>> janine.example.before_the_blunder().move((2, 3))
    Traceback (most recent call last):
    solitaire_lab.janine.rules.IllegalMove: 9 + Q = 21 is not prime
    """


def is_prime(n: int) -> bool:
    """Whether a whole number is prime.

    Parameters
    ----------
    n : int

    Examples
    --------
    >>> [n for n in range(14) if janine.is_prime(n)]
    [2, 3, 5, 7, 11, 13]
    """
    return n > 1 and all(n % divisor for divisor in range(2, n))


@dataclass(frozen=True, repr=False)
class Rules:
    """What a move may cover, and how many piles there are. The defaults are the post's game.

    Parameters
    ----------
    sizes : tuple of int
        How many cards a move may cover, from 1 to 4.
    piles : int
        The piles at the start, from 1 to 8.
    grows : bool
        Whether the next card opens a new pile when there is no move.
    sums : set of int, optional
        What the cards of a move may add up to. By default, any prime.
    points : dict, optional
        What a value counts, where that is not the value itself: `{1: 14}` makes aces high.

    Examples
    --------
    >>> janine.Rules(sizes=(2,)).name
    'variant 1'
    >>> janine.Rules(sums={2, 3, 5, 8, 13, 21}, points={1: 14}).moves((1, 7, 8, 12), 48)
    [(2,), (0, 1)]
    """

    sizes: tuple[int, ...] = (1, 2)
    piles: int = 4
    grows: bool = False
    sums: Collection[int] | None = None  # kept as a frozenset
    points: Points = ()  # kept as pairs, by rising value

    def __post_init__(self) -> None:
        checked = {
            "sizes": _checked_sizes(self.sizes),
            "piles": checks.whole("piles", self.piles, 1, MOST_STARTING_PILES),
            "grows": checks.instance("grows", self.grows, bool, "True"),
            "sums": None if self.sums is None else _checked_sums(self.sums),
            "points": _checked_points(self.points),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @classmethod
    def variant(cls, number: int) -> Rules:
        """One of the post's games.

        Parameters
        ----------
        number : int
            0 is the standard game. 1 allows pairs only. 2 and 3 are those two games on growing
            piles. 4 allows triples too.

        Examples
        --------
        >>> janine.Rules.variant(3)
        Rules(sizes=(2,), piles=2, grows=True)
        """
        return _VARIANTS[checks.whole("variant", number, 0, len(_VARIANTS) - 1)]

    def total(self, values: Iterable[int]) -> int:
        """What cards add up to.

        Parameters
        ----------
        values : iterable of int

        Examples
        --------
        >>> janine.Rules(points={12: 10}).total([12, 1])
        11
        """
        return sum(map(self.points_of, values)) if self.points else sum(values)

    def points_of(self, value: int) -> int:
        """What a card counts.

        Parameters
        ----------
        value : int

        Examples
        --------
        >>> janine.Rules(points={1: 14}).points_of(1)
        14
        """
        return dict(self.points).get(value, value)

    def allows(self, total: int) -> bool:
        """Whether the cards of a move may add up to this.

        Parameters
        ----------
        total : int

        Examples
        --------
        >>> janine.Rules().allows(21), janine.Rules(sums={21}).allows(21)
        (False, True)
        """
        return is_prime(total) if self.sums is None else total in self.sums

    def fits(self, values: Iterable[int]) -> bool:
        """Whether cards add up to an allowed sum.

        Parameters
        ----------
        values : iterable of int

        Examples
        --------
        >>> janine.Rules().fits([12, 1])
        True
        """
        return self.allows(self.total(values))

    def moves(self, tops: Sequence[int], cards_left: int) -> list[Move]:
        """The legal moves: small moves first, then from left to right.

        Parameters
        ----------
        tops : sequence of int
            The values on top of the piles.
        cards_left : int
            The cards in the deck. A move needs one for each pile that it covers.

        Examples
        --------
        >>> janine.Rules().moves((10, 12, 1, 7), 48)
        [(3,), (0, 2), (0, 3), (1, 2), (1, 3)]
        """
        return [
            move
            for size in self.sizes
            if size <= cards_left
            for move in combinations(range(len(tops)), size)
            if self.fits([tops[pile] for pile in move])
        ]

    @property
    def as_posted(self) -> bool:
        """Whether the sums are the primes and each card counts its value, as in the post."""
        return self.sums is None and not self.points

    @property
    def name(self) -> str:
        """The name of a preset, such as "variant 1", or else a description."""
        layout = Rules(self.sizes, self.piles, self.grows)
        if layout in _VARIANTS:
            name = f"variant {number}" if (number := _VARIANTS.index(layout)) else "standard"
        else:
            piles = "pile" if self.piles == 1 else "piles"
            name = f"{self.moves_named} on {self.piles} {'growing ' if self.grows else ''}{piles}"
        changes = [] if self.sums is None else [f"sums {_listed(self.sums)}"]
        if self.points:
            counted = (f"{value_label(value)} as {n}" for value, n in dict(self.points).items())
            changes.append(", ".join(counted))
        return f"{name} with {' and '.join(changes)}" if changes else name

    @property
    def moves_named(self) -> str:
        """The sizes of move in words, such as "singles and pairs"."""
        return " and ".join(SIZE_NAMES[size] for size in self.sizes)

    @property
    def sums_named(self) -> str:
        """What a total must be, in words: "prime", or "one of the sums 2, 3, 5"."""
        return "prime" if self.sums is None else f"one of the sums {_listed(self.sums)}"

    def __getstate__(self) -> dict[str, object]:
        # A checkpoint knows a Python player by the state of what it refers to, rules included.
        # Leaving out unused settings keeps that the same as settings are added.
        return {name: value for name, value in vars(self).items() if value not in (None, ())}

    def __repr__(self) -> str:
        sums = "" if self.sums is None else f", sums={{{', '.join(map(str, sorted(self.sums)))}}}"
        points = f", points={dict(self.points)}" if self.points else ""
        return f"Rules(sizes={self.sizes}, piles={self.piles}, grows={self.grows}{sums}{points})"


def _checked_sizes(sizes: object) -> tuple[int, ...]:
    if not isinstance(sizes, Iterable) or not (given := tuple(sizes)):
        advice = f" must list the move sizes, such as (1, 2), not {sizes!r}"
        raise ValueError(Message(Argument("sizes"), advice))
    return tuple(sorted({checks.whole("a move size", size, 1, max(SIZE_NAMES)) for size in given}))


def _checked_sums(sums: object) -> frozenset[int]:
    given = sums if isinstance(sums, Iterable) and not isinstance(sums, str | bytes) else ()
    largest = max(SIZE_NAMES) * MOST_POINTS
    if not (checked := frozenset(checks.whole("a sum", total, 0, largest) for total in given)):
        advice = f" must hold at least one sum, such as {{2, 3, 5, 8}}, not {sums!r:.80}"
        raise ValueError(Message(Argument("sums"), advice))
    return checked


def _checked_points(points: Points | None) -> Points:
    try:
        given = dict(() if points is None else points)
    except (TypeError, ValueError):
        advice = f" must say what values count, such as {{1: 14}}, not {points!r:.80}"
        raise ValueError(Message(Argument("points"), advice)) from None
    checked = (
        (
            checks.whole("a value that gets points", value, 1, KING),
            checks.whole(f"the points of value {value}", counts, 0, MOST_POINTS),
        )
        for value, counts in given.items()
    )
    return tuple(sorted((value, counts) for value, counts in checked if counts != value))


def _listed(sums: Collection[int]) -> str:
    *rest, last = map(str, sorted(sums))
    if len(sums) > MOST_SUMS_NAMED:
        return f"{', '.join(rest[:4])}, …, {last} ({len(sums)} in all)"
    return ", ".join([*rest, last])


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
    """What an honest player knows.

    Parameters
    ----------
    tops : tuple of int
        The values on top of the piles, from the left.
    unseen : iterable of int, or dict
        The values still in the deck, or their counts by value. They are kept in rising order.
    rules : Rules
    copies : int
        The most cards of one value that the whole deck has: 8 for two packs.

    Examples
    --------
    >>> janine.Position((5, 2, 9, 12), {12: 1, 6: 2}).unseen
    (6, 6, 12)
    """

    tops: tuple[int, ...]
    unseen: tuple[int, ...]
    rules: Rules = STANDARD
    copies: int = 4

    def __post_init__(self) -> None:
        checks.instance("rules", self.rules, Rules, "Rules.variant(1)")
        given = Counter(self.unseen).elements()  # values, or counts by value
        unseen = sorted(checks.whole("an unseen value", value, 1, KING) for value in given)
        tops = tuple(checks.whole("a top value", value, 1, KING) for value in self.tops)
        if len(tops) < self.rules.piles or (len(tops) > self.rules.piles and not self.rules.grows):
            raise ValueError(f"these rules need {self.rules.piles} tops, not {len(tops)}")
        value, copies = Counter([*tops, *unseen]).most_common(1)[0]
        if copies > checks.whole("copies", self.copies, 1):
            fault = f"a deck has at most {self.copies} cards of value {value}, not {copies}"
            raise ValueError(Message(fault, "; for a larger deck, give ", Argument("copies")))
        object.__setattr__(self, "tops", tops)
        object.__setattr__(self, "unseen", tuple(unseen))

    @property
    def moves(self) -> list[Move]:
        """The legal moves."""
        return self.rules.moves(self.tops, len(self.unseen))


def sum_text(
    values: Sequence[int], label: Callable[[int], str] = value_label, rules: Rules = STANDARD
) -> str:
    """Values as "Q + A = 13", or a single one as "7"."""
    terms, total = " + ".join(map(label, values)), str(rules.total(values))
    return terms if terms == total else f"{terms} = {total}"


def covers(cards: Sequence[Card], rules: Rules = STANDARD) -> str:
    """The sum of a move on these cards, with the values as their deck writes them."""
    return sum_text([card.value for card in cards], labels_for(cards[0]), rules)


def checked_move(
    move: object,
    tops: Sequence[int],
    cards_left: int,
    rules: Rules,
    label: Callable[[int], str] = value_label,
) -> Move:
    """The piles of `move` from left to right, or else an `IllegalMove` with the reason."""
    if not isinstance(move, Iterable):
        raise IllegalMove(f"a move is a tuple of piles, such as (0, 2) or (1,), not {move!r}")
    chosen = sorted(checks.whole("a pile", pile, 0, len(tops) - 1, IllegalMove) for pile in move)
    values = [tops[pile] for pile in chosen]
    if not cards_left:
        raise IllegalMove("the deck is empty, so the game is over")
    if len(set(chosen)) < len(chosen):
        raise IllegalMove(f"a move covers each pile once, but {tuple(chosen)} repeats one")
    if len(chosen) not in rules.sizes:
        size = SIZE_NAMES.get(len(chosen), f"{len(chosen)} cards")
        raise IllegalMove(f"these rules allow {rules.moves_named}, not {size}")
    if not rules.fits(values):
        raise IllegalMove(f"{sum_text(values, label, rules)} is not {rules.sums_named}")
    if len(chosen) > cards_left:
        raise IllegalMove(f"it takes {len(chosen)} cards, and the deck has {cards_left}")
    return tuple(chosen)


@dataclass(frozen=True, slots=True)
class Step:
    """The start, a move, or the opening of a new pile. A `Game` makes its own steps.

    Parameters
    ----------
    action : {"start", "cover", "open"}
    move : tuple of int
        The piles that got a card.
    covered, dealt : tuple of Card
        The cards that were buried, and those that now lie on them.
    piles : tuple of tuple of Card
        Each pile after the step, from its bottom card to its top card.
    cards_left : int
    rules : Rules

    Examples
    --------
    >>> print(janine.example.before_the_blunder().steps[1])
    cover Q + A = 13         | 10♥ 9♠ 9♥ 7♦ | 46 left
    """

    action: Literal["start", "cover", "open"]
    move: Move
    covered: tuple[Card, ...]
    dealt: tuple[Card, ...]
    piles: tuple[Pile, ...]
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

    Parameters
    ----------
    deck : Deck
        The cards in dealing order. They are not shuffled.
    rules : Rules
    steps : tuple of Step
        What has happened so far. Leave it out to start a game.
    player : str, optional
        Who made the moves, if `play` did. It is for labels only.

    Examples
    --------
    >>> game = janine.Game(Deck.parse("10S QS AC 7D 9S 9H", partial=True))
    >>> game.tops, game.cards_left
    ((10, 12, 1, 7), 2)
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
        """Whether the deck is empty, on few enough piles.

        Parameters
        ----------
        objective : int, optional
            The most piles that still win. It is needed where piles grow, and only there.

        Examples
        --------
        >>> janine.Game(Deck.parse("10S QS AC 7D 9S 9H", partial=True)).move((1, 2)).won()
        True
        """
        most = checked_objective(self.rules, objective)
        return self.cards_left == 0 and len(self.piles) <= most

    def move(self, move: Iterable[int]) -> Game:
        """The game after covering some piles with the next cards, left pile first.

        Parameters
        ----------
        move : iterable of int
            The piles, counted from 0. A move against the rules raises `IllegalMove`.

        Examples
        --------
        >>> janine.example.before_the_blunder().move((1, 2)).tops
        (5, 6, 12, 12)
        """
        label = labels_for(self.deck[0])
        chosen = checked_move(move, self.tops, self.cards_left, self.rules, label)
        first = len(self.deck) - self.cards_left
        dealt = tuple(self.deck[first + i] for i in range(len(chosen)))
        piles = list(self.piles)
        covered = tuple(piles[pile][-1] for pile in chosen)
        for pile, card in zip(chosen, dealt, strict=True):
            piles[pile] += (card,)
        left = self.cards_left - len(dealt)
        step = Step("cover", chosen, covered, dealt, tuple(piles), left, self.rules)
        return replace(self, steps=self.steps + self._with_openings(step), player=None)

    def _with_openings(self, step: Step) -> tuple[Step, ...]:
        """The step, and then the piles that must open because there is no move."""
        left, tops = step.cards_left, [card.value for card in step.tops]
        if not self.rules.grows or not left or self.rules.moves(tops, left):
            return (step,)
        card = self.deck[-left]
        piles = (*step.piles, (card,))
        opening = Step("open", (len(tops),), (), (card,), piles, left - 1, self.rules)
        return (step, *self._with_openings(opening))

    def to_frame(self) -> pd.DataFrame:
        """One row for each step.

        Examples
        --------
        >>> janine.example.before_the_blunder().to_frame()["cards left"].tolist()
        [48, 46, 44, 43, 42, 40, 38]
        """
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
            where = " applies only where piles grow (variants 2 and 3)"
            raise ValueError(Message(Argument("objective", objective), where))
        return rules.piles
    if objective is None:
        advice = f"piles grow in {rules.name}, so say how many still win, such as "
        raise ValueError(Message(advice, Argument("objective", max(4, rules.piles))))
    return checks.whole("objective", objective, rules.piles)
