"""Stored simulations. No seed here was used for tuning or picked for its result."""

import pandas as pd

from solitaire_lab import Deck, impossible, janine
from solitaire_lab.janine.rules import VARIANT_KEYS
from solitaire_lab.janine.simulation import Experiment

MILLION = 10**6


def impossible_poker() -> impossible.Run:
    return impossible.simulate(1e10, seed=1)


def impossible_repeats() -> pd.DataFrame:
    """The article's experiment, a thousand times over."""
    rows = []
    for repeat in range(1000):
        run = impossible.simulate(MILLION, seed=2, first_game=repeat * MILLION)
        wins = {f"at most {k}": run.win_rate(k).wins for k in range(2, 6)}
        rows.append({"seed": run.seed, "first game": repeat * MILLION, "games": run.games, **wins})
    return pd.DataFrame(rows)


# Games for each variant: of the quick players, of counting, and of foresight.
GAMES = {
    0: (1e7, 5e6, 1e6),
    1: (1e7, 5e6, 3e6),
    2: (3e5, 3e5, 1e5),
    3: (3e5, 3e5, 5e3),
    4: (1e7, 2e6, 2e6),
}


def janine_players() -> pd.DataFrame:
    """Every built-in player in every variant, with 52 cards."""
    return pd.DataFrame(
        [player_row(variant, player) for variant in GAMES for player in janine.STRATEGIES]
    )


def player_row(variant: int, player: str) -> dict[str, object]:
    """One row of `janine_players`. Where piles grow, a win is at most four."""
    rules, (quick, counting, foresight) = janine.Rules.variant(variant), GAMES[variant]
    games = {"counting": counting, "foresight": foresight}.get(player, quick)
    run = janine.simulate(games, player, rules, seed=3)
    wins = run.win_rate(4 if rules.grows else None).wins
    row = {
        "rules": VARIANT_KEYS[rules],
        "player": player,
        "seed": run.seed,
        "games": run.games,
        "wins": wins,
    }
    if not rules.grows:
        return row
    mean = run.mean()
    return row | {"mean piles": mean.value, "mean low": mean.low, "mean high": mean.high}


def janine_variant_4_ends() -> pd.DataFrame:
    """The two ends of the bracket for variant 4, on the two decks that cost most to solve."""
    rows = []
    for values, suits in (11, 4), (13, 3):
        name, deck = f"{values}x{suits}", Deck.small(values, suits)
        for player in "counting", "foresight":
            run = janine.simulate(MILLION, player, janine.Rules.variant(4), deck, seed=3)
            rate = run.win_rate()
            rows.append((name, player, run.seed, run.games, rate.wins, rate.low, rate.high))
    return pd.DataFrame(rows, columns=["deck", "player", "seed", "games", "wins", "low", "high"])


def janine_counting_piles() -> pd.DataFrame:
    """The piles with which `counting` ends. Best play does at least as well, on average."""
    rows = []
    for rules in map(janine.Rules.variant, (2, 3)):
        run = janine.simulate(4 * MILLION, "counting", rules, seed=3)
        rows += [(VARIANT_KEYS[rules], run.seed, *count) for count in run.counts.items()]
    return pd.DataFrame(rows, columns=["rules", "seed", "piles", "games"])


def janine_foresight_piles() -> pd.DataFrame:
    """The fewest piles of each deal, knowing its order, beside those of `counting` on that deal."""
    tables = []
    for variant, games in (2, 500_000), (3, 50_000):
        rules = janine.Rules.variant(variant)
        piles = {
            column: Experiment(Deck.poker(), 3, rules, player).results(range(games))
            for column, player in (("piles", "foresight"), ("counting", "counting"))
        }
        deals = pd.DataFrame({"rules": VARIANT_KEYS[rules], "seed": 3, **piles})
        tables.append(deals.value_counts().sort_index().reset_index(name="games"))
    return pd.concat(tables)
