"""The Impossible Solitaire, one deal or one match at a time."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from solitaire_lab import impossible
from solitaire_lab._common import checks
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import Deck
from solitaire_lab.impossible.rules import STANDARD, checked_rules
from solitaire_lab.shuffle import Riffle
from solitaire_lab.web import traces
from solitaire_lab.web.traces import Facts
from solitaire_lab.widgets.controls import number_in, row
from solitaire_lab.widgets.dealing import Deal, DealPanel, fitting

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SEARCHED, AT_ONCE = 1_000_000, 20_000  # games, in the search for a winning deal


class Stepper(DealPanel):
    """A card table that steps through one deal of the Impossible Solitaire.

    Parameters
    ----------
    deck : Deck, optional
        Poker by default. A deck with no seed and no shuffle is dealt as given.
    seed, game : int
        The deal is `deck.shuffled(seed, game)`. A seed that is needed is drawn and shown.
    objective : int, optional
        The most piles that win. By default, the fewest that the rules allow.
    predict : bool
        Whether to ask before each card if it will match, and hide what gives the ending away.
    title : str
        The heading on the felt.
    rules : impossible.Rules
        Any match, distances and action.
    shuffle : Riffle, optional
        Such as `riffle(3)`, in place of the uniform shuffle.

    Examples
    --------
    >>> from solitaire_lab.widgets import Stepper
    >>> stepper = Stepper(seed=417, game=1509)
    >>> stepper.step = 39
    >>> len(stepper.game.piles)
    2
    >>> Stepper(seed=1, rules=impossible.Rules(distances=(1, 3), action="jump")).objective
    1
    """

    def __init__(
        self,
        deck: Deck | None = None,
        *,
        seed: int | None = None,
        game: int = 0,
        objective: int | None = None,
        predict: bool = False,
        title: str = "",
        rules: impossible.Rules = STANDARD,
        shuffle: Riffle | None = None,
    ) -> None:
        self._rules = checked_rules(rules)
        self._objective = rules.objective(objective)
        checks.instance("predict", predict, bool, "True")
        super().__init__(Deal.given(deck, seed, game, shuffle), title)
        self._objective_field = self._field("Objective", "auto", self._choose_objective)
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

    @property
    def objective(self) -> int:
        """The most piles that win. Set it, and the verdict follows."""
        return self._objective

    @objective.setter
    def objective(self, objective: int) -> None:
        self._objective = self._rules.objective(objective)
        self._table.amend(objective=self._objective)
        self._refresh()

    def _open(self, deal: Deal) -> None:
        self._game = impossible.play(deal.cards, rules=self._rules)
        if deal.deck != self._deal.deck:
            self._objective = fitting(self._objective, deal.deck, self._rules.objective())
        self._deal = deal
        facts = {"deal": deal.facts, "objective": self._objective, "title": self._title}
        self._table.show(traces.trace_of(self._game) | facts)

    def _choose_objective(self, text: str) -> None:
        self.objective = objective_in(text, self._rules, self._deal.deck)

    def _find_win(self) -> None:
        deal = self._deal.next
        games = range(deal.game, min(deal.game + SEARCHED, checks.LARGEST + 1))
        self._message.say("Looking for a winning deal…")
        for first in games[::AT_ONCE]:
            run = impossible.simulate(
                min(AT_ONCE, games.stop - first),
                deal.deck,
                deal.seed,
                first_game=first,
                progress=False,
                rules=self._rules,
                shuffle=deal.shuffle,
            )
            if wins := [piles for piles in run.counts.index if piles <= self._objective]:
                self._open(replace(deal, game=min(run.game_numbers(n, 1)[0] for n in wins)))
                self._message.say("")
                return
        raise ValueError(
            f"none of the next {len(games):,} deals ends with at most "
            f"{counted(self._objective, 'pile')}; try a larger objective"
        )

    def _fill_controls(self) -> None:
        super()._fill_controls()
        self._objective_field.value = str(self._objective)
        self._winning_button.disabled = self._table.predict  # it would give the ending away

    def _settings(self) -> Facts:
        settings = super()._settings() | {"kind": "stepper", "predict": self._table.predict}
        if callable(self._rules.match):  # no page can play it, so this one deal goes whole
            settings["frames"] = self._table.trace["frames"]
        return settings

    def _still(self) -> Axes | None:
        """The step on show; for the empty table, the first match or the first question."""
        from solitaire_lab import pictures  # matplotlib is slow to load

        frames, fact = self._table.trace["frames"], "would" if self._table.predict else "match"
        first = next((step for step, frame in enumerate(frames) if frame[fact] is not None), 1)
        return pictures.draw(self._game, (self.step or first) - 1) if self._game.steps else None


def objective_in(text: str, rules: impossible.Rules, deck: Deck) -> int:
    """A typed objective that makes sense for these rules and cards."""
    usual = rules.objective()
    return number_in(text, "the objective", min(2, usual), max(2, usual, len(deck)))
