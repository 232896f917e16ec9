"""What a module exports is a promise, so the manual must show it."""

import importlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PUBLIC = """cards classroom classroom.charts display impossible impossible.article
impossible.backwards impossible.cascade janine janine.example pictures plots runs stats stored
widgets"""
MODULES = ["solitaire_lab", *(f"solitaire_lab.{name}" for name in PUBLIC.split())]
USER_DOCS = [
    ROOT / "README.md",
    ROOT / "data" / "README.md",
    *(path for path in (ROOT / "docs").glob("*.md") if path.name != "architecture.md"),
]


def names_shown(markdown):
    """The words in code spans and code blocks. In prose, "run" or "pool" may be only a word."""
    code = re.findall(r"```.*?```|`[^`]+`", markdown, re.DOTALL)
    return set(re.findall(r"\w+", " ".join(code)))


def exported(module):
    own = [n for n, v in vars(module).items() if getattr(v, "__module__", "") == module.__name__]
    return getattr(module, "__all__", [name for name in own if not name.startswith("_")])


@pytest.mark.parametrize("module", MODULES)
def test_each_exported_name_is_in_the_manual(module):
    shown = set().union(*(names_shown(path.read_text("utf-8")) for path in USER_DOCS))
    assert not [name for name in exported(importlib.import_module(module)) if name not in shown]


def test_a_word_of_prose_documents_nothing():
    assert names_shown("We pool a `Run`.\n```python\nload(f)\n```") == {
        "Run",
        "python",
        "load",
        "f",
    }
