"""The exact chance of each move with 52 cards: in every opening, and in a sample of positions.

Hints quote the openings, and are measured against the sample. One sweep gives both.
"""

import time
from collections.abc import Iterator

import pandas as pd

from solitaire_lab import __version__, janine
from solitaire_lab.cards import POKER
from solitaire_lab.janine.advice.hints import stored_name
from solitaire_lab.janine.rules import VARIANT_KEYS
from solitaire_lab.janine.solver.recursion import Spot, after
from solitaire_lab.janine.solver.solution import opening_spots, openings_of
from solitaire_lab.janine.solver.sweep import Sweep

TUNING_SEED, TEST_SEED = 1, 2
DEALS = {TUNING_SEED: 60, TEST_SEED: 160}
PLAYERS = ("table", "random")  # in turn, for both good and poor positions
VALUES = [card.value for card in POKER]

Tables = dict[str, pd.DataFrame]


def _sample(rules: janine.Rules, most: int) -> Iterator[tuple[int, int, Spot]]:
    """(seed, game, spot) wherever these deals offer a choice."""
    for seed, deals in DEALS.items():
        for number in range(deals):
            deck = POKER.shuffled(seed, number)
            game = janine.play(deck, PLAYERS[number % len(PLAYERS)], rules, seed, number)
            for step in game.steps:
                tops = tuple(sorted(card.value for card in step.tops))
                unseen = tuple(sorted(card.value for card in deck[len(deck) - step.cards_left :]))
                if len(tops) <= most and len(rules.moves(tops, len(unseen))) > 1:
                    yield seed, number, Spot(tops, 0, unseen)


def _afters(rules: janine.Rules, spot: Spot) -> list[Spot]:
    moves = rules.moves(spot.tops, len(spot.unseen))
    return [after(move, spot.tops, spot.unseen) for move in moves]


def _swept(sweep: Sweep) -> tuple[float, Tables]:
    """The chance with best play, and the tables of openings and of positions."""
    rules = sweep.rules
    openings, sample = opening_spots(rules, POKER), list(_sample(rules, sweep.most))
    spots = openings + [option for _, _, spot in sample for option in _afters(rules, spot)]
    worths = dict(zip(spots, sweep.worths(spots, rules.name), strict=True))

    def described(spot: Spot) -> dict[str, str]:
        chances = (f"{worths[option]:.6f}" for option in _afters(rules, spot))
        return {"tops": " ".join(map(str, spot.tops)), "chances": " ".join(chances)}

    def counts(spot: Spot) -> str:
        return " ".join(str(spot.unseen.count(value)) for value in POKER.values)

    first = [described(spot) for spot in openings if not spot.missing and _afters(rules, spot)]
    later = [
        {"seed": seed, "game": game, "unseen": counts(spot), **described(spot)}
        for seed, game, spot in sample
    ]
    table, name = openings_of(rules, POKER, worths), stored_name(rules, sweep.most)
    return float(sum(table.probability * table.chance)), {
        f"{name}_openings": pd.DataFrame(first),
        f"{name}_sample": pd.DataFrame(later),
    }


def janine_moves() -> Tables:
    """The standard game and variants 1 to 3. Where piles grow, a win is at most 4 piles."""
    tables: Tables = {}
    for rules in map(janine.Rules.variant, range(4)):
        tables |= _swept(Sweep(rules, VALUES, 4))[1]
    return tables


def janine_moves_six_piles() -> Tables:
    """Variant 3 for the objective that its table starts with."""
    return _swept(Sweep(janine.Rules.variant(3), VALUES, 6, "uint16", scratch="."))[1]


def janine_variant_4_poker() -> Tables:
    """What does not fit in memory goes to a file in the current folder."""
    rules, started = janine.Rules.variant(4), time.perf_counter()
    sweep = Sweep(rules, VALUES, rules.piles, "uint16", scratch=".")
    on_disk = sum(sweep.ring_bytes[missing] for missing in sweep.check_room(rules.name))
    chance, tables = _swept(sweep)
    result = {
        "rules": VARIANT_KEYS[rules],
        "deck": POKER.name,
        "cards": len(POKER),
        "chance": round(chance, 7),
        "precision": sweep.precision.name,
        "error bound": round(sweep.precision.error_bound(chance, len(POKER) - rules.piles), 7),
        "command": "make data ARGS=janine_variant_4_poker",
        "version": __version__,
        "seconds": round(time.perf_counter() - started, 1),
        "disk GiB": round(on_disk / 2**30, 2),
    }
    return {"janine_variant_4_poker": pd.DataFrame([result]), **tables}
