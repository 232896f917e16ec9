"""The front page's two answers, from the stored results."""

from solitaire_lab import stored
from solitaire_lab.stats import Estimate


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
