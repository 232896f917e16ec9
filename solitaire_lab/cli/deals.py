"""`play` and `export`."""

import sys
from argparse import Namespace
from pathlib import Path

from solitaire_lab import impossible, janine
from solitaire_lab._common import checks
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import Deck
from solitaire_lab.cards.notation.decoding import MOST_BYTES
from solitaire_lab.cli.arguments import deck_of, rules_of
from solitaire_lab.cli.odds import objective_of
from solitaire_lab.cli.report import Report, figure
from solitaire_lab.stats import Estimate

MOST_DEALS = 1000  # on one page
PLAYER = "table"


def _refuse(args: Namespace, names: list[str], reason: str) -> None:
    """An option that would do nothing is a mistake."""
    for name in names:
        if getattr(args, name) is not None:
            raise ValueError(f"--{name} {reason}")


def _janine_rules(args: Namespace) -> janine.Rules | None:
    if args.janine:
        return rules_of(args)
    _refuse(args, ["variant", "sizes", "piles", "grows", "strategy"], "needs --janine")
    return None


def _read(file: str, args: Namespace) -> Deck:
    options = args.notation, args.first, args.partial
    try:
        if file == "-":
            return Deck.parse(sys.stdin.buffer.read(MOST_BYTES + 1), *options)
        return Deck.read(file, *options)
    except ValueError as error:
        raise ValueError(f"{'standard input' if file == '-' else file}: {error}") from None


def play(args: Namespace) -> Report:
    rules = _janine_rules(args)
    objective, deck = objective_of(args, rules), _read(args.file, args)
    # In their usual order, so that the shuffles are the numbered deals of a usual deck.
    cards = Deck(sorted(deck, key=lambda card: (deck.suits.index(card.suit), card.value)))
    games = (10**4 if rules else 10**6) if args.games is None else args.games
    options = {"deck": cards, "seed": args.seed, "progress": not args.quiet}
    game: impossible.Game | janine.Game
    run: impossible.Run | janine.Run
    won: bool | None  # where piles grow, winning needs an objective
    if rules is None:
        game = impossible.play(deck)
        result, won = len(game.piles), game.won(objective or 2)
        run = impossible.simulate(games, **options)
    else:
        game = janine.play(deck, args.strategy or PLAYER, rules, args.seed)
        result, won = game.result, None if rules.grows and not objective else game.won(objective)
        run = janine.simulate(games, args.strategy or PLAYER, rules, **options)

    as_good = run.at_most(result)
    same = Estimate(int(run.counts.get(result, 0)), run.games, as_good.label)
    lines = [str(game)]
    if objective:
        lines.append(f"{'Won' if won else 'Lost'}: the objective is at most {objective} piles")
    lines += [
        "",
        f"Among shuffles of these {counted(len(deck), 'card')} (seed {args.seed}):",
        f"  this result:    {same}",
        f"  this or better: {as_good}",
    ]
    data = {
        "game": "janine" if rules else "impossible",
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


def _deals(args: Namespace) -> dict[str, tuple[Deck, int]]:
    """Label -> (cards, game number)."""
    if args.file:
        _refuse(args, ["game", "games", "deck"], "goes with --seed, not with --file")
        names = [Path(file).stem for file in args.file]
        labels = names if len(set(names)) == len(names) else args.file
        return {
            label: (_read(file, args), 0) for label, file in zip(labels, args.file, strict=True)
        }
    numbers = args.game or [0]
    if args.games is not None:
        if len(numbers) > 1:
            raise ValueError(f"--games counts on from one --game, not from {len(numbers)}")
        numbers = range(numbers[0], numbers[0] + checks.whole("--games", args.games, 1, MOST_DEALS))
    deck = deck_of(args)
    return {f"seed {args.seed}, game {n}": (deck.shuffled(args.seed, n), n) for n in numbers}


def export(args: Namespace) -> Report:
    from solitaire_lab import widgets  # slow to load

    rules = _janine_rules(args)
    objective, out = objective_of(args, rules), Path(args.out).expanduser()
    if out.is_file() and out.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"will not replace {out} with a page: give --out a name ending in .html")
    games: dict[str, impossible.Game | janine.Game] = {
        label: janine.play(deck, args.strategy or PLAYER, rules, args.seed or 0, number)
        if rules
        else impossible.play(deck)
        for label, (deck, number) in _deals(args).items()
    }
    widgets.export(games, out, args.title, predict=args.predict, objective=objective)
    return Report(
        [f"Wrote {counted(len(games), 'deal')} to {out}"], {"page": str(out), "deals": list(games)}
    )
