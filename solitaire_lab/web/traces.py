"""Games as the browser draws them: a list of cards, and a frame for each step.

Every rule is applied here or in the engines. A frame names a card by its place in the deck, and
in its sentences `{7}` stands for card 7. `did` says what happened, and `then` what is on show.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from solitaire_lab import impossible, janine
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import Card, Deck, artwork
from solitaire_lab.janine.rules import covers

Trace = dict[str, Any]
Frame = dict[str, Any]
Places = dict[Card, int]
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


def _trace(
    game: str, title: str, about: str, deck: Deck, frames: list[Frame], **more: Any
) -> Trace:
    cards = [
        {"value": card.value, "suit": card.suit, "index": artwork.index(card), "name": card.name}
        for card in deck
    ]
    return {"game": game, "title": title, "about": about, "cards": cards, "frames": frames, **more}


def _frame(piles: Sequence[Sequence[Card]], left: int, places: Places) -> Frame:
    tops = [places[pile[-1]] for pile in piles]
    return {"tops": tops, "depths": [len(pile) for pile in piles], "left": left}


def _say(sentence: str, places: Places, *cards: Card) -> str:
    return sentence.format(*(f"{{{places[card]}}}" for card in cards))


def _about(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _goal(objective: int | None) -> str:
    return f"to win: at most {objective} piles" if objective else ""


def of_impossible(game: impossible.Game, objective: int, title: str, about: str) -> Trace:
    """Frame 0 is the empty table, and frame n follows `game.steps[n - 1]`."""
    places = {card: place for place, card in enumerate(game.deck)}
    frames = [
        _frame((), len(game.deck), places)
        | {
            "did": "Two cards with one pile between them match if they share a suit or a value.",
            "then": "Step forward to deal the first card.",
        }
    ]
    chain = 0
    for step, coming in zip(game.steps, [*game.steps[1:], None], strict=False):
        chain = chain + 1 if step.matched else 0
        frame = _frame(step.piles, step.cards_left, places) | _comparison(step, coming, places)
        frame["did"] = _deed(step, chain, places)
        if coming and not coming.matched and len(step.piles) > 1:
            frame["odds"] = _odds(step, game.deck, places)
        frames.append(frame)
    won, piles = game.won(objective), counted(len(game.piles), "pile")
    frames[-1] |= {"won": won, "verdict": f"{'Won' if won else 'Lost'} with {piles}"}
    title, about = title or "The Impossible Solitaire", _about(about, _goal(objective))
    return _trace("impossible", title, about, game.deck, frames, objective=objective, grows=True)


def _deed(step: impossible.Step, chain: int, places: Places) -> str:
    if not step.matched:
        return _say("Dealt {}.", places, step.card)
    sentence = f"{{0}} mounted {{1}} because {{1}} and {{2}} share a {step.by}."
    deed = _say(sentence, places, step.card, *step.matched)
    return f"Chain of {chain}: {deed}" if chain > 1 else deed


def _comparison(step: impossible.Step, coming: impossible.Step | None, places: Places) -> Frame:
    if coming and coming.matched:
        sentence = f"{{0}} and {{1}} share a {coming.by}, so {{2}} mounts {{0}}."
        then = _say(sentence, places, *coming.matched, coming.card)
        return {"then": then, "compared": {"first": coming.position, "by": coming.by}}
    if step.matched:
        return {"then": "No match is left."}
    if len(step.piles) < 3:
        return {"then": "A match takes three piles."}
    then = _say("{} and {} share neither suit nor value.", places, step.tops[-3], step.card)
    return {"then": then, "compared": {"first": len(step.piles) - 3, "by": None}}


def _odds(step: impossible.Step, deck: Deck, places: Places) -> dict[str, Any]:
    """The unseen cards that would match if dealt next, sorted so as to hide their order."""
    target, unseen = step.tops[-2], tuple(deck)[-step.cards_left :]
    would = [card for card in unseen if impossible.match(target, card)]
    would.sort(key=lambda card: (card.suit != target.suit, card.suit, card.value))
    hits, share = len(would), f"{len(would) / len(unseen):.0%}"
    equals = "≈" if 100 * hits % len(unseen) else "="
    text = (
        f"{hits} of {counted(len(unseen), 'unseen card')} would match {{}}: "
        f"{hits}/{len(unseen)} {equals} {share}"
    )
    return {
        "target": places[target],
        "cards": [places[card] for card in would],
        "text": _say(text, places, target),
    }


def of_janine(game: janine.Game, objective: int | None, title: str, about: str) -> Trace:
    """Frame n follows `game.steps[n]`. Where piles grow, `objective` may be None."""
    deck, rules = game.deck, game.rules
    places = {card: place for place, card in enumerate(deck)}
    frames = []
    for step, coming in zip(game.steps, [*game.steps[1:], None], strict=True):
        moves = rules.moves([card.value for card in step.tops], step.cards_left)
        unseen = Counter(card.value for card in tuple(deck)[len(deck) - step.cards_left :])
        frames.append(
            _frame(step.piles, step.cards_left, places)
            | {
                "did": _janine_deed(step, places),
                "then": _janine_outlook(step, coming, bool(moves)),
                "coming": list(coming.move) if coming and coming.covered else [],
                "moves": [[list(move), covers([step.tops[i] for i in move])] for move in moves],
                "unseen": [unseen[value] for value in deck.values],
            }
        )
    if not game.moves:
        frames[-1] |= _janine_verdict(game, objective)
    values = list({card.value: artwork.index(card) for card in sorted(deck, key=_value)}.values())
    title, about = title or "Janine primes", _about(rules_text(rules), about, _goal(objective))
    more = {"objective": objective, "grows": rules.grows, "values": values}
    return _trace("janine", title, about, deck, frames, **more)


def _value(card: Card) -> int:
    return card.value


def rules_text(rules: janine.Rules) -> str:
    """The rules' name and, for a preset, what it allows."""
    if not rules.name.startswith(("standard", "variant")):
        return rules.name
    return f"{rules.name}: {rules.moves_named}{', growing piles' * rules.grows}"


def _janine_deed(step: janine.Step, places: Places) -> str:
    dealt = _say(" ".join(["{}"] * len(step.dealt)), places, *step.dealt)
    if step.action == "start":
        return f"The first cards are {dealt}."
    if step.action == "open":
        return f"With no move, {dealt} opened a new pile."
    return f"Covered {covers(step.covered)} with {dealt}."


def _janine_outlook(step: janine.Step, coming: janine.Step | None, can_move: bool) -> str:
    if coming and coming.covered:
        return f"Next move: {covers(coming.covered)}, a prime."
    if can_move:
        return "Which cards add up to a prime?"
    return "There is no move." if step.cards_left else "The deck is empty."


def _janine_verdict(game: janine.Game, objective: int | None) -> Frame:
    if not game.rules.grows:
        lost = f"Lost with {counted(game.cards_left, 'card')} left"
        return {"won": game.won(), "verdict": "Won" if game.won() else lost}
    won = objective is not None and game.won(objective)
    outcome = "Finished" if objective is None else "Won" if won else "Lost"
    return {"won": won, "verdict": f"{outcome} with {counted(len(game.piles), 'pile')}"}
