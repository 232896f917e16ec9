"""Users read the docs with Shift+Tab: each public name has a docstring, and its examples run."""

import dataclasses
import doctest
import importlib
import inspect
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from test_public_names import MODULES, exported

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


def has_docstring(thing):
    own = vars(thing).get("__doc__") if inspect.isclass(thing) else inspect.getdoc(thing)
    # A dataclass makes one up from its name and fields.
    return bool(own) and not own.startswith(f"{getattr(thing, '__name__', '')}(")


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("solitaire_lab")


def members(kind):
    names = {name for base in kind.__mro__ if is_ours(base) for name in vars(base)}
    return sorted(name for name in names if not name.startswith("_"))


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


@pytest.mark.parametrize("module", MODULES)
def test_public_names_have_a_docstring(module):
    found = documented(importlib.import_module(module))
    assert not [name for name, thing in found if not has_docstring(thing)]


def test_the_check_sees_a_missing_docstring():
    assert has_docstring(Deck)
    assert not has_docstring(property(lambda self: 1))
    assert not has_docstring(dataclasses.make_dataclass("Row", ["piles"]))
