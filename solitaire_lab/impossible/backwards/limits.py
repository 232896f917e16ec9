"""What can be read backwards, and how much work may be asked for."""

from decimal import Decimal

from scipy.sparse.csgraph import connected_components

from solitaire_lab._common import checks
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab.cards import Deck, checked_deck
from solitaire_lab.impossible import tables
from solitaire_lab.impossible.rules import Rules, checked_rules

BUDGET = 1e11  # steps, each of which lays one card
STEPS_AN_HOUR = 10**11  # of one core, roughly

UNDECIDED, WON, LOST = -1, 0, 1  # a search for a line. At most 0 is then a bound on the wins.
MOST_HISTORIES = 2**20  # for one deal. Saved runs depend on it.


def check_rules(rules: Rules) -> None:
    """Refuse the rules under which a card can affect those after it."""
    if (checked_rules(rules).distances, rules.action) != ((2,), "mount"):
        problem = (
            f"must have mounts at distance 2 to be read backwards, not ({rules.name}). "
            "impossible.play and impossible.simulate take any rules"
        )
        raise ValueError(checks.about("rules", problem))


def checked(deck: Deck, rules: Rules) -> tables.Matches:
    """Whether cards match, by their places in a deck that can be read backwards by these rules."""
    check_rules(rules)
    return tables.matches(checked_deck(deck), rules)


def cannot_be_won(matches: tables.Matches) -> bool:
    """Whether the cards fall into three or more groups with no match between. Each keeps a pile."""
    groups, _ = connected_components(matches)
    return groups > 2


def check_cost(work: str, steps: int, budget: float, advice: Message | str) -> None:
    """Refuse work of more steps than the budget."""
    if steps > checks.whole("budget", budget, 1):
        hours = Decimal(steps) / STEPS_AN_HOUR  # it may be too large for a float
        cost = f"{work} takes about {Decimal(steps):.1e} steps, or {hours:.2g} hours of one core"
        limit = Message("more than the ", Argument("budget"), f" of {Decimal(budget):.1e}")
        raise ValueError(Message(cost, ", which is ", limit, ". Raise that, or ", advice))
