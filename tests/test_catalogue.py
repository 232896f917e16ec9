"""The messages, and the constants that the JavaScript takes from Python."""

import runpy
from pathlib import Path

import pytest

from solitaire_lab.web import assets
from solitaire_lab.web.catalogue import Speaker

ROOT = Path(__file__).parents[1]


def test_the_bundled_constants_are_pythons():
    module = runpy.run_path(str(ROOT / "tools" / "constants.py"))["module"]
    assert assets.built("constants.js") == module(), "run `make bundles`"


def test_numbers_and_plurals_follow_the_language():
    say = Speaker()
    assert [say("count.games", count=n) for n in (1, 0, 10_000)] == [
        "1 game",
        "0 games",
        "10,000 games",
    ]
    assert Speaker("fr")("count.games", count=0) == "0 partie"
    with pytest.raises(ValueError, match="language"):
        Speaker("xx")
