"""A program written against a release keeps working: its names and arguments are all still here.

`released/` has a file for each release. To pin a new one, run this file at that release's commit:
`python tests/test_public_names.py > tests/released/COMMIT.json`.
"""

import argparse
import dataclasses
import importlib
import inspect
import json
from pathlib import Path

import pytest

from solitaire_lab.cli import arguments

MODULES = [
    "",
    ".cards",
    ".classroom",
    ".classroom.charts",
    ".display",
    ".impossible",
    ".impossible.article",
    ".impossible.backwards",
    ".impossible.cascade",
    ".janine",
    ".janine.example",
    ".pictures",
    ".plots",
    ".runs",
    ".stats",
    ".stored",
    ".widgets",
]
RELEASES = sorted((Path(__file__).parent / "released").glob("*.json"))
BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
REQUIRED = "(required)"


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("solitaire_lab")


def exported(module):
    own = [n for n, v in vars(module).items() if getattr(v, "__module__", "") == module.__name__]
    return getattr(module, "__all__", [name for name in own if not name.startswith("_")])


def members(kind):
    names = {name for base in kind.__mro__ if is_ours(base) for name in vars(base)}
    names |= set(getattr(kind, "__dataclass_fields__", ()))
    return sorted(name for name in names if not name.startswith("_"))


def default_of(parameter):
    if parameter.default is parameter.empty:
        return REQUIRED
    # Decks and rules go by name, since their other fields may grow.
    return repr(getattr(parameter.default, "name", parameter.default))


def parameters(thing):
    """(name, kind, default) of each argument, or None if `thing` takes none that are public."""
    if not callable(thing) or not is_ours(thing):
        return None
    try:
        found = inspect.signature(thing).parameters.values()
    except ValueError:  # an exception with no arguments of its own
        return None
    if any(parameter.name.startswith("_") for parameter in found):
        return None
    return [[p.name, p.kind.name, default_of(p)] for p in found]


def public_names():
    for suffix in MODULES:
        module = importlib.import_module(f"solitaire_lab{suffix}")
        for name in exported(module):
            thing = getattr(module, name)
            yield f"{module.__name__}:{name}", parameters(thing)
            for member in members(thing) if inspect.isclass(thing) else ():
                yield f"{module.__name__}:{name}.{member}", parameters(getattr(thing, member, None))


def flags(parser, command="solitaire-lab"):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                yield from flags(inner, f"{command} {name}")
            continue
        for flag in action.option_strings or [action.dest]:
            yield f"{command} {flag}"
            yield from (f"{command} {flag} {choice}" for choice in action.choices or ())


def look_up(path):
    module, _, names = path.partition(":")
    name, _, member = names.partition(".")
    thing = getattr(importlib.import_module(module), name)
    if dataclasses.is_dataclass(thing) and member in thing.__dataclass_fields__:
        return None
    return getattr(thing, member) if member else thing


def breaks(then, now):
    """Why a call that fitted the arguments `then` may not fit those `now`."""
    current = {name: (place, kind, default) for place, (name, kind, default) in enumerate(now)}
    for place, (name, kind, default) in enumerate(then):
        if name not in current:
            yield f"{name} is gone"
            continue
        new_place, new_kind, new_default = current.pop(name)
        if kind in BY_POSITION and (new_place, new_kind) != (place, kind):
            yield f"{name} has moved"
        # None stands for a default that now depends on another argument.
        if default != REQUIRED and new_default not in (default, "None"):
            yield f"the default of {name} was {default} and is {new_default}"
    for name, (_, kind, default) in current.items():
        if default == REQUIRED and not kind.startswith("VAR_"):
            yield f"{name} is new and required"


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_released_names_take_their_released_arguments(release):
    names = json.loads(release.read_text("utf-8"))["names"]
    found = {path: look_up(path) for path in names}
    assert not [
        f"{path}: {reason}"
        for path, then in names.items()
        if then is not None
        for reason in breaks(then, parameters(found[path]))
    ]


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_released_flags_are_all_there(release):
    assert set(json.loads(release.read_text("utf-8"))["flags"]) <= set(flags(arguments.parser()))


@pytest.mark.parametrize(
    ("changed", "reason"),
    [
        (lambda games: None, "seed is gone"),
        (lambda games, deck=0, seed=1: None, "seed has moved"),
        (lambda games, *, seed=1: None, "seed has moved"),
        (lambda games, seed=2: None, "the default of seed was 1 and is 2"),
        (lambda games, seed=1, *, deck: None, "deck is new and required"),
    ],
)
def test_the_guard_sees_a_break(changed, reason):
    changed.__module__ = "solitaire_lab"
    then = [["games", BY_POSITION[1], REQUIRED], ["seed", BY_POSITION[1], "1"]]
    assert list(breaks(then, parameters(changed))) == [reason]


if __name__ == "__main__":
    names = ",\n".join(f"{json.dumps(path)}: {json.dumps(then)}" for path, then in public_names())
    listed = json.dumps(list(flags(arguments.parser())), indent=0)
    print(f'{{"names": {{\n{names}\n}},\n"flags": {listed}}}')
