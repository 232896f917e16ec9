"""The rules in plain Python. Every kernel is tested against them.

After each card, `play` asks for `next_match` and makes its move, until there is none.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from solitaire_lab._common import checks
from solitaire_lab.cards import Card
from solitaire_lab.impossible import settings
from solitaire_lab.impossible.settings import Match

Pile = tuple[Card, ...]  # from the bottom card to the top card

# What two cards may share, for each named match.
MATCHES = {
    "suit": ("suit",),
    "value": ("value",),
    "colour": ("colour",),
    "suit or value": ("suit", "value"),
    "colour or value": ("colour", "value"),
}
ACTIONS = ("mount", "jump", "discard")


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
        """What a named match finds that two cards share: "suit", "colour", "value" or None."""
        if isinstance(self.match, str):
            for feature in MATCHES[self.match]:
                if getattr(left, feature) == getattr(right, feature):
                    return feature
        return None

    def matches(self, left: Card, right: Card) -> bool:
        """Whether two tops match."""
        if isinstance(self.match, str):
            return self.shared(left, right) is not None
        return settings.answer(self.match, left, right)

    def next_match(
        self, tops: Sequence[Card], *, rightmost: bool = False, start: int = 0
    ) -> tuple[int, int] | None:
        """The piles i < j that move next: the leftmost j with a match, at the greatest distance.

        `start` is the least j to try. `rightmost` breaks the rule, and takes the rightmost j.
        """
        places = range(start, len(tops))
        for j in reversed(places) if rightmost else places:
            for distance in reversed(self.distances):
                if distance <= j and self.matches(tops[j - distance], tops[j]):
                    return j - distance, j
        return None

    def moved(self, piles: tuple[Pile, ...], i: int, j: int) -> tuple[Pile, ...]:
        """The row after the move for a match of piles i and j, which count from 0."""
        before, between, after = piles[:i], piles[i + 1 : j], piles[j + 1 :]
        if self.action == "mount":  # pile i + 1 goes on pile i
            return (*before, piles[i] + piles[i + 1], *piles[i + 2 :])
        if self.action == "jump":  # pile j goes on pile i
            return (*before, piles[i] + piles[j], *between, *after)
        return (*before, sum(between, ()) + piles[i], piles[j], *after)  # those between go under it

    @property
    def fewest_piles(self) -> int:
        """The fewest piles that a move can leave. A match may keep more: by suit, one of each."""
        return 2 if self.action == "discard" else min(self.distances)

    def objective(self, objective: object = None) -> int:
        """The most piles that still win: by default, `fewest_piles`. Any rules take 2."""
        if objective is None:
            return self.fewest_piles
        return checks.whole("objective", objective, min(2, self.fewest_piles))

    @property
    def name(self) -> str:
        """The rules in words. A function goes by its name."""
        return settings.in_words(self.match, self.distances, self.action)

    def __post_init__(self) -> None:
        settings.check_match(self.match, MATCHES)
        checks.one_of("action", self.action, ACTIONS)
        object.__setattr__(self, "distances", settings.distances(self.distances, self.action))


STANDARD = Rules()


def match(a: Card, b: Card) -> str | None:
    """What two cards share in the standard game: "suit", "value" or None."""
    return STANDARD.shared(a, b)


def checked_rules(rules: object) -> Rules:
    """`rules`, if they are this game's."""
    if not isinstance(rules, Rules):
        problem = f"must be impossible.Rules, such as impossible.Rules('colour'), not {rules!r:.80}"
        raise TypeError(checks.about("rules", problem))
    return rules
