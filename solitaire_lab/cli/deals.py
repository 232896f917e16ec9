"""`play` and `export`."""

import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from solitaire_lab import impossible, janine
from solitaire_lab._common import checks
from solitaire_lab._common.messages import Message, message_of
from solitaire_lab._common.plurals import counted
from solitaire_lab._tables.decoding import MOST_BYTES, contents
from solitaire_lab.cards import Deck
from solitaire_lab.cards.deck import in_usual_order
from solitaire_lab.cli.report import Report, figure
from solitaire_lab.cli.settings import (
    Rules,
    deck_of,
    objective_of,
    player_of,
    refuse,
    rules_of,
    shuffle_of,
)
from solitaire_lab.stats import Estimate

MOST_DEALS = 10_000  # on one page
PLAYER = "table"

Game = impossible.Game | janine.Game


def _read(file: str, args: Namespace) -> Deck:
    options = args.notation, args.first, args.partial
    try:
        data = sys.stdin.buffer.read(MOST_BYTES + 1) if file == "-" else contents(file)
        return Deck.parse(data, *options, repeats=args.repeats, encoding=args.encoding)
    except ValueError as error:
        where = "standard input" if file == "-" else file
        raise ValueError(Message(where, ": ", message_of(error))) from None


def _played(deck: Deck, rules: Rules, args: Namespace, number: int = 0) -> Game:
    if isinstance(rules, impossible.Rules):
        return impossible.play(deck, rules=rules)
    player = player_of(args, PLAYER)
    return janine.play(deck, rules=rules, seed=args.seed or 0, game=number, **player)


def _shuffles(deck: Deck, rules: Rules, args: Namespace) -> impossible.Run | janine.Run:
    # In their usual order, so that the shuffles are the numbered deals of a usual deck.
    order = sorted(deck, key=lambda card: (deck.suits.index(card.suit), card.value))
    options = {"deck": Deck(order, repeats=True), "seed": args.seed, "progress": not args.quiet}
    if isinstance(rules, impossible.Rules):
        games = 10**6 if args.games is None else args.games
        return impossible.simulate(games, rules=rules, **options)
    games = 10**4 if args.games is None else args.games
    return janine.simulate(games, rules=rules, **player_of(args, PLAYER), **options)


def play(args: Namespace) -> Report:
    """Play the deck in a file, and say how rare its result is."""
    rules = rules_of(args)
    objective, deck = objective_of(args, rules), _read(args.file, args)
    game, run = _played(deck, rules, args), _shuffles(deck, rules, args)
    result = len(game.piles) if isinstance(game, impossible.Game) else game.result
    can_win = objective or run.experiment.fixed_objective is not None
    won = game.won(objective) if can_win else None

    as_good = run.at_most(result)
    same = Estimate(int(run.counts.get(result, 0)), run.games, as_good.label)
    lines = [str(game)]
    if objective:
        verdict = "Won" if won else "Lost"
        lines.append(f"{verdict}: the objective is at most {counted(objective, 'pile')}")
    lines += [
        "",
        f"Among shuffles of these {counted(len(deck), 'card')} (seed {args.seed}):",
        f"  this result:    {same}",
        f"  this or better: {as_good}",
    ]
    data = {
        "game": run.experiment.name,
        "deck": [[card.value, card.suit] for card in deck],
        "steps": game.to_frame().to_dict("records"),
        "result": {"name": run.counts.index.name, "value": result},
        "objective": objective,
        "won": won,
        "seed": str(args.seed),
        "this_result": figure(same),
        "this_or_better": figure(as_good),
    }
    return Report(lines, data)


def _deals(args: Namespace, say: Callable[..., str]) -> dict[str, tuple[Deck, int]]:
    """Label -> (cards, game number)."""
    if args.file:
        for_seeds = ["game", "games", "deck", "packs", "riffles"]
        refuse(args, for_seeds, "goes with --seed, not with --file")
        names = [Path(file).stem for file in args.file]
        labels = names if len(set(names)) == len(names) else args.file
        return {
            label: (_read(file, args), 0) for label, file in zip(labels, args.file, strict=True)
        }
    numbers = args.game or [0]
    if args.games is not None:
        if len(numbers) > 1:
            raise ValueError(f"--games counts on from one --game, not from {len(numbers)}")
        numbers = range(numbers[0], numbers[0] + checks.whole("games", args.games, 1, MOST_DEALS))
    deck, shuffle = deck_of(args), shuffle_of(args)
    how = "" if shuffle is None else ", " + say("shuffle.riffles", count=shuffle.times)
    if not in_usual_order(deck):
        how += ", " + say("deck.reordered", deck=say("deck.sized", count=len(deck)))
    label = partial(say, "about.number", seed=str(args.seed))
    return {label(game=str(n)) + how: (deck.shuffled(args.seed, n, shuffle), n) for n in numbers}


def export(args: Namespace) -> Report:
    """Write a page that replays deals."""
    from solitaire_lab.web import catalogue, page  # slow to load

    rules = rules_of(args)
    objective, out = objective_of(args, rules), Path(args.out).expanduser()
    if out.is_file() and out.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"will not replace {out} with a page: give --out a name ending in .html")
    deals = _deals(args, catalogue.page_speaker(args.language))
    games = {label: _played(deck, rules, args, n) for label, (deck, n) in deals.items()}
    page.export(
        games, out, args.title, predict=args.predict, objective=objective, language=args.language
    )
    return Report(
        [f"Wrote {counted(len(games), 'deal')} to {out}"], {"page": str(out), "deals": list(games)}
    )
