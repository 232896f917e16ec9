"""The Impossible Solitaire, one deal or one match at a time."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from solitaire_lab import impossible
from solitaire_lab._common import checks
from solitaire_lab.cards import Deck
from solitaire_lab.impossible.rules import STANDARD, checked_rules
from solitaire_lab.shuffle import AnyShuffle, checked_shuffle
from solitaire_lab.web import traces
from solitaire_lab.web.catalogue import ENGLISH, Speaker
from solitaire_lab.widgets.dealing import Table, first_deal
from solitaire_lab.widgets.host import Host

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Stepper(Table):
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
    shuffle : Riffle or function, optional
        Such as `riffle(3)` or your own, in place of the uniform shuffle.
    language : str
        The language of the words on the screen, such as "en".
    play : bool
        Whether a pupil deals and makes each move, at a table that shows no answer.
    chance : bool
        Whether to show the chance of the objective, given the cards seen so far.
    line : iterable of int, optional
        Mounts to make in place of the rules' own, as `backwards.winning_line` gives them.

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
        shuffle: AnyShuffle | None = None,
        language: str = ENGLISH,
        play: bool = False,
        chance: bool = False,
        line: Iterable[int] | None = None,
    ) -> None:
        host = Host(Speaker(language), checked_shuffle(shuffle), checked_rules(rules).match)
        first = first_deal(deck, seed, game, host.own_shuffle, title) | {
            "kind": "stepper",
            "rules": traces.impossible_rules(rules),
            "objective": rules.objective(objective),
            "predict": checks.instance("predict", predict, bool, "True"),
            "play": checks.instance("play", play, bool, "True"),
            "chance": checks.instance("chance", chance, bool, "True"),
            "step": 0,
        }
        if play and (predict or chance or line is not None):
            raise ValueError("play=True shows no answer, so it takes no predict, chance or line")
        if line is not None:
            played = impossible.backwards.play_line(host.cards(first), line, rules=rules)
            first["moves"] = traces.moves_made(played)
        impossible.play(host.cards(first), rules=rules)  # so that a faulty match raises here
        super().__init__(first, host)

    @property
    def game(self) -> impossible.Game:
        """The game on the table. At step n it shows `game.steps[n - 1]`."""
        host, state = self._host, self._state
        cards, rules = host.cards(state), host.impossible_rules(state)
        if state.get("moves") is None:
            return impossible.play(cards, rules=rules)
        line = [buried for _, buried, _ in state["moves"]]
        return impossible.backwards.play_line(cards, line, rules=rules)

    @property
    def objective(self) -> int:
        """The most piles that win. Set it, and the verdict follows."""
        return int(self._state["objective"])

    @objective.setter
    def objective(self, objective: int) -> None:
        rules = self._host.impossible_rules(self._state)
        self._change(objective=rules.objective(objective), ownObjective=objective is not None)

    def _last_step(self) -> int:
        return len(self.game.steps)

    def _still(self) -> Axes | None:
        """The step on show; for the empty table, the first match or the first question."""
        from solitaire_lab import pictures  # matplotlib is slow to load

        game = self.game
        first = next((number for number, step in enumerate(game.steps) if step.pair), 1)
        if self._state["predict"] or self._state["play"]:
            first = min(*game.rules.distances, len(game.steps))
        step = (self.step or first) - 1
        return pictures.draw(game, step, language=self._language) if game.steps else None
