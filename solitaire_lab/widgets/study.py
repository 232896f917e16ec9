"""A run that grows a little at a time, and what the explorer shows of it."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from solitaire_lab import Estimate, impossible, janine
from solitaire_lab._common.plurals import counted
from solitaire_lab._tables.spreadsheet import csv_text
from solitaire_lab.cards import Deck
from solitaire_lab.runs import Run
from solitaire_lab.stats import interval
from solitaire_lab.widgets.controls import player_text

CHUNK_SECONDS = 0.3  # so that the chart moves, and Stop is prompt
CURVE_POINTS = 120


@dataclass(frozen=True)
class Choices:
    """Everything that fixes the counts."""

    game: str  # "impossible" or "janine"
    deck: str
    seed: int
    rules: janine.Rules
    player: str

    @property
    def counts_piles(self) -> bool:
        """Whether a result is a number of piles, and so needs an objective."""
        return self.game == "impossible" or self.rules.grows

    @property
    def result_name(self) -> str:
        return "piles" if self.counts_piles else "cards left"

    def simulate(self, games: int, first: int) -> Run[Any]:
        deck = Deck.named(self.deck)
        if self.game == "impossible":
            return impossible.simulate(games, deck, self.seed, first_game=first, progress=False)
        return janine.simulate(
            games, self.player, self.rules, deck, self.seed, first_game=first, progress=False
        )


class Study:
    """Games 0, 1, 2, ... of one set of choices. One thread may play while another reads."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.goal = 0  # of games in all
        self.games = 0
        self._chunks: list[tuple[Run[Any], Counter[int]]] = []
        self._playing = threading.Lock()
        self._most = 1  # games in the next chunk

    def want(self, games: int) -> None:
        self.goal = max(self.goal, self.games) + games

    def stop(self) -> None:
        self.goal = 0

    def play(self, progressed: Callable[[], None]) -> None:
        """Play up to the goal. Early chunks are small, so that the curve has its early points."""
        with self._playing:
            while (missing := self.goal - self.games) > 0:
                size = min(missing, self._most, max(1, self.games // 4))
                started = time.perf_counter()
                run = self.choices.simulate(size, self.games)
                seconds = time.perf_counter() - started
                self._most = max(1, int(size * CHUNK_SECONDS / seconds))
                counts = dict(zip(run.counts.index.tolist(), run.counts.tolist(), strict=True))
                self._chunks.append((run, Counter(counts)))
                self.games += size
                progressed()

    @property
    def counts(self) -> dict[int, int]:
        """Games by result, in rising order."""
        return _total(list(self._chunks))

    def game_number(self, result: int, nth: int) -> int:
        """The nth game with this result, counting from 0 and going round after the last."""
        nth %= self.counts[result]
        for run, counts in list(self._chunks):
            if nth < counts[result]:
                return run.game_numbers(result, nth + 1)[-1]
            nth -= counts[result]
        raise AssertionError("the counts are the sum of the chunks")

    def _csv(self, counts: dict[int, int]) -> str:
        choices = self.choices
        fixed: dict[str, object] = {"game": choices.game, "deck": choices.deck}
        if choices.game == "janine":
            fixed |= {"variant": choices.rules.name, "player": player_text(choices.player)}
        fixed["seed"] = choices.seed
        rows = [[*fixed.values(), result, games] for result, games in counts.items()]
        return csv_text([[*fixed, choices.result_name, "games"], *rows])

    def view(self, objective: int) -> dict[str, Any]:
        """What frontend/results.js draws. `objective` applies only to results in piles."""
        chunks, choices = list(self._chunks), self.choices
        most = objective if choices.counts_piles else 0
        counts = _total(chunks)
        view = {
            "counts": [
                (
                    result,
                    games,
                    f"{choices.result_name.capitalize()}: {result}, in {counted(games, 'game')}",
                )
                for result, games in counts.items()
            ],
            "result": choices.result_name,
            "winning": most,
            "goal": f"at most {most} piles" if most else "no card left",
            "csv": self._csv(counts),
            "file": f"{choices.game}-{choices.deck}-seed-{choices.seed}.csv",
        }
        if not chunks:
            return view
        games = np.cumsum([run.games for run, _ in chunks])
        wins = np.cumsum([sum(part[result] for result in range(most + 1)) for _, part in chunks])
        estimate = Estimate(int(wins[-1]), int(games[-1]))
        tally = f"{counted(estimate.wins, 'win')} in {counted(estimate.games, 'game')}"
        if choices.game == "janine":
            tally += f" · player: {player_text(choices.player)}"
        kept = np.unique(np.searchsorted(games, np.geomspace(1, games[-1], CURVE_POINTS)))
        games, wins = games[kept], wins[kept]
        return view | {
            "headline": estimate.headline,
            "interval": f"95% interval {estimate.interval}",
            "tally": tally,
            "curve": np.column_stack([games, wins / games, *interval(wins, games)]).tolist(),
        }


def _total(chunks: list[tuple[Run[Any], Counter[int]]]) -> dict[int, int]:
    total: Counter[int] = Counter()
    for _, counts in chunks:
        total.update(counts)
    return dict(sorted(total.items()))
