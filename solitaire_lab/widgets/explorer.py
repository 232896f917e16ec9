"""Adding games a few or a million at a time, and watching the estimate settle."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets
import pandas as pd
import traitlets

from solitaire_lab import impossible, janine
from solitaire_lab.cards import Deck
from solitaire_lab.impossible.rules import ACTIONS, MATCHES
from solitaire_lab.janine.strategies import players_for
from solitaire_lab.runs import seed_or_new
from solitaire_lab.shuffle import riffle
from solitaire_lab.web import assets
from solitaire_lab.web.menus import ADDITIONS, DISTANCES, RIFFLES
from solitaire_lab.web.traces import Facts
from solitaire_lab.widgets.controls import (
    DECKS,
    VARIANTS,
    Panel,
    number_in,
    offer,
    player_text,
    row,
    show_if,
)
from solitaire_lab.widgets.dealing import fitting
from solitaire_lab.widgets.janine_table import JanineTable, usual_objective
from solitaire_lab.widgets.stepper import Stepper, objective_in
from solitaire_lab.widgets.study import Choices, Study

if TYPE_CHECKING:
    from matplotlib.axes import Axes

GAMES = [("Impossible Solitaire", impossible.Rules), ("Janine primes", janine.Rules)]
SHUFFLES = [("uniform", None), *((riffle(n).name, riffle(n)) for n in RIFFLES)]
# A menu for each field of impossible.Rules.
RULE_OPTIONS: dict[str, list[tuple[str, Any]]] = {
    "match": [(match, match) for match in MATCHES],
    "distances": [(" and ".join(map(str, distances)), distances) for distances in DISTANCES],
    "action": [(action, action) for action in ACTIONS],
}


class Results(anywidget.AnyWidget):
    """The estimate, the histogram and the curve."""

    _esm = assets.script("explorer.js")
    _css = assets.styles("theme.css", "results.css", "panel.css")

    view = traitlets.Dict().tag(sync=True)


class Explorer(Panel):
    """Choose a game, add games to its run, and pick a bar of the histogram to watch a deal.

    Parameters
    ----------
    seed : int, optional
        The seed to start with. By default one is drawn and shown.

    Examples
    --------
    >>> from solitaire_lab.widgets import Explorer
    >>> explorer = Explorer(seed=1)
    >>> explorer.counts.empty
    True
    """

    def __init__(self, *, seed: int | None = None) -> None:
        self._study = Study(Choices(impossible.Rules(), "poker", seed_or_new(seed)))
        super().__init__()
        self.add_class("sl-explorer")
        self._objective = _usual(self._study.choices)
        self._picks: Counter[int] = Counter()  # so that a bar gives another deal each time
        self._results = Results(view=self._study.view(self._objective))
        self._results.on_msg(lambda _, request, buffers: self._answer(request))
        self._deal_box = ipywidgets.VBox()
        self._game_menu = self._menu("Game", "auto", lambda kind: self._choose("rules", kind()))
        self._rule_menus = {
            name: self._menu(name.title(), "auto", partial(self._choose_rule, name))
            for name in RULE_OPTIONS
        }
        self._variant_menu = self._menu("Variant", "auto", partial(self._choose, "rules"))
        self._player_menu = self._menu("Player", "auto", partial(self._choose, "player"))
        self._deck_menu = self._menu("Deck", "auto", partial(self._choose, "deck"))
        self._shuffle_menu = self._menu("Shuffle", "auto", partial(self._choose, "shuffle"))
        self._objective_field = self._field("Objective", "auto", self._choose_objective)
        self._seed_field = self._field(
            "Seed", "auto", lambda text: self._choose("seed", number_in(text, "the seed"))
        )
        adders = [
            self._button(label, partial(self._add, games), button_style="primary")
            for label, games in ADDITIONS.items()
        ]
        self._stop_button = self._button("Stop", lambda: self._study.stop())
        clear = self._button("Clear", lambda: self._start(self._study.choices))
        self._refresh()
        settings = row(
            *(self._game_menu, *self._rule_menus.values(), self._variant_menu, self._player_menu),
            *(self._deck_menu, self._shuffle_menu, self._objective_field, self._seed_field),
        )
        buttons = row(*adders, self._stop_button, clear)
        self.children = [settings, buttons, self._message, self._results, self._deal_box]

    @property
    def counts(self) -> pd.Series[int]:
        """Games by result so far: the counts of `simulate` with the same choices."""
        study = self._study
        counts = pd.Series(study.counts, name="games", dtype="int64")
        return counts.rename_axis("piles" if study.choices.counts_piles else "cards left")

    def _choose(self, name: str, value: Any) -> None:
        before = self._study.choices
        choices = replace(before, **{name: value})
        usual = _usual(choices)
        if name == "rules":
            self._objective = usual
        elif self._objective and usual:
            self._objective = fitting(self._objective, Deck.named(choices.deck), usual)
        if choices != before:
            self._start(choices)

    def _choose_rule(self, name: str, value: Any) -> None:
        self._choose("rules", replace(self._study.choices.rules, **{name: value}))

    def _choose_objective(self, text: str) -> None:
        rules, deck = self._study.choices.rules, Deck.named(self._study.choices.deck)
        if isinstance(rules, impossible.Rules):
            self._objective = objective_in(text, rules, deck)
        else:
            self._objective = number_in(text, "the objective", rules.piles, len(deck))
        for table in self._deal_box.children:
            if table.game.rules == rules:  # its own menu may have chosen others since
                table.objective = self._objective

    def _start(self, choices: Choices) -> None:
        self._study.stop()
        self._study = Study(choices)
        self._picks.clear()
        self._put_deal()

    def _add(self, games: int) -> None:
        self._study.add(games)

    def _answer(self, request: Facts) -> None:
        """To frontend/explorer.js, which names a bar that was picked, or else asks for news."""
        if "result" in request:
            self._attempt(partial(self._pick, request["result"]))
        else:
            self._draw()
            self._results.send({})

    def _draw(self) -> None:
        study = self._study
        self._results.view = study.view(self._objective)
        self._stop_button.disabled = not self._results.view["toGo"]
        if study.error:
            self._message.blame(study.error)
            study.error = None

    def _pick(self, result: int) -> None:
        choices = self._study.choices
        if result not in self._study.counts:  # the choices have changed since the click
            return
        deck, game = Deck.named(choices.deck), self._study.game_number(result, self._picks[result])
        self._picks[result] += 1
        deal: Facts = {"seed": choices.seed, "game": game, "shuffle": choices.shuffle}
        deal |= {"rules": choices.rules, "objective": self._objective}
        if isinstance(choices.rules, impossible.Rules):
            self._put_deal(Stepper(deck, **deal))
        else:
            self._put_deal(JanineTable(deck, strategy=choices.player, **deal))

    def _put_deal(self, *tables: Panel) -> None:
        before, self._deal_box.children = self._deal_box.children, tables
        for table in before:
            table.close()

    def _fill_controls(self) -> None:
        choices = self._study.choices
        rules = choices.rules
        offer(self._game_menu, GAMES, type(rules))
        if isinstance(rules, impossible.Rules):
            for name, menu in self._rule_menus.items():
                offer(menu, RULE_OPTIONS[name], getattr(rules, name))
        else:
            players = [(player_text(name), name) for name in players_for(rules)]
            offer(self._variant_menu, VARIANTS, rules)
            offer(self._player_menu, players, choices.player)
        offer(self._deck_menu, [(name, name) for name in DECKS], choices.deck)
        offer(self._shuffle_menu, SHUFFLES, choices.shuffle)
        self._objective_field.value = str(self._objective or "")
        self._seed_field.value = str(choices.seed)
        show_if(isinstance(rules, impossible.Rules), *self._rule_menus.values())
        show_if(isinstance(rules, janine.Rules), self._variant_menu, self._player_menu)
        show_if(choices.counts_piles, self._objective_field)
        self._draw()

    def _settings(self) -> Facts:
        return {"kind": "explorer", "seed": str(self._study.choices.seed)}

    def _still(self) -> Axes:
        """What the first settings lead to, from the stored run: a new explorer has no games."""
        from solitaire_lab import plots, stored  # matplotlib is slow to load

        return plots.piles_histogram(stored.run("impossible_poker"), 2)

    def close(self) -> None:
        """Stop adding games, and free the explorer in the kernel and in the browser.

        Examples
        --------
        >>> from solitaire_lab.widgets import Explorer
        >>> Explorer().close()
        """
        if hasattr(self, "_study"):
            self._study.stop()
        super().close()


def _usual(choices: Choices) -> int | None:
    """The objective that these rules start with."""
    rules = choices.rules
    return rules.objective() if isinstance(rules, impossible.Rules) else usual_objective(rules)
