"""A seed names deals only with the order that they start from, so a label says when it differs."""

import pytest

from solitaire_lab import Deck, impossible, janine
from solitaire_lab.cards import NAMED_DECKS
from solitaire_lab.classroom import Kit, KitBox
from solitaire_lab.cli import main
from solitaire_lab.widgets import Stepper

OWN_ORDER = "in your own starting order"
POKER = Deck.poker()
PASTED = POKER.shuffled(417)


def kit_form(deck):
    box = KitBox(deals=2, seed=1, deck=deck)
    box.children[0].children[-1].click()
    return box._answer.value


LABELS = {
    "run": lambda deck: impossible.simulate(10, deck=deck, seed=1).title,
    "setting": lambda deck: impossible.simulate(10, deck=deck, seed=1).experiment.setting,
    "janine run": lambda deck: janine.simulate(10, "random", deck=deck, seed=1).title,
    "five to two": lambda deck: repr(impossible.five_to_two(1, deck, seed=1)),
    "stepper": lambda deck: repr(Stepper(deck, seed=1)),
    "kit": lambda deck: repr(Kit(2, 1, deck)),
    "worksheets": lambda deck: Kit(2, 1, deck).files()["worksheets.html"].decode(),
    "answer key": lambda deck: Kit(2, 1, deck).files()["answer_key.html"].decode(),
    "kit form": kit_form,
}


def test_a_usual_order_needs_no_remark():
    for name in NAMED_DECKS:
        assert Deck.named(name).label == f"{name} deck"
    assert POKER.packs(2).label == "2-pack poker deck"
    assert Deck.small(7, 2).label == "14-card deck"
    assert Deck.small(7, 2).from_bottom().label == f"14-card deck {OWN_ORDER}"


@pytest.mark.slow
@pytest.mark.parametrize("place", LABELS)
def test_a_label_says_when_the_starting_order_is_not_the_named_decks(place):
    assert f"poker deck {OWN_ORDER}" in LABELS[place](PASTED).lower()
    assert OWN_ORDER not in LABELS[place](POKER)


@pytest.mark.slow
@pytest.mark.parametrize("deck", [POKER, PASTED], ids=["usual", "pasted"])
def test_the_command_line_says_so_too(tmp_path, capsys, deck):
    deck.write(file := tmp_path / "deck.txt")
    options = ["--deck", str(file), "--seed", "1", "--games", "2"]
    main(["simulate", "impossible", *options])
    assert (f"poker deck {OWN_ORDER}, seed 1" in capsys.readouterr().out) == (deck == PASTED)
    main(["export", *options, "--out", str(page := tmp_path / "deals.html")])
    assert (f"game 1, 52-card deck {OWN_ORDER}" in page.read_text("utf-8")) == (deck == PASTED)
