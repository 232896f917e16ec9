"""What a class plays: its settings, and the little in which the two games differ."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial, reduce
from typing import NamedTuple

from solitaire_lab import impossible, janine
from solitaire_lab.cards import Card, Deck
from solitaire_lab.janine.rules import checked_rules
from solitaire_lab.web import class_page
from solitaire_lab.web.traces import Facts

Line = list[list[int]]  # the moves of one game, each a list of piles


class Game(NamedTuple):
    name: str
    rounds: int
    results: tuple[int, int]  # the least and the most
    replay: Callable[[Deck, Line], int | None]  # the result, or None while there is a move
    players: dict[str, Callable[[Deck], janine.Game]]  # who else plays the class's deals
    columns: tuple[str, ...]  # of the CSV


def _replay_impossible(deal: Deck, line: Line) -> int:
    if line:
        raise janine.IllegalMove("this game has no choices")
    return len(impossible.play(deal).piles)


def _replay_janine(rules: janine.Rules, deal: Deck, line: Line) -> int | None:
    game = reduce(janine.Game.move, line, janine.Game(deal, rules))
    return None if game.moves else game.result


@dataclass(frozen=True)
class Settings:
    """They never change: other settings make another class."""

    deck: Deck
    seed: int
    objective: int | None  # in the Impossible Solitaire
    variant: int | None  # in Janine primes

    @cached_property
    def game(self) -> Game:
        cards = len(self.deck)
        if self.variant is None:
            return Game("impossible", 1, (2, cards), _replay_impossible, {}, ("deal", "piles"))
        rules = checked_rules(janine.Rules.variant(self.variant), self.deck)
        players = {"card": class_page.INDEX_CARDS[self.variant], "foresight": "foresight"}
        return Game(
            name="janine",
            rounds=2,
            results=(rules.piles, cards) if rules.grows else (0, cards - rules.piles),
            replay=partial(_replay_janine, rules),
            players={k: partial(janine.play, strategy=v, rules=rules) for k, v in players.items()},
            columns=("round", "deal", "result", "moves", "seed", "variant", "deck"),
        )

    @property
    def goal(self) -> str:
        if self.variant is None:
            return f"At most {self.objective} piles win."
        return f"Janine primes, {janine.Rules.variant(self.variant).name}."

    def facts(self) -> Facts:
        """As the pages have them."""
        shared = class_page.settings(self.deck, self.seed, self.objective)
        return {"game": self.game.name, "variant": self.variant, **shared}

    def to_json(self) -> str:
        cards = [[card.value, card.suit] for card in self.deck]
        return json.dumps([cards, self.seed, self.objective, self.variant])

    @staticmethod
    @cache
    def from_json(text: str) -> "Settings":
        cards, *others = json.loads(text)
        return Settings(Deck(Card(*card) for card in cards), *others)
