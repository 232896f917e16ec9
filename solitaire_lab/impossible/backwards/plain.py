"""The plain program. The kernels are tested against it, and it against the forward rules.

All that a card needs to know of the cards after it is their history: their first two tops, moment
by moment. It goes at the earliest moment whose second top it matches, or else it stays for good.
"""

from solitaire_lab.cards import Deck
from solitaire_lab.impossible.backwards.limits import checked
from solitaire_lab.impossible.rules import STANDARD, Rules

History = tuple[tuple[int, int], ...]  # cards go by number, so that copies can be told apart


def history_with(card: int, history: History, when: int | None) -> History:
    """The history once `card` lies in front, and goes at the moment `when`, or never."""
    before, after = (history, ()) if when is None else (history[: when + 1], history[when:])
    firsts = dict.fromkeys(first for first, _ in before)
    return (*((card, first) for first in firsts), *after)


def piles(deck: Deck, *, rules: Rules = STANDARD) -> int:
    """The piles that a deal ends in, as `len(impossible.play(deck).piles)` gives them.

    Examples
    --------
    >>> impossible.backwards.piles(Deck.parse("QD 5D 5S JC KD 3S JD", partial=True))
    2
    """
    matches = checked(deck, rules)
    history: History = ((len(deck) - 2, len(deck) - 1),)
    count = min(len(deck), 2)
    for card in reversed(range(len(deck) - 2)):
        moments = (when for when, (_, second) in enumerate(history) if matches[card, second])
        when = next(moments, None)
        count += when is None
        history = history_with(card, history, when)
    return count
