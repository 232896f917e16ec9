"""Runs as JSON files, as docs/long-runs.md describes. A release reads all earlier formats."""

import hashlib
import json
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from solitaire_lab import impossible
from solitaire_lab._common import checks
from solitaire_lab._version import __version__
from solitaire_lab.cards import Card, Deck
from solitaire_lab.janine import Rules
from solitaire_lab.runs import game_ranges
from solitaire_lab.runs.run import File, Run, game_range

KIND = "solitaire-lab run"
FORMAT = 1
MOST_BYTES = 1 << 26


class RunFileError(ValueError):
    """A file that is damaged, is not a saved run, or is of a newer format."""


def load(path: File) -> Any:
    """The `impossible.Run` or `janine.Run` that `run.save` or a checkpoint wrote to `path`."""
    with _path(path).open("rb") as file:
        data = file.read(MOST_BYTES)
    try:
        return _decoded(json.loads(data))
    except RunFileError as error:
        problem = str(error)
    except (json.JSONDecodeError, UnicodeError, RecursionError):
        problem = "is damaged or is not a saved run: it is " + ("not JSON" if data else "empty")
    except KeyError as error:
        problem = f"is damaged: it lacks {error}"
    except (ValueError, TypeError, AttributeError) as error:
        problem = f"is damaged: {error}"
    raise RunFileError(f"{path} {problem}. The file was left as it is.")


def load_if_there(path: File) -> Run[Any] | None:
    try:
        run: Run[Any] = load(path)
    except FileNotFoundError:
        return None
    return run


def write(run: Run[Any], path: File) -> None:
    """Replace the file in one step, so that a kill or a full disk leaves the old one whole."""
    document = {"kind": KIND, "format": FORMAT} | described(run)
    document["checksum"] = _checksum(document)
    lines = [f"  {json.dumps(key)}: {_layout(value)}" for key, value in document.items()]
    target = _path(path).resolve()
    draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("x", encoding="ascii", newline="\n") as file:
            file.write("{\n" + ",\n".join(lines) + "\n}\n")
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        message = f"cannot save the run: {error.strerror}"
        raise OSError(error.errno, message, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _path(path: File) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"a run's file must be a path, such as 'run.json', not {path!r:.80}")
    return Path(path).expanduser()


def _layout(value: object) -> str:
    """One line a field, but a line for each count."""
    if isinstance(value, dict) and all(key.isdigit() for key in value):
        return json.dumps(value, indent=2).replace("\n", "\n  ")
    return json.dumps(value)


def _checksum(document: dict[str, Any]) -> str:
    """It ignores spacing and the order of keys, so that other JSON tools may reformat a file."""
    rest = {key: value for key, value in document.items() if key != "checksum"}
    text = json.dumps(rest, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def described(run: Run[Any]) -> dict[str, Any]:
    """Seeds and game numbers are strings, because many JSON readers round above 2**53."""
    document: dict[str, Any] = {"package_version": __version__}
    if isinstance(run, impossible.Run):
        document["game"] = "impossible"
    else:
        settings = run._experiment.settings()
        rules = settings["rules"]
        document["game"] = "janine"
        document["rules"] = {"sizes": rules.sizes, "piles": rules.piles, "grows": rules.grows}
        document["player"] = settings["strategy"]
        if run._fingerprint:
            document["player_fingerprint"] = run._fingerprint
    return document | {
        "deck": [[card.value, card.suit] for card in run.deck],
        "seed": str(run.seed),
        "ranges": [{"first": str(games[0]), "last": str(games[-1])} for games in run.ranges],
        "games": run.games,
        "result": run._experiment.result_name,
        "counts": {str(result): games for result, games in enumerate(run._tally) if games},
    }


def _decoded(document: Any) -> Run[Any]:
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise RunFileError(f'is not a saved run: it lacks "kind": "{KIND}"')
    if (version := checks.whole("format", document["format"], 1)) > FORMAT:
        raise RunFileError(
            f"has format {version}, and Solitaire Lab {__version__} reads up to format {FORMAT}: "
            "install a newer release"
        )
    if document["checksum"] != _checksum(document):
        raise ValueError("its contents do not match its checksum")

    deck = Deck(Card(value, suit) for value, suit in document["deck"])
    seed = checks.whole("seed", int(document["seed"]), 0, checks.LARGEST)
    spans = [(int(span["first"]), int(span["last"])) for span in document["ranges"]]
    ranges = game_ranges.union(game_range(last - first + 1, first) for first, last in spans)
    tally = [0] * (len(deck) + 1)
    for result, games in document["counts"].items():
        tally[checks.whole("a result", int(result), 0, len(deck))] = checks.whole("count", games, 0)
    if not 0 < sum(tally) == sum(map(len, ranges)) == document["games"]:
        raise ValueError("its counts do not add up to its games")

    if checks.one_of("game", document["game"], ("impossible", "janine")) == "impossible":
        return impossible.Run(impossible.simulation.Experiment(deck, seed), ranges, tuple(tally))
    from solitaire_lab.janine import simulation

    player = checks.instance("player", document["player"], str, '"random"')
    experiment = simulation.Experiment(deck, seed, Rules(**document["rules"]), player)
    return simulation.Run(experiment, ranges, tuple(tally), document.get("player_fingerprint", ""))
