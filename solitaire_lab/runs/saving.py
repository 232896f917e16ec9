"""Runs as JSON files, as docs/long-runs.md describes. A release reads all earlier formats."""

import hashlib
import json
import math
import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from solitaire_lab import shuffle
from solitaire_lab._common import checks, files
from solitaire_lab._common.files import File
from solitaire_lab._version import __version__
from solitaire_lab.cards import Card, Deck
from solitaire_lab.runs import game_ranges
from solitaire_lab.runs.experiment import KINDS, Experiment
from solitaire_lab.runs.functions import MissingFunction
from solitaire_lab.runs.record import Record

KIND = "solitaire-lab run"
FORMAT = 3
FIRST_BYTES = 1 << 26  # a longer file is read on only if these show it to be a run
FINGERPRINT = "player_fingerprint"
# Keys since format 3 have a space, so that no setting in an older file has their names.
KEPT = "kept games"
OWN_SHUFFLE = "own shuffle"

# Every other key of a file belongs to its experiment's saved form.
KEYS = {
    *("kind", "format", "package_version", "game", FINGERPRINT, "deck", "riffles", "seed"),
    *("ranges", "games", "result", "counts", KEPT, OWN_SHUFFLE, "checksum"),
}


class RunFileError(ValueError):
    """A file that is damaged, is not a saved run, or is of a newer format."""


def read(path: File) -> Record:
    """The record in a file."""
    with _path(path).open("rb") as file:
        data = file.read(FIRST_BYTES)
        if KIND.encode() in data:
            data += file.read()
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


def read_if_there(path: File) -> Record | None:
    """The record in a file, or None if there is no file."""
    try:
        return read(path)
    except FileNotFoundError:
        return None


def write(record: Record, path: File, new: bool = False) -> None:
    """Make or replace the file, whole or not at all. A `new` file replaces nothing."""
    document = {"kind": KIND, "format": FORMAT} | described(record)
    document["checksum"] = checksum(document)
    lines = [f"  {json.dumps(key)}: {_laid_out(key, value)}" for key, value in document.items()]
    try:
        files.write(_path(path), "{\n" + ",\n".join(lines) + "\n}\n", new=new)
    except OSError as error:
        message = f"cannot save the run: {error.strerror}"
        raise OSError(error.errno, message, os.fspath(path)) from None


def described(record: Record) -> dict[str, Any]:
    """Seeds and game numbers are strings, because many JSON readers round above 2**53."""
    experiment = record.experiment
    document = {"package_version": __version__, "game": experiment.name} | _saved_form(experiment)
    if record.fingerprint:
        document[FINGERPRINT] = record.fingerprint
    if isinstance(experiment.shuffle, shuffle.Riffle):
        document["riffles"] = experiment.shuffle.times
    elif experiment.shuffle is not None:
        document[OWN_SHUFFLE] = experiment.shuffle.name
    if record.kept:
        document[KEPT] = {str(game): str(result) for game, result in record.kept}
    return document | {
        "deck": [[card.value, card.suit] for card in experiment.deck],
        "seed": str(experiment.seed),
        "ranges": [{"first": str(games[0]), "last": str(games[-1])} for games in record.ranges],
        "games": record.games,
        "result": experiment.result_name,
        "counts": {str(result): games for result, games in record.tally},
    }


def checksum(document: dict[str, Any]) -> str:
    """It ignores spacing and the order of keys, so that other JSON tools may reformat a file."""
    rest = {key: value for key, value in document.items() if key != "checksum"}
    text = json.dumps(rest, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _path(path: File) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"a run's file must be a path, such as 'run.json', not {path!r:.80}")
    return Path(path).expanduser()


def _laid_out(key: str, value: object) -> str:
    """One line a field, but a line for each count."""
    if key == "counts":
        return json.dumps(value, indent=2).replace("\n", "\n  ")
    return json.dumps(value)


