"""The rules in plain Python. Every kernel is tested against them.

The first three functions are the whole game, and `Rules` chooses their settings.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from solitaire_lab._common import checks
from solitaire_lab.cards import Card

Pile = tuple[Card, ...]  # from the bottom card to the top card
Match = Callable[[Card, Card], object]

# What two cards may share, for each named match.
MATCHES = {
    "suit": ("suit",),
    "value": ("value",),
    "colour": ("colour",),
    "suit or value": ("suit", "value"),
    "colour or value": ("colour", "value"),
}
ACTIONS = ("mount", "jump", "discard")


def _shared(match: str, left: Card, right: Card) -> str | None:
    for feature in MATCHES[match]:
        if getattr(left, feature) == getattr(right, feature):
            return feature
    return None


def _next_match(rules: Rules, tops: Sequence[Card], places: range) -> tuple[int, int] | None:
    for j in places:  # from left to right
        for distance in reversed(rules.distances):  # the greatest first
            if distance <= j and rules.matches(tops[j - distance], tops[j]):
                return j - distance, j
    return None


def _moved(action: str, piles: tuple[Pile, ...], i: int, j: int) -> tuple[Pile, ...]:
    before, between, after = piles[:i], piles[i + 1 : j], piles[j + 1 :]
    if action == "mount":  # pile i + 1 goes on pile i
        return (*before, piles[i] + piles[i + 1], *piles[i + 2 :])
    if action == "jump":  # pile j goes on pile i
        return (*before, piles[i] + piles[j], *between, *after)
    return (*before, sum(between, ()) + piles[i], piles[j], *after)  # those between go under it


@dataclass(frozen=True)
class Rules:
    """The Impossible Solitaire, or one of its relatives.

    Parameters
    ----------
    match : str or function
        "suit", "value", "colour", "suit or value" or "colour or value"; or a function of the left
        card and the right one that says whether they match. It must depend on those cards alone.
    distances : int or sequence of int
        How far apart two tops are compared. Neighbours are at distance 1.
    action : {"mount", "jump", "discard"}
        What goes to the left pile of a match: its right neighbour goes on it, the matching pile
        goes on it, or the piles between go under it.

    Examples
    --------
    >>> accordion = impossible.Rules(distances=(1, 3), action="jump")
    >>> accordion.name, accordion.fewest_piles
    ('suit or value, distances 1 and 3, jump', 1)
    >>> close = impossible.Rules(lambda left, right: abs(left.value - right.value) <= 2)
    >>> impossible.play(Deck.small(13, 1), rules=close).tops
    (Q♠, K♠)
    """

    match: str | Match = "suit or value"
    distances: tuple[int, ...] = (2,)
    action: str = "mount"

    def shared(self, left: Card, right: Card) -> str | None:
        """What a named match finds that two cards share: "suit", "colour", "value" or None.

        Parameters
        ----------
        left, right : Card
            The two tops.

        Examples
        --------
        >>> impossible.Rules("colour or value").shared(Card(2, "Hearts"), Card(9, "Diamonds"))
        'colour'
        """
        return _shared(self.match, left, right) if isinstance(self.match, str) else None

    def matches(self, left: Card, right: Card) -> bool:
        """Whether two cards match.

        Parameters
        ----------
        left, right : Card
            The two tops.

        Examples
        --------
        >>> impossible.Rules().matches(Card(2, "Hearts"), Card(9, "Diamonds"))
        False
        """
        if isinstance(self.match, str):
            return _shared(self.match, left, right) is not None
        return _answer(self.match, left, right)

    def next_match(
        self, tops: Sequence[Card], *, rightmost: bool = False, start: int = 0
    ) -> tuple[int, int] | None:
        """The piles i < j that move next: the leftmost j with a match, at the greatest distance.

        Parameters
        ----------
        tops : sequence of Card
            The top cards, from left to right.
        rightmost : bool
            Whether to break the rule, and take the rightmost j.
        start : int
            The least j to try, where the piles before it are known to have no match.

        Examples
        --------
        >>> impossible.Rules().next_match(Deck.parse("QD 5D 5S JC 3S JD", partial=True))
        (2, 4)
        """
        places = range(start, len(tops))
        return _next_match(self, tops, places[::-1] if rightmost else places)

    def moved(self, piles: tuple[Pile, ...], i: int, j: int) -> tuple[Pile, ...]:
        """The row after the action for a match.

        Parameters
        ----------
        piles : tuple of tuples of Card
            The row. A pile runs from its bottom card to its top.
        i, j : int
            The matching piles, counted from 0.

        Examples
        --------
        >>> row = tuple((card,) for card in Deck.small(3, 1))
        >>> impossible.Rules().moved(row, 0, 2)
        ((A♠, 2♠), (3♠,))
        """
        return _moved(self.action, piles, i, j)

    @property
    def fewest_piles(self) -> int:
        """The fewest piles that a move can leave. A match may keep more: by suit, one of each."""
        return 2 if self.action == "discard" else min(self.distances)

    def objective(self, objective: object = None) -> int:
        """The most piles that still win.

        Parameters
        ----------
        objective : int, optional
            It is checked and returned; the default is `fewest_piles`. Any rules take 2, so that
            they can all be compared.

        Examples
        --------
        >>> impossible.Rules().objective(), impossible.Rules(distances=3).objective()
        (2, 3)
        """
        if objective is None:
            return self.fewest_piles
        return checks.whole("objective", objective, min(2, self.fewest_piles))

    @property
    def name(self) -> str:
        """The rules in words. A function goes by its name."""
        match = self.match if isinstance(self.match, str) else _name_of(self.match)
        *nearer, farthest = map(str, self.distances)
        apart = f"distances {', '.join(nearer)} and" if nearer else "distance"
        return f"{match}, {apart} {farthest}, {self.action}"

    def __post_init__(self) -> None:
        if not callable(self.match) and not (isinstance(self.match, str) and self.match in MATCHES):
            allowed = f"{', '.join(map(repr, MATCHES))} or a function of two cards"
            raise ValueError(checks.about("match", f"must be {allowed}, not {self.match!r:.80}"))
        checks.one_of("action", self.action, ACTIONS)
        object.__setattr__(self, "distances", _checked_distances(self.distances, self.action))


def match(a: Card, b: Card) -> str | None:
    """What two cards share in the standard game: "suit", "value" or None.

    Parameters
    ----------
    a, b : Card
        The two cards.

    Examples
    --------
    >>> impossible.match(Card(5, "Hearts"), Card(5, "Clubs"))
    'value'
    """
    return STANDARD.shared(a, b)


def checked_rules(rules: object) -> Rules:
    """`rules`, if they are this game's."""
    if not isinstance(rules, Rules):
        problem = f"must be impossible.Rules, such as impossible.Rules('colour'), not {rules!r:.80}"
        raise TypeError(checks.about("rules", problem))
    return rules


def _checked_distances(given: object, action: str) -> tuple[int, ...]:
    listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    distances = tuple(sorted({checks.whole("distances", distance, 1) for distance in listed}))
    if not distances:
        raise ValueError(checks.about("distances", "must hold at least one distance, such as 2"))
    if action == "discard" and 1 in distances:
        problem = "must be 2 or more to discard: no pile lies between neighbours"
        raise ValueError(checks.about("distances", problem))
    return distances


def _name_of(function: Match) -> str:
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def _answer(function: Match, left: Card, right: Card) -> bool:
    try:
        return bool(function(left, right))
    except Exception as error:
        raise ValueError(
            f"the match {_name_of(function)}({left}, {right}) raised {type(error).__name__}: "
            f"{error}. A match takes the left card and the right one, and returns True or False"
        ) from error


STANDARD = Rules()
