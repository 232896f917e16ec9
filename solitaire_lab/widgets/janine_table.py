"""Janine primes, to play or to watch."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from solitaire_lab import janine
from solitaire_lab._common import checks
from solitaire_lab.cards import Deck
from solitaire_lab.janine.rules import STANDARD, checked_objective
from solitaire_lab.janine.strategies import Strategy, checked_strategy, players_for
from solitaire_lab.shuffle import Riffle
from solitaire_lab.web import notes, traces
from solitaire_lab.web.traces import Facts
from solitaire_lab.widgets.controls import (
    VARIANTS,
    number_in,
    offer,
    player_name,
    player_text,
    row,
    show_if,
)
from solitaire_lab.widgets.dealing import Deal, DealPanel, fitting

if TYPE_CHECKING:
    from matplotlib.axes import Axes

YOU = object()  # in the place of a strategy
SOLVING = (
    "Best play has to solve the game, once for each deal. The standard game of 52 cards takes "
    "about a minute, and several gigabytes of memory."
)


def usual_objective(rules: janine.Rules) -> int | None:
    """Hints need an objective where piles grow, so there is one until the user picks another."""
    return rules.piles + 2 * min(rules.sizes) if rules.grows else None


@dataclass(frozen=True)
class Line:
    """The moves that the table steps through, and who makes them."""

    game: janine.Game
    player: Any  # a strategy, or YOU
    after: str | None = None  # the player from whom you took over

    def until(self, step: int) -> janine.Game:
        """The game at this step, and past any piles that then have to open."""
        steps = self.game.steps
        end = next((i for i in range(step + 1, len(steps)) if steps[i].covered), len(steps))
        return replace(self.game, steps=steps[:end])

    def taken_over(self, step: int) -> Line:
        """The line that is yours from this step on."""
        game = self.until(step)
        after = self.after if self.player is YOU else player_name(self.player)
        return Line(game, YOU, after if traces.moves_made(game) else None)

    @property
    def faulty(self) -> bool:
        """Whether a player stopped where there was still a move."""
        return self.player is not YOU and bool(self.game.moves)


class JanineTable(DealPanel):
    """A card table for Janine primes: play a deal, or watch a player and take over at any step.

    Parameters
    ----------
    deck : Deck, optional
        Poker by default. A deck with no seed and no shuffle is dealt as given.
    rules : janine.Rules
        A variant, or your own rules.
    seed, game : int
        The deal is `deck.shuffled(seed, game)`. A seed that is needed is drawn and shown.
    objective : int, optional
        Where piles grow, the most that win. It starts as 4 in variant 2 and 6 in variant 3.
    strategy : str or function, optional
        The player to watch. If your function fails, the table shows its game up to the mistake.
        "best" solves the game first, which takes about a minute with 52 cards.
    title : str
        The heading on the felt.
    shuffle : Riffle, optional
        Such as `riffle(3)`, in place of the uniform shuffle.

    Examples
    --------
    >>> from solitaire_lab.widgets import JanineTable
    >>> JanineTable(seed=1).game.tops
    (3, 8, 11, 1)
    >>> def leftmost(tops, unseen, moves):
    ...     return moves[0]
    >>> JanineTable(seed=1, strategy=leftmost).game.moves
    []
    """

    def __init__(
        self,
        deck: Deck | None = None,
        *,
        rules: janine.Rules = STANDARD,
        seed: int | None = None,
        game: int = 0,
        objective: int | None = None,
        strategy: Strategy | None = None,
        title: str = "",
        shuffle: Riffle | None = None,
    ) -> None:
        self._rules = checks.instance("rules", rules, janine.Rules, "Rules.variant(1)")
        self._objective = self._checked(objective)
        player: Any = YOU if strategy is None else checked_strategy(strategy, rules)
        super().__init__(Deal.given(deck, seed, game, shuffle), title)
        self._variants = list(dict.fromkeys([*VARIANTS, (traces.rules_text(rules), rules)]))
        self._own_players = [player] if callable(player) or isinstance(player, janine.Best) else []
        self._reviews: list[janine.Review] = []  # of this deal, since one takes seconds
        self._rules_menu = self._menu("Variant", "auto", self._choose_rules)
        self._player_menu = self._menu("Player", "auto", self._choose_player)
        self._objective_field = self._field("Objective", "auto", self._choose_objective)
        self._table.on_msg(lambda _, request, buffers: self._table.send(self._answer(request)))
        self._begin(self._deal, rules, player, self._objective)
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

    @property
    def objective(self) -> int | None:
        """The most piles that win, where piles grow. Set it, and the table follows."""
        return self._objective

    @objective.setter
    def objective(self, objective: int | None) -> None:
        objective, player = self._checked(objective), self._line.player
        if isinstance(player, janine.Best) and objective != self._objective:  # it plays for that
            self._begin(self._deal, self._rules, player, objective)
        else:
            self._objective = objective
            self._show(self._line, self.step, self._set_aside)  # a new trace, so that old hints go
        self._refresh()

    def _checked(self, objective: int | None) -> int | None:
        rules = self._rules
        return usual_objective(rules) if objective is None else checked_objective(rules, objective)

    def _show(
        self, line: Line, step: int, set_aside: Line | None = None, *, follows: bool = False
    ) -> None:
        """`set_aside` is the game to go back to, while a winning line is on show."""
        self._line, self._set_aside = line, set_aside
        facts = {
            "deal": self._deal.facts,
            "objective": self._objective,
            "title": self._title,
            "player": None if line.player is YOU else player_name(line.player),
            "after": line.after,
            "faulty": line.faulty,
            "offers": ["move", "restart", "hint", "review", *(["leave"] if set_aside else [])],
        }
        self._table.show(traces.trace_of(line.game) | facts, step, follows=follows)

    def _show_from_start(self, line: Line, set_aside: Line | None = None) -> None:
        self._show(line, len(line.until(0).steps) - 1, set_aside)

    def _begin(self, deal: Deal, rules: janine.Rules, player: Any, objective: int | None) -> None:
        line = Line(self._played(deal, rules, player, objective), player)
        self._deal, self._rules, self._objective, self._reviews = deal, rules, objective, []
        if line.faulty:
            self._show(line, len(line.game.steps) - 1)
        else:
            self._show_from_start(line)

    def _played(
        self, deal: Deal, rules: janine.Rules, player: Any, objective: int | None
    ) -> janine.Game:
        if player is YOU:
            return janine.Game(deal.cards, rules)
        if isinstance(player, janine.Best):
            self._message.say(SOLVING)
        try:
            game = janine.play(
                deal.cards,
                player,
                rules,
                deal.seed or 0,
                deal.game,
                objective=objective,
            )
        except janine.PlayerError as error:
            self._message.say(error.reason, "alert")
            return error.game
        self._message.say("")
        return game

    def _open(self, deal: Deal) -> None:
        objective, usual = self._objective, usual_objective(self._rules)
        if objective and usual and deal.deck != self._deal.deck:
            objective = fitting(objective, deal.deck, usual)
        self._begin(deal, self._rules, self._line.player, objective)

    def _choose_rules(self, rules: janine.Rules) -> None:
        self._begin(self._deal, rules, self._line.player, usual_objective(rules))

    def _choose_player(self, player: Any) -> None:
        if player is YOU:
            line = self._line.taken_over(self.step)
            self._show(line, len(line.game.steps) - 1, self._set_aside)
        else:
            self._begin(self._deal, self._rules, player, self._objective)

    def _choose_objective(self, text: str) -> None:
        self.objective = number_in(text, "the objective", self._rules.piles, len(self._deal.deck))

    def _fill_controls(self) -> None:
        super()._fill_controls()
        strategies: list[Strategy] = [*players_for(self._rules), janine.Best()]
        strategies += [player for player in self._own_players if player not in strategies]
        players = [("you", YOU), *((player_text(player), player) for player in strategies)]
        offer(self._rules_menu, self._variants, self._rules)
        offer(self._player_menu, players, self._line.player)
        self._objective_field.value = str(self._objective or "")
        show_if(self._rules.grows, self._objective_field)

    def _answer(self, request: Facts) -> Facts:
        """The reply to frontend/hand.js. It holds for one trace, and one step if it names one."""
        reply = {"id": request["id"], "step": request["step"]}
        if request["id"] == self._table.trace["id"]:  # it is not after a double click, say
            self._attempt(lambda: reply.update(self._act(request)))
        return reply

    def _act(self, request: Facts) -> Facts:
        line, action, step = self._line, request["action"], request["step"]
        if action == "hint":
            return {"notes": notes.hint(line.until(step), self._objective)}
        if action == "review":
            return {"notes": notes.review(self._review(line)), "step": None}
        if action == "move":
            yours = line.taken_over(step)
            moved = replace(yours, game=yours.game.move(request["move"]))
            self._show(moved, len(moved.game.steps) - 1, self._set_aside, follows=True)
        elif action == "restart":
            self._show_from_start(Line(line.until(0), YOU))
        elif action == "winning line" and (winning := self._review(line).winning_line):
            self._show_from_start(Line(winning, "foresight"), self._set_aside or line)
        elif action == "leave" and (line_before := self._set_aside):
            review = notes.review(self._review(line_before))
            self._show(line_before, len(line_before.game.steps) - 1)
            return {"id": self._table.trace["id"], "step": None, "notes": review}
        return {}

    def _review(self, line: Line) -> janine.Review:
        for review in self._reviews:
            if (review.game, review.objective) == (line.game, self._objective):
                return review
        self._reviews.append(janine.review(line.game, self._objective))
        return self._reviews[-1]

    def _settings(self) -> Facts:
        line = {name: self._table.trace[name] for name in ("player", "after", "faulty")}
        moves = traces.moves_made(self.game)
        return super()._settings() | line | {"kind": "janine", "moves": moves}

    def _still(self) -> Axes:
        from solitaire_lab import pictures  # matplotlib is slow to load

        return pictures.draw(self.game, self.step)
