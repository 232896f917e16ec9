"""Choosing a deal: what the stepper and the Janine table share."""

from __future__ import annotations

from dataclasses import dataclass, replace

from solitaire_lab._common import checks
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.runs import seed_or_new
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

    @classmethod
    def given(cls, deck: Deck | None, seed: int | None, game: int) -> Deal:
        """From a widget's arguments. With neither a deck nor a seed, a seed is drawn."""
        game = checks.whole("game", game, 0, checks.LARGEST)
        if deck is None:
            return cls(POKER, seed_or_new(seed), game)
        checks.instance("deck", deck, Deck, "Deck.poker()")
        if seed is None and game:
            raise ValueError(f"game={game} needs a seed: without one the deck is dealt as given")
        return cls(deck, None if seed is None else seed_or_new(seed), game)

    @property
    def cards(self) -> Deck:
        return self.deck if self.seed is None else self.deck.shuffled(self.seed, self.game)

    @property
    def next(self) -> Deal:
        """The next game of the run. A deck as given starts a new run."""
        if self.seed is None:
            return Deal(self.deck, seed_or_new(None))
        return replace(self, game=(self.game + 1) % (checks.LARGEST + 1))

    def __str__(self) -> str:
        name = f"{NAMES[self.deck]} deck" if self.deck in NAMES else f"your {len(self.deck)} cards"
        return f"{name}, " + (
            "as given" if self.seed is None else f"seed {self.seed}, game {self.game}"
        )


class DealPanel(Panel):
    """A table, and the controls that choose its deal."""

    def __init__(self, deal: Deal, title: str) -> None:
        self._title = checks.instance("title", title, str, "'Lesson 3'")
        super().__init__()
        self._deal = deal
        self._own: Deck | None = None  # stays on the menu after another deck is chosen
        self._table = Table()
        self._deck_menu = self._menu("Deck", "120px", self._choose_deck)
        self._seed_field = self._field("Seed", "115px", self._choose_seed)
        self._game_field = self._field("Game", "85px", self._choose_game)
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
        self._open(Deal(deck, None if deck == self._own else seed_or_new(self._deal.seed)))

    def _choose_seed(self, text: str) -> None:
        if self._deal.deck == self._own and not text.strip():
            self._open(Deal(self._deal.deck, None))
        else:
            self._open(replace(self._deal, seed=number_in(text, "the seed")))

    def _choose_game(self, text: str) -> None:
        self._open(replace(self._deal, game=number_in(text, "the game number")))

    def _take_pasted(self, deck: Deck) -> None:
        self._open(Deal(deck, None))
        self._message.say("")
        self._refresh()

    def _fill_controls(self) -> None:
        deal = self._deal
        if deal.deck not in NAMES:
            self._own = deal.deck
        decks = [(name, deck) for deck, name in NAMES.items()]
        offer(
            self._deck_menu,
            decks + [("your deck", self._own)] * bool(self._own is not None),
            deal.deck,
        )
        self._seed_field.placeholder = "as given"
        self._seed_field.value = "" if deal.seed is None else str(deal.seed)
        self._game_field.value = "" if deal.seed is None else str(deal.game)
        self._game_field.disabled = deal.seed is None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._deal}. Run the notebook to use it.>"
