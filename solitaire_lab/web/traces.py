"""Cards, rules and moves as the browser has them: facts, with no sentence. See web/types.d.ts."""

from collections.abc import Iterable, Sequence
from typing import Any

from solitaire_lab import impossible, janine
from solitaire_lab._common.messages import name_of
from solitaire_lab.cards import POKER, Card, Deck
from solitaire_lab.impossible.settings import Match

Facts = dict[str, Any]

HIGHEST_VALUE = 13
EVERY_CARD = (*POKER, *Deck.spanish())
FAILED = object()  # the answer of a match that raised an error


def cards_of(cards: Iterable[Card]) -> list[Facts]:
    """Cards as the browser has them."""
    return [{"value": card.value, "suit": card.suit} for card in cards]


def impossible_rules(rules: impossible.Rules, cards: Sequence[Card] = EVERY_CARD) -> Facts:
    """The rules as the browser has them. A Python match goes as its table for these cards."""
    facts = {"match": rules.match, "distances": list(rules.distances), "action": rules.action}
    if isinstance(rules.match, str):
        return facts
    name = name_of(rules.match).strip("<>")
    codes = [f"{card.value}{card.suit}" for card in cards]
    table = {"cards": codes, "rows": _match_rows(rules.match, cards)}
    return facts | {"match": None, "matchName": name, "table": table}


def _match_rows(match: Match, cards: Sequence[Card]) -> list[str]:
    """For each left card, "1" or "0" for each right one; or "!" where the match fails."""

    def answer(left: Card, right: Card) -> object:
        try:
            said = match(left, right)
            return None if said is None else bool(said)
        except Exception:  # a user's match may fail on cards that its game never compares
            return FAILED

    rows, again = ([[answer(left, right) for right in cards] for left in cards] for _ in range(2))
    if rows != again:
        raise ValueError("the match must depend on the cards alone, but it changed its answer")
    if {said for row in rows for said in row} - {FAILED} == {None}:
        raise ValueError("the match returned None for every pair: it must return True or False")
    return ["".join("!" if said is FAILED else "01"[bool(said)] for said in row) for row in rows]


def janine_rules(rules: janine.Rules) -> Facts:
    """The rules as the browser has them, with every allowed sum and each value's points."""
    points = [0, *map(rules.points_of, range(1, HIGHEST_VALUE + 1))]
    primes = filter(rules.allows, range(max(points) * max(rules.sizes) + 1))
    return {
        "sizes": list(rules.sizes),
        "piles": rules.piles,
        "grows": rules.grows,
        "sums": sorted(primes if rules.sums is None else rules.sums),
        "points": points,
        "primes": rules.sums is None,
    }


def game_and_rules(
    rules: impossible.Rules | janine.Rules, cards: Sequence[Card] = EVERY_CARD
) -> Facts:
    """Which game these are the rules of, and the rules."""
    if isinstance(rules, janine.Rules):
        return {"game": "janine", "rules": janine_rules(rules)}
    return {"game": "impossible", "rules": impossible_rules(rules, cards)}


def moves_made(game: impossible.Game | janine.Game) -> list[list[int]]:
    """The moves from which the browser plays a game again, as a `Line` has them."""
    if isinstance(game, janine.Game):
        return [list(step.move) for step in game.steps if step.covered]
    return [[step.cards_left, *step.pair] for step in game.steps if step.pair]
