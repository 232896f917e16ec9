"""The front page's two answers, from the stored results, and its sentences."""

from typing import Any

from solitaire_lab import stored
from solitaire_lab._common import numerals
from solitaire_lab.stats import Estimate
from solitaire_lab.web.catalogue import Speaker


def english(key: str, facts: dict[str, Any]) -> str:
    """A message as the site is built with it. assets/translating.js says it again for a reader."""
    return Speaker()(key, **{name: _worded(fact) for name, fact in facts.items()})


def _worded(fact: Any) -> Any:
    """`wins` in `games` stand for their interval, and a `chance` with `places` for a percentage."""
    if not isinstance(fact, dict):
        return fact
    return Estimate(**fact).interval if "games" in fact else numerals.percent(**fact)


def answers() -> dict[str, object]:
    """The Impossible Solitaire as published and as we find it, and Janine primes by player."""
    published, players = stored.table("published"), stored.ladder()
    return {
        "published": published.set_index("objective").percent.to_dict(),
        "published_games": published.games.iloc[0],
        "impossible": stored.run("impossible_poker").win_rate(),
        "best_play": stored.best_play().chance.iloc[0],
        "index_card": Estimate(players.wins["thumb"], players.games["thumb"]),
        "random_play": Estimate(players.wins["random"], players.games["random"]),
    }