def _saved_form(experiment: Experiment) -> dict[str, Any]:
    """As it will be read back, so that the checksum holds: keys become text, for one."""
    advice = f"give {type(experiment).__name__} its own saved_form and from_saved_form"
    try:
        form: dict[str, Any] = json.loads(json.dumps(experiment.saved_form()))
    except TypeError as error:
        raise TypeError(f"cannot save the settings ({error}): {advice}") from None
    if taken := sorted(KEYS & form.keys()):
        raise TypeError(f"cannot save a setting called {taken[0]}, as files use the name: {advice}")
    return form


def _decoded(document: Any) -> Record:
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise RunFileError(f'is not a saved run: it lacks "kind": "{KIND}"')
    if (version := checks.whole("format", document["format"], 1)) > FORMAT:
        raise RunFileError(
            f"has format {version}, and Solitaire Lab {__version__} reads up to format {FORMAT}: "
            "install a newer release"
        )
    if document["checksum"] != checksum(document):
        raise ValueError("its contents do not match its checksum")

    experiment = _experiment(document, version)
    spans = [(int(span["first"]), int(span["last"])) for span in document["ranges"]]
    ranges = game_ranges.union(
        game_ranges.game_range(last - first + 1, first) for first, last in spans
    )
    counts = Counter({int(r): checks.whole("a count", n, 0) for r, n in document["counts"].items()})
    least, greatest = experiment.limits
    if wrong := [result for result in counts if not least <= result <= greatest]:
        raise ValueError(f"a result must be from {least} to {greatest}, not {wrong[0]}")
    if not 0 < counts.total() == sum(map(len, ranges)) == document["games"]:
        raise ValueError("its counts do not add up to its games")
    kept = tuple(sorted((int(game), int(r)) for game, r in document.get(KEPT, {}).items()))
    if not all(counts[r] and any(game in games for games in ranges) for game, r in kept):
        raise ValueError("it keeps a game that it has not counted")
    tally = tuple(sorted((+counts).items()))
    return Record(experiment, ranges, tally, document.get(FINGERPRINT, ""), kept=kept)


def _experiment(document: dict[str, Any], version: int) -> Experiment:
    cards = [Card(value, suit) for value, suit in document["deck"]]
    common: dict[str, Any] = {
        "deck": Deck(cards, repeats=version > 1),
        "seed": checks.whole("seed", int(document["seed"]), 0, checks.LARGEST),
        "shuffle": shuffle.riffle(document["riffles"]) if "riffles" in document else None,
    }
    if OWN_SHUFFLE in document:
        common["shuffle"] = MissingFunction(str(document[OWN_SHUFFLE]))
    form = {key: value for key, value in document.items() if key not in KEYS}
    name = checks.instance("game", document["game"], str, '"impossible"')
    if name in KINDS:
        return KINDS[name].from_saved_form(form, **common)
    if version == 1:  # it held only the package's own games
        raise ValueError(f"its game must be one of the package's, not {name!r}")
    return UndefinedGame(**common, game=name, form=form, counted=str(document["result"]))


@dataclass(frozen=True)
class UndefinedGame(Experiment):
    """Stands for a saved game whose class this Python has not defined. Its counts can be used."""

    game: str
    form: dict[str, Any]
    counted: str

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "name", self.game)
        object.__setattr__(self, "title", self.game)

    @property
    def result_name(self) -> str:
        return self.counted

    @property
    def limits(self) -> tuple[float, float]:
        return -math.inf, math.inf

    def most_to_win(self, objective: int | None) -> int:
        if objective is None:
            raise ValueError(checks.about("objective", f"must be given for {self.game}"))
        return super().most_to_win(objective)

    def settings(self) -> dict[str, Any]:
        return self.form

    def results(self, games: range) -> NoReturn:
        raise ValueError(
            f"cannot play {self.game}: define or import its Experiment, and load the run again"
        )
