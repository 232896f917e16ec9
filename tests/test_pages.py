"""Exported pages, as far as Python goes. tests/browser opens them."""

import os
import subprocess
import sys

import pytest

from solitaire_lab import Deck, impossible, janine
from solitaire_lab.web.page import export

POKER = Deck.poker()
GAME = impossible.play(POKER.shuffled(1))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["impossible", "janine"])
def test_3000_deals_take_under_a_megabyte(kind, tmp_path):
    # A deal's size does not depend on its being different, and playing 3,000 would be slow.
    decks = [POKER.shuffled(1, game) for game in range(20)]
    rules = janine.Rules.variant(2)  # whose games use every card
    games = [
        impossible.play(deck) if kind == "impossible" else janine.play(deck, "random", rules)
        for deck in decks
    ]
    labelled = {f"Deal {number}": games[number % 20] for number in range(3000)}
    assert export(labelled, tmp_path / "deals.html").stat().st_size < 1_000_000


@pytest.mark.parametrize("kept", ['{"cells": []}', "<!doctype html><p>My own page</p>"])
def test_a_file_that_is_no_exported_page_is_never_replaced(kept, tmp_path):
    path = tmp_path / "mine.html"
    path.write_text(kept)
    with pytest.raises(FileExistsError, match=r"mine\.html is not an exported page"):
        export(GAME, path)
    assert path.read_text() == kept


def test_an_empty_file_or_an_earlier_page_is_replaced(tmp_path):
    path = tmp_path / "deals.html"
    path.touch()
    export(GAME, path, "First")
    assert "Second" in export(GAME, path, "Second").read_text(encoding="utf-8")


def test_a_full_disk_leaves_the_earlier_page_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = export(GAME, tmp_path / "deals.html").read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"deals\.html"):
        export([GAME, GAME], tmp_path / "deals.html")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize(
    ("games", "options", "message"),
    [
        ([], {}, "at least one game"),
        (POKER, {}, "impossible.play"),
        (GAME, {"objective": 1}, "objective must be"),
    ],
)
def test_bad_arguments_are_named_and_no_file_is_made(games, options, message, tmp_path):
    with pytest.raises((TypeError, ValueError), match=message):
        export(games, tmp_path / "deals.html", **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_page_is_made_without_ipywidgets(tmp_path):
    program = (
        "import sys; from solitaire_lab import Deck, impossible, widgets;"
        "widgets.export(impossible.play(Deck.poker()), 'deal.html');"
        "sys.exit('ipywidgets' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == 0
