"""The commands and their options."""

import argparse
import re
from decimal import Decimal, InvalidOperation
from typing import NoReturn

from solitaire_lab import __version__, janine
from solitaire_lab.cards.notation.vocabulary import NOTATIONS
from solitaire_lab.cli.settings import DECKS
from solitaire_lab.impossible.rules import ACTIONS, MATCHES
from solitaire_lab.janine.strategies import BEST

LANGUAGES = "such as es or fr, or auto for that of each browser (default: en)"


class Parser(argparse.ArgumentParser):
    """It raises its errors, so that they are told like all others."""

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


def wholes(text: str) -> tuple[int, ...]:
    """1,2,3."""
    return tuple(whole(number) for number in text.split(","))


def points(text: str) -> dict[int, int]:
    """1=14,11=10: what the ace and the jack count."""
    pairs = [pair.split("=") for pair in text.split(",")]
    if all(len(pair) == 2 for pair in pairs):
        counted = {whole(value): whole(counts) for value, counts in pairs}
        if len(counted) == len(pairs):
            return counted
    raise argparse.ArgumentTypeError(
        f"must give each value once with what it counts, such as 1=14,11=10, not {text!r:.40}"
    )


def _add_impossible_rules(parser: Parser) -> None:
    add = parser.add_argument_group("the Impossible Solitaire").add_argument
    add(
        "--match",
        type=lambda text: text.replace("-", " "),  # so that no quotes are needed
        choices=MATCHES,
        metavar="NAME",
        help=f"{', '.join(MATCHES).replace(' or ', '-or-')} (default: suit-or-value)",
    )
    add("--distances", type=wholes, metavar="1,3", help="how far apart tops match (default: 2)")
    add("--action", choices=ACTIONS, help="what moves after a match (default: mount)")


def _add_janine_rules(parser: Parser, strategy: str | None) -> None:
    add = parser.add_argument_group("Janine primes").add_argument
    add("--variant", type=whole, metavar="N", help="1 to 4 (default: 0, the standard game)")
    add("--sizes", type=wholes, metavar="1,2", help="how many cards a move may cover")
    add("--piles", type=whole, metavar="N", help="piles at the start")
    add("--grows", action="store_true", default=None, help="open a pile when there is no move")
    add(
        "--sums", type=wholes, metavar="2,3,5,8", help="what a move may add up to (default: primes)"
    )
    add("--points", type=points, metavar="1=14,11=10", help="values that count otherwise")
    if strategy:
        players = (*janine.STRATEGIES, BEST)
        add("--strategy", choices=players, help=f"the player (default: {strategy})")


def _add_deck(parser: Parser) -> None:
    parser.add_argument("--deck", help=f"{DECKS} (default: poker)")
    parser.add_argument("--packs", type=whole, metavar="N", help="the deck 1 to 4 times over")


def _add_riffles(parser: Parser) -> None:
    about = "riffle the deck so many times (default: a uniform shuffle)"
    parser.add_argument("--riffles", type=whole, metavar="N", help=about)


def _add_objective(parser: Parser) -> None:
    parser.add_argument("--objective", type=whole, metavar="N", help="the most piles that win")


def _add_workers(parser: Parser) -> None:
    parser.add_argument("--workers", type=whole, metavar="N", help="default: every core")


def _add_reading(parser: Parser, to_play: bool = False) -> None:
    add = parser.add_argument_group("reading a file of cards").add_argument
    add("--notation", choices=NOTATIONS, help="needed only where two notations fit")
    add("--encoding", metavar="NAME", help="such as koi8-r or cp866, if letters come out wrong")
    add("--repeats", action="store_true", help="allow a card more than once")
    if to_play:
        add("--first", choices=("top", "bottom"), default="top", help="the end dealt first")
        add("--partial", action="store_true", help="allow an incomplete deck")


def _add_either_game(parser: Parser) -> None:
    add = parser.add_argument
    add("--janine", action="store_true", help="play Janine primes, not the Impossible Solitaire")
    _add_objective(parser)
    _add_reading(parser, to_play=True)
    _add_impossible_rules(parser)
    _add_janine_rules(parser, "table")


