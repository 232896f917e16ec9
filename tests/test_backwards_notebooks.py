"""What notebooks 01, 02 and 08 count and claim, and the stored results that they rest on."""

import math

import pytest
from notebook_runner import FOLDER, kernel, outputs, read, with_other_settings
from test_backwards import agrees, reference

from solitaire_lab import Deck, stored
from solitaire_lab.impossible import backwards

BACKWARDS = "08_backwards.ipynb"


@pytest.mark.slow
def test_notebook_01_takes_games_as_a_float_and_counts_repeated_cards_once():
    notebook = read(FOLDER / "01_impossible_solitaire.ipynb")
    with kernel() as run:
        run(with_other_settings(notebook, DECK="Deck.small(4, 4).packs(2)", GAMES="1e2"))
    printed = [out.get("text", "").strip() for out in outputs(notebook)]
    assert f"{math.factorial(32) // 2**16:,}" in printed


def prose(notebook):
    return "\n".join(cell.source for cell in read(FOLDER / notebook).cells)


def test_stored_counts_are_the_reference_and_are_quoted_rightly():
    counted = stored.table("impossible_last_cards").set_index(["values", "suits", "cards"])
    for values, suits, cards, ways, _ in reference("last cards fold"):
        assert counted.ways[values, suits, cards] == ways
    assert f"fold in {counted.chance[13, 4, 10]:.2%} of deals" in prose(BACKWARDS)
    assert f"{counted.chance[4, 4, 16]:.1%} of the orders" in prose("02_winning_decks.ipynb")


def test_the_stored_chance_agrees_with_the_ten_billion_games():
    [best] = stored.table("impossible_win_chance").itertuples()
    played = stored.run("impossible_poker").win_rate()
    assert agrees(played, best.chance, (best.high - best.chance) / 1.96)
    assert f"about {best.chance:.4%}" in prose(BACKWARDS)
    assert best.high - best.chance <= 1e-7


def test_endless_games_are_the_reference_and_behave_as_the_notebook_says():
    rows = stored.table("impossible_endless").set_index(["values", "cards"])
    for values, _, cards, value, error in reference("endless"):
        assert agrees(rows.rename(columns={"chance": "value"}).loc[values, cards], value, error)
    fall = {values: rows.chance[values, 1000] / rows.chance[values, 5000] for values in (8, 9, 10)}
    assert [round(fall[8], 1), round(fall[9], 1), round(fall[10], -1)] == [1, 2, 80]
    assert f"levels off near {rows.chance[8, 5000]:.2%}" in prose(BACKWARDS)


@pytest.mark.slow
def test_the_stored_estimates_are_what_the_code_gives():
    row = stored.table("impossible_endless").query("values == 9 and cards == 20").iloc[0]
    chance = backwards.win_chance(Deck.small(9, 4), row.seed, row.within, last=20, replace=True)
    assert chance.value == pytest.approx(row.chance, rel=1e-12)
