"""The index card and foresight, on a class's own deals.

They play in another process, since on a thread their compiling would hold up every answer.
"""

import atexit
import multiprocessing
import signal
from functools import cache
from multiprocessing.pool import AsyncResult, Pool

from solitaire_lab.classroom.live.games import Settings


def results(settings: Settings, deal: int | None) -> dict[str, int]:
    """By player, once they are known. Asking sets the players to work."""
    if not (deal and settings.game.players):
        return {}
    task = _task(settings, deal)
    return task.get() if task.ready() and task.successful() else {}


@cache
def _task(settings: Settings, deal: int) -> "AsyncResult[dict[str, int]]":
    return _pool().apply_async(_play, (settings.to_json(), deal))


@cache
def _pool() -> Pool:
    leave_ctrl_c = signal.SIGINT, signal.SIG_IGN  # to the server, which then ends this process
    pool = multiprocessing.get_context("spawn").Pool(1, signal.signal, leave_ctrl_c)
    atexit.register(pool.terminate)
    return pool


def _play(text: str, deal: int) -> dict[str, int]:
    settings = Settings.from_json(text)
    deck = settings.deck.shuffled(settings.seed, deal)
    return {name: play(deck).result for name, play in settings.game.players.items()}