def _add_simulation(parser: Parser) -> None:
    add = parser.add_argument
    add("--games", type=whole, default=10**6, metavar="N", help="such as 1e9 (default: 1e6)")
    add("--seed", type=whole, metavar="N", help="default: the checkpoint's, or a new one")
    add("--first-game", type=whole, default=0, metavar="N", help="the first game's number")
    _add_deck(parser)
    _add_riffles(parser)
    _add_objective(parser)
    _add_workers(parser)
    add("--checkpoint", metavar="FILE", help="save the run here as it goes, and resume from it")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster, such as tcp://host:8786")
    _add_reading(parser)


def _add_class(parser: Parser) -> None:
    add = parser.add_argument
    about = "a copy of the results; the same name resumes its class (default: %(default)s)"
    add("--out", default="class_results.csv", metavar="FILE", help=about)
    add("--host", default="0.0.0.0", help="listen on one address (default: the local network)")
    add("--port", type=whole, default=8000, metavar="N", help="default: 8000")
    add("--janine", action="store_true", help="play Janine primes, not the Impossible Solitaire")
    add("--variant", type=whole, metavar="N", help="1 to 4 (default: 0, the standard game)")
    add("--seed", type=whole, metavar="N", help="default: the resumed class's, or a new one")
    add("--deck", help=f"{DECKS} (default: poker)")
    add("--language", help=LANGUAGES)
    _add_objective(parser)
    _add_reading(parser)
    parser.set_defaults(packs=None)


def parser() -> Parser:
    """The parser of every command."""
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
    _add_simulation(solitaire := command("impossible", "simulate the Impossible Solitaire", games))
    _add_impossible_rules(solitaire)
    solitaire.set_defaults(janine=False)
    _add_simulation(primes := command("janine", "simulate Janine primes", games))
    _add_janine_rules(primes, "random")
    primes.set_defaults(janine=True)

    solve = command("solve", "compute the chance of winning Janine primes by best play", commands)
    _add_deck(solve)
    _add_objective(solve)
    _add_workers(solve)
    _add_reading(solve)
    _add_janine_rules(solve, None)
    solve.set_defaults(janine=True)
    add = solve.add_mutually_exclusive_group().add_argument
    about = "give the answer as a fraction; with 52 cards it takes six times the memory"
    add("--exact", action="store_true", help=f"{about}, so see --scratch")
    add(
        "--precision",
        choices=("uint16", "float32", "float64"),
        help="of the chances in memory (default: float32); uint16 takes the least",
    )
    add(
        "--float64",
        action="store_const",
        dest="precision",
        const="float64",
        help="the same as --precision float64",
    )
    solve.add_argument("--scratch", metavar="DIR", help="a folder for what does not fit in memory")

    play = command("play", "play the deck in a file, and say how rare its result is", commands)
    add = play.add_argument
    add("file", metavar="FILE", help="a list of cards; - reads standard input")
    add("--games", type=whole, metavar="N", help="shuffles to compare (1e6; for Janine, 1e4)")
    add("--seed", type=whole, default=1, metavar="N", help="of those shuffles (default: 1)")
    _add_either_game(play)

    export = command("export", "write a page that replays deals without Python", commands)
    add = export.add_mutually_exclusive_group(required=True).add_argument
    add("--seed", type=whole, metavar="N", help="deal the numbered shuffles of this seed")
    add("--file", nargs="+", metavar="FILE", help="deal the deck in each file as it is")
    add = export.add_argument
    add("--game", type=whole, nargs="+", metavar="N", help="game numbers (default: 0)")
    add("--games", type=whole, metavar="N", help="so many deals, counting on from --game")
    _add_deck(export)
    _add_riffles(export)
    add("--out", required=True, metavar="PAGE.html", help="the page to write")
    add("--title", default="", help="shown on the page")
    add("--predict", action="store_true", help="do not give the endings away")
    add("--language", default="en", help=LANGUAGES)
    _add_either_game(export)

    _add_class(command("class", "run a class: a projector, and a deal on each phone", commands))

    notebooks = command("notebooks", "copy the notebooks and their data to a folder", commands)
    notebooks.add_argument("folder", metavar="DIR", help="files already there are kept")

    homework = command("homework", "write a course folder for nbgrader", commands)
    homework.add_argument("folder", metavar="DIR", help="files already there are kept")

    site = command("site", "write the lab as pages that work without Python", commands)
    site.add_argument("folder", metavar="DIR", help="an earlier site there is brought up to date")
    return top
