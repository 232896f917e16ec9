"""What happens during the games of a run, against the plain rules."""

import numpy as np
import pytest

from solitaire_lab import Deck, impossible, load, riffle, stats
from solitaire_lab._common import machine
from solitaire_lab.impossible import Rules

RULES = [
    Rules(),
    Rules("colour", 1),
    Rules(distances=(1, 4)),
    Rules(distances=(1, 3), action="jump"),
    Rules(lambda left, right: left.value < right.value, 2, "jump"),
    Rules(distances=(2, 5), action="discard"),
]


def assert_agrees_with_the_plain_rules(run):
    table, walks = run.to_frame(), run.walks()
    assert table.index.tolist() == [number for games in run.ranges for number in games]
    for (number, facts), walk in zip(table.iterrows(), walks.tolist(), strict=True):
        game = impossible.play(run.experiment.deal(number), rules=run.rules)
        settled = list({step.cards_left: len(step.piles) for step in game.steps}.values())
        assert walk == settled
        assert facts.to_dict() == {
            "piles": len(game.piles),
            "highest": max(settled),
            "longest cascade": impossible.chain_length(game),
            "biggest pile": max(map(len, game.piles)),
        }


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.name)
@pytest.mark.parametrize("deck", [Deck.small(1, 1), Deck.poker(), Deck.piquet().packs(3)], ids=len)
def test_any_rules(rules, deck):
    assert_agrees_with_the_plain_rules(impossible.simulate(15, deck, seed=1, rules=rules))


@pytest.mark.parametrize("shuffle", [riffle(1), lambda cards, luck: luck.sample(cards, 52)])
def test_any_deals(shuffle):
    options = {"seed": 1, "shuffle": shuffle, "pins": {1: "QH"}}
    run = impossible.simulate(5, **options).merge(impossible.simulate(5, first_game=90, **options))
    assert_agrees_with_the_plain_rules(run)
    assert run.to_frame(limit=7e0).equals(run.to_frame()[:7])
    assert np.array_equal(run.walks(1e9), run.walks())


@pytest.mark.slow
def test_the_row_at_half_time_and_the_longest_cascade():
    run = impossible.simulate(1e6, seed=1)
    table = run.to_frame()
    assert table.piles.value_counts().sort_index().tolist() == run.counts.tolist()
    assert table["longest cascade"].mean() == pytest.approx(6.8, abs=0.05)
    rates = stats.rates(table.piles <= 2, by=run.walks()[:, 25])
    for piles, known in {2: 0.0036, 10: 0.00127, 20: 0.00033}.items():
        assert rates.low[piles] < known < rates.high[piles]


def test_a_run_too_large_for_memory_needs_a_limit(monkeypatch, tmp_path):
    impossible.simulate(1000, seed=1).save(tmp_path / "run.json")
    run = load(tmp_path / "run.json")
    monkeypatch.setattr(machine, "free_memory", lambda: 20_000)
    for method in run.walks, run.to_frame:
        with pytest.raises(ValueError, match=r"1,000 games need .* smaller limit"):
            method()
        assert len(method(100)) == 100
