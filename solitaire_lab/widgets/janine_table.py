"""Janine primes, to play or to watch."""

from dataclasses import dataclass, replace
from typing import Any

from solitaire_lab import janine
from solitaire_lab._common import checks
from solitaire_lab.cards import Deck
from solitaire_lab.janine.rules import STANDARD, checked_objective
from solitaire_lab.web import notes, traces
from solitaire_lab.widgets.controls import VARIANTS, number_in, offer, player_text, row, show_if
from solitaire_lab.widgets.dealing import Deal, DealPanel

YOU = "you"


def usual_objective(rules: janine.Rules) -> int | None:
    """Hints need an objective where piles grow, so there is one until the user picks another."""
    return rules.piles + 2 * min(rules.sizes) if rules.grows else None


@dataclass(frozen=True)
class Line:
    """The moves that the table steps through, and who made them."""

    game: janine.Game
    player: str

    def until(self, step: int) -> janine.Game:
        return replace(self.game, steps=self.game.steps[: step + 1])


class JanineTable(DealPanel):
    """A card table for Janine primes. The deal is chosen as for `Stepper`.

    With a `strategy`, a name or your own function, it shows that player's game, and you may take
    over at any step. Where piles grow, `objective` starts as 4 in variant 2 and 6 in variant 3.
    """

    def __init__(
        self,
        deck: Deck | None = None,
        *,
        rules: janine.Rules = STANDARD,
        seed: int | None = None,
        game: int = 0,
        objective: int | None = None,
        strategy: Any = None,
        title: str = "",
    ) -> None:
        self._rules = checks.instance("rules", rules, janine.Rules, "Rules.variant(1)")
        self._objective = (
            usual_objective(rules) if objective is None else checked_objective(rules, objective)
        )
        super().__init__(Deal.given(deck, seed, game), title)
        self._variants = list(dict.fromkeys([*VARIANTS, (traces.rules_text(rules), rules)]))
        players = [YOU, *janine.STRATEGIES, *[strategy] * callable(strategy)]
        self._players = [(player_text(player), player) for player in players]
        self._rules_menu = self._menu("Variant", "235px", self._choose_rules)
        self._player_menu = self._menu("Player", "120px", self._choose_player)
        self._objective_field = self._field("Objective", "70px", self._choose_objective)
        self._table.on_msg(lambda _, request, buffers: self._table.send(self._answer(request)))
        self._begin(self._deal, rules, YOU if strategy is None else strategy)
        self._refresh()
        controls = row(
            *(self._rules_menu, self._player_menu, self._objective_field, self._deck_menu),
            *(self._seed_field, self._game_field, self._next_button, self._paste.opener),
        )
        self.children = [controls, self._message, self._paste, self._table]

    @property
    def game(self) -> janine.Game:
        """The game on the table, with any moves that Redo would bring back."""
        return self._line.game

    def _trace(self) -> traces.Trace:
        about = f"{self._deal} · player: {self._line.player}"
        trace = traces.of_janine(self.game, self._objective, self._title, about)
        return trace | {"live": True, "aside": self._set_aside is not None}

    def _show(self, line: Line, *, follows: bool = False, set_aside: Line | None = None) -> None:
        self._line, self._set_aside = line, set_aside
        steps = line.game.steps
        # A person starts at the first choice, after any piles that had to open.
        start = next((i - 1 for i, step in enumerate(steps) if step.covered), len(steps) - 1)
        self._table.show(self._trace(), len(steps) - 1 if follows else start, follows=follows)

    def _begin(self, deal: Deal, rules: janine.Rules, player: Any) -> None:
        if player == YOU:
            game = janine.Game(deal.cards, rules)
        else:
            game = janine.play(deal.cards, player, rules, deal.seed or 0, deal.game)
        if rules != self._rules:
            self._objective = usual_objective(rules)
        self._deal, self._rules, self._player = deal, rules, player
        self._show(Line(game, player_text(player)))

    def _open(self, deal: Deal) -> None:
        self._begin(deal, self._rules, self._player)

    def _choose_rules(self, rules: janine.Rules) -> None:
        self._begin(self._deal, rules, self._player)

    def _choose_player(self, player: Any) -> None:
        self._begin(self._deal, self._rules, player)

    def _choose_objective(self, text: str) -> None:
        self._objective = number_in(text, "the objective", self._rules.piles, len(self._deal.deck))
        self._table.show(self._trace(), self.step)  # a new trace, so that old hints go

    def _fill_controls(self) -> None:
        super()._fill_controls()
        offer(self._rules_menu, self._variants, self._rules)
        offer(self._player_menu, self._players, self._player)
        self._objective_field.value = str(self._objective or "")
        show_if(self._rules.grows, self._objective_field)

    def _answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """The reply to frontend/hand.js. It holds for one trace, and one step if it names one."""
        reply = {"id": request["id"], "step": request["step"]}
        if request["id"] != self._table.trace["id"]:  # a double click, say
            return reply
        try:
            return reply | self._act(request["action"], request["step"], request.get("move", ()))
        except janine.IllegalMove as refusal:
            return reply | {"refusal": f"Not a move: {refusal}."}
        except Exception as error:  # the browser is waiting, whatever went wrong
            self._message.blame(error)
            return reply

    def _act(self, action: str, step: int, move: janine.Move) -> dict[str, Any]:
        line = self._line
        if action == "hint":
            return {"notes": notes.hint(line.until(step), self._objective)}
        if action == "review":
            self._review = janine.review(line.game, self._objective)
            return {"notes": notes.review(self._review), "step": None}
        if action == "move":
            player = line.player if line.player.startswith(YOU) else f"you, after {line.player}"
            moved = Line(line.until(step).move(move), player)
            self._show(moved, follows=True, set_aside=self._set_aside)
        elif action == "restart":
            self._attempt(lambda: self._choose_player(YOU))
        elif action == "winning line" and self._review.winning_line:
            self._show(Line(self._review.winning_line, player_text("foresight")), set_aside=line)
        elif action == "leave" and self._set_aside:
            self._show(self._set_aside, follows=True)
            reply = {"id": self._table.trace["id"], "step": None}
            return reply | {"notes": notes.review(self._review)}
        return {}
