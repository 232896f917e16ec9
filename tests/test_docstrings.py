"""Users read the docs with Shift+Tab: each public name has a docstring, and its examples run."""

import doctest
import importlib
import inspect
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from test_public_names import MODULES, exported, is_ours, members

import solitaire_lab
from solitaire_lab import Card, Deck, impossible, janine

PACKAGE = Path(solitaire_lab.__file__).parent
WITH_EXAMPLES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(PACKAGE.rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]
GIVEN = {"Card": Card, "Deck": Deck, "impossible": impossible, "janine": janine, "np": np, "pd": pd}


@pytest.mark.slow
@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_examples_run(module, tmp_path, monkeypatch):
    # Each starts from the names that a reader has, not from those of its module.
    tests = doctest.DocTestFinder().find(importlib.import_module(module), globs=GIVEN)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for number, test in enumerate(tests):
        (folder := tmp_path / str(number)).mkdir()
        monkeypatch.chdir(folder)
        runner.run(test)
    assert runner.tries
    assert not runner.failures


def section(docstring, heading):
    found = re.search(rf"^{heading}\n-+\n(.*?)(?=^\w+\n-+\n|\Z)", docstring, re.M | re.S)
    return found[1] if found else ""


def arguments(thing):
    try:
        names = inspect.signature(thing).parameters
    except ValueError:  # an exception with no arguments of its own
        return []
    return [name for name in names if name != "self" and not name.startswith("_")]


def faults(thing):
    """What the docstring of a function, a class or a property lacks."""
    own = vars(thing).get("__doc__") if inspect.isclass(thing) else inspect.getdoc(thing)
    docstring = inspect.cleandoc(own or "")
    if not docstring or docstring.startswith(f"{getattr(thing, '__name__', '')}("):
        return ["a docstring"]  # dataclasses make up one of the second kind
    if not callable(thing):
        return []
    listed = section(docstring, "Parameters") + section(docstring, "Attributes")
    headings = " ".join(line.partition(":")[0] for line in re.findall(r"^\S.*", listed, re.M))
    lacking = [name for name in arguments(thing) if name not in re.findall(r"\w+", headings)]
    return lacking if ">>> " in section(docstring, "Examples") else [*lacking, "an example"]


def documented(module):
    for name in exported(module):
        thing = getattr(module, name)
        if (inspect.isclass(thing) or inspect.isroutine(thing)) and is_ours(thing):
            yield name, thing
        if inspect.isclass(thing):
            for member in members(thing):
                value = getattr(thing, member, None)
                if isinstance(value, property) or (inspect.isroutine(value) and is_ours(value)):
                    yield f"{name}.{member}", value


@pytest.mark.parametrize("module", [f"solitaire_lab{suffix}" for suffix in MODULES])
def test_public_names_have_their_parameters_and_an_example(module):
    lacking = {name: faults(thing) for name, thing in documented(importlib.import_module(module))}
    report = [f"{name} lacks {', '.join(what)}" for name, what in lacking.items() if what]
    assert not report, "\n".join(report)


def test_the_check_sees_what_is_lacking():
    def play(deck, seed):
        """Play with a seed.

        Parameters
        ----------
        deck : Deck
            Not the seed.
        """

    assert faults(play) == ["seed", "an example"]
    assert faults(property(lambda self: 1)) == ["a docstring"]
