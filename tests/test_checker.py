"""checker/janine.c, which shares no code with the package, against the stored results."""

import shutil
import subprocess
from pathlib import Path

import pytest

from solitaire_lab import stored

SOURCE = Path(__file__).parents[1] / "checker/janine.c"
RULES = {"standard": [], "variant 1": ["pairs"]}

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("cc"), reason="needs cc")]


@pytest.fixture(scope="module")
def checker(tmp_path_factory):
    program = tmp_path_factory.mktemp("checker") / "janine"
    subprocess.run(["cc", "-std=c99", "-O2", "-Wall", "-Werror", "-o", program, SOURCE], check=True)
    return lambda *words: subprocess.run(
        [program, *map(str, words)], capture_output=True, text=True
    )


def test_it_gives_the_fractions_of_small_decks(checker):
    for variant, words in enumerate(RULES.values()):
        for values in range(1, 8):
            expected = float(stored.fraction(variant, values))
            assert float(checker(values, 4, *words).stdout) == pytest.approx(expected, abs=5e-7)


def test_it_agrees_on_decks_with_every_value(checker):
    decks = stored.table("janine_deck_sizes").query("`values` * suits <= 24").to_dict("records")
    for deck in decks:
        printed = checker(deck["values"], deck["suits"], *RULES[deck["rules"]]).stdout
        assert float(printed) == pytest.approx(deck["chance"], abs=5e-7), deck


def test_its_stored_run_gives_the_fraction_to_six_digits():
    (chance,) = stored.table("janine_checked").chance
    assert f"{chance:.6f}" == f"{float(stored.fraction()):.6f}"


@pytest.mark.parametrize("words", ["", "13", "14 4", "13 5", "1 3", "x 4", "7 4 triples"])
def test_it_refuses_what_it_cannot_solve(checker, words):
    result = checker(*words.split())
    assert (result.returncode, result.stdout, result.stderr[:6]) == (2, "", "usage:")
