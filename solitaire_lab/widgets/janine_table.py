"""Janine primes, to play or to watch."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from solitaire_lab import janine
from solitaire_lab._common import checks
from solitaire_lab.cards import Deck
from solitaire_lab.janine.rules import STANDARD, checked_objective
from solitaire_lab.janine.strategies import BEST, Strategy, checked_strategy, strategy_name
from solitaire_lab.shuffle import AnyShuffle, checked_shuffle
from solitaire_lab.web import traces
from solitaire_lab.web.catalogue import ENGLISH, Speaker
from solitaire_lab.web.traces import Facts
from solitaire_lab.widgets.dealing import Table, first_deal
from solitaire_lab.widgets.host import Host

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _objective(rules: janine.Rules, objective: int | None) -> int | None:
    """Hints need an objective where piles grow, so there is one until the user picks another."""
    if objective is not None:
        return checked_objective(rules, objective)
    return rules.piles + 2 * min(rules.sizes) if rules.grows else None


def _key(player: Strategy) -> str:
    """What the browser knows a player by. A user's name for one is never a built-in key."""
    if isinstance(player, str):
        return player
    return BEST if isinstance(player, janine.Best) else f"own:{strategy_name(player)}"


def _opened(host: Host, choice: Facts) -> Facts:
    """The chosen player's line, at its first choice or at its mistake."""
    line = host.play(choice) if choice["player"] else {"moves": [], "fault": None}
    shown = line if line["fault"] else {"moves": []}
    return line | {"step": len(host.janine_game(choice | shown).steps) - 1}


class JanineTable(Table):
    """A card table for Janine primes: play a deal, or watch a player and take over at any step.

    Parameters
    ----------
    rules : janine.Rules
        A variant, or your own rules.
    objective : int, optional
        Where piles grow, the most that win. It starts as 4 in variant 2 and 6 in variant 3.
    strategy : str or function, optional
        The player to watch. If your function fails, the table shows its game up to the mistake.
        "best" solves the game first, which takes about a minute with 52 cards.
    deck, seed, game, title, shuffle, language
        As for `Stepper`.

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
        shuffle: AnyShuffle | None = None,
        language: str = ENGLISH,
    ) -> None:
        checks.instance("rules", rules, janine.Rules, "Rules.variant(1)")
        players = [] if strategy is None else [checked_strategy(strategy, rules)]
        own = {_key(player): player for player in players}
        host = Host(Speaker(language), checked_shuffle(shuffle), own_players=own)
        first = first_deal(deck, seed, game, host.own_shuffle, title) | {
            "kind": "janine",
            "rules": traces.janine_rules(rules),
            "objective": _objective(rules, objective),
            "player": next(iter(own), None),
        }
        super().__init__(first | _opened(host, first), host)

    @property
    def game(self) -> janine.Game:
        """The game on the table, with any moves that Redo would bring back."""
        host, state = self._host, self._state
        name = strategy_name(host.player(state)) if state["player"] else None
        return replace(host.janine_game(state), player=name)

    @property
    def objective(self) -> int | None:
        """The most piles that win, where piles grow. Set it, and the table follows."""
        objective: int | None = self._state["objective"]
        return objective

    @objective.setter
    def objective(self, objective: int | None) -> None:
        host, state = self._host, self._state
        most = _objective(host.janine_rules(state), objective)
        change: Facts = {"objective": most, "ownObjective": objective is not None}
        if state["player"] == BEST and most != self.objective:  # it plays for that
            change |= _opened(host, state | change)
        self._change(**change)

    def _last_step(self) -> int:
        return len(self.game.steps) - 1

    def _still(self) -> Axes:
        from solitaire_lab import pictures  # matplotlib is slow to load

        return pictures.draw(self.game, self.step, language=self._language)
