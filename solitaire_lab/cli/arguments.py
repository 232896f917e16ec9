"""The commands and their options."""

import argparse
import re
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import NoReturn

from solitaire_lab import __version__, janine
from solitaire_lab.cards import NAMED_DECKS, Deck
from solitaire_lab.cards.notation.vocabulary import NOTATIONS

DECKS = f"{', '.join(NAMED_DECKS)}, VALUESxSUITS such as 9x2, or a file of cards"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def whole(text: str) -> int:
    """1000000, 1,000,000 or 1e6, read without a float's rounding."""
    try:
        number = Decimal(text.replace(",", "") if re.fullmatch(r"\d+(,\d{3})+", text) else text)
        if number.adjusted() < 30 and number == int(number):
            return int(number)
    except (InvalidOperation, ValueError, OverflowError):
        pass
    raise argparse.ArgumentTypeError(
        f"must be a whole number of at most 20 digits, such as 417 or 1e9, not {text!r:.40}"
    )


def deck_of(args: argparse.Namespace) -> Deck:
    name = "poker" if args.deck is None else args.deck
    if name in NAMED_DECKS:
        return Deck.named(name)
    if small := re.fullmatch(r"(\d+)x(\d+)", name):
        return Deck.small(int(small[1]), int(small[2]))
    if not Path(name).expanduser().is_file():
        raise ValueError(f"--deck must be {DECKS}, not {name!r}")
    return Deck.read(name, partial=True)


def rules_of(args: argparse.Namespace) -> janine.Rules:
    """The variant, changed by any other options about the rules."""
    rules = janine.Rules.variant(args.variant or 0)
    return janine.Rules(
        args.sizes or rules.sizes,
        rules.piles if args.piles is None else args.piles,
        args.grows or rules.grows,
    )


def _add_rules(parser: Parser, strategy: str | None) -> None:
    add = parser.add_argument_group("Janine primes").add_argument
    add("--variant", type=whole, metavar="N", help="1 to 4 (default: 0, the standard game)")
    add(
        "--sizes",
        type=lambda text: [whole(size) for size in text.split(",")],
        metavar="1,2",
        help="how many cards a move may cover",
    )
    add("--piles", type=whole, metavar="N", help="piles at the start")
    add("--grows", action="store_true", default=None, help="open a pile when there is no move")
    if strategy:
        add("--strategy", choices=janine.STRATEGIES, help=f"the player (default: {strategy})")


def _add_deck(parser: Parser) -> None:
    parser.add_argument("--deck", help=f"{DECKS} (default: poker)")


def _add_objective(parser: Parser) -> None:
    parser.add_argument("--objective", type=whole, metavar="N", help="the most piles that win")


def _add_workers(parser: Parser) -> None:
    parser.add_argument("--workers", type=whole, metavar="N", help="default: every core")


def _add_reading(parser: Parser) -> None:
    add = parser.add_argument
    add("--janine", action="store_true", help="play Janine primes, not the Impossible Solitaire")
    _add_objective(parser)
    add = parser.add_argument_group("reading a deck").add_argument
    add("--notation", choices=NOTATIONS, help="needed only where two notations fit")
    add("--first", choices=("top", "bottom"), default="top", help="the end of the list dealt first")
    add("--partial", action="store_true", help="allow an incomplete deck")
    _add_rules(parser, "table")


def _add_simulation(parser: Parser) -> None:
    add = parser.add_argument
    add("--games", type=whole, default=10**6, metavar="N", help="such as 1e9 (default: 1e6)")
    add("--seed", type=whole, metavar="N", help="default: the checkpoint's, or a new one")
    add("--first-game", type=whole, default=0, metavar="N", help="the first game's number")
    _add_deck(parser)
    _add_objective(parser)
    _add_workers(parser)
    add("--checkpoint", metavar="FILE", help="save the run here as it goes, and resume from it")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster, such as tcp://host:8786")


def parser() -> Parser:
    top = Parser(prog="solitaire-lab", description="The Impossible Solitaire and Janine primes.")
    top.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = top.add_subparsers(dest="command", required=True)

    def command(name: str, about: str, under: "argparse._SubParsersAction[Parser]") -> Parser:
        # Without abbreviations, a new option can break no script.
        parser = under.add_parser(name, help=about, description=about, allow_abbrev=False)
        parser.add_argument("--json", action="store_true", help="print the result as JSON")
        parser.add_argument("--quiet", action="store_true", help="show no progress")
        return parser

    simulate = commands.add_parser("simulate", help="play many games and count the results")
    games = simulate.add_subparsers(dest="game", required=True)
    _add_simulation(command("impossible", "simulate the Impossible Solitaire", games))
    _add_simulation(primes := command("janine", "simulate Janine primes", games))
    _add_rules(primes, "random")

    solve = command("solve", "compute the chance of winning Janine primes by best play", commands)
    _add_deck(solve)
    _add_objective(solve)
    _add_workers(solve)
    _add_rules(solve, None)
    add = solve.add_mutually_exclusive_group().add_argument
    add("--exact", action="store_true", help="use fractions, for small decks")
    add("--float64", action="store_true", help="use double precision, and twice the memory")

    play = command("play", "play the deck in a file, and say how rare its result is", commands)
    add = play.add_argument
    add("file", metavar="FILE", help="a list of cards; - reads standard input")
    add("--games", type=whole, metavar="N", help="shuffles to compare (1e6; for Janine, 1e4)")
    add("--seed", type=whole, default=1, metavar="N", help="of those shuffles (default: 1)")
    _add_reading(play)

    export = command("export", "write a page that replays deals without Python", commands)
    add = export.add_mutually_exclusive_group(required=True).add_argument
    add("--seed", type=whole, metavar="N", help="deal the numbered shuffles of this seed")
    add("--file", nargs="+", metavar="FILE", help="deal the deck in each file as it is")
    add = export.add_argument
    add("--game", type=whole, nargs="+", metavar="N", help="game numbers (default: 0)")
    add("--games", type=whole, metavar="N", help="so many deals, counting on from --game")
    _add_deck(export)
    add("--out", required=True, metavar="PAGE.html", help="the page to write")
    add("--title", default="", help="shown on the page")
    add("--predict", action="store_true", help="do not give the endings away")
    _add_reading(export)

    notebooks = command("notebooks", "copy the notebooks and their data to a folder", commands)
    notebooks.add_argument("folder", metavar="DIR", help="files already there are kept")
    return top
