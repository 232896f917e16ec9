"""Adding games a few or a million at a time, and watching the estimate settle."""

import threading
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

import anywidget
import ipywidgets
import pandas as pd
import traitlets

from solitaire_lab import janine
from solitaire_lab.cards import Deck
from solitaire_lab.runs import seed_or_new
from solitaire_lab.web import bundle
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
from solitaire_lab.widgets.janine_table import JanineTable, usual_objective
from solitaire_lab.widgets.stepper import Stepper
from solitaire_lab.widgets.study import Choices, Study

GAMES = [("Impossible Solitaire", "impossible"), ("Janine primes", "janine")]
REDRAW_SECONDS = 0.1


class Results(anywidget.AnyWidget):
    """The estimate, the histogram and the curve."""

    _esm = bundle.widget_script("results.js")
    _css = bundle.styles("theme.css", "results.css", "panel.css")

    view = traitlets.Dict().tag(sync=True)


class Explorer(Panel):
    """Choose a game, add games to its run, and pick a bar of the histogram to watch a deal."""

    def __init__(self, *, seed: int | None = None) -> None:
        self._study = Study(
            Choices("impossible", "poker", seed_or_new(seed), janine.Rules(), "table")
        )
        super().__init__()
        self.add_class("sl-explorer")
        self._objective = 2
        self._picks: Counter[int] = Counter()  # so that a bar gives another deal each time
        self._drawing = threading.Lock()
        self._drawn_at = 0.0
        self._results = Results()
        self._results.on_msg(lambda _, bar, buffers: self._attempt(partial(self._pick, bar)))
        self._deal_box = ipywidgets.VBox()
        self._menus = {
            name: self._menu(label, width, partial(self._choose, name))
            for name, label, width in [
                ("game", "Game", "180px"),
                ("deck", "Deck", "120px"),
                ("rules", "Variant", "240px"),
                ("player", "Player", "150px"),
            ]
        }
        self._objective_field = self._field("Objective", "70px", self._choose_objective)
        self._seed_field = self._field(
            "Seed", "115px", lambda text: self._choose("seed", number_in(text, "the seed"))
        )
        adders = [
            self._button(label, partial(self._add, games), button_style="primary")
            for label, games in [
                ("Add 1 game", 1),
                ("Add 100", 100),
                ("Add 10,000", 10_000),
                ("Add a million", 1_000_000),
            ]
        ]
        self._stop_button = self._button("Stop", lambda: self._study.stop())
        clear = self._button("Clear", lambda: self._start(self._study.choices))
        self._refresh()
        self.children = [
            row(*self._menus.values(), self._objective_field, self._seed_field),
            row(*adders, self._stop_button, clear),
            self._message,
            self._results,
            self._deal_box,
        ]

    @property
    def counts(self) -> "pd.Series[int]":
        """Games by result so far: the counts of `simulate` with the same choices."""
        study = self._study
        counts = pd.Series(study.counts, name="games", dtype="int64")
        return counts.rename_axis(study.choices.result_name)

    def _choose(self, name: str, value: Any) -> None:
        before = self._study.choices
        choices = replace(before, **{name: value})
        if name in ("game", "rules"):
            self._objective = (choices.game == "janine" and usual_objective(choices.rules)) or 2
        if choices != before:
            self._start(choices)

    def _choose_objective(self, text: str) -> None:
        size = len(Deck.named(self._study.choices.deck))
        self._objective = number_in(text, "the objective", 2, size)

    def _start(self, choices: Choices) -> None:
        self._study.stop()
        self._study = Study(choices)
        self._picks.clear()
        self._put_deal()

    def _add(self, games: int) -> None:
        # The kernel stays free for Stop and for the other controls.
        self._study.want(games)
        threading.Thread(target=self._play, args=(self._study,), daemon=True).start()

    def _play(self, study: Study) -> None:
        try:
            study.play(self._draw_now_and_then)
        except Exception as error:  # nobody would see it in this thread
            study.stop()
            self._message.blame(error)
        self._draw()

    def _draw_now_and_then(self) -> None:
        if time.monotonic() - self._drawn_at > REDRAW_SECONDS:
            self._draw()

    def _draw(self) -> None:
        with self._drawing:
            study = self._study
            missing = study.goal - study.games
            busy = f"Playing: {missing:,} to go" if missing > 0 else ""
            self._results.view = study.view(self._objective) | {"busy": busy}
            self._stop_button.disabled = not busy
            self._drawn_at = time.monotonic()

    def _pick(self, bar: dict[str, int]) -> None:
        result, choices = bar["result"], self._study.choices
        if result not in self._study.counts:
            raise ValueError(f"no game has ended with {result} {choices.result_name} yet")
        game = self._study.game_number(result, self._picks[result])
        self._picks[result] += 1
        deck = Deck.named(choices.deck)
        deal: dict[str, Any] = {"seed": choices.seed, "game": game}
        if choices.counts_piles:
            deal["objective"] = self._objective
        if choices.game == "impossible":
            self._put_deal(Stepper(deck, **deal))
        else:
            self._put_deal(JanineTable(deck, rules=choices.rules, strategy=choices.player, **deal))

    def _put_deal(self, *tables: Panel) -> None:
        before, self._deal_box.children = self._deal_box.children, tables
        for table in before:
            table.close()

    def _fill_controls(self) -> None:
        choices = self._study.choices
        options: dict[str, list[tuple[str, Any]]] = {
            "game": GAMES,
            "deck": [(name, name) for name in DECKS],
            "rules": VARIANTS,
            "player": [(player_text(name), name) for name in janine.STRATEGIES],
        }
        for name, menu in self._menus.items():
            offer(menu, options[name], getattr(choices, name))
        self._objective_field.value = str(self._objective)
        self._seed_field.value = str(choices.seed)
        show_if(choices.game == "janine", self._menus["rules"], self._menus["player"])
        show_if(choices.counts_piles, self._objective_field)
        self._draw()

    def close(self) -> None:
        if hasattr(self, "_study"):
            self._study.stop()
        super().close()
