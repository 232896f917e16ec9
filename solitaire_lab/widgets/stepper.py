"""The Impossible Solitaire, one deal or one mount at a time."""

from dataclasses import replace

import numpy as np

from solitaire_lab import impossible
from solitaire_lab._common import checks
from solitaire_lab.cards import Deck
from solitaire_lab.impossible.rules import checked_objective
from solitaire_lab.impossible.simulation import Experiment
from solitaire_lab.runs import seed_or_new
from solitaire_lab.web import traces
from solitaire_lab.widgets.controls import number_in, row
from solitaire_lab.widgets.dealing import Deal, DealPanel

SEARCHED, AT_ONCE = 1_000_000, 10_000  # games, in the search for a winning deal


class Stepper(DealPanel):
    """A card table that replays one deal.

    With a seed it shows `deck.shuffled(seed, game)`, of the poker deck by default. A deck without
    a seed is dealt as given. `predict=True` asks before each card whether it will match.
    """

    def __init__(
        self,
        deck: Deck | None = None,
        *,
        seed: int | None = None,
        game: int = 0,
        objective: int = 2,
        predict: bool = False,
        title: str = "",
    ) -> None:
        self._objective = checked_objective(objective)
        checks.instance("predict", predict, bool, "True")
        super().__init__(Deal.given(deck, seed, game), title)
        self._objective_field = self._field("Objective", "70px", self._choose_objective)
        self._winning_button = self._button("Winning deal", self._find_win)
        self._table.predict = predict
        self._table.observe(lambda _: self._refresh(), "predict")
        self._open(self._deal)
        self._refresh()
        controls = row(
            *(self._deck_menu, self._seed_field, self._game_field, self._objective_field),
            *(self._next_button, self._winning_button, self._paste.opener),
        )
        self.children = [controls, self._message, self._paste, self._table]

    @property
    def game(self) -> impossible.Game:
        """The game on the table. At step n it shows `game.steps[n - 1]`."""
        return self._game

    def _trace(self) -> traces.Trace:
        return traces.of_impossible(self._game, self._objective, self._title, str(self._deal))

    def _open(self, deal: Deal) -> None:
        self._game, self._deal = impossible.play(deal.cards), deal
        self._table.show(self._trace())

    def _choose_objective(self, text: str) -> None:
        self._objective = number_in(text, "the objective", 2, max(2, len(self._deal.deck)))
        self._table.reword(self._trace())

    def _find_win(self) -> None:
        deal = self._deal.next
        experiment = Experiment(deal.deck, seed_or_new(deal.seed))
        games = range(deal.game, min(deal.game + SEARCHED, checks.LARGEST + 1))
        self._message.say("Looking for a winning deal…")
        for first in range(0, len(games), AT_ONCE):
            wins = np.flatnonzero(
                experiment.results(games[first : first + AT_ONCE]) <= self._objective
            )
            if len(wins):
                self._open(replace(deal, game=games[first + int(wins[0])]))
                self._message.say("")
                return
        raise ValueError(
            f"none of the next {len(games):,} deals ends with at most {self._objective} piles; "
            "try a larger objective"
        )

    def _fill_controls(self) -> None:
        super()._fill_controls()
        self._objective_field.value = str(self._objective)
        self._winning_button.disabled = self._table.predict  # it would give the ending away
