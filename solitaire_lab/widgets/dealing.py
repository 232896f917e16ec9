"""Choosing a deal and an objective: what the stepper and the Janine table share."""

from __future__ import annotations

from dataclasses import dataclass, replace

from solitaire_lab._common import checks
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.runs import seed_or_new
from solitaire_lab.shuffle import Riffle, checked_shuffle
from solitaire_lab.web import traces
from solitaire_lab.web.traces import Facts
from solitaire_lab.widgets.controls import DECKS, Panel, number_in, offer
from solitaire_lab.widgets.paste import PasteBox
from solitaire_lab.widgets.table import Table

NAMES = {Deck.named(name): name for name in DECKS}


@dataclass(frozen=True)
class Deal:
    """Game number `game` of a run with this deck and seed, or with no seed the deck as it is."""

    deck: Deck
    seed: int | None
    game: int = 0
    shuffle: Riffle | None = None

    @classmethod
    def given(cls, deck: Deck | None, seed: int | None, game: int, shuffle: Riffle | None) -> Deal:
        """From a widget's arguments. Only a deck that comes alone is dealt as given."""
        game, shuffle = checks.whole("game", game, 0, checks.LARGEST), checked_shuffle(shuffle)
        if deck is None:
            return cls(POKER, seed_or_new(seed), game, shuffle)
        checks.instance("deck", deck, Deck, "Deck.poker()")
        if seed is not None or shuffle:
            return cls(deck, seed_or_new(seed), game, shuffle)
        if game:
            raise ValueError(f"game={game} needs a seed: without one the deck is dealt as given")
        return cls(deck, None)

    @property
    def cards(self) -> Deck:
        """The cards in the order dealt."""
        if self.seed is None:
            return self.deck
        return self.deck.shuffled(self.seed, self.game, self.shuffle)

    @property
    def next(self) -> Deal:
        """The next game of the run. A deck as given starts a new run."""
        if self.seed is None:
            return replace(self, seed=seed_or_new(None))
        return replace(self, game=(self.game + 1) % (checks.LARGEST + 1))

    @property
    def facts(self) -> Facts:
        """The deal as the browser names it. There, 0 riffles mean the uniform shuffle."""
        as_given = self.seed is None or (self.shuffle is not None and not self.shuffle.times)
        return {
            "deck": self.deck.name,
            "seed": None if as_given else str(self.seed),
            "game": str(self.game),
            "riffles": self.shuffle.times if self.shuffle and not as_given else 0,
        }

    def __str__(self) -> str:
        if self.seed is None:
            return f"{self.deck.name} deck, as given"
        shuffle = f"{self.shuffle.name}, " if self.shuffle else ""
        return f"{self.deck.name} deck, {shuffle}seed {self.seed}, game {self.game}"


def fitting(objective: int, deck: Deck, usual: int) -> int:
    """The objective to go on with when the deck changes: a smaller deck may have no use for it."""
    return objective if objective <= len(deck) else usual


class DealPanel(Panel):
    """A table, and the controls that choose its deal."""

    def __init__(self, deal: Deal, title: str) -> None:
        self._title = checks.instance("title", title, str, "'Lesson 3'")
        super().__init__()
        self._deal = deal
        self._own: Deck | None = None  # stays on the menu after another deck is chosen
        self._table = Table()
        self._deck_menu = self._menu("Deck", "auto", self._choose_deck)
        self._seed_field = self._field("Seed", "auto", self._choose_seed)
        self._game_field = self._field("Game", "auto", self._choose_game)
        self._next_button = self._button("Next deal", lambda: self._open(self._deal.next))
        self._paste = PasteBox(self._take_pasted)

    @property
    def step(self) -> int:
        """The step on show. Set it to move there."""
        return self._table.step

    @step.setter
    def step(self, step: int) -> None:
        self._table.step = step

    def _open(self, deal: Deal) -> None:
        """Show this deal from its start and keep it as `_deal`, or raise and change nothing."""
        raise NotImplementedError

    def _choose_deck(self, deck: Deck) -> None:
        seed = None if deck == self._own else seed_or_new(self._deal.seed)
        self._open(replace(self._deal, deck=deck, seed=seed, game=0))

    def _choose_seed(self, text: str) -> None:
        if self._deal.deck == self._own and not text.strip():
            self._open(replace(self._deal, seed=None, game=0))
        else:
            self._open(replace(self._deal, seed=number_in(text, "the seed")))

    def _choose_game(self, text: str) -> None:
        self._open(replace(self._deal, game=number_in(text, "the game number")))

    def _take_pasted(self, deck: Deck) -> None:
        self._message.say("")
        self._open(replace(self._deal, deck=deck, seed=None, game=0))
        self._refresh()

    def _fill_controls(self) -> None:
        deal = self._deal
        if deal.deck not in NAMES:
            self._own = deal.deck
        decks = [(name, deck) for deck, name in NAMES.items()]
        if self._own is not None:
            decks.append(("your deck", self._own))
        offer(self._deck_menu, decks, deal.deck)
        self._seed_field.placeholder = "as given"
        self._seed_field.value = "" if deal.seed is None else str(deal.seed)
        self._game_field.value = "" if deal.seed is None else str(deal.game)
        self._game_field.disabled = deal.seed is None

    def _settings(self) -> Facts:
        deck, trace = self._deal.deck, self._table.trace
        return self._deal.facts | {
            "deck": NAMES.get(deck) or traces.cards_of(deck),
            "deckName": deck.name,
            **{name: trace[name] for name in ("rules", "objective", "title")},
            "step": self.step,
        }

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._deal}. Run the notebook to use it.>"
