"""Charts of games of the Impossible Solitaire."""

from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from solitaire_lab._common import checks
from solitaire_lab._common.numerals import fixed
from solitaire_lab._common.plurals import counted
from solitaire_lab.impossible import Game, Rules
from solitaire_lab.plots.style import BLUE, ORANGE, axes, describe, ink, legend


def _walk(game: Game) -> list[int]:
    """The piles before any card, and after each card's cascade is over."""
    return [0, *{step.cards_left: len(step.piles) for step in game.steps}.values()]


def walks(games: Iterable[Game], picked: Iterable[Game] = (), ax: Axes | None = None) -> Axes:
    """The number of piles after each card, as a line for each game.

    `games` share a deck and rules, and are drawn faintly, with their average. `picked` games, such
    as the winners, are drawn boldly and left out of the average.
    """
    sample, picked = list(games), list(picked)
    for game in sample + picked:
        checks.instance("each game", game, Game, "impossible.play(deck)")
    if not sample:
        raise ValueError("games must hold at least one game")
    if len({(len(game.deck), game.rules) for game in sample + picked}) > 1:
        raise ValueError("the games must all have the same rules, and decks of one size")
    piles = np.array([_walk(game) for game in sample])
    dealt, average = np.arange(piles.shape[1]), piles.mean(axis=0)

    ax = axes(ax, "Cards dealt", "Piles, once the cascade is over", size=(7.5, 4.4))
    lines = [np.column_stack([dealt, walk]) for walk in piles]
    faint = min(0.8, 2 / len(sample) ** 0.55)
    ax.add_collection(LineCollection(lines, color=BLUE, alpha=faint, linewidth=1))
    handles = [Line2D([], [], color=BLUE, alpha=0.5, label=counted(len(sample), "game"))]
    handles += ax.plot(dealt, average, color=ink(), lw=2.5, ls="--", label="their average")
    words = (
        f"The number of piles after each card in {counted(len(sample), 'game')}. "
        f"Their average ends at {fixed(average[-1], 1)}."
    )
    for game in picked:
        ax.plot(dealt, _walk(game), color=ORANGE, lw=1.8)
    if picked:
        most = max(len(game.piles) for game in picked)
        label = (
            f"{counted(len(picked), 'game')} picked for ending in at most {counted(most, 'pile')}"
        )
        handles.append(Line2D([], [], color=ORANGE, lw=1.8, label=label))
        words += f" In {label}, the row never passes {max(max(_walk(g)) for g in picked)}."
    ax.autoscale_view()
    ax.set(xlim=(0, dealt[-1] or 1), ylim=(0, None))
    ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    legend(ax, handles=handles, loc="upper left")
    title = f"Impossible Solitaire, {sample[0].deck.name} deck"
    if sample[0].rules != Rules():
        title += f", {sample[0].rules.name}"
    return describe(ax, words, title)
