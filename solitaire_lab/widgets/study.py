"""A run that grows a little at a time, and the facts that the explorer shows of it."""

import threading
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from solitaire_lab import impossible, janine
from solitaire_lab.cards import Deck
from solitaire_lab.runs import Run
from solitaire_lab.runs.workers import Pace
from solitaire_lab.shuffle import Riffle
from solitaire_lab.web import traces
from solitaire_lab.web.traces import Facts

CHUNK_SECONDS = 0.3  # so that the chart moves, and Stop is prompt
CURVE_POINTS = 120


@dataclass(frozen=True)
class Choices:
    """Everything that fixes the counts. The kind of `rules` says which game it is."""

    rules: impossible.Rules | janine.Rules
    deck: str
    seed: int
    player: str = "table"  # of Janine primes
    shuffle: Riffle | None = None

    @property
    def counts_piles(self) -> bool:
        """Whether a result is a number of piles, and so needs an objective."""
        return isinstance(self.rules, impossible.Rules) or self.rules.grows

    def simulate(self, games: int, first: int) -> Run[Any]:
        """So many games, from game number `first` on."""
        shared: Facts = {"deck": Deck.named(self.deck), "seed": self.seed, "shuffle": self.shuffle}
        shared |= {"first_game": first, "progress": False}
        if isinstance(self.rules, impossible.Rules):
            return impossible.simulate(games, rules=self.rules, **shared)
        return janine.simulate(games, self.player, self.rules, **shared)

    @property
    def facts(self) -> Facts:
        """The choices as the browser names them."""
        return traces.game_and_rules(self.rules) | {
            "deck": self.deck,
            "seed": str(self.seed),
            "player": self.player if isinstance(self.rules, janine.Rules) else None,
            "riffles": self.shuffle.times if self.shuffle else 0,
        }


class Chunk(NamedTuple):
    """Some games in a row."""

    run: Run[Any]
    counts: Counter[int]


class Study:
    """Games 0, 1, 2, ... of one set of choices. A thread of its own plays them.

    That thread never touches a widget, since some hosts lose what it would send.
    """

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.error: Exception | None = None  # what stopped the playing
        self._chunks: list[Chunk] = []
        self._games = 0  # in those chunks
        self._begun = 0  # those, and the games of the chunk in play
        self._goal = 0
        self._pace = Pace(CHUNK_SECONDS)
        self._lock = threading.Lock()
        self._playing = False

    def add(self, games: int) -> None:
        """Ask for more games, and return at once."""
        with self._lock:
            self._goal = max(self._goal, self._begun) + games
            if not self._playing:
                self._playing = True
                threading.Thread(target=self._play, daemon=True).start()

    def stop(self) -> None:
        """Keep the games played so far, and begin no more."""
        with self._lock:
            self._goal = 0

    def _begin_chunk(self) -> int:
        """Its size, or 0 at the goal. Early chunks are small, for the start of the curve."""
        with self._lock:
            size = max(0, min(self._goal - self._games, self._pace.size, self._games // 4 or 1))
            self._begun, self._playing = self._games + size, size > 0
            return size

    def _play(self) -> None:
        while size := self._begin_chunk():
            started = time.perf_counter()
            try:
                run = self.choices.simulate(size, self._games)
            except Exception as error:  # nobody would see it in this thread
                self.error = error
                self.stop()
                continue
            self._pace.took(size, time.perf_counter() - started)
            counts = dict(zip(run.counts.index.tolist(), run.counts.tolist(), strict=True))
            with self._lock:
                self._chunks.append(Chunk(run, Counter(counts)))
                self._games += size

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

    def view(self, objective: int | None) -> Facts:
        """What frontend/results.js draws. With no `objective`, a win leaves no card."""
        with self._lock:
            chunks, to_go = list(self._chunks), max(self._goal, self._begun) - self._games
        return self.choices.facts | {
            "objective": objective,
            "counts": list(_total(chunks).items()),
            "history": _history(chunks, objective or 0),
            "toGo": to_go,
        }


def _total(chunks: list[Chunk]) -> dict[int, int]:
    total: Counter[int] = Counter()
    for chunk in chunks:
        total.update(chunk.counts)
    return dict(sorted(total.items()))


def _history(chunks: list[Chunk], most: int) -> list[tuple[int, int]]:
    """Games and wins so far, at points that are about even on a log scale."""
    if not chunks:
        return []
    games = np.cumsum([run.games for run, _ in chunks])
    wins = np.cumsum([sum(counts[result] for result in range(most + 1)) for _, counts in chunks])
    kept = np.unique(np.searchsorted(games, np.geomspace(1, games[-1], CURVE_POINTS)))
    return list(zip(games[kept].tolist(), wins[kept].tolist(), strict=True))
