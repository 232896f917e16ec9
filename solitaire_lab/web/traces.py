"""Games as the browser draws them: the cards, the rules, and a frame for each step.

A trace holds facts and no sentence: frontend/words.js words it. frontend/frames.js makes the same
frames from the browser's own engine. A frame names a card by its place in the dealt deck, so a
deck may repeat a card.

    tops, depths   each pile's top card and its number of cards
    left           the cards still in the deck
    match          Impossible: the piles `first` and `last` that match next, and `by` what
    would          Impossible: the unseen cards that would make a match if dealt next
    covered        Janine: the piles that this step covered
    moves          Janine: the legal moves
"""

from collections.abc import Iterable, Sequence
from typing import Any

from solitaire_lab import impossible, janine
from solitaire_lab.cards import Card, Deck, artwork

Facts = dict[str, Any]

HIGHEST_VALUE = 13
VARIANTS = tuple(map(janine.Rules.variant, range(5)))


def cards_of(cards: Iterable[Card]) -> list[Facts]:
    """Cards as the browser has them."""
    return [
        {"value": card.value, "suit": card.suit, "index": artwork.index(card), "name": card.name}
        for card in cards
    ]


def impossible_rules(rules: impossible.Rules) -> Facts:
    """The rules as the browser has them. A match that is a Python function is None."""
    return {
        "match": rules.match if isinstance(rules.match, str) else None,
        "distances": list(rules.distances),
        "action": rules.action,
        "name": rules.name,
    }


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
        "name": rules.name,
        "label": rules_text(rules),
    }


def rules_text(rules: janine.Rules) -> str:
    """The rules' name and, for one of the post's variants, what it allows."""
    if rules not in VARIANTS:
        return rules.name
    return f"{rules.name}: {rules.moves_named}{', growing piles' if rules.grows else ''}"


def game_and_rules(rules: impossible.Rules | janine.Rules) -> Facts:
    """Which game these are the rules of, and the rules."""
    if isinstance(rules, janine.Rules):
        return {"game": "janine", "rules": janine_rules(rules)}
    return {"game": "impossible", "rules": impossible_rules(rules)}


def trace_of(game: impossible.Game | janine.Game) -> Facts:
    """What a game itself tells the table. Its host adds the deal, objective, title and player."""
    frames = janine_frames(game) if isinstance(game, janine.Game) else impossible_frames(game)
    return game_and_rules(game.rules) | {"cards": cards_of(game.deck), "frames": frames}


def impossible_frames(game: impossible.Game) -> list[Facts]:
    """Frame 0 is the empty table, and frame n follows `game.steps[n - 1]`."""
    deck, rules = game.deck, game.rules
    piles: Any = ()  # of places, which the rules move just as they would cards
    left, frames = len(deck), []
    for coming in [*game.steps, None]:
        frame: Facts = _layout(piles, left) | {"match": None, "would": None}
        if coming and coming.pair:
            first, last = coming.pair
            frame["match"] = {"first": first, "last": last, "by": coming.by}
            piles = rules.moved(piles, first, last)
        elif coming:
            frame["would"] = _would_match(deck, rules, frame["tops"], left)
            piles, left = (*piles, (len(deck) - left,)), left - 1
        frames.append(frame)
    return frames


def _would_match(
    deck: Deck, rules: impossible.Rules, tops: Sequence[int], left: int
) -> list[int] | None:
    """None where there is nothing to ask: the row is too short, or the match cannot tell."""
    targets = [deck[tops[-distance]] for distance in rules.distances if distance <= len(tops)]
    if not targets:
        return None
    unseen = range(len(deck) - left, len(deck))
    try:
        return [place for place in unseen if any(rules.matches(t, deck[place]) for t in targets)]
    except Exception:  # a user's match may fail on cards that this game never compared
        return None


def janine_frames(game: janine.Game) -> list[Facts]:
    """Frame n follows `game.steps[n]`."""
    piles: list[list[int]] = []
    dealt, frames = 0, []
    for step in game.steps:
        piles += [[] for _ in step.piles[len(piles) :]]
        for pile in step.move:
            piles[pile].append(dealt)
            dealt += 1
        moves = game.rules.moves([card.value for card in step.tops], step.cards_left)
        covered = list(step.move) if step.covered else []
        facts = {"covered": covered, "moves": [list(move) for move in moves]}
        frames.append(_layout(piles, step.cards_left) | facts)
    return frames


def moves_made(game: janine.Game) -> list[list[int]]:
    """The moves from which the browser's engine can make the frames again."""
    return [list(step.move) for step in game.steps if step.covered]


def _layout(piles: Sequence[Sequence[int]], left: int) -> Facts:
    tops = [pile[-1] for pile in piles]
    return {"tops": tops, "depths": [len(pile) for pile in piles], "left": left}
