"""The stepper's `play`, `chance` and `line`, with no browser."""

import pytest

from solitaire_lab import Deck, impossible
from solitaire_lab.widgets import Stepper

DECK = Deck.parse("4C 5H 5S 4D 6D 5D AD", partial=True)
LINE = (4, 2, 0, 0, 0)


@pytest.mark.parametrize("answer", [{"predict": True}, {"chance": True}, {"line": LINE}])
def test_a_pupils_table_refuses_what_would_show_an_answer(answer):
    with pytest.raises(ValueError, match="play=True shows no answer"):
        Stepper(DECK, play=True, **answer)


def test_a_line_is_the_game_and_sets_its_steps():
    stepper = Stepper(DECK, line=iter(LINE))
    stepper.step = len(DECK) + len(LINE)
    assert stepper.game == impossible.backwards.play_line(DECK, LINE)
    assert len(Stepper(DECK, line=()).game.piles) == len(DECK)
    assert Stepper(DECK, line=None).game == impossible.play(DECK)


def test_a_line_of_another_deal_is_refused():
    with pytest.raises(ValueError, match="mount 1 needs 4♣ and 5♠ to match"):
        Stepper(DECK, line=[0])
