"""What only Python can do for the application. js/hosts/kernel.js asks.

A request carries the whole choice that it is about, so the host keeps no game of its own.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from typing import Any

from solitaire_lab import impossible, janine
from solitaire_lab._common import checks
from solitaire_lab._common.messages import worded
from solitaire_lab.cards import Card, Deck
from solitaire_lab.impossible.settings import Match
from solitaire_lab.janine.solver.memory import TooLarge
from solitaire_lab.janine.strategies import BEST, Strategy
from solitaire_lab.runs import Run
from solitaire_lab.shuffle import Shuffle, riffle
from solitaire_lab.web import notes, traces
from solitaire_lab.web.catalogue import Speaker
from solitaire_lab.web.traces import Facts

SEARCHED_AT_ONCE = 500  # games, under a shuffle that is written in Python
GIB = 2**30
# The parser's advice names its arguments, which on a table are controls.
CONTROLS = ("partial", "repeats", "notation", "first", "text")

Progress = Callable[[float], None]

_review = lru_cache(maxsize=8)(janine.review)  # one takes seconds, and Back asks for it again


class Job:
    """Work in a thread. It sends nothing itself, since some hosts lose what a thread sends."""

    def __init__(self, work: Callable[[Progress], Facts]) -> None:
        self.news: Facts = {"progress": 0}
        self.cancelled = False
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[Progress], Facts]) -> None:
        self.news = work(self._advance)

    def _advance(self, share: float) -> None:
        if self.cancelled:
            raise CancelledError
        self.news = {"progress": share}


@dataclass
class Host:
    """It holds what a widget was given that a browser cannot have."""

    say: Speaker
    own_shuffle: Shuffle | None = None
    own_match: Match | str = ""
    own_players: dict[str, Strategy] = field(default_factory=dict)
    _jobs: dict[str, Job] = field(default_factory=dict)

    # A choice as Python's objects.

    def deck(self, choice: Facts) -> Deck:
        """The deck, before any shuffle."""
        if isinstance(choice["deck"], str):
            return Deck.named(choice["deck"])
        return Deck([Card(card["value"], card["suit"]) for card in choice["deck"]], repeats=True)

    def shuffle(self, choice: Facts) -> Shuffle | None:
        """None is the uniform shuffle."""
        if choice["shuffle"]:
            return self.own_shuffle
        return riffle(choice["riffles"]) if choice["riffles"] else None

    def cards(self, choice: Facts) -> Deck:
        """The cards in the order dealt."""
        deck, seed = self.deck(choice), choice["seed"]
        if seed is None:
            return deck
        return deck.shuffled(int(seed), int(choice["game"]), self.shuffle(choice))

    def impossible_rules(self, choice: Facts) -> impossible.Rules:
        """With the widget's own match, if the choice names none."""
        facts = choice["rules"]
        match = facts["match"] or self.own_match
        return impossible.Rules(match, facts["distances"], facts["action"])

    def janine_rules(self, choice: Facts) -> janine.Rules:
        """The reverse of `traces.janine_rules`."""
        facts = choice["rules"]
        sums = None if facts["primes"] else facts["sums"]
        points = dict(enumerate(facts["points"][1:], 1))
        return janine.Rules(facts["sizes"], facts["piles"], facts["grows"], sums, points)

    def janine_game(self, choice: Facts) -> janine.Game:
        """The game after the choice's `moves`."""
        start = janine.Game(self.cards(choice), self.janine_rules(choice))
        return reduce(janine.Game.move, choice["moves"] or [], start)

    def player(self, choice: Facts) -> Strategy:
        """The widget's own player, or a built-in one."""
        key: str = choice["player"]
        return self.own_players.get(key, key)

    # The requests.

    def answer(self, request: Facts) -> Facts:
        """The reply: an `answer`, the `progress` of a job, or a `problem` from the catalogue."""
        name, action, facts = request["id"], request["action"], request.get("facts", {})
        if action == "win" or (action == "play" and facts["player"] == BEST):
            work = self.win if action == "win" else self.play
            self._jobs[name] = Job(lambda progress: self._outcome(work, facts, progress))
        elif action not in ("news", "cancel"):
            return {"id": name} | self._outcome(ACTIONS[action], self, facts)
        if name not in self._jobs:
            return {"id": name, "problem": "error.stopped"}
        job = self._jobs[name]
        news, job.cancelled = job.news, action == "cancel"
        if job.cancelled or "progress" not in news:
            del self._jobs[name]
        return {"id": name} | news

    def cancel_all(self) -> None:
        """End every job."""
        for job in self._jobs.values():
            job.cancelled = True

    def _outcome(self, work: Callable[..., object], *arguments: object) -> Facts:
        try:
            return {"answer": work(*arguments)}
        except (KeyboardInterrupt, CancelledError):
            return {"problem": "error.stopped"}
        except TooLarge as error:  # its own advice is about Python's arguments
            if error.needed is None or error.free is None:
                return {"problem": "error.tooLarge"}
            sizes = {"needed": round(error.needed / GIB, 1), "free": round(error.free / GIB, 1)}
            return {"problem": "error.memory", "facts": sizes}
        except Exception as error:  # a user's own function may raise anything
            labels = {name: f"“{self.say(f'paste.{name}')}”" for name in CONTROLS}
            text = worded(error, lambda argument: labels.get(argument.name, str(argument)))
            if not isinstance(error, ValueError):
                text = f"{type(error).__name__}: {text}"
            return {"problem": "error.python", "facts": {"text": text[:1].upper() + text[1:]}}

    def play(self, choice: Facts, progress: Progress | bool = True) -> Facts:
        """The player's `moves`, and its `fault` if it failed."""
        setting = self.cards(choice), self.player(choice), self.janine_rules(choice)
        seed, number = int(choice["seed"] or 0), int(choice["game"])
        try:
            game = janine.play(
                *setting, seed, number, objective=choice["objective"], progress=progress
            )
        except janine.PlayerError as error:
            return {"moves": traces.moves_made(error.game), "fault": error.reason}
        return {"moves": traces.moves_made(game), "fault": None}

    def _simulate(self, choice: Facts, first: int, games: int) -> Run[Any]:
        shared: Facts = {"deck": self.deck(choice), "seed": int(choice["seed"]), "progress": False}
        shared |= {"shuffle": self.shuffle(choice), "first_game": first}
        if choice["player"]:
            return janine.simulate(games, self.player(choice), self.janine_rules(choice), **shared)
        return impossible.simulate(games, rules=self.impossible_rules(choice), **shared)

    def tally(self, choice: Facts) -> Facts:
        """For each of the `sizes` of chunks from game `first` on, its games by result."""
        started, first, counts = time.perf_counter(), choice["first"], []
        results = range(len(self.deck(choice)) + 1)
        for games in choice["sizes"]:
            run = self._simulate(choice, first, games)
            counts.append(run.counts.reindex(results, fill_value=0).tolist())
            first += games
        return {"counts": counts, "milliseconds": 1000 * (time.perf_counter() - started)}

    def find(self, choice: Facts) -> str:
        """The number of the `nth` game with this `result`, among so many `games` from `first`."""
        run = self._simulate(choice, choice["first"], choice["games"])
        return str(run.game_numbers(choice["result"], choice["nth"] + 1)[-1])

    def win(self, choice: Facts, progress: Progress) -> str | None:
        """The first win of the Impossible Solitaire in so many `games` from the choice's on."""
        start = int(choice["game"])
        games = range(start, min(start + choice["games"], checks.LARGEST + 1))
        for first in games[::SEARCHED_AT_ONCE]:
            progress((first - start) / len(games))
            run = self._simulate(choice, first, min(SEARCHED_AT_ONCE, games.stop - first))
            if wins := [piles for piles in run.counts.index if piles <= choice["objective"]]:
                return str(min(run.game_numbers(piles, 1)[0] for piles in wins))
        return None


ACTIONS: dict[str, Callable[[Host, Facts], object]] = {
    "read": lambda _, typed: traces.cards_of(Deck.parse(**typed)),
    "deal": lambda host, choice: traces.cards_of(host.cards(choice)),
    "hint": lambda host, choice: notes.hint(host.janine_game(choice), choice["objective"]),
    "review": lambda host, line: notes.review(_review(host.janine_game(line), line["objective"])),
    "play": Host.play,
    "tally": Host.tally,
    "find": Host.find,
}
