"""Frames and exported pages, as far as Python goes. tests/browser opens them."""

import os
import subprocess
import sys

import pytest

from solitaire_lab import Deck, impossible, janine
from solitaire_lab.web import traces
from solitaire_lab.web.page import export

POKER = Deck.poker()
GAME = impossible.play(POKER.shuffled(1))
TWO_PACKS = Deck.small(5, 3).packs(2).shuffled(4)
RULES = [
    impossible.Rules(),
    impossible.Rules("colour", (1, 3), "jump"),
    impossible.Rules("value", (2, 3), "discard"),
    impossible.Rules(lambda left, right: left.value == right.value + 1, (1, 2)),
]


@pytest.mark.parametrize("rules", RULES)
def test_the_odds_name_exactly_the_cards_that_would_make_a_match(rules):
    frames = traces.impossible_frames(impossible.play(TWO_PACKS, rules=rules))
    asked = [(step, frame) for step, frame in enumerate(frames) if frame["would"] is not None]
    assert len(asked) == len(TWO_PACKS) - min(rules.distances)
    for step, frame in asked:
        seen = TWO_PACKS[: -frame["left"]]
        decks = {p: Deck([*seen, TWO_PACKS[p]], repeats=True) for p in range(len(seen), 30)}
        steps = {place: impossible.play(deck, rules=rules).steps for place, deck in decks.items()}
        assert frame["would"] == [place for place in steps if len(steps[place]) > step + 1]


@pytest.mark.parametrize("rules", RULES)
def test_frames_tell_copies_of_a_card_apart(rules):
    game = impossible.play(TWO_PACKS, rules=rules)
    for step, frame in zip(game.steps, traces.impossible_frames(game)[1:], strict=True):
        assert tuple(TWO_PACKS[place] for place in frame["tops"]) == step.tops
        assert len(set(frame["tops"])) == len(step.piles)
        assert max(frame["tops"]) < len(TWO_PACKS) - step.cards_left


def test_a_match_that_fails_on_unseen_cards_gives_no_odds():
    deck = Deck.parse("2S 5S 7S 9S 2H", partial=True)  # the twos are never compared in play
    rules = impossible.Rules(lambda left, right: 1 / (left.value - right.value) > 1)
    frames = traces.impossible_frames(impossible.play(deck, rules=rules))
    assert [frame["would"] for frame in frames] == [None, None, None, [], [], None]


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
