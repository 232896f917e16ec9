"""A cached kernel is never stale, and a cache that fails costs only time."""

import importlib
import re
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

import numba
import pytest

from solitaire_lab import Deck, _compiled, janine
from solitaire_lab._compiled import kernel

ROOT = Path(__file__).parents[1]
RULES = """
from solitaire_lab._compiled import part

def is_prime(n):
    return n in (2, 3, 5)

PRIMES = sum(is_prime(n) << n for n in range(8))
BONUS = 10

@part
def allowed(n):
    return PRIMES >> n & 1
"""
KERNEL = """
import toy_rules
from toy_rules import allowed
from solitaire_lab._compiled import kernel

@kernel
def score(n):
    return allowed(n) + toy_rules.BONUS
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "chosen"))
    for variable in ("XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / "users"))
    return tmp_path


@pytest.fixture
def score(cache, monkeypatch):
    """Import the toy kernel afresh, and give its answer for 5 and whether the cache had it."""
    monkeypatch.syspath_prepend(cache)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def play(rules=RULES):
        (cache / "toy_rules.py").write_text(rules)
        (cache / "toy_kernel.py").write_text(KERNEL)
        importlib.invalidate_caches()
        compiled = importlib.import_module("toy_kernel").score
        try:
            return compiled(5), "cached" if compiled.stats.cache_hits else "compiled"
        finally:
            del sys.modules["toy_kernel"], sys.modules["toy_rules"]

    return play


@pytest.mark.slow
def test_an_edit_to_anything_baked_in_compiles_again_and_no_other_does(score):
    assert score() == (11, "compiled")
    assert score(RULES.replace("3, 5", "3")) == (10, "compiled")
    assert score(RULES.replace("BONUS = 10", "BONUS = 20")) == (21, "compiled")
    assert score(RULES.replace("n & 1", "n & 0")) == (10, "compiled")
    unrelated = "# A comment\nUNUSED = 1\n" + RULES.replace("(n):", '(n):\n    """Words."""')
    assert score(unrelated) == (11, "cached")


@pytest.mark.slow
def test_the_order_of_a_named_tuples_fields_is_baked_in(cache):
    def compiled():
        return kernel(lambda pair: pair.left)

    assert compiled()(LeftRight(1, 2)) == 1
    assert compiled()(RightLeft(1, 2)) == 2


LeftRight = NamedTuple("Pair", [("left", int), ("right", int)])  # noqa: UP014
RightLeft = NamedTuple("Pair", [("right", int), ("left", int)])  # noqa: UP014


@pytest.mark.slow
def test_a_cached_player_follows_an_edit_to_is_prime():
    assert (
        janine.simulate(50, deck=Deck.parse("3S 3H 3D 3C 5S", partial=True)).win_rate().wins == 50
    )
    program = """
from solitaire_lab.janine import rules
rules.is_prime.__code__ = (lambda n: n % 2 == 0).__code__
from solitaire_lab import Deck, janine
print(janine.simulate(50, deck=Deck.parse("3S 3H 3D 3C 5S", partial=True)).win_rate().wins)
"""
    # With only odd cards and one to deal, every game is won by primes and none by even sums.
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"0"


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:500], lambda data: data[:900] + b"\xff\0" + data[902:]],
    ids=["empty", "cut", "changed"],
)
def test_a_damaged_cache_is_mended(damage, score, cache):
    score()
    [file] = cache.rglob("*.kernel")
    file.write_bytes(damage(file.read_bytes()))
    assert [score(), score()] == [(11, "compiled"), (11, "cached")]


@pytest.mark.slow
def test_a_full_disk_costs_only_time(score, cache):
    resource = pytest.importorskip("resource")
    _, most = limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, most))
    try:
        assert score() == (11, "compiled")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(cache.rglob("*.kernel"))


@pytest.mark.slow
def test_a_folder_that_takes_no_file_gives_way_to_the_users_or_to_none(score, cache, monkeypatch):
    # numba probes a folder with this, which on Windows does not return from a read-only one.
    monkeypatch.setattr("tempfile.TemporaryFile", pytest.fail)
    (cache / "chosen").write_text("a file is in the way")
    (cache / "users").write_text("and here too")
    assert score() == (11, "compiled")
    (cache / "users").unlink()
    assert [score(), score()] == [(11, "compiled"), (11, "cached")]


def test_the_bounds_on_numba_agree():
    bounds = (*_compiled.OLDEST_NUMBA, *_compiled.FIRST_UNTRIED_NUMBA)
    requirement = "numba>={}.{},<{}.{}".format(*bounds)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert requirement in project["dependencies"]
    assert f"- {requirement}\n" in (ROOT / "environment.yml").read_text("utf-8")


def test_an_untried_numba_is_named(monkeypatch):
    monkeypatch.setattr(numba, "version_info", numba.version_info._replace(short=(0, 99)))
    with pytest.warns(UserWarning, match=re.escape('If its kernels fail: pip install "numba>=')):
        runpy.run_path(_compiled.__file__)
