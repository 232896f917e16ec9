"""Stored results of best play."""

import json
import subprocess
import sys
from collections.abc import Iterable

import pandas as pd

from solitaire_lab import Deck, __version__, janine
from solitaire_lab.janine.example import before_the_blunder
from solitaire_lab.janine.rules import VARIANT_KEYS

VARIANT = janine.Rules.variant


def _commands(problems: Iterable[tuple[int, str, int | None]], *flags: str) -> pd.DataFrame:
    """Solve each (variant, deck, objective) on the command line, which measures its own cost."""
    rows = []
    for variant, deck, objective in problems:
        words = f"solve --variant {variant} --deck {deck}".split()
        words += ["--objective", str(objective)] if objective else []
        words += flags
        command = [sys.executable, "-m", "solitaire_lab", *words, "--json"]
        report = json.loads(subprocess.check_output(command))
        rows.append(
            {
                "rules": VARIANT_KEYS[VARIANT(variant)],
                "deck": deck,
                "cards": len(report["deck"]),
                "objective": objective,
                "chance": float(f"{report['win']:.9g}"),
                "precision": report["precision"],
                "error bound": float(f"{report['error_bound']:.4g}"),
                "command": " ".join(["solitaire-lab", *words]),
                "version": __version__,
                "seconds": round(report["seconds"], 1),
                "peak GiB": round(report["peak_bytes"] / 2**30, 2),
            }
        )
    return pd.DataFrame(rows).astype({"objective": "Int64"})


def janine_best_play() -> pd.DataFrame:
    fixed = [(v, deck, None) for v in (0, 1) for deck in ("poker", "spanish-48", "spanish-40")]
    return _commands([*fixed, *((v, "poker", k) for v in (2, 3) for k in (2, 3, 4))])


def janine_more_piles() -> pd.DataFrame:
    problems = (2, "poker", 5), (2, "poker", 6), (3, "poker", 6)
    return _commands(problems, "--precision", "uint16", "--scratch", ".")


def janine_starting_piles() -> pd.DataFrame:
    """The standard moves on other numbers of piles. Five would take 17 GiB in float32."""
    rows = []
    for piles, precision in (2, "float32"), (3, "float32"), (5, "uint16"):
        row = _commands([(0, "poker", None)], "--piles", str(piles), "--precision", precision)
        rows.append(row.drop(columns="objective").assign(rules=piles))
    return pd.concat(rows).rename(columns={"rules": "piles"})


def janine_variant_4() -> pd.DataFrame:
    """Smaller decks, which need no scratch file in float32."""
    decks = "13x2", "piquet", "russian", "9x4", "spanish-40", "10x4", "11x4", "13x3"
    return _commands((4, deck, None) for deck in decks)


def janine_best_played() -> pd.DataFrame:
    """A check of the headline figure by playing, with `counting` on the same deals."""
    table = janine.compare(["counting", "best"], 100_000, seed=3)
    return table.drop(columns="disagreements").assign(seed=table.attrs["seed"]).reset_index()


def janine_fractions() -> dict[str, pd.DataFrame]:
    """Best play in lowest terms for 1 to 13 values in four suits, and the openings of 52 cards."""
    solutions = {
        (VARIANT_KEYS[rules], values, 4): janine.solve(
            rules, Deck.small(values, 4), exact=True, scratch="."
        )
        for rules in (VARIANT(0), VARIANT(1))
        for values in range(1, 14)
    }
    rows = [(*key, *map(str, found.win.as_integer_ratio())) for key, found in solutions.items()]
    columns = ["rules", "values", "suits", "numerator", "denominator"]
    openings = solutions["standard", 13, 4].openings.astype({"probability": float, "chance": float})
    return {
        "janine_fractions": pd.DataFrame(rows, columns=columns),
        "janine_openings": openings.reset_index(),
    }


def janine_deck_sizes() -> pd.DataFrame:
    """Every deck of 1 to n in 1 to 4 suits. The full one is in `janine_best_play`."""
    rows = [
        (VARIANT_KEYS[rules], values, suits, janine.solve(rules, Deck.small(values, suits)).win)
        for rules in (VARIANT(0), VARIANT(1))
        for suits in range(1, 5)
        for values in range(4, 14)
        if values * suits < 52
    ]
    return pd.DataFrame(rows, columns=["rules", "values", "suits", "chance"]).round(9)


def janine_blunder() -> pd.DataFrame:
    """The exact chance of each move where the post's player goes wrong."""
    advice = janine.advise(before_the_blunder(), exact=True)
    return advice[["covers", "chance"]].round(9)


def janine_rounding_uint16() -> pd.DataFrame:
    """uint16 against float32: for the whole game, and at worst over the openings."""
    problems = [(variant, shape) for variant in range(5) for shape in ((13, 2), (10, 4))]
    rows = []
    for variant, shape in [*problems, (4, (11, 4)), (1, (13, 4))]:
        rules, deck = VARIANT(variant), Deck.small(*shape)
        problem = rules, deck, 4 if rules.grows else None
        rough, fine = (janine.solve(*problem, precision=p) for p in ("uint16", "float32"))
        worst = (rough.openings.chance - fine.openings.chance).abs().max()
        errors = (float(f"{error:.2g}") for error in (float(rough.win - fine.win), worst))
        rows.append((VARIANT_KEYS[rules], len(deck), *errors, round(rough.error_bound, 7)))
    return pd.DataFrame(rows, columns=["rules", "cards", "error", "worst opening", "error bound"])
