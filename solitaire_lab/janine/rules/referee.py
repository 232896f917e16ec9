"""Why a move, a deck or an objective is refused, and how a move's sum is written."""

from collections.abc import Callable, Iterable, Sequence

from solitaire_lab._common import checks
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab.cards import Card, Deck, labels_for, value_label
from solitaire_lab.janine.rules.plain import STANDARD, Move, Rules
from solitaire_lab.janine.rules.settings import SIZE_NAMES


class IllegalMove(ValueError):
    """A move that the rules refuse. The message is the reason."""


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


def checked_rules(rules: object, deck: Deck) -> Rules:
    """`rules`, if the deck can start their piles."""
    rules = checks.instance("rules", rules, Rules, "Rules.variant(1)")
    if len(deck) < rules.piles:
        raise ValueError(f"{rules.piles} piles need at least {rules.piles} cards, not {len(deck)}")
    return rules


def checked_objective(rules: Rules, objective: object) -> int:
    """The most piles that still win."""
    if not rules.grows:
        if objective is not None:
            where = " applies only where piles grow (variants 2 and 3)"
            raise checks.FixedObjectiveError(Message(Argument("objective", objective), where))
        return rules.piles
    if objective is None:
        advice = f"piles grow in {rules.name}, so say how many still win, such as "
        raise ValueError(Message(advice, Argument("objective", max(4, rules.piles))))
    return checks.whole("objective", objective, rules.piles)
