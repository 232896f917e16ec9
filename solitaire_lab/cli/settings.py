"""From a command's options to decks, shuffles and rules."""

import re
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from solitaire_lab import impossible, janine
from solitaire_lab._common import checks
from solitaire_lab.cards import NAMED_DECKS, Deck
from solitaire_lab.janine.rules import checked_objective
from solitaire_lab.janine.strategies import BEST
from solitaire_lab.shuffle import Riffle, riffle

DECKS = f"{', '.join(NAMED_DECKS)}, VALUESxSUITS such as 9x2, or a file of cards"
IMPOSSIBLE_RULES = ("match", "distances", "action")
JANINE_RULES = ("sizes", "piles", "grows", "sums", "points")

Rules = impossible.Rules | janine.Rules


def deck_of(args: Namespace) -> Deck:
    """The deck before shuffling."""
    name = "poker" if args.deck is None else args.deck
    if name in NAMED_DECKS:
        deck = Deck.named(name)
    elif small := re.fullmatch(r"(?P<values>\d+)x(?P<suits>\d+)", name):
        deck = Deck.small(int(small["values"]), int(small["suits"]))
    elif Path(name).expanduser().is_file():
        deck = Deck.read(
            name, args.notation, partial=True, repeats=args.repeats, encoding=args.encoding
        )
    else:
        raise ValueError(f"--deck must be {DECKS}, not {name!r}")
    return deck if args.packs is None else deck.packs(args.packs)


def shuffle_of(args: Namespace) -> Riffle | None:
    """The riffles, or None for the uniform shuffle."""
    return None if args.riffles is None else riffle(args.riffles)


def rules_of(args: Namespace) -> Rules:
    """The standard game or the variant, changed by any other options about the rules."""
    if not args.janine:
        refuse(args, ["variant", *JANINE_RULES, "strategy"], "needs --janine")
        return impossible.Rules(**_given(args, IMPOSSIBLE_RULES))
    refuse(args, IMPOSSIBLE_RULES, "is a rule of the Impossible Solitaire, not of Janine primes")
    return replace(janine.Rules.variant(args.variant or 0), **_given(args, JANINE_RULES))


def objective_of(args: Namespace, rules: Rules) -> int | None:
    """Checked before the work starts, not after it. Janine primes has none by default."""
    if isinstance(rules, impossible.Rules):
        return rules.objective(args.objective)
    return None if args.objective is None else checked_objective(rules, args.objective)


def player_of(args: Namespace, default: str) -> dict[str, Any]:
    """The arguments that name a player of Janine primes. Only best play heeds the objective."""
    if args.strategy == BEST:
        return {"strategy": BEST, "objective": args.objective}
    return {"strategy": args.strategy or default}


def refuse(args: Namespace, names: Iterable[str], reason: str) -> None:
    """An option that would do nothing is a mistake."""
    for name in _given(args, names):
        raise ValueError(checks.about(name, reason))


def _given(args: Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(args, name, None)) is not None}
