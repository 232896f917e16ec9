import numpy as np
import pytest

from solitaire_lab import Deck, janine
from solitaire_lab.cards import POKER
from solitaire_lab.janine import Rules
from solitaire_lab.janine.solver import best
from solitaire_lab.janine.solver.best import Best
from solitaire_lab.janine.solver.recursion import Recursion, after

DECK = Deck(card for card in POKER[:26] if card.value in (1, 3, 4, 6, 8, 9))  # few primes: hard
PROBLEMS = [
    (Rules.variant(0), None),
    (Rules.variant(1), None),
    (Rules.variant(2), 3),
    (Rules.variant(2), None),
    (Rules.variant(3), 4),
    (Rules.variant(4), None),
    (Rules(piles=3, sums={3, 5, 8, 13}, points={1: 2}), None),
]


def played(decks, rules, objective):
    """The games that best play makes of these deals, replayed by the plain rules."""
    rows = np.array([[card.value for card in deck] for deck in decks], np.int8)
    results, lines = best.play_out(Best(), rules, sorted(rows[0].tolist()), rows, objective)
    for deck, result, line in zip(decks, results, lines, strict=True):
        game = janine.Game(deck, rules)
        while game.moves:
            game = game.move(i for i in range(len(game.piles)) if line[game.cards_left] >> i & 1)
        assert game.result == result
        yield game


@pytest.mark.parametrize(("rules", "objective"), PROBLEMS)
def test_every_choice_is_one_that_the_exact_recursion_makes(rules, objective):
    most = objective if rules.grows else rules.piles
    solved, real_choices = Recursion(rules, [card.value for card in DECK], most), 0
    for game in played([DECK.shuffled(2, n) for n in range(40)], rules, objective):
        for before, step in zip(game.steps, game.steps[1:], strict=False):
            tops = [card.value for card in before.tops]
            unseen = [card.value for card in game.deck[-before.cards_left :]]
            moves = rules.moves(tops, len(unseen))
            if worths := {move: solved.worth(*after(move, tops, unseen)) for move in moves}:
                assert worths[step.move] == max(worths.values())
                real_choices += len(set(worths.values())) > 1
    assert real_choices


@pytest.mark.parametrize(("rules", "objective"), PROBLEMS)
def test_choices_do_not_change_when_the_unseen_cards_are_reordered(rules, objective):
    for seen in (4, 6, 8):
        start = DECK.shuffled(3, seen)
        decks = [Deck([*start[:seen], *start[seen:].shuffled(4, n)]) for n in range(6)]
        # A move is chosen with the cards dealt before it, so the next move must agree too.
        lines = {
            tuple(s.move for s in game.steps if 12 - s.cards_left - len(s.dealt) <= seen)
            for deck in decks
            for game in played([deck], rules, objective)
        }
        assert len(lines) == 1


def test_more_deals_than_one_sweep_serves_are_played_alike(monkeypatch):
    decks = [DECK.shuffled(5, n) for n in range(12)]
    together = list(played(decks, Rules(), None))
    monkeypatch.setattr(best, "MOST_KEYS", 150)
    assert list(played(decks, Rules(), None)) == together
