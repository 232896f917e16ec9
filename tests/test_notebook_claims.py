"""The programs that notebooks write, and the claims that they make, against exact answers."""

import math
import random
import re
from fractions import Fraction
from itertools import permutations

import matplotlib.pyplot as plt
import numpy as np
import pytest
from notebook_runner import FOLDER, read

from solitaire_lab import Card, Deck, impossible, pictures

WHAT_IF, BACKWARDS = "07_what_if.ipynb", "08_backwards.ipynb"


def source_with(notebook, words):
    (source,) = [cell.source for cell in read(FOLDER / notebook).cells if words in cell.source]
    return source


def function(notebook, name):
    """A function as the notebook defines it."""
    names = {"impossible": impossible}
    exec(
        re.search(rf"(?m)^def {name}\(.*\n(?:    .*\n?)+", source_with(notebook, f"def {name}("))[
            0
        ],
        names,
    )
    return names[name]


@pytest.mark.slow
@pytest.mark.parametrize("deck", [Deck.small(3, 2), Deck.small(3, 3), Deck.small(5, 2)], ids=len)
def test_the_average_weight_is_the_exact_chance_of_no_mount(deck):
    weight, luck, orders = function(WHAT_IF, "weight"), random.Random(1), impossible.exact(deck)
    weights = [weight(deck, luck) for _ in range(10_000)]
    error = np.std(weights) / math.sqrt(len(weights))
    assert np.mean(weights) == pytest.approx(orders[len(deck)] / orders.sum(), abs=3 * error)


def test_clock_comes_out_once_in_the_number_of_values():
    clock = function(WHAT_IF, "clock")
    assert sum(clock(Deck(order)) == 0 for order in permutations(Deck.small(3, 2))) == 720 // 3


def chance_of_no_hit(values, suits):
    """By inclusion and exclusion, over the ways to force k hits."""
    one_value = [math.comb(suits, k) * math.perm(suits, k) for k in range(suits + 1)]
    ways, cards = np.array([1], dtype=object), values * suits
    for _ in range(values):
        ways = np.convolve(ways, np.array(one_value, dtype=object))
    orders = sum((-1) ** k * n * math.factorial(cards - k) for k, n in enumerate(ways))
    return Fraction(orders, math.factorial(cards))


def test_the_answer_about_frustration():
    frustration = function(WHAT_IF, "frustration")
    wins = sum(frustration(Deck(order)) == 0 for order in permutations(Deck.small(3, 2)))
    assert Fraction(wins, 720) == chance_of_no_hit(3, 2)
    exact, rough = float(chance_of_no_hit(13, 4)), (12 / 13) ** 52
    games = exact * (1 - exact) * (1.96 / (exact - rough)) ** 2
    answer = source_with(WHAT_IF, "def frustration").partition("<summary>")[2]
    expected = [f"{exact:.2%}", f"{rough:.2%}", f"{round(games, -4):,.0f}"]
    assert re.findall(r"\*\*(.+?)\*\*", answer) == expected


def test_by_colour_a_game_is_won_just_when_its_last_three_cards_alternate():
    for game in range(200):
        deck = Deck.poker().shuffled(1, game)
        first, second, third = (card.colour for card in deck[-3:])
        won = impossible.play(deck, rules=impossible.Rules("colour")).won()
        assert won == (first == third != second)


def test_a_pack_in_factory_order_ends_in_three_piles():
    rising, suits = Deck.poker().values, Deck.poker().suits
    orders = zip(suits, [rising, rising, rising[::-1], rising[::-1]], strict=True)
    pack = Deck(Card(value, suit) for suit, order in orders for value in order)
    assert len(impossible.play(pack).piles) == 3
    assert "ends in **3 piles**" in (FOLDER / "02_winning_decks.ipynb").read_text("utf-8")


def test_the_worst_deal_has_every_card_and_no_mount():
    names = {"Card": Card, "Deck": Deck}
    exec(source_with("02_winning_decks.ipynb", "worst =").partition("\n\n")[0], names)
    assert set(names["worst"]) == set(Deck.poker())
    assert len(impossible.play(names["worst"]).piles) == 52


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deal", "title", "words"),
    [
        (Deck.poker().shuffled(1, 10**9), "Lost by its last", "**0** were won"),
        (Deck.parse("AS 2S 3H", partial=True), "Lost by its last 3 cards", "**0** were won"),
        (impossible.by_value(), "Won", "no fatal cards"),
    ],
)
def test_notebook_08_explains_any_deal(deal, title, words):
    said = []
    names = {"DEAL": deal, "GAMES": 100, "SEED": 1, "say": said.append}
    names |= {"impossible": impossible, "match": impossible.match, "pictures": pictures}
    exec(source_with(BACKWARDS, "def stayers"), names)
    exec(source_with(BACKWARDS, "def fatal").partition("\n\n\n")[0], names)
    exec(source_with(BACKWARDS, "fatal(DEAL)"), names)
    exec(source_with(BACKWARDS, "if length:"), names)
    assert plt.gca().get_title("left").startswith(title)
    assert words in said[0]
