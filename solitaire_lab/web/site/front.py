"""The front page's two answers, from the stored results."""

from dataclasses import dataclass

from solitaire_lab import stored
from solitaire_lab.stats import Estimate


@dataclass(frozen=True)
class Answers:
    """The Impossible Solitaire as published and as we find it, and Janine primes by player."""

    published: dict[int, float]  # objective -> percentage
    published_games: int
    impossible: Estimate
    best_play: float
    index_card: Estimate
    random_play: Estimate

    @classmethod
    def stored(cls) -> "Answers":
        """Read them from data/."""
        published = stored.table("published")
        solved = stored.table("janine_best_play").query("rules == 'standard' and deck == 'poker'")
        players = stored.table("janine_players").query("rules == 'standard'")
        rates = {
            row["player"]: Estimate(row["wins"], row["games"]) for row in players.to_dict("records")
        }
        return cls(
            dict(zip(published.objective.tolist(), published.percent.tolist(), strict=True)),
            int(published.games.iloc[0]),
            stored.run("impossible_poker").win_rate(),
            float(solved.chance.iloc[0]),
            rates["thumb"],
            rates["random"],
        )
